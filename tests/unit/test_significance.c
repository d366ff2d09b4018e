/* Decisions, intervals and the invariances of every test. */
#include "linklens/base/matrix.h"
#include "linklens/base/pool.h"
#include "support/analysis.h"

#include <gsl/gsl_sort_double.h>
#include <stdio.h>

static Analysis *analysis_of_marks(void)
{
    enum { STUDENTS = 88, SUBJECTS = 5 };
    Analysis *analysis = analysis_of_table(STUDENTS, SUBJECTS);
    FILE *file = fopen("samples/marks.csv", "r");
    char line[80];
    assert_non_null(file);
    assert_non_null(fgets(line, sizeof line, file));
    for (size_t row = 0; row < STUDENTS && fgets(line, sizeof line, file); row++) {
        char *next = line;
        for (size_t column = 0; column < SUBJECTS; column++, next++)
            analysis_column(analysis, column)[row] = strtod(next, &next);
    }
    fclose(file);
    return analysis;
}

static size_t links_under(Analysis *analysis, Correction correction)
{
    analysis->level.correction = correction;
    assert_done(analysis->task, significance_decide(analysis->task, analysis->significance,
                                                    &analysis->level, &analysis->decision, NULL));
    return analysis->decision.edge_count;
}

TEST(the_marks)
{
    Analysis *analysis = analysis_of_marks();
    analysis_run(analysis);
    assert_near(analysis->estimate.bivariate[3], 0.409, 5e-4);
    assert_near(analysis->estimate.partial[3], -0.002, 5e-4);
    assert_int_equal(analysis->decision.rows, ROWS_INDEPENDENT);
    assert_true(analysis_noted(analysis, "sorted by a score"));
    assert_int_equal(links_under(analysis, CORRECTION_FDR), 5);
    assert_int_equal(links_under(analysis, CORRECTION_BONFERRONI), 3);
    assert_int_equal(links_under(analysis, CORRECTION_NONE), 6);
    const double t = 1.98895978; /* the 97.5% point at 83 degrees of freedom */
    assert_near(analysis->decision.critical, t / sqrt(83 + t * t), 1e-8);
    const double z = atanh(analysis->estimate.partial[3]), margin = 1.95996398 / sqrt(82);
    assert_near(significance_pair(analysis->significance, 0, 3).lower, tanh(z - margin), 1e-8);
    assert_near(significance_pair(analysis->significance, 0, 3).upper, tanh(z + margin), 1e-8);
    assert_true(significance_is_indirect(analysis->significance, 0, 3, 0.409));
    assert_false(significance_is_indirect(analysis->significance, 0, 3, 0.2));
    Text text = {0};
    significance_describe(analysis->significance, &text);
    assert_contains(text.bytes, "Pearson correlation over 88 observations");
    assert_contains(text.bytes, "t-test with 83 degrees of freedom");
    assert_contains(text.bytes, "alpha = 0.05 without correction");
    text_free(&text);
    analysis_destroy(analysis);
}

/* The textbook procedures, on all p-values sorted. */
static void assert_corrections(Analysis *analysis)
{
    enum { NODES = 24, PAIRS = NODES * (NODES - 1) / 2 };
    const double alpha = analysis->level.alpha;
    double p[PAIRS];
    analysis_run(analysis);
    for (uint32_t a = 0; a < NODES; a++)
        for (uint32_t b = a + 1; b < NODES; b++)
            p[pair_index(NODES, a, b)] = analysis_p(analysis, a, b);
    gsl_sort(p, 1, PAIRS);
    size_t fdr = 0, holm = 0, bonferroni = 0, none = 0;
    for (size_t k = 0; k < PAIRS; k++) {
        fdr = p[k] <= alpha * (double)(k + 1) / PAIRS ? k + 1 : fdr;
        holm += holm == k && p[k] <= alpha / (double)(PAIRS - k);
        bonferroni += p[k] <= alpha / PAIRS;
        none += p[k] <= alpha;
    }
    assert_true(fdr > 0);
    assert_int_equal(links_under(analysis, CORRECTION_FDR), fdr);
    assert_int_equal(links_under(analysis, CORRECTION_HOLM), holm);
    assert_int_equal(links_under(analysis, CORRECTION_BONFERRONI), bonferroni);
    assert_int_equal(links_under(analysis, CORRECTION_NONE), none);
}

TEST(corrections_equal_the_textbook_ones_under_every_law)
{
    for (uint64_t seed = 1; seed <= 4; seed++) {
        Analysis *analysis =
            analysis_of_model("er:n=24,m=50,weights=uniform", DYNAMICS_AR, 800, seed);
        analysis->level.alpha = 0.05 * (double)(seed * seed);
        assert_corrections(analysis);
        analysis->options.measure = MEASURE_COHERENCE;
        assert_corrections(analysis);
        analysis->options.measure = MEASURE_CORRELATION;
        analysis->options.shrink = 0.2;
        assert_corrections(analysis);
        analysis->test.test = TEST_SURROGATE;
        assert_corrections(analysis);
        analysis_destroy(analysis);
    }
}

/* On normal rows the bootstrap must agree with Fisher's approximation. */
TEST(bootstrap_intervals_and_stability)
{
    Analysis *analysis = analysis_of_model("chain:n=4,w=0.3", DYNAMICS_GAUSSIAN, 2000, 1);
    analysis->level.correction = CORRECTION_NONE;
    analysis_run(analysis);
    const PairEvidence analytic = significance_pair(analysis->significance, 0, 1);
    assert_true(isnan(analytic.stability));
    analysis->test.test = TEST_BOOTSTRAP;
    analysis->test.resamples = 2000;
    analysis_run(analysis);
    const PairEvidence link = significance_pair(analysis->significance, 0, 1);
    assert_near(link.lower, analytic.lower, 0.005);
    assert_near(link.upper, analytic.upper, 0.005);
    assert_near(link.stability, 1, 0);
    analysis->level.alpha = analysis_p(analysis, 0, 1); /* right at the limit: half keep it */
    links_under(analysis, CORRECTION_NONE);
    assert_near(significance_pair(analysis->significance, 0, 1).stability, 0.5, 0.05);
    analysis->options.estimator = ESTIMATOR_GLASSO;
    analysis->test.resamples = 100;
    analysis_run(analysis);
    assert_near(significance_pair(analysis->significance, 1, 2).stability, 1, 0);
    assert_true(significance_pair(analysis->significance, 0, 3).stability < 0.9);
    analysis_destroy(analysis);
}

TEST(on_a_series_the_bootstrap_does_not_decide)
{
    Analysis *analysis = analysis_of_series();
    for (Measure measure = MEASURE_CORRELATION; measure <= MEASURE_PHASE; measure++) {
        analysis->options.measure = measure;
        analysis->test.test = TEST_AUTO;
        analysis_run(analysis);
        const double p = analysis_p(analysis, 1, 2), value = analysis->estimate.partial[1 * 4 + 2];
        analysis->test.test = TEST_BOOTSTRAP;
        analysis_run(analysis);
        const PairEvidence evidence = significance_pair(analysis->significance, 1, 2);
        assert_near(evidence.p, p, 0);
        assert_true(evidence.lower < value && value < evidence.upper);
        assert_between(evidence.upper - evidence.lower, 0.1, 0.4);
        assert_true(analysis_noted(analysis, "only intervals and stability"));
    }
    analysis_destroy(analysis);
}

/* Column c of `changed` is column (c + turn) % N of `plain`. */
static void assert_same_results(Analysis *plain, Analysis *changed, uint32_t turn, double tolerance)
{
    static const Test TESTS[] = {TEST_AUTO, TEST_SURROGATE, TEST_BOOTSTRAP};
    const uint32_t n = plain->names.count;
    for (size_t setting = 0; setting <= 4 * COUNT_OF(TESTS); setting++) {
        plain->options.measure = (Measure)(setting % 4);
        plain->options.estimator =
            setting < 4 * COUNT_OF(TESTS) ? ESTIMATOR_INVERSE : ESTIMATOR_GLASSO;
        plain->test = (TestOptions){ROWS_AUTO, TESTS[setting / 4 % COUNT_OF(TESTS)], 30, 1};
        changed->options = plain->options;
        changed->test = plain->test;
        analysis_run(plain);
        analysis_run(changed);
        assert_int_equal(changed->decision.edge_count, plain->decision.edge_count);
        for (uint32_t a = 0; a < n; a++) {
            const uint32_t b = (a + 1) % n, c = (a + turn) % n, d = (b + turn) % n;
            const PairEvidence got = significance_pair(changed->significance, a, b);
            const PairEvidence wanted = significance_pair(plain->significance, c, d);
            assert_near(changed->estimate.partial[a * n + b], plain->estimate.partial[c * n + d],
                        tolerance);
            assert_near(fmax(-1, got.p), fmax(-1, wanted.p), 100 * tolerance);
            assert_near(fmax(-1, got.upper), fmax(-1, wanted.upper), tolerance);
        }
    }
    analysis_destroy(plain);
    analysis_destroy(changed);
}

TEST(units_offsets_and_column_order_change_nothing)
{
    static const double SCALES[] = {1e-150, 1e150, 0x1p-10, 1e300}, OFFSETS[] = {0, 0, 1e9, 1e303};
    Analysis *plain = analysis_of_series(), *changed = analysis_of_series();
    for (size_t column = 0; column < 4; column++)
        for (size_t t = 0; t < plain->observations.rows; t++) {
            double *value = &analysis_column(plain, (column + 1) % 4)[t];
            *value = round(*value * 1000); /* exact beside the offset of 1e9 */
            analysis_column(changed, column)[t] = SCALES[column] * *value + OFFSETS[column];
        }
    assert_same_results(plain, changed, 1, 1e-9);
}

TEST(one_thread_and_two_agree)
{
    for (Dynamics dynamics = DYNAMICS_GAUSSIAN; dynamics <= DYNAMICS_AR; dynamics++) {
        Analysis *serial = analysis_of_model("ring:n=9,w=0.3", dynamics, 700, 1);
        Analysis *parallel = analysis_of_table(700, 9);
        Task *task = parallel->task;
        task->pool = pool_create(2);
        free(parallel->observations.values);
        assert_done(task,
                    dynamics_simulate(task, &serial->network, &(Simulation){dynamics, 700, 0.7, 1},
                                      &parallel->observations));
        assert_same_results(serial, parallel, 0, 1e-9);
    }
}

static void assert_sound_or_refused(Analysis *analysis)
{
    if (!analysis_try(analysis)) {
        assert_int_equal(analysis->task->failure, FAILURE_INPUT);
        task_reset(analysis->task);
        return;
    }
    const uint32_t n = analysis->names.count;
    for (uint32_t a = 0; a < n; a++)
        for (uint32_t b = a + 1; b < n; b++) {
            assert_between(analysis->estimate.bivariate[a * n + b], -1, 1);
            assert_between(analysis->estimate.partial[a * n + b], -1, 1);
            if (analysis->decision.tested)
                assert_between(analysis_p(analysis, a, b), 0, 1);
        }
}

/* Few rows of zeros and ones give ties, equal columns and constant resamples. */
TEST(tiny_tables_give_sound_values_or_a_refusal)
{
    static const double SHRINKS[] = {NAN, NAN, 0, 0.3, 1};
    Random random = random_seeded(1, STREAM_NOISE, 0);
    for (size_t round = 0; round < 1500; round++) {
        const size_t rows = 3 + random_below(&random, round % 2 ? 6 : 70);
        const uint32_t columns = 1 + (uint32_t)random_below(&random, round % 10 ? 5 : 24);
        Analysis *analysis = analysis_of_table(rows, columns);
        for (size_t at = 0; at < rows * columns; at++)
            analysis->observations.values[at] =
                (double)(at % rows < 2 ? at % rows : random_below(&random, 2));
        analysis->options.measure = (Measure)random_below(&random, 4);
        analysis->options.estimator =
            random_below(&random, 4) ? ESTIMATOR_INVERSE : ESTIMATOR_GLASSO;
        analysis->options.shrink = SHRINKS[random_below(&random, COUNT_OF(SHRINKS))];
        analysis->test =
            (TestOptions){(Rows)random_below(&random, 3), (Test)random_below(&random, 4), 10, 1};
        analysis->level.correction = (Correction)random_below(&random, 4);
        assert_sound_or_refused(analysis);
        analysis_destroy(analysis);
    }
}

TEST(a_cancelled_test_stops)
{
    Analysis *analysis = analysis_of_series();
    analysis_run(analysis);
    analysis->task->cancelled = true;
    for (Test test = TEST_SURROGATE; test <= TEST_BOOTSTRAP; test++) {
        analysis->test.test = test;
        assert_refused(analysis->task,
                       significance_create(analysis->task, &analysis->estimate,
                                           &analysis->observations, &analysis->test, NULL),
                       "cancelled");
    }
    analysis_destroy(analysis);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_marks),
        cmocka_unit_test(corrections_equal_the_textbook_ones_under_every_law),
        cmocka_unit_test(bootstrap_intervals_and_stability),
        cmocka_unit_test(on_a_series_the_bootstrap_does_not_decide),
        cmocka_unit_test(units_offsets_and_column_order_change_nothing),
        cmocka_unit_test(one_thread_and_two_agree),
        cmocka_unit_test(tiny_tables_give_sound_values_or_a_refusal),
        cmocka_unit_test(a_cancelled_test_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
