/* The explorer on a canvas, without a terminal or a thread, so that its screens are repeatable. */
#ifndef LINKLENS_TESTS_STAGE_H
#define LINKLENS_TESTS_STAGE_H

#include "support/check.h"

#include "linklens/tui/ui.h"

typedef struct {
    Task task;
    Session *session;
    Text load;
    Ui ui;
    Text screen;
} Stage;

/* Opens `source` and its options. Recovery workspaces go to the test's temporary folder. */
Stage *stage_open(int width, int height, const char *source);
void stage_close(Stage *stage);

void stage_remove_recoveries(void);

/* Lets the worker finish, draws, and returns the screen, which lasts until the next call. */
const char *stage_screen(Stage *stage);

/* Presses each key and lets the worker finish; "<Tab>", "<Up>" and the like name the others.
 * Returns the screen. */
const char *stage_keys(Stage *stage, const char *format, ...) PRINTF_LIKE(2, 3);

/* A mouse event `right` cells from the start of the first `text` on the screen. */
Event stage_place(Stage *stage, EventKind kind, const char *text, int right);
const char *stage_send(Stage *stage, Event event);

#define assert_lacks(text, part) assert_null(strstr(text, part))

#endif
