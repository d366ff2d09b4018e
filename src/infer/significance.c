#include "linklens/infer/significance.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/infer/estimate_detail.h"
#include "linklens/infer/rows.h"
#include "linklens/infer/significance_detail.h"

const char *const ROWS_NAMES[] = {"auto", "independent", "series", NULL};
const char *const TEST_NAMES[] = {"auto", "analytic", "surrogate", "bootstrap", NULL};

enum { PAIRS_FOR_MEDIAN = 200, LEAST_RESAMPLES = 2 };

bool significance_check(Task *task, const Estimate *estimate, const Observations *observations,
                        const TestOptions *options)
{
    const UsualTest usual = estimate->detail->plan.method->usual_test;
    const bool resampling = options->test == TEST_SURROGATE || options->test == TEST_BOOTSTRAP;
    if (options->test == TEST_ANALYTIC && (usual == USUAL_SURROGATES || usual == USUAL_MINIMUM))
        return TASK_FAIL(task, "%s has no analytic test; use --test auto, surrogate or bootstrap",
                         MEASURE_NAMES[estimate->options.measure]);
    if ((resampling || usual == USUAL_SURROGATES) && options->resamples < LEAST_RESAMPLES)
        return TASK_FAIL(task, "--resamples must be at least %d", LEAST_RESAMPLES);
    return !resampling || estimate_check_rows(task, estimate, observations,
                                              options->test == TEST_SURROGATE ? "--test surrogate"
                                                                              : "--test bootstrap");
}

static Decider choose_decider(const Significance *significance)
{
    const Estimate *estimate = significance->estimate;
    const TestOptions *options = &significance->options;
    const UsualTest usual = estimate->detail->plan.method->usual_test;
    if (!isnan(estimate->penalty))
        return DECIDER_LASSO;
    if (options->test == TEST_SURROGATE || usual == USUAL_SURROGATES)
        return DECIDER_SURROGATES;
    if (usual == USUAL_MINIMUM)
        return DECIDER_MINIMUM;
    if (estimate->shrinkage > 0)
        return pair_count(estimate->nodes) >= PAIRS_FOR_MEDIAN ? DECIDER_MEDIAN : DECIDER_MINIMUM;
    if (usual == USUAL_T_TEST && !(estimate->samples > estimate->nodes))
        return DECIDER_MINIMUM;
    if (usual == USUAL_T_TEST && options->test == TEST_BOOTSTRAP &&
        options->rows == ROWS_INDEPENDENT)
        return DECIDER_BOOTSTRAP;
    return DECIDER_ANALYTIC;
}

static bool run_surrogates(Task *task, Significance *significance, const Series *series)
{
    const MeasurePlan *measure = &significance->estimate->detail->plan;
    const TestOptions *options = &significance->options;
    significance->surrogate_kind = options->rows == ROWS_INDEPENDENT ? SURROGATE_SHUFFLE
                                   : measure->method->shifts         ? SURROGATE_SHIFT
                                                                     : SURROGATE_PHASES;
    Surrogates *surrogates = surrogates_create(task, measure, series, significance->surrogate_kind);
    const DrawPlan plan = {surrogates_draw,    surrogates,    "surrogates",
                           options->resamples, options->seed, STREAM_SURROGATES};
    Draws draws = {0};
    const bool ok = surrogates && draws_make(task, significance->estimate, &plan, &draws) &&
                    law_from_surrogates(task, &draws, &significance->law);
    surrogates_destroy(surrogates);
    free(draws.values);
    return ok;
}

static bool find_law(Task *task, Significance *significance, const Series *series)
{
    Law *law = &significance->law;
    law->parts = significance->estimate->detail->plan.method->parts;
    switch (significance->decider) {
    case DECIDER_ANALYTIC:
        return freedom_law(task, &significance->freedom, law);
    case DECIDER_MEDIAN:
        return law_from_median(task, significance->estimate, law);
    case DECIDER_SURROGATES:
        return run_surrogates(task, significance, series);
    case DECIDER_BOOTSTRAP:
        law->kind = LAW_NORMAL;
        return law_adopt_weights(law, significance->bootstrap.draws.pairs,
                                 bootstrap_precisions(task, &significance->bootstrap));
    default:
        return true;
    }
}

static bool run_test(Task *task, Significance *significance, const Observations *observations,
                     Notes *notes)
{
    const Estimate *estimate = significance->estimate;
    const Series series = {observations, estimate->detail->scalings};
    TestOptions *options = &significance->options;
    if (observations && series.scalings && !estimate->detail->pairwise) {
        if (!rows_decide(task, &series, estimate, &options->rows, notes))
            return false;
    } else {
        if (options->rows == ROWS_SERIES &&
            !notes_add(task, notes, "--rows series has no effect without complete observations"))
            return false;
        options->rows = ROWS_AUTO;
    }
    significance->decider = choose_decider(significance);
    return freedom_create(task, estimate, options->rows == ROWS_SERIES ? &series : NULL,
                          &significance->freedom) &&
           (options->test != TEST_BOOTSTRAP ||
            bootstrap_run(task, estimate, &series, options, &significance->bootstrap)) &&
           find_law(task, significance, &series) &&
           significance_note_test(task, significance, notes);
}

Significance *significance_create(Task *task, const Estimate *estimate,
                                  const Observations *observations, const TestOptions *options,
                                  Notes *notes)
{
    Significance *significance = significance_check(task, estimate, observations, options)
                                     ? memory_zeroed(task, 1, sizeof *significance)
                                     : NULL;
    if (!significance)
        return NULL;
    significance->estimate = estimate;
    significance->options = *options;
    if (run_test(task, significance, observations, notes))
        return significance;
    significance_destroy(significance);
    return NULL;
}

void significance_destroy(Significance *significance)
{
    if (!significance)
        return;
    free(significance->freedom.profiles);
    law_free(&significance->law);
    bootstrap_free(&significance->bootstrap);
    free(significance->edges.items);
    free(significance);
}

bool significance_decide(Task *task, Significance *significance, const Level *level,
                         Decision *decision, Notes *notes)
{
    const Estimate *estimate = significance->estimate;
    const Law *law = &significance->law;
    EdgeList *edges = &significance->edges;
    significance->level = *level;
    if (isnan(level->direct_min))
        significance->level.direct_min = estimate->detail->plan.method->direct_min;
    Decision made = {.rows = significance->options.rows,
                     .tested = significance->decider >= DECIDER_ANALYTIC,
                     .resampled = significance->bootstrap.draws.count > 0,
                     .critical_p = NAN,
                     .critical = NAN};
    if (significance->decider == DECIDER_MINIMUM)
        made.critical = significance->level.direct_min;
    if (!(made.tested ? correction_select(task, estimate, law, level, edges, &made.critical_p)
                      : correction_select_by_size(task, estimate, fmax(0, made.critical), edges)))
        return false;
    if (made.tested)
        made.critical = law_critical(law, law->weight, made.critical_p);
    made.edges = edges->items;
    made.edge_count = edges->count;
    *decision = significance->decision = made;
    return significance_note_decision(task, significance, notes);
}

static size_t index_of(const Significance *significance, uint32_t a, uint32_t b)
{
    return pair_index(significance->estimate->nodes, a < b ? a : b, a < b ? b : a);
}

static double value_of(const Significance *significance, uint32_t a, uint32_t b)
{
    return significance->estimate->partial[(size_t)a * significance->estimate->nodes + b];
}

/* tanh(atanh(v) + m) = (v + tanh m) / (1 + v tanh m). */
static PairEvidence interval_of(const Significance *significance, size_t pair, double value)
{
    const Bootstrap *bootstrap = &significance->bootstrap;
    const Law *law = &significance->law;
    PairEvidence evidence = {NAN, NAN, NAN, NAN};
    if (significance->decision.resampled) {
        evidence.lower = bootstrap->lower[pair] * bootstrap->draws.step;
        evidence.upper = bootstrap->upper[pair] * bootstrap->draws.step;
    } else if (significance->decision.tested) {
        const double margin = tanh(law_margin(law, law_weight(law, pair)));
        evidence.lower = fmax(law->parts == 1 ? -1 : 0, (value - margin) / (1 - value * margin));
        evidence.upper = fmin(1, (value + margin) / (1 + value * margin));
    }
    return evidence;
}

PairEvidence significance_pair(const Significance *significance, uint32_t a, uint32_t b)
{
    if (a == b)
        return (PairEvidence){NAN, NAN, NAN, NAN};
    const Decision *decision = &significance->decision;
    const Law *law = &significance->law;
    const size_t pair = index_of(significance, a, b);
    const double value = value_of(significance, a, b), weight = law_weight(law, pair);
    PairEvidence evidence = interval_of(significance, pair, value);
    if (decision->tested)
        evidence.p = law_p(law, weight, value);
    if (decision->resampled) {
        const double least = decision->tested ? law_critical(law, weight, decision->critical_p)
                                              : fmax(0, decision->critical);
        evidence.stability =
            isnan(least) ? 0 : bootstrap_share(&significance->bootstrap, pair, least);
    }
    return evidence;
}

bool significance_is_indirect(const Significance *significance, uint32_t a, uint32_t b,
                              double bivariate)
{
    if (!significance->decision.tested)
        return true;
    if (significance->estimate->shrinkage == 1) /* the values are 0 whatever the data */
        return false;
    const PairEvidence evidence =
        interval_of(significance, index_of(significance, a, b), value_of(significance, a, b));
    return fabs(evidence.lower) < fabs(bivariate) && fabs(evidence.upper) < fabs(bivariate);
}

double significance_given_p(const Significance *significance, uint32_t a, uint32_t b, double value,
                            size_t given)
{
    const Freedom *freedom = &significance->freedom;
    const double weight = freedom->budget > 0 ? freedom_of_pair(freedom, a, b, given) : 0;
    return weight > 0 && !isnan(value) ? law_p(&(Law){.kind = freedom->kind}, weight, value) : NAN;
}
