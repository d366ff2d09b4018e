/* A grid of cells. Everything draws here, so that screens can be tested without a terminal. */
#ifndef LINKLENS_TUI_CANVAS_H
#define LINKLENS_TUI_CANVAS_H

#include "linklens/base/text.h"

enum { HEAT_LEVELS = 8 };

/* Colours by role. The terminal looks each up in the scheme that it can show. */
typedef enum {
    INK_PLAIN,
    INK_DIM,
    INK_FRAME,
    INK_ACCENT, /* focus, keys */
    INK_FOUND,  /* also direct links and true graphs */
    INK_INDIRECT,
    INK_MISSED,
    INK_UNRESOLVED,
    INK_THRESHOLD,
    INK_SELECTED,
    INK_WARNING,
    INK_POSITIVE, /* HEAT_LEVELS inks from weak to strong */
    INK_NEGATIVE = INK_POSITIVE + HEAT_LEVELS,
    INK_COUNT = INK_NEGATIVE + HEAT_LEVELS
} Ink;

/* An Ink, with any of the flags below added. The background is always the terminal's own. */
typedef uint16_t Style;
enum { STYLE_INK = 0xFF, STYLE_BOLD = 0x100, STYLE_REVERSE = 0x200, STYLE_UNDERLINE = 0x400 };

typedef enum { GLYPHS_BRAILLE, GLYPHS_BLOCK, GLYPHS_ASCII } Glyphs;

typedef struct {
    uint32_t code; /* 0 in the second cell of a wide character */
    uint32_t mark; /* a combining character, or 0 */
    Style style;
} Cell;

typedef struct {
    int x, y, width, height;
} Rect;

static inline int smaller(int one, int other)
{
    return one < other ? one : other;
}

static inline int larger(int one, int other)
{
    return one > other ? one : other;
}

/* `low` wins where the bounds cross. */
static inline int clamped(int value, int low, int high)
{
    return larger(smaller(value, high), low);
}

static inline bool rect_holds(Rect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

Rect rect_intersect(Rect a, Rect b);

typedef struct {
    int width, height;
    Cell *cells;
    Rect clip; /* drawing outside it does nothing */
    Glyphs glyphs;
    int colours; /* 0, 8 or 256 */
} Canvas;

/* Leaves the canvas blank and unclipped. Works on a zeroed canvas. */
bool canvas_resize(Task *task, Canvas *canvas, int width, int height);
void canvas_free(Canvas *canvas);

/* Under GLYPHS_ASCII, lines, blocks and symbols become one-cell ASCII look-alikes, and what the
 * locale lacks becomes '?'. A combining character joins the one already in the cell. */
void canvas_put(Canvas *canvas, int x, int y, uint32_t code, Style style);

/* Draws at most `room` columns, ending in an ellipsis if cut. Returns the columns drawn. */
int canvas_text(Canvas *canvas, int x, int y, int room, const char *text, Style style);

/* Appends what the cell shows. */
void cell_append(const Cell *cell, Text *text);

/* Appends the rows as lines of text, without trailing spaces. */
void canvas_dump(const Canvas *canvas, Text *text);

#endif
