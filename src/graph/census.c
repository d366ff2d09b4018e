#include "linklens/graph/census.h"

#include "linklens/base/memory.h"

#include <string.h>

enum { ARRAYS = 4, DEGREE_CLASSES = 64 };

void census_free(Census *census)
{
    free(census->order);
    *census = (Census){0};
}

static uint32_t degree_class(const Graph *graph, uint32_t node)
{
    const uint32_t degree = graph_degree(graph, node);
    return degree < DEGREE_CLASSES ? degree : DEGREE_CLASSES - 1;
}

/* A counting sort that leaves the isolated nodes last. */
static void sort_by_degree(Census *census, const Graph *graph)
{
    const uint32_t nodes = graph->nodes;
    uint32_t places[DEGREE_CLASSES] = {0}, placed = 0;
    for (uint32_t node = 0; node < nodes; node++)
        places[degree_class(graph, node)]++;
    for (uint32_t degree = DEGREE_CLASSES; degree-- > 0;) {
        const uint32_t count = places[degree];
        places[degree] = placed;
        placed += count;
    }
    census->linked = places[0];
    for (uint32_t node = 0; node < nodes; node++)
        census->by_degree[places[degree_class(graph, node)]++] = node;
}

/* Until a component is numbered, its entries in census->component serve as distances. */
static void find_components(Census *census, const Graph *graph)
{
    uint32_t *labels = census->component, found = 0;
    memset(labels, 0xff, graph->nodes * sizeof *labels);
    for (uint32_t root = 0; found < census->linked; root++) {
        if (labels[root] != UNREACHABLE || graph_degree(graph, root) == 0)
            continue;
        uint32_t *members = census->order + found;
        const uint32_t size = graph_search(graph, root, census->linked - found, labels, members);
        const uint32_t depth = labels[members[size - 1]], component = census->components++;
        for (uint32_t i = 0; i < size; i++)
            labels[members[i]] = component;
        census->starts[component] = found;
        census->depth = depth > census->depth ? depth : census->depth;
        census->largest = size > census->largest ? size : census->largest;
        census->pairs += (uint64_t)size * (size - 1);
        found += size;
    }
    census->starts[census->components] = found;
}

bool census_take(Task *task, Census *census, const Graph *graph)
{
    const size_t stride = graph->nodes + 1;
    if (!memory_reserve(task, &census->order, &census->capacity, ARRAYS * stride, sizeof(uint32_t)))
        return false;
    *census = (Census){
        .order = census->order,
        .starts = census->order + stride,
        .component = census->order + 2 * stride,
        .by_degree = census->order + 3 * stride,
        .capacity = census->capacity,
    };
    sort_by_degree(census, graph);
    find_components(census, graph);
    return true;
}
