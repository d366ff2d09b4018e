/* Path lengths from a block of sources at once, a bit each (after Then et al. 2014, "The more the
 * merrier"). It costs a pass over the edges for each step of the diameter. */
#ifndef LINKLENS_GRAPH_FLOOD_H
#define LINKLENS_GRAPH_FLOOD_H

#include "linklens/graph/census.h"
#include "linklens/graph/scratch.h"

/* Sets `distance_sum` to the total length of the paths between all ordered pairs. */
bool flood_paths(Task *task, Scratch *scratch, const Graph *graph, const Census *census,
                 uint64_t *distance_sum);

#endif
