/* The command line, short of starting the explorer. */
#ifndef LINKLENS_APP_CLI_H
#define LINKLENS_APP_CLI_H

#include "linklens/app/session.h"

/* What to open in the explorer, when the arguments ask for that. The caller frees `load`. */
typedef struct {
    bool wanted;
    Text load;          /* a `load` line with the options */
    const char *lesson; /* NULL, "" for the list, or a name */
} Exploration;

/* Runs a report or script, printing to `out` and commenting on standard error, or fills in the
 * exploration if `interactive`. */
bool cli_run(Task *task, Session *session, const char *const *arguments, size_t count,
             bool interactive, FILE *out, Exploration *exploration);

/* Runs commands a line at a time, up to the first failure, whose message names the line. */
bool script_run(Task *task, Session *session, const char *path, FILE *out);

#endif
