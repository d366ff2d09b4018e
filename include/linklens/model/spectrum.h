/* The extreme eigenvalues of a symmetric R. */
#ifndef LINKLENS_MODEL_SPECTRUM_H
#define LINKLENS_MODEL_SPECTRUM_H

#include "linklens/model/operator.h"

/* Relative tolerances: for a radius to show, and for one to scale weights by. */
#define SPECTRUM_QUICK 5e-6
#define SPECTRUM_PRECISE 1e-13

typedef struct {
    double largest; /* R is valid below 1 */
    double radius;  /* its series converges below 1 */
} Spectrum;

/* The tolerance holds for the radius, and for both values if it is SPECTRUM_PRECISE. */
bool spectrum_of_operator(Task *task, const Operator *weights, double tolerance,
                          Spectrum *spectrum);

/* Of R + R^T if the network is directed. */
bool spectrum_of_network(Task *task, const Network *network, double tolerance, Spectrum *spectrum);

#endif
