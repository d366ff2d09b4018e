#include "linklens/infer/coherence.h"

#include "linklens/base/memory.h"
#include "linklens/base/pool.h"
#include "linklens/base/vector.h"

#include <cblas.h>

enum { LEAST_SEGMENTS = 3, SHORTEST = 4, SHORTEST_DEFAULT = 16, LONGEST_DEFAULT = 256 };

/* How much Hann-windowed, half-overlapping coefficients 0, 1 and 2 bins apart repeat each other. */
static const double BIN_OVERLAP[] = {1.056, 0.484, 0.042};

static size_t default_segment(size_t rows)
{
    size_t segment = SHORTEST_DEFAULT;
    while (segment < LONGEST_DEFAULT && 2 * segment <= rows / 8)
        segment *= 2;
    return segment;
}

static size_t step_of(size_t segment)
{
    return segment - segment / 2;
}

static bool plan_segments(Task *task, const Series *series, EstimateOptions *options,
                          MeasurePlan *plan)
{
    (void)series;
    if (isnan(options->segment))
        options->segment = (double)default_segment(plan->rows);
    if (options->segment < SHORTEST)
        return TASK_FAIL(task, "--segment must be at least %d samples", SHORTEST);
    const size_t segment = (size_t)fmin(options->segment, (double)plan->rows + 1);
    const size_t segments =
        segment > plan->rows ? 0 : (plan->rows - segment) / step_of(segment) + 1;
    if (segments < LEAST_SEGMENTS)
        return TASK_FAIL(task,
                         "too few segments for coherence: %zu rows hold %zu of %g samples, and it "
                         "needs %d; use a longer series or a --segment of at most %zu",
                         plan->rows, segments, options->segment, LEAST_SEGMENTS,
                         plan->rows < 2 * SHORTEST ? SHORTEST : plan->rows / 4 * 2);
    if (isnan(options->band[0])) {
        const size_t last_bin = segment / 2;
        options->band[0] = options->rate / (double)segment;
        options->band[1] = options->band[0] * (double)(last_bin - 1);
    }
    plan->transform = segment;
    if (!measure_plan_band(task, options, plan))
        return false;
    plan->group = plan->count;
    plan->length = segments * plan->count;
    return true;
}

VECTOR_CLONES static void transform_segments(const Extractor *extractor, const double *column,
                                             size_t segments, double *restrict real,
                                             double *restrict imaginary)
{
    const MeasurePlan *plan = extractor->plan;
    const size_t segment = plan->transform;
    double *spectrum = extractor->scratch;
    for (size_t k = 0; k < segments; k++) {
        const double *samples = column + k * step_of(segment), *taper = extractor->taper;
        const double mean = series_mean(segment, samples);
        for (size_t t = 0; t < segment; t++)
            spectrum[t] = (samples[t] - mean) * taper[t];
        fourier_forward(extractor->fourier, spectrum);
        spectrum[segment] = 0; /* the Nyquist bin's imaginary part */
        if (plan->first == 0) {
            *real++ = spectrum[0];
            *imaginary++ = 0;
        }
        for (size_t bin = plan->first ? plan->first : 1, end = plan->first + plan->count; bin < end;
             bin++) {
            *real++ = spectrum[2 * bin - 1];
            *imaginary++ = spectrum[2 * bin];
        }
    }
}

static void extract(const Extractor *extractor, double *column, double *features)
{
    const MeasurePlan *plan = extractor->plan;
    transform_segments(extractor, column, coherence_segments(plan), features,
                       features + plan->length);
}

double coherence_budget(const MeasurePlan *plan)
{
    double overlap = 0;
    for (size_t apart = 0; apart < COUNT_OF(BIN_OVERLAP) && apart < plan->count; apart++)
        overlap += (apart ? 2 : 1) * BIN_OVERLAP[apart] * (double)(plan->count - apart);
    return (double)plan->length / overlap;
}

bool coherence_check_freedom(Task *task, const MeasurePlan *plan)
{
    const double independent = coherence_budget(plan) * (double)plan->count;
    return independent > (double)plan->columns ||
           TASK_FAIL(task,
                     "too few segments for partial coherence: %zu segments of %zu %s are worth "
                     "%.1f independent values, and %zu columns need more; widen --band, shorten "
                     "--segment or give --shrink",
                     coherence_segments(plan), plan->count, plan->count == 1 ? "bin" : "bins",
                     independent, plan->columns);
}

/* One thread's part in making spectra as the products ask for them. */
typedef struct {
    const Series *series;
    Extractor extractor;
    double *samples, *powers;
} Lane;

VECTOR_CLONES static void add_powers(const double *real, const double *imaginary, size_t count,
                                     size_t bins, double *restrict power)
{
    for (size_t run = 0; run < count; run += bins)
        for (size_t bin = 0; bin < bins; bin++)
            power[bin] +=
                real[run + bin] * real[run + bin] + imaginary[run + bin] * imaginary[run + bin];
}

static void fill_spectra(const void *context, size_t column, size_t first, size_t count,
                         double *real, double *imaginary)
{
    const Lane *lane = context;
    const MeasurePlan *plan = lane->extractor.plan;
    const size_t bins = plan->count, step = step_of(plan->transform), segments = count / bins;
    series_read(lane->series, column, first / bins * step, (segments - 1) * step + plan->transform,
                lane->samples);
    transform_segments(&lane->extractor, lane->samples, segments, real, imaginary);
    add_powers(real, imaginary, count, bins, lane->powers + column * bins);
}

bool coherence_measure(Task *task, const MeasurePlan *plan, const Series *series, Hermitian *matrix,
                       double *profiles)
{
    const size_t lane_count = pool_lanes(task->pool), bins = plan->count;
    Lane lanes[POOL_MAX_LANES];
    for (Lane *lane = lanes; lane < lanes + lane_count; lane++) {
        *lane = (Lane){series, .samples = memory_aligned(task, plan->rows, sizeof(double)),
                       .powers = memory_zeroed(task, plan->columns * bins, sizeof(double))};
        extractor_create(task, plan, &lane->extractor);
    }
    const GramVectors spectra = {fill_spectra, lanes, plan->length, bins, sizeof *lanes};
    const bool ok = task_alive(task) && gram_normalised(task, spectra, matrix);
    for (Lane *lane = lanes; lane < lanes + lane_count; lane++) {
        if (ok)
            cblas_daxpy((blasint)(plan->columns * bins), 1, lane->powers, 1, profiles, 1);
        extractor_free(&lane->extractor);
        free(lane->samples);
        free(lane->powers);
    }
    for (double *power = profiles; ok && power < profiles + plan->columns * bins; power += bins) {
        const double total = cblas_dasum((blasint)bins, power, 1);
        cblas_dscal((blasint)bins, total > 0 ? 1 / total : 1, power, 1);
    }
    return ok;
}

static void describe(const MeasurePlan *plan, const EstimateOptions *options, Text *text)
{
    text_format(text,
                "coherence from %.4g to %.4g Hz at a sampling rate of %g Hz (Welch's method: %zu "
                "half-overlapping Hann segments of %zu samples)",
                options->band[0], options->band[1], options->rate, coherence_segments(plan),
                plan->transform);
}

const MeasureMethod COHERENCE_METHOD = {
    .parts = 2,
    .needs_series = true,
    .usual_test = USUAL_COHERENCE_TEST,
    .direct_min = 0.1,
    .plan = plan_segments,
    .extract = extract,
    .describe = describe,
};
