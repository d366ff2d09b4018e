/* Orders, paths, conditioning and hidden nodes. */
#include "support/dense.h"
#include "support/driver.h"

static double column_sum(json_t *rows, const char *name)
{
    double sum = 0;
    for (size_t i = 0; i < json_array_size(rows); i++)
        sum += number_at(json_array_get(rows, i), name);
    return sum;
}

/* In the chain 1-2-3, (R^2k)_13 = c d (c^2 + d^2)^(k-1), and S_11 S_33 follows from det(I - R). */
TEST(the_orders_of_an_open_triangle)
{
    const double c = 0.6, d = 0.5, det = 1 - c * c - d * d;
    Driver *driver = driver_open("load chain:n=3\nweight 1 2 %g\nweight 2 3 %g", c, d);
    json_t *orders = driver_json(driver, "orders 1 3 10");
    const double scale = det / sqrt((1 - c * c) * (1 - d * d));
    for (size_t k = 1; k <= 10; k++)
        assert_near(number_at(json_array_get(orders, k - 1), "term"),
                    k % 2 ? 0 : c * d * pow(1 - det, (double)k / 2 - 1) * scale, 1e-15);
    json_t *sizes = driver_json(driver, "sizes 2");
    assert_near(number_at(sizes, "0.indirect"), 0, 0);
    assert_near(number_at(sizes, "1.direct"), 0, 0);
    assert_near(number_at(sizes, "1.indirect"), c * d * scale, 1e-15);

    driver_run(driver, "order 1");
    assert_near(driver_pair(driver, "1", "2").bivariate, c, 1e-15);
    assert_near(driver_pair(driver, "1", "3").bivariate, 0, 0);
    driver_run(driver, "order 2");
    assert_near(driver_pair(driver, "1", "3").bivariate, c * d / sqrt((1 + c * c) * (1 + d * d)),
                1e-15);
    driver_close(driver);
}

TEST(orders_add_up_to_the_value_for_every_measure)
{
    static const char *const SCENES[] = {
        "er:n=70,weights=incidence,negative=0.3", "er:n=12,weights=uniform --hide 3,4",
        "star:n=5 --samples 2000", "star:n=5 --samples 4000 --dynamics ar --measure coherence",
        "star:n=5 --samples 2000 --dynamics ar --measure phase"};
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        Driver *driver = driver_open("load %s", SCENES[i]);
        const double value = driver_pair(driver, "2", "5").bivariate;
        assert_near(number_at(driver_json(driver, "orders 2 5 400"), "399.sum"), value, 1e-12);
        driver_run(driver, "order 400");
        assert_near(driver_pair(driver, "2", "5").bivariate, value, 1e-12);
        driver_close(driver);
    }
}

TEST(under_shrinkage_orders_add_up_to_the_shrunk_value)
{
    Driver *driver = driver_open("load star:n=5 --samples 500 --shrink 0.25");
    const double value = driver_pair(driver, "2", "5").bivariate;
    assert_near(number_at(driver_json(driver, "orders 2 5 200"), "199.sum"), 0.75 * value, 1e-12);
    driver_close(driver);
}

TEST(simple_paths_add_up_even_where_the_series_diverges)
{
    static const struct {
        const char *scene;
        size_t paths;
        bool diverges;
    } CASES[] = {{"complete:n=3,w=-0.6", 2, true},
                 {"complete:n=7,w=-0.7", 326, true},
                 {"complete:n=7,weights=uniform,negative=0.4", 326, false},
                 {"ring:n=9,w=0.49", 2, false},
                 {"dchain:n=5,w=0.5", 1, false},
                 {"complete:n=5,w=-0.4 --samples 300", 16, true},
                 {"complete:n=4,w=0.2 --samples 2000 --measure coherence", 5, false}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Driver *driver = driver_open("load %s", CASES[i].scene);
        const double value = driver_pair(driver, "1", "3").bivariate;
        assert_int_equal(driver_overview(driver)->radius > 1, CASES[i].diverges);
        json_t *paths = driver_json(driver, "paths 1 3 1000");
        assert_int_equal(json_array_size(paths), CASES[i].paths);
        assert_near(column_sum(paths, "weight"), value, 1e-10);
        if (CASES[i].diverges)
            driver_refuse(driver, "order 3", "diverges");
        driver_close(driver);
    }
}

TEST(a_short_list_of_paths_ends_with_the_remainder)
{
    Driver *driver = driver_open("load sample:fmri_timeseries.csv");
    const double value = driver_pair(driver, "LCau", "RCau").bivariate;
    json_t *paths = driver_json(driver, "paths LCau RCau 5");
    assert_string_equal(string_at(paths, "5.path"), "remainder");
    assert_near(column_sum(paths, "weight"), value, 1e-12);
    assert_true(fabs(number_at(paths, "0.weight")) >= fabs(number_at(paths, "4.weight")));
    driver_close(driver);
}

TEST(conditioning_on_one_node_follows_the_textbook_formula)
{
    Driver *driver = driver_open("load complete:n=5,weights=uniform,negative=0.3");
    const double ab = driver_pair(driver, "1", "2").bivariate;
    const double ac = driver_pair(driver, "1", "4").bivariate;
    const double bc = driver_pair(driver, "2", "4").bivariate;
    const double weight = driver_pair(driver, "1", "2").partial;
    assert_near(number_at(driver_json(driver, "given 1 2"), "0.partial"), ab, 1e-14);
    assert_near(number_at(driver_json(driver, "given 1 2 4"), "0.partial"),
                (ab - ac * bc) / sqrt((1 - ac * ac) * (1 - bc * bc)), 1e-14);
    assert_near(number_at(driver_json(driver, "given 1 2 3 4 5"), "0.partial"), weight, 1e-14);

    json_t *nodes = driver_json(driver, "load star:n=6\nexplain 2 3");
    assert_string_equal(string_at(nodes, "1.given"), "1");
    assert_near(number_at(nodes, "1.partial"), 0, 1e-14);
    driver_close(driver);
}

TEST(hidden_nodes_leave_the_correlations_and_change_the_partials)
{
    enum { NODES = 20, VISIBLE = 17 };
    static const char SOURCE[] = "er:n=20,m=40,weights=uniform,negative=0.3";
    Network network = generated(SOURCE, 1);
    double *whole = dense_correlations(&network), precision[VISIBLE * VISIBLE];
    for (size_t a = 0; a < VISIBLE; a++)
        memcpy(precision + a * VISIBLE, whole + a * NODES, VISIBLE * sizeof *whole);
    dense_invert(VISIBLE, precision);
    dense_normalise(VISIBLE, precision);

    Driver *driver = driver_open("load %s\nhide 18 20 19", SOURCE);
    assert_int_equal(driver_overview(driver)->nodes, VISIBLE);
    for (uint32_t a = 0; a < VISIBLE; a++) {
        for (uint32_t b = a + 1; b < VISIBLE; b++) {
            const PairFacts pair = results_pair(session_results(driver->session), a, b);
            assert_near(pair.bivariate, whole[a * NODES + b], 1e-14);
            assert_near(pair.partial, -precision[a * VISIBLE + b], 1e-14);
        }
    }
    json_t *summary = driver_json(driver, "load star:n=6\nhide 1\nsummary");
    assert_near(number_at(summary, "truth.links"), 0, 0);
    assert_near(number_at(summary, "partial.indirect"), 10, 0);
    assert_near(number_at(driver_json(driver, "unhide\nsummary"), "partial.found"), 5, 0);
    driver_close(driver);
    network_free(&network);
    free(whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_orders_of_an_open_triangle),
        cmocka_unit_test(orders_add_up_to_the_value_for_every_measure),
        cmocka_unit_test(under_shrinkage_orders_add_up_to_the_shrunk_value),
        cmocka_unit_test(simple_paths_add_up_even_where_the_series_diverges),
        cmocka_unit_test(a_short_list_of_paths_ends_with_the_remainder),
        cmocka_unit_test(conditioning_on_one_node_follows_the_textbook_formula),
        cmocka_unit_test(hidden_nodes_leave_the_correlations_and_change_the_partials),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
