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

/* Brings one row of the scores' upper triangle up to date. Rows are independent. */
typedef void RowUpdate(const void *context, uint32_t row);

/* Updates every row on the pool. A ranking that is current, if one is given, stays so: each row
 * is scanned while it is in cache. It cannot fail, and is not cancelled. */
void ranking_update_rows(Task *task, Ranking *ranking, uint32_t nodes, RowUpdate *update,
                         const void *context);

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
