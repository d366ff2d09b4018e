/* Writing along a row of the canvas, and the few shapes that panes and dialogs share. */
#ifndef LINKLENS_TUI_PEN_H
#define LINKLENS_TUI_PEN_H

#include "linklens/tui/canvas.h"

enum { STYLE_KEY = INK_ACCENT | STYLE_BOLD, STYLE_STRONG = INK_PLAIN | STYLE_BOLD };

static inline int width_of(const char *text)
{
    return (int)text_width(text);
}

Rect rect_inset(Rect rect, int across, int down);

/* Takes up to `columns` off the left of *rect, and returns them. */
Rect rect_cut_left(Rect *rect, int columns);

/* Takes up to `rows` off the top or the bottom of *rect, and returns them. */
Rect rect_cut_top(Rect *rect, int rows);
Rect rect_cut_bottom(Rect *rect, int rows);

/* Moves right as it writes, and writes nothing from `end` on. */
typedef struct {
    Canvas *canvas;
    int x, y, end;
} Pen;

/* Outside the area's rows it has no room. */
Pen pen_at(Canvas *canvas, Rect area, int row);

static inline int pen_room(const Pen *pen)
{
    return larger(pen->end - pen->x, 0);
}

void pen_write(Pen *pen, Style style, const char *text);
void pen_bytes(Pen *pen, Style style, const char *bytes, size_t length);
void pen_format(Pen *pen, Style style, const char *format, ...) PRINTF_LIKE(3, 4);
void pen_repeat(Pen *pen, Style style, uint32_t code, int count);

/* These fill `width` columns. */
void pen_left(Pen *pen, int width, Style style, const char *text);
void pen_right(Pen *pen, int width, Style style, const char *text);

/* Three decimals, right-aligned, with the points of a column in line. What may be mere rounding
 * shows as zero, unless the value is exact. */
void pen_value(Pen *pen, int width, Style style, double value);
void pen_exact_value(Pen *pen, int width, Style style, double value);

/* A bar over `share` of the width, in eighths of a cell; shaded if `hollow`. */
void pen_bar(Pen *pen, int width, Style style, double share, bool hollow);

/* Writes at the far end, if there is room, and takes that room from the pen. */
void pen_flush_right(Pen *pen, Style style, const char *text);

typedef struct {
    char text[32];
} Digits;

/* A true minus sign, an exponent where the decimals would hide the value, and a dash for NAN. */
Digits digits_of(double value, int decimals);

/* Three decimals, or else one digit and an exponent. */
Digits digits_of_p(double p);

/* Clears the box and draws its border, with a title if that is not NULL. Returns a pen on what is
 * left of the top border. */
Pen draw_frame(Canvas *canvas, Rect box, Style style, const char *title);

/* Nothing if all rows are in view. */
void draw_scrollbar(Canvas *canvas, Rect track, size_t top, size_t total);

#endif
