/* Lines finer than a cell. The canvas itself remembers which dots are set. */
#include "linklens/tui/plot_view_parts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BRAILLE = 0x2800 };

Dots dots_over(Canvas *canvas, Rect area)
{
    const bool ascii = canvas->glyphs == GLYPHS_ASCII;
    return (Dots){canvas, area, ascii ? 1 : 2,
                  ascii                            ? 1
                  : canvas->glyphs == GLYPHS_BLOCK ? 2
                                                   : 4,
                  0};
}

int part_at(double fraction, int count)
{
    return (int)fmax(0, fmin(fraction * count + 1e-9, count - 1));
}

uint32_t code_at(const Canvas *canvas, int x, int y)
{
    const bool inside = rect_holds((Rect){0, 0, canvas->width, canvas->height}, x, y);
    return inside ? canvas->cells[y * canvas->width + x].code : 0;
}

static uint32_t with_braille_dot(uint32_t code, int x, int y)
{
    static const uint32_t BITS[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    return (code >> 8 == BRAILLE >> 8 ? code : BRAILLE) | BITS[y][x];
}

static uint32_t with_quadrant(uint32_t code, int x, int y)
{
    static const uint32_t QUADRANTS[] = U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
    unsigned set = 15;
    while (set > 0 && QUADRANTS[set] != code)
        set--;
    return QUADRANTS[set | 1U << (2 * y + x)];
}

static void set_dot(const Dots *dots, int x, int y, uint32_t letter, Style style)
{
    const int column = dots->area.x + x / dots->across, row = dots->area.y + y / dots->down;
    if (!rect_holds(dots->area, column, row))
        return;
    const uint32_t old = code_at(dots->canvas, column, row);
    const uint32_t code = dots->down == 4   ? with_braille_dot(old, x % 2, y % 4)
                          : dots->down == 2 ? with_quadrant(old, x % 2, y % 2)
                                            : letter;
    canvas_put(dots->canvas, column, row, code, style);
}

/* In ASCII each kind of line has its own letter, and a solid link follows its slope. */
static uint32_t letter_for(const Series *style, int right, int down)
{
    static const char LETTERS[DASH_COUNT] = {'*', '+', '.', '#', '~'};
    if (style->mark != MARK_LINKS || style->dash != DASH_SOLID)
        return (uint32_t)LETTERS[style->dash];
    if (abs(right) > 4 * abs(down))
        return '-';
    return abs(down) > abs(right) ? '|' : (right > 0) == (down > 0) ? '\\' : '/';
}

static bool pen_is_down(const Dots *dots, Dash dash)
{
    if (dots->across == 1)
        return true;
    static const char *const PATTERNS[DASH_COUNT] = {"#", "###  ", "#  ", "#", "#######  "};
    return PATTERNS[dash][dots->phase % strlen(PATTERNS[dash])] == '#';
}

void dots_line(Dots *dots, const Series *style, Point from, Point to)
{
    const int width = dots->area.width * dots->across, height = dots->area.height * dots->down;
    const int x = part_at(from.x, width), y = part_at(from.y, height);
    const int right = part_at(to.x, width) - x, down = part_at(to.y, height) - y;
    const bool steep = abs(down) > abs(right);
    const int steps = steep ? abs(down) : abs(right);
    const uint32_t letter = letter_for(style, right, down);
    const Style ink = tone_style(style->tone);
    for (int step = 0; step <= steps; step++) {
        const double along = steps ? (double)step / steps : 0;
        const int dot_x = x + (int)lround(along * right), dot_y = y + (int)lround(along * down);
        dots->phase += step > 0;
        if (pen_is_down(dots, style->dash))
            set_dot(dots, dot_x, dot_y, letter, ink);
        if (style->dash == DASH_THICK && dots->across > 1)
            set_dot(dots, dot_x + steep, dot_y + !steep, letter, ink);
    }
}
