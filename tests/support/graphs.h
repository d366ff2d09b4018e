/* Edge lists of known shapes, and igraph's measurements of them. */
#ifndef LINKLENS_TESTS_GRAPHS_H
#define LINKLENS_TESTS_GRAPHS_H

#include "linklens/graph/metrics.h"

#include <igraph.h>

/* `EdgeList list = {0}` is empty. Release it with free(list.edges). */
typedef struct {
    uint32_t nodes;
    Edge *edges;
    size_t count, capacity;
} EdgeList;

void edge_list_link(EdgeList *list, uint32_t one, uint32_t other);

/* These add a part on new nodes. */
void edge_list_add_random(EdgeList *list, uint32_t nodes, size_t count, uint64_t seed);
void edge_list_add_ring(EdgeList *list, uint32_t nodes, uint32_t reach);
void edge_list_add_grid(EdgeList *list, uint32_t rows, uint32_t columns);

void edge_list_to_igraph(const EdgeList *list, igraph_t *graph);
Metrics metrics_by_igraph(const igraph_t *graph);
Metrics metrics_of_list(Task *task, const EdgeList *list);

#endif
