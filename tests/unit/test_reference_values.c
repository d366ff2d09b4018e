/* Closed forms, and figures computed with NumPy 1.24, SciPy 1.10 and igraph 0.10. */
#include "support/driver.h"

TEST(ring_correlations_decay_with_distance)
{
    Driver *driver = driver_open("load ring:n=80,w=0.49");
    assert_near(driver_pair(driver, "1", "2").bivariate, 0.81734954, 5e-9);
    assert_near(driver_pair(driver, "1", "3").bivariate, 0.66806029, 5e-9);
    assert_near(driver_pair(driver, "78", "1").bivariate, 0.54603881, 5e-9);
    json_t *summary = driver_json(driver, "top 100\nsummary");
    assert_near(number_at(summary, "spectral_radius"), 0.98, 1e-4);
    assert_near(number_at(summary, "bivariate.links"), 160, 0);
    assert_near(number_at(summary, "weakest_direct"), 0.81734954, 5e-9);
    assert_near(number_at(summary, "strongest_indirect"), 0.66806029, 5e-9);
    assert_true(json_is_true(json_at(summary, "separable")));
    assert_contains(string_at(summary, "notes.0"), "tied");
    driver_close(driver);
}

TEST(correlation_closes_the_open_triangle)
{
    const double c = 0.6, d = -0.35;
    Driver *driver = driver_open("load chain:n=3\nweight 1 2 %g\nweight 2 3 %g", c, d);
    const PairFacts ends = driver_pair(driver, "1", "3");
    assert_near(ends.bivariate, c * d / sqrt((1 - c * c) * (1 - d * d)), 1e-14);
    assert_near(ends.partial, 0, 0);
    driver_close(driver);
}

TEST(a_directed_chain_has_one_order_for_each_pair)
{
    Driver *driver = driver_open("load dchain:n=4,w=0.7");
    json_t *orders = driver_json(driver, "orders 1 4");
    assert_int_equal(json_array_size(orders), 20);
    for (size_t k = 0; k < 20; k++)
        assert_near(number_at(json_array_get(orders, k), "term"), k == 2 ? 0.343 : 0, 1e-15);
    assert_near(driver_pair(driver, "4", "1").bivariate, 0.343, 1e-15);
    driver_close(driver);
}

TEST(equal_weights_are_always_separable)
{
    Driver *driver = driver_open("load er:n=80,m=351");
    for (int seed = 1; seed <= 1000; seed++) {
        driver_run(driver, "seed %d", seed);
        assert_true(driver_overview(driver)->separable);
    }
    driver_close(driver);
}

/* gamma = C / mean null C, and its spread is the nulls' own over their mean. */
TEST(nulls_of_the_papers_size)
{
    Driver *driver = driver_open("nulls 3000");
    json_t *truth = json_at(driver_json(driver, "summary"), "truth");
    const double clustering = number_at(truth, "clustering") / number_at(truth, "gamma");
    const double length = number_at(truth, "path_length") / number_at(truth, "lambda");
    assert_near(clustering, 0.1109, 0.001);
    assert_near(clustering * number_at(truth, "gamma_spread"), 0.0108, 0.001);
    assert_near(length, 2.230, 0.0015);
    assert_near(length * number_at(truth, "lambda_spread"), 0.009, 0.001);
    driver_close(driver);
}

static void assert_moments(json_t *runs, const char *name, double mean, double deviation,
                           double tolerance)
{
    const double count = (double)json_array_size(runs);
    double sum = 0, squares = 0;
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const double value = number_at(json_array_get(runs, i), name);
        sum += value;
        squares += value * value;
    }
    assert_near(sum / count, mean, tolerance);
    assert_near(sqrt(squares / count - sum * sum / count / count), deviation, tolerance);
}

TEST(varying_weights_match_the_reference_ensemble)
{
    Driver *driver = driver_open("load er:n=80,m=351,weights=incidence\nnulls 3000\nruns 3000");
    json_t *runs = driver_json(driver, "ensemble");
    assert_moments(runs, "gamma", 2.60, 0.20, 0.03);
    assert_moments(runs, "lambda", 1.057, 0.013, 0.002);
    assert_moments(runs, "indirect", 112, 7, 1);
    double radius = 0;
    for (int seed = 1; seed <= 200; seed++) {
        driver_run(driver, "seed %d", seed);
        radius += driver_overview(driver)->radius / 200;
    }
    assert_near(radius, 0.81, 0.01);
    driver_close(driver);
}

TEST(every_random_network_passes_for_a_small_world)
{
    Driver *driver = driver_open("load er:n=80,m=351,weights=incidence");
    json_t *runs = driver_json(driver, "ensemble");
    int seeming = 0, random = 0;
    assert_int_equal(json_array_size(runs), 100);
    for (size_t i = 0; i < 100; i++) {
        seeming += strcmp(string_at(json_array_get(runs, i), "verdict"), "small-world") == 0;
        random += strcmp(string_at(json_array_get(runs, i), "truth_verdict"), "random") == 0;
    }
    assert_int_equal(seeming, 100);
    assert_between(random, 95, 100);
    driver_close(driver);
}

TEST(a_triangle_among_isolated_nodes_is_fragmented)
{
    Driver *driver = driver_open("load empty:n=6\nweight 1 2 0.2\nweight 2 3 0.2\nweight 1 3 0.2");
    json_t *truth = json_at(driver_json(driver, "summary"), "truth");
    assert_near(number_at(truth, "clustering"), 0.5, 1e-15);
    assert_near(number_at(truth, "path_length"), 1, 1e-15);
    assert_string_equal(string_at(truth, "verdict"), "fragmented");
    driver_close(driver);
}

TEST(the_marks)
{
    Driver *driver = driver_open("load sample:marks.csv");
    const Names *names = driver_overview(driver)->names;
    const PairFacts pair = driver_pair(driver, names->items[0], names->items[3]);
    assert_near(pair.bivariate, 0.409, 5e-4);
    assert_near(pair.partial, -0.002, 5e-4);
    assert_near(number_at(driver_json(driver, "summary"), "partial.links"), 5, 0);
    assert_near(number_at(driver_json(driver, "correction none\nsummary"), "partial.links"), 6, 0);
    assert_near(number_at(driver_json(driver, "correction bonferroni\nsummary"), "partial.links"),
                3, 0);
    driver_close(driver);
}

TEST(the_paper_agrees_on_every_claim)
{
    Driver *driver = driver_open("paper");
    assert_contains(driver->output, "100 of 100 are judged small-world");
    json_t *claims = driver_json(driver, "paper");
    assert_int_equal(json_array_size(claims), 9);
    for (size_t i = 0; i < json_array_size(claims); i++)
        assert_string_equal(string_at(json_array_get(claims, i), "agrees"), "yes");
    driver_close(driver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ring_correlations_decay_with_distance),
        cmocka_unit_test(correlation_closes_the_open_triangle),
        cmocka_unit_test(a_directed_chain_has_one_order_for_each_pair),
        cmocka_unit_test(equal_weights_are_always_separable),
        cmocka_unit_test(nulls_of_the_papers_size),
        cmocka_unit_test(varying_weights_match_the_reference_ensemble),
        cmocka_unit_test(every_random_network_passes_for_a_small_world),
        cmocka_unit_test(a_triangle_among_isolated_nodes_is_fragmented),
        cmocka_unit_test(the_marks),
        cmocka_unit_test(the_paper_agrees_on_every_claim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
