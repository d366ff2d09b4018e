/* Inverting a measure's matrix, shrunk towards the identity where the data cannot bear the plain
 * inverse. There is no pseudo-inverse. */
#ifndef LINKLENS_INFER_SHRINKAGE_H
#define LINKLENS_INFER_SHRINKAGE_H

#include "linklens/infer/measure.h"

typedef struct {
    double requested;      /* NAN: only where needed; 0: never */
    double samples;        /* NAN when unknown */
    const Series *columns; /* the complete observations behind a correlation, or NULL */
    const Names *names;
} ShrinkageRequest;

/* Whether so few observations call for shrinkage, whatever their values. */
bool shrinkage_for_few(double samples, size_t nodes);

/* Fills `inverse` with that of (1 - s) M + s I, and *shrinkage with s. M is whole. */
bool shrinkage_invert(Task *task, const Hermitian *matrix, const ShrinkageRequest *request,
                      Hermitian *inverse, double *shrinkage, Notes *notes);

#endif
