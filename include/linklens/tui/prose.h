/* Text wrapped to a width. */
#ifndef LINKLENS_TUI_PROSE_H
#define LINKLENS_TUI_PROSE_H

#include "linklens/tui/pen.h"

/* Starts a paragraph that is a heading. */
#define HEADING "\v"

/* Draws paragraphs, a line of `text` each, from `row` of the area on, which may be negative, and
 * returns the row after them. With NULL for the canvas it only counts. In "term\ttext" the text
 * hangs beside the widest term of that run of paragraphs. */
int prose_draw(Canvas *canvas, Rect area, int row, Style style, const char *text);

static inline int prose_rows(int width, const char *text)
{
    return prose_draw(NULL, (Rect){.width = width}, 0, INK_PLAIN, text);
}

/* From row *top, which is first brought into range, with a scrollbar on column `bar`. */
void prose_draw_scrolled(Canvas *canvas, Rect area, int bar, int *top, const char *text);

/* In the middle of the area. */
void prose_draw_notice(Canvas *canvas, Rect area, Style style, const char *text);

#endif
