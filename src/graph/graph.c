#include "linklens/graph/graph.h"

#include "linklens/base/memory.h"
#include "linklens/graph/bits.h"

#include <string.h>

enum { MAX_CHANGES = 256, EDGES_PER_CHANGE = 24, COMPARED_AT_ONCE = 32 };

typedef struct {
    Edge edges[MAX_CHANGES];
    size_t count;
} Changes;

void graph_free(Graph *graph)
{
    free(graph->edges);
    free(graph->offsets);
    free(graph->neighbours);
    free(graph->bits);
    free(graph->spare_offsets);
    free(graph->spare_neighbours);
    *graph = (Graph){0};
}

static size_t matrix_bytes(const Graph *graph)
{
    return graph->nodes * graph->row_words * sizeof *graph->bits;
}

/* Leaves a graph without edges, with room for `count` and some to spare. */
static bool allocate(Task *task, Graph *graph, uint32_t nodes, size_t count)
{
    graph_free(graph);
    if (nodes > MAX_NODES)
        return TASK_FAIL(task, "%u nodes are past the limit of %d", nodes, MAX_NODES);
    graph->nodes = nodes;
    graph->row_words = (size_t)(nodes + BLOCK_BITS - 1) / BLOCK_BITS * BLOCK_WORDS;
    graph->edge_capacity = count + count / 2 + 8;
    graph->edges = memory_aligned(task, graph->edge_capacity, sizeof(Edge));
    graph->bits = memory_aligned(task, matrix_bytes(graph), 1);
    graph->offsets = memory_zeroed(task, nodes + 1, sizeof(uint32_t));
    graph->spare_offsets = memory_zeroed(task, nodes + 1, sizeof(uint32_t));
    graph->neighbours = memory_aligned(task, 2 * graph->edge_capacity, sizeof(uint32_t));
    graph->spare_neighbours = memory_aligned(task, 2 * graph->edge_capacity, sizeof(uint32_t));
    if (!graph->edges || !graph->offsets || !graph->neighbours || !graph->bits ||
        !graph->spare_offsets || !graph->spare_neighbours) {
        graph_free(graph);
        return false;
    }
    memset(graph->bits, 0, matrix_bytes(graph));
    return true;
}

static void flip_edges(Graph *graph, const Edge *edges, size_t count)
{
    uint64_t *bits = graph->bits;
    const size_t row_words = graph->row_words;
    for (size_t i = 0; i < count; i++) {
        bit_flip(bits + edges[i].a * row_words, edges[i].b);
        bit_flip(bits + edges[i].b * row_words, edges[i].a);
    }
}

static void rebuild(Graph *graph, const Edge *edges, size_t count)
{
    if (graph->edge_count * 4 * CACHE_LINE < matrix_bytes(graph))
        flip_edges(graph, graph->edges, graph->edge_count);
    else
        memset(graph->bits, 0, matrix_bytes(graph));
    flip_edges(graph, edges, count);

    /* Each offset starts at the end of its list and moves down as the list fills. */
    uint32_t *offsets = graph->offsets, *neighbours = graph->neighbours;
    memset(offsets, 0, (graph->nodes + 1) * sizeof *offsets);
    for (size_t i = 0; i < count; i++) {
        const Edge edge = edges[i];
        offsets[edge.a]++;
        offsets[edge.b]++;
    }
    for (uint32_t node = 0, nodes = graph->nodes; node < nodes; node++)
        offsets[node + 1] += offsets[node];
    for (size_t i = count; i-- > 0;) {
        const Edge edge = edges[i];
        neighbours[--offsets[edge.a]] = edge.b;
        neighbours[--offsets[edge.b]] = edge.a;
    }
}

static uint64_t sort_key(const Edge *edge, const Edge *end)
{
    return edge < end ? (uint64_t)edge->a << 32 | edge->b : UINT64_MAX;
}

static size_t count_equal(const Edge *one, const Edge *other, size_t limit)
{
    size_t count = 0;
    while (count + COMPARED_AT_ONCE <= limit &&
           memcmp(one + count, other + count, COMPARED_AT_ONCE * sizeof *one) == 0)
        count += COMPARED_AT_ONCE;
    while (count < limit && memcmp(one + count, other + count, sizeof *one) == 0)
        count++;
    return count;
}

/* Lists the edges to flip, by merging the two lists; false if a rebuild would cost less. Unsorted
 * lists may name an edge twice, and the flips then cancel. */
static bool find_changes(const Graph *graph, const Edge *fresh, size_t count, Changes *changes)
{
    const Edge *old = graph->edges, *old_end = old + graph->edge_count, *fresh_end = fresh + count;
    for (changes->count = 0;; changes->count++) {
        const ptrdiff_t old_left = old_end - old, fresh_left = fresh_end - fresh;
        const size_t run =
            count_equal(old, fresh, (size_t)(old_left < fresh_left ? old_left : fresh_left));
        old += run;
        fresh += run;
        if (old == old_end && fresh == fresh_end)
            return true;
        if (changes->count == MAX_CHANGES || changes->count > count / EDGES_PER_CHANGE)
            return false;
        const bool removed = sort_key(old, old_end) < sort_key(fresh, fresh_end);
        changes->edges[changes->count] = removed ? *old++ : *fresh++;
    }
}

static uint32_t list_bits(const uint64_t *words, size_t count, uint32_t *list)
{
    uint32_t listed = 0;
    for (size_t word = 0; word < count; word++)
        for (uint64_t rest = words[word]; rest; rest &= rest - 1)
            list[listed++] = (uint32_t)(64 * word) + (uint32_t)__builtin_ctzll(rest);
    return listed;
}

/* Copies the lists of nodes `from` up to `to` into the spare arrays, and returns their end. */
static uint32_t carry_lists(Graph *graph, uint32_t from, uint32_t to, uint32_t filled)
{
    const uint32_t start = graph->offsets[from], length = graph->offsets[to] - start;
    memcpy(graph->spare_neighbours + filled, graph->neighbours + start, length * sizeof(uint32_t));
    for (size_t node = from; node <= to; node++)
        graph->spare_offsets[node] = graph->offsets[node] - start + filled;
    return filled + length;
}

static void exchange(uint32_t **one, uint32_t **other)
{
    uint32_t *first = *one;
    *one = *other;
    *other = first;
}

/* Reads the touched nodes' lists from the bit matrix again and carries the others over. */
static void patch(Graph *graph, const Changes *changes)
{
    uint64_t marks[MAX_NODES / 64 + BLOCK_WORDS];
    memset(marks, 0, graph->row_words * sizeof *marks);
    for (size_t i = 0; i < changes->count; i++) {
        bit_set(marks, changes->edges[i].a);
        bit_set(marks, changes->edges[i].b);
    }
    flip_edges(graph, changes->edges, changes->count);

    uint32_t touched[2 * MAX_CHANGES], next = 0, filled = 0;
    const uint32_t touched_count = list_bits(marks, graph->row_words, touched);
    for (uint32_t i = 0; i < touched_count; i++) {
        filled = carry_lists(graph, next, touched[i], filled);
        filled += list_bits(graph->bits + touched[i] * graph->row_words, graph->row_words,
                            graph->spare_neighbours + filled);
        next = touched[i] + 1;
    }
    carry_lists(graph, next, graph->nodes, filled);
    exchange(&graph->offsets, &graph->spare_offsets);
    exchange(&graph->neighbours, &graph->spare_neighbours);
}

bool graph_assign(Task *task, Graph *graph, uint32_t nodes, const Edge *edges, size_t count)
{
    const bool fits = graph->bits && nodes == graph->nodes && count <= graph->edge_capacity;
    if (!fits && !allocate(task, graph, nodes, count))
        return false;
    Changes changes;
    if (count == 0 || !find_changes(graph, edges, count, &changes))
        rebuild(graph, edges, count);
    else if (changes.count > 0)
        patch(graph, &changes);
    if (count > 0)
        memmove(graph->edges, edges, count * sizeof *edges);
    graph->edge_count = count;
    return true;
}
