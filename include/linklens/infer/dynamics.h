/* Observations simulated from a network. The seed fixes the noise, whatever the weights. */
#ifndef LINKLENS_INFER_DYNAMICS_H
#define LINKLENS_INFER_DYNAMICS_H

#include "linklens/infer/observations.h"
#include "linklens/model/network.h"

typedef enum { DYNAMICS_GAUSSIAN, DYNAMICS_AR, DYNAMICS_ROESSLER } Dynamics;

extern const char *const DYNAMICS_NAMES[];

typedef struct {
    Dynamics dynamics;
    size_t samples;
    double memory;
    uint64_t seed;
} Simulation;

/* The network is valid and undirected. The caller frees observations->values. */
bool dynamics_simulate(Task *task, const Network *network, const Simulation *simulation,
                       Observations *observations);

#endif
