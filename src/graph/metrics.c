#include "linklens/graph/metrics.h"

#include "linklens/base/memory.h"
#include "linklens/base/pool.h"
#include "linklens/graph/flood.h"
#include "linklens/graph/relaxation.h"

#include <math.h>

/* A pass of relaxation costs about as much as this many steps of a flood, and even a ring needs
 * a few passes. The choice between the two changes the time alone. */
enum { STEPS_PER_PASS = 5, FEWEST_PASSES = 5 };

struct MetricsWork {
    Census census;
    Scratch scratch;
};

MetricsWork *metrics_work_create(Task *task)
{
    return memory_zeroed(task, 1, sizeof(MetricsWork));
}

void metrics_work_destroy(MetricsWork *work)
{
    if (!work)
        return;
    census_free(&work->census);
    scratch_free(&work->scratch);
    free(work);
}

static double quotient(double dividend, uint64_t divisor)
{
    return divisor > 0 ? dividend / (double)divisor : NAN;
}

static void measure_clustering(const Graph *graph, const uint32_t *corners, Metrics *metrics)
{
    double local_sum = 0;
    uint64_t closed = 0, triples = 0;
    for (uint32_t node = 0; node < graph->nodes; node++) {
        const uint32_t degree = graph_degree(graph, node), pairs = degree * (degree - 1);
        local_sum += (double)corners[node] / (pairs + (pairs == 0));
        closed += corners[node];
        triples += pairs;
    }
    metrics->clustering = quotient(local_sum, graph->nodes);
    metrics->transitivity = quotient((double)closed, triples);
}

bool metrics_measure(Task *task, MetricsWork *work, const Graph *graph, Metrics *metrics)
{
    const Census *census = &work->census;
    if (!census_take(task, &work->census, graph))
        return false;
    uint64_t distance_sum = 0;
    const uint32_t passes = census->depth / STEPS_PER_PASS;
    if (passes >= FEWEST_PASSES &&
        !relaxation_try(task, &work->scratch, graph, census, passes, &distance_sum))
        return false;
    const uint32_t *corners =
        flood_graph(task, &work->scratch, graph, census, distance_sum ? NULL : &distance_sum);
    if (!corners)
        return false;
    *metrics = (Metrics){
        .nodes = graph->nodes,
        .links = graph->edge_count,
        .components = census->components + graph->nodes - census->linked,
        .largest_component = census->linked ? census->largest : graph->nodes > 0,
        .path_length = quotient((double)distance_sum, census->pairs),
    };
    measure_clustering(graph, corners, metrics);
    return true;
}
