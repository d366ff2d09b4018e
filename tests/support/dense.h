/* The model computed the plain way, by LAPACK's general routines, as an oracle. */
#ifndef LINKLENS_TESTS_DENSE_H
#define LINKLENS_TESTS_DENSE_H

#include "linklens/model/network.h"

/* Each returns a whole matrix, row by row, to free. */
double *dense_weights(const Network *network);
double *dense_correlations(const Network *network);

/* In place. */
void dense_invert(size_t size, double *matrix);
void dense_normalise(size_t size, double *matrix);

/* The smallest and the largest eigenvalue of R. */
void dense_extremes(const Network *network, double extremes[2]);

/* The test fails unless the description is drawn. */
Network generated(const char *description, uint64_t seed);

#endif
