#include "linklens/graph/graph.h"

#include "linklens/base/memory.h"
#include "linklens/graph/bits.h"

/* Draws pairs until `count` differ. Pair (a, b) is bit a * nodes + b of `taken`. */
static void draw_by_rejection(Random *random, uint32_t nodes, uint64_t *taken, size_t count,
                              Edge *edges)
{
    Random stream = *random;
    for (size_t drawn = 0; drawn < count;) {
        const uint32_t one = (uint32_t)random_below(&stream, nodes);
        const uint32_t other = (uint32_t)random_below(&stream, nodes);
        const Edge edge = edge_between(one, other);
        const size_t bit = (size_t)edge.a * nodes + edge.b;
        edges[drawn] = edge;
        drawn += one != other && !bit_test(taken, bit);
        bit_set(taken, bit);
    }
    *random = stream;
}

/* Draws from a list of the `left` pairs not yet taken, by Fisher and Yates's shuffle. */
static bool draw_from_rest(Task *task, Random *random, uint32_t nodes, const uint64_t *taken,
                           size_t left, size_t count, Edge *edges)
{
    Edge *rest = memory_aligned(task, left, sizeof *rest);
    if (!rest)
        return false;
    size_t listed = 0;
    for (uint32_t a = 0; a < nodes; a++)
        for (uint32_t b = a + 1; b < nodes; b++)
            if (!bit_test(taken, (size_t)a * nodes + b))
                rest[listed++] = (Edge){a, b};
    for (size_t drawn = 0; drawn < count; drawn++) {
        const size_t chosen = random_below(random, listed);
        edges[drawn] = rest[chosen];
        rest[chosen] = rest[--listed];
    }
    free(rest);
    return true;
}

bool graph_random_edges(Task *task, Random *random, uint32_t nodes, size_t count, Edge *edges)
{
    const size_t pairs = (size_t)nodes * (nodes - 1) / 2;
    if (count > pairs)
        return TASK_FAIL(task, "%u nodes have room for 0 to %zu links, not %zu", nodes, pairs,
                         count);
    uint64_t *taken = memory_zeroed(task, (size_t)nodes * nodes / 64 + 1, sizeof *taken);
    if (!taken)
        return false;
    /* Rejection slows down as the graph fills, so it stops at three quarters. */
    const size_t most = pairs - pairs / 4, first = count < most ? count : most;
    draw_by_rejection(random, nodes, taken, first, edges);
    const bool done = first == count || draw_from_rest(task, random, nodes, taken, pairs - first,
                                                       count - first, edges + first);
    free(taken);
    return done;
}
