#include "linklens/app/figure_network.h"

#include "linklens/io/igraph_guard.h"

#include <igraph.h>
#include <string.h>

enum { MOVES_PER_NODE = 60, SPREADING_ROUNDS = 40, LONGEST_PATH = 40 };

/* Clockwise from the left, and symmetric from left to right. */
static Point on_circle(uint32_t position, uint32_t count)
{
    const double first = count == 3 ? -M_PI / 6 : count == 2 ? 0 : M_PI / 2 - M_PI / count;
    const double angle = first + 2 * M_PI * position / count;
    return (Point){-cos(angle), -sin(angle)};
}

/* Linked nodes follow each other wherever they can, so a chain or a ring runs round the rim. */
static void place_on_circle(const Graph *graph, Placement *placement)
{
    bool placed[PLACEMENT_MAX_NODES] = {false};
    uint32_t last = NO_NODE;
    for (uint32_t position = 0; position < graph->nodes; position++) {
        uint32_t next = 0;
        uint64_t lowest = UINT64_MAX;
        for (uint32_t node = 0; node < graph->nodes; node++) {
            const bool follows = last != NO_NODE && graph_has(graph, last, node);
            const uint64_t cost = (follows ? 0 : graph->nodes) + graph_degree(graph, node);
            if (!placed[node] && cost < lowest) {
                next = node;
                lowest = cost;
            }
        }
        placed[last = next] = true;
        placement->places[next] = on_circle(position, graph->nodes);
    }
}

typedef struct {
    const Overview *overview;
    Placement *placement;
} Springs;

/* The strongest pair of a node that has a distance and one that has none. */
static Edge strongest_bridge(const Scores *scores, const uint32_t *distances)
{
    Edge bridge = {0, 0};
    double highest = -HUGE_VAL;
    for (uint32_t from = 0; from < scores->nodes; from++)
        for (uint32_t to = 0; distances[from] != UNREACHABLE && to < scores->nodes; to++)
            if (distances[to] == UNREACHABLE &&
                scores_strength(scores, from, to) > highest + SCORE_TIE) {
                bridge = (Edge){from, to};
                highest = scores_strength(scores, from, to);
            }
    return bridge;
}

/* The direct links, and a spring that ties on each further component, which would otherwise drift
 * off and squeeze the rest. Returns their number. */
static size_t list_springs(const Overview *overview, igraph_integer_t *ends)
{
    const Graph *graph = overview->direct;
    uint32_t distances[PLACEMENT_MAX_NODES], queue[PLACEMENT_MAX_NODES + 1];
    memset(distances, 0xFF, sizeof distances);
    uint32_t reached = graph_search(graph, 0, graph->nodes, distances, queue);
    size_t count = 0;
    for (; count < graph->edge_count || reached < graph->nodes; count++) {
        const bool is_link = count < graph->edge_count;
        const Edge spring =
            is_link ? graph->edges[count] : strongest_bridge(&overview->scores, distances);
        if (!is_link)
            reached += graph_search(graph, spring.b, graph->nodes, distances, queue);
        ends[2 * count] = spring.a;
        ends[2 * count + 1] = spring.b;
    }
    return count;
}

static bool relax_springs(const igraph_t *network, Placement *placement)
{
    igraph_matrix_t places;
    if (igraph_matrix_init(&places, 0, 0) != IGRAPH_SUCCESS)
        return false;
    const bool ok = igraph_layout_kamada_kawai(
                        network, &places, false, MOVES_PER_NODE * placement->count, 0,
                        placement->count, NULL, NULL, NULL, NULL, NULL) == IGRAPH_SUCCESS;
    for (uint32_t node = 0; ok && node < placement->count; node++)
        placement->places[node] = (Point){MATRIX(places, node, 0), MATRIX(places, node, 1)};
    igraph_matrix_destroy(&places);
    return ok;
}

/* Kamada and Kawai's layout, which starts from a circle and so needs no seed. */
static bool place_by_springs(void *context)
{
    const Springs *springs = context;
    const Graph *graph = springs->overview->direct;
    const size_t most = graph->edge_count + graph->nodes;
    igraph_vector_int_t ends;
    if (igraph_vector_int_init(&ends, 2 * (igraph_integer_t)most) != IGRAPH_SUCCESS)
        return false;
    const size_t count = list_springs(springs->overview, VECTOR(ends));
    igraph_t network;
    const bool created =
        igraph_vector_int_resize(&ends, 2 * (igraph_integer_t)count) == IGRAPH_SUCCESS &&
        igraph_create(&network, &ends, graph->nodes, false) == IGRAPH_SUCCESS;
    const bool ok = created && relax_springs(&network, springs->placement);
    if (created)
        igraph_destroy(&network);
    igraph_vector_int_destroy(&ends);
    return ok;
}

static double within(double value, double least, double most)
{
    return most - least > 1e-9 ? (value - least) / (most - least) : 0.5;
}

static void fill_unit_square(Placement *placement)
{
    Point least = {HUGE_VAL, HUGE_VAL}, most = {-HUGE_VAL, -HUGE_VAL};
    Point *const end = placement->places + placement->count;
    for (const Point *at = placement->places; at < end; at++) {
        least = (Point){fmin(least.x, at->x), fmin(least.y, at->y)};
        most = (Point){fmax(most.x, at->x), fmax(most.y, at->y)};
    }
    for (Point *at = placement->places; at < end; at++)
        *at = (Point){within(at->x, least.x, most.x), within(at->y, least.y, most.y)};
}

/* Pushes crowded nodes apart, so that their names have room. */
static void spread(Placement *placement)
{
    const double least = 0.75 / sqrt(placement->count);
    Point *const end = placement->places + placement->count;
    for (Point *one = placement->places; one < end; one++)
        for (Point *other = one + 1; other < end; other++) {
            const Point gap = {other->x - one->x + 1e-6, other->y - one->y};
            const double square = gap.x * gap.x + gap.y * gap.y;
            if (square >= least * least)
                continue;
            const double push = (least / sqrt(square) - 1) / 4;
            *one = (Point){one->x - push * gap.x, one->y - push * gap.y};
            *other = (Point){other->x + push * gap.x, other->y + push * gap.y};
        }
}

/* Springs would lay a chain straight, and its indirect links on top of it. */
bool place_all(Task *task, const Overview *overview, Placement *placement)
{
    const Graph *graph = overview->direct;
    bool branches = false;
    placement->count = graph->nodes;
    for (uint32_t node = 0; node < graph->nodes; node++) {
        placement->nodes[node] = node;
        placement->groups[node] = PLACED_MAIN;
        branches |= graph_degree(graph, node) > 2;
    }
    placement->round = !branches || graph->nodes <= PLACEMENT_FEW_NODES;
    if (placement->round)
        place_on_circle(graph, placement);
    else if (!igraph_guard_run(task, place_by_springs, &(Springs){overview, placement}))
        return false;
    fill_unit_square(placement);
    for (int round = 0; !placement->round && round < SPREADING_ROUNDS; round++) {
        spread(placement);
        fill_unit_square(placement);
    }
    return true;
}

static bool is_placed(const Placement *placement, uint32_t node)
{
    for (uint32_t at = 0; at < placement->count; at++)
        if (placement->nodes[at] == node)
            return true;
    return false;
}

static void place(Placement *placement, uint32_t node, NodeGroup group, Point at)
{
    if (is_placed(placement, node))
        return;
    placement->nodes[placement->count] = node;
    placement->groups[placement->count] = group;
    placement->places[placement->count++] = at;
}

/* The pair lies at x = -1 and 1, and each path arches over or under it. */
static void place_paths(Edge pair, const Paths *paths, Placement *placement)
{
    static const double HEIGHTS[] = {-1, 1, -0.45, 0.45};
    size_t arches = 0;
    for (const Path *path = paths->items; path < paths->items + paths->count; path++) {
        if (path->length > LONGEST_PATH || arches == COUNT_OF(HEIGHTS))
            continue;
        const uint32_t before = placement->count;
        for (uint32_t k = 1; k + 1 < path->length; k++) {
            const double angle = M_PI * k / (path->length - 1);
            const double x = path->nodes[0] == pair.a ? -cos(angle) : cos(angle);
            place(placement, path->nodes[k], PLACED_PATHS,
                  (Point){x, HEIGHTS[arches] * sin(angle)});
        }
        arches += placement->count > before;
    }
}

/* The strongest neighbour not yet placed, or NO_NODE. */
static uint32_t next_neighbour(const Overview *overview, uint32_t node, const Placement *placement)
{
    const Graph *graphs[] = {overview->direct, overview->graphs[GRAPH_BIVARIATE].graph};
    uint32_t best = NO_NODE;
    double highest = -HUGE_VAL;
    for (size_t i = 0; i < COUNT_OF(graphs); i++)
        for (uint32_t k = graphs[i]->offsets[node]; k < graphs[i]->offsets[node + 1]; k++) {
            const uint32_t other = graphs[i]->neighbours[k];
            const double strength = scores_strength(&overview->scores, node, other);
            if (strength > highest + SCORE_TIE && !is_placed(placement, other)) {
                best = other;
                highest = strength;
            }
        }
    return best;
}

/* Each end's neighbours fan out on its own side. */
static void place_fan(const Overview *overview, uint32_t node, double side, uint32_t most,
                      Placement *placement)
{
    const uint32_t first = placement->count;
    for (uint32_t other; placement->count - first < most &&
                         (other = next_neighbour(overview, node, placement)) != NO_NODE;)
        place(placement, other, side < 0 ? PLACED_LEFT : PLACED_RIGHT, (Point){0, 0});
    const uint32_t count = placement->count - first, slots = count + count % 2;
    for (uint32_t k = 0; k < count;
         k++) { /* none is level with the pair, or its links would hide */
        const double y =
            (count == 1 ? -1 : side) * (2.0 * k / (slots - 1) - 1) * (slots == 2 ? 0.7 : 1);
        placement->places[first + k] = (Point){side * (2.4 - 0.7 * y * y), y};
    }
}

void place_around(const Overview *overview, Edge pair, const Paths *paths, uint32_t wanted,
                  Placement *placement)
{
    placement->count = 0;
    placement->round = false;
    place(placement, pair.a, PLACED_MAIN, (Point){-1, 0});
    place(placement, pair.b, PLACED_MAIN, (Point){1, 0});
    place_paths(pair, paths, placement);
    const uint32_t each = wanted > placement->count ? (wanted - placement->count) / 2 : 0;
    place_fan(overview, pair.a, -1, each, placement);
    place_fan(overview, pair.b, 1, each, placement);
    fill_unit_square(placement);
}
