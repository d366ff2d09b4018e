#include "linklens/model/threshold.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"

static bool keep_from(Task *task, Ranking *ranking, double least, Cut *cut)
{
    const PairList *held = &ranking->held;
    if (!memory_reserve(task, &cut->edges, &cut->capacity, held->count + 1, sizeof(Edge)))
        return false;
    Edge *edges = cut->edges;
    size_t count = 0;
    for (size_t i = 0; i < held->count; i++) {
        edges[count] = held->pairs[i];
        count += held->strengths[i] >= least;
    }
    cut->count = count;
    return true;
}

bool threshold_at_value(Task *task, Ranking *ranking, double value, Cut *cut)
{
    const double least = fmax(value - SCORE_TIE, ranking->scores.positive ? SCORE_TIE : 0);
    const bool held = ranking->current && ranking->floor <= least;
    cut->value = value;
    /* Going a little lower serves the next few steps too. */
    return (held || ranking_hold_strength(task, ranking, least * 0.95)) &&
           keep_from(task, ranking, least, cut);
}

static double least_tied_with(double strength)
{
    return isnan(strength) ? HUGE_VAL : fmax(strength - SCORE_TIE, SCORE_TIE);
}

bool threshold_at_count(Task *task, Ranking *ranking, size_t count, Cut *cut)
{
    return ranking_strength_at(task, ranking, count, &cut->value) &&
           keep_from(task, ranking, least_tied_with(cut->value), cut);
}

static size_t count_above(const PairList *held, double strength)
{
    size_t count = 0;
    for (size_t i = 0; i < held->count; i++)
        count += held->strengths[i] > strength;
    return count;
}

bool threshold_step(Task *task, Ranking *ranking, size_t kept, double change, size_t *count)
{
    const double pairs = (double)pair_count(ranking->scores.nodes);
    const size_t aim = (size_t)fmax(0, fmin(pairs, (double)kept + change));
    double weakest;
    if (!ranking_strength_at(task, ranking, aim > kept ? aim : kept, &weakest))
        return false;
    const size_t most = count_above(&ranking->held, aim > kept ? SCORE_TIE : weakest + SCORE_TIE);
    *count = aim < most ? aim : most;
    return true;
}

bool threshold_for_count(Task *task, Ranking *ranking, size_t count, double *value)
{
    double weakest, next;
    if (!ranking_strength_at(task, ranking, count, &weakest))
        return false;
    const size_t kept = count_above(&ranking->held, nextafter(least_tied_with(weakest), 0));
    if (!ranking_strength_at(task, ranking, kept + 1, &next))
        return false;
    const double above = next < least_tied_with(weakest) ? next + SCORE_TIE : SCORE_TIE;
    *value = isnan(weakest) ? ceil(above * 1000 + 1e-3) / 1000 : weakest;
    for (int digits = 3; !isnan(weakest) && digits <= 9; digits++) {
        const double rounded = floor(weakest * pow(10, digits)) / pow(10, digits);
        if (rounded > above) {
            *value = rounded;
            break;
        }
    }
    return true;
}

/* The strongest pair held outside the direct graph, or 0. */
static double strongest_other(const PairList *held, const Graph *direct)
{
    double strongest = 0;
    for (size_t i = 0; i < held->count; i++)
        if (held->strengths[i] > strongest &&
            !graph_has(direct, held->pairs[i].a, held->pairs[i].b))
            strongest = held->strengths[i];
    return strongest;
}

bool threshold_separation(Task *task, Ranking *ranking, const Graph *direct, Separation *separation)
{
    double weakest = HUGE_VAL, strongest = strongest_other(&ranking->held, direct);
    for (size_t i = 0; i < direct->edge_count; i++) {
        const Edge edge = direct->edges[i];
        const double strength = scores_strength(&ranking->scores, edge.a, edge.b);
        weakest = strength < weakest ? strength : weakest;
    }
    const bool others = direct->edge_count < pair_count(direct->nodes);
    if (others && strongest == 0) {
        if (!ranking_hold_count(task, ranking, direct->edge_count + 1))
            return false;
        strongest = strongest_other(&ranking->held, direct);
    }
    *separation = (Separation){direct->edge_count ? weakest : NAN, others ? strongest : NAN,
                               direct->edge_count && weakest > strongest + SCORE_TIE};
    return true;
}

/* Keeping nothing is wrong on D pairs, so no better cut keeps more than 2 D. */
bool threshold_best(Task *task, Ranking *ranking, const Graph *direct, double *value)
{
    PairList sorted;
    *value = NAN;
    if (direct->edge_count == 0)
        return true;
    if (!ranking_hold_count(task, ranking, 2 * direct->edge_count + 1) ||
        !ranking_sorted(task, ranking, &sorted))
        return false;
    size_t wrong = direct->edge_count, fewest = wrong;
    double widest = 0;
    const double strongest = sorted.count ? sorted.strengths[0] : 0;
    *value = (strongest + fmax(1, 1.001 * strongest)) / 2;
    for (size_t i = 0; i < sorted.count && i < 2 * direct->edge_count; i++) {
        wrong = graph_has(direct, sorted.pairs[i].a, sorted.pairs[i].b) ? wrong - 1 : wrong + 1;
        const double gap =
            sorted.strengths[i] - (i + 1 < sorted.count ? sorted.strengths[i + 1] : 0);
        if (gap > 2 * SCORE_TIE && (wrong < fewest || (wrong == fewest && gap > widest))) {
            fewest = wrong;
            widest = gap;
            *value = sorted.strengths[i] - gap / 2;
        }
    }
    pair_list_free(&sorted);
    return true;
}
