#include "linklens/model/ranking.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/base/pool.h"
#include "linklens/base/vector.h"
#include "linklens/model/select.h"

#include <malloc.h>
#include <string.h>

enum {
    BLOCK = 64, /* pairs tested for one mask */
    HITS_AT_ONCE = 4,
    PARALLEL_NODES = 256, /* below this one thread is quicker */
    SAMPLE_HITS = 128,    /* sampled pairs expected above a new floor */
    LARGE_PART = 1 << 16  /* a part's buffer is not kept beyond this */
};

typedef struct {
    Ranking *ranking; /* NULL to update only */
    uint32_t nodes;
    size_t parts;
    const RankTwo *update; /* NULL to scan only */
    Task memory;           /* a failure here only leaves the ranking stale */
} Pass;

void pair_list_free(PairList *list)
{
    free(list->pairs);
    free(list->strengths);
    *list = (PairList){0};
}

static bool reserve_pairs(Task *task, PairList *list, size_t count)
{
    size_t capacity = list->capacity;
    return (list->strengths && count <= capacity) ||
           (memory_reserve(task, &list->pairs, &capacity, count, sizeof(Edge)) &&
            memory_reserve(task, &list->strengths, &list->capacity, count, sizeof(double)));
}

static bool append_pairs(Task *task, PairList *list, const PairList *more)
{
    if (!reserve_pairs(task, list, list->count + more->count))
        return false;
    if (more->count) {
        memcpy(list->pairs + list->count, more->pairs, more->count * sizeof(Edge));
        memcpy(list->strengths + list->count, more->strengths, more->count * sizeof(double));
    }
    list->count += more->count;
    return true;
}

void ranking_reset(Ranking *ranking, const Scores *scores)
{
    ranking->scores = *scores;
    ranking->current = false;
}

void ranking_free(Ranking *ranking)
{
    pair_list_free(&ranking->held);
    for (size_t part = 0; part < RANKING_PARTS; part++)
        pair_list_free(&ranking->parts[part]);
    free(ranking->scratch);
    *ranking = (Ranking){0};
}

/* One row's share of a pass. */
typedef struct {
    const double *values, *scale;
    double *updated; /* the same values */
    const double *u, *v;
    double x, y, floor;
} Row;

/* Bit k says whether the pair in column first + k reaches the floor. */
VECTOR_INLINE uint64_t pass_block(const Row *row, size_t first, size_t count, bool updating)
{
    const double *restrict scale = row->scale + first;
    const double x = row->x, y = row->y, floor = row->floor;
    uint64_t mask = 0;
    if (updating) {
        const double *restrict u = row->u + first, *restrict v = row->v + first;
        double *restrict values = row->updated + first;
        UNROLL(16)
        for (uint64_t k = 0; k < count; k++) {
            const double value = values[k] + (x * u[k] + y * v[k]);
            values[k] = value;
            mask |= (uint64_t)(fabs(value * scale[k]) >= floor) << k;
        }
    } else {
        for (uint64_t k = 0; k < count; k++)
            mask |= (uint64_t)(fabs(row->values[first + k] * scale[k]) >= floor) << k;
    }
    return mask;
}

/* Most masks have a few bits. Writing that many in any case saves a mispredicted branch. */
VECTOR_INLINE Edge *list_columns(Edge *next, uint64_t mask, size_t first)
{
    Edge *const end = next + __builtin_popcountll(mask);
    do {
        UNROLL(HITS_AT_ONCE)
        for (int i = 0; i < HITS_AT_ONCE; i++, mask &= mask - 1)
            next++->b = (uint32_t)first + (uint32_t)__builtin_ctzll(mask | 1ULL << 63);
    } while (mask);
    return end;
}

/* Returns the end of the pairs that may reach the floor, with only their `b` filled in. */
VECTOR_INLINE Edge *pass_columns(const Row *row, size_t first, size_t end, bool updating,
                                 Edge *next)
{
    const size_t odd = (end - first) % BLOCK; /* taken first, which aligns the rest as the row is */
    next = list_columns(next, pass_block(row, first, odd, updating), first);
    for (first += odd; first < end; first += BLOCK)
        next = list_columns(next, pass_block(row, first, BLOCK, updating), first);
    return next;
}

/* Fills in the pairs from the end of the list up to `end`, and keeps those that reach the floor. */
VECTOR_INLINE void confirm_hits(const Ranking *ranking, uint32_t a, const Edge *end, PairList *list)
{
    const Scores scores = ranking->scores;
    const double *values = scores.values + (size_t)a * scores.nodes, floor = ranking->floor;
    size_t count = list->count;
    for (const Edge *hit = list->pairs + count; hit < end; hit++) {
        const uint32_t b = hit->b;
        const double value = values[b] * (scores.scale[a] * scores.scale[b]);
        const double strength = scores.positive ? value : fabs(value);
        list->pairs[count] = (Edge){a, b};
        list->strengths[count] = strength;
        count += strength >= floor;
    }
    list->count = count;
}

/* The masks use a floor lowered past any rounding. Without a list they use NAN, which no value
 * reaches whatever its scale. */
VECTOR_CLONES static void pass_over_row(const Pass *pass, uint32_t a, PairList *list)
{
    const RankTwo *update = pass->update;
    const size_t nodes = pass->nodes, first = (size_t)a + 1;
    Edge unused[HITS_AT_ONCE], *hits = list ? list->pairs + list->count : unused;
    Row row = {.floor = NAN};
    if (list) {
        row.values = pass->ranking->scores.values + a * nodes;
        row.scale = pass->ranking->scores.scale;
        row.floor = pass->ranking->floor / row.scale[a] * (1 - 1e-12);
    }
    if (update && (update->x[a] != 0 || update->y[a] != 0)) {
        row.updated = update->matrix + a * nodes;
        row.scale = list ? row.scale : update->u;
        row.u = update->u;
        row.v = update->v;
        row.x = update->x[a];
        row.y = update->y[a];
        hits = pass_columns(&row, first, nodes, true, hits);
    } else if (list) {
        hits = pass_columns(&row, first, nodes, false, hits);
    }
    if (list)
        confirm_hits(pass->ranking, a, hits, list);
}

/* Parts have equal areas of the triangle. */
static uint32_t first_row(const Pass *pass, size_t part)
{
    return (uint32_t)(pass->nodes * (1 - sqrt(1 - (double)part / (double)pass->parts)));
}

static void pass_over_part(void *context, size_t part, unsigned lane)
{
    (void)lane;
    Pass *pass = context;
    Ranking *ranking = pass->ranking;
    PairList list = ranking ? ranking->parts[part] : (PairList){0}; /* off shared cache lines */
    list.count = 0;
    const unsigned mode = vector_flush_denormals();
    const uint32_t end = first_row(pass, part + 1);
    for (uint32_t row = first_row(pass, part); row < end; row++) {
        const bool scanning =
            ranking && reserve_pairs(&pass->memory, &list, list.count + pass->nodes + HITS_AT_ONCE);
        pass_over_row(pass, row, scanning ? &list : NULL);
    }
    vector_restore_denormals(mode);
    if (ranking)
        ranking->parts[part] = list;
}

/* The allocator would otherwise keep the memory. */
static void give_back(PairList *list)
{
    pair_list_free(list);
    malloc_trim(0);
}

static void run_pass(Task *task, Pass *pass)
{
    const size_t wanted = 4 * (size_t)pool_lanes(task->pool);
    pass->parts = pass->nodes < PARALLEL_NODES ? 1
                  : wanted < RANKING_PARTS     ? wanted
                                               : RANKING_PARTS;
    Ranking *ranking = pass->ranking;
    if (ranking && ranking->held.capacity > RANKING_PARTS * LARGE_PART / 4)
        give_back(&ranking->held); /* or it would be held twice */
    pool_run(task->pool, pass->parts, pass_over_part, pass);
    if (!ranking)
        return;
    size_t total = 0;
    for (size_t part = 0; part < pass->parts; part++)
        total += ranking->parts[part].count;
    ranking->held.count = 0;
    reserve_pairs(&pass->memory, &ranking->held, total);
    for (size_t part = 0; part < pass->parts; part++) {
        append_pairs(&pass->memory, &ranking->held, &ranking->parts[part]);
        if (ranking->parts[part].capacity > LARGE_PART)
            give_back(&ranking->parts[part]);
    }
    ranking->current = task_alive(&pass->memory);
    ranking->next_floor = ranking->floor;
}

void ranking_update(Task *task, Ranking *ranking, const RankTwo *update)
{
    Pass pass = {.nodes = update->size, .update = update};
    if (ranking && ranking->current) {
        pass.ranking = ranking;
        ranking->floor = ranking->next_floor;
    }
    run_pass(task, &pass);
}

bool ranking_hold_strength(Task *task, Ranking *ranking, double strength)
{
    if (ranking->current && ranking->floor <= strength)
        return true;
    Pass pass = {.ranking = ranking, .nodes = ranking->scores.nodes};
    ranking->floor = strength;
    run_pass(task, &pass);
    return ranking->current || TASK_FAIL_AS(task, FAILURE_SYSTEM, "%s", pass.memory.message);
}

static bool reserve_scratch(Task *task, Ranking *ranking, size_t count)
{
    return memory_reserve(task, &ranking->scratch, &ranking->scratch_capacity, count,
                          sizeof(double));
}

/* A floor that about `count` pairs reach, judged from a sample. */
static bool guess_floor(Task *task, Ranking *ranking, size_t count, double *floor)
{
    const uint32_t nodes = ranking->scores.nodes;
    const size_t pairs = pair_count(nodes);
    *floor = SCORE_TIE;
    if (count >= pairs)
        return true;
    const size_t hits = count < 16 * SAMPLE_HITS ? count / 16 + 1 : SAMPLE_HITS;
    const size_t samples = hits * pairs / count;
    if (!reserve_scratch(task, ranking, samples))
        return false;
    Random random = random_seeded(count, STREAM_START, 0);
    for (size_t i = 0; i < samples; i++) {
        const uint32_t a = (uint32_t)random_below(&random, nodes);
        const uint32_t b = (uint32_t)random_below(&random, nodes - 1);
        const double strength = scores_strength(&ranking->scores, a, b + (b >= a));
        ranking->scratch[i] = strength > 0 ? strength : 0;
    }
    const double sampled = select_largest(ranking->scratch, samples, hits, ranking->scratch);
    *floor = fmax(SCORE_TIE, sampled - 2 * SCORE_TIE);
    return true;
}

static size_t count_reaching(const PairList *list, double strength)
{
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++)
        count += list->strengths[i] >= strength;
    return count;
}

static bool holds_count(const Ranking *ranking, size_t count)
{
    return ranking->current &&
           (ranking->floor <= SCORE_TIE ||
            count_reaching(&ranking->held, ranking->floor + SCORE_TIE) >= count);
}

bool ranking_hold_count(Task *task, Ranking *ranking, size_t count)
{
    for (size_t aim = count + count / 3 + 64; !holds_count(ranking, count); aim *= 2) {
        double floor;
        if (!guess_floor(task, ranking, aim, &floor) ||
            !ranking_hold_strength(task, ranking, floor))
            return false;
    }
    return true;
}

static bool select_held(Task *task, Ranking *ranking, size_t rank, double *strength)
{
    const PairList *held = &ranking->held;
    if (!reserve_scratch(task, ranking, held->count))
        return false;
    *strength = select_largest(held->strengths, held->count, rank, ranking->scratch);
    return true;
}

bool ranking_strength_at(Task *task, Ranking *ranking, size_t rank, double *strength)
{
    if (!ranking_hold_count(task, ranking, rank))
        return false;
    const size_t available = ranking->floor < SCORE_TIE ? count_reaching(&ranking->held, SCORE_TIE)
                                                        : ranking->held.count;
    *strength = NAN;
    return rank == 0 || available == 0 ||
           select_held(task, ranking, rank < available ? rank : available, strength);
}

bool ranking_expect(Task *task, Ranking *ranking, size_t count)
{
    if (ranking->next_floor != ranking->floor || ranking->held.count <= count + count / 2 + 128)
        return true;
    double strength;
    if (!select_held(task, ranking, count + count / 4 + 64, &strength))
        return false;
    ranking->next_floor = fmax(SCORE_TIE, strength - 2 * SCORE_TIE);
    return true;
}

bool ranking_sorted(Task *task, const Ranking *ranking, PairList *sorted)
{
    *sorted = (PairList){0};
    if (append_pairs(task, sorted, &ranking->held) &&
        select_sort(task, sorted->strengths, sorted->pairs, sorted->count))
        return true;
    pair_list_free(sorted);
    return false;
}
