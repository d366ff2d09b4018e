/* The weight matrix R as something to multiply by: sparse, dense or complex.
 *
 * A complex R = A + iB is held as the real symmetric matrix [A -B; B A] of twice the size. It has
 * the same eigenvalues, powers and inverse, so one set of real routines serves every measure. */
#ifndef LINKLENS_MODEL_OPERATOR_H
#define LINKLENS_MODEL_OPERATOR_H

#include "linklens/model/network.h"

#include <complex.h>

enum { OPERATOR_BLOCK = 32 };

typedef struct {
    uint32_t nodes;
    uint32_t size; /* nodes, or twice that if complex */
    const double *values;
    double *owned; /* `values`, unless they are borrowed */
    /* Sparse only: row i is entries offsets[i] up to offsets[i + 1], in order of column. */
    uint32_t *offsets;
    uint32_t *columns;
    size_t capacity;
} Operator;

typedef struct {
    size_t count;
    const uint32_t *columns; /* NULL: entry k is in column k */
    const double *values;
} OperatorRow;

/* With `symmetric`, a directed network gives R + R^T. */
bool operator_from_network(Task *task, const Network *network, bool symmetric, Operator *weights);
bool operator_from_complex(Task *task, uint32_t nodes, const double complex *matrix,
                           Operator *weights);

/* The inverse of operator_from_network without `symmetric`. Free the network either way. */
bool operator_to_network(Task *task, const Operator *weights, bool directed, Network *network);

/* The entries that are not zero. */
size_t operator_count(const Operator *weights);

/* Borrows a whole symmetric matrix, and copies it before any change. */
Operator operator_borrowing(uint32_t nodes, const double *matrix);
void operator_free(Operator *weights);

OperatorRow operator_row(const Operator *weights, uint32_t row);

static inline uint32_t operator_column(const OperatorRow *row, size_t entry)
{
    return row->columns ? row->columns[entry] : (uint32_t)entry;
}

double complex operator_weight(const Operator *weights, uint32_t a, uint32_t b);

/* Sets the one real entry (a, b). */
bool operator_set(Task *task, Operator *weights, uint32_t a, uint32_t b, double weight);
bool operator_scale(Task *task, Operator *weights, double factor);

/* out = R in, for one vector or for `size` rows of OPERATOR_BLOCK columns. */
void operator_apply(const Operator *weights, const double *in, double *out);
void operator_apply_block(const Operator *weights, const double *in, double *out);

#endif
