#include "linklens/tui/event.h"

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
