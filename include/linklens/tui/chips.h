/* A row of short items, such as key hints or figures, that gives up the least important first. */
#ifndef LINKLENS_TUI_CHIPS_H
#define LINKLENS_TUI_CHIPS_H

#include "linklens/tui/pen.h"

enum { MOST_CHIPS = 24, MOST_BUTTONS = 96, CHIP_GAP = 2 };

/* Two words, either of which may be empty. */
typedef struct {
    int rank; /* higher ranks go first, and among equals the last */
    Style lead_style, tail_style;
    uint32_t key; /* that a click on it presses, or 0 */
    char lead[48], tail[48];
} Chip;

typedef struct {
    Chip items[MOST_CHIPS];
    size_t count;
    bool tight; /* one column between them, not CHIP_GAP */
} Chips;

/* Where on the screen a click presses a key. */
typedef struct {
    struct {
        Rect place;
        uint32_t key;
    } items[MOST_BUTTONS];
    size_t count;
} Buttons;

void chips_add(Chips *chips, Chip style, const char *lead, const char *tail_format, ...)
    PRINTF_LIKE(4, 5);

/* A key and what it does. */
void chips_add_hint(Chips *chips, int rank, uint32_t key, const char *label, const char *action);

int chips_width(const Chips *chips);

/* Drops chips until the rest fit, and returns their width. */
int chips_fit(Chips *chips, int room);

/* Those that fit. `buttons` may be NULL if none has a key. */
void chips_draw(Pen *pen, Chips *chips, Buttons *buttons);

/* On the bottom border of a box, at its right. */
void chips_draw_on_border(Canvas *canvas, Rect box, Chips *chips, Buttons *buttons);

/* The key of the button at a cell, or 0. */
uint32_t buttons_key(const Buttons *buttons, int x, int y);

#endif
