#include "linklens/infer/queue.h"

#include "linklens/base/pool.h"

struct Queue {
    Task *task;
    const char *stage;
    size_t count;
    atomic_size_t next;
    QueueWorker *worker;
    void *context;
};

static void run_worker(void *context, size_t item, unsigned lane)
{
    (void)item;
    (void)lane;
    Queue *queue = context;
    if (queue->next < queue->count)
        queue->worker(queue->task, queue, queue->context);
}

bool queue_run(Task *task, const char *stage, size_t count, QueueWorker *worker, void *context)
{
    Queue queue = {task, stage, count, 0, worker, context};
    pool_run(task->pool, pool_lanes(task->pool), run_worker, &queue);
    return task_alive(task);
}

bool queue_next(Queue *queue, size_t *item)
{
    *item = queue->next++;
    return *item < queue->count &&
           task_progress(queue->task, queue->stage, (double)*item / (double)queue->count);
}
