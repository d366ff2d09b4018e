/* The signals that concern a full-screen program, turned into flags and a readable descriptor. */
#ifndef LINKLENS_TUI_SIGNALS_H
#define LINKLENS_TUI_SIGNALS_H

#include "linklens/base/task.h"

typedef struct {
    int fatal; /* a signal that asks the program to end, or 0 */
    bool resized, suspended, continued;
} Signals;

/* `rescue` runs inside the handler of a crash, before the crash takes its course. */
bool signals_catch(Task *task, void (*rescue)(void));
void signals_release(void);

int signals_descriptor(void);
Signals signals_take(void);

/* Stops the process as Ctrl-Z would, and returns when it goes on, which is then no news. */
void signals_stop(void);

#endif
