/* While the explorer has the terminal, the standard streams lead elsewhere: no command can wait for
 * the keys, and no library can print on the screen. */
#ifndef LINKLENS_TUI_STREAMS_H
#define LINKLENS_TUI_STREAMS_H

#include "linklens/base/task.h"

#include <stdio.h>

typedef struct {
    FILE *keys, *screen;
} Streams;

/* Keys come from /dev/tty when standard input is not a terminal. Call streams_return even if it
 * fails. */
bool streams_borrow(Task *task, Streams *streams);
void streams_return(Streams *streams);

/* Prints what libraries wrote meanwhile, which may explain a crash. Safe in a signal handler. */
void streams_replay(void);

#endif
