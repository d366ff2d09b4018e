/* Simple undirected graphs without weights. */
#ifndef LINKLENS_GRAPH_GRAPH_H
#define LINKLENS_GRAPH_GRAPH_H

#include "linklens/base/random.h"
#include "linklens/base/task.h"

#define UNREACHABLE UINT32_MAX

/* A row of the bit matrix is a whole number of blocks, each one vector. */
enum { BLOCK_WORDS = 4, BLOCK_BITS = 64 * BLOCK_WORDS };

typedef struct {
    uint32_t a, b; /* a < b */
} Edge;

static inline Edge edge_between(uint32_t one, uint32_t other)
{
    const uint32_t low = one < other ? one : other;
    return (Edge){low, one ^ other ^ low};
}

/* `Graph graph = {0}` is empty. Node i's neighbours are neighbours[offsets[i]] up to
 * neighbours[offsets[i + 1]]; its row of the bit matrix starts at bits[i * row_words]. */
typedef struct {
    uint32_t nodes;
    size_t edge_count;
    Edge *edges; /* in the order given */
    uint32_t *offsets;
    uint32_t *neighbours;
    uint64_t *bits;
    size_t row_words;
    size_t edge_capacity;
    uint32_t *spare_offsets, *spare_neighbours; /* where the next lists are put together */
} Graph;

/* Makes `graph` hold a copy of distinct edges, reusing its memory. Empty after a failure.
 * It is quickest when the old and the new edges are sorted by (a, b) and few of them differ. */
bool graph_assign(Task *task, Graph *graph, uint32_t nodes, const Edge *edges, size_t count);
void graph_free(Graph *graph);

static inline bool graph_has(const Graph *graph, uint32_t a, uint32_t b)
{
    return graph->bits[a * graph->row_words + b / 64] >> (b % 64) & 1;
}

static inline uint32_t graph_degree(const Graph *graph, uint32_t node)
{
    return graph->offsets[node + 1] - graph->offsets[node];
}

/* Searches breadth first from `source` through the nodes whose distance is UNREACHABLE, setting
 * their distances and listing them in `queue`, nearest first. It stops once it has found `limit`
 * nodes, and returns how many it found. The queue needs one spare place. */
uint32_t graph_search(const Graph *graph, uint32_t source, uint32_t limit, uint32_t *distances,
                      uint32_t *queue);

/* Fills distances[node] with the links on a shortest path from `source`, or UNREACHABLE. */
bool graph_distances(Task *task, const Graph *graph, uint32_t source, uint32_t *distances);

/* Draws `count` distinct edges uniformly. A shorter draw is a prefix of a longer one. */
bool graph_random_edges(Task *task, Random *random, uint32_t nodes, size_t count, Edge *edges);

#endif
