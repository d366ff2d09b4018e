/* The parts that a pair's bivariate value is made of. */
#ifndef LINKLENS_MODEL_EXPLANATION_H
#define LINKLENS_MODEL_EXPLANATION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_ORDER = 1000 };

/* One Taylor order over the whole network: the sum of |term| on each kind of pair. */
typedef struct {
    double direct, indirect;
} OrderSize;

typedef struct {
    uint32_t *nodes; /* from one end of the pair to the other */
    uint32_t length; /* in nodes */
    double weight;
} Path;

/* The strongest simple paths found, strongest first. */
typedef struct {
    Path *items;
    size_t count;
    double remainder; /* the pair's total less the paths listed */
    bool complete;    /* there is no other path */
} Paths;

void paths_free(Paths *paths);

/* A pair's partial value given one other node alone. */
typedef struct {
    uint32_t node;
    double partial;
} Mediator;

#endif
