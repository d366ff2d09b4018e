/* Partial coherence needs an inverse for each bin, so it is found for all pairs at the start. It
 * exists only with more segments than columns, which keeps it smaller than the observations. The
 * other figures take one pass over a pair's two columns. */
#include "linklens/infer/spectra.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/infer/coherence.h"
#include "linklens/infer/queue.h"

/* The mean square of the Hann window, which a spectral density is divided by. */
static const double TAPER_POWER = 0.375;

struct Spectra {
    EstimateOptions options;
    MeasurePlan plan;
    Series series;
    Scaling *scalings;
    float *partials; /* by bin, then pair_index; NULL with too few segments */
};

typedef struct {
    const Spectra *spectra;
    Features features;
} Job;

typedef struct {
    const Job *job;
    size_t bin;
} Bin;

static void fill_bin(const void *context, size_t column, size_t first, size_t count, double *real,
                     double *imaginary)
{
    const Bin *bin = context;
    const Features *features = &bin->job->features;
    const size_t bins = bin->job->spectra->plan.count;
    const double *values = features_of(features, column) + first * bins + bin->bin;
    for (size_t segment = 0; segment < count; segment++) {
        real[segment] = values[segment * bins];
        imaginary[segment] = values[features->length + segment * bins];
    }
}

static void invert_bins(Task *task, Queue *queue, void *context)
{
    const Job *job = context;
    const MeasurePlan *plan = &job->spectra->plan;
    const size_t n = plan->columns;
    Hermitian matrix;
    if (!hermitian_create(task, n, 2, &matrix))
        return;
    for (Bin bin = {job, 0}; queue_next(queue, &bin.bin);) {
        const GramVectors vectors = {fill_bin, &bin, .length = coherence_segments(plan)};
        const bool defined = gram_normalised(task, vectors, &matrix) &&
                             hermitian_invert(task, &matrix, 0, &matrix) &&
                             hermitian_to_partial(task, &matrix);
        float *out = job->spectra->partials + bin.bin * pair_count(n);
        for (size_t a = 0; a < n; a++)
            for (size_t b = a + 1; b < n; b++)
                *out++ = defined ? (float)hermitian_value(&matrix, a, b) : NAN;
    }
    free(matrix.values);
}

static bool find_partials(Task *task, Spectra *spectra)
{
    const MeasurePlan *plan = &spectra->plan;
    if (coherence_segments(plan) < plan->columns + 2)
        return true;
    Job job = {.spectra = spectra};
    spectra->partials =
        memory_aligned(task, plan->count * pair_count(plan->columns), sizeof(float));
    const bool ok = spectra->partials &&
                    features_extract(task, plan, &spectra->series, &job.features) &&
                    queue_run(task, "partial spectra", plan->count, invert_bins, &job);
    free(job.features.values);
    return ok;
}

Spectra *spectra_create(Task *task, const Observations *observations,
                        const EstimateOptions *options)
{
    Spectra *spectra = memory_zeroed(task, 1, sizeof *spectra);
    if (!spectra)
        return NULL;
    spectra->options = (EstimateOptions){.measure = MEASURE_COHERENCE,
                                         .rate = options->rate,
                                         .band = {NAN, NAN},
                                         .segment = options->segment};
    spectra->scalings = series_scalings(task, observations);
    spectra->series = (Series){observations, spectra->scalings};
    if (spectra->scalings &&
        measure_plan(task, &spectra->series, &spectra->options, &spectra->plan) &&
        find_partials(task, spectra))
        return spectra;
    spectra_destroy(spectra);
    return NULL;
}

void spectra_destroy(Spectra *spectra)
{
    if (!spectra)
        return;
    free(spectra->scalings);
    free(spectra->partials);
    free(spectra);
}

size_t spectra_bins(const Spectra *spectra)
{
    return spectra->plan.count;
}

/* Power is the one-sided density of the column scaled to unit variance. */
static SpectrumBin summarise_bin(const Spectra *spectra, const Features *pair, size_t bin)
{
    const MeasurePlan *plan = &spectra->plan;
    const double *x = features_of(pair, 0), *y = features_of(pair, 1);
    const double *x_imaginary = x + pair->length, *y_imaginary = y + pair->length;
    double power[2] = {0, 0}, real = 0, imaginary = 0;
    for (size_t at = bin; at < pair->length; at += plan->count) {
        power[0] += x[at] * x[at] + x_imaginary[at] * x_imaginary[at];
        power[1] += y[at] * y[at] + y_imaginary[at] * y_imaginary[at];
        real += x[at] * y[at] + x_imaginary[at] * y_imaginary[at];
        imaginary += x_imaginary[at] * y[at] - x[at] * y_imaginary[at];
    }
    const double segment = (double)plan->transform, rate = spectra->options.rate;
    const double density =
        2 * (double)plan->rows / (rate * TAPER_POWER * segment * (double)coherence_segments(plan));
    const double both = power[0] * power[1];
    return (SpectrumBin){.frequency = (double)(plan->first + bin) * rate / segment,
                         .power = {density * power[0], density * power[1]},
                         .coherence = both > 0 ? hypot(real, imaginary) / sqrt(both) : 0,
                         .partial = NAN};
}

bool spectra_of_pair(Task *task, Spectra *spectra, uint32_t a, uint32_t b, SpectrumBin *bins)
{
    const size_t n = spectra->plan.columns;
    MeasurePlan plan = spectra->plan;
    plan.columns = 2;
    Extractor extractor;
    Features pair = {0};
    double *values = memory_aligned(task, plan.rows, sizeof *values);
    const bool ok =
        extractor_create(task, &plan, &extractor) && values && features_create(task, &plan, &pair);
    for (size_t end = 0; ok && end < 2; end++) {
        series_read(&spectra->series, end ? b : a, 0, plan.rows, values);
        plan.method->extract(&extractor, values, features_of(&pair, end));
    }
    for (size_t bin = 0; ok && bin < plan.count; bin++) {
        bins[bin] = summarise_bin(spectra, &pair, bin);
        if (spectra->partials && a != b)
            bins[bin].partial =
                spectra
                    ->partials[bin * pair_count(n) + pair_index(n, a < b ? a : b, a < b ? b : a)];
    }
    free(pair.values);
    free(values);
    extractor_free(&extractor);
    return ok;
}
