/* The explorer without its terminal: events go in, jobs go to the worker, and snapshots come
 * back to be drawn on a canvas. */
#ifndef LINKLENS_TUI_UI_H
#define LINKLENS_TUI_UI_H

#include "linklens/app/worker.h"
#include "linklens/tui/chips.h"
#include "linklens/tui/event.h"
#include "linklens/tui/explorer.h"
#include "linklens/tui/layout.h"

#include <time.h>

typedef struct Dialog Dialog;

typedef enum { SAY_PLAIN, SAY_NOTE, SAY_ERROR } Saying;

typedef struct {
    PaneId pane;
    Event start, latest;
    bool active;
    bool waiting; /* `latest` is held back until the worker has caught up */
} Drag;

/* The lesson's box only grows within a step, so that live figures cannot shake the panes. */
typedef struct {
    size_t step;
    int width, rows;
    int scroll;
} LessonBox;

typedef struct {
    Task task; /* for the screen's own allocations; a failure becomes a message */
    Worker *worker;
    WorkerStatus status;
    Snapshot *snapshot; /* NULL until the first scene is ready */
    Viewport viewport;

    Canvas canvas;
    Layout layout;
    LessonBox lesson;
    Text asked;       /* by the lesson's step before this one */
    Text last_lesson; /* the title of the one that was last left */
    int data_scroll;
    int cursor_x, cursor_y; /* of text being typed; x is negative without any */
    Buttons buttons;
    Dialog *dialog; /* the top of a stack */
    Dialog *closed; /* likewise; kept until the next key, in case their job fails */
    Text message;   /* shown until the next key */
    Saying saying;
    Notes history;
    Drag drag;

    time_t recovery; /* when the workspace on offer was written, or 0 */
    bool recovered;  /* it has been asked for */
    bool unicode, mouse;
    bool repaint, quitting;
    bool asking;    /* the first load waits for an answer */
    Failure failed; /* how the first load did; `message` says why */
} Ui;

/* Call ui_resize next. */
bool ui_open(Task *task, Ui *ui, Session *session, const ExplorerStart *start, bool threaded);

/* False as for worker_destroy. */
bool ui_close(Ui *ui, double patience);

void ui_resize(Ui *ui, int width, int height);
void ui_handle(Ui *ui, Event event);

/* Takes the worker's news, and says whether a snapshot was among them. */
bool ui_collect(Ui *ui);

/* For actions, panes and dialogs. */
void ui_submit(Ui *ui, Job request);
void ui_say(Ui *ui, Saying saying, const char *format, ...) PRINTF_LIKE(3, 4);

/* Submits a command line, first asking if it would replace a file. */
void ui_command(Ui *ui, const char *format, ...) PRINTF_LIKE(2, 3);

/* Submits `verb` with one word, quoted as needed. */
void ui_command_on(Ui *ui, const char *verb, const char *word);

/* Takes the dialog, if not NULL, and puts it over any other. */
void ui_show(Ui *ui, Dialog *dialog);

/* Closes the top dialog, whose memory lasts until the next event. */
void ui_dismiss(Ui *ui);

/* Whether work has taken long enough for a person to notice. */
bool ui_is_waiting(const Ui *ui);

static inline bool ui_has_scene(const Ui *ui)
{
    return ui->snapshot && !ui->asking;
}

static inline bool ui_in_lesson(const Ui *ui)
{
    return ui->snapshot && ui->snapshot->lesson.steps > 0;
}

#endif
