#include "linklens/model/ranking.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/base/pool.h"
#include "linklens/base/vector.h"
#include "linklens/model/select.h"

#include <string.h>

enum {
    BLOCK = 64,           /* pairs tested for one mask */
    PARALLEL_NODES = 256, /* below this one thread is quicker */
    SAMPLE_HITS = 128,    /* sampled pairs expected above a new floor */
    LARGE_PART = 1 << 16  /* a part's buffer is not kept beyond this */
};

typedef struct {
    Ranking *ranking; /* NULL to update only */
    uint32_t nodes;
    size_t parts;
    RowUpdate *update; /* NULL to scan only */
    const void *context;
    Task memory; /* a failure here only leaves the ranking stale */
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

/* Bit k says whether pair k of the block reaches a floor. */
VECTOR_INLINE uint64_t block_mask(const double *values, const double *scale, size_t count,
                                  double floor)
{
    uint64_t mask = 0;
    for (uint64_t k = 0; k < count; k++)
        mask |= (uint64_t)(fabs(values[k] * scale[k]) >= floor) << k;
    return mask;
}

/* The masks use a floor lowered past any rounding; each hit is then tested exactly. */
VECTOR_CLONES static void scan_scores_row(const Scores *scores, uint32_t a, double floor,
                                          PairList *list)
{
    const size_t nodes = scores->nodes;
    const double *values = scores->values + a * nodes, *scale = scores->scale;
    const double row_floor = floor / scale[a] * (1 - 1e-12);
    size_t count = list->count;
    for (size_t first = (size_t)a + 1; first < nodes; first += BLOCK) {
        uint64_t mask = nodes - first >= BLOCK
                            ? block_mask(values + first, scale + first, BLOCK, row_floor)
                            : block_mask(values + first, scale + first, nodes - first, row_floor);
        for (; mask; mask &= mask - 1) {
            const uint32_t b = (uint32_t)first + (uint32_t)__builtin_ctzll(mask);
            const double value = values[b] * (scale[a] * scale[b]);
            const double strength = scores->positive ? value : fabs(value);
            list->pairs[count] = (Edge){a, b};
            list->strengths[count] = strength;
            count += strength >= floor;
        }
    }
    list->count = count;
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
        if (pass->update)
            pass->update(pass->context, row);
        if (ranking && reserve_pairs(&pass->memory, &list, list.count + pass->nodes))
            scan_scores_row(&ranking->scores, row, ranking->floor, &list);
    }
    vector_restore_denormals(mode);
    if (ranking)
        ranking->parts[part] = list;
}

static void run_pass(Task *task, Pass *pass)
{
    const size_t wanted = 4 * (size_t)pool_lanes(task->pool);
    pass->parts = pass->nodes < PARALLEL_NODES ? 1
                  : wanted < RANKING_PARTS     ? wanted
                                               : RANKING_PARTS;
    pool_run(task->pool, pass->parts, pass_over_part, pass);
    Ranking *ranking = pass->ranking;
    if (!ranking)
        return;
    ranking->held.count = 0;
    for (size_t part = 0; part < pass->parts; part++) {
        append_pairs(&pass->memory, &ranking->held, &ranking->parts[part]);
        if (ranking->parts[part].capacity > LARGE_PART)
            pair_list_free(&ranking->parts[part]);
    }
    ranking->current = task_alive(&pass->memory);
    ranking->next_floor = ranking->floor;
}

void ranking_update_rows(Task *task, Ranking *ranking, uint32_t nodes, RowUpdate *update,
                         const void *context)
{
    Pass pass = {.nodes = nodes, .update = update, .context = context};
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
