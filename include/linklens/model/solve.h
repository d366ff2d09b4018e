/* S = (I - R)^-1, written to the upper triangle of a size x size matrix. */
#ifndef LINKLENS_MODEL_SOLVE_H
#define LINKLENS_MODEL_SOLVE_H

#include "linklens/model/operator.h"

/* Fails if I - R is not positive definite. */
bool solve_symmetric(Task *task, const Operator *weights, double *inverse);

/* For an acyclic R whose links run forwards in `order`: a pair's entry is its path sum, from
 * whichever node is earlier. */
bool solve_acyclic(Task *task, const Operator *weights, const uint32_t *order, double *inverse);

#endif
