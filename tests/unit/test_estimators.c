/* Shrinkage and the graphical lasso against closed forms, corpcor and qgraph. */
#include "linklens/base/matrix.h"
#include "support/analysis.h"

static Analysis *equicorrelated(uint32_t nodes, double correlation, double samples)
{
    Analysis *analysis = analysis_of_matrix(nodes, samples);
    for (size_t a = 0; a < nodes; a++)
        for (size_t b = a + 1; b < nodes; b++)
            analysis_set_pair(analysis, a, b, correlation);
    return analysis;
}

TEST(shrinkage_equals_corpcor)
{
    enum { ROWS = 12, COLUMNS = 16 };
    Analysis *analysis = analysis_of_table(ROWS, COLUMNS);
    fixture_read(R_FIXTURE, "wide", "", ROWS * COLUMNS, analysis->observations.values);
    analysis_run(analysis);
    assert_near(analysis->estimate.shrinkage, fixture_number(R_FIXTURE, "wide_shrinkage", ""),
                1e-12);
    assert_pairs_equal_fixture(analysis->estimate.partial, COLUMNS, R_FIXTURE, "wide_partial", "",
                               1e-12);
    assert_true(analysis_noted(analysis, "12 observations are few for 16 nodes"));
    assert_true(analysis_noted(analysis, "too few to fit a null"));
    assert_false(analysis->decision.tested);
    analysis->options.shrink = 0;
    assert_refused(analysis->task, analysis_try(analysis), "combinations of others");
    analysis_destroy(analysis);
}

/* The eigenvalues are 1 + (N - 1) r and 1 - r, and every partial value is r / (1 + (N - 2) r). */
TEST(a_bare_matrix_is_shrunk_to_a_condition_number_of_100)
{
    static const double CORRELATIONS[] = {-0.3, -0.25, 1 - 1e-6, 1};
    for (size_t at = 0; at < COUNT_OF(CORRELATIONS); at++) {
        Analysis *analysis = equicorrelated(5, CORRELATIONS[at], NAN);
        analysis_run(analysis);
        const double r = (1 - analysis->estimate.shrinkage) * CORRELATIONS[at];
        assert_near(fmax((1 + 4 * r) / (1 - r), (1 - r) / (1 + 4 * r)), 100, 1e-6);
        assert_near(analysis->estimate.partial[1], r / (1 + 3 * r), 1e-12);
        assert_near(analysis->estimate.bivariate[1], CORRELATIONS[at], 0);
        analysis_destroy(analysis);
    }
}

TEST(a_condition_number_within_the_limit_is_left_alone)
{
    Analysis *analysis = equicorrelated(50, 1 - 6e-5, NAN);
    analysis_run(analysis);
    assert_near(analysis->estimate.shrinkage, 0, 0);
    assert_true(analysis_noted(analysis, "the sample size is unknown"));
    analysis_destroy(analysis);
}

TEST(too_little_shrinkage_is_refused_with_the_way_out)
{
    Analysis *analysis = equicorrelated(5, -0.3, NAN);
    analysis->options.shrink = 0.1;
    assert_refused(analysis->task, analysis_try(analysis), "negative eigenvalue (-0.2)");
    analysis->options.shrink = 0.5;
    analysis_run(analysis);
    assert_near(analysis->estimate.partial[1], -0.15 / 0.55, 1e-14);
    analysis_destroy(analysis);
}

TEST(dependent_columns_are_named)
{
    Analysis *analysis = analysis_of_model("empty:n=9", DYNAMICS_GAUSSIAN, 3000, 1);
    for (size_t t = 0; t < analysis->observations.rows; t++)
        analysis_column(analysis, 6)[t] =
            2 * analysis_column(analysis, 1)[t] + 1.5 * analysis_column(analysis, 3)[t];
    analysis_run(analysis);
    assert_true(analysis->estimate.shrinkage > 0);
    assert_true(analysis_noted(analysis, "dependent columns are 7, 2, 4;"));
    analysis->options.shrink = 0;
    assert_refused(analysis->task, analysis_try(analysis), "dependent columns are 7, 2, 4;");
    analysis->options.shrink = NAN;
    analysis->options.measure = MEASURE_COHERENCE;
    analysis_run(analysis);
    assert_true(analysis_noted(
        analysis, "condition number of 100); the most nearly dependent columns are 7, 2, 4;"));
    analysis_destroy(analysis);
}

static void assert_lasso(const char *name, uint32_t nodes, double samples)
{
    double pairs[190];
    Analysis *analysis = analysis_of_matrix(nodes, samples);
    fixture_read(R_FIXTURE, name, "_correlation", pair_count(nodes), pairs);
    for (size_t a = 0; a < nodes; a++)
        for (size_t b = a + 1; b < nodes; b++)
            analysis_set_pair(analysis, a, b, pairs[pair_index(nodes, a, b)]);
    analysis->options.estimator = ESTIMATOR_GLASSO;
    analysis_run(analysis);
    assert_near(analysis->estimate.penalty, fixture_number(R_FIXTURE, name, "_penalty"), 1e-10);
    assert_pairs_equal_fixture(analysis->estimate.partial, nodes, R_FIXTURE, name, "_partial",
                               1e-3);
    fixture_read(R_FIXTURE, name, "_partial", pair_count(nodes), pairs);
    size_t links = 0;
    for (size_t pair = 0; pair < pair_count(nodes); pair++)
        links += pairs[pair] != 0;
    assert_int_equal(analysis->decision.edge_count, links);
    analysis_destroy(analysis);
}

TEST(the_lasso_equals_qgraph)
{
    assert_lasso("sparse", 20, 300);
    assert_lasso("dense", 12, 2000);
}

TEST(the_lasso_copes_with_degenerate_matrices)
{
    static const struct {
        double correlation;
        size_t links;
        bool shrunk;
    } CASES[] = {{0, 0, false}, {1, 10, false}, {-0.3, 10, true}};
    for (size_t at = 0; at < COUNT_OF(CASES); at++) {
        Analysis *analysis = equicorrelated(5, CASES[at].correlation, 500);
        analysis->options.estimator = ESTIMATOR_GLASSO;
        analysis_run(analysis);
        assert_int_equal(analysis->decision.edge_count, CASES[at].links);
        assert_int_equal(analysis->estimate.shrinkage > 0, CASES[at].shrunk);
        analysis_destroy(analysis);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shrinkage_equals_corpcor),
        cmocka_unit_test(a_bare_matrix_is_shrunk_to_a_condition_number_of_100),
        cmocka_unit_test(a_condition_number_within_the_limit_is_left_alone),
        cmocka_unit_test(too_little_shrinkage_is_refused_with_the_way_out),
        cmocka_unit_test(dependent_columns_are_named),
        cmocka_unit_test(the_lasso_equals_qgraph),
        cmocka_unit_test(the_lasso_copes_with_degenerate_matrices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
