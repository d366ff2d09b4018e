/* The strongest pairs, found without sorting all of them.
 *
 * A ranking holds every pair at or above a floor that it keeps a little below the last cut. So a
 * threshold step reads only those, and a weight edit gathers them while it rewrites the matrix. */
#ifndef LINKLENS_MODEL_RANKING_H
#define LINKLENS_MODEL_RANKING_H

#include "linklens/graph/graph.h"
#include "linklens/model/scores.h"

typedef struct {
    Edge *pairs;
    double *strengths;
    size_t count, capacity;
} PairList;

enum { RANKING_PARTS = 32 };

/* `Ranking ranking = {0}` is ready for ranking_reset. */
typedef struct {
    Scores scores;
    PairList held; /* sorted by (a, b) */
    bool current;
    double floor, next_floor;
    PairList parts[RANKING_PARTS];
    double *scratch;
    size_t scratch_capacity;
} Ranking;

/* Forgets the pairs held, for new scores. */
void ranking_reset(Ranking *ranking, const Scores *scores);
void ranking_free(Ranking *ranking);

/* M += x u^T + y v^T, above the diagonal. */
typedef struct {
    double *matrix;
    uint32_t size;
    double *u, *v, *x, *y;
} RankTwo;

/* Makes the update on the pool. A current ranking of that matrix, if one is given, stays current:
 * each value is tested as it is written. It cannot fail, and is not cancelled. */
void ranking_update(Task *task, Ranking *ranking, const RankTwo *update);

/* Holds every pair of at least this strength. */
bool ranking_hold_strength(Task *task, Ranking *ranking, double strength);

/* Holds at least the `count` strongest pairs and their ties, but none that counts as zero. */
bool ranking_hold_count(Task *task, Ranking *ranking, size_t count);

/* The strength of pair number `rank`, from 1. Past the last pair that is not zero, that pair's;
 * NAN if there is none, or for rank 0. */
bool ranking_strength_at(Task *task, Ranking *ranking, size_t rank, double *strength);

/* Says that about `count` pairs will be wanted after the next update. */
bool ranking_expect(Task *task, Ranking *ranking, size_t count);

/* Copies the pairs held, strongest first. */
bool ranking_sorted(Task *task, const Ranking *ranking, PairList *sorted);
void pair_list_free(PairList *list);

#endif
