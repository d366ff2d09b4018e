/* The bootstrap of a measure's features: rows for correlation and phase, segments for coherence,
 * lags for recurrence. A series is drawn in circular blocks of the root of their number. */
#ifndef LINKLENS_INFER_BOOTSTRAP_H
#define LINKLENS_INFER_BOOTSTRAP_H

#include "linklens/infer/draws.h"
#include "linklens/infer/series.h"
#include "linklens/infer/significance.h"

/* `Bootstrap bootstrap = {0}` holds no resamples. Pairs are numbered by pair_index. */
typedef struct {
    Draws draws;
    size_t block;
    int16_t *lower, *upper; /* each pair's 95% percentile interval, in the draws' steps */
} Bootstrap;

/* Free it after a failure too. */
bool bootstrap_run(Task *task, const Estimate *estimate, const Series *series,
                   const TestOptions *options, Bootstrap *bootstrap);
void bootstrap_free(Bootstrap *bootstrap);

/* The share of resamples in which a pair is non-zero and at least `least` in magnitude. */
double bootstrap_share(const Bootstrap *bootstrap, size_t pair, double least);

/* For each pair, 1 over the variance of atanh(value). The caller frees them. */
double *bootstrap_precisions(Task *task, const Bootstrap *bootstrap);

#endif
