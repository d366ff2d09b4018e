/* Whether the rows of observations are a time series, and what that costs the t-test. */
#ifndef LINKLENS_INFER_ROWS_H
#define LINKLENS_INFER_ROWS_H

#include "linklens/infer/series.h"
#include "linklens/infer/significance.h"

/* Turns ROWS_AUTO into one of the others, with a note on why. */
bool rows_decide(Task *task, const Series *series, const Estimate *estimate, Rows *rows,
                 Notes *notes);

/* Each column's first *lags autocorrelations, so weighted that 1 plus the inner product of two
 * columns' is the factor by which their correlation's variance grows. The caller frees them. */
double *rows_profiles(Task *task, const Series *series, size_t *lags);

#endif
