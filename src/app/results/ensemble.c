/* Each run is the scene with another draw of its source, taken through Results of its own, so it
 * follows every setting. It keeps the strength and the hidden nodes, but no edits of weights. */
#include "linklens/app/stages.h"

#include "linklens/base/memory.h"
#include "linklens/base/pool.h"

/* Larger networks run one at a time, to bound memory; their own steps then use the threads. */
enum { PARALLEL_NODES = 1000, PARALLEL_VALUES = 1 << 20 };

typedef struct {
    Metrics bivariate, truth;
} RunMetrics;

typedef struct {
    Task *task;
    const Scene *scene;
    size_t first, count;
    atomic_size_t done;
    EnsembleRun *runs;
    RunMetrics *metrics;
    Results *lanes[POOL_MAX_LANES];
} Ensemble;

static bool draw_scene(Task *task, const Scene *original, uint64_t seed, Scene *scene)
{
    Source *source = source_redraw(task, original->source, seed);
    if (!source)
        return false;
    scene_assign(scene, original);
    source_release(scene->source);
    source_release(scene->reference);
    edits_clear(&scene->edits);
    scene->source = source;
    scene->reference = NULL;
    scene->settings.seed = (double)seed;
    return edits_carry_strength(task, original->edits, &source->data.network, &scene->edits);
}

/* Uniform nulls are left for afterwards, when all runs can share them. */
static bool measure_run(Task *task, Results *results, EnsembleRun *run, RunMetrics *metrics)
{
    if (!results_need(task, results, STAGE_CUT) ||
        !results_measure(task, results, results->graphs[GRAPH_BIVARIATE]) ||
        !results_measure(task, results, results->graphs[GRAPH_TRUTH]))
        return false;
    run->indirect = results->tallies[GRAPH_BIVARIATE].indirect;
    *metrics = (RunMetrics){results->graphs[GRAPH_BIVARIATE]->metrics,
                            results->graphs[GRAPH_TRUTH]->metrics};
    return (results_null_model(results, GRAPH_BIVARIATE) == NULL_ER ||
            results_small_world(task, results, GRAPH_BIVARIATE, &run->bivariate)) &&
           (results_null_model(results, GRAPH_TRUTH) == NULL_ER ||
            results_small_world(task, results, GRAPH_TRUTH, &run->truth));
}

static void run_one(void *context, size_t item, unsigned lane)
{
    Ensemble *ensemble = context;
    Task *task = ensemble->task;
    EnsembleRun *run = &ensemble->runs[item];
    Scene scene = {0};
    *run = (EnsembleRun){.seed = (uint64_t)ensemble->scene->settings.seed + ensemble->first + item};
    if (!task_progress(task, "drawing the ensemble",
                       (double)ensemble->done++ / (double)ensemble->count))
        return;
    if (!ensemble->lanes[lane])
        ensemble->lanes[lane] = results_create(task);
    if (ensemble->lanes[lane] && draw_scene(task, ensemble->scene, run->seed, &scene)) {
        results_adopt(task, ensemble->lanes[lane], &scene);
        measure_run(task, ensemble->lanes[lane], run, &ensemble->metrics[item]);
    }
    scene_clear(&scene);
}

static bool judge_uniform(Task *task, Results *results, const Ensemble *ensemble)
{
    for (size_t i = 0; i < ensemble->count; i++) {
        const RunMetrics *metrics = &ensemble->metrics[i];
        EnsembleRun *run = &ensemble->runs[i];
        if ((results_null_model(results, GRAPH_BIVARIATE) == NULL_ER &&
             !results_judge_uniform(task, results, &metrics->bivariate, &run->bivariate)) ||
            (results_null_model(results, GRAPH_TRUTH) == NULL_ER &&
             !results_judge_uniform(task, results, &metrics->truth, &run->truth)))
            return false;
    }
    return true;
}

bool results_ensemble(Task *task, Results *results, size_t first, size_t count, EnsembleRun *runs)
{
    if (!scene_is_model(&results->scene))
        return TASK_FAIL(task, "an ensemble draws a network again, so it needs one, not data");
    Ensemble ensemble = {
        .task = task, .scene = &results->scene, .first = first, .count = count, .runs = runs};
    ensemble.metrics = memory_zeroed(task, count, sizeof(RunMetrics));
    if (!ensemble.metrics)
        return false;
    const uint32_t nodes = results->scene.source->data.names.count;
    const bool large =
        nodes > PARALLEL_NODES || results->scene.settings.samples * nodes > PARALLEL_VALUES;
    pool_run(large ? NULL : task->pool, count, run_one, &ensemble);
    for (size_t lane = 0; lane < POOL_MAX_LANES; lane++)
        results_destroy(ensemble.lanes[lane]);
    const bool ok = task_alive(task) && judge_uniform(task, results, &ensemble);
    free(ensemble.metrics);
    return ok;
}
