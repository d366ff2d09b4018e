/* Giving links weights that are valid partial correlations. */
#ifndef LINKLENS_MODEL_WEIGHTING_H
#define LINKLENS_MODEL_WEIGHTING_H

#include "linklens/base/notes.h"
#include "linklens/model/network.h"

typedef enum { WEIGHTS_EQUAL, WEIGHTS_UNIFORM, WEIGHTS_INCIDENCE } WeightKind;

/* NULL-terminated, in the order of the enum. */
extern const char *const WEIGHTING_NAMES[];

typedef struct {
    WeightKind kind;
    double weight;   /* of equal weights; NAN for 0.99 / largest degree */
    double negative; /* the share of links whose sign is flipped */
} Weighting;

/* Replaces the weights of a sorted network. */
bool weighting_draw(Task *task, const Weighting *weighting, uint64_t seed, Network *network,
                    Notes *notes);

/* Keeps a file's weights if they are valid, and otherwise scales them to strength 0.8. */
bool weighting_admit(Task *task, Network *network, Notes *notes);

#endif
