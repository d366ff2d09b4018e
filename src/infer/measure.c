#include "linklens/infer/measure.h"

#include "linklens/base/memory.h"
#include "linklens/infer/queue.h"

#include <string.h>

const char *const MEASURE_NAMES[] = {"correlation", "coherence", "phase", "recurrence", NULL};

static const MeasureMethod *const METHODS[] = {
    [MEASURE_CORRELATION] = &CORRELATION_METHOD,
    [MEASURE_COHERENCE] = &COHERENCE_METHOD,
    [MEASURE_PHASE] = &PHASE_METHOD,
    [MEASURE_RECURRENCE] = &RECURRENCE_METHOD,
};

/* In bins: a band's end that names a bin's frequency includes it despite rounding. */
static const double BAND_SLACK = 1e-9;

const MeasureMethod *measure_method(Measure measure)
{
    return METHODS[measure];
}

bool measure_plan(Task *task, const Series *series, EstimateOptions *options, MeasurePlan *plan)
{
    const Observations *observations = series->observations;
    const MeasureMethod *method = METHODS[options->measure];
    const char *name = MEASURE_NAMES[options->measure];
    if (method->needs_series && observations->incomplete)
        return TASK_FAIL(task,
                         "%s needs a series without gaps, and values are missing; fill them in "
                         "or --drop their columns",
                         name);
    if (method->needs_series && observations->gaps)
        return TASK_FAIL(task,
                         "%s needs a series without gaps, and %zu %s dropped from inside this "
                         "one; fill in the missing values or --drop their columns",
                         name, observations->gaps,
                         observations->gaps == 1 ? "row was" : "rows were");
    *plan = (MeasurePlan){.method = method,
                          .rows = observations->rows,
                          .columns = observations->columns,
                          .length = observations->rows,
                          .group = 1};
    return !method->plan || method->plan(task, series, options, plan);
}

bool measure_plan_band(Task *task, const EstimateOptions *options, MeasurePlan *plan)
{
    const double low = options->band[0], high = options->band[1];
    const double spacing = options->rate / (double)plan->transform, nyquist = options->rate / 2;
    if (!(low >= 0 && low <= high))
        return TASK_FAIL(task, "--band %g,%g must rise from a frequency of 0 or more", low, high);
    if (high > nyquist + BAND_SLACK * spacing)
        return TASK_FAIL(task,
                         "--band %g,%g reaches beyond the Nyquist frequency, %g Hz at --rate %g; "
                         "lower the band or give the sampling rate",
                         low, high, nyquist, options->rate);
    const double first = ceil(low / spacing - BAND_SLACK);
    const double last = floor(high / spacing + BAND_SLACK);
    if (last < first || last < 1)
        return TASK_FAIL(task,
                         "--band %g,%g holds no frequency bin: they are at multiples of %g Hz; "
                         "widen the band",
                         low, high, spacing);
    plan->first = (size_t)fmax(first, 0);
    plan->count = (size_t)last - plan->first + 1;
    return true;
}

bool extractor_create(Task *task, const MeasurePlan *plan, Extractor *extractor)
{
    *extractor = (Extractor){.task = task, .plan = plan};
    extractor->scratch = memory_aligned(task, plan->rows, sizeof(double));
    if (plan->transform)
        extractor->fourier = fourier_create(task, plan->transform);
    if (plan->transform < plan->rows)
        extractor->taper = memory_aligned(task, plan->transform, sizeof(double));
    for (size_t t = 0; extractor->taper && t < plan->transform; t++)
        extractor->taper[t] = (1 - cos(2 * M_PI * (double)t / (double)plan->transform)) / 2;
    return task_alive(task);
}

void extractor_free(Extractor *extractor)
{
    fourier_destroy(extractor->fourier);
    free(extractor->taper);
    free(extractor->scratch);
}

bool features_create(Task *task, const MeasurePlan *plan, Features *features)
{
    const size_t parts = plan->method->parts;
    *features = (Features){plan->columns, plan->length, parts, NULL};
    features->values = memory_aligned(task, plan->columns * parts * plan->length, sizeof(double));
    return features->values != NULL;
}

typedef struct {
    const MeasurePlan *plan;
    const Series *series;
    const Features *features;
} Job;

static void extract_columns(Task *task, Queue *queue, void *context)
{
    const Job *job = context;
    const MeasurePlan *plan = job->plan;
    Extractor extractor;
    double *values = memory_aligned(task, plan->rows, sizeof *values);
    const bool ready = extractor_create(task, plan, &extractor) && values;
    for (size_t column; ready && queue_next(queue, &column);) {
        series_read(job->series, column, 0, plan->rows, values);
        plan->method->extract(&extractor, values, features_of(job->features, column));
    }
    extractor_free(&extractor);
    free(values);
}

bool features_extract(Task *task, const MeasurePlan *plan, const Series *series, Features *features)
{
    Job job = {plan, series, features};
    return features_create(task, plan, features) &&
           queue_run(task, "measuring", plan->columns, extract_columns, &job);
}

void features_fill(const void *context, size_t vector, size_t first, size_t count, double *real,
                   double *imaginary)
{
    const Features *features = context;
    const double *values = features_of(features, vector) + first;
    memcpy(real, values, count * sizeof *real);
    if (imaginary)
        memcpy(imaginary, values + features->length, count * sizeof *imaginary);
}

bool features_matrix(Task *task, const Features *features, Hermitian *matrix)
{
    return gram_normalised(task, (GramVectors){features_fill, features, .length = features->length},
                           matrix);
}
