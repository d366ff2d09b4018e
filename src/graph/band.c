/* Nodes go by their place in a component's breadth-first order, so the neighbours of place k that
 * come before it lie in its band, from its parent's place up to k.
 *
 * If every shortest path from k to an earlier place could start with a step to an earlier place,
 * row k of the distances would follow from the rows of those few. Shortcuts make that so. Three
 * passes find them and then the rows:
 *   1. forwards, within the bands: the best that the links alone give;
 *   2. backwards: two steps out of k become a shortcut between their ends, where it beats that;
 *   3. forwards, over whole rows, by links and shortcuts. */
#include "linklens/graph/band.h"

#include "linklens/base/memory.h"
#include "linklens/base/vector.h"

#include <string.h>

/* Rows are computed in strips of columns. FAR leaves room to add any length to it. */
enum { STRIP = 64, FAR = 1 << 15 };

_Static_assert(MAX_NODES < (int)FAR, "distances must fit 16 bits");

/* Costs, in the time that one step takes for one strip. */
enum { COST_PER_PLACE = 40, COST_PER_BAND_ENTRY = 1 };

typedef struct {
    uint16_t place, length;
} Step;

/* One component. A band holds 2 d for a step of length d, and 2 d - 1 for a bound on the distance
 * by other steps, so that a shortcut replaces a bound only if it is shorter. */
typedef struct {
    Task *task;
    BandWork *work;
    uint32_t size;
    uint32_t *parents;
    uint32_t *band_ends; /* place k's band ends at bounds[band_ends[k]] */
    uint32_t *step_ends; /* its steps end at steps[step_ends[k]] */
    uint32_t *step_counts;
    uint16_t *bounds, *rows;
    size_t row_length, row_mask; /* only the rows of one band are kept, in a ring */
    size_t steps_used;
    double budget;
} Bands;

void band_work_free(BandWork *work)
{
    free(work->indices);
    free(work->steps);
    scratch_free(&work->values);
    *work = (BandWork){0};
}

static bool reserve_steps(Bands *bands, size_t more)
{
    BandWork *work = bands->work;
    const size_t count = bands->steps_used + more + 1;
    return count <= work->step_capacity ||
           memory_reserve(bands->task, &work->steps, &work->step_capacity, count, sizeof(Step));
}

static void close_steps(Bands *bands, uint32_t place, uint32_t count)
{
    bands->steps_used += count;
    bands->step_ends[place] = (uint32_t)bands->steps_used;
    bands->step_counts[place] = count;
}

static const Step *steps_of(const Bands *bands, uint32_t place)
{
    return (const Step *)bands->work->steps + bands->step_ends[place] - bands->step_counts[place];
}

/* To be indexed by a place in the band. */
static uint16_t *bound_at(const Bands *bands, uint32_t place, uint32_t earlier)
{
    return bands->bounds + bands->band_ends[place] - (place - earlier);
}

static uint16_t *row_of(const Bands *bands, uint32_t place)
{
    return bands->rows + (place & bands->row_mask) * bands->row_length;
}

/* Lists each place's links to earlier ones as its steps, and finds the bands. */
static bool list_links(Bands *bands, const Graph *graph, const uint32_t *members, uint32_t *places)
{
    for (uint32_t place = 0; place < bands->size; place++)
        places[members[place]] = place;
    for (uint32_t place = 0, filled = 0; place < bands->size; place++) {
        const uint32_t *list = graph->neighbours + graph->offsets[members[place]];
        const uint32_t degree = graph_degree(graph, members[place]);
        if (!reserve_steps(bands, degree))
            return false;
        Step *steps = (Step *)bands->work->steps + bands->steps_used;
        uint32_t count = 0, parent = place;
        for (uint32_t i = 0; i < degree; i++) {
            const uint32_t other = places[list[i]];
            steps[count] = (Step){(uint16_t)other, 1};
            count += other < place;
            parent = other < parent ? other : parent;
        }
        close_steps(bands, place, count);
        bands->parents[place] = parent;
        bands->band_ends[place] = filled += place - parent;
    }
    return true;
}

static bool allocate_values(Bands *bands)
{
    size_t kept_rows = 1;
    for (uint32_t place = 0; place < bands->size; place++)
        while (kept_rows <= place - bands->parents[place])
            kept_rows *= 2;
    bands->row_mask = kept_rows - 1;
    /* An odd number of cache lines, so that a column does not crowd into one set of the cache. */
    bands->row_length = (bands->size + STRIP - 1) / STRIP * STRIP + STRIP / 2;
    const size_t row_values =
        (kept_rows < bands->size ? kept_rows : bands->size) * bands->row_length;
    if (!scratch_reserve(bands->task, &bands->work->values, 1,
                         (row_values + bands->band_ends[bands->size - 1]) * sizeof(uint16_t)))
        return false;
    bands->rows = scratch_of(&bands->work->values, 0);
    bands->bounds = bands->rows + row_values;
    return true;
}

/* Fills row `place` from column `first` on, and its column in the rows of its band. */
VECTOR_INLINE const uint16_t *fill_row(const Bands *bands, uint32_t place, uint32_t first)
{
    const Step *steps = steps_of(bands, place), *end = steps + bands->step_counts[place];
    const size_t mask = bands->row_mask, length = bands->row_length;
    uint16_t *rows = bands->rows, *row = row_of(bands, place);
    for (size_t column = first / STRIP * STRIP; column < place; column += STRIP) {
        uint16_t best[STRIP];
        UNROLL(STRIP / 16)
        for (int i = 0; i < STRIP; i++)
            best[i] = FAR;
        for (const Step *step = steps; step < end; step++) {
            const uint16_t *from = rows + (step->place & mask) * length + column;
            UNROLL(STRIP / 16)
            for (int i = 0; i < STRIP; i++) {
                const uint16_t distance = (uint16_t)(from[i] + step->length);
                best[i] = distance < best[i] ? distance : best[i];
            }
        }
        UNROLL(STRIP / 16)
        for (int i = 0; i < STRIP; i++)
            row[column + (size_t)i] = best[i];
    }
    row[place] = 0;
    for (size_t earlier = bands->parents[place]; earlier < place; earlier++)
        rows[(earlier & mask) * length + place] = row[earlier];
    return row;
}

VECTOR_CLONES static void bound_bands(const Bands *bands)
{
    for (uint32_t place = 0; place < bands->size; place++) {
        const uint32_t parent = bands->parents[place];
        const uint16_t *restrict row = fill_row(bands, place, parent) + parent;
        uint16_t *restrict band = bound_at(bands, place, parent);
        for (size_t i = 0; i < place - parent; i++)
            band[i] = (uint16_t)(row[i] == 1 ? 2 : 2 * row[i] - 1);
    }
}

static double row_cost(uint32_t place, uint32_t steps)
{
    return (double)steps * (place / (double)STRIP + 1) + (double)steps * steps / 4;
}

/* Stops early once the budget is spent. */
static bool find_shortcuts(Bands *bands)
{
    bands->steps_used = 0;
    for (uint32_t place = bands->size; place-- > 0 && bands->budget > 0;) {
        const uint32_t parent = bands->parents[place];
        if (!reserve_steps(bands, place - parent))
            return false;
        Step *steps = (Step *)bands->work->steps + bands->steps_used;
        const uint16_t *band = bound_at(bands, place, parent);
        uint32_t count = 0;
        for (uint32_t earlier = parent; earlier < place; earlier++, band++) {
            steps[count] = (Step){(uint16_t)earlier, *band / 2};
            count += *band % 2 == 0;
        }
        close_steps(bands, place, count);
        bands->budget -= row_cost(place, count);
        for (uint32_t i = 1; i < count; i++) {
            uint16_t *later = bound_at(bands, steps[i].place, parent);
            for (uint32_t k = 0; k < i; k++) {
                uint16_t *bound = later + (steps[k].place - parent);
                const uint32_t shortcut = 2U * steps[i].length + 2U * steps[k].length;
                *bound = (uint16_t)(shortcut < *bound ? shortcut : *bound);
            }
        }
    }
    return true;
}

VECTOR_CLONES static uint64_t add_rows(const Bands *bands)
{
    uint64_t total = 0;
    for (uint32_t place = 0; place < bands->size; place++) {
        const uint16_t *row = fill_row(bands, place, 0);
        uint32_t sum = 0;
        for (size_t column = 0; column < place; column++)
            sum += row[column];
        total += sum;
    }
    return 2 * total;
}

static bool add_component(Bands *bands, const Graph *graph, const uint32_t *members,
                          uint64_t *distance_sum)
{
    bands->steps_used = 0;
    if (!list_links(bands, graph, members, bands->work->indices))
        return false;
    bands->budget -= (double)bands->size * COST_PER_PLACE +
                     (double)bands->band_ends[bands->size - 1] * COST_PER_BAND_ENTRY;
    /* The links alone must leave as much again for shortcuts. */
    if (bands->budget < 2 * (double)bands->steps_used * row_cost(bands->size / 2, 1))
        bands->budget = 0;
    if (bands->budget > 0) {
        if (!allocate_values(bands))
            return false;
        bound_bands(bands);
    }
    if (!find_shortcuts(bands))
        return false;
    *distance_sum = bands->budget > 0 ? *distance_sum + add_rows(bands) : 0;
    return task_alive(bands->task);
}

bool band_try(Task *task, BandWork *work, const Graph *graph, const Census *census, double budget,
              uint64_t *distance_sum)
{
    const size_t nodes = graph->nodes;
    if (!memory_reserve(task, &work->indices, &work->index_capacity, 5 * nodes, sizeof(uint32_t)))
        return false;
    Bands bands = {.task = task,
                   .work = work,
                   .parents = work->indices + nodes,
                   .band_ends = work->indices + 2 * nodes,
                   .step_ends = work->indices + 3 * nodes,
                   .step_counts = work->indices + 4 * nodes,
                   .budget = budget};
    *distance_sum = 0;
    for (uint32_t component = 0; component < census->components && bands.budget > 0; component++) {
        bands.size = census->starts[component + 1] - census->starts[component];
        if (!add_component(&bands, graph, census->order + census->starts[component], distance_sum))
            return false;
    }
    return true;
}
