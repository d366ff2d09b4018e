/* Noisy Rössler oscillators, coupled through x with the network's weights:
 *   x' = -w y - z + sum of R_ij (x_i - x) + 1.5 noise,  y' = w x + 0.15 y,  z' = 0.2 + (x - 10) z
 */
#ifndef LINKLENS_INFER_ROESSLER_H
#define LINKLENS_INFER_ROESSLER_H

#include "linklens/infer/dynamics.h"

bool roessler_simulate(Task *task, const Network *network, uint64_t seed,
                       const Observations *observations);

#endif
