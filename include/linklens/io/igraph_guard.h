/* Debian's igraph is not thread-safe, and by default it prints and aborts. Every use of it stands
 * between these two calls, which hold one lock and silence it. */
#ifndef LINKLENS_IO_IGRAPH_GUARD_H
#define LINKLENS_IO_IGRAPH_GUARD_H

#include "linklens/base/task.h"

/* Until igraph_guard_leave, igraph's errors are recorded in the task, and cancelling the task
 * interrupts igraph. */
void igraph_guard_enter(Task *task);
void igraph_guard_leave(void);

#endif
