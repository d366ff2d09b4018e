#include "linklens/tui/chips.h"

#include <stdio.h>
#include <string.h>

void chips_add(Chips *chips, Chip style, const char *lead, const char *tail_format, ...)
{
    if (chips->count == MOST_CHIPS)
        return;
    snprintf(style.lead, sizeof style.lead, "%s", lead);
    va_list arguments;
    va_start(arguments, tail_format);
    vsnprintf(style.tail, sizeof style.tail, tail_format, arguments);
    va_end(arguments);
    chips->items[chips->count++] = style;
}

void chips_add_hint(Chips *chips, int rank, uint32_t key, const char *label, const char *action)
{
    const Chip style = {.rank = rank, .lead_style = STYLE_KEY, .tail_style = INK_DIM, .key = key};
    chips_add(chips, style, label, "%s", action);
}

static int gap_of(const Chips *chips)
{
    return chips->tight ? 1 : CHIP_GAP;
}

static int chip_width(const Chip *chip)
{
    return width_of(chip->lead) + (*chip->lead && *chip->tail) + width_of(chip->tail);
}

int chips_width(const Chips *chips)
{
    int width = 0;
    for (size_t i = 0; i < chips->count; i++)
        width += chip_width(&chips->items[i]) + (i ? gap_of(chips) : 0);
    return width;
}

int chips_fit(Chips *chips, int room)
{
    int width = chips_width(chips);
    while (chips->count > 0 && width > room) {
        Chip *least = chips->items;
        for (size_t i = 1; i < chips->count; i++)
            if (chips->items[i].rank >= least->rank)
                least = &chips->items[i];
        width = larger(width - chip_width(least) - gap_of(chips), 0);
        chips->count--;
        memmove(least, least + 1, (size_t)(chips->items + chips->count - least) * sizeof *least);
    }
    return width;
}

void chips_draw(Pen *pen, Chips *chips, Buttons *buttons)
{
    chips_fit(chips, pen_room(pen));
    for (size_t i = 0; i < chips->count; i++) {
        const Chip *chip = &chips->items[i];
        pen_repeat(pen, INK_PLAIN, ' ', i ? gap_of(chips) : 0);
        if (chip->key && buttons->count < MOST_BUTTONS) {
            buttons->items[buttons->count].place = (Rect){pen->x, pen->y, chip_width(chip), 1};
            buttons->items[buttons->count++].key = chip->key;
        }
        pen_write(pen, chip->lead_style, chip->lead);
        pen_repeat(pen, chip->tail_style, ' ', *chip->lead && *chip->tail);
        pen_write(pen, chip->tail_style, chip->tail);
    }
}

void chips_draw_on_border(Canvas *canvas, Rect box, Chips *chips, Buttons *buttons)
{
    Pen pen = pen_at(canvas, rect_inset(box, 2, 0), box.height - 1);
    const int width = chips_fit(chips, pen_room(&pen) - 2);
    if (width == 0)
        return;
    pen.x = pen.end - width - 2;
    pen_repeat(&pen, INK_PLAIN, ' ', 1);
    chips_draw(&pen, chips, buttons);
    pen_repeat(&pen, INK_PLAIN, ' ', 1);
}

uint32_t buttons_key(const Buttons *buttons, int x, int y)
{
    for (size_t i = 0; i < buttons->count; i++)
        if (rect_holds(buttons->items[i].place, x, y))
            return buttons->items[i].key;
    return 0;
}
