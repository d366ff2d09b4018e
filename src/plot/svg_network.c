/* The two pictures of a whole network: its drawing and its matrix. */
#include "linklens/plot/svg_parts.h"

#include "linklens/base/text.h"

#include <math.h>

typedef struct {
    FILE *stream;
    const Drawing *drawing;
    Box data;
    double radius;     /* of a node */
    size_t name_width; /* of the widest */
} Sheet;

static Point place(const Sheet *sheet, uint32_t spot)
{
    const Point at = sheet->drawing->spots[spot].place;
    return (Point){sheet->data.x + at.x * sheet->data.width,
                   sheet->data.y + at.y * sheet->data.height};
}

static void print_arrow(const Sheet *sheet, const Series *series, Point from, Point to)
{
    fprintf(sheet->stream,
            "<path fill=\"%s\" transform=\"translate(%.1f %.1f) rotate(%.1f)\" "
            "d=\"M%.1f 0l-16-7v14z\"/>\n",
            SVG_COLOURS[series->tone], to.x, to.y, atan2(to.y - from.y, to.x - from.x) * 180 / M_PI,
            -sheet->radius);
}

static void print_links(const Sheet *sheet, const Series *series)
{
    const double width = sheet->drawing->count > 40 ? 1.2 : sheet->drawing->count > 12 ? 2 : 3;
    for (const Stroke *link = series->strokes; link < series->strokes + series->count; link++) {
        const Point from = place(sheet, link->from), to = place(sheet, link->to);
        svg_line(sheet->stream, series, width, from, to);
        if (sheet->drawing->directed)
            print_arrow(sheet, series, from, to);
    }
}

/* Off centre, where the diagonals of a regular figure do not cross. */
static void print_values(const Sheet *sheet, const Series *series)
{
    const double along = sheet->drawing->count % 2 ? 0.5 : 0.4;
    for (const Stroke *link = series->strokes; link < series->strokes + series->count; link++) {
        const Point from = place(sheet, link->from), to = place(sheet, link->to);
        const Point at = {from.x + along * (to.x - from.x), from.y + along * (to.y - from.y)};
        char digits[TICK_LABEL_SIZE];
        svg_box(sheet->stream, (Box){at.x - 26, at.y - 13, 52, 26}, "#fff", 1);
        svg_label(sheet->stream, at, (Font){.size = 20, .anchor = "middle", .tone = series->tone},
                  plot_number(link->value, digits));
    }
}

static void print_spot(const Sheet *sheet, uint32_t index)
{
    const Spot *spot = &sheet->drawing->spots[index];
    const Point at = place(sheet, index);
    const Tone tone = spot->selected ? TONE_SELECTED : TONE_PLAIN;
    const bool named = spot->selected || sheet->radius >= 10;
    const double size = named ? fmax(sheet->radius, 13) : sheet->radius;
    const bool inside = named && sheet->name_width <= 4;
    const double radius = inside ? size * fmax(1, (double)sheet->name_width / 2.5) : size;
    fprintf(sheet->stream,
            "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\" fill=\"%s\" stroke=\"%s\" "
            "stroke-width=\"%.1f\"/>\n",
            at.x, at.y, inside ? radius : fmin(radius, 7), inside ? "#fff" : SVG_COLOURS[tone],
            inside ? SVG_COLOURS[tone] : "#fff", spot->selected && inside ? 3.5 : 1.5);
    if (!named)
        return;
    const Font font = {.size = size * 1.1,
                       .anchor = "middle",
                       .tone = tone,
                       .bold = spot->selected,
                       .haloed = !inside,
                       .room = 140};
    const double shift = inside ? 0 : spot->place.y > 0.5 ? radius + 6 : -radius - 6;
    svg_label(sheet->stream, (Point){at.x, at.y + shift}, font, spot->name);
}

static size_t widest_name(const Drawing *drawing)
{
    size_t widest = 0;
    for (const Spot *spot = drawing->spots; spot < drawing->spots + drawing->count; spot++)
        widest = text_width(spot->name) > widest ? text_width(spot->name) : widest;
    return widest;
}

void svg_drawing(FILE *stream, Box box, const Panel *panel)
{
    const Drawing *drawing = &panel->drawing;
    const double room = box.height - 116, width = fmin(box.width - 90, 1.15 * room);
    const double height = fmin(room, 1.1 * width);
    const Sheet sheet = {
        stream,
        drawing,
        {box.x + (box.width - width) / 2, box.y + 80 + (room - height) / 4, width, height},
        drawing->count > 40   ? 4.5
        : drawing->count > 12 ? 12
                              : 18,
        widest_name(drawing)};
    svg_label(stream, (Point){box.x + box.width / 2, box.y + 18},
              (Font){.size = 22, .anchor = "middle", .room = box.width}, panel->title);
    for (size_t i = 0; i < panel->series_count; i++)
        print_links(&sheet, &panel->series[i]);
    for (size_t i = 0; drawing->valued && i < panel->series_count; i++)
        print_values(&sheet, &panel->series[i]);
    for (int selected = 0; selected < 2; selected++)
        for (uint32_t i = 0; i < drawing->count; i++)
            if (drawing->spots[i].selected == selected)
                print_spot(&sheet, i);
}

static void print_heat_cell(FILE *stream, Box cell, double value, double limit)
{
    const double share = fmin(fabs(value) / limit, 1);
    if (isnan(value))
        svg_box(stream, cell, SVG_COLOURS[TONE_DIM], 0.3);
    else if (share >= 0.01)
        svg_box(stream, cell, value < 0 ? "#3d9be0" : "#f0652f", share);
}

static void print_heat_value(FILE *stream, Box cell, double value, double limit)
{
    const Point middle = {cell.x + cell.width / 2, cell.y + cell.height / 2};
    const Font font = {.size = fmin(cell.width / 3.2, 22), .anchor = "middle"};
    char digits[TICK_LABEL_SIZE];
    if (cell.width >= 40 && !isnan(value))
        svg_label(stream, middle, font, plot_number(value, digits));
    else if (value < -limit / 10)
        svg_box(stream, (Box){middle.x - cell.width / 5, middle.y - 0.5, cell.width / 2.5, 1},
                SVG_COLOURS[TONE_PLAIN], 0.8);
}

static void print_heat_key(FILE *stream, Box bar, const Heat *heat)
{
    enum { STEPS = 20 };
    const double step = bar.height / (2 * STEPS + 1);
    const Font font = {.size = 18, .anchor = "start", .tone = TONE_DIM};
    for (int i = -STEPS; i <= STEPS; i++) {
        const Box cell = {bar.x, bar.y + (STEPS - i) * step, bar.width, step};
        char digits[TICK_LABEL_SIZE];
        print_heat_cell(stream, cell, i, STEPS);
        if (i % (STEPS / 2) == 0)
            svg_label(stream, (Point){bar.x + bar.width + 8, cell.y + step / 2}, font,
                      plot_number(heat->limit * i / STEPS, digits));
    }
}

static void print_heat_names(FILE *stream, Box grid, double side, const Heat *heat)
{
    const uint32_t stride = (uint32_t)ceil(14 / side);
    Font font = {.size = fmin(fmax(side * 0.7, 13), 18), .anchor = "end", .room = 150};
    for (uint32_t row = stride - 1; row < heat->count[0]; row += stride)
        svg_label(stream, (Point){grid.x - 8, grid.y + (row + 0.5) * side}, font,
                  heat->names[0][row]);
    for (uint32_t column = stride - 1; column < heat->count[1]; column += stride) {
        font.upright = side < 60;
        font.anchor = font.upright ? "end" : "middle";
        font.room = font.upright ? 86 : side;
        const double below = grid.y + grid.height + (font.upright ? 8 : 18);
        svg_label(stream, (Point){grid.x + (column + 0.5) * side, below}, font,
                  heat->names[1][column]);
    }
}

void svg_heat(FILE *stream, Box box, const Heat *heat)
{
    const double side = (box.height - 44) / fmax(fmax(heat->count[0], heat->count[1]), 1);
    const Box grid = {box.x + (box.width - side * heat->count[1]) / 2, box.y + 8,
                      side * heat->count[1], side * heat->count[0]};
    fputs("<g shape-rendering=\"crispEdges\">\n", stream);
    svg_box(stream, grid, SVG_COLOURS[TONE_DIM], 0.06);
    const double *value = heat->values;
    for (uint32_t row = 0; row < heat->count[0]; row++)
        for (uint32_t column = 0; column < heat->count[1]; column++, value++) {
            const Box cell = {grid.x + column * side, grid.y + row * side, side, side};
            print_heat_cell(stream, cell, *value, heat->limit);
            print_heat_value(stream, cell, *value, heat->limit);
        }
    const double right = grid.x + grid.width + 28;
    print_heat_key(stream, (Box){right, grid.y + grid.height / 4, 22, grid.height / 2}, heat);
    fputs("</g>\n", stream);
    print_heat_names(stream, grid, side, heat);
    const Font font = {.size = 20, .anchor = "start"};
    svg_label(stream, (Point){right, grid.y + 12}, font, heat->above);
    svg_label(stream, (Point){right, grid.y + grid.height - 12}, font, heat->below);
}
