/* Every correction compares the k-th smallest p with a limit that rises with k. A count of the
 * pairs that could pass bounds k, which lowers the limit, which lowers the count; only the few
 * that survive this get an exact p. */
#include "linklens/infer/correction.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"

const char *const CORRECTION_NAMES[] = {"fdr", "holm", "bonferroni", "none", NULL};

enum { SCREENINGS = 3 };

/* A value that is printed as the minimum counts as reaching it. */
static const double SIZE_TIE = 1e-12;

static double limit_at(const Level *level, size_t rank, size_t pairs)
{
    const double k = rank ? (double)rank : 1, all = (double)pairs;
    switch (level->correction) {
    case CORRECTION_FDR:
        return level->alpha * k / all;
    case CORRECTION_HOLM:
        return level->alpha / (all - k + 1);
    case CORRECTION_BONFERRONI:
        return level->alpha / all;
    default:
        return level->alpha;
    }
}

static bool reserve_row(Task *task, EdgeList *edges, size_t nodes)
{
    return memory_reserve(task, &edges->items, &edges->capacity, edges->count + nodes,
                          sizeof(Edge));
}

static bool passes(const Law *law, size_t pair, double value, double screen)
{
    const double square = value * value;
    return law_weight(law, pair) * square >= screen * (1 - square);
}

static bool gather(Task *task, const Estimate *estimate, const Law *law, double screen,
                   EdgeList *edges)
{
    const uint32_t n = estimate->nodes;
    size_t pair = 0;
    edges->count = 0;
    for (uint32_t a = 0; a < n; a++) {
        if (!reserve_row(task, edges, n))
            return false;
        const double *row = estimate->partial + (size_t)a * n;
        size_t count = edges->count;
        for (uint32_t b = a + 1; b < n; b++) {
            edges->items[count] = (Edge){a, b};
            count += passes(law, pair++, row[b], screen);
        }
        edges->count = count;
    }
    return true;
}

static double value_of(const Estimate *estimate, Edge edge)
{
    return estimate->partial[(size_t)edge.a * estimate->nodes + edge.b];
}

static void narrow(const Estimate *estimate, const Law *law, double screen, EdgeList *edges)
{
    size_t kept = 0;
    for (size_t at = 0; at < edges->count; at++) {
        const Edge edge = edges->items[kept] = edges->items[at];
        kept += passes(law, pair_index(estimate->nodes, edge.a, edge.b), value_of(estimate, edge),
                       screen);
    }
    edges->count = kept;
}

/* The first rank whose limit admits p, or most + 1. */
static size_t rank_needed(const Level *level, double p, size_t most, size_t pairs)
{
    size_t low = 1, high = most + 1;
    if (p <= limit_at(level, 1, pairs))
        return 1;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (p <= limit_at(level, middle, pairs))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* The k-th smallest p is within its limit when k or more need no higher rank. Holm stops at the
 * first k that fails; Benjamini and Hochberg take the last that holds. */
static size_t count_passing(const Level *level, const size_t *needing, size_t most)
{
    size_t passing = 0;
    for (size_t rank = 1, within = 0; rank <= most; rank++) {
        within += needing[rank];
        if (within >= rank)
            passing = rank;
        else if (level->correction == CORRECTION_HOLM)
            break;
    }
    return passing;
}

static bool keep_significant(Task *task, const Estimate *estimate, const Law *law,
                             const Level *level, EdgeList *edges, double *critical_p)
{
    const size_t most = edges->count, pairs = pair_count(estimate->nodes);
    double *p = memory_aligned(task, most, sizeof *p);
    size_t *needing = memory_zeroed(task, most + 2, sizeof *needing);
    bool ok = p && needing;
    for (size_t at = 0; ok && at < most; at++) {
        const Edge edge = edges->items[at];
        p[at] = law_p(law, law_weight(law, pair_index(estimate->nodes, edge.a, edge.b)),
                      value_of(estimate, edge));
        needing[rank_needed(level, p[at], most, pairs)]++;
        ok = task_alive(task);
    }
    edges->count = 0;
    if (ok)
        *critical_p = limit_at(level, count_passing(level, needing, most), pairs);
    for (size_t at = 0; ok && at < most; at++)
        if (p[at] <= *critical_p)
            edges->items[edges->count++] = edges->items[at];
    free(p);
    free(needing);
    return ok;
}

bool correction_select(Task *task, const Estimate *estimate, const Law *law, const Level *level,
                       EdgeList *edges, double *critical_p)
{
    const size_t pairs = pair_count(estimate->nodes);
    if (!gather(task, estimate, law, law_screen(law, limit_at(level, pairs, pairs)), edges))
        return false;
    for (size_t round = 0; round < SCREENINGS; round++)
        narrow(estimate, law, law_screen(law, limit_at(level, edges->count, pairs)), edges);
    return keep_significant(task, estimate, law, level, edges, critical_p);
}

bool correction_select_by_size(Task *task, const Estimate *estimate, double least, EdgeList *edges)
{
    const uint32_t n = estimate->nodes;
    edges->count = 0;
    for (uint32_t a = 0; a < n; a++) {
        if (!reserve_row(task, edges, n))
            return false;
        for (uint32_t b = a + 1; b < n; b++) {
            const double size = fabs(value_of(estimate, (Edge){a, b}));
            if (size > 0 && size >= least - SIZE_TIE)
                edges->items[edges->count++] = (Edge){a, b};
        }
    }
    return true;
}
