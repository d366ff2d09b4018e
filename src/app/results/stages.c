/* Which stages a change of scene makes stale, and computing them in order. */
#include "linklens/app/stages.h"

#include "linklens/base/memory.h"

#define BIT(stage) (1U << (stage))

static const struct {
    StageWork *work;
    unsigned needs; /* earlier stages */
} STAGES[STAGE_COUNT] = {
    [STAGE_NODES] = {stage_nodes, 0},
    [STAGE_WEIGHTS] = {stage_weights, 0},
    [STAGE_SERIES] = {stage_series, BIT(STAGE_NODES) | BIT(STAGE_WEIGHTS)},
    [STAGE_ESTIMATE] = {stage_estimate, BIT(STAGE_SERIES)},
    [STAGE_SYSTEM] = {stage_system, BIT(STAGE_ESTIMATE)},
    [STAGE_RADIUS] = {stage_radius, BIT(STAGE_SYSTEM)},
    [STAGE_SCORES] = {stage_scores, BIT(STAGE_SYSTEM)},
    [STAGE_TEST] = {stage_test, BIT(STAGE_ESTIMATE)},
    [STAGE_DECISION] = {stage_decision, BIT(STAGE_TEST)},
    [STAGE_GRAPHS] = {stage_graphs, BIT(STAGE_SYSTEM) | BIT(STAGE_DECISION)},
    [STAGE_CUT] = {stage_cut, BIT(STAGE_SCORES) | BIT(STAGE_GRAPHS)},
    [STAGE_SEPARATION] = {stage_separation, BIT(STAGE_SCORES) | BIT(STAGE_GRAPHS)},
};

Results *results_create(Task *task)
{
    Results *results = memory_zeroed(task, 1, sizeof *results);
    if (results && !(results->metrics_work = metrics_work_create(task))) {
        free(results);
        return NULL;
    }
    return results;
}

/* Before another source's matrices are made, so that both are never held at once. */
static void free_matrices(Results *results)
{
    significance_destroy(results->significance);
    results->significance = NULL;
    system_free(&results->model);
    system_free(&results->derived);
    estimate_free(&results->estimate);
    free(results->truncated);
    results->truncated = NULL;
}

void results_destroy(Results *results)
{
    if (!results)
        return;
    free_matrices(results);
    for (size_t stage = 0; stage < STAGE_COUNT; stage++)
        notes_free(&results->notes[stage]);
    for (size_t role = 0; role < GRAPH_ROLES; role++)
        graph_free(&results->own_graphs[role].graph);
    free(results->position);
    free(results->origin);
    names_free(&results->visible_names);
    network_free(&results->touched);
    free(results->own_observations.values);
    free(results->own_scale);
    ranking_free(&results->ranking);
    metrics_work_destroy(results->metrics_work);
    free(results->cut.edges);
    free(results->distances);
    notes_free(&results->overview.notes);
    scene_clear(&results->scene);
    free(results);
}

bool results_compute(Task *task, Results *results, Stage stage)
{
    notes_free(&results->notes[stage]);
    return STAGES[stage].work(task, results, &results->notes[stage]);
}

bool results_need(Task *task, Results *results, Stage stage)
{
    unsigned wanted = BIT(stage);
    for (unsigned earlier = stage + 1; earlier-- > 0;)
        if (wanted & BIT(earlier))
            wanted |= STAGES[earlier].needs;
    for (unsigned next = 0; next <= stage; next++) {
        if (!(wanted & ~results->ready & BIT(next)))
            continue;
        if (!results_compute(task, results, next))
            return false;
        results->ready |= BIT(next);
    }
    return true;
}

bool results_check(Task *task, Results *results)
{
    const TestOptions options = stage_test_options(results);
    return results_need(task, results, STAGE_SCORES) &&
           (!results_estimated(results) ||
            significance_check(task, &results->estimate, results->observations, &options)) &&
           (results->scene.settings.null_model != NULL_PIPELINE || !results->observations ||
            !results->observations->incomplete ||
            TASK_FAIL(task, "pipeline nulls need complete rows; use --missing listwise"));
}

static bool differ(double first, double second)
{
    return first != second && !(isnan(first) && isnan(second));
}

static bool estimates_differ(const EstimateOptions *was, const EstimateOptions *now)
{
    return was->measure != now->measure || was->estimator != now->estimator ||
           differ(was->shrink, now->shrink) || differ(was->rate, now->rate) ||
           differ(was->band[0], now->band[0]) || differ(was->band[1], now->band[1]) ||
           differ(was->segment, now->segment);
}

static unsigned stale_after_settings(const Settings *was, const Settings *now, bool simulated)
{
    const bool reseeded = was->seed != now->seed;
    unsigned stale = 0;
    if (differ(was->samples, now->samples) ||
        (simulated && (reseeded || was->dynamics != now->dynamics || was->memory != now->memory)))
        stale |= BIT(STAGE_SERIES);
    if (estimates_differ(&was->estimate, &now->estimate))
        stale |= BIT(STAGE_ESTIMATE);
    if (reseeded || was->rows != now->rows || was->test != now->test ||
        was->resamples != now->resamples)
        stale |= BIT(STAGE_TEST);
    if (was->level.alpha != now->level.alpha || was->level.correction != now->level.correction ||
        differ(was->level.direct_min, now->level.direct_min))
        stale |= BIT(STAGE_DECISION);
    if (differ(was->order, now->order) || was->rank != now->rank)
        stale |= BIT(STAGE_SCORES);
    if (was->rule != now->rule || was->rule_value != now->rule_value)
        stale |= BIT(STAGE_CUT);
    return stale;
}

static bool other_settings_differ(const Settings *was, const Settings *now)
{
    return was->null_model != now->null_model || was->nulls != now->nulls ||
           was->runs != now->runs || was->dynamics != now->dynamics || was->memory != now->memory;
}

static void make_stale(Results *results, unsigned stale)
{
    for (unsigned stage = 0; stage < STAGE_COUNT; stage++)
        if (STAGES[stage].needs & stale)
            stale |= BIT(stage);
    results->ready &= ~stale;
}

/* Whether `now` is `was` with one weight more or less. If so, *edit takes the one to the other. */
static bool one_weight_apart(const EditList *was, const EditList *now, Edit *edit)
{
    if (now && now->earlier == was) {
        *edit = now->edit;
    } else if (was && was->earlier == now) {
        *edit = was->edit;
        edit->value = was->edit.previous;
        edit->previous = was->edit.value;
    } else {
        return false;
    }
    return edit->kind == EDIT_WEIGHT;
}

/* Updates a solved system in place, and returns the stages that this leaves stale. */
static unsigned follow_weight(Task *task, Results *results, bool model, Edit edit)
{
    System *system = model ? &results->model : &results->derived;
    const bool ranked =
        results_has(results, STAGE_SCORES) && results->ranking.scores.values == system->inverse;
    const bool relinked = (fabs(edit.value) < SCORE_TIE) != (fabs(edit.previous) < SCORE_TIE);
    const uint32_t a = model ? edit.a : results->position[edit.a];
    const uint32_t b = model ? edit.b : results->position[edit.b];
    if (!system_set_weight(task, system, a, b, edit.value, ranked ? &results->ranking : NULL))
        return BIT(model ? STAGE_WEIGHTS : STAGE_SYSTEM);
    if (model && (results->system != system || results_estimated(results)))
        return BIT(STAGE_SERIES);
    results->versions.values = ++results->clock;
    return BIT(STAGE_RADIUS) | BIT(STAGE_CUT) | BIT(STAGE_SEPARATION) |
           (ranked ? 0 : BIT(STAGE_SCORES)) | (relinked || !model ? BIT(STAGE_GRAPHS) : 0);
}

/* Undoing the last what-if edit goes back to the estimate itself, not to an update of it. */
static unsigned follow_edits(Task *task, Results *results, const Scene *scene)
{
    const bool model = scene_is_model(scene);
    const unsigned holder = BIT(model ? STAGE_WEIGHTS : STAGE_SYSTEM);
    const bool updatable = model ? !results->model.order : results->derived.solved && scene->edits;
    Edit edit;
    if (!(results->ready & holder) || !updatable ||
        !one_weight_apart(results->scene.edits, scene->edits, &edit))
        return holder;
    return follow_weight(task, results, model, edit);
}

void results_adopt(Task *task, Results *results, const Scene *scene)
{
    const Scene *was = &results->scene;
    const bool simulated = scene_is_model(scene) && !isnan(scene->settings.samples);
    unsigned stale = stale_after_settings(&was->settings, &scene->settings, simulated);
    if (was->source != scene->source) {
        free_matrices(results);
        stale |= BIT(STAGE_NODES) | BIT(STAGE_WEIGHTS);
    }
    stale |= was->hiding != scene->hiding ? BIT(STAGE_NODES) : 0;
    stale |= was->reference != scene->reference ? BIT(STAGE_GRAPHS) : 0;
    const bool set_up = stale || other_settings_differ(&was->settings, &scene->settings);
    if (!set_up && was->edits == scene->edits)
        return;
    make_stale(results, stale);
    if (was->edits != scene->edits)
        make_stale(results, follow_edits(task, results, scene));
    results->versions.scene = ++results->clock;
    if (set_up)
        results->versions.setup = results->clock;
    results->overview_current = false;
    scene_assign(&results->scene, scene);
}
