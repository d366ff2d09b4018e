/* The stages from a source to what an observer has: nodes, weights, series and their estimate. */
#include "linklens/app/stages.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"

#include <string.h>

static bool number_visible(Task *task, Results *results, const bool *hidden)
{
    const Names *all = &results->scene.source->data.names;
    results->names = results->visible < all->count ? &results->visible_names : all;
    for (uint32_t node = 0, next = 0; node < all->count; node++) {
        results->position[node] = hidden[node] ? NO_NODE : next;
        if (hidden[node])
            continue;
        results->origin[next++] = node;
        if (results->names != all && !names_add(task, &results->visible_names, all->items[node]))
            return false;
    }
    return true;
}

static bool note_hidden(Task *task, const Names *names, const bool *hidden, Notes *notes)
{
    enum { NAMED = 8 };
    Text list = {0};
    size_t count = 0;
    for (uint32_t node = 0; node < names->count; node++)
        if (hidden[node] && count++ < NAMED)
            text_format(&list, "%s%s", count > 1 ? ", " : "", names->items[node]);
    if (count > NAMED)
        text_format(&list, " and %zu more", count - NAMED);
    const bool ok = text_complete(task, &list) &&
                    (count == 0 || notes_add(task, notes, "hidden: %s", list.bytes));
    text_free(&list);
    return ok;
}

bool stage_nodes(Task *task, Results *results, Notes *notes)
{
    const Names *all = &results->scene.source->data.names;
    free(results->position);
    free(results->origin);
    free(results->distances);
    names_free(&results->visible_names);
    results->position = memory_zeroed(task, all->count, sizeof(uint32_t));
    results->origin = memory_zeroed(task, all->count, sizeof(uint32_t));
    results->distances = memory_zeroed(task, all->count, sizeof(uint32_t));
    results->distances_version = 0;
    results->versions.nodes = ++results->clock;
    bool *hidden = memory_zeroed(task, all->count, sizeof *hidden);
    bool ok = results->position && results->origin && results->distances && hidden;
    if (ok) {
        results->visible = all->count - scene_hidden(&results->scene, hidden);
        ok = number_visible(task, results, hidden) && note_hidden(task, all, hidden, notes);
    }
    free(hidden);
    return ok;
}

static bool replay_edits(Task *task, const EditList *list, Network *network)
{
    Edit *edits = edits_in_order(task, list);
    bool ok = edits != NULL;
    for (size_t i = 0; ok && i < edits_count(list); i++) {
        if (edits[i].kind == EDIT_STRENGTH)
            network_scale(network, edits[i].factor);
        else
            ok = network_set(task, network, edits[i].a, edits[i].b, edits[i].value);
    }
    free(edits);
    return ok;
}

static bool build_model(Task *task, const Scene *scene, System *model)
{
    const Network *loaded = &scene->source->data.network;
    if (!scene->edits)
        return system_from_network(task, loaded, model);
    Network edited = {0};
    const bool ok = network_copy(task, loaded, &edited) &&
                    replay_edits(task, scene->edits, &edited) &&
                    system_from_network(task, &edited, model);
    network_free(&edited);
    return ok;
}

bool stage_weights(Task *task, Results *results, Notes *notes)
{
    const Scene *scene = &results->scene;
    system_free(&results->model);
    if (!scene_is_model(scene))
        return true;
    return build_model(task, scene, &results->model) && system_solve(task, &results->model) &&
           (!results_directed(results) ||
            notes_add(task, notes,
                      "the network is directed: a pair's value is the sum over paths from the "
                      "earlier node to the later, not a correlation"));
}

/* `from` may be the results' own observations, whose columns then close up in place. */
static bool keep_visible_columns(Task *task, Results *results, const Observations *from)
{
    Observations *own = &results->own_observations;
    if (from != own) {
        *own = *from;
        own->values = memory_aligned(task, from->rows * results->visible, sizeof(double));
    }
    if (!own->values)
        return false;
    for (size_t column = 0; column < results->visible; column++)
        memmove(own->values + column * own->rows,
                from->values + results->origin[column] * own->rows, own->rows * sizeof(double));
    own->columns = results->visible;
    results->observations = own;
    return true;
}

static bool simulate(Task *task, Results *results)
{
    const Settings *settings = &results->scene.settings;
    const Simulation simulation = {settings->dynamics, (size_t)settings->samples, settings->memory,
                                   (uint64_t)settings->seed};
    Network network;
    const bool ok = operator_to_network(task, &results->model.weights, false, &network) &&
                    dynamics_simulate(task, &network, &simulation, &results->own_observations) &&
                    keep_visible_columns(task, results, &results->own_observations);
    network_free(&network);
    return ok;
}

bool stage_series(Task *task, Results *results, Notes *notes)
{
    (void)notes;
    const Dataset *data = &results->scene.source->data;
    const bool sampled = !isnan(results->scene.settings.samples);
    const bool hiding = results->visible < data->names.count;
    free(results->own_observations.values);
    results->own_observations = (Observations){0};
    results->observations = NULL;
    results->versions.series = ++results->clock;
    if (data->network.directed && (sampled || hiding))
        return TASK_FAIL(task,
                         "a directed network has path sums, not correlations, so it cannot %s",
                         sampled ? "be sampled" : "hide nodes");
    if (data->kind == KIND_NETWORK)
        return !sampled || simulate(task, results);
    if (data->kind != KIND_OBSERVATIONS)
        return true;
    if (sampled)
        return TASK_FAIL(task, "samples is for a model or a matrix; these data have %zu rows",
                         data->observations.rows);
    results->observations = &data->observations;
    return !hiding || keep_visible_columns(task, results, &data->observations);
}

static bool estimate_visible_matrix(Task *task, Results *results, Notes *notes)
{
    const Dataset *data = &results->scene.source->data;
    const Settings *settings = &results->scene.settings;
    const size_t nodes = data->names.count, visible = results->visible;
    double *part = visible < nodes ? matrix_create(task, visible) : NULL;
    if (visible < nodes && !part)
        return false;
    for (size_t a = 0; part && a < visible; a++)
        for (size_t b = 0; b < visible; b++)
            part[a * visible + b] =
                data->correlation[results->origin[a] * nodes + results->origin[b]];
    EstimateOptions options = settings->estimate;
    options.measure = MEASURE_CORRELATION;
    const bool ok = estimate_matrix(task, part ? part : data->correlation,
                                    isnan(settings->samples) ? data->samples : settings->samples,
                                    results->names, &options, &results->estimate, notes);
    free(part);
    return ok;
}

/* `load` keeps the inference settings, and those that need series wait for a source with them. */
static bool note_waiting(Task *task, const Results *results, const char *setting, const char *value,
                         Notes *notes)
{
    return notes_add(task, notes, "--%s %s is not in use: it needs %s", setting, value,
                     scene_is_model(&results->scene) ? "--samples" : "observations");
}

bool stage_estimate(Task *task, Results *results, Notes *notes)
{
    const EstimateOptions *options = &results->scene.settings.estimate;
    significance_destroy(results->significance);
    results->significance = NULL;
    system_free(&results->derived);
    estimate_free(&results->estimate);
    results->estimate_version = ++results->clock;
    if (results->observations)
        return estimate_observations(task, results->observations, results->names, options,
                                     &results->estimate, notes);
    if (options->measure != MEASURE_CORRELATION &&
        !note_waiting(task, results, "measure", MEASURE_NAMES[options->measure], notes))
        return false;
    if (results_estimated(results))
        return estimate_visible_matrix(task, results, notes);
    return options->estimator == ESTIMATOR_INVERSE ||
           note_waiting(task, results, "estimator", ESTIMATOR_NAMES[options->estimator], notes);
}

static bool test_is_waiting(const Results *results)
{
    const Test test = results->scene.settings.test;
    return !results->observations && (test == TEST_SURROGATE || test == TEST_BOOTSTRAP);
}

TestOptions stage_test_options(const Results *results)
{
    const Settings *settings = &results->scene.settings;
    return (TestOptions){settings->rows, test_is_waiting(results) ? TEST_AUTO : settings->test,
                         (size_t)settings->resamples, (uint64_t)settings->seed};
}

bool stage_test(Task *task, Results *results, Notes *notes)
{
    significance_destroy(results->significance);
    results->significance = NULL;
    if (test_is_waiting(results) &&
        !note_waiting(task, results, "test", TEST_NAMES[results->scene.settings.test], notes))
        return false;
    if (!results_estimated(results))
        return true;
    const TestOptions options = stage_test_options(results);
    results->significance =
        significance_create(task, &results->estimate, results->observations, &options, notes);
    return results->significance != NULL;
}

bool stage_decision(Task *task, Results *results, Notes *notes)
{
    return !results->significance ||
           significance_decide(task, results->significance, &results->scene.settings.level,
                               &results->decision, notes);
}
