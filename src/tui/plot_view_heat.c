/* A heat map. Shades show the size of a value on any background, and negative values are drawn
 * with minus signs, so that it can be read without colour. */
#include "linklens/tui/plot_view_parts.h"

#include <math.h>

enum { NUMBER_WIDTH = 6, WIDEST_ENTRY = 12, TALLEST_ENTRY = 5, SHADES = 4 };

typedef struct {
    Rect cells;        /* of the whole grid */
    int width, height; /* of an entry */
    int gutter;
} Grid;

static Grid lay_out(Rect area, const Heat *heat)
{
    const int gutter = area.width >= 2 * heat->gutter ? heat->gutter : 0;
    const int header = area.height >= 3, key = area.height >= 4;
    const int columns = area.width - gutter, rows = area.height - header - key;
    const int across = (int)fmax(heat->count[1], 1), down = (int)fmax(heat->count[0], 1);
    const int height = clamped(rows / down, 1, clamped(columns / across / 2, 1, TALLEST_ENTRY));
    int width = clamped(columns / across, 2, WIDEST_ENTRY);
    width = width < NUMBER_WIDTH ? clamped(width, 2, 2 * height + 1) : width;
    const int spare = clamped(columns - width * across, 0, area.width) / 2;
    const Rect cells = {area.x + gutter + spare, area.y + header, width * across, height * down};
    return (Grid){rect_intersect(cells, (Rect){area.x, cells.y, area.width, rows}), width, height,
                  gutter};
}

/* `share` runs from -1 to 1. */
static Cell shade_of(const Canvas *canvas, double share)
{
    static const uint32_t POSITIVE[SHADES] = {U'░', U'▒', U'▓', U'█'};
    static const uint32_t NEGATIVE[SHADES] = {U'╌', U'─', U'━', U'─'};
    const int shade = part_at(fabs(share), SHADES);
    const Style ink =
        (Style)((share < 0 ? INK_NEGATIVE : INK_POSITIVE) + part_at(fabs(share), HEAT_LEVELS));
    if (isnan(share))
        return (Cell){U'╲', 0, INK_FRAME};
    if (fabs(share) < 0.06)
        return (Cell){' ', 0, INK_PLAIN};
    if (share > 0)
        return (Cell){POSITIVE[shade], 0, ink};
    const bool solid = shade == SHADES - 1;
    return (Cell){solid && canvas->glyphs == GLYPHS_ASCII ? '=' : NEGATIVE[shade], 0,
                  solid ? ink | STYLE_REVERSE : ink};
}

/* With enough colours, an entry that has room for its number is a plain tile behind it. */
static void draw_entry(Canvas *canvas, Rect entry, double value, double limit, bool is_cursor)
{
    const Style cursor = INK_SELECTED | STYLE_BOLD | STYLE_REVERSE;
    const bool numbered = entry.width >= NUMBER_WIDTH;
    const int width = entry.width - numbered,
              height = entry.height - (numbered && entry.height > 3);
    const int middle = entry.y + (height - 1) / 2;
    Cell shade = shade_of(canvas, value / limit);
    const bool blank = isnan(value) || shade.code == ' ';
    const bool tiled = numbered && !blank && canvas->colours == 256;
    if (tiled)
        shade = (Cell){' ', 0, is_cursor ? cursor : shade.style | STYLE_REVERSE};
    if (blank)
        canvas_put(canvas, entry.x + (width - 1) / 2, middle, isnan(value) ? shade.code : U'·',
                   INK_FRAME);
    for (int y = 0; !blank && y < height; y++)
        for (int x = 0; x < width; x++)
            canvas_put(canvas, entry.x + x, entry.y + y, shade.code, shade.style);
    const Style style = is_cursor ? cursor : tiled ? shade.style : blank ? INK_DIM : INK_PLAIN;
    char digits[TICK_LABEL_SIZE];
    if (numbered && !isnan(value))
        centre_text(canvas, entry.x + (width == 5 && value > -0.005), middle, width,
                    plot_number(value, digits), style);
    else if (is_cursor)
        centre_text(canvas, entry.x, middle, width, "[]", cursor);
}

static Style name_style(const Heat *heat, int side, uint32_t index)
{
    return heat->first[side] + index == heat->cursor[side] ? INK_SELECTED | STYLE_BOLD : INK_DIM;
}

static void draw_row_names(Canvas *canvas, const Grid *grid, const Heat *heat)
{
    for (uint32_t row = 0; row < heat->count[0] && grid->gutter; row++) {
        const int y = grid->cells.y + (int)row * grid->height + (grid->height - 1) / 2;
        const int width = (int)fmin((double)text_width(heat->names[0][row]), grid->gutter - 1);
        if (y < grid->cells.y + grid->cells.height)
            canvas_text(canvas, grid->cells.x - 1 - width, y, width, heat->names[0][row],
                        name_style(heat, 0, row));
    }
}

/* Narrow columns are named at intervals, and always at the cursor. */
static void draw_column_names(Canvas *canvas, Rect area, const Grid *grid, const Heat *heat)
{
    const bool wide = grid->width >= NUMBER_WIDTH;
    const int span = (heat->gutter + grid->width - 1) / grid->width;
    for (uint32_t column = 0; column < heat->count[1]; column++) {
        const int x = grid->cells.x + (int)column * grid->width;
        const int node = (int)(heat->first[1] + column), apart = node - (int)heat->cursor[1];
        const char *name = heat->names[1][column];
        const int width = (int)fmin((double)text_width(name), span * grid->width - 1);
        const int overhang = (int)fmax(0, x + width - area.x - area.width);
        const bool clear = (apart >= span || apart <= -2 * span) && !overhang;
        if (wide)
            centre_text(canvas, x, area.y, grid->width - 1, name, name_style(heat, 1, column));
        else if (apart == 0 || (node % span == 0 && clear))
            canvas_text(canvas, x - overhang, area.y, width, name, name_style(heat, 1, column));
    }
}

static void draw_key(Canvas *canvas, Rect row, const Heat *heat)
{
    enum { SCALE_WIDTH = 2 * SHADES + 13 };
    const int end = row.x + row.width;
    const bool both = (int)(text_width(heat->above) + text_width(heat->below)) + 2 <= row.width;
    int x = row.x;
    if (both) {
        x += canvas_text(canvas, x, row.y, end - x, heat->above, INK_DIM) + 2;
        x += canvas_text(canvas, x, row.y, end - x, heat->below, INK_DIM) + 2;
    }
    if (end - x < SCALE_WIDTH)
        return;
    char digits[TICK_LABEL_SIZE];
    x = end - SCALE_WIDTH;
    x += canvas_text(canvas, x, row.y, 6, plot_number(-heat->limit, digits), INK_DIM) + 1;
    for (int i = -SHADES; i <= SHADES; i++, x++) {
        const Cell shade = shade_of(canvas, i * 0.99 / SHADES);
        canvas_put(canvas, x, row.y, shade.code, shade.style);
    }
    canvas_text(canvas, x + 1, row.y, end - x - 1, plot_number(heat->limit, digits), INK_DIM);
}

void heat_draw(Canvas *canvas, Rect area, const Heat *heat)
{
    const Grid grid = lay_out(area, heat);
    if (area.height >= 3)
        draw_column_names(canvas, area, &grid, heat);
    if (area.height >= 4)
        draw_key(canvas, (Rect){area.x, area.y + area.height - 1, area.width, 1}, heat);
    draw_row_names(canvas, &grid, heat);
    canvas->clip = rect_intersect(canvas->clip, grid.cells);
    const double *value = heat->values;
    for (uint32_t row = 0; row < heat->count[0]; row++)
        for (uint32_t column = 0; column < heat->count[1]; column++, value++) {
            const Rect entry = {grid.cells.x + (int)column * grid.width,
                                grid.cells.y + (int)row * grid.height, grid.width, grid.height};
            draw_entry(canvas, entry, *value, heat->limit,
                       heat->first[0] + row == heat->cursor[0] &&
                           heat->first[1] + column == heat->cursor[1]);
        }
}

PlotHit heat_hit(Rect area, const Heat *heat, int x, int y)
{
    const Grid grid = lay_out(area, heat);
    if (!rect_holds(grid.cells, x, y))
        return (PlotHit){.kind = HIT_NOTHING};
    const uint32_t row = heat->first[0] + (uint32_t)((y - grid.cells.y) / grid.height);
    const uint32_t column = heat->first[1] + (uint32_t)((x - grid.cells.x) / grid.width);
    return (PlotHit){.kind = row == column ? HIT_NOTHING : HIT_PAIR, .a = row, .b = column};
}
