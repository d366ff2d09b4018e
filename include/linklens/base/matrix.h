/* Dense square matrices over LAPACKE: plain arrays, row by row, n apart. The upper triangle is
 * the entries (i, j) with i <= j. */
#ifndef LINKLENS_BASE_MATRIX_H
#define LINKLENS_BASE_MATRIX_H

#include "linklens/base/task.h"

#include <complex.h>

/* Uninitialised. */
double *matrix_create(Task *task, size_t n);

/* Replaces the upper triangle of a symmetric or Hermitian matrix by that of its inverse. False,
 * leaving rubbish and no failure in the task, when the matrix is not positive definite. */
bool matrix_invert(Task *task, size_t n, double *matrix);
bool matrix_invert_complex(Task *task, size_t n, double complex *matrix);

/* Copies the upper triangle onto the lower, conjugated if complex. */
void matrix_mirror(size_t n, double *matrix);
void matrix_mirror_complex(size_t n, double complex *matrix);

/* The position of pair a < b in a list of all pairs, row by row. */
static inline size_t pair_index(size_t n, size_t a, size_t b)
{
    return a * (2 * n - a - 1) / 2 + (b - a - 1);
}

static inline size_t pair_count(size_t n)
{
    return n * (n - 1) / 2;
}

#endif
