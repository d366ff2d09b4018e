/* The parts of the network figure: where its nodes go, and the drawings on those places. */
#ifndef LINKLENS_APP_FIGURE_NETWORK_H
#define LINKLENS_APP_FIGURE_NETWORK_H

#include "linklens/app/figure_parts.h"

enum { PLACEMENT_MAX_NODES = 300, PLACEMENT_FEW_NODES = 8 };

/* A link is drawn within a group, or to a node of PLACED_MAIN. Others would cross the picture. */
typedef enum { PLACED_MAIN, PLACED_PATHS, PLACED_LEFT, PLACED_RIGHT } NodeGroup;

typedef struct {
    uint32_t count;
    uint32_t nodes[PLACEMENT_MAX_NODES];
    Point places[PLACEMENT_MAX_NODES]; /* as in a Spot */
    NodeGroup groups[PLACEMENT_MAX_NODES];
    bool round;
} Placement;

/* Places every node, in its own order, by the direct links. Slow for more than PLACEMENT_FEW_NODES.
 */
bool place_all(Task *task, const Overview *overview, Placement *placement);

/* Places a pair, the given paths between the two, and their strongest neighbours, until there are
 * about `wanted` nodes. */
void place_around(const Overview *overview, Edge pair, const Paths *paths, uint32_t wanted,
                  Placement *placement);

/* The direct and the thresholded network, and the partial one where that is neither. */
int drawings_count(const Overview *overview);

/* Adds them, each `width` columns wide, with the paths lit in the first. */
void drawings_add(const Subject *subject, const Placement *placement, const Paths *paths, int width,
                  Plot *plot);

#endif
