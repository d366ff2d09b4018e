#include "linklens/app/snapshot.h"

#include "linklens/app/handlers.h"
#include "linklens/app/methods.h"
#include "linklens/app/viewer.h"
#include "linklens/base/memory.h"

SharedNames *shared_names_create(Task *task, const Names *names)
{
    SharedNames *shared = memory_zeroed(task, 1, sizeof *shared);
    if (!shared)
        return NULL;
    shared->users = 1;
    for (uint32_t node = 0; node < names->count; node++)
        if (!names_add(task, &shared->names, names->items[node])) {
            shared_names_release(shared);
            return NULL;
        }
    shared->widest = names_width(names);
    return shared;
}

void shared_names_release(SharedNames *shared)
{
    if (!shared || --shared->users > 0)
        return;
    names_free(&shared->names);
    free(shared);
}

static SceneFacts scene_facts(const Overview *overview)
{
    const Estimate *estimate = overview->estimate;
    const Decision *decision = overview->decision;
    SceneFacts facts = {.kind = overview->kind,
                        .settings = *overview->settings,
                        .versions = overview->versions,
                        .nodes = overview->nodes,
                        .hidden = overview->hidden,
                        .generated = overview->generated,
                        .exact = overview->exact,
                        .directed = overview->directed,
                        .edited = overview->edited,
                        .estimated = estimate != NULL,
                        .observed = overview->observations != NULL,
                        .tested = decision && decision->tested,
                        .resampled = decision && decision->resampled,
                        .series = decision && decision->rows == ROWS_SERIES,
                        .samples = estimate ? estimate->samples : NAN,
                        .shrinkage = estimate ? estimate->shrinkage : NAN,
                        .critical = decision ? decision->critical : NAN,

                        .band = {estimate ? estimate->options.band[0] : NAN,
                                 estimate ? estimate->options.band[1] : NAN},
                        .radius = overview->radius,
                        .threshold = overview->threshold,
                        .density = overview->density};
    snprintf(facts.value_name, sizeof facts.value_name, "%s", overview->value_name);
    return facts;
}

static bool take_graphs(Task *task, Viewer *viewer, Snapshot *snapshot)
{
    Results *results = session_results(viewer->session);
    for (GraphRole role = 0; role < GRAPH_ROLES; role++) {
        const GraphSummary *summary = &viewer->overview->graphs[role];
        Judgement *judgement = &viewer->judgements[role];
        if (!summary->graph)
            continue;
        if (judgement->freshness != FRESHNESS_CURRENT && results_nulls_ready(results, role)) {
            if (!results_small_world(task, results, role, &judgement->indices))
                return false;
            judgement->freshness = FRESHNESS_CURRENT;
        }
        snapshot->graphs[role] = (ShownGraph){true, summary->tally, summary->metrics, *judgement};
    }
    return true;
}

static bool take_list(Task *task, Viewer *viewer, Snapshot *snapshot)
{
    if (!viewer_list(task, viewer))
        return false;
    Listing *list = &viewer->list;
    const size_t height = (size_t)viewer->viewport.rooms[PANE_LINKS].rows;
    listing_scroll(list, height);
    const size_t count = list->count - list->top < height ? list->count - list->top : height;
    PairFacts *rows = memory_zeroed(task, count, sizeof *rows);
    if (!rows)
        return false;
    for (size_t i = 0; i < count; i++) {
        const Edge pair = list->rows[list->top + i].pair;
        rows[i] = results_pair(session_results(viewer->session), pair.a, pair.b);
    }
    snapshot->list = (ShownList){rows,
                                 count,
                                 list->top,
                                 list->cursor,
                                 list->count,
                                 list->filter,
                                 fmax(ceil((list->largest - SCORE_TIE) * 10) / 10, 0.1)};
    snapshot->pair.listed = listing_locate(list, viewer_selection(viewer));
    return true;
}

/* The pane may leave out all but one of the orders below the pair's distance. */
static bool take_terms(Task *task, Viewer *viewer, ShownPair *pair)
{
    Results *results = session_results(viewer->session);
    const uint32_t a = pair->facts.a, b = pair->facts.b;
    if (!results_distance(task, results, a, b, &pair->distance))
        return false;
    const size_t wanted =
        (size_t)viewer->viewport.rooms[PANE_ORDERS].rows +
        (pair->distance == UNREACHABLE || pair->distance < 2 ? 0 : pair->distance - 2);
    const size_t count = wanted < SHOWN_ORDERS ? wanted : SHOWN_ORDERS;
    if (!results_orders(task, results, a, b, count, pair->terms, &pair->total))
        return false;
    pair->term_count = count;
    return true;
}

static bool take_pair(Task *task, Viewer *viewer, ShownPair *pair)
{
    if (viewer->overview->nodes < 2)
        return true;
    Results *results = session_results(viewer->session);
    const Edge selection = viewer_selection(viewer);
    pair->facts = results_pair(results, selection.a, selection.b);
    pair->explanation = viewer->explanation;
    if (!results_weight(task, results, pair->facts.a, pair->facts.b, &pair->range))
        return false;
    return !viewer_shows(viewer, PANE_ORDERS) || take_terms(task, viewer, pair) ||
           viewer_note_problem(task, viewer, PANE_ORDERS);
}

static bool take_panes(Task *task, Viewer *viewer, Snapshot *snapshot)
{
    for (PaneId pane = 0; pane < PANE_COUNT; pane++) {
        if (viewer_has_figure(pane) && viewer_shows(viewer, pane)) {
            const FigureRequest request = viewer_request(viewer, pane);
            snapshot->plots[pane] =
                figure_describe(task, viewer->figures, session_results(viewer->session),
                                viewer->overview, &request);
            if (!snapshot->plots[pane] && !viewer_note_problem(task, viewer, pane))
                return false;
        }
        if (viewer->problems[pane].length > 0)
            text_append(&snapshot->problems[pane], viewer->problems[pane].bytes);
    }
    return true;
}

static bool take_settings(Task *task, const Session *session, Notes *settings)
{
    Text value = {0};
    bool taken = true;
    for (const Command *command = COMMANDS; taken && command->name; command++) {
        text_clear(&value);
        session_setting(session, command->name, &value);
        taken = notes_add(task, settings, "%s", text_string(&value));
    }
    text_free(&value);
    return taken;
}

/* A figure that the learner's scene lacks must not take the rest of the screen with it. */
static bool take_lesson(Task *task, Viewer *viewer, ShownLesson *shown)
{
    shown->step = viewer->lesson_step;
    shown->steps = lesson_steps(viewer->lesson);
    text_append(&shown->title, lesson_title(viewer->lesson));
    if (lesson_text(task, viewer->lesson, viewer->session, shown->step, false, &shown->text,
                    &shown->question))
        return true;
    if (task->failure == FAILURE_CANCELLED)
        return false;
    text_clear(&shown->text);
    text_append(&shown->text, task->message);
    task_reset(task);
    return true;
}

static bool take_all(Task *task, Viewer *viewer, Snapshot *snapshot)
{
    Session *session = viewer->session;
    snapshot->shared = viewer->names;
    snapshot->shared->users++;
    snapshot->scene = scene_facts(viewer->overview);
    snapshot->order_sizes = viewer->order_sizes;
    snapshot->showing = *session_showing(session);
    text_append(&snapshot->source, viewer->overview->source);
    if (viewer_shows(viewer, PANE_DATA))
        methods_paragraph(session_results(session), viewer->overview, &snapshot->methods);
    if (session_unsaved(session) && viewer->versions.scene != viewer->lesson_scene)
        snapshot->unsaved = session_keep_scene(task, session);
    return task->failure == FAILURE_NONE &&
           notes_extend(task, &snapshot->notes, &viewer->overview->notes) &&
           take_graphs(task, viewer, snapshot) && take_list(task, viewer, snapshot) &&
           take_pair(task, viewer, &snapshot->pair) && take_panes(task, viewer, snapshot) &&
           (!viewer->viewport.settings || take_settings(task, session, &snapshot->settings)) &&
           (!viewer->lesson || take_lesson(task, viewer, &snapshot->lesson));
}

Snapshot *snapshot_take(Task *task, Viewer *viewer)
{
    Snapshot *snapshot = memory_zeroed(task, 1, sizeof *snapshot);
    if (snapshot && viewer_refresh(task, viewer) && take_all(task, viewer, snapshot))
        return snapshot;
    snapshot_destroy(snapshot);
    return NULL;
}

void snapshot_destroy(Snapshot *snapshot)
{
    if (!snapshot)
        return;
    for (PaneId pane = 0; pane < PANE_COUNT; pane++) {
        if (snapshot->plots[pane])
            plot_destroy(snapshot->plots[pane]);
        text_free(&snapshot->problems[pane]);
    }
    if (snapshot->unsaved)
        session_release_scene(snapshot->unsaved);
    text_free(&snapshot->lesson.title);
    text_free(&snapshot->lesson.text);
    text_free(&snapshot->lesson.question);
    free(snapshot->list.rows);
    notes_free(&snapshot->settings);
    notes_free(&snapshot->notes);
    shared_names_release(snapshot->shared);
    text_free(&snapshot->methods);
    text_free(&snapshot->source);
    free(snapshot);
}
