#include "linklens/tui/prose.h"

#include <string.h>

enum { NOTICE_WIDTH = 60 };

static int next_width(const char **cursor)
{
    const char *start = *cursor;
    char character[8] = {0};
    if (text_next(cursor) < 0x80)
        return 1;
    return width_of(memcpy(character, start, (size_t)(*cursor - start)));
}

/* The length of the first line of a paragraph; *rest is where the next starts. */
static size_t wrap_line(const char *text, int width, const char **rest)
{
    const char *end = text, *space = NULL;
    for (int used = 0; *end && *end != '\n';) {
        const char *next = end;
        used += next_width(&next);
        space = *end == ' ' ? end : space;
        if (used > width && end > text) {
            end = space && space > text ? space : end;
            *rest = end + strspn(end, " ");
            return (size_t)(end - text);
        }
        end = next;
    }
    *rest = end;
    return (size_t)(end - text);
}

/* The width of the paragraph's term, or -1. */
static int term_width(const char *text)
{
    const char *end = text + strcspn(text, "\t\n");
    int width = 0;
    while (*end == '\t' && text < end)
        width += next_width(&text);
    return *end == '\t' ? width : -1;
}

static const char *next_paragraph(const char *text)
{
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

static int run_indent(const char *text)
{
    int widest = 0;
    for (int width; (width = term_width(text)) >= 0; text = next_paragraph(text))
        widest = larger(widest, width);
    return widest + (widest > 1 ? 2 : 1);
}

static int draw_paragraph(Canvas *canvas, Rect area, int row, Style style, const char *text)
{
    do {
        const char *line = text;
        const size_t length = wrap_line(line, area.width, &text);
        Pen pen = pen_at(canvas, area, row++);
        if (canvas)
            pen_bytes(&pen, style, line, length);
    } while (*text && *text != '\n');
    return row;
}

static int draw_definition(Canvas *canvas, Rect area, int row, Style style, const char *text,
                           int indent)
{
    const size_t length = strcspn(text, "\t");
    Pen pen = pen_at(canvas, area, row);
    if (canvas)
        pen_bytes(&pen, INK_ACCENT, text, length);
    indent = smaller(indent, area.width / 3);
    area.x += indent;
    area.width -= indent;
    return draw_paragraph(canvas, area, row + (term_width(text) >= indent), style,
                          text + length + 1);
}

int prose_draw(Canvas *canvas, Rect area, int row, Style style, const char *text)
{
    for (int indent = 0; *text; text = next_paragraph(text)) {
        const bool heading = *text == *HEADING;
        indent = term_width(text) < 0 ? 0 : indent ? indent : run_indent(text);
        row = indent ? draw_definition(canvas, area, row, style, text, indent)
                     : draw_paragraph(canvas, area, row, heading ? STYLE_STRONG : style,
                                      text + heading);
    }
    return row;
}

void prose_draw_scrolled(Canvas *canvas, Rect area, int bar, int *top, const char *text)
{
    const int rows = prose_rows(area.width, text);
    *top = clamped(*top, 0, rows - area.height);
    prose_draw(canvas, area, -*top, INK_PLAIN, text);
    draw_scrollbar(canvas, (Rect){bar, area.y, 1, area.height}, (size_t)*top, (size_t)rows);
}

void prose_draw_notice(Canvas *canvas, Rect area, Style style, const char *text)
{
    const int width = smaller(smaller(width_of(text), NOTICE_WIDTH), area.width);
    area.x += (area.width - width) / 2;
    area.width = width;
    prose_draw(canvas, area, larger(area.height - prose_rows(width, text), 0) / 2, style, text);
}
