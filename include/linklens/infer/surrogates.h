/* Copies of observations in which each column keeps its own character and loses its ties to the
 * others. Which random numbers a column gets depends on its values, not on its position. */
#ifndef LINKLENS_INFER_SURROGATES_H
#define LINKLENS_INFER_SURROGATES_H

#include "linklens/base/random.h"
#include "linklens/infer/measure.h"

typedef enum {
    SURROGATE_SHUFFLE, /* rows in a random order */
    SURROGATE_PHASES,  /* the same spectrum with random phases (Theiler et al. 1992) */
    SURROGATE_SHIFT    /* a circular shift; only for a measure that `shifts` */
} SurrogateKind;

typedef struct Surrogates Surrogates;

/* The plan and the series must outlive the result. */
Surrogates *surrogates_create(Task *task, const MeasurePlan *plan, const Series *series,
                              SurrogateKind kind);
void surrogates_destroy(Surrogates *surrogates);

/* The measure's matrix of one copy. `context` is a Surrogates, which threads may share. */
bool surrogates_draw(Task *task, const void *context, Random *random, Hermitian *matrix);

#endif
