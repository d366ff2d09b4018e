/* Cutting a ranking, and how well any cut can tell the direct pairs from the others. */
#ifndef LINKLENS_MODEL_THRESHOLD_H
#define LINKLENS_MODEL_THRESHOLD_H

#include "linklens/model/ranking.h"

/* The pairs kept, sorted by (a, b). `Cut cut = {0}` is ready for use; free its edges. */
typedef struct {
    double value; /* NAN when a count keeps nothing */
    Edge *edges;
    size_t count, capacity;
} Cut;

/* Both keep every pair tied with the cut. */
bool threshold_at_value(Task *task, Ranking *ranking, double value, Cut *cut);
bool threshold_at_count(Task *task, Ranking *ranking, size_t count, Cut *cut);

/* The nearest count at or beyond `kept + change` whose cut differs from one that keeps `kept`. */
bool threshold_step(Task *task, Ranking *ranking, size_t kept, double change, size_t *count);

/* The shortest decimal threshold that keeps what `count` does. */
bool threshold_for_count(Task *task, Ranking *ranking, size_t count, double *value);

typedef struct {
    double weakest_direct;     /* NAN without direct pairs */
    double strongest_indirect; /* NAN without other pairs */
    bool separable;
} Separation;

bool threshold_separation(Task *task, Ranking *ranking, const Graph *direct,
                          Separation *separation);

/* The middle of the widest gap with the fewest wrongly classed pairs; NAN without direct pairs. */
bool threshold_best(Task *task, Ranking *ranking, const Graph *direct, double *value);

#endif
