/* Every step of a sweep is a prefix of the pairs sorted by strength. */
#include "linklens/app/stages.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"

static const double LEAST_REACH = 0.3;

typedef struct {
    PairList sorted;
    size_t count;
    size_t *links;
    Metrics *metrics;
    NullStats *nulls;
} Sweep;

/* With a ranking of its own, since the live one should stay small. */
static bool sort_pairs(Task *task, const Results *results, size_t most, PairList *sorted)
{
    Ranking ranking = {0};
    ranking_reset(&ranking, &results->ranking.scores);
    const bool ok = task_progress(task, "sweeping", -1) &&
                    ranking_hold_count(task, &ranking, most) &&
                    ranking_sorted(task, &ranking, sorted);
    ranking_free(&ranking);
    return ok;
}

static void cut_steps(const Results *results, const Sweep *sweep, double density, SweepStep *steps)
{
    const PairList *sorted = &sweep->sorted;
    const double pairs = (double)pair_count(results->visible);
    Tally tally = {0};
    for (size_t step = 0, kept = 0; step < sweep->count; step++) {
        const double asked = round(density * (double)(step + 1) / (double)sweep->count * pairs);
        const size_t rank = (size_t)fmin(asked, (double)sorted->count), before = kept;
        const double threshold = rank ? sorted->strengths[rank - 1] : NAN;
        while (kept < sorted->count && sorted->strengths[kept] >= threshold - SCORE_TIE)
            kept++;
        results_tally(results, sorted->pairs + before, kept - before, &tally);
        sweep->links[step] = kept;
        steps[step] = (SweepStep){threshold, (double)kept / pairs, .tally = tally};
    }
}

static bool draw_nulls(Task *task, const Results *results, const Sweep *sweep, size_t count)
{
    const NullPlan plan = {results->visible, count, results_null_seed(results), sweep->links,
                           sweep->count};
    const NullModel model = results_null_model(results, GRAPH_BIVARIATE);
    if (count > 0 && model == NULL_ER)
        return nulls_uniform(task, &plan, sweep->nulls);
    if (count > 0 && model == NULL_PIPELINE)
        return pipeline_nulls(task, results->observations, &results->estimate,
                              results_pipeline_rank(results, GRAPH_BIVARIATE), &plan, sweep->nulls);
    for (size_t step = 0; step < sweep->count; step++) {
        sweep->nulls[step] = (NullStats){.count = 0};
        if (step > 0 && sweep->links[step] == sweep->links[step - 1])
            sweep->nulls[step] = sweep->nulls[step - 1];
        else if (count > 0 &&
                 !nulls_rewired(task, plan.nodes, sweep->sorted.pairs, sweep->links[step], count,
                                plan.seed, &sweep->nulls[step]))
            return false;
    }
    return true;
}

bool results_sweep(Task *task, Results *results, size_t count, double density, bool judge,
                   SweepStep *steps)
{
    const double pairs = (double)pair_count(results->visible);
    if (isnan(density))
        density = fmin(1, fmax(LEAST_REACH, 2 * (double)results->direct->graph.edge_count / pairs));
    Sweep sweep = {.count = count,
                   .links = memory_zeroed(task, count, sizeof(size_t)),
                   .metrics = memory_zeroed(task, count, sizeof(Metrics)),
                   .nulls = memory_zeroed(task, count, sizeof(NullStats))};
    bool ok = sweep.links && sweep.metrics && sweep.nulls &&
              sort_pairs(task, results, (size_t)ceil(density * pairs), &sweep.sorted);
    if (ok)
        cut_steps(results, &sweep, density, steps);
    ok = ok &&
         metrics_of_prefixes(task, results->visible, sweep.sorted.pairs, sweep.links, count,
                             sweep.metrics) &&
         draw_nulls(task, results, &sweep, judge ? (size_t)results->scene.settings.nulls : 0);
    for (size_t step = 0; ok && step < count; step++) {
        steps[step].metrics = sweep.metrics[step];
        steps[step].judged = small_world_judge(&sweep.metrics[step], &sweep.nulls[step]);
    }
    pair_list_free(&sweep.sorted);
    free(sweep.links);
    free(sweep.metrics);
    free(sweep.nulls);
    return ok;
}
