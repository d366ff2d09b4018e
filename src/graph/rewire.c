#include "linklens/graph/nulls.h"

#include "linklens/base/memory.h"
#include "linklens/graph/bits.h"

#include <string.h>

enum { SWAPS_PER_LINK = 10, SWAPS_PER_POLL = 1 << 16 };

typedef struct {
    uint32_t nodes;
    const Edge *edges;
} Original;

static size_t bit_of(Edge edge, size_t nodes)
{
    return edge.a * nodes + edge.b;
}

/* The diagonal of `taken` is set, so that one test refuses loops and second edges alike. */
static void attempt_swaps(Random *random, uint32_t nodes, uint64_t *taken, size_t attempts,
                          size_t count, Edge *edges)
{
    Random stream = *random;
    while (attempts-- > 0) {
        const size_t first = random_below(&stream, count), end = random_below(&stream, 2 * count);
        const Edge one = edges[first], other = edges[end / 2];
        const uint32_t crossed = (other.a ^ other.b) & -(uint32_t)(end % 2);
        const Edge new_one = edge_between(one.a, other.b ^ crossed);
        const Edge new_other = edge_between(one.b, other.a ^ crossed);
        if (bit_test(taken, bit_of(new_one, nodes)) || bit_test(taken, bit_of(new_other, nodes)))
            continue;
        bit_flip(taken, bit_of(one, nodes));
        bit_flip(taken, bit_of(other, nodes));
        bit_flip(taken, bit_of(new_one, nodes));
        bit_flip(taken, bit_of(new_other, nodes));
        edges[first] = new_one;
        edges[end / 2] = new_other;
    }
    *random = stream;
}

bool nulls_rewire_edges(Task *task, Random *random, uint32_t nodes, size_t count, Edge *edges)
{
    uint64_t *taken = memory_zeroed(task, (size_t)nodes * nodes / 64 + 1, sizeof *taken);
    if (!taken)
        return false;
    for (uint32_t node = 0; node < nodes; node++)
        bit_set(taken, bit_of((Edge){node, node}, nodes));
    for (size_t i = 0; i < count; i++)
        bit_set(taken, bit_of(edges[i], nodes));
    for (size_t left = SWAPS_PER_LINK * count; left > 0 && task_alive(task);) {
        const size_t attempts = left < SWAPS_PER_POLL ? left : SWAPS_PER_POLL;
        attempt_swaps(random, nodes, taken, attempts, count, edges);
        left -= attempts;
    }
    free(taken);
    return task_alive(task);
}

static bool make_rewired(Task *task, void *context, Random *random, size_t count, Edge *edges)
{
    const Original *original = context;
    if (count > 0)
        memcpy(edges, original->edges, count * sizeof *edges);
    return nulls_rewire_edges(task, random, original->nodes, count, edges);
}

bool nulls_rewired(Task *task, uint32_t nodes, const Edge *edges, size_t links, size_t count,
                   uint64_t seed, NullStats *stats)
{
    const NullPlan plan = {nodes, count, seed, &links, 1};
    return nulls_measure(task, &plan, make_rewired, &(Original){nodes, edges}, stats);
}
