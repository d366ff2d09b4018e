#include "linklens/base/blas.h"

#include "linklens/base/pool.h"

#include <cblas.h>
#include <pthread.h>
#include <sched.h>

static const double OPERATIONS_WORTH_THREADS = 2e8;

static cpu_set_t usable_cores;
static bool cores_hidden;

/* While it loads, OpenBLAS starts a thread for each core that it sees, and it kills the process
 * if the system refuses one. Only .preinit_array runs earlier, too early for setenv to last. */
static void hide_cores(void)
{
    const int current = sched_getcpu();
    if (current < 0 || sched_getaffinity(0, sizeof usable_cores, &usable_cores) != 0)
        return;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)current, &one);
    cores_hidden = sched_setaffinity(0, sizeof one, &one) == 0;
}

__attribute__((section(".preinit_array"), used)) static void (*const HIDE_CORES)(void) = hide_cores;

/* A program's constructors run after those of its libraries. */
__attribute__((constructor)) static void restore_cores(void)
{
    if (cores_hidden)
        sched_setaffinity(0, sizeof usable_cores, &usable_cores);
    openblas_set_num_threads(1);
}

static void *do_nothing(void *argument)
{
    return argument;
}

/* openblas_set_num_threads does not notice a refused thread, and later waits for it for ever. */
static unsigned count_spare_threads(unsigned wanted)
{
    pthread_t threads[POOL_MAX_LANES];
    unsigned started = 0;
    while (started < wanted && pthread_create(&threads[started], NULL, do_nothing, NULL) == 0)
        started++;
    for (unsigned i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    return started;
}

bool blas_widen(const Task *task, double operations)
{
    static unsigned threads_started = 1;
    const unsigned lanes = pool_lanes(task->pool);
    if (lanes == 1 || operations < OPERATIONS_WORTH_THREADS)
        return false;
    if (lanes > threads_started)
        threads_started += count_spare_threads(lanes - threads_started);
    openblas_set_num_threads((int)(lanes < threads_started ? lanes : threads_started));
    return true;
}

void blas_narrow(bool widened)
{
    if (widened)
        openblas_set_num_threads(1);
}
