/* Charts. As the room shrinks the tick labels move into the axis, and the y label into the gutter;
 * then the gutter goes. */
#include "linklens/tui/plot_view_parts.h"

#include <math.h>

enum { ROOMY_ROWS = 10, SHORT_LABEL = 9 };

typedef struct {
    Canvas *canvas;
    const Panel *panel;
    Rect area;
    bool has_header, has_gutter;
    Rect data;         /* all that the series may cover */
    Rect above, below; /* its parts on each side of the axis; only a mirrored chart has a second */
    int axis_row, tick_row;
} Chart;

static int width_of(const char *text)
{
    return text ? (int)text_width(text) : 0;
}

static Chart lay_out(Canvas *canvas, Rect area, const Panel *panel)
{
    Chart chart = {.canvas = canvas, .panel = panel, .area = area};
    const bool roomy = area.height >= ROOMY_ROWS;
    chart.has_gutter = plot_gutter(area.width) > 0;
    chart.has_header =
        panel->y.label && (roomy || (area.height >= 5 && width_of(panel->y.label) > PLOT_GUTTER));
    const int gutter = plot_gutter(area.width);
    const int under = roomy ? 1 + (panel->x.label != NULL) : 0;
    const int rows = area.height - chart.has_header - under - (area.height > 1);
    const int lower = panel->y.mirrored ? rows / 2 : 0;
    chart.above =
        (Rect){area.x + gutter, area.y + chart.has_header, area.width - gutter, rows - lower};
    chart.axis_row = chart.above.y + chart.above.height;
    chart.below = (Rect){chart.above.x, chart.axis_row + 1, chart.above.width, lower};
    chart.data = chart.above;
    chart.data.height += lower ? lower + 1 : 0;
    chart.tick_row = roomy ? chart.below.y + lower : chart.axis_row;
    return chart;
}

static int column_of(const Chart *chart, double x)
{
    return chart->data.x + part_at(axis_fraction(&chart->panel->x, x), chart->data.width);
}

/* How far a value reaches from the axis, as a share of its side. */
static double reach_of(const Chart *chart, double y)
{
    const Axis *axis = &chart->panel->y;
    const double fraction = axis_fraction(axis, y), zero = axis_fraction(axis, 0);
    if (!axis->mirrored)
        return fraction;
    return y < 0 ? 1 - fraction / zero : (fraction - zero) / (1 - zero);
}

static int row_of(const Chart *chart, double y)
{
    if (chart->panel->y.mirrored && y < 0)
        return chart->below.y + part_at(reach_of(chart, y), chart->below.height);
    return chart->axis_row - 1 - part_at(reach_of(chart, y), chart->above.height);
}

static void draw_y_axis(const Chart *chart)
{
    const Axis *axis = &chart->panel->y;
    const int left = chart->area.x, line = chart->data.x - 1;
    if (chart->has_header)
        canvas_text(chart->canvas, left, chart->area.y, chart->area.width, axis->label, INK_DIM);
    if (!chart->has_gutter)
        return;
    for (int y = chart->data.y; y < chart->data.y + chart->data.height; y++)
        canvas_put(chart->canvas, line, y, U'│', INK_FRAME);
    canvas_put(chart->canvas, line, chart->axis_row, chart->below.height ? U'├' : U'└', INK_FRAME);
    if (axis->label && !chart->has_header)
        canvas_text(chart->canvas, left, chart->axis_row, PLOT_GUTTER, axis->label, INK_DIM);
    Tick ticks[AXIS_MAX_TICKS];
    const size_t count = axis_ticks(
        axis, axis->scale == SCALE_COUNTS ? chart->data.height : chart->data.height / 3 + 2, ticks);
    for (size_t i = count; i-- > 0;) {
        const int y = row_of(chart, ticks[i].value), width = width_of(tick_label(&ticks[i]));
        const bool fits = width < PLOT_GUTTER || ticks[i].name;
        if (!fits || code_at(chart->canvas, line - 1, y) != ' ' ||
            !rect_holds(chart->data, line + 1, y) || (axis->mirrored && ticks[i].value == 0))
            continue;
        const int x = width < PLOT_GUTTER ? line - width : left;
        canvas_text(chart->canvas, x, y, line - x, tick_label(&ticks[i]), INK_DIM);
        canvas_put(chart->canvas, line, y, U'┤', INK_FRAME);
    }
}

/* Whether nothing but the axis is there, or just beside. */
static bool is_line(uint32_t code)
{
    return code == U'─' || code == '-' || code == U'━' || code == '=';
}

static bool is_free(const Chart *chart, int x, int y, int width)
{
    for (int column = x - (x > chart->data.x); column <= x + width; column++) {
        if (column == chart->data.x + chart->data.width)
            break;
        const uint32_t code = code_at(chart->canvas, column, y);
        const bool inside = column >= x && column < x + width;
        if (code != ' ' && !is_line(code) && (inside || (code >= '0' && code < 0x7F)))
            return false;
    }
    return true;
}

static void draw_x_ticks(const Chart *chart)
{
    Tick ticks[AXIS_MAX_TICKS];
    const size_t count = axis_ticks(&chart->panel->x, chart->data.width / 7 + 1, ticks);
    const int end = chart->data.x + chart->data.width;
    for (size_t i = 0; i < count; i++) {
        const int width = width_of(tick_label(&ticks[i])),
                  column = column_of(chart, ticks[i].value);
        int x = column - (width - 1) / 2;
        x = x + width > end ? end - width : x < chart->data.x ? chart->data.x : x;
        if (width > chart->data.width || !is_free(chart, x, chart->tick_row, width))
            continue;
        if (code_at(chart->canvas, column, chart->axis_row) == U'─')
            canvas_put(chart->canvas, column, chart->axis_row, U'┬', INK_FRAME);
        if (is_line(code_at(chart->canvas, x - 1, chart->tick_row))) /* it would read as a minus */
            canvas_put(chart->canvas, x - 1, chart->tick_row, ' ', INK_DIM);
        canvas_text(chart->canvas, x, chart->tick_row, width, tick_label(&ticks[i]), INK_DIM);
    }
}

/* Under the ticks or, without the room, as far right in the axis as no mark is in the way. */
static void draw_x_label(const Chart *chart)
{
    const char *label = chart->panel->x.label;
    const int width = width_of(label);
    if (chart->tick_row != chart->axis_row) {
        centre_text(chart->canvas, chart->data.x, chart->tick_row + 1, chart->data.width, label,
                    INK_DIM);
        return;
    }
    int x = chart->data.x + chart->data.width - width;
    while (x > chart->data.x && !is_free(chart, x - 1, chart->axis_row, width + 1))
        x--;
    if (x > chart->data.x && 2 * width <= chart->data.width) {
        canvas_put(chart->canvas, x - 1, chart->axis_row, ' ', INK_DIM);
        canvas_text(chart->canvas, x, chart->axis_row, width, label, INK_DIM);
    }
}

uint32_t chart_symbol(const Canvas *canvas, const Series *series)
{
    static const uint32_t PINS[DASH_COUNT] = {U'▲', U'▼', U'○', U'◆', U'■'};
    const bool ascii = canvas->glyphs == GLYPHS_ASCII;
    switch (series->mark) {
    case MARK_BARS:
        return ascii ? '#' : U'■';
    case MARK_BARS_BELOW:
        return ascii ? '%' : U'■';
    case MARK_RULE:
        return series->dash == DASH_SOLID ? U'┃' : U'┊';
    case MARK_BAND:
        return U'━';
    case MARK_PIN:
        return PINS[series->dash];
    default:
        return U'•';
    }
}

/* The cell of a bar that is `eighths` full. */
static uint32_t bar_cell(const Chart *chart, const Series *series, int eighths)
{
    if (eighths >= 7 && chart->canvas->glyphs == GLYPHS_ASCII)
        return chart_symbol(chart->canvas, series);
    if (series->mark == MARK_BARS_BELOW)
        return eighths >= 7 ? U'█' : eighths >= 3 ? U'▀' : U'▔';
    return eighths >= 8 ? U'█' : U'▁' + (uint32_t)eighths - 1;
}

static void draw_bar(const Chart *chart, const Series *series, Point bar)
{
    const bool hangs = series->mark == MARK_BARS_BELOW;
    const int rows = hangs ? chart->below.height : chart->above.height;
    if (!(bar.y > 0) || rows == 0)
        return;
    const int eighths = 1 + part_at(reach_of(chart, hangs ? -bar.y : bar.y), 8 * rows);
    const double half_cell = (chart->panel->x.high - chart->panel->x.low) / chart->data.width / 2;
    const double reach = fmax(series->width / 2 - half_cell, 0);
    for (int x = column_of(chart, bar.x - reach); x <= column_of(chart, bar.x + reach); x++)
        for (int row = 0; 8 * row < eighths; row++)
            canvas_put(chart->canvas, x, chart->axis_row + (hangs ? row + 1 : -row - 1),
                       bar_cell(chart, series, eighths - 8 * row), tone_style(series->tone));
}

static void draw_curve(const Chart *chart, const Series *series)
{
    Dots dots = dots_over(chart->canvas, chart->above);
    Point last = {NAN, NAN};
    for (const Point *point = series->points; point < series->points + series->count; point++) {
        const Point at = {axis_fraction(&chart->panel->x, point->x), 1 - reach_of(chart, point->y)};
        const bool defined = isfinite(point->x) && isfinite(point->y);
        if (series->mark == MARK_LEVEL)
            dots_line(&dots, series, (Point){0, at.y}, (Point){1, at.y});
        else if (defined)
            dots_line(&dots, series, isnan(last.x) ? at : last, at);
        last = defined && series->mark == MARK_LINE ? at : (Point){NAN, NAN};
    }
}

/* It passes behind the data, which could otherwise vanish under it. */
static void draw_rule(const Chart *chart, int x, uint32_t code, Style style)
{
    for (int y = chart->data.y; y < chart->data.y + chart->data.height; y++)
        if (code_at(chart->canvas, x, y) == ' ')
            canvas_put(chart->canvas, x, y, code, style);
}

static void draw_mark(const Chart *chart, const Series *series, Point point)
{
    const int x = column_of(chart, point.x);
    const uint32_t symbol = chart_symbol(chart->canvas, series);
    const Style style = tone_style(series->tone);
    if (series->mark == MARK_RULE) {
        draw_rule(chart, x, symbol, style);
        if (series->dash == DASH_SOLID)
            canvas_put(chart->canvas, x, chart->axis_row, chart->below.height ? U'╂' : U'┸', style);
    } else if (series->mark == MARK_BAND) {
        const int end = column_of(chart, point.y);
        draw_rule(chart, x, U'┊', style);
        draw_rule(chart, end, U'┊', style);
        for (int column = x; column <= end; column++)
            canvas_put(chart->canvas, column, chart->axis_row, symbol, style);
    } else if (series->mark == MARK_PIN) {
        canvas_put(chart->canvas, x, chart->axis_row, symbol, style);
    } else {
        draw_bar(chart, series, point);
    }
}

/* In the outer right corners, which the data seldom reach. */
static void draw_side_names(const Chart *chart)
{
    const int rows[] = {chart->data.y, chart->data.y + chart->data.height - 1};
    for (size_t side = 0; side < COUNT_OF(rows) && chart->below.height > 1; side++) {
        const char *name = chart->panel->y.names[side];
        const int width = width_of(name), x = chart->data.x + chart->data.width - width;
        if (name && x >= chart->data.x && is_free(chart, x, rows[side], width))
            canvas_text(chart->canvas, x, rows[side], width, name, INK_DIM);
    }
}

bool chart_hands_on_label(Rect area, const Panel *panel)
{
    return area.height < ROOMY_ROWS && width_of(panel->x.label) > SHORT_LABEL;
}

void chart_draw(Canvas *canvas, Rect area, const Panel *panel, bool with_x_label)
{
    const Chart chart = lay_out(canvas, area, panel);
    for (int x = chart.data.x; x < chart.data.x + chart.data.width; x++)
        canvas_put(canvas, x, chart.axis_row, U'─', INK_FRAME);
    draw_y_axis(&chart);
    for (const Series *series = panel->series; series < panel->series + panel->series_count;
         series++) {
        if (series->mark == MARK_LINE || series->mark == MARK_DOTS || series->mark == MARK_LEVEL)
            draw_curve(&chart, series);
        else
            for (size_t i = 0; i < series->count; i++)
                draw_mark(&chart, series, series->points[i]);
    }
    if (with_x_label && panel->x.label)
        draw_x_label(&chart);
    draw_x_ticks(&chart);
    draw_side_names(&chart);
}

PlotHit chart_hit(Rect area, const Panel *panel, int x)
{
    static const HitKind KINDS[] = {HIT_NOTHING, HIT_THRESHOLD, HIT_FREQUENCY};
    const Rect data = lay_out(NULL, area, panel).data;
    const double fraction = fmax((x - data.x + 0.5) / data.width, 0);
    return (PlotHit){.kind = KINDS[panel->control], .value = axis_value(&panel->x, fraction)};
}
