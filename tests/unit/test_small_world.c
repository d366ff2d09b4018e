#include "linklens/graph/small_world.h"
#include "support/check.h"
#include "support/graphs.h"

static const NullStats NULLS = {100, 0.1, 0.01, 2, 0.02, 0.006};

static SmallWorld judge_values(double clustering, double path_length, uint32_t largest,
                               const NullStats *nulls)
{
    const Metrics metrics = {.nodes = 100,
                             .links = 400,
                             .largest_component = largest,
                             .clustering = clustering,
                             .path_length = path_length};
    return small_world_judge(&metrics, nulls);
}

/* Empties the list. */
static SmallWorld judge_list(EdgeList *list, bool rewired)
{
    Task task = {0};
    NullStats nulls;
    const Metrics metrics = metrics_of_list(&task, list);
    const NullPlan plan = {list->nodes, 100, 1, &list->count, 1};
    assert_done(
        &task, rewired ? nulls_rewired(&task, list->nodes, list->edges, list->count, 100, 1, &nulls)
                       : nulls_uniform(&task, &plan, &nulls));
    free(list->edges);
    *list = (EdgeList){0};
    return small_world_judge(&metrics, &nulls);
}

TEST(indices_are_ratios_to_the_nulls)
{
    const SmallWorld world = judge_values(0.3, 2.4, 100, &NULLS);
    assert_near(world.gamma, 3, 1e-14);
    assert_near(world.gamma_spread, 0.1, 1e-14);
    assert_near(world.lambda, 1.2, 1e-14);
    assert_near(world.lambda_spread, 0.01, 1e-14);
    assert_near(world.sigma, 2.5, 1e-14);
    assert_near(world.sigma_spread, 0.12, 1e-14);
    assert_null(world.reason);
}

TEST(each_verdict_on_both_sides_of_its_limits)
{
    static const struct {
        double clustering, path_length;
        uint32_t largest;
        const char *verdict;
    } CASES[] = {
        {0.3, 2, 89, "fragmented"},     {0.3, 2, 90, "small-world"},
        {0.131, 3, 100, "small-world"}, {0.131, 3.01, 100, "clustered"},
        {0.129, 2.079, 100, "random"},  {0.061, 1.921, 100, "random"},
        {0.059, 2, 100, "other"},       {0.129, 2.081, 100, "other"},
        {0.1, 1.919, 100, "other"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const SmallWorld world =
            judge_values(CASES[i].clustering, CASES[i].path_length, CASES[i].largest, &NULLS);
        assert_string_equal(VERDICT_NAMES[world.verdict], CASES[i].verdict);
    }
}

TEST(what_is_undefined_has_a_reason)
{
    SmallWorld world = judge_list(&(EdgeList){.nodes = 5}, false);
    assert_true(world.verdict == VERDICT_UNDEFINED && isnan(world.lambda));
    assert_string_equal(world.reason, "no links");

    world = judge_values(0.3, 2, 10, &(NullStats){0});
    assert_true(world.verdict == VERDICT_UNDEFINED && isnan(world.gamma));
    assert_string_equal(world.reason, "no nulls");

    world = judge_values(0.3, 2, 100, &(NullStats){1, 0.1, NAN, 2, NAN, NAN});
    assert_true(world.verdict == VERDICT_UNDEFINED && isfinite(world.gamma));
    assert_contains(world.reason, "one null");

    world = judge_values(0.3, 2, 100, &(NullStats){100, 0, 0, 2, 0.1, 0});
    assert_true(isnan(world.gamma) && isnan(world.sigma) && isfinite(world.lambda));
    assert_contains(world.reason, "triangle");
}

TEST(a_graph_that_is_its_own_null_is_random)
{
    EdgeList list = {0};
    edge_list_add_random(&list, 30, 30 * 29 / 2 - 1, 1);
    const SmallWorld world = judge_list(&list, false);
    assert_int_equal(world.verdict, VERDICT_RANDOM);
    assert_near(world.gamma_spread, 0, 1e-14);

    for (list.nodes = 1; list.nodes < 30; list.nodes++)
        edge_list_link(&list, 0, list.nodes);
    assert_int_equal(judge_list(&list, true).verdict, VERDICT_RANDOM);
}

TEST(a_triangle_beside_three_isolated_nodes_is_fragmented)
{
    EdgeList list = {0};
    edge_list_add_ring(&list, 3, 1);
    list.nodes += 3;
    const Metrics metrics = metrics_of_list(&(Task){0}, &list);
    assert_near(metrics.clustering, 0.5, 0);
    assert_near(metrics.path_length, 1, 0);
    assert_int_equal(judge_list(&list, false).verdict, VERDICT_FRAGMENTED);
}

TEST(shortcuts_make_a_lattice_a_small_world)
{
    EdgeList list = {0};
    edge_list_add_ring(&list, 200, 4);
    assert_int_equal(judge_list(&list, true).verdict, VERDICT_CLUSTERED);

    edge_list_add_ring(&list, 200, 4);
    for (uint32_t node = 0; node < 200; node += 2)
        edge_list_link(&list, node, (node + 21 + 2 * (node * 7 % 79)) % 200);
    assert_int_equal(judge_list(&list, false).verdict, VERDICT_SMALL_WORLD);
}

TEST(random_graphs_are_judged_random)
{
    int random = 0;
    for (uint64_t seed = 1; seed <= 100; seed++) {
        EdgeList list = {0};
        edge_list_add_random(&list, 80, 351, seed);
        random += judge_list(&list, false).verdict == VERDICT_RANDOM;
    }
    assert_between(random, 95, 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(indices_are_ratios_to_the_nulls),
        cmocka_unit_test(each_verdict_on_both_sides_of_its_limits),
        cmocka_unit_test(what_is_undefined_has_a_reason),
        cmocka_unit_test(a_graph_that_is_its_own_null_is_random),
        cmocka_unit_test(a_triangle_beside_three_isolated_nodes_is_fragmented),
        cmocka_unit_test(shortcuts_make_a_lattice_a_small_world),
        cmocka_unit_test(random_graphs_are_judged_random),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
