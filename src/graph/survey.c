#include "linklens/graph/survey.h"

#include "linklens/base/memory.h"

#include <string.h>

enum { ARRAYS = 4, DEGREE_CLASSES = 64 };

void survey_free(Survey *survey)
{
    free(survey->order);
    *survey = (Survey){0};
}

static uint32_t degree_class(const Graph *graph, uint32_t node)
{
    const uint32_t degree = graph_degree(graph, node);
    return degree < DEGREE_CLASSES ? degree : DEGREE_CLASSES - 1;
}

/* A counting sort that leaves the isolated nodes last. */
static void sort_by_degree(Survey *survey, const Graph *graph)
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
    survey->linked = places[0];
    for (uint32_t node = 0; node < nodes; node++)
        survey->by_degree[places[degree_class(graph, node)]++] = node;
}

/* Until a component is numbered, its entries in survey->component serve as distances. */
static void find_components(Survey *survey, const Graph *graph)
{
    uint32_t *labels = survey->component, found = 0;
    memset(labels, 0xff, graph->nodes * sizeof *labels);
    for (uint32_t root = 0; found < survey->linked; root++) {
        if (labels[root] != UNREACHABLE || graph_degree(graph, root) == 0)
            continue;
        uint32_t *members = survey->order + found;
        const uint32_t size = graph_search(graph, root, survey->linked - found, labels, members);
        const uint32_t depth = labels[members[size - 1]], component = survey->components++;
        for (uint32_t i = 0; i < size; i++)
            labels[members[i]] = component;
        survey->starts[component] = found;
        survey->depth = depth > survey->depth ? depth : survey->depth;
        survey->largest = size > survey->largest ? size : survey->largest;
        survey->pairs += (uint64_t)size * (size - 1);
        found += size;
    }
    survey->starts[survey->components] = found;
}

bool survey_take(Task *task, Survey *survey, const Graph *graph)
{
    const size_t stride = graph->nodes + 1;
    if (!memory_reserve(task, &survey->order, &survey->capacity, ARRAYS * stride, sizeof(uint32_t)))
        return false;
    *survey = (Survey){
        .order = survey->order,
        .starts = survey->order + stride,
        .component = survey->order + 2 * stride,
        .by_degree = survey->order + 3 * stride,
        .capacity = survey->capacity,
    };
    sort_by_degree(survey, graph);
    find_components(survey, graph);
    return true;
}
