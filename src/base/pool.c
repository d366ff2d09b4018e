/* The caller opens a loop and takes items itself. Helpers join while it is open, and the caller
 * waits only for those that joined, so a sleeping helper never delays a short loop. */
#include "linklens/base/pool.h"

#include "linklens/base/blas.h"
#include "linklens/base/clock.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>

enum { DEFAULT_LANE_LIMIT = 8, STACK_BYTES = 4 << 20 };
static const double SPIN_SECONDS = 3e-4;

typedef struct {
    Pool *pool;
    pthread_t thread;
    unsigned lane;
} Helper;

struct Pool {
    Helper helpers[POOL_MAX_LANES];
    unsigned helper_count;
    pthread_mutex_t mutex;
    pthread_cond_t wake;
    atomic_bool stopping, open;
    atomic_uint loop, joined, sleepers;
    atomic_size_t next_item;
    size_t count;
    PoolWork *work;
    void *context;
    PoolJob *_Atomic offered; /* until a thread takes it */
    void *job_context;
    atomic_bool job_done;
};

static _Thread_local bool inside_loop;

static void take_items(Pool *pool, unsigned lane)
{
    for (size_t item; (item = pool->next_item++) < pool->count;)
        pool->work(pool->context, item, lane);
}

static void take_job(Pool *pool)
{
    PoolJob *job = pool->offered ? atomic_exchange(&pool->offered, NULL) : NULL;
    if (!job)
        return;
    job(pool->job_context);
    pool->job_done = true;
}

static void await_loop_after(Pool *pool, unsigned seen)
{
    const double deadline = clock_seconds() + SPIN_SECONDS;
    while (clock_seconds() < deadline) {
        if (pool->loop != seen)
            return;
        sched_yield();
    }
    pthread_mutex_lock(&pool->mutex);
    pool->sleepers++;
    while (pool->loop == seen && !pool->stopping)
        pthread_cond_wait(&pool->wake, &pool->mutex);
    pool->sleepers--;
    pthread_mutex_unlock(&pool->mutex);
}

static void *help(void *argument)
{
    const Helper *helper = argument;
    Pool *pool = helper->pool;
    inside_loop = true;
    while (!pool->stopping) {
        const unsigned seen = pool->loop;
        take_job(pool);
        pool->joined++;
        if (pool->open)
            take_items(pool, helper->lane);
        pool->joined--;
        await_loop_after(pool, seen);
    }
    return NULL;
}

static void announce_loop(Pool *pool)
{
    pool->loop++;
    if (pool->sleepers == 0)
        return;
    pthread_mutex_lock(&pool->mutex);
    pthread_cond_broadcast(&pool->wake);
    pthread_mutex_unlock(&pool->mutex);
}

static void stop_helpers(Pool *pool)
{
    pool->stopping = true;
    announce_loop(pool);
    while (pool->helper_count > 0)
        pthread_join(pool->helpers[--pool->helper_count].thread, NULL);
    pool->stopping = false;
}

static unsigned default_lanes(void)
{
    cpu_set_t usable;
    const int cores = sched_getaffinity(0, sizeof usable, &usable) == 0 ? CPU_COUNT(&usable) : 1;
    return cores < DEFAULT_LANE_LIMIT ? (unsigned)cores : DEFAULT_LANE_LIMIT;
}

/* Helpers block the signals that come from outside, so that those reach the main thread. */
static void start_helpers(Pool *pool, unsigned lanes)
{
    sigset_t blocked, before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGFPE);
    sigdelset(&blocked, SIGILL);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    for (unsigned lane = 1; lane < lanes; lane++) {
        Helper *helper = &pool->helpers[lane - 1];
        *helper = (Helper){.pool = pool, .lane = lane};
        if (pthread_create(&helper->thread, &attributes, help, helper) != 0)
            break;
        pool->helper_count++;
    }
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void pool_resize(Pool *pool, unsigned lanes)
{
    if (!pool)
        return;
    stop_helpers(pool);
    lanes = lanes ? lanes : default_lanes();
    start_helpers(pool, blas_reserve(lanes < POOL_MAX_LANES ? lanes : POOL_MAX_LANES));
}

Pool *pool_create(unsigned lanes)
{
    Pool *pool = calloc(1, sizeof *pool);
    if (!pool)
        return NULL;
    pthread_mutex_init(&pool->mutex, NULL);
    pthread_cond_init(&pool->wake, NULL);
    pool_resize(pool, lanes);
    return pool;
}

void pool_destroy(Pool *pool)
{
    if (!pool)
        return;
    stop_helpers(pool);
    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->mutex);
    free(pool);
}

unsigned pool_lanes(const Pool *pool)
{
    return pool && !inside_loop ? pool->helper_count + 1 : 1;
}

void pool_run(Pool *pool, size_t count, PoolWork *work, void *context)
{
    if (!pool || count < 2 || pool_lanes(pool) == 1) {
        for (size_t item = 0; item < count; item++)
            work(context, item, 0);
        return;
    }
    pool->count = count;
    pool->work = work;
    pool->context = context;
    pool->next_item = 0;
    pool->open = true;
    announce_loop(pool);
    inside_loop = true;
    take_items(pool, 0);
    inside_loop = false;
    pool->open = false;
    while (pool->joined > 0)
        sched_yield();
}

void pool_run_both(Pool *pool, PoolJob *first, PoolJob *second, void *context)
{
    if (!pool || pool_lanes(pool) == 1) {
        first(context);
        second(context);
        return;
    }
    pool->job_context = context;
    pool->job_done = false;
    pool->offered = second;
    announce_loop(pool);
    first(context);
    inside_loop = true;
    take_job(pool);
    inside_loop = false;
    while (!pool->job_done)
        sched_yield();
}
