/* Workspaces that keep unsaved edits from one run to the next, under $XDG_STATE_HOME/linklens.
 * Number 0 is the one still to be offered; earlier ones follow it, newest first. */
#ifndef LINKLENS_TUI_RECOVERY_H
#define LINKLENS_TUI_RECOVERY_H

#include "linklens/app/session.h"

#include <time.h>

enum { RECOVERY_FILES = 6 };

/* Whether that workspace exists. If so, *path is its path and *saved the time it was written. */
bool recovery_find(unsigned number, Text *path, time_t *saved);

/* Moves number 0 among the earlier ones, if it is still the one written at `saved`. */
void recovery_retire(time_t saved);

/* Writes a new number 0, and sets *path to it. */
bool recovery_keep(Task *task, const Scene *scene, Text *path);

#endif
