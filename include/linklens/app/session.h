/* A session holds the scene, its history and its results. Keys, the prompt, scripts, lessons and
 * options all act on it through commands. One thread uses it at a time. */
#ifndef LINKLENS_APP_SESSION_H
#define LINKLENS_APP_SESSION_H

#include "linklens/app/results.h"
#include "linklens/base/text.h"

#include <stdio.h>

#define DEFAULT_SOURCE "er:n=80,m=351,weights=incidence"

typedef struct Session Session;

typedef enum {
    PANE_LINKS,
    PANE_HISTOGRAM,
    PANE_ORDERS,
    PANE_SMALL_WORLD,
    PANE_NETWORK,
    PANE_MATRIX,
    PANE_SWEEP,
    PANE_ENSEMBLE,
    PANE_DATA,
    PANE_COUNT
} PaneId;

/* "links", "histogram", "orders", "small-world", ...; NULL-terminated. */
extern const char *const PANE_NAMES[];

/* What `show PANE...` last asked the explorer to bring into view, the focused pane first. */
typedef struct {
    PaneId panes[PANE_COUNT];
    size_t count;
    uint64_t version;
} Showing;

/* Until a `load`, the session acts on DEFAULT_SOURCE. */
Session *session_create(Task *task);
void session_destroy(Session *session);

/* Runs one line; blank lines and # comments do nothing. Reports print to `out`. A command that
 * fails or is cancelled changes nothing. */
bool session_run(Task *task, Session *session, const char *line, FILE *out);

/* Runs lines that load or set as one command: they are checked, and undone, together. */
bool session_run_together(Task *task, Session *session, const char *const *lines, size_t count);

Results *session_results(Session *session);

/* The pair that all panes share, in the numbering of the overview, which must be current. Until
 * one is chosen for these nodes, it is the strongest indirect pair or else the strongest pair. */
Edge session_selection(Session *session, const Overview *overview);
void session_select(Session *session, const Overview *overview, uint32_t a, uint32_t b);

const Showing *session_showing(const Session *session);

/* Appends the present value of a setting as its command takes it, such as "fdr" or "8 12".
 * Appends nothing for other commands. */
void session_setting(const Session *session, const char *name, Text *value);

/* Whether weights were edited since the last load or save. */
bool session_unsaved(const Session *session);

/* The scene as it is now, sharing its data. Another thread may save and release it while the
 * session goes on, as after a hang-up. */
typedef struct Scene Scene;
Scene *session_keep_scene(Task *task, const Session *session);
bool session_save_scene(Task *task, const Scene *scene, const char *path);
void session_release_scene(Scene *scene);

#endif
