/* A pool of threads for loops whose items are independent. */
#ifndef LINKLENS_BASE_POOL_H
#define LINKLENS_BASE_POOL_H

#include "linklens/base/task.h"

enum { POOL_MAX_LANES = 64 };

/* `lane` is below pool_lanes(), and no two items of one loop run on a lane at once, so it can
 * index workspaces. Results must depend on `item` alone. */
typedef void PoolWork(void *context, size_t item, unsigned lane);

/* A pool of up to `lanes` threads, counting the caller; 0 means the usable cores, at most 8.
 * It has fewer when the system refuses threads or memory. NULL, for no memory, is a valid serial
 * pool. */
Pool *pool_create(unsigned lanes);
void pool_destroy(Pool *pool);

/* Changes the number of lanes, as for pool_create. Not during a loop. */
void pool_resize(Pool *pool, unsigned lanes);

/* The lanes that a loop started now would use: 1 from inside another loop. */
unsigned pool_lanes(const Pool *pool);

/* Runs items 0 to count - 1 and waits for them. Back-to-back loops start in about a microsecond;
 * an idle pool sleeps. A loop inside a loop runs on its caller, as lane 0. One thread at a time
 * may start loops. */
void pool_run(Pool *pool, size_t count, PoolWork *work, void *context);

/* Runs two jobs and waits for both. Loops that `first` starts have the use of the helper that takes
 * `second`, once that is done; loops in `second` are serial. Not from inside `first`. */
typedef void PoolJob(void *context);
void pool_run_both(Pool *pool, PoolJob *first, PoolJob *second, void *context);

#endif
