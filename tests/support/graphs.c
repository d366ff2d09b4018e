#include "support/graphs.h"

#include "linklens/base/memory.h"
#include "linklens/graph/gauge.h"
#include "support/check.h"

void edge_list_link(EdgeList *list, uint32_t one, uint32_t other)
{
    Task task = {0};
    assert_done(
        &task, memory_reserve(&task, &list->edges, &list->capacity, list->count + 1, sizeof(Edge)));
    list->edges[list->count++] = edge_between(one, other);
}

void edge_list_add_random(EdgeList *list, uint32_t nodes, size_t count, uint64_t seed)
{
    Task task = {0};
    Random random = random_seeded(seed, STREAM_LINKS, 0);
    Edge *edges = memory_zeroed(&task, count, sizeof *edges);
    assert_done(&task, edges && graph_random_edges(&task, &random, nodes, count, edges));
    for (size_t i = 0; i < count; i++)
        edge_list_link(list, list->nodes + edges[i].a, list->nodes + edges[i].b);
    list->nodes += nodes;
    free(edges);
}

void edge_list_add_ring(EdgeList *list, uint32_t nodes, uint32_t reach)
{
    for (uint32_t node = 0; node < nodes; node++)
        for (uint32_t step = 1; step <= reach; step++)
            edge_list_link(list, list->nodes + node, list->nodes + (node + step) % nodes);
    list->nodes += nodes;
}

void edge_list_add_grid(EdgeList *list, uint32_t rows, uint32_t columns)
{
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t column = 0; column < columns; column++) {
            const uint32_t node = list->nodes++;
            if (column > 0)
                edge_list_link(list, node - 1, node);
            if (row > 0)
                edge_list_link(list, node - columns, node);
        }
}

void edge_list_to_igraph(const EdgeList *list, igraph_t *graph)
{
    igraph_vector_int_t ends;
    igraph_vector_int_init(&ends, 0);
    for (size_t i = 0; i < list->count; i++) {
        igraph_vector_int_push_back(&ends, list->edges[i].a);
        igraph_vector_int_push_back(&ends, list->edges[i].b);
    }
    igraph_create(graph, &ends, list->nodes, IGRAPH_UNDIRECTED);
    igraph_vector_int_destroy(&ends);
}

Metrics metrics_by_igraph(const igraph_t *graph)
{
    Metrics metrics = {.nodes = (uint32_t)igraph_vcount(graph),
                       .links = (size_t)igraph_ecount(graph)};
    igraph_transitivity_avglocal_undirected(graph, &metrics.clustering, IGRAPH_TRANSITIVITY_ZERO);
    igraph_transitivity_undirected(graph, &metrics.transitivity, IGRAPH_TRANSITIVITY_NAN);
#if IGRAPH_VERSION_MAJOR >= 1
    igraph_average_path_length(graph, NULL, &metrics.path_length, NULL, false, true);
#else
    igraph_average_path_length(graph, &metrics.path_length, NULL, false, true);
#endif
    igraph_vector_int_t sizes;
    igraph_vector_int_init(&sizes, 0);
    igraph_connected_components(graph, NULL, &sizes, NULL, IGRAPH_WEAK);
    metrics.components = (uint32_t)igraph_vector_int_size(&sizes);
    metrics.largest_component = metrics.nodes ? (uint32_t)igraph_vector_int_max(&sizes) : 0;
    igraph_vector_int_destroy(&sizes);
    return metrics;
}

Metrics metrics_of_list(Task *task, const EdgeList *list)
{
    Gauge gauge = {0};
    Metrics metrics;
    assert_done(task,
                gauge_measure(task, &gauge, 0, list->nodes, list->edges, list->count, &metrics));
    gauge_free(&gauge);
    return metrics;
}
