#include "support/check.h"
#include "support/graphs.h"

/* Every view of the graph must describe the listed edges and no others. */
static void assert_holds(const Graph *graph, const EdgeList *list)
{
    assert_int_equal(graph->nodes, list->nodes);
    assert_int_equal(graph->edge_count, list->count);
    assert_int_equal(graph->offsets[graph->nodes], 2 * list->count);
    assert_memory_equal(graph->edges, list->edges, list->count * sizeof(Edge));
    for (size_t i = 0; i < list->count; i++) {
        assert_true(graph_has(graph, list->edges[i].a, list->edges[i].b));
        assert_true(graph_has(graph, list->edges[i].b, list->edges[i].a));
    }
    for (uint32_t node = 0; node < graph->nodes; node++) {
        uint64_t listed_sum = 0, marked_sum = 0, marked = 0;
        for (uint32_t at = graph->offsets[node]; at < graph->offsets[node + 1]; at++) {
            assert_true(graph_has(graph, node, graph->neighbours[at]));
            listed_sum += graph->neighbours[at];
        }
        for (uint32_t other = 0; other < graph->nodes; other++) {
            marked += graph_has(graph, node, other);
            marked_sum += graph_has(graph, node, other) ? other : 0;
        }
        assert_int_equal(marked, graph_degree(graph, node));
        assert_int_equal(marked_sum, listed_sum);
    }
}

static void assert_follows_changes(const EdgeList *pool)
{
    Task task = {0};
    Graph graph = {0};
    Random random = random_seeded(5, STREAM_LINKS, 0);
    bool *absent = calloc(pool->count, sizeof *absent);
    EdgeList list = {.nodes = pool->nodes};
    assert_non_null(absent);
    for (unsigned step = 0; step < 150; step++) {
        for (unsigned flips = step % 10 == 9 ? 4 * step : step % 7; flips > 0; flips--)
            absent[random_below(&random, pool->count)] ^= true;
        absent[0] = step % 3 == 0;
        absent[pool->count - 1] = step % 4 == 0;
        list.count = 0;
        for (size_t i = 0; i < pool->count; i++)
            if (!absent[i])
                edge_list_link(&list, pool->edges[i].a, pool->edges[i].b);
        assert_done(&task, graph_assign(&task, &graph, list.nodes, list.edges, list.count));
        assert_holds(&graph, &list);
    }
    graph_free(&graph);
    free(list.edges);
    free(absent);
}

static int compare_edges(const void *one, const void *other)
{
    const Edge *first = one, *second = other;
    return first->a != second->a ? (int)(first->a - second->a) : (int)(first->b - second->b);
}

TEST(a_graph_follows_changes_in_any_order)
{
    EdgeList pool = {0};
    edge_list_add_random(&pool, 150, 1500, 1);
    assert_follows_changes(&pool);
    qsort(pool.edges, pool.count, sizeof(Edge), compare_edges);
    assert_follows_changes(&pool);
    free(pool.edges);
}

TEST(a_graph_is_reused_at_other_sizes)
{
    static const uint32_t SIZES[][2] = {{600, 50}, {600, 9}, {600, 4000},
                                        {600, 0},  {3, 3},   {70, 99}};
    Task task = {0};
    Graph graph = {0};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        EdgeList list = {0};
        edge_list_add_random(&list, SIZES[i][0], SIZES[i][1], i);
        assert_done(&task, graph_assign(&task, &graph, list.nodes, list.edges, list.count));
        assert_holds(&graph, &list);
        free(list.edges);
    }
    assert_refused(&task, graph_assign(&task, &graph, 20001, NULL, 0), "limit of 20000");
    assert_int_equal(graph.nodes, 0);
}

TEST(distances_on_a_grid_add_rows_and_columns)
{
    Task task = {0};
    Graph graph = {0};
    EdgeList list = {0};
    uint32_t distances[7 * 9 + 3];
    edge_list_add_grid(&list, 7, 9);
    edge_list_add_ring(&list, 3, 1);
    assert_done(&task, graph_assign(&task, &graph, list.nodes, list.edges, list.count));
    assert_done(&task, graph_distances(&task, &graph, 2 * 9 + 4, distances));
    for (int cell = 0; cell < 7 * 9; cell++)
        assert_int_equal(distances[cell], abs(cell / 9 - 2) + abs(cell % 9 - 4));
    assert_int_equal(distances[7 * 9], UNREACHABLE);
    graph_free(&graph);
    free(list.edges);
}

TEST(a_shorter_draw_is_a_prefix)
{
    Task task = {0};
    Graph graph = {0};
    EdgeList whole = {0};
    edge_list_add_random(&whole, 20, 190, 7);
    assert_done(&task, graph_assign(&task, &graph, whole.nodes, whole.edges, whole.count));
    assert_holds(&graph, &whole);
    for (size_t count = 1; count < whole.count; count += 11) {
        EdgeList part = {0};
        edge_list_add_random(&part, 20, count, 7);
        assert_memory_equal(part.edges, whole.edges, count * sizeof(Edge));
        free(part.edges);
    }
    Random random = random_seeded(1, STREAM_LINKS, 0);
    assert_refused(&task, graph_random_edges(&task, &random, 20, 191, whole.edges), "0 to 190");
    graph_free(&graph);
    free(whole.edges);
}

/* Each of 10 pairs should take each place 2,000 times, with a standard deviation of 42. */
TEST(every_pair_is_as_likely_at_every_place)
{
    Task task = {0};
    Random random = random_seeded(2, STREAM_LINKS, 0);
    int counts[10][10] = {{0}};
    for (int draw = 0; draw < 20000; draw++) {
        Edge edges[10];
        assert_done(&task, graph_random_edges(&task, &random, 5, 10, edges));
        for (int place = 0; place < 10; place++)
            counts[place][edges[place].b * (edges[place].b - 1) / 2 + edges[place].a]++;
    }
    for (int place = 0; place < 10; place++)
        for (int pair = 0; pair < 10; pair++)
            assert_near(counts[place][pair], 2000, 4 * 42);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_graph_follows_changes_in_any_order),
        cmocka_unit_test(a_graph_is_reused_at_other_sizes),
        cmocka_unit_test(distances_on_a_grid_add_rows_and_columns),
        cmocka_unit_test(a_shorter_draw_is_a_prefix),
        cmocka_unit_test(every_pair_is_as_likely_at_every_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
