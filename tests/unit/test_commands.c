/* What commands refuse, keep and undo. */
#include "support/datasets.h"
#include "support/driver.h"

#include "linklens/app/command.h"

static void assert_setting(const Driver *driver, const char *name, const char *expected)
{
    Text value = {0};
    session_setting(driver->session, name, &value);
    assert_string_equal(text_string(&value), expected);
    text_free(&value);
}

static void refuse_all(const char *scene, const char *const cases[][2])
{
    Driver *driver = driver_open("nulls 0\nload %s", scene);
    for (size_t i = 0; cases[i][0]; i++)
        driver_refuse(driver, cases[i][0], cases[i][1]);
    driver_close(driver);
}

/* With the other weight of a chain at 0.6, this one is valid while its square is below 0.64. */
TEST(bad_commands_on_a_model_name_the_cause_and_change_nothing)
{
    refuse_all("chain:n=3,w=0.6",
               (const char *const[][2]){{"weight 1 2 0.81", "above -0.8 and below 0.8"},
                                        {"weight 1 2 much", "must be a number"},
                                        {"weight 1 2 nan", "must be a number"},
                                        {"weight 1 9 0.1", "unknown node '9'"},
                                        {"weight 2 2 0.1", "two different nodes"},
                                        {"weight 1 2", "usage: weight A B W"},
                                        {"cut 1 3", "no link"},
                                        {"strength 1", "below 1"},
                                        {"top 4", "from 0 to 3"},
                                        {"threshold 1.5", "from 0 to 1"},
                                        {"density -1", "from 0 to 1"},
                                        {"alpha 0", "above 0 and below 1"},
                                        {"order 0", "from 1 to 1000, or exact"},
                                        {"correction sidak", "fdr"},
                                        {"hide 1 2", "at least 2 nodes"},
                                        {"unhide 1", "not hidden"},
                                        {"measure coherence", "--samples"},
                                        {"test bootstrap", "--samples"},
                                        {"null pipeline", "--samples"},
                                        {"simulate", "--samples"},
                                        {"drop 1", "generator"},
                                        {"load er:n=5,m=99", "10"},
                                        {"load rnig:n=5", "no such file or generator"},
                                        {"load missing.csv", "No such file"},
                                        {"load sample:iris.csv", "marks.csv"},
                                        {"load ring --top 1 --density 0.1", "give one"},
                                        {"load ring --weight 1,2,5", "must be above"},
                                        {"reference sample:meadow_links.csv", "do not match"},
                                        {"save scene.txt", ".lens"},
                                        {"redo", "nothing to redo"},
                                        {"wieght 1 2 0.1", "unknown command"},
                                        {"load \"ring", "quote"},
                                        {NULL}});
}

TEST(directed_networks_refuse_what_needs_correlations)
{
    refuse_all("dchain:n=4", (const char *const[][2]){{"weight 4 1 0.2", "cycle"},
                                                      {"weight 1 2 1", "below 1"},
                                                      {"samples 100", "directed"},
                                                      {"hide 2", "directed"},
                                                      {"given 1 3 2", "directed"},
                                                      {NULL}});
}

TEST(data_refuse_what_they_cannot_give)
{
    refuse_all("sample:fmri_timeseries.csv --measure coherence",
               (const char *const[][2]){{"band 0.2 0.7", "Nyquist"},
                                        {"segment 250", "segment"},
                                        {"weight LCau RCau 0.1", "complex measure"},
                                        {"orders lcau RCau", "did you mean 'LCau'"},
                                        {"ensemble", "not data"},
                                        {"samples 100", "250 rows"},
                                        {NULL}});
    refuse_all("sample:meadow_correlation.csv",
               (const char *const[][2]){{"measure phase", "bare matrix"}, {NULL}});
    refuse_all("sample:marks.csv --estimator glasso",
               (const char *const[][2]){{"cut algebra vectors", "lasso"}, {NULL}});
}

TEST(keys_stop_just_inside_the_valid_range)
{
    Driver *driver = driver_open("load chain:n=3,w=0.6\nnudge 1 2 100");
    assert_near(driver_pair(driver, "1", "2").partial, 0.8 - 1e-4, 1e-12);
    driver_refuse(driver, "nudge 1 2 1", "at its limit");
    driver_run(driver, "undo\nnudge 1 3 1\nnudge 1 3 2");
    assert_near(driver_pair(driver, "1", "3").partial, 0.03, 0);
    driver_run(driver, "nudge 1 3 -1\nnudge 1 3 -1\nnudge 1 3 -1");
    assert_int_equal(driver_overview(driver)->direct->edge_count, 2);
    driver_close(driver);
}

TEST(strength_sets_the_radius_and_outlasts_a_new_seed)
{
    Driver *driver = driver_open("load ring:n=20\nstrength 0.5");
    assert_near(driver_pair(driver, "1", "2").partial, 0.25, 1e-12);
    driver_run(driver, "load er:n=30,weights=uniform,negative=0.5\nstrength 0.6\nseed 2");
    assert_near(driver_overview(driver)->radius, 0.6, 1e-4);
    driver_close(driver);
}

TEST(load_resets_the_model_and_keeps_the_inference)
{
    Driver *driver =
        driver_open("load ring:n=9,w=0.1 --seed 4 --samples 500 --order 2 --top 3 --hide 1\n"
                    "alpha 0.01\nnulls 7\nformat csv\nweight 2 3 0.1\nload ring:n=9");
    assert_setting(driver, "samples", "off");
    assert_setting(driver, "order", "exact");
    assert_setting(driver, "top", "");
    assert_setting(driver, "seed", "4");
    assert_setting(driver, "alpha", "0.01");
    assert_setting(driver, "nulls", "7");
    assert_setting(driver, "format", "csv");
    assert_false(driver_overview(driver)->edited || driver_overview(driver)->hidden);
    driver_run(driver, "undo");
    assert_near(driver_overview(driver)->nodes, 8, 0);
    assert_true(session_unsaved(driver->session));
    driver_run(driver, "reset");
    assert_setting(driver, "alpha", "0.05");
    assert_string_equal(driver_overview(driver)->source, DEFAULT_SOURCE);
    driver_close(driver);
}

TEST(a_loading_setting_reads_the_source_again)
{
    Driver *driver = driver_open("load sample:marks.csv\ndrop algebra");
    assert_int_equal(driver_overview(driver)->nodes, 4);
    driver_refuse(driver, "drop geometry", "geometry");
    driver_run(driver, "undo");
    assert_int_equal(driver_overview(driver)->nodes, 5);
    driver_close(driver);
}

TEST(a_what_if_changes_one_partial_value_and_goes_with_its_estimate)
{
    Driver *driver = driver_open("load sample:marks.csv");
    const PairFacts other = driver_pair(driver, "algebra", "analysis");
    driver_run(driver, "weight mechanics analysis 0.1");
    assert_true(driver_overview(driver)->edited);
    assert_near(driver_pair(driver, "mechanics", "analysis").partial, 0.1, 0);
    assert_near(
        number_at(driver_json(driver, "given mechanics analysis vectors algebra statistics"),
                  "0.partial"),
        0.1, 1e-12);
    assert_near(driver_pair(driver, "algebra", "analysis").partial, other.partial, 0);
    assert_near(driver_pair(driver, "algebra", "analysis").evidence.p, other.evidence.p, 0);
    assert_true(driver_pair(driver, "algebra", "analysis").bivariate > other.bivariate);
    driver_run(driver, "alpha 0.1");
    assert_false(driver_overview(driver)->edited);
    driver_run(driver, "undo");
    assert_near(driver_pair(driver, "mechanics", "analysis").partial, 0.1, 0);
    driver_close(driver);
}

TEST(full_shrinkage_proves_no_pair_indirect)
{
    Driver *driver = driver_open("load sample:fmri_timeseries.csv --shrink 1 --top 20");
    assert_near(number_at(driver_json(driver, "summary"), "bivariate.unresolved"), 20, 0);
    driver_close(driver);
}

TEST(a_reference_is_matched_by_name)
{
    const char *known = temporary_file(
        "known.csv", "source,target\nstatistics,algebra\nmechanics,analysis\nalgebra,geometry\n");
    Driver *driver = driver_open("load sample:marks.csv --reference %s --top 10", known);
    json_t *summary = driver_json(driver, "summary");
    assert_near(number_at(summary, "truth.links"), 2, 0);
    assert_near(number_at(summary, "partial.found"), 1, 0);
    assert_near(number_at(summary, "partial.missed"), 1, 0);
    assert_near(number_at(summary, "bivariate.indirect"), 8, 0);
    driver_close(driver);
}

TEST(a_cancelled_command_changes_nothing)
{
    Driver *driver = driver_open("load ring:n=10");
    driver->task.cancelled = true;
    assert_false(driver_try(driver, "load er:n=300"));
    assert_int_equal(driver->task.failure, FAILURE_CANCELLED);
    driver->task.cancelled = false;
    assert_int_equal(driver_overview(driver)->nodes, 10);
    driver_close(driver);
}

TEST(help_explains_every_command)
{
    Driver *driver = driver_open("help");
    for (const Command *command = COMMANDS; command->name; command++)
        assert_contains(driver_run(driver, "help %s", command->name), command->arguments);
    assert_contains(driver_run(driver, "help alpha"), "(0.05)");
    driver_close(driver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_commands_on_a_model_name_the_cause_and_change_nothing),
        cmocka_unit_test(directed_networks_refuse_what_needs_correlations),
        cmocka_unit_test(data_refuse_what_they_cannot_give),
        cmocka_unit_test(keys_stop_just_inside_the_valid_range),
        cmocka_unit_test(strength_sets_the_radius_and_outlasts_a_new_seed),
        cmocka_unit_test(load_resets_the_model_and_keeps_the_inference),
        cmocka_unit_test(a_loading_setting_reads_the_source_again),
        cmocka_unit_test(a_what_if_changes_one_partial_value_and_goes_with_its_estimate),
        cmocka_unit_test(full_shrinkage_proves_no_pair_indirect),
        cmocka_unit_test(a_reference_is_matched_by_name),
        cmocka_unit_test(a_cancelled_command_changes_nothing),
        cmocka_unit_test(help_explains_every_command),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
