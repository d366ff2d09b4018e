/* One request from the screen, which comes back to it with the outcome. */
#ifndef LINKLENS_APP_JOB_H
#define LINKLENS_APP_JOB_H

#include "linklens/app/snapshot.h"

enum { JOB_OUTPUT_LIMIT = 1 << 20 };

typedef enum {
    JOB_COMMAND,     /* `line` */
    JOB_START,       /* `line`, the first load */
    JOB_STEP,        /* `line`, then `steps` */
    JOB_NUDGE,       /* the selected pair's weight, by `steps` */
    JOB_EDIT,        /* the selected pair's weight becomes `line` */
    JOB_CUT,         /* the selected pair */
    JOB_SELECT,      /* `pair` */
    JOB_PICK_NODE,   /* `pair.a` and the node picked before it */
    JOB_MOVE_LIST,   /* by `steps` */
    JOB_MOVE_ROW,    /* of the matrix, by `steps` */
    JOB_MOVE_COLUMN, /* likewise */
    JOB_TURN,        /* the selected pair about its first node, by `steps` neighbours */
    JOB_OPEN_LESSON, /* named by `line` */
    JOB_STEP_LESSON, /* by `steps`; past the last step it closes */
    JOB_CLOSE_LESSON,
} JobKind;

typedef struct Job Job;

/* Set the request's fields and leave the rest zero. */
struct Job {
    JobKind kind;
    const char *line;
    int steps;
    Edge pair;
    bool writes; /* a file, so that quitting waits for it */

    Viewport viewport; /* as it was when the job was asked for */
    Failure failure;
    Text message; /* of the failure */
    const char *answers[TASK_ANSWERS];
    Text output;    /* what a report printed */
    bool truncated; /* at JOB_OUTPUT_LIMIT */
    Job *next;
};

/* A copy of the request that owns its line. */
Job *job_create(Task *task, const Job *request);
void job_destroy(Job *job);

/* Adds the steps of `later` to `job`, if the two then do the work of both. */
bool job_absorb(Job *job, const Job *later);

/* Records the task's failure, if any, as the outcome, and resets the task. */
void job_conclude(Task *task, Job *job);

void job_run(Task *task, Viewer *viewer, Job *job);

#endif
