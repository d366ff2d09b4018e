/* The direct and the inferred networks side by side, on one placement. */
#include "linklens/app/figure_network.h"

enum { VALUED_NODES = 6 }; /* whose links can all carry numbers */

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

static GraphRole direct_role(const Overview *overview)
{
    return overview->graphs[GRAPH_TRUTH].graph ? GRAPH_TRUTH : GRAPH_PARTIAL;
}

/* LINK_KINDS where nothing is drawn. */
static LinkKind kind_of(const View *view, Edge pair)
{
    const Overview *overview = view->subject->overview;
    const Graph *graph = overview->graphs[view->role].graph;
    const bool direct = graph_has(overview->direct, pair.a, pair.b);
    if (!graph_has(graph, pair.a, pair.b))
        return direct ? LINK_MISSED : LINK_KINDS;
    if (direct)
        return view->role == direct_role(overview) && is_lit(view->paths, pair) ? LINK_LIT
                                                                                : LINK_DIRECT;
    return view->role == GRAPH_BIVARIATE &&
                   results_class(view->subject->results, pair.a, pair.b) == CLASS_UNRESOLVED
               ? LINK_UNRESOLVED
               : LINK_INDIRECT;
}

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
            const NodeGroup one = placement->groups[from], other = placement->groups[to];
            if (one != other && one != PLACED_MAIN && other != PLACED_MAIN)
                continue;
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
    const bool three = drawings_count(view->subject->overview) == 3;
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
    const bool direct = view->role == direct_role(overview);
    const char *titles[] = {
        direct ? plot_text(plot, "%s: %zu link%s", name, links, links == 1 ? "" : "s")
               : plot_text(plot, "%s: %zu extra, %zu missed", name, extra, missed),
        direct ? name : plot_text(plot, "%s +%zu −%zu", name, extra, missed)};
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        if (text_width(titles[i]) <= (size_t)width)
            return titles[i];
    return name;
}

/* A truth that is only observed has no numbers to show: the estimates are not its weights. */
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

int drawings_count(const Overview *overview)
{
    return overview->graphs[GRAPH_TRUTH].graph && !overview->exact ? 3 : 2;
}

void drawings_add(const Subject *subject, const Placement *placement, const Paths *paths, int width,
                  Plot *plot)
{
    const GraphRole roles[] = {direct_role(subject->overview), GRAPH_BIVARIATE, GRAPH_PARTIAL};
    Spot *spots = spots_of(subject, placement, plot);
    for (int i = 0; spots && i < drawings_count(subject->overview); i++)
        add_drawing(&(View){subject, placement, paths, roles[i]}, spots, plot, width);
    plot->side_by_side = true;
}
