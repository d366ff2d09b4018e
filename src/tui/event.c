#include "linklens/tui/event.h"

#include <stdlib.h>
#include <string.h>

int key_rows(uint32_t key, int page)
{
    page = page < 1 ? 1 : page;
    switch (key) {
    case PRESS_UP:
        return -1;
    case PRESS_DOWN:
        return 1;
    case PRESS_PAGE_UP:
        return -page;
    case PRESS_PAGE_DOWN:
        return page;
    case PRESS_HOME:
        return -FAR;
    case PRESS_END:
        return FAR;
    default:
        return 0;
    }
}

uint32_t key_as_arrow(uint32_t key)
{
    static const uint32_t ARROWS[] = {PRESS_LEFT, 'i', PRESS_DOWN, PRESS_UP, PRESS_RIGHT};
    return key >= 'h' && key <= 'l' ? ARROWS[key - 'h'] : key;
}

/* `place` is the column and the row, counted from 1. */
static bool event_of_report(long button, const long place[2], bool released, Event *event)
{
    enum { ANY_RELEASED = 3, MODIFIERS = 4 | 8 | 16, MOVED = 32, WHEEL_UP = 64, WHEEL_DOWN };
    if (place[0] < 1 || place[0] > FAR || place[1] < 1 || place[1] > FAR)
        return false;
    button &= ~MODIFIERS;
    *event = (Event){.kind = EVENT_CLICK, .x = (int)place[0] - 1, .y = (int)place[1] - 1};
    if (released || button == ANY_RELEASED) {
        event->kind = EVENT_RELEASE;
    } else if (button == MOVED) {
        event->kind = EVENT_DRAG;
    } else if (button == WHEEL_UP || button == WHEEL_DOWN) {
        event->kind = EVENT_WHEEL;
        event->key = button == WHEEL_UP ? PRESS_UP : PRESS_DOWN;
    }
    return event->kind != EVENT_CLICK || button == 0;
}

bool event_of_sequence(const char *sequence, Event *event)
{
    static const char FINALS[] = "ABCDHF";
    static const uint32_t KEYS[] = {PRESS_UP,   PRESS_DOWN, PRESS_RIGHT,
                                    PRESS_LEFT, PRESS_HOME, PRESS_END};
    const size_t length = strlen(sequence);
    long numbers[3] = {0};
    if (*sequence == 'M') {
        for (size_t i = 1; i < length && i <= 3; i++)
            numbers[i - 1] = (unsigned char)sequence[i] - ' ';
        return event_of_report(numbers[0], numbers + 1, false, event);
    }
    if (*sequence == '<') {
        char *end = (char *)sequence;
        for (size_t i = 0; i < 3 && *end; i++)
            numbers[i] = strtol(end + 1, &end, 10);
        return event_of_report(numbers[0], numbers + 1, *end == 'm', event);
    }
    const char *final = length > 0 ? strchr(FINALS, sequence[length - 1]) : NULL;
    *event = (Event){.key = final ? KEYS[final - FINALS] : 0};
    return final != NULL;
}
