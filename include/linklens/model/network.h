/* A network's links and their weights: the non-zero entries of R. */
#ifndef LINKLENS_MODEL_NETWORK_H
#define LINKLENS_MODEL_NETWORK_H

#include "linklens/base/task.h"

#include <stdint.h>

typedef struct {
    uint32_t a, b; /* a < b; in a directed network the link runs from a to b, in either order */
    double weight;
} Link;

/* Links are distinct, non-zero and sorted by (a, b). A directed network has no cycle. */
typedef struct {
    uint32_t nodes;
    bool directed;
    Link *links;
    size_t count, capacity;
} Network;

/* Adds a link at the end, in order (a, b) if undirected. Call network_sort when all are in. */
bool network_append(Task *task, Network *network, uint32_t a, uint32_t b, double weight);

/* Sorts the links in linear time. Repeats keep their order. */
bool network_sort(Task *task, Network *network);

double network_weight(const Network *network, uint32_t a, uint32_t b);

/* Changes, adds or, for zero, removes a link. */
bool network_set(Task *task, Network *network, uint32_t a, uint32_t b, double weight);

void network_scale(Network *network, double factor);
bool network_copy(Task *task, const Network *network, Network *copy);
void network_free(Network *network);

/* Fills `order` with the nodes so that links run forwards, and *acyclic with whether they can. */
bool network_order(Task *task, const Network *network, uint32_t *order, bool *acyclic);

#endif
