/* The one place that calls curses. There is one terminal at a time. */
#ifndef LINKLENS_TUI_TERMINAL_H
#define LINKLENS_TUI_TERMINAL_H

#include "linklens/tui/canvas.h"
#include "linklens/tui/event.h"

typedef struct Terminal Terminal;

typedef struct {
    int colours; /* 0, 8 or 256 */
    bool unicode, mouse;
    Glyphs glyphs; /* the finest that it is likely to have */
} Abilities;

/* Catch signals first: curses installs handlers of its own for those that have none. */
Terminal *terminal_open(Task *task);
void terminal_close(Terminal *terminal);

/* Restores every mode without curses. Safe in a signal handler. */
void terminal_rescue(void);

/* Hands the terminal back to the shell until the next terminal_show. */
void terminal_leave(Terminal *terminal);

Abilities terminal_abilities(const Terminal *terminal);

/* Asks the terminal for its size, and has the next terminal_show paint every cell. */
void terminal_measure(Terminal *terminal, int *width, int *height);

/* Sends what differs from the last canvas. A cursor at a negative x is hidden. */
bool terminal_show(Task *task, Terminal *terminal, const Canvas *canvas, int cursor_x,
                   int cursor_y);

void terminal_use_mouse(Terminal *terminal, bool on);

int terminal_descriptor(const Terminal *terminal);

/* False when no event is waiting. */
bool terminal_read(Event *event);

#endif
