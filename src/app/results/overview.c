#include "linklens/app/stages.h"

#include "linklens/base/matrix.h"
#include "linklens/base/pool.h"

const char *const GRAPH_ROLE_NAMES[] = {"truth", "partial", "bivariate", NULL};
const char *const CLASS_NAMES[] = {"none", "found", "missed", "indirect", "unresolved", NULL};

bool results_measure(Task *task, Results *results, MeasuredGraph *graph)
{
    if (!graph->measured)
        graph->measured =
            metrics_measure(task, results->metrics_work, &graph->graph, &graph->metrics);
    return graph->measured;
}

static const char *value_name(const Results *results)
{
    if (results_directed(results))
        return "path sum";
    return MEASURE_NAMES[results_estimated(results) ? results->estimate.options.measure
                                                    : MEASURE_CORRELATION];
}

static Overview describe(const Results *results)
{
    const Scene *scene = &results->scene;
    const bool estimated = results_estimated(results);
    const Cut *cut = &results->cut;
    return (Overview){
        .source = scene->source->label,
        .kind = scene->source->data.kind,
        .names = results->names,
        .settings = &scene->settings,
        .versions = results->versions,
        .nodes = results->visible,
        .hidden = scene->source->data.names.count - results->visible,
        .generated = scene->source->generated,
        .exact = results->graphs[GRAPH_PARTIAL] == results->graphs[GRAPH_TRUTH],
        .directed = results_directed(results),
        .edited = scene->edits != NULL,
        .value_name = value_name(results),
        .observations = results->observations,
        .estimate = estimated ? &results->estimate : NULL,
        .decision = estimated ? &results->decision : NULL,
        .radius = results->radius,
        .scores = results->ranking.scores,
        .threshold = cut->value,
        .density = (double)cut->count / (double)pair_count(results->visible),
        .weakest_direct = results->separation.weakest_direct,
        .strongest_indirect = results->separation.strongest_indirect,
        .separable = results->separation.separable,
        .direct = &results->direct->graph,
    };
}

bool results_notes(Task *task, const Results *results, Notes *notes)
{
    bool ok = notes_extend(task, notes, &results->scene.source->data.notes);
    for (Stage stage = 0; ok && stage < STAGE_COUNT; stage++)
        ok = !results_has(results, stage) || notes_extend(task, notes, &results->notes[stage]);
    if (ok && results->scene.settings.null_model == NULL_PIPELINE && !results->observations)
        return notes_add(task, notes, "--null pipeline needs observations; the nulls are er");
    return ok;
}

typedef struct {
    Task *task;
    Results *results;
    bool radius_found;
} Step;

static void cut_and_measure(void *context)
{
    const Step *step = context;
    bool ok = results_need(step->task, step->results, STAGE_CUT) &&
              results_need(step->task, step->results, STAGE_SEPARATION);
    for (GraphRole role = 0; ok && role < GRAPH_ROLES; role++)
        ok = !step->results->graphs[role] ||
             results_measure(step->task, step->results, step->results->graphs[role]);
}

static void find_radius(void *context)
{
    Step *step = context;
    step->radius_found = results_compute(step->task, step->results, STAGE_RADIUS);
}

/* The radius needs only the weights, so it is found meanwhile. */
static bool finish_stages(Task *task, Results *results)
{
    Step step = {task, results, false};
    if (!results_need(task, results, STAGE_SCORES) || !results_need(task, results, STAGE_GRAPHS))
        return false;
    if (results_has(results, STAGE_RADIUS))
        cut_and_measure(&step);
    else
        pool_run_both(task->pool, cut_and_measure, find_radius, &step);
    results->ready |= (unsigned)step.radius_found << STAGE_RADIUS;
    return task->failure == FAILURE_NONE;
}

const Overview *results_overview(Task *task, Results *results)
{
    Overview *overview = &results->overview;
    if (results->overview_current)
        return overview;
    if (!finish_stages(task, results))
        return NULL;
    notes_free(&overview->notes);
    *overview = describe(results);
    for (GraphRole role = 0; role < GRAPH_ROLES; role++) {
        const MeasuredGraph *graph = results->graphs[role];
        if (graph)
            overview->graphs[role] =
                (GraphSummary){&graph->graph, results->tallies[role], graph->metrics};
    }
    results->overview_current = results_notes(task, results, &overview->notes);
    return results->overview_current ? overview : NULL;
}
