/* Real symmetric and complex Hermitian matrices under one type. Only the upper triangle counts. */
#ifndef LINKLENS_INFER_HERMITIAN_H
#define LINKLENS_INFER_HERMITIAN_H

#include "linklens/base/task.h"

#include <math.h>

typedef struct {
    size_t n;
    size_t parts;   /* doubles in an entry: 1 if real, 2 if complex */
    double *values; /* row by row */
} Hermitian;

/* Uninitialised. The caller frees the values. */
bool hermitian_create(Task *task, size_t n, size_t parts, Hermitian *matrix);

static inline double *hermitian_at(const Hermitian *matrix, size_t a, size_t b)
{
    return matrix->values + (a * matrix->n + b) * matrix->parts;
}

/* A real entry, or the modulus of a complex one. */
static inline double hermitian_value(const Hermitian *matrix, size_t a, size_t b)
{
    const double *entry = hermitian_at(matrix, a, b);
    return matrix->parts == 1 ? entry[0] : sqrt(entry[0] * entry[0] + entry[1] * entry[1]);
}

/* Scales to a unit diagonal. A row whose diagonal is zero becomes unrelated to the others. */
bool hermitian_normalise(Task *task, Hermitian *matrix);

/* (1 - shrinkage) M + shrinkage I, for M with a unit diagonal. `shrunk` may be `matrix`. */
void hermitian_shrink(const Hermitian *matrix, double shrinkage, Hermitian *shrunk);

/* Inverts the shrunk matrix. False, with no failure in the task, unless it is positive definite. */
bool hermitian_invert(Task *task, const Hermitian *matrix, double shrinkage, Hermitian *inverse);

/* Turns an inverse P into the partial values -P_ab / sqrt(P_aa P_bb), with a zero diagonal. */
bool hermitian_to_partial(Task *task, Hermitian *inverse);

/* The sum of |entry|^2 over all pairs a < b. */
double hermitian_pair_squares(const Hermitian *matrix);

#endif
