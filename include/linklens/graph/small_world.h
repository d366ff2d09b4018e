/* The small-world indices of a graph against its nulls, and the verdict. */
#ifndef LINKLENS_GRAPH_SMALL_WORLD_H
#define LINKLENS_GRAPH_SMALL_WORLD_H

#include "linklens/graph/nulls.h"

typedef enum {
    VERDICT_UNDEFINED,
    VERDICT_FRAGMENTED,
    VERDICT_SMALL_WORLD,
    VERDICT_CLUSTERED,
    VERDICT_RANDOM,
    VERDICT_OTHER
} Verdict;

extern const char *const VERDICT_NAMES[];

/* A spread is the standard deviation of that index among the nulls. */
typedef struct {
    double gamma, gamma_spread;
    double lambda, lambda_spread;
    double sigma, sigma_spread;
    Verdict verdict;
    const char *reason; /* static words on why an index or the verdict is undefined, or NULL */
} SmallWorld;

SmallWorld small_world_judge(const Metrics *metrics, const NullStats *nulls);

#endif
