#include "linklens/graph/gauge.h"

bool gauge_measure(Task *task, Gauge *gauge, unsigned lane, uint32_t nodes, const Edge *edges,
                   size_t count, Metrics *metrics)
{
    if (!gauge->works[lane])
        gauge->works[lane] = metrics_work_create(task);
    return gauge->works[lane] && graph_assign(task, &gauge->graphs[lane], nodes, edges, count) &&
           metrics_measure(task, gauge->works[lane], &gauge->graphs[lane], metrics);
}

void gauge_free(Gauge *gauge)
{
    for (unsigned lane = 0; lane < POOL_MAX_LANES; lane++) {
        graph_free(&gauge->graphs[lane]);
        metrics_work_destroy(gauge->works[lane]);
        gauge->works[lane] = NULL;
    }
}
