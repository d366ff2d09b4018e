#include "linklens/infer/law.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/infer/gsl_guard.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>

enum { BINS_PER_UNIT = 2048 };

static const double NORMAL_QUARTILE = 0.6745, NORMAL_95 = 1.959963984540054;
static const double LEAST_MEDIAN = 1e-9, SCREEN_SLACK = 1 - 1e-6;

bool law_adopt_weights(Law *law, size_t pairs, double *weights)
{
    law->weights = weights;
    law->weight = 0;
    for (size_t pair = 0; weights && pair < pairs; pair++)
        law->weight += weights[pair];
    law->weight /= (double)pairs;
    return weights != NULL;
}

/* 1 over each pair's root mean square, in steps. */
static void find_scales(const Draws *draws, double *scales)
{
    for (size_t draw = 0; draw < draws->count; draw++) {
        const int16_t *values = draws->values + draw * draws->pairs;
        for (size_t pair = 0; pair < draws->pairs; pair++)
            scales[pair] += values[pair] * values[pair];
    }
    for (size_t pair = 0; pair < draws->pairs; pair++)
        scales[pair] = scales[pair] > 0 ? sqrt((double)draws->count / scales[pair]) : 0;
}

/* No scaled value exceeds the root of the count, so a histogram stands in for sorting them. The
 * observed value counts as one more draw, so that p is never zero. */
bool law_from_surrogates(Task *task, const Draws *draws, Law *law)
{
    law->kind = LAW_POOLED;
    law->bins = (size_t)(sqrt((double)draws->count) * BINS_PER_UNIT) + 3;
    law->tail = memory_zeroed(task, law->bins, sizeof *law->tail);
    double *scales = law->tail ? memory_zeroed(task, draws->pairs, sizeof *scales) : NULL;
    if (!scales)
        return false;
    find_scales(draws, scales);
    for (size_t draw = 0; draw < draws->count; draw++) {
        const int16_t *values = draws->values + draw * draws->pairs;
        for (size_t pair = 0; pair < draws->pairs; pair++)
            law->tail[(int)(abs(values[pair]) * BINS_PER_UNIT * scales[pair])]++;
    }
    double beyond = 1;
    for (size_t bin = law->bins; bin-- > 0;) {
        beyond += law->tail[bin];
        law->tail[bin] = beyond / ((double)draws->count * (double)draws->pairs + 1);
    }
    for (size_t pair = 0; pair < draws->pairs; pair++)
        scales[pair] *= scales[pair] / (draws->step * draws->step);
    return law_adopt_weights(law, draws->pairs, scales);
}

bool law_from_median(Task *task, const Estimate *estimate, Law *law)
{
    const size_t n = estimate->nodes;
    double *sizes = memory_aligned(task, pair_count(n), sizeof *sizes);
    if (!sizes)
        return false;
    for (size_t a = 0, pair = 0; a < n; a++)
        for (size_t b = a + 1; b < n; b++)
            sizes[pair++] = fabs(estimate->partial[a * n + b]);
    const double median = fmax(LEAST_MEDIAN, gsl_stats_median(sizes, 1, pair_count(n)));
    free(sizes);
    law->kind = law->parts == 1 ? LAW_NORMAL : LAW_COHERENCE;
    law->weight = law->parts == 1 ? pow(NORMAL_QUARTILE / atanh(median), 2)
                                  : -M_LN2 / log1p(-median * median);
    return true;
}

void law_free(Law *law)
{
    free(law->weights);
    free(law->tail);
    *law = (Law){0};
}

double law_p(const Law *law, double weight, double value)
{
    const double size = fabs(value), square = size * size;
    if (!(weight > 0))
        return 1;
    if (law->kind == LAW_POOLED)
        return law->tail[(size_t)fmin(size * sqrt(weight) * BINS_PER_UNIT, (double)law->bins - 1)];
    if (size >= 1)
        return 0;
    if (law->kind == LAW_COHERENCE)
        return exp(weight * log1p(-square));
    if (law->kind == LAW_NORMAL)
        return erfc(atanh(size) * sqrt(weight / 2));
    gsl_guard();
    return 2 * gsl_cdf_tdist_Q(size * sqrt(weight / (1 - square)), weight);
}

/* How many standard deviations reach `p`, in the pooled null or else the normal one. */
static double deviations_for(const Law *law, double p)
{
    if (law->kind != LAW_POOLED)
        return gsl_cdf_ugaussian_Qinv(p / 2);
    size_t low = 0, high = law->bins;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (law->tail[middle] <= p)
            high = middle;
        else
            low = middle + 1;
    }
    return low < law->bins ? (double)low / BINS_PER_UNIT : INFINITY;
}

double law_critical(const Law *law, double weight, double p)
{
    if (!(weight > 0))
        return NAN;
    if (law->kind == LAW_COHERENCE)
        return sqrt(-expm1(log(p) / weight));
    if (law->kind == LAW_STUDENT) {
        gsl_guard();
        const double t = gsl_cdf_tdist_Qinv(p / 2, weight);
        return t / sqrt(weight + t * t);
    }
    const double size = deviations_for(law, p) / sqrt(weight);
    return law->kind == LAW_NORMAL ? tanh(size) : size <= 1 ? size : NAN;
}

/* Student's tails are heavier than the normal's, and both atanh(v)^2 and -log(1 - v^2) are at most
 * v^2 / (1 - v^2). */
double law_screen(const Law *law, double p)
{
    return SCREEN_SLACK * (law->kind == LAW_COHERENCE ? -log(p) : pow(deviations_for(law, p), 2));
}

double law_margin(const Law *law, double weight)
{
    const double precision = law->kind == LAW_STUDENT ? weight - 1 : weight * (double)law->parts;
    return precision > 0 ? NORMAL_95 / sqrt(precision) : INFINITY;
}
