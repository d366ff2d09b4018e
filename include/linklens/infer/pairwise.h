/* Correlation of incomplete observations: each pair on the rows where both have a value. */
#ifndef LINKLENS_INFER_PAIRWISE_H
#define LINKLENS_INFER_PAIRWISE_H

#include "linklens/base/names.h"
#include "linklens/infer/hermitian.h"
#include "linklens/infer/series.h"

/* *samples becomes the mean number of rows of a pair. The matrix need not be positive definite. */
bool pairwise_correlate(Task *task, const Series *series, const Names *names, Hermitian *matrix,
                        double *samples);

#endif
