/* The direct and the inferred networks side by side, on one layout. Where all links would merge
 * into a blot, they show the selected pair's neighbourhood. */
#include "linklens/app/figure_layout.h"
#include "linklens/app/figure_parts.h"

#include <stdlib.h>

enum {
    PATHS_SOUGHT = 8,
    PATHS_LIT = 3,
    MOST_LINKS = 2000,   /* in a whole drawing */
    VALUED_NODES = 6,    /* whose links can all carry numbers */
    QUICK_PAIRS = 40000, /* non-zero weights that a search for paths covers between two keys */
    MOST_AROUND = 24
};

/* The length of line that a drawing can hold, in sides of it, for each row of its height. */
static const double INK_PER_ROW = 1.1, INK_ON_SLIDE = 300;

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
    if (!place_all(subject->task, direct, &figure->whole))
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

/* An estimate has a weight on every pair, but only the direct links are drawn. The paths to light
 * move to the front, and the rest are freed. */
static void find_paths(const Subject *subject, NetworkFigure *figure)
{
    Paths paths;
    if (!results_paths(subject->task, subject->results, subject->pair.a, subject->pair.b,
                       PATHS_SOUGHT, &paths))
        return;
    size_t lit = 0;
    for (size_t i = 0; i < paths.count; i++) {
        if (lit < PATHS_LIT && runs_along(subject->overview->direct, &paths.items[i]))
            paths.items[lit++] = paths.items[i];
        else
            free(paths.items[i].nodes);
    }
    paths.count = lit;
    if (!is_for(figure->paths_choice, subject))
        figure->around_choice = (Choice){0};
    paths_free(&figure->paths);
    figure->paths = paths;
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
    if (figure->whole_nodes == overview->versions.nodes &&
        (overview->nodes <= PLACEMENT_FEW_NODES ||
         figure->ink <= (subject->slide ? INK_ON_SLIDE : INK_PER_ROW * side)))
        return &figure->whole;
    const uint32_t wanted = (uint32_t)fmax(4, fmin(side * 0.8, MOST_AROUND));
    const bool relinked = figure->seen.direct != overview->versions.direct &&
                          figure->seen.setup != overview->versions.setup;
    if (relinked || !is_for(figure->around_choice, subject) || figure->around_wanted != wanted)
        place_around(overview, subject->pair, paths, wanted, &figure->around);
    figure->around_choice = choice_of(subject);
    figure->around_wanted = wanted;
    figure->seen = overview->versions;
    return &figure->around;
}

static bool is_lit(const Paths *paths, Edge link)
{
    for (const Path *path = paths->items; path < paths->items + paths->count; path++)
        for (uint32_t k = 1; k < path->length; k++) {
            const Edge step = edge_between(path->nodes[k - 1], path->nodes[k]);
            if (step.a == link.a && step.b == link.b)
                return true;
        }
    return false;
}

/* From the bottom of the drawing to its top. */
typedef enum {
    LINK_MISSED,
    LINK_DIRECT,
    LINK_UNRESOLVED,
    LINK_INDIRECT,
    LINK_LIT,
    LINK_KINDS
} LinkKind;

typedef struct {
    const Subject *subject;
    const Placement *placement;
    const Paths *paths;
    GraphRole role;
} View;

/* LINK_KINDS where nothing is drawn. */
static LinkKind kind_of(const View *view, Edge pair)
{
    const Overview *overview = view->subject->overview;
    const Graph *graph = overview->graphs[view->role].graph;
    const bool direct = graph_has(overview->direct, pair.a, pair.b);
    if (!graph_has(graph, pair.a, pair.b))
        return direct ? LINK_MISSED : LINK_KINDS;
    if (direct)
        return graph == overview->direct && is_lit(view->paths, pair) ? LINK_LIT : LINK_DIRECT;
    return view->role == GRAPH_BIVARIATE &&
                   results_class(view->subject->results, pair.a, pair.b) == CLASS_UNRESOLVED
               ? LINK_UNRESOLVED
               : LINK_INDIRECT;
}

/* A truth that is only observed has no numbers to show: the estimates are not its weights. */
static Stroke stroke_of(const View *view, uint32_t from, uint32_t to)
{
    const Subject *subject = view->subject;
    const uint32_t *nodes = view->placement->nodes;
    const PairFacts facts = results_pair(subject->results, nodes[from], nodes[to]);
    const double value = view->role == GRAPH_BIVARIATE ? facts.bivariate : facts.partial;
    return facts.a == nodes[from] ? (Stroke){from, to, value} : (Stroke){to, from, value};
}

/* Counts the links of each kind or, given series, adds them. */
static void visit_links(const View *view, size_t *counts, Series *const *series)
{
    const Placement *placement = view->placement;
    for (uint32_t from = 0; from < placement->count; from++)
        for (uint32_t to = from + 1; to < placement->count; to++) {
            const LinkKind kind =
                kind_of(view, edge_between(placement->nodes[from], placement->nodes[to]));
            if (kind != LINK_KINDS && !series)
                counts[kind]++;
            else if (kind != LINK_KINDS && series[kind])
                series[kind]->strokes[series[kind]->count++] = stroke_of(view, from, to);
        }
}

static void add_links(const View *view, Plot *plot, Panel *panel)
{
    const Overview *overview = view->subject->overview;
    const bool three = overview->graphs[GRAPH_TRUTH].graph && !overview->exact;
    const Series styles[LINK_KINDS] = {
        [LINK_MISSED] = {MARK_LINKS, TONE_MISSED, DASH_DOTTED, .name = "missed"},
        [LINK_DIRECT] = {MARK_LINKS, TONE_DIRECT, DASH_SOLID, .name = "direct"},
        [LINK_UNRESOLVED] = {MARK_LINKS, TONE_UNRESOLVED, DASH_LONG, .name = "unresolved"},
        [LINK_INDIRECT] = {MARK_LINKS, TONE_INDIRECT, DASH_DASHED,
                           .name = three ? "indirect or false" : "indirect"},
        [LINK_LIT] = {MARK_LINKS, TONE_SELECTED, DASH_THICK, .name = "paths"}};
    size_t counts[LINK_KINDS] = {0};
    Series *series[LINK_KINDS] = {NULL};
    visit_links(view, counts, NULL);
    for (LinkKind kind = 0; kind < LINK_KINDS; kind++)
        if (counts[kind])
            series[kind] = plot_add_series(plot, panel, styles[kind], counts[kind]);
    visit_links(view, counts, series);
}

/* With the graph's score, as fully as there is room. */
static const char *title_of(const View *view, Plot *plot, int width)
{
    const Overview *overview = view->subject->overview;
    const GraphSummary *summary = &overview->graphs[view->role];
    const char *name = view->role == GRAPH_TRUTH     ? "true"
                       : view->role == GRAPH_PARTIAL ? "partial"
                                                     : overview->value_name;
    const size_t extra = summary->tally.indirect + summary->tally.unresolved;
    const size_t links = summary->graph->edge_count, missed = summary->tally.missed;
    const bool direct = summary->graph == overview->direct;
    const char *titles[] = {
        direct ? plot_text(plot, "%s: %zu link%s", name, links, links == 1 ? "" : "s")
               : plot_text(plot, "%s: %zu extra, %zu missed", name, extra, missed),
        direct ? name : plot_text(plot, "%s +%zu −%zu", name, extra, missed)};
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        if (text_width(titles[i]) <= (size_t)width)
            return titles[i];
    return name;
}

static void add_drawing(const View *view, Spot *spots, Plot *plot, int width)
{
    const Overview *overview = view->subject->overview;
    Panel *panel = plot_add_panel(plot, PANEL_DRAWING);
    panel->title = title_of(view, plot, width);
    panel->drawing = (Drawing){.spots = spots,
                               .count = view->placement->count,
                               .directed = overview->directed,
                               .valued = overview->nodes <= VALUED_NODES &&
                                         (view->role != GRAPH_TRUTH || overview->exact),
                               .round = view->placement->round};
    add_links(view, plot, panel);
}

static Spot *spots_of(const Subject *subject, const Placement *placement, Plot *plot)
{
    Spot *spots = plot_allocate(plot, placement->count, sizeof *spots);
    for (uint32_t i = 0; spots && i < placement->count; i++) {
        const uint32_t node = placement->nodes[i];
        spots[i] = (Spot){placement->places[i], node,
                          plot_text(plot, "%s", subject->overview->names->items[node]),
                          node == subject->pair.a || node == subject->pair.b};
    }
    return spots;
}

static void describe(const Subject *subject, void *state, Plot *plot)
{
    static const Paths NO_PATHS = {0};
    const Overview *overview = subject->overview;
    NetworkFigure *figure = state;
    do_quick_work(subject, figure);
    const bool known = overview->graphs[GRAPH_TRUTH].graph != NULL;
    const GraphRole roles[] = {known ? GRAPH_TRUTH : GRAPH_PARTIAL, GRAPH_BIVARIATE, GRAPH_PARTIAL};
    const int count = known && !overview->exact ? 3 : 2, width = (subject->columns + 1) / count - 1;
    const Paths *paths = is_for(figure->paths_choice, subject) ? &figure->paths : &NO_PATHS;
    const Placement *placement = choose_placement(subject, figure, paths, width);
    Spot *spots = spots_of(subject, placement, plot);
    for (int i = 0; spots && i < count; i++)
        add_drawing(&(View){subject, placement, paths, roles[i]}, spots, plot, width);
    plot->side_by_side = true;
    plot->stale = needs_layout(subject, figure) || paths == &NO_PATHS;
    if (placement->count < overview->nodes)
        plot->caption = plot_text(plot, "around %s", figure_pair_name(plot, subject));
    plot->title = plot_text(plot, "The direct links, and what %s shows", overview->value_name);
    plot->subtitle =
        plot_text(plot, "%s%s%s", overview->source, *plot->caption ? " · " : "", plot->caption);
}

static void release(void *state)
{
    paths_free(&((NetworkFigure *)state)->paths);
}

const FigureMethod NETWORK_FIGURE = {sizeof(NetworkFigure), 110, 26, describe, advance, release};
