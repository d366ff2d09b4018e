/* Mean phase coherence: the features are exp(i phase), from the analytic signal. */
#include "linklens/base/vector.h"
#include "linklens/infer/measure.h"

#include <string.h>

static bool plan_band(Task *task, const Series *series, EstimateOptions *options, MeasurePlan *plan)
{
    (void)series;
    plan->transform = plan->rows;
    return isnan(options->band[0]) || measure_plan_band(task, options, plan);
}

static void keep_band(const MeasurePlan *plan, double *spectrum)
{
    const size_t start = plan->first ? 2 * plan->first - 1 : 1;
    const size_t end = 2 * (plan->first + plan->count) - 1;
    memset(spectrum, 0, start * sizeof *spectrum);
    if (end < plan->rows)
        memset(spectrum + end, 0, (plan->rows - end) * sizeof *spectrum);
}

/* The Hilbert transform multiplies each bin by -i, and drops the two real bins. */
static void turn_quarter(size_t rows, const double *spectrum, double *turned)
{
    turned[0] = turned[rows - 1] = 0;
    for (size_t at = 1; at + 1 < rows; at += 2) {
        turned[at] = spectrum[at + 1];
        turned[at + 1] = -spectrum[at];
    }
}

/* A sample without amplitude has no phase, and counts for nothing. */
VECTOR_CLONES static void phase_drop_amplitudes(size_t rows, double *restrict real,
                                                double *restrict imaginary)
{
    for (size_t t = 0; t < rows; t++) {
        const double scale = 1 / sqrt(real[t] * real[t] + imaginary[t] * imaginary[t] + 1e-100);
        real[t] *= scale;
        imaginary[t] *= scale;
    }
}

static void extract(const Extractor *extractor, double *column, double *features)
{
    const MeasurePlan *plan = extractor->plan;
    const size_t rows = plan->rows;
    double *real = features, *imaginary = features + rows;
    for (size_t t = 0; t < rows; t++)
        real[t] = column[t] * (double)rows; /* as a backward transform would leave it */
    fourier_forward(extractor->fourier, column);
    if (plan->count) {
        keep_band(plan, column);
        memcpy(real, column, rows * sizeof *real);
        fourier_backward(extractor->fourier, real);
    }
    turn_quarter(rows, column, imaginary);
    fourier_backward(extractor->fourier, imaginary);
    phase_drop_amplitudes(rows, real, imaginary);
}

static void describe(const MeasurePlan *plan, const EstimateOptions *options, Text *text)
{
    text_append(text, "the mean phase coherence of Hilbert phases");
    if (plan->count)
        text_format(text, " from %.4g to %.4g Hz at a sampling rate of %g Hz", options->band[0],
                    options->band[1], options->rate);
}

const MeasureMethod PHASE_METHOD = {
    .parts = 2,
    .needs_series = true,
    .usual_test = USUAL_SURROGATES,
    .direct_min = 0.1,
    .shifts = true,
    .plan = plan_band,
    .extract = extract,
    .describe = describe,
};
