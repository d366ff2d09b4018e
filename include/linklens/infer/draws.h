/* The partial values of many resamples. They are kept, so that a new level needs no new draws, at
 * two bytes each: a step of 3e-5 is far below their sampling error. */
#ifndef LINKLENS_INFER_DRAWS_H
#define LINKLENS_INFER_DRAWS_H

#include "linklens/base/random.h"
#include "linklens/infer/estimate.h"
#include "linklens/infer/hermitian.h"

/* Fills in the measure's matrix of one resample. Several threads call it at once. */
typedef bool Resampler(Task *task, const void *context, Random *random, Hermitian *matrix);

typedef struct {
    Resampler *resample;
    const void *context;
    const char *stage;
    size_t count;
    uint64_t seed;
    RandomStream stream;
} DrawPlan;

typedef struct {
    size_t count, pairs;
    double step;     /* the value of 1 */
    int16_t *values; /* by resample, then pair_index; zero only for an exact zero */
} Draws;

/* Takes each resample through the estimate's own shrinkage or penalty. The caller frees the
 * values, also after a failure. */
bool draws_make(Task *task, const Estimate *estimate, const DrawPlan *plan, Draws *draws);

/* Replaces a resample's matrix by its partial values, drawing again while it has no inverse. */
bool draws_partial(Task *task, const DrawPlan *plan, double shrinkage, Random *random,
                   Hermitian *matrix);

#endif
