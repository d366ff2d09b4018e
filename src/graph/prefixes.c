#include "linklens/graph/gauge.h"

typedef struct {
    Task *task;
    uint32_t nodes;
    const Edge *edges;
    const size_t *counts;
    size_t steps;
    Metrics *metrics;
    Gauge gauge;
} Prefixes;

/* The longest comes first, so that a lane allocates once and the lanes finish together. */
static void measure_prefix(void *context, size_t item, unsigned lane)
{
    Prefixes *prefixes = context;
    const size_t step = prefixes->steps - 1 - item;
    if (task_progress(prefixes->task, "sweeping", (double)item / (double)prefixes->steps))
        gauge_measure(prefixes->task, &prefixes->gauge, lane, prefixes->nodes, prefixes->edges,
                      prefixes->counts[step], &prefixes->metrics[step]);
}

bool metrics_of_prefixes(Task *task, uint32_t nodes, const Edge *edges, const size_t *counts,
                         size_t steps, Metrics *metrics)
{
    Prefixes prefixes = {task, nodes, edges, counts, steps, .metrics = metrics};
    pool_run(task->pool, steps, measure_prefix, &prefixes);
    gauge_free(&prefixes.gauge);
    return task_alive(task);
}
