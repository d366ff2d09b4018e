/* Chooses what the network's drawings show: every node or, where the links would merge into a blot,
 * the selected pair's neighbourhood. */
#include "linklens/app/figure_network.h"

#include "linklens/base/memory.h"

enum {
    PATHS_SOUGHT = 8,
    PATHS_LIT = 3,
    MOST_LINKS = 2000,   /* in a whole drawing */
    QUICK_PAIRS = 40000, /* non-zero weights that a search for paths covers between two keys */
    MOST_AROUND = 24
};

/* What a drawing can hold for each row of its height. Ink is a length of line, in sides of it. */
static const double INK_PER_ROW = 1.1, NODES_PER_ROW = 2.5, INK_ON_SLIDE = 300;

static const double FAINTEST_PATH = 0.1; /* that is lit, as a share of the strongest */

typedef struct {
    uint64_t nodes;
    Edge pair;
} Choice;

typedef struct {
    Placement whole;
    uint64_t whole_nodes; /* the version that it is for */
    double ink;

    Paths paths;
    Choice paths_choice;
    uint64_t paths_values;

    Placement around;
    Choice around_choice;
    uint32_t around_wanted;
    Versions seen;
} NetworkFigure;

static bool is_for(Choice choice, const Subject *subject)
{
    return choice.nodes == subject->overview->versions.nodes && choice.pair.a == subject->pair.a &&
           choice.pair.b == subject->pair.b;
}

static Choice choice_of(const Subject *subject)
{
    return (Choice){subject->overview->versions.nodes, subject->pair};
}

static bool needs_layout(const Subject *subject, const NetworkFigure *figure)
{
    const Overview *overview = subject->overview;
    return figure->whole_nodes != overview->versions.nodes &&
           overview->nodes <= PLACEMENT_MAX_NODES && overview->direct->edge_count <= MOST_LINKS;
}

static void lay_out_whole(const Subject *subject, NetworkFigure *figure)
{
    const Graph *direct = subject->overview->direct;
    if (!place_all(subject->task, subject->overview, &figure->whole))
        return;
    figure->whole_nodes = subject->overview->versions.nodes;
    figure->ink = 0;
    for (const Edge *link = direct->edges; link < direct->edges + direct->edge_count; link++) {
        const Point from = figure->whole.places[link->a], to = figure->whole.places[link->b];
        figure->ink += hypot(to.x - from.x, to.y - from.y);
    }
}

static bool runs_along(const Graph *graph, const Path *path)
{
    for (uint32_t k = 1; k < path->length; k++)
        if (!graph_has(graph, path->nodes[k - 1], path->nodes[k]))
            return false;
    return true;
}

/* The strongest of the neighbours that are a step nearer. */
static uint32_t step_nearer(const Overview *overview, const uint32_t *distances, uint32_t node)
{
    const Graph *direct = overview->direct;
    uint32_t best = NO_NODE;
    for (uint32_t k = direct->offsets[node]; k < direct->offsets[node + 1]; k++) {
        const uint32_t next = direct->neighbours[k];
        if (distances[next] < distances[node] &&
            (best == NO_NODE || scores_strength(&overview->scores, node, next) >
                                    scores_strength(&overview->scores, node, best)))
            best = next;
    }
    return best;
}

static void add_shortest_path(const Subject *subject, Paths *lit)
{
    const Graph *direct = subject->overview->direct;
    uint32_t *distances = memory_aligned(subject->task, direct->nodes, sizeof *distances);
    if (distances && graph_distances(subject->task, direct, subject->pair.b, distances) &&
        distances[subject->pair.a] != UNREACHABLE) {
        const uint32_t length = distances[subject->pair.a] + 1;
        uint32_t *nodes = memory_zeroed(subject->task, length, sizeof *nodes);
        for (uint32_t k = 0; nodes && k < length; k++)
            nodes[k] =
                k ? step_nearer(subject->overview, distances, nodes[k - 1]) : subject->pair.a;
        if (nodes)
            lit->items[lit->count++] = (Path){nodes, length, NAN};
    }
    free(distances);
}

/* An estimate has a weight on every pair, so its strongest paths may all leave the links drawn. A
 * shortest path along those is then lit as well. */
static void find_paths(const Subject *subject, NetworkFigure *figure)
{
    Paths found, lit = {.items = memory_zeroed(subject->task, PATHS_LIT, sizeof(Path))};
    if (!lit.items || !results_paths(subject->task, subject->results, subject->pair.a,
                                     subject->pair.b, PATHS_SOUGHT, &found)) {
        paths_free(&lit);
        return;
    }
    if (!subject->overview->exact && !subject->overview->directed)
        add_shortest_path(subject, &lit);
    for (Path *path = found.items; path < found.items + found.count; path++)
        if (lit.count < PATHS_LIT && runs_along(subject->overview->direct, path) &&
            fabs(path->weight) >= FAINTEST_PATH * fabs(found.items[0].weight)) {
            lit.items[lit.count++] = *path;
            path->nodes = NULL;
        }
    paths_free(&found);
    if (!is_for(figure->paths_choice, subject))
        figure->around_choice = (Choice){0};
    paths_free(&figure->paths);
    figure->paths = lit;
    figure->paths_choice = choice_of(subject);
    figure->paths_values = subject->overview->versions.values;
}

static bool advance(const Subject *subject, void *state)
{
    NetworkFigure *figure = state;
    if (needs_layout(subject, figure))
        lay_out_whole(subject, figure);
    else if (!is_for(figure->paths_choice, subject) ||
             figure->paths_values != subject->overview->versions.values)
        find_paths(subject, figure);
    else
        return false;
    return true;
}

/* A new selection, or a small network, should not show unfinished for a moment. */
static void do_quick_work(const Subject *subject, NetworkFigure *figure)
{
    const Overview *overview = subject->overview;
    const size_t weights = overview->exact ? overview->direct->edge_count
                                           : (size_t)overview->nodes * overview->nodes / 2;
    if (needs_layout(subject, figure) && overview->nodes <= PLACEMENT_FEW_NODES)
        lay_out_whole(subject, figure);
    if (!is_for(figure->paths_choice, subject) && weights <= QUICK_PAIRS)
        find_paths(subject, figure);
}

/* A neighbourhood is chosen again when a setting changes the direct links, but not an edit. */
static const Placement *choose_placement(const Subject *subject, NetworkFigure *figure,
                                         const Paths *paths, int width)
{
    const Overview *overview = subject->overview;
    const double side = fmin(subject->rows - 2, width / 2.0);
    const bool legible = subject->slide ? figure->ink <= INK_ON_SLIDE
                                        : figure->ink <= INK_PER_ROW * side &&
                                              overview->nodes <= NODES_PER_ROW * side;
    if (figure->whole_nodes == overview->versions.nodes &&
        (overview->nodes <= PLACEMENT_FEW_NODES || legible))
        return &figure->whole;
    const uint32_t wanted = (uint32_t)fmax(4, fmin(fmin(side * 0.8, width / 3.5), MOST_AROUND));
    const bool relinked = figure->seen.direct != overview->versions.direct &&
                          figure->seen.setup != overview->versions.setup;
    if (relinked || !is_for(figure->around_choice, subject) || figure->around_wanted != wanted)
        place_around(overview, subject->pair, paths, wanted, &figure->around);
    figure->around_choice = choice_of(subject);
    figure->around_wanted = wanted;
    figure->seen = overview->versions;
    return &figure->around;
}

static void describe(const Subject *subject, void *state, Plot *plot)
{
    static const Paths NO_PATHS = {0};
    const Overview *overview = subject->overview;
    NetworkFigure *figure = state;
    do_quick_work(subject, figure);
    const int width = (subject->columns + 1) / drawings_count(overview) - 1;
    const Paths *paths = is_for(figure->paths_choice, subject) ? &figure->paths : &NO_PATHS;
    const Placement *placement = choose_placement(subject, figure, paths, width);
    drawings_add(subject, placement, paths, width, plot);
    plot->stale = needs_layout(subject, figure) || paths == &NO_PATHS;
    if (placement->count < overview->nodes)
        plot->caption = plot_text(plot, "around %s", figure_pair_name(plot, subject));
    plot->title = plot_text(plot, "The direct links, and those found by %s", overview->value_name);
    plot->subtitle =
        plot_text(plot, "%s%s%s", overview->source, *plot->caption ? " · " : "", plot->caption);
}

static void release(void *state)
{
    paths_free(&((NetworkFigure *)state)->paths);
}

const FigureMethod NETWORK_FIGURE = {sizeof(NetworkFigure), 110, 26, describe, advance, release};
