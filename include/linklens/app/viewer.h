/* What the worker keeps beside the session on the screen's behalf: the list, the cursor, the open
 * lesson, and the slow results with the scene that each belongs to. */
#ifndef LINKLENS_APP_VIEWER_H
#define LINKLENS_APP_VIEWER_H

#include "linklens/app/figure.h"
#include "linklens/app/lesson.h"
#include "linklens/app/snapshot.h"

struct Viewer {
    Session *session;
    Viewport viewport;
    const Overview *overview; /* as of the last viewer_refresh */
    Versions versions;
    Figures *figures;
    SharedNames *names;
    Listing list;
    Edge cursor; /* the selection in either order: the matrix's row and column */
    Lesson *lesson;
    size_t lesson_step;
    uint64_t lesson_scene; /* the version of the scene that a lesson last set up */
    bool lesson_complete;  /* its figures wait for no nulls */
    Explanation explanation;
    OrderSizes order_sizes;
    Judgement judgements[GRAPH_ROLES];
    Text problems[PANE_COUNT]; /* slow work that failed is not tried again on this scene */
};

bool viewer_open(Task *task, Viewer *viewer, Session *session);
void viewer_close(Viewer *viewer);

/* Catches up with the session. Call it after a command and before anything below. */
bool viewer_refresh(Task *task, Viewer *viewer);

/* Brings the list up to date. A new query that leaves the selection out selects its first row. */
bool viewer_list(Task *task, Viewer *viewer);

Edge viewer_selection(const Viewer *viewer);
void viewer_select(Viewer *viewer, uint32_t a, uint32_t b);

bool viewer_shows(const Viewer *viewer, PaneId pane);
bool viewer_has_figure(PaneId pane);
FigureRequest viewer_request(const Viewer *viewer, PaneId pane);

/* Turns the task's failure into a problem of one pane. False if it was a cancellation. */
bool viewer_note_problem(Task *task, Viewer *viewer, PaneId pane);

/* Does the next piece of slow work that the viewport needs, and says whether there was any. */
bool viewer_advance(Task *task, Viewer *viewer, bool *advanced);

#endif
