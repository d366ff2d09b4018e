/* Weights R together with S = (I - R)^-1, kept in step through edits. */
#ifndef LINKLENS_MODEL_SYSTEM_H
#define LINKLENS_MODEL_SYSTEM_H

#include "linklens/model/operator.h"
#include "linklens/model/ranking.h"

/* A typed weight must stay this far inside its range, or rounding could make it invalid. */
#define WEIGHT_MARGIN 1e-10

/* `System system = {0}` is empty. Set `weights`, which it then owns, and call system_solve. */
typedef struct {
    Operator weights;
    bool solved;
    double *inverse; /* the upper triangle of S */
    double *scale;   /* 1 / sqrt(S_ii) */
    double *vectors; /* workspace of an edit */
    double drift;    /* rounding gathered since the last solve, in units of epsilon */
    /* Directed only: the nodes with links running forwards, and each node's place among them. */
    uint32_t *order, *place;
} System;

/* Unsolved. */
bool system_from_network(Task *task, const Network *network, System *system);
void system_free(System *system);

/* Does nothing if solved. The functions below need a solved system. */
bool system_solve(Task *task, System *system);

/* The correlations, or path sums, of a real system. */
Scores system_scores(const System *system);

/* S_ab / sqrt(S_aa S_bb). */
double complex system_correlation(const System *system, uint32_t a, uint32_t b);

/* The open range in which this one weight keeps a real system valid. */
void system_weight_range(const System *system, uint32_t a, uint32_t b, double *low, double *high);

/* Changes one weight of an undirected real system, within its range, in O(N^2). A ranking of the
 * system's scores, if given, follows. After a failure the system must be built again. */
bool system_set_weight(Task *task, System *system, uint32_t a, uint32_t b, double weight,
                       Ranking *ranking);

#endif
