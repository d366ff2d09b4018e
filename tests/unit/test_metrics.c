#include "linklens/base/pool.h"
#include "linklens/graph/band.h"
#include "linklens/graph/flood.h"
#include "support/check.h"
#include "support/graphs.h"

static void assert_same_value(double actual, double expected, double tolerance)
{
    if (isnan(expected))
        assert_true(isnan(actual));
    else
        assert_near(actual, expected, tolerance);
}

static void assert_same_metrics(Metrics actual, Metrics expected, double tolerance)
{
    assert_int_equal(actual.nodes, expected.nodes);
    assert_int_equal(actual.links, expected.links);
    assert_int_equal(actual.components, expected.components);
    assert_int_equal(actual.largest_component, expected.largest_component);
    assert_same_value(actual.clustering, expected.clustering, tolerance);
    assert_same_value(actual.transitivity, expected.transitivity, tolerance);
    assert_same_value(actual.path_length, expected.path_length, tolerance);
}

/* metrics_measure picks one of the two path kernels, but either must be right on any graph. */
static void assert_both_kernels_give(Task *task, const EdgeList *list, double path_length)
{
    Graph graph = {0};
    Census census = {0};
    Scratch scratch = {0};
    BandWork bands = {0};
    uint64_t flooded = 0, banded = 0;
    assert_done(task, graph_assign(task, &graph, list->nodes, list->edges, list->count));
    assert_done(task, census_take(task, &census, &graph));
    assert_done(task, flood_paths(task, &scratch, &graph, &census, &flooded));
    assert_done(task, band_try(task, &bands, &graph, &census, HUGE_VAL, &banded));
    assert_int_equal(flooded, banded);
    if (list->count > 0)
        assert_near((double)flooded / (double)census.pairs, path_length, 1e-11);
    scratch_free(&scratch);
    band_work_free(&bands);
    census_free(&census);
    graph_free(&graph);
}

/* Compares with igraph, and one thread with two. Empties the list. */
static void assert_matches_igraph(EdgeList *list)
{
    igraph_t graph;
    edge_list_to_igraph(list, &graph);
    const Metrics expected = metrics_by_igraph(&graph);
    igraph_destroy(&graph);

    Task serial = {0}, parallel = {.pool = pool_create(2)};
    const Metrics actual = metrics_of_list(&serial, list);
    assert_same_metrics(actual, expected, 1e-11);
    assert_same_metrics(metrics_of_list(&parallel, list), actual, 0);
    assert_both_kernels_give(&parallel, list, expected.path_length);
    pool_destroy(parallel.pool);
    free(list->edges);
    *list = (EdgeList){0};
}

TEST(every_graph_of_up_to_four_nodes)
{
    static const Edge PAIRS[] = {{0, 1}, {0, 2}, {1, 2}, {0, 3}, {1, 3}, {2, 3}};
    for (uint32_t nodes = 1; nodes <= 4; nodes++)
        for (unsigned chosen = 0; chosen < 1U << nodes * (nodes - 1) / 2; chosen++) {
            EdgeList list = {.nodes = nodes};
            for (size_t pair = 0; pair < COUNT_OF(PAIRS); pair++)
                if (chosen >> pair & 1)
                    edge_list_link(&list, PAIRS[pair].a, PAIRS[pair].b);
            assert_matches_igraph(&list);
        }
}

TEST(a_graph_without_nodes_has_no_values)
{
    Task task = {0};
    assert_same_metrics(metrics_of_list(&task, &(EdgeList){0}),
                        (Metrics){.clustering = NAN, .transitivity = NAN, .path_length = NAN}, 0);
}

TEST(random_graphs_from_fragments_to_connected)
{
    static const uint32_t SIZES[] = {63, 64, 65, 127, 128, 129, 255, 256, 257, 511, 512, 513, 1025};
    static const double LINKS_PER_NODE[] = {0.2, 0.55, 0.7, 1.5, 6};
    EdgeList list = {0};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++)
        for (size_t j = 0; j < COUNT_OF(LINKS_PER_NODE); j++) {
            edge_list_add_random(&list, SIZES[i], (size_t)(SIZES[i] * LINKS_PER_NODE[j]), i + j);
            assert_matches_igraph(&list);
        }
}

TEST(dense_graphs_up_to_complete)
{
    EdgeList list = {0};
    for (size_t tenths = 1; tenths <= 10; tenths += 3) {
        edge_list_add_random(&list, 130, 130 * 129 / 2 * tenths / 10, tenths);
        assert_matches_igraph(&list);
    }
    edge_list_add_random(&list, 520, 30000, 1);
    assert_matches_igraph(&list);
}

TEST(rings_and_grids)
{
    EdgeList list = {0};
    for (uint32_t reach = 1; reach <= 7; reach += 3) {
        edge_list_add_ring(&list, 700 + reach, reach);
        assert_matches_igraph(&list);
        edge_list_add_grid(&list, reach * 5 - 4, 1100 / (reach * 5 - 4));
        assert_matches_igraph(&list);
    }
}

TEST(trees_from_a_star_to_a_path)
{
    Random random = random_seeded(1, STREAM_LINKS, 0);
    for (uint32_t window = 0; window < 2000; window = 4 * window + 1) {
        EdgeList list = {.nodes = 600};
        for (uint32_t node = 1; node < list.nodes; node++) {
            const uint32_t back = (uint32_t)random_below(&random, window < node ? window : node);
            edge_list_link(&list, node, window ? node - 1 - back : 0);
        }
        assert_matches_igraph(&list);
    }
}

TEST(unlike_parts_apart_and_joined)
{
    for (int joined = 0; joined < 2; joined++) {
        EdgeList list = {0};
        edge_list_add_random(&list, 300, 4000, 1);
        edge_list_add_ring(&list, 400, 1);
        edge_list_add_random(&list, 200, 60, 2);
        edge_list_add_grid(&list, 9, 30);
        for (uint32_t node = 0; joined && node < 300; node += 60)
            edge_list_link(&list, node, 350 + 3 * node);
        assert_matches_igraph(&list);
    }
}

/* For even N, L = N^2 / (4 (N - 1)). */
TEST(the_longest_ring)
{
    Task task = {.pool = pool_create(2)};
    EdgeList list = {0};
    edge_list_add_ring(&list, 20000, 1);
    assert_near(metrics_of_list(&task, &list).path_length, 1e8 / 19999, 1e-9);
    free(list.edges);
    pool_destroy(task.pool);
}

TEST(prefixes_equal_separate_measurements)
{
    static const size_t COUNTS[] = {0, 1, 1, 150, 290, 300, 301, 2000, 9000};
    Task task = {.pool = pool_create(2)};
    EdgeList list = {0};
    Metrics metrics[COUNT_OF(COUNTS)];
    edge_list_add_random(&list, 530, 9000, 3);
    assert_done(&task, metrics_of_prefixes(&task, list.nodes, list.edges, COUNTS, COUNT_OF(COUNTS),
                                           metrics));
    for (size_t step = 0; step < COUNT_OF(COUNTS); step++) {
        list.count = COUNTS[step];
        assert_same_metrics(metrics[step], metrics_of_list(&task, &list), 0);
    }
    task.cancelled = true;
    assert_refused(&task, metrics_of_prefixes(&task, list.nodes, list.edges, COUNTS, 2, metrics),
                   "cancelled");
    free(list.edges);
    pool_destroy(task.pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_graph_of_up_to_four_nodes),
        cmocka_unit_test(a_graph_without_nodes_has_no_values),
        cmocka_unit_test(random_graphs_from_fragments_to_connected),
        cmocka_unit_test(dense_graphs_up_to_complete),
        cmocka_unit_test(rings_and_grids),
        cmocka_unit_test(trees_from_a_star_to_a_path),
        cmocka_unit_test(unlike_parts_apart_and_joined),
        cmocka_unit_test(the_longest_ring),
        cmocka_unit_test(prefixes_equal_separate_measurements),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
