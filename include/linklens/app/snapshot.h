/* All that one screen shows, copied out of the session so that another thread can draw it. Its
 * size follows the screen's, not the network's. */
#ifndef LINKLENS_APP_SNAPSHOT_H
#define LINKLENS_APP_SNAPSHOT_H

#include "linklens/app/listing.h"
#include "linklens/app/session.h"
#include "linklens/plot/plot.h"

enum { SHOWN_ORDERS = 60, SHOWN_PATHS = 12, SHOWN_PATH_NODES = 12, SHOWN_MEDIATORS = 6 };

typedef struct {
    int columns, rows;
} Room;

/* What the screen asks for. Nothing is computed for a pane without room. */
typedef struct {
    Room rooms[PANE_COUNT];
    ListQuery query;
    bool order_sizes; /* the Taylor pane shows the whole network, not the pair */
    bool settings;
} Viewport;

/* How far slow results lag behind the scene. */
typedef enum { FRESHNESS_NONE, FRESHNESS_STALE, FRESHNESS_CURRENT } Freshness;

typedef struct {
    uint32_t nodes[SHOWN_PATH_NODES]; /* the first ones of a longer path */
    uint32_t length;
    double weight;
} ShownPath;

typedef struct {
    Freshness freshness;
    ShownPath paths[SHOWN_PATHS];
    size_t path_count;
    bool complete;
    double total; /* of all paths, listed or not */
    Mediator mediators[SHOWN_MEDIATORS];
    size_t mediator_count;
} Explanation;

typedef struct {
    Freshness freshness;
    OrderSize sizes[SHOWN_ORDERS];
    size_t count;
} OrderSizes;

typedef struct {
    Freshness freshness;
    SmallWorld indices;
} Judgement;

typedef struct {
    bool known;
    Tally tally;
    Metrics metrics;
    Judgement judgement;
} ShownGraph;

typedef struct {
    PairFacts facts;
    bool listed;
    WeightRange range;
    uint32_t distance;
    double terms[SHOWN_ORDERS];
    size_t term_count;
    double total;
    Explanation explanation;
} ShownPair;

typedef struct {
    PairFacts *rows;
    size_t count; /* of `rows` */
    size_t top, cursor, total;
    ListFilter filter;
    double fullest; /* a round bound on the values when the list was sorted */
} ShownList;

typedef struct {
    Text title, text, question;
    size_t step, steps; /* no steps: no lesson is open */
} ShownLesson;

/* The overview's plain figures. Those of observations and tests are NAN without them. */
typedef struct {
    DatasetKind kind;
    Settings settings;
    Versions versions;
    uint32_t nodes, hidden;
    bool generated, exact, directed, edited, estimated, observed;
    bool tested, resampled, series;
    char value_name[32];
    double samples, shrinkage, critical, band[2];
    double radius, threshold, density;
} SceneFacts;

/* One copy of the names serves every snapshot until the nodes change. */
typedef struct {
    atomic_uint users;
    Names names;
    size_t widest; /* in columns */
} SharedNames;

typedef struct {
    Text source;
    SceneFacts scene;
    SharedNames *shared;
    Notes notes;
    Text methods;   /* a paragraph, if the Data pane is in view */
    Notes settings; /* the value of each of COMMANDS, if the viewport asked */
    ShownGraph graphs[GRAPH_ROLES];
    ShownList list;
    ShownPair pair;
    OrderSizes order_sizes;
    Plot *plots[PANE_COUNT];
    Text problems[PANE_COUNT]; /* why a pane, or its slow part, cannot be shown */
    ShownLesson lesson;
    Showing showing;
    Scene *unsaved; /* the scene, if it has edits to keep: a lesson's own are not */
} Snapshot;

static inline const char *snapshot_name(const Snapshot *snapshot, uint32_t node)
{
    return snapshot->shared->names.items[node];
}

SharedNames *shared_names_create(Task *task, const Names *names);
void shared_names_release(SharedNames *shared);

typedef struct Viewer Viewer;

/* Quick: slow results are taken as the viewer has them. */
Snapshot *snapshot_take(Task *task, Viewer *viewer);
void snapshot_destroy(Snapshot *snapshot);

#endif
