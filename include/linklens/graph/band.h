/* Path lengths for graphs of large diameter, such as rings, grids and maps, in a time that does
 * not depend on the diameter. */
#ifndef LINKLENS_GRAPH_BAND_H
#define LINKLENS_GRAPH_BAND_H

#include "linklens/graph/census.h"
#include "linklens/graph/scratch.h"

typedef struct Place Place;
typedef struct Step Step;

/* `BandWork work = {0}` is empty. */
typedef struct {
    Place *places;
    Step *steps;
    size_t place_capacity, step_capacity;
    Scratch values;
} BandWork;

/* Sets `distance_sum` as flood_paths does; or to 0 if that would take longer than `budget` passes
 * of one link over 64 distances. */
bool band_try(Task *task, BandWork *work, const Graph *graph, const Census *census, double budget,
              uint64_t *distance_sum);
void band_work_free(BandWork *work);

#endif
