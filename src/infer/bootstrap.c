#include "linklens/infer/bootstrap.h"

#include "linklens/base/memory.h"
#include "linklens/base/vector.h"
#include "linklens/infer/estimate_detail.h"

#include <cblas.h>

enum { TILE = 256 }; /* pairs whose resamples stay in the cache together */

static const double TAIL = 0.025;

typedef struct {
    Features features;
    size_t group, block; /* features in a unit, and units in a block */
} Population;

/* A feature drawn k times enters the inner products once, times the root of k. */
typedef struct {
    const Features *features;
    size_t count;
    size_t *picks;
    double *roots;
    double *means; /* of each column; zero if complex */
} Resample;

static void fill_resample(const void *context, size_t column, size_t first, size_t count,
                          double *restrict real, double *restrict imaginary)
{
    const Resample *resample = context;
    const double *values = features_of(resample->features, column);
    const double *roots = resample->roots + first, mean = resample->means[column];
    const size_t *picks = resample->picks + first;
    for (size_t at = 0; at < count; at++)
        real[at] = roots[at] * (values[picks[at]] - mean);
    for (size_t at = 0; imaginary && at < count; at++)
        imaginary[at] = roots[at] * values[resample->features->length + picks[at]];
}

static void count_draws(const Population *population, Random *random, double *counts)
{
    const size_t group = population->group, units = population->features.length / group;
    for (size_t drawn = 0, unit = 0; drawn < units; drawn++, unit++) {
        if (drawn % population->block == 0)
            unit = random_below(random, units);
        if (unit == units)
            unit = 0;
        for (size_t at = unit * group; at < (unit + 1) * group; at++)
            counts[at]++;
    }
}

/* On entry `roots` holds how often each feature was drawn. */
static void condense(Resample *resample)
{
    const Features *features = resample->features;
    const blasint length = (blasint)features->length;
    if (features->parts == 1)
        cblas_dgemv(CblasRowMajor, CblasNoTrans, (blasint)features->columns, length, 1.0 / length,
                    features->values, length, resample->roots, 1, 0, resample->means, 1);
    for (size_t at = 0; at < features->length; at++) {
        const double times = resample->roots[at];
        resample->picks[resample->count] = at;
        resample->roots[resample->count] = sqrt(times);
        resample->count += times > 0;
    }
}

static bool draw_resample(Task *task, const void *context, Random *random, Hermitian *matrix)
{
    const Population *population = context;
    const Features *features = &population->features;
    Resample resample = {features, 0, memory_aligned(task, features->length, sizeof(size_t)),
                         memory_zeroed(task, features->length, sizeof(double)),
                         memory_zeroed(task, features->columns, sizeof(double))};
    bool ok = resample.picks && resample.roots && resample.means;
    if (ok) {
        count_draws(population, random, resample.roots);
        condense(&resample);
        ok = gram_normalised(
            task, (GramVectors){fill_resample, &resample, .length = resample.count}, matrix);
    }
    free(resample.picks);
    free(resample.roots);
    free(resample.means);
    return ok;
}

/* For `width` pairs at once, the largest value with at most `rank` resamples below it. It is built
 * bit by bit from the top, which needs only comparisons that vectors make in bulk. */
VECTOR_CLONES static void bootstrap_select(const Draws *draws, size_t first, size_t width,
                                           size_t rank, int16_t *restrict out)
{
    for (size_t at = 0; at < width; at++)
        out[at] = INT16_MIN;
    for (int bit = -INT16_MIN; bit > 0; bit /= 2) {
        int16_t trials[TILE];
        uint32_t below[TILE] = {0};
        for (size_t at = 0; at < width; at++)
            trials[at] = (int16_t)(out[at] + bit);
        for (size_t draw = 0; draw < draws->count; draw++) {
            const int16_t *values = draws->values + draw * draws->pairs + first;
            for (size_t at = 0; at < width; at++)
                below[at] += values[at] < trials[at];
        }
        for (size_t at = 0; at < width; at++)
            if (below[at] <= rank)
                out[at] = trials[at];
    }
}

static bool find_intervals(Task *task, Bootstrap *bootstrap)
{
    const Draws *draws = &bootstrap->draws;
    const size_t rank = (size_t)fmax(0, round(TAIL * (double)(draws->count + 1)) - 1);
    bootstrap->lower = memory_aligned(task, draws->pairs, sizeof(int16_t));
    bootstrap->upper = memory_aligned(task, draws->pairs, sizeof(int16_t));
    for (size_t first = 0; first < draws->pairs && task_alive(task); first += TILE) {
        const size_t width = draws->pairs - first < TILE ? draws->pairs - first : TILE;
        bootstrap_select(draws, first, width, rank, bootstrap->lower + first);
        bootstrap_select(draws, first, width, draws->count - 1 - rank, bootstrap->upper + first);
    }
    return task_alive(task);
}

bool bootstrap_run(Task *task, const Estimate *estimate, const Series *series,
                   const TestOptions *options, Bootstrap *bootstrap)
{
    const MeasurePlan *measure = &estimate->detail->plan;
    const double units = (double)measure->length / (double)measure->group;
    *bootstrap =
        (Bootstrap){.block = options->rows == ROWS_SERIES ? (size_t)round(sqrt(units)) : 1};
    Population population = {.group = measure->group, .block = bootstrap->block};
    const DrawPlan plan = {draw_resample,      &population,   "bootstrap",
                           options->resamples, options->seed, STREAM_BOOTSTRAP};
    const bool ok = features_extract(task, measure, series, &population.features) &&
                    draws_make(task, estimate, &plan, &bootstrap->draws);
    free(population.features.values);
    return ok && find_intervals(task, bootstrap);
}

void bootstrap_free(Bootstrap *bootstrap)
{
    free(bootstrap->draws.values);
    free(bootstrap->lower);
    free(bootstrap->upper);
    *bootstrap = (Bootstrap){0};
}

double bootstrap_share(const Bootstrap *bootstrap, size_t pair, double least)
{
    const Draws *draws = &bootstrap->draws;
    const double steps = fmax(1, least / draws->step);
    size_t kept = 0;
    for (size_t draw = 0; draw < draws->count; draw++)
        kept += abs(draws->values[draw * draws->pairs + pair]) >= steps;
    return (double)kept / (double)draws->count;
}

double *bootstrap_precisions(Task *task, const Bootstrap *bootstrap)
{
    const Draws *draws = &bootstrap->draws;
    double *precisions = memory_aligned(task, draws->pairs, sizeof *precisions);
    double *fisher = memory_aligned(task, INT16_MAX + 1, sizeof *fisher);
    if (!precisions || !fisher) {
        free(precisions);
        free(fisher);
        return NULL;
    }
    for (int steps = 0; steps <= INT16_MAX; steps++)
        fisher[steps] = atanh(fmin(steps, INT16_MAX - 0.5) * draws->step);
    const double count = (double)draws->count, rounding = draws->step * draws->step / 12;
    for (size_t first = 0; first < draws->pairs; first += TILE) {
        const size_t width = draws->pairs - first < TILE ? draws->pairs - first : TILE;
        double sums[TILE] = {0}, squares[TILE] = {0};
        for (size_t draw = 0; draw < draws->count; draw++)
            for (size_t at = 0; at < width; at++) {
                const int steps = draws->values[draw * draws->pairs + first + at];
                const double z = copysign(fisher[abs(steps)], steps);
                sums[at] += z;
                squares[at] += z * z;
            }
        for (size_t at = 0; at < width; at++)
            precisions[first + at] =
                1 / fmax(rounding, (squares[at] - sums[at] * sums[at] / count) / (count - 1));
    }
    free(fisher);
    return precisions;
}
