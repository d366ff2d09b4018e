/* The thread that alone uses the session while the explorer runs. It runs all waiting jobs,
 * publishes one snapshot, and then does slow work, which the next job cancels. Every function
 * here returns at once, and is for the one thread that created the worker. */
#ifndef LINKLENS_APP_WORKER_H
#define LINKLENS_APP_WORKER_H

#include "linklens/app/job.h"

typedef struct Worker Worker;

typedef enum {
    WORK_IDLE,
    WORK_PAUSED, /* slow work was cancelled, and waits for the next request */
    WORK_SLOW,   /* the snapshot is current but for slow results */
    WORK_URGENT  /* jobs or their snapshot are outstanding */
} Work;

typedef struct {
    Work work;
    bool has_jobs;     /* waiting or running */
    bool writing;      /* one of them writes a file */
    bool cancelling;   /* a cancelled call has yet to end */
    double seconds;    /* since the worker was last idle or urgent work last ended */
    const char *stage; /* as in the task */
    double progress;
} WorkerStatus;

/* It borrows the task's pool. Without `threaded`, or if no thread starts, it works only inside
 * worker_pump. */
Worker *worker_create(Task *task, Session *session, bool threaded);

/* Cancels all work. False, with the worker still alive and the session still its own, if a call
 * that cannot be cancelled has not ended after `patience` seconds. */
bool worker_destroy(Worker *worker, double patience);

/* Becomes readable when there is a snapshot or a finished job to take, or the work changes. */
int worker_descriptor(const Worker *worker);

/* Asks for a snapshot, if the viewport differs from the last one, and says so. */
bool worker_view(Worker *worker, const Viewport *viewport);

bool worker_submit(Task *task, Worker *worker, const Job *request);

/* Cancels the running or else the next job and drops the rest, or else pauses slow work. */
void worker_cancel(Worker *worker);

/* Without a thread, does one piece of work and says whether more is left. Otherwise false. */
bool worker_pump(Worker *worker);

/* The caller owns what it takes. A snapshot that failed comes back as a job without a line. */
typedef struct {
    Snapshot *snapshot; /* NULL if there is no new one */
    Job *finished;      /* a list, oldest first */
    WorkerStatus status;
} WorkerNews;

WorkerNews worker_collect(Worker *worker);

#endif
