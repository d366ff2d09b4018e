/* After k steps a node's block holds the sources within k links of it: the union of its own and
 * its neighbours' blocks of the step before. A source at distance d is missing for steps 0 to
 * d - 1, so the missing sources of all steps add up to the distances. */
#include "linklens/graph/flood.h"

#include "linklens/base/memory.h"
#include "linklens/graph/bits.h"
#include "linklens/graph/kernel.h"

#include <string.h>

/* In a dense graph a few neighbours bring every source, so a node checks after this many. */
enum { NEIGHBOURS_PER_CHECK = 32 };

typedef struct {
    _Alignas(CACHE_LINE) uint64_t words[BLOCK_WORDS];
} Block;

typedef struct {
    Task *task;
    const Scratch *scratch;
    const Graph *graph;
    const Census *census;
    bool with_paths;
    _Atomic uint64_t distance_sum;
} Flood;

/* A node that some of the sources in its component have yet to reach. */
typedef struct {
    uint32_t node, sources;
} Waiting;

typedef struct {
    Block *reached, *next;
    Waiting *waiting;
    uint32_t *corners; /* twice the triangles at each node, over this lane's blocks */
    uint32_t *sources; /* in each component */
} Lane;

enum { LANE_BYTES_PER_NODE = 2 * sizeof(Block) + sizeof(Waiting) + 2 * sizeof(uint32_t) };

static Lane lane_of(const Flood *flood, unsigned index)
{
    const size_t nodes = flood->graph->nodes;
    Lane lane = {.reached = scratch_of(flood->scratch, index)};
    lane.next = lane.reached + nodes;
    lane.waiting = (Waiting *)(lane.next + nodes);
    lane.corners = (uint32_t *)(lane.waiting + nodes);
    lane.sources = lane.corners + nodes;
    return lane;
}

VECTOR_INLINE uint32_t block_count(const Block *block)
{
    uint64_t count = 0;
    for (int word = 0; word < BLOCK_WORDS; word++)
        count += (uint64_t)__builtin_popcountll(block->words[word]);
    return (uint32_t)count;
}

VECTOR_INLINE void block_unite(Block *block, const Block *blocks, const uint32_t *from,
                               const uint32_t *to)
{
    for (; from < to; from++)
        for (int word = 0; word < BLOCK_WORDS; word++)
            block->words[word] |= blocks[*from].words[word];
}

/* The sources that `block` shares with each of the listed blocks, in total. */
VECTOR_INLINE uint32_t block_overlap(const Block *block, const Block *blocks, const uint32_t *from,
                                     const uint32_t *to)
{
    Block counts = {{0}};
    for (; from < to; from++)
        for (int word = 0; word < BLOCK_WORDS; word++)
            counts.words[word] +=
                (uint64_t)__builtin_popcountll(block->words[word] & blocks[*from].words[word]);
    uint64_t total = 0;
    for (int word = 0; word < BLOCK_WORDS; word++)
        total += counts.words[word];
    return (uint32_t)total;
}

/* A source next to both a node and its neighbour closes a triangle. */
VECTOR_INLINE void count_corners(const Flood *flood, const Lane *lane)
{
    const uint32_t *offsets = flood->graph->offsets, *neighbours = flood->graph->neighbours;
    for (uint32_t i = 0, linked = flood->census->linked; i < linked; i++) {
        const uint32_t node = flood->census->by_degree[i];
        const Block own = lane->reached[node];
        if (block_count(&own) > 0)
            lane->corners[node] += block_overlap(&own, lane->reached, neighbours + offsets[node],
                                                 neighbours + offsets[node + 1]);
    }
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
        bit_set(lane->reached[source].words, source - first);
    }
    uint32_t count = 0;
    for (uint32_t i = 0, linked = census->linked; i < linked; i++) {
        const uint32_t node = census->by_degree[i],
                       sources = lane->sources[census->component[node]];
        lane->waiting[count] = (Waiting){node, sources};
        count += sources > 0;
    }
    *waiting_count = count;
    return 2 * pairs - (graph->offsets[end] - graph->offsets[first]);
}

/* Takes one step and returns what it misses. A node that has all its sources stops waiting. Its
 * other block then goes stale, but is read only after its neighbours have stopped too. */
VECTOR_INLINE uint64_t step_paths(const Graph *graph, const Lane *lane, uint32_t *waiting_count)
{
    const uint32_t *offsets = graph->offsets, *neighbours = graph->neighbours;
    uint64_t missed = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0, count = *waiting_count; i < count; i++) {
        const Waiting waiting = lane->waiting[i];
        const uint32_t *from = neighbours + offsets[waiting.node];
        const uint32_t *end = neighbours + offsets[waiting.node + 1];
        Block block = lane->reached[waiting.node];
        uint32_t missing;
        do {
            const uint32_t *to =
                end - from > NEIGHBOURS_PER_CHECK ? from + NEIGHBOURS_PER_CHECK : end;
            block_unite(&block, lane->reached, from, to);
            missing = waiting.sources - block_count(&block);
            from = to;
        } while (from < end && missing > 0);
        lane->next[waiting.node] = block;
        lane->waiting[kept] = waiting;
        kept += missing > 0;
        missed += missing;
    }
    *waiting_count = kept;
    return missed;
}

VECTOR_INLINE void flood_from(Flood *flood, size_t block, unsigned lane_index)
{
    if (!task_alive(flood->task))
        return;
    const Graph *graph = flood->graph;
    Lane lane = lane_of(flood, lane_index);
    const Block *column = (const Block *)graph->bits + block;
    for (size_t node = 0, nodes = graph->nodes, stride = graph->row_words / BLOCK_WORDS;
         node < nodes; node++)
        lane.reached[node] = column[node * stride];
    count_corners(flood, &lane);
    if (!flood->with_paths)
        return;
    uint32_t waiting_count;
    uint64_t sum = start_paths(flood, &lane, (uint32_t)block * BLOCK_BITS, &waiting_count);
    while (waiting_count > 0) {
        sum += step_paths(graph, &lane, &waiting_count);
        Block *stale = lane.reached;
        lane.reached = lane.next;
        lane.next = stale;
    }
    flood->distance_sum += sum;
}

KERNEL(flood_block, flood_from)

const uint32_t *flood_graph(Task *task, Scratch *scratch, const Graph *graph, const Census *census,
                            uint64_t *distance_sum)
{
    const size_t nodes = graph->nodes, blocks = graph->row_words / BLOCK_WORDS;
    const unsigned lanes = blocks > 1 ? pool_lanes(task->pool) : 1;
    if (!scratch_reserve(task, scratch, lanes, nodes * LANE_BYTES_PER_NODE))
        return NULL;
    Flood flood = {task, scratch, graph, census, distance_sum != NULL, 0};
    for (unsigned lane = 0; lane < lanes; lane++)
        memset(lane_of(&flood, lane).corners, 0, nodes * sizeof(uint32_t));
    pool_run(task->pool, blocks, flood_block, &flood);

    uint32_t *corners = lane_of(&flood, 0).corners;
    for (unsigned lane = 1; lane < lanes; lane++) {
        const uint32_t *more = lane_of(&flood, lane).corners;
        for (size_t node = 0; node < nodes; node++)
            corners[node] += more[node];
    }
    if (distance_sum)
        *distance_sum = flood.distance_sum;
    return task_alive(task) ? corners : NULL;
}
