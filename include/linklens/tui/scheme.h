/* The colour of each ink. All are of middle brightness, to read on dark and light backgrounds. */
#ifndef LINKLENS_TUI_SCHEME_H
#define LINKLENS_TUI_SCHEME_H

#include "linklens/tui/canvas.h"

enum { DEFAULT_COLOUR = -1 };

typedef struct {
    short colour; /* of the terminal's palette, or DEFAULT_COLOUR */
    bool bold, faint;
} Look;

/* `colours` is 0, 8 or 256. */
Look scheme_look(Ink ink, int colours);

#endif
