/* What one breadth-first pass tells of a graph. Isolated nodes lie on no path and are left out. */
#ifndef LINKLENS_GRAPH_CENSUS_H
#define LINKLENS_GRAPH_CENSUS_H

#include "linklens/graph/graph.h"

/* `Census census = {0}` is empty. */
typedef struct {
    uint32_t linked;     /* nodes with a neighbour */
    uint32_t components; /* of two nodes or more */
    uint32_t largest;    /* nodes in the largest of those */
    uint32_t depth;      /* of the deepest search: at least half the diameter */
    uint64_t pairs;      /* ordered, and joined by a path */
    uint32_t *order;     /* the linked nodes, a component at a time, breadth first */
    uint32_t *starts;    /* where each component starts in `order`; then `linked` */
    uint32_t *component; /* of each linked node */
    uint32_t *by_degree; /* the linked nodes so sorted that loops over neighbours are predictable */
    size_t capacity;
} Census;

bool census_take(Task *task, Census *census, const Graph *graph);
void census_free(Census *census);

#endif
