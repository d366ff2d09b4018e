#ifndef LINKLENS_GRAPH_TRIANGLES_H
#define LINKLENS_GRAPH_TRIANGLES_H

#include "linklens/graph/graph.h"
#include "linklens/graph/scratch.h"

/* Returns twice the triangles at each node, in an array that lies in `scratch`. */
const uint32_t *triangles_count(Task *task, Scratch *scratch, const Graph *graph);

#endif
