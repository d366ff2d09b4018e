/* Triangles and path lengths from a block of 512 sources at once, a bit each (after Then et al.
 * 2014, "The more the merrier"). Paths cost a pass over the edges for each step of the diameter. */
#ifndef LINKLENS_GRAPH_FLOOD_H
#define LINKLENS_GRAPH_FLOOD_H

#include "linklens/graph/census.h"
#include "linklens/graph/scratch.h"

/* Returns twice the triangles at each node, in an array that lies in `scratch`. Unless
 * `distance_sum` is NULL, sets it to the total length of the paths between all ordered pairs. */
const uint32_t *flood_graph(Task *task, Scratch *scratch, const Graph *graph, const Census *census,
                            uint64_t *distance_sum);

#endif
