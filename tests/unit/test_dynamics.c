/* Simulated series against the model that made them, and the pipeline null. */
#include "linklens/base/matrix.h"
#include "linklens/base/pool.h"
#include "linklens/infer/pipeline.h"
#include "support/analysis.h"

#include <gsl/gsl_statistics_double.h>

/* The largest error of any bivariate or partial value, against (I - R)^-1 and R. */
static double worst_error(Analysis *analysis)
{
    const uint32_t n = analysis->network.nodes;
    double *covariance = matrix_create(analysis->task, n);
    assert_done(analysis->task, covariance);
    for (uint32_t a = 0; a < n; a++)
        for (uint32_t b = a; b < n; b++)
            covariance[a * n + b] = a == b ? 1 : -network_weight(&analysis->network, a, b);
    assert_true(matrix_invert(analysis->task, n, covariance));
    analysis_run(analysis);
    const Estimate *estimate = &analysis->estimate;
    double worst = 0;
    for (uint32_t a = 0; a < n; a++)
        for (uint32_t b = a + 1; b < n; b++) {
            const double r =
                covariance[a * n + b] / sqrt(covariance[a * n + a] * covariance[b * n + b]);
            const double weight = network_weight(&analysis->network, a, b);
            const bool moduli = estimate->complex_partial;
            worst = fmax(worst, fabs(estimate->bivariate[a * n + b] - (moduli ? fabs(r) : r)));
            worst =
                fmax(worst, fabs(estimate->partial[a * n + b] - (moduli ? fabs(weight) : weight)));
        }
    free(covariance);
    analysis_destroy(analysis);
    return worst;
}

TEST(gaussian_rows_have_the_model_s_covariance)
{
    static const char *const GENERATORS[] = {"complete:n=5,w=-0.4", "ring:n=60,w=0.45",
                                             "er:n=70,m=120,weights=uniform,negative=0.3"};
    for (size_t at = 0; at < COUNT_OF(GENERATORS); at++) {
        Analysis *analysis = analysis_of_model(GENERATORS[at], DYNAMICS_GAUSSIAN, 40000, 1);
        assert_between(worst_error(analysis), 0, 5 / sqrt(40000));
    }
}

TEST(coherence_converges_under_ar)
{
    for (size_t samples = 2000; samples <= 200000; samples *= 10) {
        Analysis *analysis =
            analysis_of_model("ring:n=6,w=0.4,negative=0.3", DYNAMICS_AR, samples, 1);
        assert_near(gsl_stats_lag1_autocorrelation(analysis_column(analysis, 2), 1, samples), 0.7,
                    3 / sqrt((double)samples));
        analysis->options.measure = MEASURE_COHERENCE;
        assert_between(worst_error(analysis), 0, 7 / sqrt((double)samples));
    }
}

/* The new links move the hand-over from the sparse factorisation to the dense one. */
TEST(small_edits_change_the_data_little)
{
    Analysis *analysis = analysis_of_model("ring:n=64,w=0.3", DYNAMICS_AR, 50, 1);
    Task *task = analysis->task;
    for (uint32_t node = 1; node < 40; node++)
        assert_done(task, network_set(task, &analysis->network, node, 60, 1e-8));
    Observations edited;
    assert_done(task, dynamics_simulate(task, &analysis->network,
                                        &(Simulation){DYNAMICS_AR, 100, 0.7, 1}, &edited));
    for (size_t column = 0; column < 64; column++)
        for (size_t t = 0; t < 50; t++)
            assert_near(edited.values[column * 100 + t], analysis_column(analysis, column)[t],
                        1e-6);
    free(edited.values);
    analysis_destroy(analysis);
}

TEST(three_roessler_oscillators)
{
    enum { SEEDS = 15 };
    double bivariate[2][SEEDS], partial[2][SEEDS], linked[2][SEEDS];
    for (size_t seed = 0; seed < SEEDS; seed++) {
        Analysis *analysis =
            analysis_of_model("star:n=3,w=0.1", DYNAMICS_ROESSLER, 20000, seed + 1);
        analysis->test.resamples = 2;
        for (size_t measure = 0; measure < 2; measure++) {
            analysis->options.measure = measure ? MEASURE_RECURRENCE : MEASURE_PHASE;
            analysis_run(analysis);
            bivariate[measure][seed] = analysis->estimate.bivariate[1 * 3 + 2];
            partial[measure][seed] = fabs(analysis->estimate.partial[1 * 3 + 2]);
            linked[measure][seed] = analysis->estimate.partial[1];
        }
        analysis_destroy(analysis);
    }
    for (size_t measure = 0; measure < 2; measure++) {
        assert_between(gsl_stats_median(bivariate[measure], 1, SEEDS), 0.45, 0.75);
        assert_between(gsl_stats_median(partial[measure], 1, SEEDS), 0, 0.25);
        assert_between(gsl_stats_median(linked[measure], 1, SEEDS), 0.35, 0.7);
    }
}

TEST(impossible_simulations_are_refused)
{
    Analysis *analysis = analysis_of_model("chain:n=2,w=-0.9", DYNAMICS_GAUSSIAN, 3, 1);
    Task *task = analysis->task;
    static const struct {
        Simulation simulation;
        const char *message;
    } CASES[] = {{{DYNAMICS_ROESSLER, 100, 0, 1}, "diverge"},
                 {{DYNAMICS_AR, 100, 1, 1}, "--memory"},
                 {{DYNAMICS_GAUSSIAN, 2, 0, 1}, "--samples must be from 3"}};
    Observations observations;
    for (size_t at = 0; at < COUNT_OF(CASES); at++)
        assert_refused(
            task, dynamics_simulate(task, &analysis->network, &CASES[at].simulation, &observations),
            CASES[at].message);
    analysis_destroy(analysis);
}

/* Short, smooth series cluster by chance, and long white ones hardly do. A uniform graph's
 * clustering is its density. */
TEST(the_pipeline_null_keeps_chance_clustering)
{
    enum { NODES = 80, LINKS = 351 };
    const size_t links[] = {0, LINKS / 2, LINKS};
    const NullPlan plan = {NODES, 20, 1, links, COUNT_OF(links)};
    const double density = (double)LINKS / (double)pair_count(NODES);
    NullStats stats[COUNT_OF(links)], again[COUNT_OF(links)];
    Analysis *analysis = analysis_of_model("empty:n=80", DYNAMICS_GAUSSIAN, 5000, 1);
    Task *task = analysis->task;
    Observations *observations = &analysis->observations;
    analysis_run(analysis);
    for (PipelineRank rank = PIPELINE_MAGNITUDE; rank <= PIPELINE_PARTIAL; rank++) {
        assert_done(task,
                    pipeline_nulls(task, observations, &analysis->estimate, rank, &plan, stats));
        assert_between(stats[2].clustering / density, 0.9, 1.2);
        assert_between(stats[1].clustering / density, 0.35, 0.65);
    }
    free(observations->values);
    assert_done(task, dynamics_simulate(task, &analysis->network,
                                        &(Simulation){DYNAMICS_AR, 200, 0.9, 1}, observations));
    analysis_run(analysis);
    assert_done(task, pipeline_nulls(task, observations, &analysis->estimate, PIPELINE_MAGNITUDE,
                                     &plan, stats));
    assert_between(stats[2].clustering / density, 2.1, 3.1);
    task->pool = pool_create(2);
    assert_done(task, pipeline_nulls(task, observations, &analysis->estimate, PIPELINE_MAGNITUDE,
                                     &plan, again));
    assert_near(again[2].clustering, stats[2].clustering, 1e-14);
    assert_refused(
        task, pipeline_nulls(task, NULL, &analysis->estimate, PIPELINE_MAGNITUDE, &plan, stats),
        "--null pipeline needs observations");
    analysis_destroy(analysis);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gaussian_rows_have_the_model_s_covariance),
        cmocka_unit_test(coherence_converges_under_ar),
        cmocka_unit_test(small_edits_change_the_data_little),
        cmocka_unit_test(three_roessler_oscillators),
        cmocka_unit_test(impossible_simulations_are_refused),
        cmocka_unit_test(the_pipeline_null_keeps_chance_clustering),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
