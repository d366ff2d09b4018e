/* Measures edge lists on the lanes of a pool, reusing each lane's memory from list to list. */
#ifndef LINKLENS_GRAPH_GAUGE_H
#define LINKLENS_GRAPH_GAUGE_H

#include "linklens/base/pool.h"
#include "linklens/graph/metrics.h"

/* `Gauge gauge = {0}` is ready for use. */
typedef struct {
    Graph graphs[POOL_MAX_LANES];
    MetricsWork *works[POOL_MAX_LANES];
} Gauge;

bool gauge_measure(Task *task, Gauge *gauge, unsigned lane, uint32_t nodes, const Edge *edges,
                   size_t count, Metrics *metrics);
void gauge_free(Gauge *gauge);

#endif
