#include "linklens/graph/metrics.h"

#include "linklens/base/memory.h"
#include "linklens/base/pool.h"
#include "linklens/graph/band.h"
#include "linklens/graph/flood.h"
#include "linklens/graph/triangles.h"

#include <math.h>

/* The choice between bands and a flood changes the time alone. */
enum { LEAST_BAND_DEPTH = 8, FLOOD_COST_PER_NODE = 10 };
static const double FLOOD_COST = 0.2;

struct MetricsWork {
    Census census;
    Scratch scratch;
    BandWork bands;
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
    band_work_free(&work->bands);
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

/* In the units of a band's budget. A flood takes about as many steps as the census is deep. */
static double flood_cost(const Task *task, const Graph *graph, const Census *census)
{
    const size_t blocks = graph->row_words / BLOCK_WORDS;
    const double step =
        2 * (double)graph->edge_count + FLOOD_COST_PER_NODE * (double)census->linked;
    return FLOOD_COST * step * census->depth * ceil((double)blocks / pool_lanes(task->pool));
}

static bool add_distances(Task *task, MetricsWork *work, const Graph *graph, uint64_t *sum)
{
    const Census *census = &work->census;
    *sum = 0;
    return (census->depth < LEAST_BAND_DEPTH ||
            band_try(task, &work->bands, graph, census, flood_cost(task, graph, census), sum)) &&
           (*sum > 0 || flood_paths(task, &work->scratch, graph, census, sum));
}

bool metrics_measure(Task *task, MetricsWork *work, const Graph *graph, Metrics *metrics)
{
    const Census *census = &work->census;
    uint64_t distance_sum;
    if (!census_take(task, &work->census, graph) ||
        !add_distances(task, work, graph, &distance_sum))
        return false;
    const uint32_t *corners = triangles_count(task, &work->scratch, graph);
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
