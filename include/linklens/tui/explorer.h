/* The interactive program. */
#ifndef LINKLENS_TUI_EXPLORER_H
#define LINKLENS_TUI_EXPLORER_H

#include "linklens/app/session.h"

typedef struct {
    const char *load;   /* the command line as a `load` command */
    const char *lesson; /* to open at once; "" for the list of lessons; or NULL */
} ExplorerStart;

/* Runs until the user quits, and leaves the terminal as it was. Keys come from /dev/tty when
 * standard input is not a terminal. False, with the reason in the task, if there is no terminal or
 * the first load fails; an ambiguous file gets a question instead. */
bool explorer_run(Task *task, Session *session, const ExplorerStart *start);

/* Prints the keys as roff for the manual. */
void explorer_print_keys(FILE *out);

#endif
