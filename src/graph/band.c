/* Nodes go by their place in a component's breadth-first order, so the neighbours of place k that
 * come before it lie in its band, from its parent's place up to k.
 *
 * If a shortest path from k to any earlier place could always start with a step to an earlier one,
 * row k of the distances would follow from the rows of those few. Shortcuts make that so:
 *   1. forwards, within the bands, find the bounds that links alone give;
 *   2. backwards, join each two steps out of k by a shortcut, where that beats the bound;
 *   3. forwards, over whole rows, find the distances by links and shortcuts.
 *
 * A distance or bound d is held as 2 d + 1 and a shortcut as 2 d + 2, so that a minimum keeps only
 * a shortcut that is shorter, and its parity marks it. */
#include "linklens/graph/band.h"

#include "linklens/base/memory.h"
#include "linklens/base/vector.h"

#include <string.h>

/* Columns are taken a strip at a time. Outside the columns asked for, a strip holds rubbish. */
enum { NARROW = 32, WIDE = 128, LANES = 16, LINK = 2, FAR = UINT16_MAX - 1 };

_Static_assert(2 * MAX_NODES + 2 < FAR, "distances must fit 16 bits");

/* In the units of the budget. */
static const double COST_PER_PLACE = 40, COST_PER_BAND_ENTRY = 1;

struct Step {
    uint16_t place, length; /* twice the links that it stands for */
};

struct Place {
    uint32_t of_node; /* the place of the node with this number */
    uint32_t parent;
    uint32_t first_step, steps;
    uint32_t row; /* where column 0 is, or would be, among the values */
};

/* One component. */
typedef struct {
    Task *task;
    BandWork *work;
    uint32_t size;
    Place *places;
    uint16_t *values;
    uint16_t *outward; /* by column: the steps out of one place */
    size_t steps_used;
    double budget;
} Bands;

void band_work_free(BandWork *work)
{
    free(work->places);
    free(work->steps);
    scratch_free(&work->values);
    *work = (BandWork){0};
}

static Step *reserve_steps(Bands *bands, size_t more)
{
    BandWork *work = bands->work;
    const size_t count = bands->steps_used + more + 1;
    const bool ok =
        count <= work->step_capacity ||
        memory_reserve(bands->task, &work->steps, &work->step_capacity, count, sizeof(Step));
    return ok ? work->steps + bands->steps_used : NULL;
}

static void close_steps(Bands *bands, Place *place, uint32_t count)
{
    place->first_step = (uint32_t)bands->steps_used;
    place->steps = count;
    bands->steps_used += count;
}

/* Lists each place's links to earlier ones as its steps. Adds up the bands' widths. */
static bool list_links(Bands *bands, const Graph *graph, const uint32_t *members, double *width)
{
    Place *places = bands->places;
    for (uint32_t k = 0; k < bands->size; k++)
        places[members[k]].of_node = k;
    for (uint32_t k = 0; k < bands->size; k++) {
        const uint32_t *list = graph->neighbours + graph->offsets[members[k]];
        const uint32_t degree = graph_degree(graph, members[k]);
        Step *steps = reserve_steps(bands, degree);
        if (!steps)
            return false;
        uint32_t count = 0, parent = k;
        for (uint32_t i = 0; i < degree; i++) {
            const uint32_t other = places[list[i]].of_node;
            steps[count] = (Step){(uint16_t)other, LINK};
            count += other < k;
            parent = other < parent ? other : parent;
        }
        close_steps(bands, &places[k], count);
        places[k].parent = parent;
        *width += k - parent;
    }
    return true;
}

static size_t round_up(size_t count, size_t unit)
{
    return (count + unit - 1) / unit * unit;
}

static bool reserve_values(Bands *bands, size_t count)
{
    Scratch *values = &bands->work->values;
    const bool ok = scratch_reserve(bands->task, values, 1, count * sizeof(uint16_t));
    bands->values = bands->outward = ok ? scratch_of(values, 0) : NULL;
    return ok;
}

/* Each row spans its own band and the bands that it lies in. */
static bool lay_out_bands(Bands *bands)
{
    Place *places = bands->places;
    size_t used = round_up(bands->size, NARROW); /* `outward` comes first */
    for (uint32_t k = 0, end = 0; k < bands->size; k++) {
        while (end < bands->size && places[end].parent <= k)
            end++;
        places[k].row = (uint32_t)(used - places[k].parent / NARROW * NARROW);
        used = places[k].row + round_up(end, NARROW);
    }
    return reserve_values(bands, used);
}

/* Whole rows, but only as many as the widest band needs, in a ring. Their odd number of cache
 * lines keeps a column from crowding into one set of the cache. */
static bool lay_out_rows(Bands *bands)
{
    const size_t length = round_up(bands->size, WIDE) + CACHE_LINE / sizeof(uint16_t);
    size_t rows = 1;
    for (uint32_t k = 0; k < bands->size; k++)
        rows = k - bands->places[k].parent < rows ? rows : k - bands->places[k].parent + 1;
    for (size_t k = 0, slot = 0; k < bands->size; k++, slot = slot + 1 < rows ? slot + 1 : 0)
        bands->places[k].row = (uint32_t)(slot * length);
    return reserve_values(bands, rows * length);
}

VECTOR_INLINE uint16_t smaller(uint16_t one, uint16_t other)
{
    return (uint16_t)(one < other ? one : other);
}

/* The best of a place's steps, for one strip of columns. */
VECTOR_INLINE void follow_steps(const Bands *bands, const Place *place, size_t column, size_t width,
                                uint16_t *restrict best)
{
    const Step *step = bands->work->steps + place->first_step, *end = step + place->steps;
    UNROLL(WIDE / LANES)
    for (size_t i = 0; i < width; i++)
        best[i] = FAR;
    for (; step < end; step++) {
        const uint16_t *restrict from = bands->values + column + bands->places[step->place].row;
        UNROLL(WIDE / LANES)
        for (size_t i = 0; i < width; i++)
            best[i] = smaller(best[i], (uint16_t)(from[i] + step->length));
    }
}

/* Fills row k from column `first` on, and then its column in the rows of its band. */
VECTOR_INLINE const uint16_t *fill_row(const Bands *bands, size_t k, size_t first, size_t width)
{
    const Place *places = bands->places;
    uint16_t *row = bands->values + places[k].row, *mirror = bands->values + k;
    for (size_t column = first / width * width; column < k; column += width) {
        uint16_t best[WIDE];
        follow_steps(bands, &places[k], column, width, best);
        UNROLL(WIDE / LANES)
        for (size_t i = 0; i < width; i++)
            row[column + i] = best[i] | 1; /* no change, but it keeps the copy in registers */
    }
    row[k] = 1;
    for (size_t earlier = places[k].parent; earlier < k; earlier++)
        mirror[places[earlier].row] = row[earlier];
    return row;
}

VECTOR_CLONES static void bound_bands(const Bands *bands)
{
    for (size_t k = 0; k < bands->size; k++)
        fill_row(bands, k, bands->places[k].parent, NARROW);
}

/* Adds to the links of k the shortcuts that no link and later shortcut can match. */
VECTOR_INLINE uint32_t add_shortcuts(const Bands *bands, size_t k, Step *steps)
{
    static const uint64_t LOW_BITS = 0x0101010101010101;
    const Place *place = &bands->places[k];
    const uint16_t *row = bands->values + place->row;
    uint32_t count = place->steps;
    for (size_t column = place->parent / NARROW * NARROW; column < k; column += NARROW) {
        uint16_t best[NARROW];
        uint8_t needed[NARROW];
        uint64_t words[NARROW / 8];
        uint32_t mask = 0;
        follow_steps(bands, place, column, NARROW, best);
        for (size_t i = 0; i < NARROW; i++)
            needed[i] = (uint8_t)(~row[column + i] & (row[column + i] < best[i]));
        memcpy(words, needed, sizeof words);
        UNROLL(NARROW / 8)
        for (size_t i = 0; i < NARROW / 8; i++) /* gathers the low bit of each byte */
            mask |= (uint32_t)((words[i] & LOW_BITS) * 0x0102040810204080 >> 56) << 8 * i;
        for (; mask; mask &= mask - 1) {
            const size_t other = column + (size_t)__builtin_ctz(mask);
            steps[count] = (Step){(uint16_t)other, (uint16_t)(row[other] - 2)};
            count += other >= place->parent && other < k;
        }
    }
    return count;
}

VECTOR_INLINE void join_steps(const Bands *bands, size_t k)
{
    const Place *place = &bands->places[k];
    const Step *steps = bands->work->steps + place->first_step, *end = steps + place->steps;
    const size_t first = place->parent / NARROW * NARROW;
    const uint16_t *restrict outward = bands->outward;
    for (size_t column = first; column < k; column += NARROW) {
        for (const Step *step = steps; step < end; step++) {
            uint16_t *restrict row = bands->values + column + bands->places[step->place].row;
            const uint16_t length = (uint16_t)(step->length + 2), most = (uint16_t)(FAR - length);
            UNROLL(NARROW / LANES)
            for (size_t i = 0; i < NARROW; i++)
                row[i] = smaller(row[i], (uint16_t)(smaller(outward[column + i], most) + length));
        }
    }
}

static double row_cost(const Bands *bands, size_t k)
{
    const Place *place = &bands->places[k];
    return place->steps * ((double)(k + 4 * (k - place->parent)) / 64 + 3);
}

/* Stops early once the budget is spent. */
VECTOR_CLONES static bool find_shortcuts(Bands *bands)
{
    for (size_t column = 0; column < round_up(bands->size, NARROW); column++)
        bands->outward[column] = FAR;
    for (size_t k = bands->size; k-- > 0 && bands->budget > 0;) {
        Place *place = &bands->places[k];
        Step *steps = reserve_steps(bands, k - place->parent);
        if (!steps)
            return false;
        memcpy(steps, bands->work->steps + place->first_step, place->steps * sizeof *steps);
        close_steps(bands, place, add_shortcuts(bands, k, steps));
        for (uint32_t i = 0; i < place->steps; i++)
            bands->outward[steps[i].place] = steps[i].length;
        join_steps(bands, k);
        for (uint32_t i = 0; i < place->steps; i++)
            bands->outward[steps[i].place] = FAR;
        bands->budget -= row_cost(bands, k);
    }
    return true;
}

VECTOR_CLONES static uint64_t add_rows(const Bands *bands)
{
    uint64_t total = 0;
    for (size_t k = 0; k < bands->size; k++) {
        const uint16_t *row = fill_row(bands, k, 0, WIDE);
        uint32_t sum = 0;
        for (size_t column = 0; column < k; column++)
            sum += row[column];
        total += sum - k;
    }
    return total;
}

/* Leaves no budget if it gives up. */
static bool add_component(Bands *bands, const Graph *graph, const uint32_t *members, uint64_t *sum)
{
    double width = 0, least = 0;
    bands->steps_used = 0;
    if (!list_links(bands, graph, members, &width))
        return false;
    bands->budget -= bands->size * COST_PER_PLACE + width * COST_PER_BAND_ENTRY;
    for (size_t k = 0; k < bands->size; k++)
        least += row_cost(bands, k);
    if (bands->budget < 1.3 * least) { /* shortcuts seldom add less */
        bands->budget = 0;
        return true;
    }
    if (!lay_out_bands(bands))
        return false;
    bound_bands(bands);
    if (!find_shortcuts(bands) || (bands->budget > 0 && !lay_out_rows(bands)))
        return false;
    *sum += bands->budget > 0 ? add_rows(bands) : 0;
    return task_alive(bands->task);
}

bool band_try(Task *task, BandWork *work, const Graph *graph, const Census *census, double budget,
              uint64_t *distance_sum)
{
    if (!memory_reserve(task, &work->places, &work->place_capacity, graph->nodes, sizeof(Place)))
        return false;
    Bands bands = {.task = task, .work = work, .places = work->places, .budget = budget};
    uint64_t sum = 0;
    for (uint32_t component = 0; component < census->components && bands.budget > 0; component++) {
        bands.size = census->starts[component + 1] - census->starts[component];
        if (!add_component(&bands, graph, census->order + census->starts[component], &sum))
            return false;
    }
    *distance_sum = bands.budget > 0 ? sum : 0;
    return true;
}
