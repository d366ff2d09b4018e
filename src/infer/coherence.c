#include "linklens/infer/coherence.h"

#include "linklens/base/memory.h"

#include <cblas.h>
#include <string.h>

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

static void extract(const Extractor *extractor, double *column, double *features)
{
    const MeasurePlan *plan = extractor->plan;
    const size_t segment = plan->transform;
    double *spectrum = extractor->scratch, *real = features, *imaginary = features + plan->length;
    for (size_t k = 0; k < coherence_segments(plan); k++) {
        memcpy(spectrum, column + k * step_of(segment), segment * sizeof *spectrum);
        series_centre(segment, spectrum);
        for (size_t t = 0; t < segment; t++)
            spectrum[t] *= extractor->taper[t];
        fourier_forward(extractor->fourier, spectrum);
        spectrum[segment] = 0; /* the Nyquist bin's imaginary part */
        for (size_t bin = plan->first; bin < plan->first + plan->count; bin++) {
            *real++ = spectrum[bin ? 2 * bin - 1 : 0];
            *imaginary++ = spectrum[bin ? 2 * bin : segment];
        }
    }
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

double *coherence_profiles(Task *task, const MeasurePlan *plan, const Features *features)
{
    const size_t bins = plan->count;
    double *profiles = memory_zeroed(task, plan->columns * bins, sizeof *profiles);
    for (size_t column = 0; profiles && column < plan->columns; column++) {
        double *power = profiles + column * bins;
        const double *values = features_of(features, column);
        for (size_t run = 0; run < 2 * plan->length; run += bins)
            for (size_t bin = 0; bin < bins; bin++)
                power[bin] += values[run + bin] * values[run + bin];
        const double total = cblas_dasum((blasint)bins, power, 1);
        if (total > 0)
            cblas_dscal((blasint)bins, 1 / total, power, 1);
    }
    return profiles;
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
