/* A session that a test drives with commands, and the built program run from a shell. */
#ifndef LINKLENS_TESTS_DRIVER_H
#define LINKLENS_TESTS_DRIVER_H

#include "support/check.h"

#include "linklens/app/session.h"

#include <jansson.h>

typedef struct {
    Task task;
    Session *session;
    char *output; /* of the last command */
    json_t *json;
} Driver;

/* Runs the commands, as driver_run does, in a new session on two threads. */
Driver *driver_open(const char *format, ...) PRINTF_LIKE(1, 2);
void driver_close(Driver *driver);

/* Runs commands, one a line, and returns what the last printed. Each must succeed. */
const char *driver_run(Driver *driver, const char *format, ...) PRINTF_LIKE(2, 3);

/* Runs one command, which may fail; the task's message then lasts until the next. */
bool driver_try(Driver *driver, const char *line);

/* The command must fail with a message that holds `part`, and leave the summary as it was. */
void driver_refuse(Driver *driver, const char *line, const char *part);

/* A report as JSON, which lasts until the next one. The format stays JSON. */
json_t *driver_json(Driver *driver, const char *format, ...) PRINTF_LIKE(2, 3);

const Overview *driver_overview(Driver *driver);

/* A pair of visible nodes, by name. */
PairFacts driver_pair(Driver *driver, const char *a, const char *b);

/* The member at a path such as "bivariate.links" or "2.term". A null number is NAN. */
json_t *json_at(json_t *json, const char *path);
double number_at(json_t *json, const char *path);
const char *string_at(json_t *json, const char *path);

/* The same but for rounding. Members called `except` are passed over. */
void assert_same_json(json_t *actual, json_t *expected, double tolerance, const char *except);

typedef struct {
    int status; /* 128 + the signal, if killed */
    const char *out, *err;
} ShellResult;

/* Runs a bash script in the test's temporary folder, with linklens on the PATH and the project's
 * root in $ROOT. The result lasts until the next call. */
ShellResult shell_run(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
