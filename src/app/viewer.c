#include "linklens/app/viewer.h"

#include <string.h>

bool viewer_open(Task *task, Viewer *viewer, Session *session)
{
    *viewer = (Viewer){.session = session, .figures = figures_create(task)};
    return viewer->figures != NULL;
}

void viewer_close(Viewer *viewer)
{
    if (viewer->figures)
        figures_destroy(viewer->figures);
    if (viewer->lesson)
        lesson_close(viewer->lesson);
    shared_names_release(viewer->names);
    listing_free(&viewer->list);
    for (PaneId pane = 0; pane < PANE_COUNT; pane++)
        text_free(&viewer->problems[pane]);
}

static void age(Freshness *freshness, bool same_nodes)
{
    *freshness = same_nodes && *freshness != FRESHNESS_NONE ? FRESHNESS_STALE : FRESHNESS_NONE;
}

static void age_slow_results(Viewer *viewer, const Versions *now)
{
    const bool same_nodes = now->nodes == viewer->versions.nodes;
    if (!same_nodes || now->values != viewer->versions.values) {
        age(&viewer->explanation.freshness, same_nodes);
        age(&viewer->order_sizes.freshness, same_nodes);
    }
    for (GraphRole role = 0; role < GRAPH_ROLES; role++)
        age(&viewer->judgements[role].freshness, same_nodes);
    for (PaneId pane = 0; pane < PANE_COUNT; pane++)
        text_clear(&viewer->problems[pane]);
    viewer->lesson_complete = false;
}

Edge viewer_selection(const Viewer *viewer)
{
    return edge_between(viewer->cursor.a, viewer->cursor.b);
}

static bool is_selected(const Viewer *viewer, uint32_t a, uint32_t b)
{
    const Edge cursor = viewer->cursor;
    return (cursor.a == a && cursor.b == b) || (cursor.a == b && cursor.b == a);
}

void viewer_select(Viewer *viewer, uint32_t a, uint32_t b)
{
    if (a == b || a >= viewer->overview->nodes || b >= viewer->overview->nodes)
        return;
    if (!is_selected(viewer, a, b))
        viewer->explanation.freshness = FRESHNESS_NONE;
    viewer->cursor = (Edge){a, b};
    const Edge pair = viewer_selection(viewer);
    session_select(viewer->session, viewer->overview, pair.a, pair.b);
}

bool viewer_refresh(Task *task, Viewer *viewer)
{
    const Overview *overview = results_overview(task, session_results(viewer->session));
    if (!overview)
        return false;
    viewer->overview = overview;
    if (!viewer->names || overview->versions.nodes != viewer->versions.nodes) {
        shared_names_release(viewer->names);
        viewer->names = shared_names_create(task, overview->names);
        if (!viewer->names)
            return false;
    }
    if (overview->versions.scene != viewer->versions.scene)
        age_slow_results(viewer, &overview->versions);
    viewer->versions = overview->versions;
    /* Selecting it again pins a pair that the session chose, so that no edit can move it. */
    const Edge chosen = session_selection(viewer->session, overview);
    const Edge pair = is_selected(viewer, chosen.a, chosen.b) ? viewer->cursor : chosen;
    viewer_select(viewer, pair.a, pair.b);
    return true;
}

bool viewer_list(Task *task, Viewer *viewer)
{
    Listing *list = &viewer->list;
    const ListQuery *query = &viewer->viewport.query;
    const bool requeried = !listing_same_query(&list->query, query);
    if (!listing_update(task, list, session_results(viewer->session), viewer->overview, query))
        return false;
    if (!listing_locate(list, viewer_selection(viewer)) && requeried && list->count > 0) {
        list->cursor = 0;
        viewer_select(viewer, list->rows[0].pair.a, list->rows[0].pair.b);
    }
    return true;
}

bool viewer_shows(const Viewer *viewer, PaneId pane)
{
    const Room room = viewer->viewport.rooms[pane];
    return room.columns > 0 && room.rows > 0;
}

bool viewer_has_figure(PaneId pane)
{
    return pane == PANE_HISTOGRAM || pane >= PANE_NETWORK;
}

FigureRequest viewer_request(const Viewer *viewer, PaneId pane)
{
    const Room room = viewer->viewport.rooms[pane];
    return (FigureRequest){.pane = pane,
                           .columns = room.columns,
                           .rows = room.rows,
                           .selection = viewer_selection(viewer)};
}

bool viewer_note_problem(Task *task, Viewer *viewer, PaneId pane)
{
    if (task->failure == FAILURE_CANCELLED)
        return false;
    text_clear(&viewer->problems[pane]);
    text_append(&viewer->problems[pane], task->message);
    task_reset(task);
    return true;
}

static void keep_paths(Explanation *explanation, const Paths *paths)
{
    explanation->path_count = paths->count;
    explanation->complete = paths->complete;
    explanation->total = paths->remainder;
    for (size_t i = 0; i < paths->count; i++) {
        const Path *path = &paths->items[i];
        ShownPath *shown = &explanation->paths[i];
        *shown = (ShownPath){.length = path->length, .weight = path->weight};
        for (uint32_t k = 0; k < path->length && k < SHOWN_PATH_NODES; k++)
            shown->nodes[k] = path->nodes[k];
        explanation->total += path->weight;
    }
}

static bool explain_pair(Task *task, Viewer *viewer)
{
    Results *results = session_results(viewer->session);
    const Edge selection = viewer_selection(viewer);
    const PairFacts pair = results_pair(results, selection.a, selection.b);
    Explanation found = {.freshness = FRESHNESS_CURRENT, .mediator_count = SHOWN_MEDIATORS};
    Paths paths = {0};
    if (!results_mediators(task, results, pair.a, pair.b, found.mediators, &found.mediator_count) ||
        !results_paths(task, results, pair.a, pair.b, SHOWN_PATHS, &paths))
        return false;
    keep_paths(&found, &paths);
    paths_free(&paths);
    viewer->explanation = found;
    return true;
}

static bool size_orders(Task *task, Viewer *viewer)
{
    enum { SIZED_ORDERS = 12 };
    OrderSizes found = {.freshness = FRESHNESS_CURRENT, .count = SIZED_ORDERS};
    if (!results_order_sizes(task, session_results(viewer->session), found.count, found.sizes))
        return false;
    viewer->order_sizes = found;
    return true;
}

static bool advance_orders(Task *task, Viewer *viewer, bool *advanced)
{
    if (viewer->viewport.order_sizes) {
        *advanced = viewer->order_sizes.freshness != FRESHNESS_CURRENT;
        return !*advanced || size_orders(task, viewer);
    }
    *advanced = viewer->explanation.freshness != FRESHNESS_CURRENT && viewer->overview->nodes > 1;
    return !*advanced || explain_pair(task, viewer);
}

static bool advance_nulls(Task *task, Viewer *viewer, bool *advanced)
{
    for (GraphRole role = 0; role < GRAPH_ROLES && !*advanced; role++) {
        Judgement *judgement = &viewer->judgements[role];
        if (!viewer->overview->graphs[role].graph || judgement->freshness == FRESHNESS_CURRENT ||
            (role == GRAPH_PARTIAL && viewer->overview->exact))
            continue;
        SmallWorld indices;
        if (!results_small_world(task, session_results(viewer->session), role, &indices))
            return false;
        *judgement = (Judgement){FRESHNESS_CURRENT, indices};
        *advanced = true;
    }
    return true;
}

static bool advance_pane(Task *task, Viewer *viewer, PaneId pane, bool *advanced)
{
    if (pane == PANE_ORDERS)
        return advance_orders(task, viewer, advanced);
    if (pane == PANE_SMALL_WORLD)
        return advance_nulls(task, viewer, advanced);
    const FigureRequest request = viewer_request(viewer, pane);
    return !viewer_has_figure(pane) ||
           figure_advance(task, viewer->figures, session_results(viewer->session), viewer->overview,
                          &request, advanced);
}

/* Composing the text draws whatever nulls its figures need. Snapshots then find them ready. */
static bool complete_lesson(Task *task, Viewer *viewer)
{
    Text text = {0}, question = {0};
    lesson_text(task, viewer->lesson, viewer->session, viewer->lesson_step, true, &text, &question);
    text_free(&text);
    text_free(&question);
    viewer->lesson_complete = task->failure != FAILURE_CANCELLED;
    return viewer->lesson_complete;
}

bool viewer_advance(Task *task, Viewer *viewer, bool *advanced)
{
    static const PaneId QUICKEST_FIRST[] = {PANE_ORDERS, PANE_HISTOGRAM,   PANE_NETWORK,
                                            PANE_MATRIX, PANE_SMALL_WORLD, PANE_DATA,
                                            PANE_SWEEP,  PANE_ENSEMBLE};
    *advanced = viewer->lesson && !viewer->lesson_complete;
    if (*advanced)
        return complete_lesson(task, viewer);
    for (size_t i = 0; i < COUNT_OF(QUICKEST_FIRST) && !*advanced; i++) {
        const PaneId pane = QUICKEST_FIRST[i];
        if (!viewer_shows(viewer, pane) || viewer->problems[pane].length > 0 ||
            advance_pane(task, viewer, pane, advanced))
            continue;
        *advanced = true;
        return viewer_note_problem(task, viewer, pane);
    }
    return true;
}
