/* Everything derived from a scene, computed on demand and kept until the scene changes under it.
 * Panes and reports read these and compute nothing themselves.
 *
 * Nodes are numbered among the visible ones. NAN is an undefined value. Pointers last until the
 * next command. A cancelled call loses nothing but its own work. */
#ifndef LINKLENS_APP_RESULTS_H
#define LINKLENS_APP_RESULTS_H

#include "linklens/app/settings.h"
#include "linklens/graph/small_world.h"
#include "linklens/io/dataset.h"
#include "linklens/model/explanation.h"
#include "linklens/model/scores.h"

typedef struct Results Results;

typedef enum {
    GRAPH_TRUTH,     /* a model's links, or the reference */
    GRAPH_PARTIAL,   /* from the multivariate measure */
    GRAPH_BIVARIATE, /* from the threshold */
    GRAPH_ROLES
} GraphRole;

typedef enum { CLASS_NONE, CLASS_FOUND, CLASS_MISSED, CLASS_INDIRECT, CLASS_UNRESOLVED } PairClass;

/* NULL-terminated, in the order of the enums. */
extern const char *const GRAPH_ROLE_NAMES[];
extern const char *const CLASS_NAMES[];

/* A graph against the direct network. */
typedef struct {
    size_t found, indirect, unresolved, missed;
} Tally;

typedef struct {
    const Graph *graph; /* NULL for an unknown truth; edges sorted by (a, b) */
    Tally tally;
    Metrics metrics;
} GraphSummary;

/* Each number changes whenever its subject may have, so that a view can keep what it built. */
typedef struct {
    uint64_t nodes;  /* the source, or which nodes are visible */
    uint64_t direct; /* the direct network's links */
    uint64_t values; /* bivariate or partial values, the rank or the direct network */
    uint64_t kept;   /* the thresholded network's links */
    uint64_t series; /* the observations */
    uint64_t setup;  /* the scene in any way but an edit of weights, or the undoing of one */
    uint64_t scene;  /* the scene in any way */
} Versions;

typedef struct {
    const char *source;
    DatasetKind kind;
    const Names *names;
    const Settings *settings;
    Versions versions;
    uint32_t nodes, hidden;
    bool generated; /* the seed draws the source */
    bool exact;     /* a fully observed model without samples: the partial network is the truth */
    bool directed;  /* values are path sums */
    bool edited;
    const char *value_name;           /* "correlation", "coherence", "path sum", ... */
    const Observations *observations; /* loaded or simulated, or NULL */
    const Estimate *estimate;         /* NULL unless values are estimated */
    const Decision *decision;         /* likewise */
    double radius;                    /* the Taylor series converges below 1 */
    Scores scores;
    double threshold, density;
    double weakest_direct, strongest_indirect;
    bool separable;      /* meaningless when weakest_direct is NAN */
    const Graph *direct; /* the truth where known, else the partial network */
    GraphSummary graphs[GRAPH_ROLES];
    Notes notes;
} Overview;

/* The live step. It must have succeeded since the last command before any call below. */
const Overview *results_overview(Task *task, Results *results);

typedef struct {
    uint32_t a, b; /* as asked, but in a directed network from the earlier node to the later */
    double partial, bivariate;
    PairEvidence evidence;
    PairClass class;
} PairFacts;

/* These take constant time, or a binary search. */
PairFacts results_pair(const Results *results, uint32_t a, uint32_t b);
double results_partial(const Results *results, uint32_t a, uint32_t b);
PairClass results_class(const Results *results, uint32_t a, uint32_t b);

/* Links on the shortest direct path, or UNREACHABLE. Quickest for runs of the same `a`. */
bool results_distance(Task *task, Results *results, uint32_t a, uint32_t b, uint32_t *distance);

/* The weight that an edit changes (a model's true one), and the open range where it is valid. */
typedef struct {
    double weight, low, high;
    const char *refusal; /* static words on why it cannot be edited, else NULL */
} WeightRange;

bool results_weight(Task *task, Results *results, uint32_t a, uint32_t b, WeightRange *range);

/* Fills terms[k - 1] for orders 1 to `count`, and *total with what all orders add up to. */
bool results_orders(Task *task, Results *results, uint32_t a, uint32_t b, size_t count,
                    double *terms, double *total);

/* Slow: a matrix product for each order. */
bool results_order_sizes(Task *task, Results *results, size_t count, OrderSize *sizes);

/* Up to `count` paths. The search is bounded in proportion to `count`. */
bool results_paths(Task *task, Results *results, uint32_t a, uint32_t b, size_t count,
                   Paths *paths);

/* Up to *count nodes, those first that shrink the pair's value most. None if directed. */
bool results_mediators(Task *task, Results *results, uint32_t a, uint32_t b, Mediator *mediators,
                       size_t *count);

/* The partial value and p of nodes[0] and nodes[1] given the rest of `nodes`. */
bool results_given(Task *task, Results *results, const uint32_t *nodes, size_t count,
                   double *partial, double *p);

/* The threshold with the fewest wrongly classed pairs; NAN without direct links. */
bool results_best_threshold(Task *task, Results *results, double *threshold);

/* Slow, unless results_nulls_ready: it draws the nulls. */
bool results_small_world(Task *task, Results *results, GraphRole role, SmallWorld *judged);
bool results_nulls_ready(const Results *results, GraphRole role);

typedef struct {
    double threshold, density;
    Tally tally;
    Metrics metrics;
    SmallWorld judged;
} SweepStep;

enum { SWEEP_STEPS = 50 };

/* Slow. Equal steps of density up to `density`, or the default for NAN. Without `judge` it draws
 * no nulls. It does not depend on the threshold rule. */
bool results_sweep(Task *task, Results *results, size_t count, double density, bool judge,
                   SweepStep *steps);

typedef struct {
    uint64_t seed;
    size_t indirect;
    SmallWorld bivariate, truth;
} EnsembleRun;

/* Slow. Runs `first` to first + count - 1, counted from 0. Refused for data. */
bool results_ensemble(Task *task, Results *results, size_t first, size_t count, EnsembleRun *runs);

#endif
