#include "linklens/tui/canvas.h"

#include "linklens/base/memory.h"

#include <wchar.h>

enum { ELLIPSIS = 0x2026, BRAILLE = 0x2800 };

static const Cell BLANK = {' ', 0, INK_PLAIN};

/* Each symbol stands above its look-alike. */
static const struct {
    const char *symbols, *ascii;
} LOOK_ALIKES[] = {
    {"─━═╌╍┄┅┈┉╴╶╸╺│┃║╎╏┆┇┊┋╵╷╹╻╱╲╳", //
     "-==----..--==|||::::::||||/\\X"},
    {"▁▂▃▄▅▆▇█▉▊▋▌▍▎▏▐▕▀▔░▒▓", //
     "_..oo#######|||||\"'.:%"},
    {"←→↑↓↔↕⇐⇒↵⏎⇥▲△▴▼▽▾▶▷▸►◀◁◂◄‹›«»❯", //
     "<>^v-|<><<>^^^vvv>>>><<<<<><>>"},
    {"‐‑‒–—―−±×÷≈≠≤≥∞√∑°′″‘’“”…⋯⋮\u00A0", //
     "-------~x/~#<>8VSo'\"''\"\"~~: "},
    {"·∙•●◉○◦◯◎■□▪▫◆◇★☆✓✔✗✘⚠◐◓◑◒◥◣", //
     "..*@@oooO#o#o*o**vvxx!|/-\\^v"},
    {"αβγδεζηθκλμµνξπρστφχψωΓΔΘΛΠΣΦΨΩ", //
     "abgdezhtklmmnxprstfxywGDTLPSFYW"},
    {"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵀᵏ₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ", //
     "0123456789+-nTk0123456789ijk"},
};

static uint32_t braille_look_alike(uint32_t dots)
{
    enum { UPPER_DOTS = 0x1B };
    if (!dots)
        return ' ';
    return !(dots & UPPER_DOTS) ? '.' : dots & ~(uint32_t)UPPER_DOTS ? ':' : '\'';
}

/* Letters of names stay, where the locale has them. */
static uint32_t look_alike(uint32_t code)
{
    for (size_t row = 0; row < COUNT_OF(LOOK_ALIKES); row++) {
        const char *symbols = LOOK_ALIKES[row].symbols;
        for (const char *ascii = LOOK_ALIKES[row].ascii; *ascii; ascii++)
            if (text_next(&symbols) == code)
                return (uint32_t)*ascii;
    }
    if (code >= 0x2500 && code < 0x2580) /* corners and junctions */
        return '+';
    if (code >= 0x2580 && code < 0x25A0) /* quadrants */
        return '#';
    if (code >= BRAILLE && code <= BRAILLE + 0xFF)
        return braille_look_alike(code - BRAILLE);
    return wcwidth((wchar_t)code) < 0 ? '?' : code;
}

static uint32_t showable(const Canvas *canvas, uint32_t code)
{
    if (code < 0x20 || (code >= 0x7F && code < 0xA0))
        return '?';
    return code >= 0x80 && canvas->glyphs == GLYPHS_ASCII ? look_alike(code) : code;
}

/* As text_width counts. */
static int columns_of(uint32_t code)
{
    const int columns = code < 0x80 ? 1 : wcwidth((wchar_t)code);
    return columns < 0 ? 1 : columns;
}

bool canvas_resize(Task *task, Canvas *canvas, int width, int height)
{
    width = width < 0 ? 0 : width;
    height = height < 0 ? 0 : height;
    const size_t count = (size_t)width * (size_t)height;
    if (!canvas->cells || width != canvas->width || height != canvas->height) {
        Cell *cells = memory_zeroed(task, count, sizeof *cells);
        if (!cells)
            return false;
        free(canvas->cells);
        canvas->cells = cells;
    }
    for (size_t i = 0; i < count; i++)
        canvas->cells[i] = BLANK;
    canvas->width = width;
    canvas->height = height;
    canvas->clip = (Rect){0, 0, width, height};
    return true;
}

void canvas_free(Canvas *canvas)
{
    free(canvas->cells);
    *canvas = (Canvas){0};
}

Rect rect_intersect(Rect a, Rect b)
{
    const int x = a.x > b.x ? a.x : b.x, y = a.y > b.y ? a.y : b.y;
    const int right = a.x + a.width < b.x + b.width ? a.x + a.width : b.x + b.width;
    const int bottom = a.y + a.height < b.y + b.height ? a.y + a.height : b.y + b.height;
    return (Rect){x, y, right > x ? right - x : 0, bottom > y ? bottom - y : 0};
}

/* NULL where drawing is not allowed. */
static Cell *cell_at(Canvas *canvas, int x, int y)
{
    const Rect whole = {0, 0, canvas->width, canvas->height};
    if (!rect_holds(whole, x, y) || !rect_holds(canvas->clip, x, y))
        return NULL;
    return &canvas->cells[(size_t)y * (size_t)canvas->width + (size_t)x];
}

/* Half a wide character cannot be shown, so covering one half blanks the other. */
static void replace(Canvas *canvas, int x, int y, uint32_t code, Style style)
{
    Cell *cell = cell_at(canvas, x, y);
    if (!cell)
        return;
    if (cell->code == 0)
        cell[-1] = (Cell){' ', 0, cell[-1].style};
    if (x + 1 < canvas->width && cell[1].code == 0)
        cell[1].code = ' ';
    *cell = (Cell){code, 0, style};
}

static void put_wide(Canvas *canvas, int x, int y, uint32_t code, Style style)
{
    replace(canvas, x, y, ' ', style);
    replace(canvas, x + 1, y, ' ', style);
    Cell *first = cell_at(canvas, x, y), *second = cell_at(canvas, x + 1, y);
    if (first && second) {
        first->code = code;
        second->code = 0;
    }
}

/* A cell keeps its first mark only. */
static void put_mark(Canvas *canvas, int x, int y, uint32_t mark)
{
    Cell *cell = cell_at(canvas, x, y);
    if (cell && cell->code == 0)
        cell--;
    if (cell && !cell->mark)
        cell->mark = mark;
}

void canvas_put(Canvas *canvas, int x, int y, uint32_t code, Style style)
{
    code = showable(canvas, code);
    const int columns = columns_of(code);
    if (columns == 0)
        put_mark(canvas, x, y, code);
    else if (columns == 2)
        put_wide(canvas, x, y, code, style);
    else
        replace(canvas, x, y, code, style);
}

int canvas_text(Canvas *canvas, int x, int y, int room, const char *text, Style style)
{
    if (room <= 0)
        return 0;
    const bool cut = text_width(text) > (size_t)room;
    int used = 0;
    for (uint32_t code; (code = text_next(&text));) {
        const int columns = columns_of(code);
        if (used + columns > room - cut)
            break;
        if (columns > 0 || used > 0)
            canvas_put(canvas, x + used - (columns == 0), y, code, style);
        used += columns;
    }
    if (cut)
        canvas_put(canvas, x + used++, y, ELLIPSIS, style);
    return used;
}

/* Not wcrtomb: our text is UTF-8 in every locale. */
static void append_code(Text *text, uint32_t code)
{
    static const unsigned char LEADS[] = {0, 0xC0, 0xE0, 0xF0};
    const size_t more = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    char bytes[4];
    for (size_t i = more; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(LEADS[more] | code);
    text_append_bytes(text, bytes, more + 1);
}

void cell_append(const Cell *cell, Text *text)
{
    if (cell->code)
        append_code(text, cell->code);
    if (cell->mark)
        append_code(text, cell->mark);
}

void canvas_dump(const Canvas *canvas, Text *text)
{
    for (int y = 0; y < canvas->height; y++) {
        const Cell *row = &canvas->cells[(size_t)y * (size_t)canvas->width];
        int end = canvas->width;
        while (end > 0 && row[end - 1].code == ' ' && !row[end - 1].mark)
            end--;
        for (int x = 0; x < end; x++)
            cell_append(&row[x], text);
        text_append(text, "\n");
    }
}
