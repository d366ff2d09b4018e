/* The series S = I + R + R^2 + ..., term by term. Order k of a pair is (R^k)_ab / sqrt(S_aa S_bb),
 * and for a complex R its component along the pair's total. The system must be solved. */
#ifndef LINKLENS_MODEL_TAYLOR_H
#define LINKLENS_MODEL_TAYLOR_H

#include "linklens/model/explanation.h"
#include "linklens/model/system.h"

/* A pair's total, and the direction along which its parts are measured. */
typedef struct {
    double total;
    double complex along;
} Projection;

Projection taylor_projection(const System *system, uint32_t a, uint32_t b);

/* Fills terms[k - 1] for orders 1 to `count`. A term too large for a double is NAN. */
bool taylor_pair(Task *task, const System *system, uint32_t a, uint32_t b, size_t count,
                 double *terms);

bool taylor_sizes(Task *task, const System *system, const Graph *direct, size_t count,
                  OrderSize *sizes);

/* Fills Scores' `values` and `scale` from I + R + ... + R^order, normalised by its own diagonal.
 * The series must converge; the system need not be solved. */
bool taylor_truncate(Task *task, const System *system, size_t order, double *values, double *scale);

#endif
