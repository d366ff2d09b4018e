/* Selection and sorting of doubles that are not negative, by the digits of their bit patterns,
 * which order as the values do. Ties cost nothing extra. */
#ifndef LINKLENS_MODEL_SELECT_H
#define LINKLENS_MODEL_SELECT_H

#include "linklens/graph/graph.h"

/* Value number `rank`, from 1 for the largest. `scratch` has room for `count` and may be `values`.
 */
double select_largest(const double *values, size_t count, size_t rank, double *scratch);

/* Sorts the values, largest first and stably, moving their pairs with them. */
bool select_sort(Task *task, double *values, Edge *pairs, size_t count);

#endif
