#include "linklens/base/blas.h"

#include "linklens/base/pool.h"

#include <cblas.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>

static const double OPERATIONS_WORTH_THREADS = 2e8;

/* More than a buffer takes on any processor. Together they get about one part of a cap. */
enum { BUFFER_BYTES = 130 << 20, CAP_PARTS = 4 };

static unsigned threads_started = 1;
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

/* OpenBLAS exports these but has no header for them. A buffer that is freed is kept for reuse. */
void *blas_memory_alloc(int position);
void blas_memory_free(void *buffer);

static bool has_room_for_buffer(void)
{
    void *room = mmap(NULL, BUFFER_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return room != MAP_FAILED && munmap(room, BUFFER_BYTES) == 0;
}

/* Each lane needs a buffer, and so does each of OpenBLAS's own threads. */
unsigned blas_reserve(unsigned lanes)
{
    static unsigned claimed;
    struct rlimit cap;
    if (getrlimit(RLIMIT_AS, &cap) != 0 || cap.rlim_cur == RLIM_INFINITY)
        return lanes;
    const rlim_t affordable = cap.rlim_cur / CAP_PARTS / BUFFER_BYTES / 2 + 1;
    const unsigned wanted = 2 * (lanes < affordable ? lanes : (unsigned)affordable) - 1;
    const unsigned kept = threads_started - 1; /* those threads never give theirs back */
    void *buffers[2 * POOL_MAX_LANES];
    unsigned count = 0;
    while (kept + count < wanted && (kept + count < claimed || has_room_for_buffer()))
        buffers[count++] = blas_memory_alloc(0);
    const unsigned held = kept + count;
    claimed = held > claimed ? held : claimed;
    while (count > 0)
        blas_memory_free(buffers[--count]);
    return ((held < wanted ? held : wanted) + 1) / 2;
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
