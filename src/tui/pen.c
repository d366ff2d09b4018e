#include "linklens/tui/pen.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_BYTES = 4096, FULL_BLOCK = 0x2588 };

/* Correlations are exact to this, so anything smaller shows as zero. */
static const double ROUNDING = 1e-11;

Rect rect_inset(Rect rect, int across, int down)
{
    return (Rect){rect.x + across, rect.y + down, larger(rect.width - 2 * across, 0),
                  larger(rect.height - 2 * down, 0)};
}

Rect rect_cut_left(Rect *rect, int columns)
{
    const Rect cut = {rect->x, rect->y, clamped(columns, 0, rect->width), rect->height};
    rect->x += cut.width;
    rect->width -= cut.width;
    return cut;
}

Rect rect_cut_top(Rect *rect, int rows)
{
    const Rect cut = {rect->x, rect->y, rect->width, clamped(rows, 0, rect->height)};
    rect->y += cut.height;
    rect->height -= cut.height;
    return cut;
}

Rect rect_cut_bottom(Rect *rect, int rows)
{
    rows = clamped(rows, 0, rect->height);
    rect->height -= rows;
    return (Rect){rect->x, rect->y + rect->height, rect->width, rows};
}

Pen pen_at(Canvas *canvas, Rect area, int row)
{
    const bool inside = row >= 0 && row < area.height;
    return (Pen){canvas, area.x, area.y + row, area.x + (inside ? area.width : 0)};
}

void pen_write(Pen *pen, Style style, const char *text)
{
    pen->x += canvas_text(pen->canvas, pen->x, pen->y, pen_room(pen), text, style);
}

void pen_bytes(Pen *pen, Style style, const char *bytes, size_t length)
{
    pen_format(pen, style, "%.*s", length < LINE_BYTES ? (int)length : LINE_BYTES, bytes);
}

void pen_format(Pen *pen, Style style, const char *format, ...)
{
    if (pen_room(pen) == 0)
        return;
    char line[LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    pen_write(pen, style, line);
}

void pen_repeat(Pen *pen, Style style, uint32_t code, int count)
{
    for (count = smaller(count, pen_room(pen)); count > 0; count--)
        canvas_put(pen->canvas, pen->x++, pen->y, code, style);
}

void pen_left(Pen *pen, int width, Style style, const char *text)
{
    canvas_text(pen->canvas, pen->x, pen->y, smaller(width, pen_room(pen)), text, style);
    pen->x += width;
}

void pen_right(Pen *pen, int width, Style style, const char *text)
{
    const int gap = larger(width - width_of(text), 0);
    pen->x += gap;
    pen_left(pen, width - gap, style, text);
}

static Digits format_number(double value, int decimals)
{
    if (isnan(value))
        return (Digits){"–"};
    Digits digits = {"0"};
    const char *sign = value < 0 ? "−" : "";
    const double size = fabs(value);
    if (isinf(size)) {
        snprintf(digits.text, sizeof digits.text, "%s∞", sign);
    } else if (size >= 1e4 || (size > 0 && size * pow(10, decimals) < 0.5)) {
        char plain[16];
        snprintf(plain, sizeof plain, "%.0e", size);
        const int power = (int)strtol(plain + 2, NULL, 10);
        snprintf(digits.text, sizeof digits.text, "%s%ce%s%d", sign, plain[0], power < 0 ? "−" : "",
                 abs(power));
    } else if (size > 0) {
        const int whole = (size >= 10) + (size >= 100) + (size >= 1000);
        snprintf(digits.text, sizeof digits.text, "%s%.*f", sign, larger(decimals - whole, 0),
                 size);
    }
    return digits;
}

static double without_rounding(double value)
{
    return fabs(value) < ROUNDING ? 0 : value;
}

void pen_exact_value(Pen *pen, int width, Style style, double value)
{
    const int decimals = value == 0 || isnan(value) ? 4 : 0;
    pen_right(pen, width - decimals, decimals ? INK_DIM : style, format_number(value, 3).text);
    pen->x += decimals;
}

void pen_value(Pen *pen, int width, Style style, double value)
{
    pen_exact_value(pen, width, style, without_rounding(value));
}

void pen_bar(Pen *pen, int width, Style style, double share, bool hollow)
{
    const int end = pen->x + larger(width, 0);
    const int eighths = share > 0 && width > 0 ? (int)lround(fmin(share, 1) * 8 * width) : 0;
    if (hollow) {
        pen_repeat(pen, style, U'▒', (eighths + 4) / 8);
    } else {
        pen_repeat(pen, style, FULL_BLOCK, eighths / 8);
        pen_repeat(pen, style, (uint32_t)(FULL_BLOCK + 8 - eighths % 8), eighths % 8 > 0);
    }
    pen->x = end;
}

void pen_flush_right(Pen *pen, Style style, const char *text)
{
    const int width = width_of(text);
    if (width > pen_room(pen))
        return;
    pen->end -= width;
    canvas_text(pen->canvas, pen->end, pen->y, width, text, style);
}

Digits digits_of(double value, int decimals)
{
    return format_number(without_rounding(value), decimals);
}

Digits digits_of_p(double p)
{
    static const double SMALLEST = 1e-99;
    return p < SMALLEST ? (Digits){"<1e−99"} : format_number(p, p < 0.001 ? 0 : 3);
}

Pen draw_frame(Canvas *canvas, Rect box, Style style, const char *title)
{
    static const uint32_t PARTS[3][3] = {
        {U'╭', U'─', U'╮'}, {U'│', U' ', U'│'}, {U'╰', U'─', U'╯'}};
    for (int row = 0; row < box.height; row++) {
        const uint32_t *parts = PARTS[row == 0 ? 0 : row < box.height - 1 ? 1 : 2];
        Pen pen = pen_at(canvas, box, row);
        pen_repeat(&pen, style, parts[0], 1);
        pen_repeat(&pen, parts[1] == ' ' ? INK_PLAIN : style, parts[1], box.width - 2);
        pen_repeat(&pen, style, parts[2], 1);
    }
    Pen pen = pen_at(canvas, rect_inset(box, 1, 0), 0);
    if (title)
        pen_format(&pen, STYLE_STRONG, " %s ", title);
    return pen;
}

void draw_scrollbar(Canvas *canvas, Rect track, size_t top, size_t total)
{
    const size_t rows = (size_t)track.height;
    if (total <= rows || rows == 0)
        return;
    const size_t length = rows * rows / total > 0 ? rows * rows / total : 1;
    const size_t start = (top * (rows - length) + (total - rows) / 2) / (total - rows);
    for (size_t row = start; row < start + length && row < rows; row++)
        canvas_put(canvas, track.x, track.y + (int)row, canvas->glyphs == GLYPHS_ASCII ? '#' : U'┃',
                   INK_PLAIN);
}
