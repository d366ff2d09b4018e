/* Random graphs to compare with. Null k depends on the seed and k alone. */
#ifndef LINKLENS_GRAPH_NULLS_H
#define LINKLENS_GRAPH_NULLS_H

#include "linklens/graph/metrics.h"

/* Means and sample standard deviations over `count` nulls; NAN where undefined. */
typedef struct {
    size_t count;
    double clustering, clustering_spread;
    double path_length, path_length_spread;
    double ratio_spread; /* of C / L */
} NullStats;

/* Fills `edges` with one null's distinct edges, so ordered that each prefix is a null of its own
 * length. It runs on several lanes of the task's pool at once. */
typedef bool NullMaker(Task *task, void *context, Random *random, size_t count, Edge *edges);

/* Which nulls to draw, and at which link counts (never decreasing) to measure each. */
typedef struct {
    uint32_t nodes;
    size_t count;
    uint64_t seed;
    const size_t *links;
    size_t steps;
} NullPlan;

/* These fill stats[0] to stats[steps - 1]. */
bool nulls_measure(Task *task, const NullPlan *plan, NullMaker *make, void *context,
                   NullStats *stats);
bool nulls_uniform(Task *task, const NullPlan *plan, NullStats *stats);

/* Keeps every degree while it attempts 10 swaps a link, each of which exchanges the ends of two
 * random edges unless that would make a loop or a second edge (Maslov and Sneppen 2002). */
bool nulls_rewire_edges(Task *task, Random *random, uint32_t nodes, size_t count, Edge *edges);

/* Nulls with the degrees of `edges`, each rewired as above. */
bool nulls_rewired(Task *task, uint32_t nodes, const Edge *edges, size_t links, size_t count,
                   uint64_t seed, NullStats *stats);

#endif
