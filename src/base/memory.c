#include "linklens/base/memory.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20, ALWAYS_FITS = 16 << 20 };

static void *checked(Task *task, void *memory, size_t count, size_t size)
{
    if (!memory)
        task_report(task, FAILURE_SYSTEM, "out of memory: %.1f MB more were needed",
                    (double)count * (double)size / 1e6);
    return memory;
}

void *memory_zeroed(Task *task, size_t count, size_t size)
{
    return checked(task, calloc(count ? count : 1, size), count, size);
}

void *memory_aligned(Task *task, size_t count, size_t size)
{
    size_t bytes = 0;
    void *memory = NULL;
    if (!__builtin_mul_overflow(count ? count : 1, size, &bytes)) {
        const bool huge = bytes >= 2 * HUGE_PAGE;
        if (posix_memalign(&memory, huge ? HUGE_PAGE : CACHE_LINE, bytes) != 0)
            memory = NULL;
#ifdef MADV_HUGEPAGE
        if (memory && huge)
            madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    }
    return checked(task, memory, count, size);
}

void *memory_copy(Task *task, const void *items, size_t count, size_t size)
{
    void *copy = checked(task, reallocarray(NULL, count ? count : 1, size), count, size);
    if (copy && count)
        memcpy(copy, items, count * size);
    return copy;
}

char *memory_string(Task *task, const char *string)
{
    return memory_copy(task, string, strlen(string) + 1, 1);
}

bool memory_reserve(Task *task, void *array_address, size_t *capacity, size_t count, size_t size)
{
    void *array;
    memcpy(&array, array_address, sizeof array);
    if (array && count <= *capacity)
        return true;
    const size_t grown = *capacity + *capacity / 2 + 8;
    const size_t wanted = count > grown ? count : grown;
    array = checked(task, reallocarray(array, wanted, size), wanted, size);
    if (!array)
        return false;
    memcpy(array_address, &array, sizeof array);
    *capacity = wanted;
    return true;
}

static double available_bytes(void)
{
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        bytes = fmin(bytes, (double)limit.rlim_cur);
    return bytes;
}

bool memory_fits(Task *task, double bytes, const char *purpose)
{
    if (bytes <= ALWAYS_FITS || bytes <= available_bytes())
        return true;
    return TASK_FAIL(task, "%s would need %.3g GB of memory, and there are %.3g GB", purpose,
                     bytes / 1e9, available_bytes() / 1e9);
}

bool memory_fits_nodes(Task *task, double nodes, double matrices)
{
    const double bytes = matrices * nodes * nodes * sizeof(double);
    if (nodes > MAX_NODES)
        return TASK_FAIL(task, "%.15g nodes are past the limit of %d; they would need %.3g GB",
                         nodes, MAX_NODES, bytes / 1e9);
    char purpose[32];
    snprintf(purpose, sizeof purpose, "%.0f nodes", nodes);
    return memory_fits(task, bytes, purpose);
}
