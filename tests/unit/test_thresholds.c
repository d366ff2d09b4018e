/* Cuts, classes and the best threshold against a plain sort of all pairs. */
#include "support/driver.h"

#include "linklens/base/matrix.h"

static const char *const SOURCES[] = {"er:n=80,m=351,weights=incidence",
                                      "ba:n=300,m=3,weights=uniform,negative=0.4",
                                      "grid:rows=18,cols=18",
                                      "ring:n=300,k=2",
                                      "er:n=60,m=30,negative=0.5",
                                      "complete:n=5",
                                      "chain:n=2"};

typedef struct {
    double strength;
    bool direct;
} Ranked;

static int strongest_first(const void *one, const void *other)
{
    const double a = ((const Ranked *)one)->strength, b = ((const Ranked *)other)->strength;
    return (a < b) - (a > b);
}

static Ranked *sorted_pairs(const Overview *overview)
{
    Ranked *pairs = test_calloc(pair_count(overview->nodes), sizeof *pairs), *next = pairs;
    for (uint32_t a = 0; a < overview->nodes; a++)
        for (uint32_t b = a + 1; b < overview->nodes; b++)
            *next++ = (Ranked){scores_strength(&overview->scores, a, b),
                               graph_has(overview->direct, a, b)};
    qsort(pairs, pair_count(overview->nodes), sizeof *pairs, strongest_first);
    return pairs;
}

static void assert_keeps_from(const Overview *overview, const Ranked *pairs, double least)
{
    size_t kept = 0, found = 0;
    for (; kept < pair_count(overview->nodes) && pairs[kept].strength >= least; kept++)
        found += pairs[kept].direct;
    const GraphSummary *cut = &overview->graphs[GRAPH_BIVARIATE];
    assert_int_equal(cut->graph->edge_count, kept);
    assert_int_equal(cut->tally.found, found);
    assert_int_equal(cut->tally.indirect, kept - found);
    assert_int_equal(cut->tally.missed, overview->direct->edge_count - found);
}

TEST(rules_keep_the_strongest_pairs_and_their_ties)
{
    for (size_t i = 0; i < 2 * COUNT_OF(SOURCES); i++) {
        Driver *driver =
            driver_open("load %s --rank %s", SOURCES[i / 2], i % 2 ? "positive" : "magnitude");
        Random random = random_seeded(i, STREAM_START, 0);
        for (int step = 0; step < 12; step++) {
            driver_run(driver, "nudge 1 2 -1");
            Ranked *pairs = sorted_pairs(driver_overview(driver));
            const double all = (double)pair_count(driver_overview(driver)->nodes);
            const size_t top = (size_t)ceil(pow(all, random_uniform(&random)));
            const double least = fmax(pairs[top - 1].strength - SCORE_TIE, SCORE_TIE);
            driver_run(driver, "top %zu", top);
            assert_keeps_from(driver_overview(driver), pairs, least);
            driver_run(driver, "density %.17g", (double)top / all);
            assert_keeps_from(driver_overview(driver), pairs, least);
            driver_run(driver, "rule threshold");
            assert_keeps_from(driver_overview(driver), pairs, least);
            const double threshold = 0.4 * random_uniform(&random);
            driver_run(driver, "threshold %.17g", threshold);
            assert_keeps_from(driver_overview(driver), pairs, threshold);
            test_free(pairs);
        }
        driver_close(driver);
    }
}

TEST(the_best_threshold_makes_the_fewest_errors)
{
    for (size_t i = 0; i < COUNT_OF(SOURCES); i++) {
        Driver *driver = driver_open("load %s\nbest", SOURCES[i]);
        const Overview *overview = driver_overview(driver);
        Ranked *pairs = sorted_pairs(overview);
        const size_t count = pair_count(overview->nodes);
        size_t wrong = overview->direct->edge_count, fewest = wrong;
        for (size_t k = 0; k < count; k++) {
            wrong = pairs[k].direct ? wrong - 1 : wrong + 1;
            const double next = k + 1 < count ? pairs[k + 1].strength : 0;
            fewest = pairs[k].strength - next > 2 * SCORE_TIE && wrong < fewest ? wrong : fewest;
        }
        const Tally tally = overview->graphs[GRAPH_BIVARIATE].tally;
        assert_int_equal(tally.indirect + tally.missed, fewest);
        assert_int_equal(overview->separable, fewest == 0);
        test_free(pairs);
        driver_close(driver);
    }
    Driver *ring = driver_open("load ring:n=80,w=0.49\nbest");
    assert_near(driver_overview(ring)->threshold, (0.81734954 + 0.66806029) / 2, 1e-8);
    driver_close(ring);
}

static size_t kept_links(Driver *driver)
{
    return driver_overview(driver)->graphs[GRAPH_BIVARIATE].graph->edge_count;
}

TEST(every_step_changes_the_graph_until_the_limit)
{
    static const char *const RULES[] = {"match", "threshold", "top", "density"};
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        Driver *driver = driver_open("load grid:rows=4,cols=5\nrule %s", RULES[i]);
        size_t before = kept_links(driver);
        for (; driver_try(driver, "step threshold -1"); before = kept_links(driver))
            assert_true(kept_links(driver) > before);
        assert_int_equal(before, pair_count(20));
        for (; driver_try(driver, "step threshold 1"); before = kept_links(driver))
            assert_true(kept_links(driver) < before);
        assert_int_equal(before, 0);
        driver_close(driver);
    }
}

TEST(the_default_rule_follows_the_direct_links_and_zeros_are_never_kept)
{
    Driver *driver = driver_open("load er:n=30,m=60,weights=uniform");
    assert_int_equal(kept_links(driver), 60);
    const Edge link = driver_overview(driver)->direct->edges[0];
    driver_run(driver, "cut %u %u", link.a + 1, link.b + 1);
    assert_int_equal(kept_links(driver), 59);
    driver_run(driver, "load empty:n=10\nweight 1 2 0.5\ntop 20");
    assert_int_equal(kept_links(driver), 1);
    driver_close(driver);
}

TEST(each_row_of_a_sweep_is_the_summary_at_its_density)
{
    static const char *const SAME[] = {"links",      "found",      "indirect",   "missed",
                                       "components", "clustering", "path_length"};
    for (size_t i = 0; i < 5; i++) {
        Driver *driver = driver_open("load %s\nnulls 0", SOURCES[i]);
        json_t *sweep = json_incref(driver_json(driver, "sweep 8 0.25"));
        assert_int_equal(json_array_size(sweep), 8);
        for (size_t step = 0; step < 8; step++) {
            json_t *summary = driver_json(driver, "density %g\nsummary", (double)(step + 1) / 32);
            for (size_t k = 0; k < COUNT_OF(SAME); k++)
                assert_near(number_at(json_array_get(sweep, step), SAME[k]),
                            number_at(json_at(summary, "bivariate"), SAME[k]), 1e-12);
        }
        json_decref(sweep);
        driver_close(driver);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rules_keep_the_strongest_pairs_and_their_ties),
        cmocka_unit_test(the_best_threshold_makes_the_fewest_errors),
        cmocka_unit_test(every_step_changes_the_graph_until_the_limit),
        cmocka_unit_test(the_default_rule_follows_the_direct_links_and_zeros_are_never_kept),
        cmocka_unit_test(each_row_of_a_sweep_is_the_summary_at_its_density),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
