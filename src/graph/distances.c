#include "linklens/graph/graph.h"

#include "linklens/base/memory.h"

#include <string.h>

uint32_t graph_search(const Graph *graph, uint32_t source, uint32_t limit, uint32_t *distances,
                      uint32_t *queue)
{
    const uint32_t *neighbours = graph->neighbours;
    uint32_t found = 1;
    queue[0] = source;
    distances[source] = 0;
    for (uint32_t head = 0; head < found && found < limit; head++) {
        const uint32_t node = queue[head], distance = distances[node] + 1;
        for (uint32_t at = graph->offsets[node], end = graph->offsets[node + 1]; at < end; at++) {
            /* Without a branch, which could not be predicted. */
            const uint32_t other = neighbours[at], known = distances[other];
            queue[found] = other;
            found += known == UNREACHABLE;
            distances[other] = known < distance ? known : distance;
        }
    }
    return found;
}

bool graph_distances(Task *task, const Graph *graph, uint32_t source, uint32_t *distances)
{
    uint32_t *queue = memory_aligned(task, graph->nodes + 1, sizeof *queue);
    if (!queue)
        return false;
    memset(distances, 0xff, graph->nodes * sizeof *distances);
    graph_search(graph, source, graph->nodes, distances, queue);
    free(queue);
    return true;
}
