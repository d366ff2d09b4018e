/* Debian's igraph is not thread-safe, and by default it prints and aborts. Every use of it stands
 * between these two calls, which hold one lock and silence it. */
#ifndef LINKLENS_IO_IGRAPH_GUARD_H
#define LINKLENS_IO_IGRAPH_GUARD_H

#include "linklens/base/task.h"

/* Until igraph_guard_leave, igraph's errors are recorded in the task, and cancelling the task
 * interrupts igraph. */
void igraph_guard_enter(Task *task);
void igraph_guard_leave(void);

/* Runs `work` between the two. It also survives a failed assertion inside igraph, as a damaged
 * file can cause, at the price of what igraph and `work` had allocated. */
bool igraph_guard_run(Task *task, bool (*work)(void *context), void *context);

#endif
