/* A network as nodes and lines. */
#include "linklens/tui/plot_view_parts.h"

#include <math.h>

enum { LONGEST_NAME = 12 };

/* Where the nodes may lie: under the title, and about as wide as it looks high. */
static Rect sheet_in(Rect area, const Drawing *drawing)
{
    const int title = area.height >= 4, margin = area.width >= 12 ? 1 + area.width / 16 : 0;
    int width = area.width - 2 * margin, height = area.height - title;
    const int widest = height * (drawing->round ? 6 : 9) / 2;
    width = width > widest ? widest : width;
    height = height > width * 2 / 3 + 1 ? width * 2 / 3 + 1 : height;
    return (Rect){area.x + (area.width - width) / 2,
                  area.y + title + (area.height - title - height) / 2, width, height};
}

/* The cell, counted within the sheet. */
static Point cell_of(Rect sheet, const Spot *spot)
{
    return (Point){round(spot->place.x * (sheet.width - 1)),
                   round(spot->place.y * (sheet.height - 1))};
}

/* Few nodes sit in the middle of their cells, where their names go; many keep their exact place. */
static Point place_of(Rect sheet, const Drawing *drawing, uint32_t index, bool named)
{
    const Spot *spot = &drawing->spots[index];
    const Point at =
        named ? cell_of(sheet, spot)
              : (Point){spot->place.x * (sheet.width - 1), spot->place.y * (sheet.height - 1)};
    return (Point){(at.x + 0.49) / sheet.width, (at.y + 0.49) / sheet.height};
}

/* Where text goes around a cell, moved sideways to stay in the area. */
static Rect room_for(Rect area, int x, int y, const char *text)
{
    const int width =
        clamped((int)text_width(text), 0, clamped(area.width / 3 + 1, 1, LONGEST_NAME));
    return (Rect){clamped(x - width / 2, area.x, area.x + area.width - width), y, width, 1};
}

static void draw_in(Canvas *canvas, Rect room, const char *text, Style style)
{
    canvas_text(canvas, room.x, room.y, room.width, text, style);
}

/* Only names are bold. */
static bool touches_name(const Canvas *canvas, Rect room)
{
    for (int x = room.x - 1; x <= room.x + room.width; x++)
        if (rect_holds(canvas->clip, x, room.y) &&
            canvas->cells[room.y * canvas->width + x].style & STYLE_BOLD)
            return true;
    return false;
}

/* A row up or down, if that keeps it off another name. */
static void draw_name(Canvas *canvas, Rect sheet, Rect room, const Spot *spot)
{
    for (int shift = -1; shift <= 1 && touches_name(canvas, room); shift += 2) {
        const Rect moved = {room.x, room.y + shift, room.width, 1};
        if (rect_holds(sheet, sheet.x, moved.y) && !touches_name(canvas, moved))
            room = moved;
    }
    draw_in(canvas, room, spot->name,
            spot->selected ? INK_SELECTED | STYLE_BOLD | STYLE_REVERSE : STYLE_BOLD);
}

static void draw_link_notes(Canvas *canvas, Rect area, Rect sheet, const Drawing *drawing,
                            const Series *series, bool valued)
{
    const double along = drawing->count % 2 ? 0.5 : 0.4;
    for (const Stroke *link = series->strokes; link < series->strokes + series->count; link++) {
        const Point from = cell_of(sheet, &drawing->spots[link->from]);
        const Point to = cell_of(sheet, &drawing->spots[link->to]);
        const double right = to.x - from.x, down = to.y - from.y;
        const uint32_t arrow =
            fabs(right) > 2 * fabs(down) ? (right > 0 ? U'▸' : U'◂') : (down > 0 ? U'▾' : U'▴');
        char digits[TICK_LABEL_SIZE];
        if (drawing->directed)
            canvas_put(canvas, sheet.x + (int)lround(from.x + 0.8 * right),
                       sheet.y + (int)lround(from.y + 0.8 * down), arrow, tone_style(series->tone));
        if (!valued)
            continue;
        plot_number(link->value, digits);
        const Rect room = room_for(area, sheet.x + (int)lround(from.x + along * right),
                                   sheet.y + (int)lround(from.y + along * down), digits);
        draw_in(canvas, room, digits, tone_style(series->tone));
    }
}

static bool has_room_for_dots(Rect sheet, const Drawing *drawing)
{
    return (int)drawing->count * 8 <= sheet.width * sheet.height;
}

static void draw_spots(Canvas *canvas, Rect area, Rect sheet, const Drawing *drawing, bool named)
{
    const bool dotted = !named && has_room_for_dots(sheet, drawing);
    for (const Spot *spot = drawing->spots; dotted && spot < drawing->spots + drawing->count;
         spot++) {
        const Point cell = cell_of(sheet, spot);
        canvas_put(canvas, sheet.x + (int)cell.x, sheet.y + (int)cell.y,
                   canvas->glyphs == GLYPHS_ASCII ? 'o' : U'•', INK_PLAIN);
    }
    for (const Spot *spot = drawing->spots; spot < drawing->spots + drawing->count; spot++) {
        const Point cell = cell_of(sheet, spot);
        if (named || spot->selected)
            draw_name(canvas, sheet,
                      room_for(area, sheet.x + (int)cell.x, sheet.y + (int)cell.y, spot->name),
                      spot);
    }
}

static bool is_blank(const Canvas *canvas, Rect area, int x, int y, int width)
{
    for (int column = x; column < x + width; column++)
        if (!rect_holds(area, column, y) || code_at(canvas, column, y) != ' ')
            return false;
    return true;
}

/* Beside its dot, wherever a name covers nothing and touches no other. */
static void draw_loose_names(Canvas *canvas, Rect area, Rect sheet, const Drawing *drawing)
{
    for (const Spot *spot = drawing->spots; spot < drawing->spots + drawing->count; spot++) {
        const Point cell = cell_of(sheet, spot);
        const int x = sheet.x + (int)cell.x, y = sheet.y + (int)cell.y;
        const int width = clamped((int)text_width(spot->name), 1, LONGEST_NAME);
        const Rect tries[] = {{x + 1, y, width + 1, 1},
                              {x - width - 1, y, width + 1, 1},
                              {x - width / 2 - 1, y - 1, width + 2, 1},
                              {x - width / 2 - 1, y + 1, width + 2, 1}};
        for (size_t i = 0; !spot->selected && i < COUNT_OF(tries); i++)
            if (is_blank(canvas, area, tries[i].x, tries[i].y, tries[i].width)) {
                canvas_text(canvas, tries[i].x + (i > 0), tries[i].y, width, spot->name, INK_DIM);
                break;
            }
    }
}

static bool has_room_for_names(Rect sheet, const Drawing *drawing)
{
    size_t columns = 0;
    for (size_t i = 0; i < drawing->count; i++)
        columns += (size_t)fmin((double)text_width(drawing->spots[i].name), LONGEST_NAME) + 2;
    return drawing->count <= 6 || (drawing->count <= 3 * (size_t)sheet.height &&
                                   4 * columns <= (size_t)sheet.width * (size_t)sheet.height);
}

static bool has_room_for_values(Rect sheet, const Panel *panel)
{
    size_t links = 0;
    for (size_t i = 0; i < panel->series_count; i++)
        links += panel->series[i].count;
    return panel->drawing.valued && sheet.width >= 4 * (int)links &&
           sheet.height > (int)panel->drawing.count + 1;
}

void drawing_draw(Canvas *canvas, Rect area, const Panel *panel)
{
    const Drawing *drawing = &panel->drawing;
    const Rect sheet = sheet_in(area, drawing);
    if (sheet.y > area.y && area.height >= 4)
        centre_text(canvas, area.x, clamped(sheet.y - 2, area.y, sheet.y), area.width, panel->title,
                    INK_DIM);
    if (sheet.width < 1 || sheet.height < 1)
        return;
    const bool named = has_room_for_names(sheet, drawing);
    for (const Series *series = panel->series; series < panel->series + panel->series_count;
         series++)
        for (const Stroke *link = series->strokes; link < series->strokes + series->count; link++) {
            Dots dots = dots_over(canvas, sheet);
            dots_line(&dots, series, place_of(sheet, drawing, link->from, named),
                      place_of(sheet, drawing, link->to, named));
        }
    for (size_t i = 0; named && i < panel->series_count; i++)
        draw_link_notes(canvas, area, sheet, drawing, &panel->series[i],
                        has_room_for_values(sheet, panel));
    draw_spots(canvas, area, sheet, drawing, named);
    if (!named && has_room_for_dots(sheet, drawing))
        draw_loose_names(canvas, area, sheet, drawing);
}

/* In columns, a row counting as two. */
static double distance_to_link(Point point, Point from, Point to)
{
    const double right = to.x - from.x, down = 2 * (to.y - from.y);
    const double x = point.x - from.x, y = 2 * (point.y - from.y);
    const double along = fmax(0, fmin((x * right + y * down) / (right * right + down * down), 1));
    return hypot(x - along * right, y - along * down);
}

PlotHit drawing_hit(Rect area, const Panel *panel, int x, int y)
{
    const Spot *spots = panel->drawing.spots;
    const Rect sheet = sheet_in(area, &panel->drawing);
    const Point point = {x - sheet.x, y - sheet.y};
    PlotHit hit = {.kind = HIT_NOTHING};
    double nearest = 2;
    for (const Spot *spot = spots; spot < spots + panel->drawing.count; spot++) {
        const double distance = distance_to_link(point, cell_of(sheet, spot), cell_of(sheet, spot));
        if (distance < nearest) {
            nearest = distance;
            hit = (PlotHit){.kind = HIT_NODE, .a = spot->node};
        }
    }
    for (size_t i = 0; hit.kind != HIT_NODE && i < panel->series_count; i++)
        for (size_t k = 0; k < panel->series[i].count; k++) {
            const Stroke *link = &panel->series[i].strokes[k];
            const Spot *from = &spots[link->from], *to = &spots[link->to];
            const double distance =
                distance_to_link(point, cell_of(sheet, from), cell_of(sheet, to));
            if (distance < nearest) {
                nearest = distance;
                hit = (PlotHit){.kind = HIT_PAIR, .a = from->node, .b = to->node};
            }
        }
    return hit;
}
