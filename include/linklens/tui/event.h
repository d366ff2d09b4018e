/* Keys and the mouse, free of curses. */
#ifndef LINKLENS_TUI_EVENT_H
#define LINKLENS_TUI_EVENT_H

#include <stdbool.h>
#include <stdint.h>

#define CONTROL(letter) ((letter)&0x1F)

/* A key is a code point, or one of these. */
enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\n',
    PRESS_ESCAPE = 0x1B,
    PRESS_BACKSPACE = 0x7F,
    PRESS_UP = 0x110000,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_DELETE,
    PRESS_BACK_TAB,
    PRESS_HELP,
    PRESS_LIMIT
};

typedef enum { EVENT_KEY, EVENT_CLICK, EVENT_DRAG, EVENT_RELEASE, EVENT_WHEEL } EventKind;

typedef struct {
    EventKind kind;
    uint32_t key; /* for the wheel, PRESS_UP or PRESS_DOWN; 0 for the rest of the mouse */
    int x, y;
} Event;

static inline bool key_is_printable(uint32_t key)
{
    return (key >= ' ' && key < 0x7F) || (key >= 0xA0 && key < PRESS_UP);
}

/* Further than any list is long. */
enum { FAR = 1 << 28 };

enum { WHEEL_ROWS = 3 };

/* The rows that a key moves in a list of which `page` are in view; 0 for other keys. */
int key_rows(uint32_t key, int page);

/* The arrow that h, j, k or l stands for; any other key as it is. */
uint32_t key_as_arrow(uint32_t key);

/* Reads what follows "ESC [": an arrow, Home, End, or a mouse report in either of xterm's
 * encodings. False for anything else, other buttons than the first included. */
bool event_of_sequence(const char *sequence, Event *event);

#endif
