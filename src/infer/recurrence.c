/* Recurrence synchronisation: the features are the probabilities that a column comes back within
 * a radius of where it was, lag by lag. */
#include "linklens/base/memory.h"
#include "linklens/base/vector.h"
#include "linklens/infer/measure.h"

#include <gsl/gsl_sort_double.h>
#include <string.h>

enum { LEAST_ROWS = 32, PERCENTILE = 10, STRETCH = 1024 };

/* Of the range: distances this close are equal but for rounding, as in whole-numbered data. */
static const double DISTANCE_TIE = 1e-13;

/* The window starts where every autocorrelation has died down, since short lags recur alike in
 * all smooth series. */
static bool plan_lags(Task *task, const Series *series, EstimateOptions *options, MeasurePlan *plan)
{
    (void)options;
    if (plan->rows < LEAST_ROWS)
        return TASK_FAIL(task, "recurrence needs at least %d rows, and there are %zu", LEAST_ROWS,
                         plan->rows);
    const size_t lags = plan->rows / 8;
    double *autocorrelations = series_autocorrelations(task, series, lags);
    if (!autocorrelations)
        return false;
    plan->first = 1;
    for (size_t column = 0; column < plan->columns; column++)
        for (size_t lag = plan->first; lag <= lags; lag++)
            if (fabs(autocorrelations[column * lags + lag - 1]) > 1 / M_E)
                plan->first = lag + 1;
    plan->length = plan->count = plan->rows / 4 - plan->first + 1;
    free(autocorrelations);
    return true;
}

static size_t pairs_within(size_t rows, const double *sorted, double radius)
{
    size_t pairs = 0;
    for (size_t low = 0, high = 1; high < rows;) {
        const size_t near = sorted[high] - sorted[low] <= radius;
        pairs += near * (high - low);
        high += near;
        low += 1 - near;
    }
    return pairs;
}

/* A radius that holds the same pairs as the percentile of all distances, which are never listed.
 * Interpolation, which is quick on smooth counts, alternates with bisection, which is sure. */
static double find_radius(size_t rows, const double *sorted)
{
    const size_t all = rows * (rows - 1) / 2, wanted = (all - 1) * PERCENTILE / 100 + 1;
    double low = 0, high = sorted[rows - 1] - sorted[0];
    const double tie = DISTANCE_TIE * high;
    size_t below = 0, above = all;
    for (size_t step = 0; high - low > tie && above != wanted; step++) {
        const double share =
            step % 3 == 2 ? 0.5 : (double)(wanted - below) / (double)(above - below);
        const double radius = low + share * (high - low);
        const size_t pairs = pairs_within(rows, sorted, radius);
        if (pairs < wanted) {
            low = radius;
            below = pairs;
        } else {
            high = radius;
            above = pairs;
        }
    }
    return above == wanted ? high : high + tie;
}

/* Adds the returns from times `start` to `end`, a stretch that stays in the cache. */
VECTOR_CLONES static void recurrence_count(const MeasurePlan *plan, const double *column,
                                           size_t start, size_t end, double radius, double *returns)
{
    for (size_t at = 0; at < plan->count; at++) {
        const size_t lag = plan->first + at;
        const size_t stop = end < plan->rows - lag ? end : plan->rows - lag;
        int64_t count = 0;
        for (size_t t = start; t < stop; t++)
            count += fabs(column[t + lag] - column[t]) <= radius;
        returns[at] += (double)count;
    }
}

static void extract(const Extractor *extractor, double *column, double *features)
{
    const MeasurePlan *plan = extractor->plan;
    memcpy(extractor->scratch, column, plan->rows * sizeof *column);
    gsl_sort(extractor->scratch, 1, plan->rows);
    const double radius = find_radius(plan->rows, extractor->scratch);
    memset(features, 0, plan->count * sizeof *features);
    for (size_t start = 0; start < plan->rows && task_alive(extractor->task); start += STRETCH)
        recurrence_count(plan, column, start, start + STRETCH, radius, features);
    for (size_t at = 0; at < plan->count; at++)
        features[at] /= (double)(plan->rows - plan->first - at);
    series_centre(plan->count, features);
}

static void describe(const MeasurePlan *plan, const EstimateOptions *options, Text *text)
{
    (void)options;
    text_format(text,
                "the correlation of recurrence probabilities over lags %zu to %zu (within the "
                "tenth percentile of each series' distances)",
                plan->first, plan->first + plan->count - 1);
}

const MeasureMethod RECURRENCE_METHOD = {
    .parts = 1,
    .needs_series = true,
    .usual_test = USUAL_MINIMUM,
    .direct_min = 0.3,
    .plan = plan_lags,
    .extract = extract,
    .describe = describe,
};
