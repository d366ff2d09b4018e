/* A loop on the pool whose threads each set up a workspace once, then take items in turn. */
#ifndef LINKLENS_INFER_QUEUE_H
#define LINKLENS_INFER_QUEUE_H

#include "linklens/base/task.h"

typedef struct Queue Queue;

/* Allocates, loops on queue_next, and frees. It leaves any failure in the task. */
typedef void QueueWorker(Task *task, Queue *queue, void *context);

/* Runs items 0 to count - 1, showing their progress under `stage`. */
bool queue_run(Task *task, const char *stage, size_t count, QueueWorker *worker, void *context);

/* False when no item is left, or the task has failed or been cancelled. */
bool queue_next(Queue *queue, size_t *item);

#endif
