/* The stages that give the observed R, its radius and the bivariate values. */
#include "linklens/app/stages.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/model/hiding.h"
#include "linklens/model/spectrum.h"
#include "linklens/model/taylor.h"

static bool replay_what_if(Task *task, Results *results)
{
    const EditList *list = results->scene.edits;
    Operator *weights = &results->derived.weights;
    const char *refusal = results_edit_refusal(results);
    if (refusal)
        return TASK_FAIL(task, "%s", refusal);
    Edit *edits = edits_in_order(task, list);
    bool ok = edits != NULL;
    for (size_t i = 0; ok && i < edits_count(list); i++) {
        const uint32_t a = results->position[edits[i].a], b = results->position[edits[i].b];
        if (edits[i].kind == EDIT_STRENGTH)
            ok = operator_scale(task, weights, edits[i].factor);
        else if (a == NO_NODE || b == NO_NODE)
            ok = TASK_FAIL(task, "a hidden node's weight cannot be edited in data");
        else
            ok = operator_set(task, weights, a, b, edits[i].value) &&
                 operator_set(task, weights, b, a, edits[i].value);
    }
    free(edits);
    return ok && system_solve(task, &results->derived);
}

bool stage_system(Task *task, Results *results, Notes *notes)
{
    (void)notes;
    const Estimate *estimate = &results->estimate;
    System *derived = &results->derived;
    system_free(derived);
    results->system = derived;
    if (!results_estimated(results)) {
        if (results->visible < results->model.weights.nodes)
            return hiding_observe(task, &results->model, results->position, results->visible,
                                  derived);
        results->system = &results->model;
        return true;
    }
    if (!estimate->complex_partial)
        derived->weights = operator_borrowing(estimate->nodes, estimate->partial);
    else if (!operator_from_complex(task, estimate->nodes, estimate->complex_partial,
                                    &derived->weights))
        return false;
    return !results_what_if(results) || replay_what_if(task, results);
}

bool stage_radius(Task *task, Results *results, Notes *notes)
{
    Spectrum spectrum = {0}; /* a directed network's R is nilpotent */
    if (!results->system->order &&
        !spectrum_of_operator(task, &results->system->weights, SPECTRUM_QUICK, &spectrum))
        return false;
    results->radius = spectrum.radius;
    return spectrum.radius < 1 ||
           notes_add(task, notes,
                     "the Taylor series diverges (spectral radius %.3g); `paths` and `explain` "
                     "still account for a pair",
                     spectrum.radius);
}

static bool renew_scale(Task *task, Results *results)
{
    free(results->own_scale);
    results->own_scale = memory_aligned(task, results->visible, sizeof(double));
    for (uint32_t node = 0; results->own_scale && node < results->visible; node++)
        results->own_scale[node] = 1;
    return results->own_scale != NULL;
}

static bool truncate_series(Task *task, Results *results, Scores *scores)
{
    Spectrum spectrum = {0};
    const Operator *weights = &results->system->weights;
    if (!results->system->order &&
        (!spectrum_of_operator(task, weights, SPECTRUM_QUICK, &spectrum) ||
         (fabs(spectrum.radius - 1) < 1e-3 &&
          !spectrum_of_operator(task, weights, SPECTRUM_PRECISE, &spectrum))))
        return false;
    if (spectrum.radius > 1 - 1e-12)
        return TASK_FAIL(task,
                         "a finite order needs a spectral radius below 1, and at %.4g the Taylor "
                         "series diverges; use --order exact",
                         spectrum.radius);
    results->truncated = matrix_create(task, results->visible);
    *scores = (Scores){results->visible, results->truncated, results->own_scale, false};
    return results->truncated &&
           taylor_truncate(task, results->system, (size_t)results->scene.settings.order,
                           results->truncated, results->own_scale);
}

bool stage_scores(Task *task, Results *results, Notes *notes)
{
    (void)notes;
    const Settings *settings = &results->scene.settings;
    free(results->truncated);
    results->truncated = NULL;
    if (!renew_scale(task, results))
        return false;
    Scores scores = system_scores(results->system);
    if (!isnan(settings->order)) {
        if (!truncate_series(task, results, &scores))
            return false;
    } else if (results_estimated(results) && !results_what_if(results)) {
        scores = (Scores){results->visible, results->estimate.bivariate, results->own_scale, false};
    }
    scores.positive = settings->rank == RANK_POSITIVE;
    ranking_reset(&results->ranking, &scores);
    results->versions.values = ++results->clock;
    return true;
}

const char *results_edit_refusal(const Results *results)
{
    if (scene_is_model(&results->scene))
        return NULL;
    if (results->estimate.complex_partial)
        return "the weights of a complex measure cannot be edited";
    if (results->scene.settings.estimate.estimator == ESTIMATOR_GLASSO)
        return "the graphical lasso's weights cannot be edited";
    return NULL;
}

bool results_editable(Task *task, Results *results, System **system)
{
    const bool model = scene_is_model(&results->scene);
    *system = model ? &results->model : &results->derived;
    if (!results_need(task, results, model ? STAGE_WEIGHTS : STAGE_SYSTEM))
        return false;
    const char *refusal = results_edit_refusal(results);
    return refusal ? TASK_FAIL(task, "%s", refusal) : system_solve(task, *system);
}

bool results_source_weight(Task *task, Results *results, uint32_t a, uint32_t b, WeightRange *range)
{
    System *system;
    if (!results_editable(task, results, &system))
        return false;
    if (system != &results->model) {
        a = results->position[a];
        b = results->position[b];
    }
    if (a == NO_NODE || b == NO_NODE)
        return TASK_FAIL(task, "a hidden node's weight cannot be edited in data");
    *range = (WeightRange){.weight = creal(operator_weight(&system->weights, a, b))};
    system_weight_range(system, a, b, &range->low, &range->high);
    return true;
}

bool results_weight(Task *task, Results *results, uint32_t a, uint32_t b, WeightRange *range)
{
    const PairFacts pair = results_pair(results, a, b);
    *range = (WeightRange){pair.partial, NAN, NAN, results_edit_refusal(results)};
    return range->refusal || results_source_weight(task, results, results->origin[pair.a],
                                                   results->origin[pair.b], range);
}
