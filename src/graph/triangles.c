/* The ends of an edge close a triangle with each neighbour that they share. */
#include "linklens/graph/triangles.h"

#include "linklens/base/pool.h"
#include "linklens/base/vector.h"
#include "linklens/graph/bits.h"

#include <string.h>

/* Looking up one neighbour takes as long as intersecting this many words. */
enum { EDGES_PER_PART = 2048, WORDS_PER_LOOKUP = 3 };

typedef struct {
    Task *task;
    const Scratch *scratch;
    const Graph *graph;
    bool by_lists;
} Count;

VECTOR_INLINE uint32_t shared_by_rows(const uint64_t *one, const uint64_t *other, size_t words)
{
    int shared = 0;
    for (const uint64_t *end = one + words; one < end; one += BLOCK_WORDS, other += BLOCK_WORDS)
        UNROLL(BLOCK_WORDS)
    for (int word = 0; word < BLOCK_WORDS; word++)
        shared += __builtin_popcountll(one[word] & other[word]);
    return (uint32_t)shared;
}

VECTOR_INLINE uint32_t shared_by_list(const uint64_t *row, const Graph *graph, uint32_t node)
{
    uint32_t shared = 0;
    for (size_t at = graph->offsets[node], end = graph->offsets[node + 1]; at < end; at++)
        shared += bit_test(row, graph->neighbours[at]);
    return shared;
}

VECTOR_CLONES static void count_triangles_part(void *context, size_t part, unsigned lane)
{
    const Count *count = context;
    const Graph graph = *count->graph;
    const bool by_lists = count->by_lists;
    uint32_t *corners = scratch_of(count->scratch, lane);
    const size_t first = part * EDGES_PER_PART, left = graph.edge_count - first;
    const Edge *end = graph.edges + first + (left < EDGES_PER_PART ? left : EDGES_PER_PART);
    if (!task_alive(count->task))
        return;
    for (const Edge *next = graph.edges + first; next < end; next++) {
        const Edge edge = *next;
        const uint64_t *row = graph.bits + edge.a * graph.row_words;
        const uint32_t shared =
            by_lists && graph_degree(&graph, edge.b) < graph.row_words
                ? shared_by_list(row, &graph, edge.b)
                : shared_by_rows(row, graph.bits + edge.b * graph.row_words, graph.row_words);
        corners[edge.a] += shared;
        corners[edge.b] += shared;
    }
}

const uint32_t *triangles_count(Task *task, Scratch *scratch, const Graph *graph)
{
    const size_t nodes = graph->nodes;
    const size_t parts = (graph->edge_count + EDGES_PER_PART - 1) / EDGES_PER_PART;
    const unsigned lanes = parts > 1 ? pool_lanes(task->pool) : 1;
    if (!scratch_reserve(task, scratch, lanes, nodes * sizeof(uint32_t)))
        return NULL;
    for (unsigned lane = 0; lane < lanes; lane++)
        memset(scratch_of(scratch, lane), 0, nodes * sizeof(uint32_t));
    const bool sparse = 2 * graph->edge_count * WORDS_PER_LOOKUP < nodes * graph->row_words;
    pool_run(task->pool, parts, count_triangles_part, &(Count){task, scratch, graph, sparse});

    uint32_t *corners = scratch_of(scratch, 0);
    for (unsigned lane = 1; lane < lanes; lane++) {
        const uint32_t *more = scratch_of(scratch, lane);
        for (size_t node = 0; node < nodes; node++)
            corners[node] += more[node];
    }
    return task_alive(task) ? corners : NULL;
}
