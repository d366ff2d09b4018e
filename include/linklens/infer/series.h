/* Observations read as standardised columns, without a copy: mean 0 and sum of squares 1. */
#ifndef LINKLENS_INFER_SERIES_H
#define LINKLENS_INFER_SERIES_H

#include "linklens/infer/gram.h"
#include "linklens/infer/observations.h"

/* z = ((x * unit - origin) - mean) * scale. The first two steps are exact for close values, so
 * that neither a large offset nor extreme units cost digits. */
typedef struct {
    double unit, origin, mean, scale;
} Scaling;

typedef struct {
    const Observations *observations;
    const Scaling *scalings;
} Series;

/* One for each column, from the values that are not missing. The caller frees them. */
Scaling *series_scalings(Task *task, const Observations *observations);

/* Rows `first` to first + count - 1 of a column. Missing values stay NAN. */
void series_read(const Series *series, size_t column, size_t first, size_t count, double *out);

/* A GramFill whose context is a Series. */
GramFill series_fill;

/* Lags 1 to `lags`, at most half the rows, of each column in turn: lagged sums over the total sum
 * of squares. The caller frees them. */
double *series_autocorrelations(Task *task, const Series *series, size_t lags);

double series_mean(size_t count, const double *values);

/* Subtracts the mean. */
void series_centre(size_t count, double *values);

#endif
