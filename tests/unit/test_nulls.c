#include "linklens/base/pool.h"
#include "linklens/graph/nulls.h"
#include "support/check.h"
#include "support/graphs.h"

#include <gsl/gsl_statistics_double.h>

static NullStats uniform_nulls(Task *task, uint32_t nodes, size_t links, size_t count)
{
    NullStats stats;
    assert_done(task, nulls_uniform(task, &(NullPlan){nodes, count, 1, &links, 1}, &stats));
    return stats;
}

static NullStats rewired_nulls(Task *task, const EdgeList *list, size_t count)
{
    NullStats stats;
    assert_done(task, nulls_rewired(task, list->nodes, list->edges, list->count, count, 1, &stats));
    return stats;
}

/* The expected values are those of python-igraph's G(n, m) graphs. */
TEST(uniform_nulls_of_80_nodes_and_351_links)
{
    const NullStats stats = uniform_nulls(&(Task){0}, 80, 351, 4000);
    assert_int_equal(stats.count, 4000);
    assert_near(stats.clustering, 0.1109, 0.001);
    assert_near(stats.clustering_spread, 0.0108, 0.0006);
    assert_near(stats.path_length, 2.230, 0.001);
    assert_near(stats.path_length_spread, 0.009, 0.001);
}

/* Three links on four nodes make 4 triangles (C = 3/4, L = 1), 4 stars and 12 paths. */
TEST(uniform_nulls_of_four_nodes_follow_the_count)
{
    const NullStats stats = uniform_nulls(&(Task){0}, 4, 3, 20000);
    assert_near(stats.clustering, 0.75 * 0.2, 0.008);
    assert_near(stats.path_length, 0.2 * 1 + 0.2 * 1.5 + 0.6 * 10 / 6, 0.008);
    assert_near(stats.ratio_spread, 0.75 * sqrt(0.2 * 0.8), 0.008);
}

TEST(too_few_nulls_or_links_leave_values_undefined)
{
    Task task = {0};
    assert_true(isnan(uniform_nulls(&task, 10, 20, 0).clustering));
    assert_true(isnan(uniform_nulls(&task, 10, 20, 1).clustering_spread));
    assert_true(isnan(uniform_nulls(&task, 10, 0, 5).path_length));
    assert_true(isnan(rewired_nulls(&task, &(EdgeList){.nodes = 3}, 5).path_length));
}

TEST(steps_and_threads_change_nothing)
{
    static const size_t LINKS[] = {40, 300, 300, 2000, 12000};
    Task serial = {0}, parallel = {.pool = pool_create(2)};
    NullStats stats[COUNT_OF(LINKS)];
    const NullPlan plan = {530, 7, 1, LINKS, COUNT_OF(LINKS)};
    assert_done(&parallel, nulls_uniform(&parallel, &plan, stats));
    for (size_t step = 0; step < COUNT_OF(LINKS); step++) {
        const NullStats alone = uniform_nulls(&serial, 530, LINKS[step], 7);
        assert_memory_equal(&alone, &stats[step], sizeof alone);
    }
    EdgeList list = {0};
    edge_list_add_ring(&list, 100, 3);
    const NullStats one = rewired_nulls(&serial, &list, 20),
                    two = rewired_nulls(&parallel, &list, 20);
    assert_memory_equal(&one, &two, sizeof one);
    free(list.edges);
    pool_destroy(parallel.pool);
}

static void add_ring_with_hubs(EdgeList *list)
{
    edge_list_add_ring(list, 90, 3);
    for (uint32_t hub = 0; hub < 3; hub++, list->nodes++)
        for (uint32_t node = 0; node < 90; node += hub + 2)
            edge_list_link(list, list->nodes, node);
}

TEST(rewiring_keeps_degrees_and_a_simple_graph)
{
    Task task = {0};
    EdgeList list = {0};
    Graph before = {0};
    add_ring_with_hubs(&list);
    Random random = random_seeded(1, STREAM_NULLS, 0);
    assert_done(&task, graph_assign(&task, &before, list.nodes, list.edges, list.count));
    assert_done(&task, nulls_rewire_edges(&task, &random, list.nodes, list.count, list.edges));
    bool linked[93][93] = {{false}};
    uint32_t degrees[93] = {0};
    size_t unmoved = 0;
    for (const Edge *edge = list.edges; edge < list.edges + list.count; edge++) {
        assert_true(edge->a < edge->b && !linked[edge->a][edge->b]);
        linked[edge->a][edge->b] = true;
        degrees[edge->a]++;
        degrees[edge->b]++;
        unmoved += graph_has(&before, edge->a, edge->b);
    }
    for (uint32_t node = 0; node < list.nodes; node++)
        assert_int_equal(degrees[node], graph_degree(&before, node));
    assert_true(unmoved < list.count / 4);
    graph_free(&before);
    free(list.edges);
}

TEST(rewiring_mixes_as_igraph_does)
{
    enum { COUNT = 300 };
    EdgeList list = {0};
    add_ring_with_hubs(&list);
    double clustering[COUNT], path_length[COUNT];
    igraph_rng_seed(igraph_rng_default(), 1);
    for (int i = 0; i < COUNT; i++) {
        igraph_t graph;
        edge_list_to_igraph(&list, &graph);
#if IGRAPH_VERSION_MAJOR >= 1
        igraph_rewire(&graph, 10 * igraph_ecount(&graph), IGRAPH_SIMPLE_SW, NULL);
#else
        igraph_rewire(&graph, 10 * igraph_ecount(&graph), IGRAPH_REWIRING_SIMPLE);
#endif
        const Metrics metrics = metrics_by_igraph(&graph);
        clustering[i] = metrics.clustering;
        path_length[i] = metrics.path_length;
        igraph_destroy(&graph);
    }
    const NullStats stats = rewired_nulls(&(Task){0}, &list, COUNT);
    const double errors = 4 * sqrt(2.0 / COUNT);
    assert_near(stats.clustering, gsl_stats_mean(clustering, 1, COUNT),
                errors * stats.clustering_spread);
    assert_near(stats.path_length, gsl_stats_mean(path_length, 1, COUNT),
                errors * stats.path_length_spread);
    assert_near(stats.clustering_spread / gsl_stats_sd(clustering, 1, COUNT), 1, 0.25);
    free(list.edges);
}

TEST(a_failure_or_a_cancel_stops_the_draw)
{
    Task task = {.pool = pool_create(2)};
    NullStats stats;
    const size_t links = 46;
    assert_refused(&task, nulls_uniform(&task, &(NullPlan){10, 50, 1, &links, 1}, &stats),
                   "0 to 45");
    task.cancelled = true;
    assert_refused(&task, nulls_uniform(&task, &(NullPlan){20, 50, 1, &links, 1}, &stats),
                   "cancelled");
    pool_destroy(task.pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uniform_nulls_of_80_nodes_and_351_links),
        cmocka_unit_test(uniform_nulls_of_four_nodes_follow_the_count),
        cmocka_unit_test(too_few_nulls_or_links_leave_values_undefined),
        cmocka_unit_test(steps_and_threads_change_nothing),
        cmocka_unit_test(rewiring_keeps_degrees_and_a_simple_graph),
        cmocka_unit_test(rewiring_mixes_as_igraph_does),
        cmocka_unit_test(a_failure_or_a_cancel_stops_the_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
