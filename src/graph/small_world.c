#include "linklens/graph/small_world.h"

#include <math.h>

const char *const VERDICT_NAMES[] = {"undefined", "fragmented", "small-world",
                                     "clustered", "random",     "other"};

enum { WHOLE_PERCENT = 90, CLUSTERED_SPREADS = 3, RANDOM_SPREADS = 4 };
static const double SHORT_LAMBDA = 1.5;

/* Nulls that are all alike have no spread, and then rounding must not pass for a difference. */
static const double ROUNDING = 1e-10;

static bool is_typical(double value, double mean, double spread)
{
    return fabs(value - mean) <= RANDOM_SPREADS * spread + ROUNDING;
}

static Verdict decide(const Metrics *metrics, const NullStats *nulls, double lambda)
{
    if (100 * metrics->largest_component < WHOLE_PERCENT * metrics->nodes)
        return VERDICT_FRAGMENTED;
    if (nulls->count < 2)
        return VERDICT_UNDEFINED;
    if (metrics->clustering - nulls->clustering >
        CLUSTERED_SPREADS * nulls->clustering_spread + ROUNDING)
        return lambda <= SHORT_LAMBDA ? VERDICT_SMALL_WORLD : VERDICT_CLUSTERED;
    if (is_typical(metrics->clustering, nulls->clustering, nulls->clustering_spread) &&
        is_typical(metrics->path_length, nulls->path_length, nulls->path_length_spread))
        return VERDICT_RANDOM;
    return VERDICT_OTHER;
}

SmallWorld small_world_judge(const Metrics *metrics, const NullStats *nulls)
{
    SmallWorld world = {NAN, NAN, NAN, NAN, NAN, NAN, VERDICT_UNDEFINED, NULL};
    if (metrics->links == 0 || nulls->count == 0) {
        world.reason = metrics->links == 0 ? "no links" : "no nulls";
        return world;
    }
    world.lambda = metrics->path_length / nulls->path_length;
    world.lambda_spread = nulls->path_length_spread / nulls->path_length;
    if (nulls->clustering > 0) {
        world.gamma = metrics->clustering / nulls->clustering;
        world.gamma_spread = nulls->clustering_spread / nulls->clustering;
        world.sigma = world.gamma / world.lambda;
        world.sigma_spread = nulls->ratio_spread * nulls->path_length / nulls->clustering;
    } else {
        world.reason = "no null has a triangle";
    }
    world.verdict = decide(metrics, nulls, world.lambda);
    if (world.verdict == VERDICT_UNDEFINED)
        world.reason = "one null has no spread";
    return world;
}
