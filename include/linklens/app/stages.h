/* The inside of Results: a chain of stages, each computed when first needed and kept until a
 * change of scene makes it, or one that it needs, stale. */
#ifndef LINKLENS_APP_STAGES_H
#define LINKLENS_APP_STAGES_H

#include "linklens/app/results.h"
#include "linklens/app/scene.h"
#include "linklens/infer/pipeline.h"
#include "linklens/model/system.h"
#include "linklens/model/threshold.h"

typedef enum {
    STAGE_NODES,      /* which nodes are visible */
    STAGE_WEIGHTS,    /* a model's edited weights, solved */
    STAGE_SERIES,     /* the observations, loaded or simulated */
    STAGE_ESTIMATE,   /* their bivariate and partial values */
    STAGE_SYSTEM,     /* the R that an observer has, with what-if edits */
    STAGE_RADIUS,     /* its spectral radius */
    STAGE_SCORES,     /* the bivariate values, at the Taylor order chosen */
    STAGE_TEST,       /* p-values */
    STAGE_DECISION,   /* the significant pairs */
    STAGE_GRAPHS,     /* the true and the partial network */
    STAGE_CUT,        /* the thresholded network */
    STAGE_SEPARATION, /* whether any threshold fits */
    STAGE_COUNT
} Stage;

typedef struct {
    Graph graph;
    Metrics metrics;
    bool measured;
    uint64_t version;
} MeasuredGraph;

typedef struct {
    NullModel model;
    PipelineRank rank;
    uint32_t nodes;
    size_t links, count;
    uint64_t seed, version; /* of the graph or estimate that the nulls are made from */
    NullStats stats;
} CachedNulls;

enum { NULL_CACHE = 256 };

struct Results {
    Scene scene;
    unsigned ready; /* a bit for each stage */
    Notes notes[STAGE_COUNT];
    uint64_t clock; /* the last version given out */
    Versions versions;

    uint32_t visible;
    uint32_t *position; /* among the visible nodes, or NO_NODE; by node of the source */
    uint32_t *origin;   /* the inverse */
    Names visible_names;
    const Names *names;

    System model;

    Observations own_observations;
    const Observations *observations;
    Estimate estimate;
    uint64_t estimate_version;

    System derived;  /* under `hide`, or from an estimate; the latter is solved on demand */
    System *system;  /* `model` or `derived` */
    Network touched; /* pairs with a what-if edit: 1 for a link, -1 for a cut */
    double radius;
    double *truncated; /* values at a finite order */
    double *own_scale; /* for those, or ones */
    Ranking ranking;

    Significance *significance;
    Decision decision;

    MeasuredGraph own_graphs[GRAPH_ROLES];
    MeasuredGraph *graphs[GRAPH_ROLES]; /* roles may share one; the truth may be NULL */
    MeasuredGraph *direct;
    Tally tallies[GRAPH_ROLES];
    MetricsWork *metrics_work;
    Cut cut;
    size_t asked; /* the count that the rule asked for, or that it kept */
    Separation separation;

    Overview overview;
    bool overview_current;
    uint32_t *distances;
    uint32_t distances_from;
    uint64_t distances_version;
    CachedNulls nulls[NULL_CACHE];
    size_t nulls_stored;
};

Results *results_create(Task *task);
void results_destroy(Results *results);

/* Moves to another scene. One weight more or less than before is followed in O(N^2) at once;
 * anything else only marks stages stale. */
void results_adopt(Task *task, Results *results, const Scene *scene);

/* Brings a stage, and those that it needs, up to date. */
bool results_need(Task *task, Results *results, Stage stage);

/* Does the work of one stage, without marking it as ready. */
bool results_compute(Task *task, Results *results, Stage stage);

static inline bool results_has(const Results *results, Stage stage)
{
    return results->ready >> stage & 1;
}

/* Computes the stages that can refuse a scene, and leaves the rest for later. */
bool results_check(Task *task, Results *results);

/* Adds the notes of the source and of the stages computed so far. */
bool results_notes(Task *task, const Results *results, Notes *notes);

static inline bool results_estimated(const Results *results)
{
    return !scene_is_model(&results->scene) || !isnan(results->scene.settings.samples);
}

static inline bool results_directed(const Results *results)
{
    return results->scene.source->data.network.directed;
}

static inline bool results_what_if(const Results *results)
{
    return results->scene.edits && !scene_is_model(&results->scene);
}

/* The stages. Each may rely on those that it needs, and adds its notes to `notes`. */
typedef bool StageWork(Task *task, Results *results, Notes *notes);
StageWork stage_nodes, stage_weights, stage_series, stage_estimate, stage_system, stage_radius,
    stage_scores, stage_test, stage_decision, stage_graphs, stage_cut, stage_separation;

TestOptions stage_test_options(const Results *results);

/* The system whose weights edits change, solved: the model, or the estimate's. */
bool results_editable(Task *task, Results *results, System **system);

/* As results_weight, with nodes numbered as in the source. It needs no overview. */
bool results_source_weight(Task *task, Results *results, uint32_t a, uint32_t b,
                           WeightRange *range);

/* Static words on why no weight can be edited, or NULL. */
const char *results_edit_refusal(const Results *results);

/* Adds kept pairs to a tally. */
void results_tally(const Results *results, const Edge *kept, size_t count, Tally *tally);
PairClass results_class_if_kept(const Results *results, uint32_t a, uint32_t b);

/* Brings a graph's metrics up to date. */
bool results_measure(Task *task, Results *results, MeasuredGraph *graph);

uint64_t results_null_seed(const Results *results);
NullModel results_null_model(const Results *results, GraphRole role);
PipelineRank results_pipeline_rank(const Results *results, GraphRole role);

/* Against uniform nulls, from the cache where it has them. */
bool results_judge_uniform(Task *task, Results *results, const Metrics *metrics,
                           SmallWorld *judged);

#endif
