/* Inner products of long vectors, which are made a piece at a time and never held whole. */
#ifndef LINKLENS_INFER_GRAM_H
#define LINKLENS_INFER_GRAM_H

#include "linklens/infer/hermitian.h"

/* Writes entries `first` to first + count - 1 of a vector; `first` is even. `imaginary` is NULL
 * for a real matrix. Several threads may call it at once. */
typedef void GramFill(const void *context, size_t vector, size_t first, size_t count, double *real,
                      double *imaginary);

typedef struct {
    GramFill *fill;
    const void *context;
    size_t length;
    size_t unit;         /* if not 0, `first` and `count` are multiples of this instead */
    size_t context_size; /* if not 0, the context is an array with an item for each lane */
} GramVectors;

/* M_ab = sum over t of x_a(t) conj(x_b(t)), for the matrix's n vectors. */
bool gram_products(Task *task, GramVectors vectors, Hermitian *matrix);

/* The same, scaled to a unit diagonal. */
bool gram_normalised(Task *task, GramVectors vectors, Hermitian *matrix);

#endif
