/* Commands that change weights, hide nodes, and move through the history. */
#include "linklens/app/field.h"
#include "linklens/app/handlers.h"
#include "linklens/app/stages.h"
#include "linklens/base/memory.h"
#include "linklens/model/spectrum.h"

static const double WEIGHT_STEP = 0.01, STRENGTH_STEP = 0.02, KEY_MARGIN = 1e-4;

/* In a directed network `weight A B` means from A to B, but the keys mean the link that is there.
 */
static bool find_weight(const Call *call, bool as_ordered, Edge *pair, WeightRange *range)
{
    Results *results = call_results(call);
    if (!call_pair(call, NULL, pair) || !results_need(call->task, results, STAGE_WEIGHTS))
        return false;
    const uint32_t *place = results->model.place;
    if (place && !as_ordered && place[pair->a] > place[pair->b])
        *pair = (Edge){pair->b, pair->a};
    return results_source_weight(call->task, results, pair->a, pair->b, range);
}

static bool set_weight(const Call *call, Edge pair, const WeightRange *range, double weight)
{
    const bool inside = weight > range->low + WEIGHT_MARGIN && weight < range->high - WEIGHT_MARGIN;
    if (!inside && weight != range->weight)
        return TASK_FAIL(call->task,
                         "the weight of %s and %s must be above %.6g and below %.6g to stay a "
                         "partial correlation, not %.9g",
                         call->words[0], call->words[1], range->low, range->high, weight);
    const Edit edit = {EDIT_WEIGHT, pair.a, pair.b, weight, range->weight, 1};
    return edits_push(call->task, &call->draft->edits, edit);
}

bool run_weight(const Call *call)
{
    Edge pair;
    WeightRange range;
    double weight;
    if (!find_weight(call, true, &pair, &range))
        return false;
    if (!text_to_number(call->words[2], &weight))
        return TASK_FAIL(call->task,
                         "a weight must be a number, here above %.6g and below %.6g, not '%s'",
                         range.low, range.high, call->words[2]);
    return set_weight(call, pair, &range, weight);
}

bool run_cut(const Call *call)
{
    Edge pair;
    WeightRange range;
    return find_weight(call, false, &pair, &range) &&
           (range.weight != 0 || TASK_FAIL(call->task, "%s and %s have no link to cut",
                                           call->words[0], call->words[1])) &&
           set_weight(call, pair, &range, 0);
}

bool run_nudge(const Call *call)
{
    Edge pair;
    WeightRange range;
    double steps = 0;
    if (!call_whole(call, 2, "STEPS", -1e6, 1e6, &steps) ||
        !find_weight(call, false, &pair, &range))
        return false;
    /* Rounding keeps 0.01 + 0.01 - 0.01 - 0.01 at exactly zero. */
    const double aim = round((range.weight + steps * WEIGHT_STEP) * 1e14) / 1e14;
    const double weight =
        steps > 0 ? fmin(aim, range.high - KEY_MARGIN) : fmax(aim, range.low + KEY_MARGIN);
    if (steps != 0 && (weight - range.weight) * copysign(1, steps) < KEY_MARGIN / 100)
        return TASK_FAIL(call->task,
                         "the weight is at its limit: it must stay above %.6g and below %.6g",
                         range.low, range.high);
    return set_weight(call, pair, &range, steps != 0 ? weight : range.weight);
}

/* That of R + R^T, with the largest weight in place of the largest eigenvalue. */
static bool find_directed_spectrum(Task *task, const Operator *weights, Spectrum *spectrum)
{
    Network network;
    const bool ok = operator_to_network(task, weights, true, &network) &&
                    spectrum_of_network(task, &network, SPECTRUM_PRECISE, spectrum);
    spectrum->largest = 0;
    for (size_t i = 0; i < network.count; i++)
        spectrum->largest = fmax(spectrum->largest, fabs(network.links[i].weight));
    network_free(&network);
    return ok;
}

/* The present strength, and the strength at which the weights would stop being valid. */
static bool find_strength(const Call *call, double *strength, double *limit)
{
    System *system;
    Spectrum spectrum;
    if (!results_editable(call->task, call_results(call), &system) ||
        !(system->order
              ? find_directed_spectrum(call->task, &system->weights, &spectrum)
              : spectrum_of_operator(call->task, &system->weights, SPECTRUM_PRECISE, &spectrum)))
        return false;
    *strength = spectrum.radius;
    *limit = spectrum.radius / spectrum.largest;
    return spectrum.radius > 1e-100 || TASK_FAIL(call->task, "there are no weights to scale");
}

static bool set_strength(const Call *call, double present, double strength)
{
    const Edit edit = {.kind = EDIT_STRENGTH, .value = strength, .factor = strength / present};
    return edits_push(call->task, &call->draft->edits, edit);
}

bool run_strength(const Call *call)
{
    double present, limit, strength;
    if (!find_strength(call, &present, &limit))
        return false;
    if (!text_to_number(call->words[0], &strength) || strength < 1e-6 ||
        strength > limit * (1 - 1e-9))
        return TASK_FAIL(call->task,
                         "strength must be above 0 and below %.6g for these weights, not '%s'",
                         limit, call->words[0]);
    return set_strength(call, present, strength);
}

bool step_strength(const Call *call, double steps)
{
    double present, limit;
    if (!find_strength(call, &present, &limit))
        return false;
    const double grid = present / STRENGTH_STEP;
    const double notch = steps > 0 ? floor(grid + 1e-6) : ceil(grid - 1e-6);
    const double aim = fmax(STRENGTH_STEP, round((notch + steps) * STRENGTH_STEP * 100) / 100);
    const double strength = fmin(aim, limit * (1 - KEY_MARGIN));
    if ((strength - present) * steps < 1e-9)
        return TASK_FAIL(
            call->task, "the strength is at its limit: it must stay above 0 and below %.6g", limit);
    return set_strength(call, present, strength);
}

static bool change_hiding(const Call *call, EditKind kind, bool *hidden)
{
    Scene *draft = call->draft;
    const bool hiding = kind == EDIT_HIDE;
    scene_hidden(draft, hidden);
    for (size_t i = 0; i < call->count; i++) {
        Edit edit = {.kind = kind};
        if (!call_source_node(call, i, &edit.a))
            return false;
        if (hidden[edit.a] == hiding)
            return TASK_FAIL(call->task, "node '%s' is %s hidden", call->words[i],
                             hiding ? "already" : "not");
        hidden[edit.a] = hiding;
        if (!edits_push(call->task, &draft->hiding, edit))
            return false;
    }
    if (call->count == 0)
        edits_clear(&draft->hiding);
    if (!scene_is_model(draft))
        edits_clear(&draft->edits);
    return scene_hidden(draft, hidden) + 2 <= draft->source->data.names.count ||
           TASK_FAIL(call->task, "at least 2 nodes must stay visible");
}

static bool hide_or_unhide(const Call *call, EditKind kind)
{
    bool *hidden = memory_zeroed(call->task, call->draft->source->data.names.count, sizeof *hidden);
    const bool ok = hidden && change_hiding(call, kind, hidden);
    free(hidden);
    return ok;
}

bool run_hide(const Call *call)
{
    return hide_or_unhide(call, EDIT_HIDE);
}

bool run_unhide(const Call *call)
{
    return hide_or_unhide(call, EDIT_UNHIDE);
}

bool run_undo(const Call *call)
{
    const History *history = &call->session->history;
    if (history->present == 0)
        return TASK_FAIL(call->task, "there is nothing to undo");
    scene_assign(call->draft, &history->scenes[history->present - 1]);
    call->session->travel = -1;
    return true;
}

bool run_redo(const Call *call)
{
    const History *history = &call->session->history;
    if (history->present + 1 == history->count)
        return TASK_FAIL(call->task, "there is nothing to redo");
    scene_assign(call->draft, &history->scenes[history->present + 1]);
    call->session->travel = 1;
    return true;
}
