/* After k steps a node's block holds the sources within k links of it: the union of its own and
 * its neighbours' blocks of the step before. A source at distance d is missing for steps 0 to
 * d - 1, so the missing sources of all steps add up to the distances. */
#include "linklens/graph/flood.h"

#include "linklens/base/pool.h"
#include "linklens/base/vector.h"

#include <string.h>

/* In a dense graph a few neighbours bring every source, so a node checks after this many. */
enum { NEIGHBOURS_PER_CHECK = 32 };

typedef uint64_t Block __attribute__((vector_size(BLOCK_BITS / 8), may_alias));

typedef struct {
    Task *task;
    const Scratch *scratch;
    const Graph *graph;
    const Census *census;
    _Atomic uint64_t distance_sum;
} Flood;

/* A node that some of the sources in its component have yet to reach, and its list. */
typedef struct {
    uint32_t node, sources, from, to;
} Waiting;

typedef struct {
    Block *reached, *next;
    Waiting *waiting;
    uint32_t *sources; /* in each component */
} Lane;

enum { LANE_BYTES_PER_NODE = 2 * sizeof(Block) + sizeof(Waiting) + sizeof(uint32_t) };

static Lane lane_of(const Flood *flood, unsigned index)
{
    const size_t nodes = flood->graph->nodes;
    Lane lane = {.reached = scratch_of(flood->scratch, index)};
    lane.next = lane.reached + nodes;
    lane.waiting = (Waiting *)(lane.next + nodes);
    lane.sources = (uint32_t *)(lane.waiting + nodes);
    return lane;
}

VECTOR_INLINE uint32_t block_count(const Block *block)
{
    int count = 0;
    UNROLL(BLOCK_WORDS)
    for (int word = 0; word < BLOCK_WORDS; word++)
        count += __builtin_popcountll((*block)[word]);
    return (uint32_t)count;
}

/* Turns the neighbours of the sources into step 1, and returns what steps 0 and 1 miss. */
VECTOR_INLINE uint64_t start_paths(const Flood *flood, const Lane *lane, uint32_t first,
                                   uint32_t *waiting_count)
{
    const Graph *graph = flood->graph;
    const Census *census = flood->census;
    const uint32_t end = graph->nodes - first < BLOCK_BITS ? graph->nodes : first + BLOCK_BITS;
    uint64_t pairs = 0;
    memset(lane->sources, 0, census->components * sizeof *lane->sources);
    for (uint32_t source = first; source < end; source++) {
        if (graph_degree(graph, source) == 0)
            continue;
        const uint32_t component = census->component[source];
        lane->sources[component]++;
        pairs += census->starts[component + 1] - census->starts[component] - 1;
        lane->reached[source][(source - first) / 64] |= (uint64_t)1 << source % 64;
    }
    uint32_t count = 0;
    for (uint32_t i = 0, linked = census->linked; i < linked; i++) {
        const uint32_t node = census->by_degree[i],
                       sources = lane->sources[census->component[node]];
        lane->waiting[count] =
            (Waiting){node, sources, graph->offsets[node], graph->offsets[node + 1]};
        count += sources > 0;
    }
    *waiting_count = count;
    return 2 * pairs - (graph->offsets[end] - graph->offsets[first]);
}

/* Takes one step and returns what it misses. A node that has all its sources stops waiting. Its
 * other block then goes stale, but is read only after its neighbours have stopped too. */
VECTOR_INLINE uint64_t step_paths(const uint32_t *neighbours, Lane lane, uint32_t *waiting_count)
{
    uint64_t missed = 0;
    Waiting *kept = lane.waiting;
    for (const Waiting *waiting = kept, *end = kept + *waiting_count; waiting < end; waiting++) {
        Block block = lane.reached[waiting->node], *next = &lane.next[waiting->node];
        size_t at = waiting->from;
        uint32_t missing;
        do {
            const size_t to =
                waiting->to - at > NEIGHBOURS_PER_CHECK ? at + NEIGHBOURS_PER_CHECK : waiting->to;
            UNROLL(4)
            for (; at < to; at++)
                block |= lane.reached[neighbours[at]];
            *next = block;
            missing = waiting->sources - block_count(next);
        } while (at < waiting->to && missing > 0);
        *kept = *waiting;
        kept += missing > 0;
        missed += missing;
    }
    *waiting_count = (uint32_t)(kept - lane.waiting);
    return missed;
}

VECTOR_CLONES static void flood_from_block(void *context, size_t block, unsigned lane_index)
{
    Flood *flood = context;
    if (!task_alive(flood->task))
        return;
    const Graph *graph = flood->graph;
    Lane lane = lane_of(flood, lane_index);
    const Block *column = (const Block *)graph->bits + block;
    for (size_t node = 0, nodes = graph->nodes, stride = graph->row_words / BLOCK_WORDS;
         node < nodes; node++)
        lane.reached[node] = column[node * stride];
    uint32_t waiting_count;
    uint64_t sum = start_paths(flood, &lane, (uint32_t)block * BLOCK_BITS, &waiting_count);
    while (waiting_count > 0) {
        sum += step_paths(graph->neighbours, lane, &waiting_count);
        Block *stale = lane.reached;
        lane.reached = lane.next;
        lane.next = stale;
    }
    flood->distance_sum += sum;
}

bool flood_paths(Task *task, Scratch *scratch, const Graph *graph, const Census *census,
                 uint64_t *distance_sum)
{
    const size_t blocks = graph->row_words / BLOCK_WORDS;
    const unsigned lanes = blocks > 1 ? pool_lanes(task->pool) : 1;
    if (!scratch_reserve(task, scratch, lanes, (size_t)graph->nodes * LANE_BYTES_PER_NODE))
        return false;
    Flood flood = {task, scratch, graph, census, 0};
    pool_run(task->pool, blocks, flood_from_block, &flood);
    *distance_sum = flood.distance_sum;
    return task_alive(task);
}
