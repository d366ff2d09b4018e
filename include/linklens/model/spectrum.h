/* The extreme eigenvalues of a symmetric R. */
#ifndef LINKLENS_MODEL_SPECTRUM_H
#define LINKLENS_MODEL_SPECTRUM_H

#include "linklens/model/operator.h"

typedef enum {
    SPECTRUM_QUICK,  /* the radius to 1e-4, to show; `largest` may be far off */
    SPECTRUM_PRECISE /* both values to about 1e-12, to scale weights by */
} Precision;

typedef struct {
    double largest; /* R is valid below 1 */
    double radius;  /* its series converges below 1 */
} Spectrum;

bool spectrum_of_operator(Task *task, const Operator *weights, Precision precision,
                          Spectrum *spectrum);

/* Of R + R^T if the network is directed. */
bool spectrum_of_network(Task *task, const Network *network, Precision precision,
                         Spectrum *spectrum);

#endif
