/* A table of observations. */
#ifndef LINKLENS_INFER_OBSERVATIONS_H
#define LINKLENS_INFER_OBSERVATIONS_H

#include "linklens/base/task.h"

#include <stdint.h>

/* Column c is values[c * rows] onwards. No column is constant. */
typedef struct {
    size_t rows;
    uint32_t columns;
    double *values;
    bool incomplete; /* holds NAN for missing values, as `missing pairwise` leaves them */
    size_t gaps;     /* rows dropped between the first and the last row kept */
} Observations;

#endif
