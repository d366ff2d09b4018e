/* A Task travels with every fallible call. It carries the reason for a failure, the threads to
 * use, and the progress and cancel flag that another thread may watch and set.
 *
 * A fallible function takes the task first and returns false (or NULL) with the reason recorded.
 * `Task task = {0}` is ready for use, on one thread. */
#ifndef LINKLENS_BASE_TASK_H
#define LINKLENS_BASE_TASK_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

typedef struct Pool Pool;

typedef enum {
    FAILURE_NONE,
    FAILURE_INPUT,     /* bad input, or a request that the scene cannot meet */
    FAILURE_USAGE,     /* an unknown command or option, or the wrong number of words */
    FAILURE_AMBIGUOUS, /* a file with several readings; `answers` lists them */
    FAILURE_SYSTEM,    /* memory, disk */
    FAILURE_CANCELLED
} Failure;

enum { TASK_MESSAGE_SIZE = 640, TASK_ANSWERS = 4 };

/* Told of progress as it is made, on whichever thread makes it. */
typedef struct {
    void (*notify)(void *context, const char *stage, double fraction);
    void *context;
} Watcher;

typedef struct {
    Watcher watcher;
    Pool *pool; /* NULL: the calling thread alone */
    _Atomic Failure failure;
    char message[TASK_MESSAGE_SIZE];   /* one clean line that names the cause */
    const char *answers[TASK_ANSWERS]; /* static loading options such as "as network", or NULL */
    atomic_bool cancelled;
    const char *_Atomic stage; /* static words such as "solving", or NULL */
    _Atomic float progress;    /* of the stage, 0 to 1; negative when unknown */
} Task;

/* Records a failure. The first one stays until task_reset. Any thread may call it. */
void task_report(Task *task, Failure failure, const char *format, ...) PRINTF_LIKE(3, 4);

/* For `return TASK_FAIL(task, "...")`. */
#define TASK_FAIL(task, ...) (task_report(task, FAILURE_INPUT, __VA_ARGS__), false)
#define TASK_FAIL_AS(task, failure, ...) (task_report(task, failure, __VA_ARGS__), false)

/* Puts context, such as "FILE: ", before the recorded message. */
void task_prefix(Task *task, const char *format, ...) PRINTF_LIKE(2, 3);

/* Forgets the failure and the progress. The cancel flag is left to whoever set it. */
void task_reset(Task *task);

/* False once the task has failed or been cancelled. Long loops poll it. */
bool task_alive(Task *task);

/* Publishes progress, then answers as task_alive. */
bool task_progress(Task *task, const char *stage, double fraction);

#endif
