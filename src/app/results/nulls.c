/* Judging a graph against nulls, which are kept for as long as they fit. */
#include "linklens/app/stages.h"

/* A generator's draws share their nulls, so that a new seed costs none, and each run of an
 * ensemble is judged exactly as its seed's summary is. */
uint64_t results_null_seed(const Results *results)
{
    return results->scene.source->generated ? 0 : (uint64_t)results->scene.settings.seed;
}

/* No pipeline made the truth, so it is judged against uniform graphs. */
NullModel results_null_model(const Results *results, GraphRole role)
{
    const NullModel model = results->scene.settings.null_model;
    const bool piped = results->observations && role != GRAPH_TRUTH;
    return model == NULL_PIPELINE && !piped ? NULL_ER : model;
}

PipelineRank results_pipeline_rank(const Results *results, GraphRole role)
{
    if (role == GRAPH_PARTIAL)
        return PIPELINE_PARTIAL;
    return results->ranking.scores.positive ? PIPELINE_POSITIVE : PIPELINE_MAGNITUDE;
}

static CachedNulls uniform_request(const Results *results, uint32_t nodes, size_t links)
{
    return (CachedNulls){.model = NULL_ER,
                         .nodes = nodes,
                         .links = links,
                         .count = links ? (size_t)results->scene.settings.nulls : 0,
                         .seed = results_null_seed(results)};
}

static CachedNulls request_for(const Results *results, GraphRole role)
{
    const MeasuredGraph *graph = results->graphs[role];
    CachedNulls request = uniform_request(results, results->visible, graph->graph.edge_count);
    request.model = results_null_model(results, role);
    if (request.model == NULL_REWIRE)
        request.version = graph->version;
    if (request.model == NULL_PIPELINE) {
        request.version = results->estimate_version;
        request.rank = results_pipeline_rank(results, role);
    }
    return request;
}

/* Fills in the request's stats, if there is nothing to draw or they were drawn before. */
static bool recall(const Results *results, CachedNulls *request)
{
    for (size_t i = 0; request->count && i < results->nulls_stored && i < NULL_CACHE; i++) {
        const CachedNulls *kept = &results->nulls[i];
        if (kept->links == request->links && kept->nodes == request->nodes &&
            kept->model == request->model && kept->rank == request->rank &&
            kept->count == request->count && kept->seed == request->seed &&
            kept->version == request->version) {
            request->stats = kept->stats;
            return true;
        }
    }
    return request->count == 0;
}

static bool draw(Task *task, const Results *results, const Edge *edges, CachedNulls *request)
{
    const NullPlan plan = {request->nodes, request->count, request->seed, &request->links, 1};
    if (request->model == NULL_REWIRE)
        return nulls_rewired(task, plan.nodes, edges, request->links, plan.count, plan.seed,
                             &request->stats);
    if (request->model == NULL_PIPELINE)
        return pipeline_nulls(task, results->observations, &results->estimate, request->rank, &plan,
                              &request->stats);
    return nulls_uniform(task, &plan, &request->stats);
}

static bool judge(Task *task, Results *results, const Edge *edges, CachedNulls request,
                  const Metrics *metrics, SmallWorld *judged)
{
    if (!recall(results, &request)) {
        if (!draw(task, results, edges, &request))
            return false;
        results->nulls[results->nulls_stored++ % NULL_CACHE] = request;
    }
    *judged = small_world_judge(metrics, &request.stats);
    return true;
}

bool results_judge_uniform(Task *task, Results *results, const Metrics *metrics, SmallWorld *judged)
{
    return judge(task, results, NULL, uniform_request(results, metrics->nodes, metrics->links),
                 metrics, judged);
}

bool results_small_world(Task *task, Results *results, GraphRole role, SmallWorld *judged)
{
    const MeasuredGraph *graph = results->graphs[role];
    if (!graph)
        return results_judge_uniform(task, results, &(Metrics){.path_length = NAN}, judged);
    return judge(task, results, graph->graph.edges, request_for(results, role), &graph->metrics,
                 judged);
}

bool results_nulls_ready(const Results *results, GraphRole role)
{
    if (!results->graphs[role])
        return true;
    CachedNulls request = request_for(results, role);
    return recall(results, &request);
}
