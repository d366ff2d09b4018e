/* Debian's igraph is not thread-safe, and by default it prints and aborts. Every use of it goes
 * through this call, which holds one lock and silences it. */
#ifndef LINKLENS_IO_IGRAPH_GUARD_H
#define LINKLENS_IO_IGRAPH_GUARD_H

#include "linklens/base/task.h"

/* While `work` runs, igraph's errors are recorded in the task, and cancelling the task interrupts
 * igraph. A failed assertion inside igraph, as a damaged file can cause, is an error too, at the
 * price of what igraph and `work` had allocated. */
bool igraph_guard_run(Task *task, bool (*work)(void *context), void *context);

#endif
