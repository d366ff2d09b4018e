/* Gaussian rows with covariance (I - R)^-1, independent or through one AR(1) filter. */
#ifndef LINKLENS_INFER_GAUSSIAN_H
#define LINKLENS_INFER_GAUSSIAN_H

#include "linklens/infer/dynamics.h"

bool gaussian_simulate(Task *task, const Network *network, const Simulation *simulation,
                       const Observations *observations);

#endif
