/* Allocation that reports its failure in the task. Release everything with free(). */
#ifndef LINKLENS_BASE_MEMORY_H
#define LINKLENS_BASE_MEMORY_H

#include "linklens/base/task.h"

#include <stdlib.h>

enum { MAX_NODES = 20000, CACHE_LINE = 64 };

/* Zeroed items. A count of zero still gives a pointer. */
void *memory_zeroed(Task *task, size_t count, size_t size);

/* Uninitialised items on a cache line, and on huge pages when large. */
void *memory_aligned(Task *task, size_t count, size_t size);

void *memory_copy(Task *task, const void *items, size_t count, size_t size);
char *memory_string(Task *task, const char *string);

/* Makes room for `count` items in the array whose pointer is at `array_address`, growing
 * geometrically. On failure the array is as it was. */
bool memory_reserve(Task *task, void *array_address, size_t *capacity, size_t count, size_t size);

/* Refuses, saying what `purpose` would need, more bytes than this process can have. */
bool memory_fits(Task *task, double bytes, const char *purpose);

/* Refuses more than MAX_NODES nodes, or more than memory holds `matrices` N x N matrices for. */
bool memory_fits_nodes(Task *task, double nodes, double matrices);

#endif
