#include "linklens/infer/estimate.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/infer/coherence.h"
#include "linklens/infer/estimate_detail.h"
#include "linklens/infer/glasso.h"
#include "linklens/infer/pairwise.h"
#include "linklens/infer/shrinkage.h"

#include <string.h>

const char *const ESTIMATOR_NAMES[] = {"inverse", "glasso", NULL};

/* The matrices belong to the estimate from the moment that they exist. */
typedef struct {
    Task *task;
    Estimate *estimate;
    Notes *notes;
    Series series;
    Hermitian matrix, partial;
    ShrinkageRequest request;
} Job;

static bool check_estimator(Task *task, const EstimateOptions *options, double samples)
{
    if (options->estimator != ESTIMATOR_GLASSO)
        return true;
    if (measure_method(options->measure)->parts == 2)
        return TASK_FAIL(task,
                         "--estimator glasso needs a real matrix, and that of %s is complex; use "
                         "--estimator inverse",
                         MEASURE_NAMES[options->measure]);
    return !isnan(samples) ||
           TASK_FAIL(task, "--estimator glasso needs the sample size to choose its penalty; give "
                           "it with --samples");
}

static bool begin(Job *job, uint32_t nodes, double samples, const Names *names,
                  const EstimateOptions *options)
{
    Estimate *estimate = job->estimate;
    const MeasureMethod *method = measure_method(options->measure);
    *estimate = (Estimate){.nodes = nodes, .options = *options, .samples = samples, .penalty = NAN};
    job->request = (ShrinkageRequest){options->shrink, samples, NULL, names};
    if (!check_estimator(job->task, options, samples) ||
        !memory_fits_nodes(job->task, nodes, method->parts == 2 ? 6 : 2))
        return false;
    estimate->detail = memory_zeroed(job->task, 1, sizeof *estimate->detail);
    if (estimate->detail)
        estimate->detail->plan.method = method;
    hermitian_create(job->task, nodes, method->parts, &job->matrix);
    hermitian_create(job->task, nodes, method->parts, &job->partial);
    if (method->parts == 1) {
        estimate->bivariate = job->matrix.values;
        estimate->partial = job->partial.values;
    } else {
        estimate->complex_bivariate = (double complex *)job->matrix.values;
        estimate->complex_partial = (double complex *)job->partial.values;
    }
    return estimate->detail && job->matrix.values && job->partial.values;
}

static void mirror(const Hermitian *matrix)
{
    if (matrix->parts == 1)
        matrix_mirror(matrix->n, matrix->values);
    else
        matrix_mirror_complex(matrix->n, (double complex *)matrix->values);
}

static double *moduli_of(Task *task, const Hermitian *matrix)
{
    double *moduli = matrix_create(task, matrix->n);
    for (size_t a = 0; moduli && a < matrix->n; a++)
        for (size_t b = 0; b < matrix->n; b++)
            moduli[a * matrix->n + b] = fmin(1, hermitian_value(matrix, a, b));
    return moduli;
}

static bool invert(Job *job)
{
    return shrinkage_invert(job->task, &job->matrix, &job->request, &job->partial,
                            &job->estimate->shrinkage, job->notes);
}

/* The penalty copes with a singular matrix, so only a request or a negative eigenvalue shrinks. */
static bool fit_lasso(Job *job)
{
    Estimate *estimate = job->estimate;
    const bool plain =
        !(job->request.requested > 0) && glasso_can_fit(job->task, &job->matrix, 0, &job->partial);
    const size_t features = estimate->detail->plan.length;
    return (plain || invert(job)) &&
           glasso_select(job->task, &job->matrix, estimate->shrinkage,
                         features ? (double)features : estimate->samples, &job->partial,
                         &estimate->penalty) &&
           notes_add(job->task, job->notes,
                     "the graphical lasso chose a penalty of %.3g by EBIC; the partial values are "
                     "the penalised ones",
                     estimate->penalty);
}

static bool find_partial(Job *job)
{
    Estimate *estimate = job->estimate;
    mirror(&job->matrix);
    if (!(estimate->options.estimator == ESTIMATOR_GLASSO
              ? fit_lasso(job)
              : invert(job) && hermitian_to_partial(job->task, &job->partial)))
        return false;
    mirror(&job->partial);
    if (job->matrix.parts == 2) {
        estimate->bivariate = moduli_of(job->task, &job->matrix);
        estimate->partial = moduli_of(job->task, &job->partial);
    }
    return task_alive(job->task);
}

static bool measure_pairwise(Job *job, const Series *series)
{
    Estimate *estimate = job->estimate;
    estimate->detail->pairwise = true;
    estimate->detail->plan.length = 0;
    if (!pairwise_correlate(job->task, series, job->request.names, &job->matrix,
                            &estimate->samples))
        return false;
    job->request.samples = estimate->samples;
    return notes_add(job->task, job->notes,
                     "each pair is correlated on its own complete rows, %.1f on average, which "
                     "count as independent samples",
                     estimate->samples);
}

static bool measure_coherence(Job *job, const Series *series)
{
    EstimateDetail *detail = job->estimate->detail;
    const double shrink = job->request.requested;
    const bool shrunk =
        isnan(shrink) ? shrinkage_for_few(job->request.samples, detail->plan.columns) : shrink > 0;
    if (!shrunk && !coherence_check_freedom(job->task, &detail->plan))
        return false;
    detail->profiles =
        memory_zeroed(job->task, detail->plan.columns * detail->plan.count, sizeof(double));
    return detail->profiles &&
           coherence_measure(job->task, &detail->plan, series, &job->matrix, detail->profiles);
}

static bool note_measure(const Job *job)
{
    const MeasurePlan *plan = &job->estimate->detail->plan;
    Text phrase = {0};
    plan->method->describe(plan, &job->estimate->options, &phrase);
    const bool ok = text_complete(job->task, &phrase) &&
                    notes_add(job->task, job->notes, "the measure is %s", phrase.bytes);
    text_free(&phrase);
    return ok;
}

static bool measure_features(Job *job, const Series *series)
{
    const MeasurePlan *plan = &job->estimate->detail->plan;
    Features features;
    const bool ok = features_extract(job->task, plan, series, &features) &&
                    features_matrix(job->task, &features, &job->matrix);
    free(features.values);
    return ok;
}

/* Correlation's features are the columns, which need no copy. */
static bool measure(Job *job, const Series *series)
{
    if (job->estimate->options.measure != MEASURE_CORRELATION)
        return (job->estimate->options.measure == MEASURE_COHERENCE
                    ? measure_coherence(job, series)
                    : measure_features(job, series)) &&
               note_measure(job);
    if (series->observations->incomplete)
        return measure_pairwise(job, series);
    job->request.columns = series;
    const GramVectors vectors = {series_fill, series, .length = series->observations->rows};
    return task_progress(job->task, "correlating", -1) &&
           gram_normalised(job->task, vectors, &job->matrix);
}

static bool measure_and_estimate(Job *job, const Observations *observations)
{
    Estimate *estimate = job->estimate;
    estimate->detail->scalings = series_scalings(job->task, observations);
    job->series = (Series){observations, estimate->detail->scalings};
    return job->series.scalings &&
           measure_plan(job->task, &job->series, &estimate->options, &estimate->detail->plan) &&
           measure(job, &job->series) && find_partial(job);
}

bool estimate_observations(Task *task, const Observations *observations, const Names *names,
                           const EstimateOptions *options, Estimate *estimate, Notes *notes)
{
    Job job = {.task = task, .estimate = estimate, .notes = notes};
    const bool ok =
        begin(&job, observations->columns, (double)observations->rows, names, options) &&
        measure_and_estimate(&job, observations);
    if (!ok)
        estimate_free(estimate);
    return ok;
}

bool estimate_matrix(Task *task, const double *correlation, double samples, const Names *names,
                     const EstimateOptions *options, Estimate *estimate, Notes *notes)
{
    *estimate = (Estimate){0};
    if (measure_method(options->measure)->needs_series)
        return TASK_FAIL(task,
                         "--measure %s needs time series, and a matrix holds none; load the "
                         "observations, or simulate a network with --samples",
                         MEASURE_NAMES[options->measure]);
    Job job = {.task = task, .estimate = estimate, .notes = notes};
    bool ok = begin(&job, names->count, samples, names, options);
    if (ok) {
        memcpy(job.matrix.values, correlation, job.matrix.n * job.matrix.n * sizeof *correlation);
        ok = find_partial(&job);
    }
    if (!ok)
        estimate_free(estimate);
    return ok;
}

bool estimate_check_rows(Task *task, const Estimate *estimate, const Observations *observations,
                         const char *setting)
{
    if (!observations || !estimate->detail->scalings)
        return TASK_FAIL(task,
                         "%s needs observations, and a matrix holds none; load the observations, "
                         "or simulate a network with --samples",
                         setting);
    return !estimate->detail->pairwise ||
           TASK_FAIL(task, "%s needs complete rows; use --missing listwise", setting);
}

void estimate_free(Estimate *estimate)
{
    if (estimate->detail) {
        free(estimate->detail->scalings);
        free(estimate->detail->profiles);
    }
    free(estimate->detail);
    free(estimate->bivariate);
    free(estimate->partial);
    free(estimate->complex_bivariate);
    free(estimate->complex_partial);
    *estimate = (Estimate){0};
}
