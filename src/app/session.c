/* A command works on a draft of the scene. The draft becomes the present only once its results
 * prove computable, so a failure at any point changes nothing. */
#include "linklens/app/session.h"

#include "linklens/app/field.h"
#include "linklens/app/handlers.h"
#include "linklens/app/paper.h"
#include "linklens/app/stages.h"
#include "linklens/app/words.h"
#include "linklens/app/workspace.h"
#include "linklens/base/memory.h"

#include <string.h>

const char *const PANE_NAMES[] = {"links",  "histogram", "orders",   "small-world", "network",
                                  "matrix", "sweep",     "ensemble", "data",        NULL};

static const Scene *present(const Session *session)
{
    return &session->history.scenes[session->history.present];
}

Session *session_create(Task *task)
{
    Session *session = memory_zeroed(task, 1, sizeof *session);
    if (!session)
        return NULL;
    Scene scene = {.settings = DEFAULT_SETTINGS};
    scene.source =
        source_open(task, DEFAULT_SOURCE, &(ReadOptions){0}, (uint64_t)scene.settings.seed);
    session->results = results_create(task);
    session->threads = NAN;
    const bool ok =
        scene.source && session->results && history_record(task, &session->history, &scene);
    if (ok)
        results_adopt(task, session->results, &scene);
    else
        session_destroy(session);
    scene_clear(&scene);
    return ok ? session : NULL;
}

void session_destroy(Session *session)
{
    if (!session)
        return;
    history_free(&session->history);
    results_destroy(session->results);
    edits_clear(&session->saved);
    free(session);
}

/* The summary holds its own notes, and the paper's results are not about this scene. */
static bool tell_notes(const Call *call, const Command *command)
{
    Commentary *commentary = call->session->commentary;
    if (!commentary || command->group != GROUP_REPORT || command->run == report_summary ||
        command->run == report_paper)
        return true;
    Notes notes = {0};
    const bool ok = results_notes(call->task, call->session->results, &notes);
    if (ok && notes.count)
        fflush(call_output(call));
    if (ok)
        commentary_tell(commentary, &notes);
    notes_free(&notes);
    return ok;
}

static bool run_words(const Call *call, const char *line, const Words *words, bool *changes_scene)
{
    const Command *command = command_find(words->items[0]);
    if (!command)
        return TASK_FAIL_AS(call->task, FAILURE_USAGE, "unknown command '%s'; `help` lists them",
                            words->items[0]);
    *changes_scene |= command->changes_scene;
    if (command->takes == TAKES_TEXT)
        return call_forward(call, command, &line, *line != '\0');
    return call_forward(call, command, words->items + 1, words->count - 1) &&
           tell_notes(call, command);
}

/* A lesson's text is not split, since prose has apostrophes. */
static bool run_line(const Call *call, const char *line, bool *changes_scene)
{
    char name[16] = "";
    line += strspn(line, " \t");
    const size_t length = strcspn(line, " \t\r\n");
    if (length < sizeof name)
        memcpy(name, line, length);
    const Command *command = command_find(name);
    const char *rest = line + length + strspn(line + length, " \t\r\n");
    Words words;
    const bool ok =
        words_split(call->task, command && command->takes == TAKES_TEXT ? name : line, &words) &&
        (words.count == 0 || run_words(call, rest, &words, changes_scene));
    words_free(&words);
    return ok;
}

static bool check_series(const Call *call)
{
    const Session *session = call->session;
    const Settings *settings = &call->draft->settings;
    if (!session->needs_series || !(session->loaded || session->loading) ||
        session->results->observations)
        return true;
    const char *lack = scene_is_model(call->draft)
                           ? "a model has none until you draw some with --samples"
                           : "a bare matrix has none";
    if (settings->estimate.measure != MEASURE_CORRELATION)
        return TASK_FAIL(call->task, "measure %s needs series of observations, and %s",
                         MEASURE_NAMES[settings->estimate.measure], lack);
    if (settings->test == TEST_SURROGATE || settings->test == TEST_BOOTSTRAP)
        return TASK_FAIL(call->task, "test %s needs observations, and %s",
                         TEST_NAMES[settings->test], lack);
    return TASK_FAIL(call->task, "null pipeline needs observations, and %s", lack);
}

static bool commit(const Call *call)
{
    Session *session = call->session;
    History *history = &session->history;
    if (!results_check(call->task, call_results(call)) || !check_series(call) ||
        !task_alive(call->task))
        return false;
    if (session->travel) {
        history->present = session->travel < 0 ? history->present - 1 : history->present + 1;
        return true;
    }
    if (!history_record(call->task, history, call->draft))
        return false;
    if (session->loading && !session->loaded)
        history_forget(history);
    if (session->loading && call->draft->source->restored)
        call_mark_saved(call);
    session->loaded |= session->loading;
    return true;
}

static bool transact(Task *task, Session *session, const char *const *lines, size_t count,
                     FILE *out)
{
    Scene draft = {0};
    scene_assign(&draft, present(session));
    const Call call = {.task = task, .session = session, .out = out, .draft = &draft};
    commentary_start(session->commentary);
    session->travel = 0;
    session->loading = session->needs_series = false;
    bool ok = true, changes_scene = false;
    for (size_t i = 0; ok && i < count; i++)
        ok = run_line(&call, lines[i], &changes_scene);
    ok = ok && (!changes_scene || commit(&call));
    results_adopt(task, session->results, present(session));
    commentary_hush(session->commentary);
    scene_clear(&draft);
    return ok;
}

bool session_run(Task *task, Session *session, const char *line, FILE *out)
{
    return transact(task, session, &line, 1, out);
}

bool session_run_together(Task *task, Session *session, const char *const *lines, size_t count)
{
    return transact(task, session, lines, count, NULL);
}

Results *session_results(Session *session)
{
    return session->results;
}

static Edge most_telling_pair(const Results *results, const Overview *overview)
{
    const Graph *kept = overview->graphs[GRAPH_BIVARIATE].graph;
    Edge best = {0, 1};
    double highest = -HUGE_VAL;
    bool best_is_indirect = false;
    for (size_t i = 0; i < kept->edge_count; i++) {
        const Edge pair = kept->edges[i];
        const bool indirect = results_class(results, pair.a, pair.b) == CLASS_INDIRECT;
        const double strength = scores_strength(&overview->scores, pair.a, pair.b);
        if (indirect != best_is_indirect ? indirect : strength > highest + SCORE_TIE) {
            best = pair;
            highest = strength;
            best_is_indirect = indirect;
        }
    }
    return best;
}

Edge session_selection(Session *session, const Overview *overview)
{
    const Results *results = session->results;
    const Source *source = results->scene.source;
    const Edge chosen = session->selection;
    if (session->selection_source == source && chosen.b < source->data.names.count &&
        results->position[chosen.a] != NO_NODE && results->position[chosen.b] != NO_NODE)
        return (Edge){results->position[chosen.a], results->position[chosen.b]};
    const Edge pair = most_telling_pair(results, overview);
    session_select(session, overview, pair.a, pair.b);
    return pair;
}

void session_select(Session *session, const Overview *overview, uint32_t a, uint32_t b)
{
    const uint32_t *origin = session->results->origin;
    if (a == b || a >= overview->nodes || b >= overview->nodes)
        return;
    session->selection = a < b ? (Edge){origin[a], origin[b]} : (Edge){origin[b], origin[a]};
    session->selection_source = session->results->scene.source;
}

const Showing *session_showing(const Session *session)
{
    return &session->showing;
}

static void print_loading_setting(const Command *command, const Source *source, Text *value)
{
    const char *typed = source->options.values[command->field->offset];
    text_append(value, typed ? typed : command->choices ? command->choices[0] : "auto");
}

void session_setting(const Session *session, const char *name, Text *value)
{
    const Command *command = command_find(name);
    const Scene *scene = present(session);
    if (!command)
        return;
    if (command->run == run_format)
        text_append(value, FORMAT_NAMES[session->format]);
    else if (command->run == run_threads && isnan(session->threads))
        text_append(value, "auto");
    else if (command->run == run_threads)
        text_format(value, "%.0f", session->threads);
    else if (command->run == run_reference)
        words_append(value, scene->reference ? scene->reference->label : "off");
    else if (command_is_loading(command))
        print_loading_setting(command, scene->source, value);
    else if (command->field)
        field_print(command, &scene->settings, value);
}

bool session_unsaved(const Session *session)
{
    return present(session)->edits && present(session)->edits != session->saved;
}

Scene *session_keep_scene(Task *task, const Session *session)
{
    Scene *scene = memory_zeroed(task, 1, sizeof *scene);
    if (scene)
        scene_assign(scene, present(session));
    return scene;
}

bool session_save_scene(Task *task, const Scene *scene, const char *path)
{
    return workspace_save(task, scene, path);
}

void session_release_scene(Scene *scene)
{
    if (scene)
        scene_clear(scene);
    free(scene);
}
