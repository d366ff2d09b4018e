/* Where the nodes of a drawing go. */
#ifndef LINKLENS_APP_FIGURE_LAYOUT_H
#define LINKLENS_APP_FIGURE_LAYOUT_H

#include "linklens/app/results.h"
#include "linklens/plot/plot.h"

enum { PLACEMENT_MAX_NODES = 300, PLACEMENT_FEW_NODES = 8 };

typedef struct {
    uint32_t count;
    uint32_t nodes[PLACEMENT_MAX_NODES];
    Point places[PLACEMENT_MAX_NODES]; /* as in a Spot */
    bool round;
} Placement;

/* Places every node, in its own order. Slow for more than PLACEMENT_FEW_NODES. */
bool place_all(Task *task, const Graph *graph, Placement *placement);

/* Places a pair, the given paths between the two, and their strongest neighbours, until there are
 * about `wanted` nodes. */
void place_around(const Overview *overview, Edge pair, const Paths *paths, uint32_t wanted,
                  Placement *placement);

/* The position of a node among those placed, or NO_NODE. */
uint32_t placement_find(const Placement *placement, uint32_t node);

#endif
