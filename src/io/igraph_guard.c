#include "linklens/io/igraph_guard.h"

#include <igraph.h>
#include <pthread.h>
#include <setjmp.h>

/* igraph's handlers take no context. The lock protects these. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Task *current;
static jmp_buf escape;

static void on_error(const char *reason, __attribute__((unused)) const char *file,
                     __attribute__((unused)) int line, igraph_error_t error)
{
    if (task_alive(current))
        task_report(current, error == IGRAPH_ENOMEM ? FAILURE_SYSTEM : FAILURE_INPUT, "%s",
                    reason && *reason ? reason : igraph_strerror(error));
    IGRAPH_FINALLY_FREE();
}

static bool is_interrupted(void)
{
    if (!current->cancelled || task_alive(current))
        return false;
    IGRAPH_FINALLY_FREE();
    return true;
}

#if IGRAPH_VERSION_MAJOR >= 1
static igraph_bool_t on_poll(void)
{
    return is_interrupted();
}
#else
static igraph_error_t on_poll(__attribute__((unused)) void *data)
{
    return is_interrupted() ? IGRAPH_INTERRUPTED : IGRAPH_SUCCESS;
}
#endif

static void on_fatal(const char *reason, __attribute__((unused)) const char *file,
                     __attribute__((unused)) int line)
{
    task_report(current, FAILURE_INPUT, "igraph gave up: %s", reason);
    IGRAPH_FINALLY_FREE();
    longjmp(escape, 1);
}

bool igraph_guard_run(Task *task, bool (*work)(void *context), void *context)
{
    volatile bool ok = false;
    pthread_mutex_lock(&lock);
    current = task;
    /* Some builds of igraph keep these for each thread. */
    igraph_set_error_handler(on_error);
    igraph_set_warning_handler(igraph_warning_handler_ignore);
    igraph_set_interruption_handler(on_poll);
    igraph_set_fatal_handler(on_fatal);
#if IGRAPH_VERSION_MAJOR >= 1
    igraph_setup();
#endif
    if (setjmp(escape) == 0)
        ok = work(context);
    igraph_set_fatal_handler(NULL);
    igraph_set_interruption_handler(NULL);
    igraph_set_error_handler(igraph_error_handler_ignore);
    current = NULL;
    pthread_mutex_unlock(&lock);
    return ok;
}
