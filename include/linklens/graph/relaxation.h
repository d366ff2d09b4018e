/* Path lengths for graphs of large diameter, such as rings, grids and trees. Distances from 128
 * sources at once are relaxed down and up the breadth-first order in turn (Yen 1970). The passes
 * number the turns that a shortest path takes in that order, however long it is. */
#ifndef LINKLENS_GRAPH_RELAXATION_H
#define LINKLENS_GRAPH_RELAXATION_H

#include "linklens/graph/census.h"
#include "linklens/graph/scratch.h"

/* Sets `distance_sum` as flood_graph does; or to 0 if a trial takes more than `passes` passes. */
bool relaxation_try(Task *task, Scratch *scratch, const Graph *graph, const Census *census,
                    uint32_t passes, uint64_t *distance_sum);

#endif
