/* Clustering and path lengths. NAN stands for an undefined value. */
#ifndef LINKLENS_GRAPH_METRICS_H
#define LINKLENS_GRAPH_METRICS_H

#include "linklens/graph/graph.h"

typedef struct {
    uint32_t nodes;
    size_t links;
    uint32_t components, largest_component;
    double clustering;   /* C: mean local clustering; a node of degree below 2 counts as 0 */
    double transitivity; /* closed share of connected triples */
    double path_length;  /* L: mean shortest path over connected pairs */
} Metrics;

/* Memory kept between measurements, so that a live step allocates nothing. */
typedef struct MetricsWork MetricsWork;

MetricsWork *metrics_work_create(Task *task);
void metrics_work_destroy(MetricsWork *work);

bool metrics_measure(Task *task, MetricsWork *work, const Graph *graph, Metrics *metrics);

/* Measures the graphs made of the first counts[step] edges; counts never decrease. */
bool metrics_of_prefixes(Task *task, uint32_t nodes, const Edge *edges, const size_t *counts,
                         size_t steps, Metrics *metrics);

#endif
