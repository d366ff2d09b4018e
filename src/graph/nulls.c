#include "linklens/graph/nulls.h"

#include "linklens/base/memory.h"
#include "linklens/graph/gauge.h"
#include "linklens/graph/scratch.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { CLUSTERING, PATH_LENGTH, RATIO, QUANTITIES };

typedef struct {
    Task *task;
    const NullPlan *plan;
    NullMaker *make;
    void *context;
    double *samples; /* by step, then quantity, then null */
    Scratch edges;
    Gauge gauge;
} Draw;

static double *samples_of(const Draw *draw, size_t step, size_t quantity)
{
    return draw->samples + (step * QUANTITIES + quantity) * draw->plan->count;
}

static void measure_null(void *context, size_t index, unsigned lane)
{
    Draw *draw = context;
    const NullPlan *plan = draw->plan;
    Edge *edges = scratch_of(&draw->edges, lane);
    Random random = random_seeded(plan->seed, STREAM_NULLS, index);
    if (!task_progress(draw->task, "drawing nulls", (double)index / (double)plan->count) ||
        !draw->make(draw->task, draw->context, &random, plan->links[plan->steps - 1], edges))
        return;
    for (size_t step = plan->steps; step-- > 0;) {
        Metrics metrics;
        if (!gauge_measure(draw->task, &draw->gauge, lane, plan->nodes, edges, plan->links[step],
                           &metrics))
            return;
        samples_of(draw, step, CLUSTERING)[index] = metrics.clustering;
        samples_of(draw, step, PATH_LENGTH)[index] = metrics.path_length;
        samples_of(draw, step, RATIO)[index] = metrics.clustering / metrics.path_length;
    }
}

static double mean(const Draw *draw, size_t step, size_t quantity)
{
    const size_t count = draw->plan->count;
    return count > 0 ? gsl_stats_mean(samples_of(draw, step, quantity), 1, count) : NAN;
}

static double spread(const Draw *draw, size_t step, size_t quantity)
{
    const size_t count = draw->plan->count;
    return count > 1 ? gsl_stats_sd(samples_of(draw, step, quantity), 1, count) : NAN;
}

static NullStats summarise(const Draw *draw, size_t step)
{
    return (NullStats){
        .count = draw->plan->count,
        .clustering = mean(draw, step, CLUSTERING),
        .clustering_spread = spread(draw, step, CLUSTERING),
        .path_length = mean(draw, step, PATH_LENGTH),
        .path_length_spread = spread(draw, step, PATH_LENGTH),
        .ratio_spread = spread(draw, step, RATIO),
    };
}

bool nulls_measure(Task *task, const NullPlan *plan, NullMaker *make, void *context,
                   NullStats *stats)
{
    if (plan->steps == 0)
        return true;
    Draw draw = {.task = task, .plan = plan, .make = make, .context = context};
    draw.samples = memory_zeroed(task, plan->count, plan->steps * QUANTITIES * sizeof(double));
    if (draw.samples && scratch_reserve(task, &draw.edges, pool_lanes(task->pool),
                                        plan->links[plan->steps - 1] * sizeof(Edge)))
        pool_run(task->pool, plan->count, measure_null, &draw);
    const bool done = task_alive(task);
    for (size_t step = 0; done && step < plan->steps; step++)
        stats[step] = summarise(&draw, step);
    gauge_free(&draw.gauge);
    scratch_free(&draw.edges);
    free(draw.samples);
    return done;
}

static bool make_uniform(Task *task, void *nodes, Random *random, size_t count, Edge *edges)
{
    return graph_random_edges(task, random, *(const uint32_t *)nodes, count, edges);
}

bool nulls_uniform(Task *task, const NullPlan *plan, NullStats *stats)
{
    uint32_t nodes = plan->nodes;
    return nulls_measure(task, plan, make_uniform, &nodes, stats);
}
