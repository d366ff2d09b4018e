#include "linklens/graph/relaxation.h"

#include "linklens/base/memory.h"
#include "linklens/graph/kernel.h"

/* FAR is a power of two, so that a mask turns it into 0. */
enum { SOURCES = 128, FAR = 1 << 15, TRIALS = 2 };

_Static_assert(MAX_NODES < (int)FAR, "distances must fit 16 bits");

typedef struct {
    _Alignas(CACHE_LINE) uint16_t from[SOURCES];
} Distances;

/* Here a node goes by its place in the census's order. Its earlier neighbours start at
 * bounds[2 * place] and its later ones at bounds[2 * place + 1]. */
typedef struct {
    Task *task;
    const Scratch *scratch;
    const Census *census;
    uint32_t *bounds, *neighbours;
    size_t batches, first_batch;
    uint32_t passes;
    atomic_bool abandoned;
    _Atomic uint64_t distance_sum;
} Relaxation;

static void renumber(const Relaxation *relaxation, const Graph *graph, uint32_t *places)
{
    const uint32_t *order = relaxation->census->order, linked = relaxation->census->linked;
    uint32_t *neighbours = relaxation->neighbours, filled = 0;
    for (uint32_t place = 0; place < linked; place++)
        places[order[place]] = place;
    for (uint32_t place = 0; place < linked; place++) {
        const uint32_t *list = graph->neighbours + graph->offsets[order[place]];
        const uint32_t degree = graph_degree(graph, order[place]);
        uint32_t low = filled, high = filled + degree - 1;
        for (uint32_t i = 0; i < degree; i++) {
            const uint32_t other = places[list[i]];
            neighbours[low] = neighbours[high] = other;
            low += other < place;
            high -= other > place;
        }
        relaxation->bounds[2 * place] = filled;
        relaxation->bounds[2 * place + 1] = low;
        filled += degree;
    }
    relaxation->bounds[2 * linked] = filled;
}

VECTOR_INLINE uint16_t nearer(uint16_t one, uint16_t other)
{
    return (uint16_t)(one < other ? one : other);
}

/* Relaxes places `start` up to `end` through their earlier neighbours, or down through their
 * later ones, and tells whether any distance shrank. */
VECTOR_INLINE bool relax(const Relaxation *relaxation, Distances *distances, uint32_t start,
                         uint32_t end, bool downwards)
{
    const uint32_t *bounds = relaxation->bounds + downwards, *neighbours = relaxation->neighbours;
    Distances changes = {{0}};
    for (uint32_t i = start; i < end; i++) {
        const size_t place = downwards ? start + end - 1 - i : i;
        Distances *own = &distances[place], best;
        for (int source = 0; source < SOURCES; source++)
            best.from[source] = FAR;
        for (size_t at = bounds[2 * place]; at < bounds[2 * place + 1]; at++)
            for (int source = 0; source < SOURCES; source++)
                best.from[source] =
                    nearer(best.from[source], distances[neighbours[at]].from[source]);
        for (int source = 0; source < SOURCES; source++) {
            const uint16_t distance = nearer(own->from[source], (uint16_t)(best.from[source] + 1));
            changes.from[source] |= distance ^ own->from[source];
            own->from[source] = distance;
        }
    }
    int any = 0;
    for (int source = 0; source < SOURCES; source++)
        any |= changes.from[source];
    return any != 0;
}

VECTOR_INLINE uint64_t add_distances(const Distances *distances, uint32_t start, uint32_t end)
{
    uint32_t sums[SOURCES] = {0};
    for (uint32_t place = start; place < end; place++)
        for (int source = 0; source < SOURCES; source++)
            sums[source] += distances[place].from[source] & (FAR - 1);
    uint64_t sum = 0;
    for (int source = 0; source < SOURCES; source++)
        sum += sums[source];
    return sum;
}

VECTOR_INLINE void relax_from(Relaxation *relaxation, size_t item, unsigned lane)
{
    if (!task_alive(relaxation->task))
        return;
    const Census *census = relaxation->census;
    const uint32_t first =
        (uint32_t)((relaxation->first_batch + item) % relaxation->batches) * SOURCES;
    const uint32_t after = census->linked - first < SOURCES ? census->linked : first + SOURCES;
    const uint32_t start = census->starts[census->component[census->order[first]]];
    const uint32_t end = census->starts[census->component[census->order[after - 1]] + 1];
    Distances *distances = scratch_of(relaxation->scratch, lane);
    for (uint32_t place = start; place < end; place++)
        for (int source = 0; source < SOURCES; source++)
            distances[place].from[source] = FAR;
    for (uint32_t place = first; place < after; place++)
        distances[place].from[place - first] = 0;

    relax(relaxation, distances, start, after, true);
    for (uint32_t pass = 2; relax(relaxation, distances, start, end, pass % 2); pass++)
        if (pass >= relaxation->passes) {
            relaxation->abandoned = true;
            return;
        }
    relaxation->distance_sum += add_distances(distances, start, end);
}

KERNEL(relax_batch, relax_from)

bool relaxation_try(Task *task, Scratch *scratch, const Graph *graph, const Census *census,
                    uint32_t passes, uint64_t *distance_sum)
{
    /* The renumbered graph follows lane 0's distances. */
    const size_t nodes = graph->nodes, indices = 3 * nodes + 1 + 2 * graph->edge_capacity;
    if (!scratch_reserve(task, scratch, pool_lanes(task->pool),
                         nodes * sizeof(Distances) + indices * sizeof(uint32_t)))
        return false;
    uint32_t *places = (uint32_t *)((Distances *)scratch_of(scratch, 0) + nodes);
    const size_t batches = (census->linked + SOURCES - 1) / SOURCES;
    Relaxation relaxation = {.task = task,
                             .scratch = scratch,
                             .census = census,
                             .bounds = places + nodes,
                             .neighbours = places + 3 * nodes + 1,
                             .batches = batches,
                             .first_batch = batches / 2,
                             .passes = passes};
    renumber(&relaxation, graph, places);

    /* The trials come from the middle of the order, where paths turn most often. */
    const size_t trials = batches < TRIALS ? batches : TRIALS;
    pool_run(task->pool, trials, relax_batch, &relaxation);
    relaxation.first_batch += trials;
    relaxation.passes = UINT32_MAX;
    if (!relaxation.abandoned)
        pool_run(task->pool, batches - trials, relax_batch, &relaxation);
    *distance_sum = relaxation.abandoned ? 0 : relaxation.distance_sum;
    return task_alive(task);
}
