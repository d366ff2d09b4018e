#include "linklens/plot/svg_parts.h"

#include <math.h>

enum { TICK_SIZE = 18, LABEL_SIZE = 20 };

typedef struct {
    FILE *stream;
    const Panel *panel;
    Box data;
} Chart;

/* Values beyond an axis stop at its end. */
static Point place(const Chart *chart, double x, double y)
{
    const double across = fmin(fmax(axis_fraction(&chart->panel->x, x), 0), 1);
    const double up = fmin(fmax(axis_fraction(&chart->panel->y, y), 0), 1);
    return (Point){chart->data.x + across * chart->data.width,
                   chart->data.y + (1 - up) * chart->data.height};
}

static void print_y_axis(const Chart *chart)
{
    const Box data = chart->data;
    Tick ticks[AXIS_MAX_TICKS];
    const size_t count = axis_ticks(&chart->panel->y, (int)(data.height / 60) + 2, ticks);
    const Font font = {.size = TICK_SIZE, .anchor = "end", .tone = TONE_DIM, .room = 72};
    for (size_t i = 0; i < count; i++) {
        const double y = place(chart, 0, ticks[i].value).y;
        svg_box(chart->stream, (Box){data.x, y - 0.5, data.width, 1}, SVG_COLOURS[TONE_DIM], 0.3);
        svg_label(chart->stream, (Point){data.x - 10, y}, font, tick_label(&ticks[i]));
    }
    svg_label(chart->stream, (Point){data.x - 76, data.y + data.height / 2},
              (Font){.size = LABEL_SIZE, .anchor = "middle", .upright = true, .room = data.height},
              chart->panel->y.label);
    for (int side = 0; chart->panel->y.mirrored && side < 2; side++)
        svg_label(chart->stream,
                  (Point){data.x + data.width - 8, side ? data.y + data.height - 22 : data.y + 22},
                  (Font){.size = LABEL_SIZE, .anchor = "end", .tone = TONE_DIM},
                  chart->panel->y.names[side]);
}

static void print_x_axis(const Chart *chart)
{
    const Box data = chart->data;
    const double bottom = data.y + data.height;
    const Series pen = {.tone = TONE_DIM};
    svg_line(chart->stream, &pen, 1.5, (Point){data.x, bottom},
             (Point){data.x + data.width, bottom});
    Tick ticks[AXIS_MAX_TICKS];
    const size_t count = axis_ticks(&chart->panel->x, (int)(data.width / 80), ticks);
    for (size_t i = 0; i < count; i++) {
        const double x = place(chart, ticks[i].value, 0).x;
        svg_line(chart->stream, &pen, 1.5, (Point){x, bottom}, (Point){x, bottom + 6});
        svg_label(chart->stream, (Point){x, bottom + 22},
                  (Font){.size = TICK_SIZE, .anchor = "middle", .tone = TONE_DIM},
                  tick_label(&ticks[i]));
    }
    svg_label(chart->stream, (Point){data.x + data.width / 2, bottom + 50},
              (Font){.size = LABEL_SIZE, .anchor = "middle", .room = data.width},
              chart->panel->x.label);
}

static void print_bar(const Chart *chart, const Series *series, Point bar)
{
    const double end = series->mark == MARK_BARS_BELOW ? -bar.y : bar.y;
    const Point corner = place(chart, bar.x - series->width / 2, fmax(end, 0));
    const Point opposite = place(chart, bar.x + series->width / 2, fmin(end, 0));
    const Box box = {corner.x + 0.5, corner.y, fmax(opposite.x - corner.x - 1, 1),
                     opposite.y - corner.y};
    svg_box(chart->stream, box, SVG_COLOURS[series->tone], series->tone == TONE_DIM ? 0.7 : 1);
    char digits[TICK_LABEL_SIZE];
    if (chart->panel->x.scale == SCALE_NAMED)
        svg_label(chart->stream, (Point){box.x + box.width / 2, box.y - 16},
                  (Font){.size = LABEL_SIZE, .anchor = "middle", .bold = true},
                  plot_number(bar.y, digits));
}

static void print_curve(const Chart *chart, const Series *series)
{
    const bool dots = series->mark == MARK_DOTS;
    svg_begin_path(chart->stream, series, dots ? 8 : series->count > 200 ? 1.5 : 3);
    bool joined = false;
    for (const Point *point = series->points; point < series->points + series->count; point++) {
        const bool defined = isfinite(point->x) && isfinite(point->y);
        const Point at = place(chart, point->x, point->y);
        if (defined)
            fprintf(chart->stream, joined ? "L%.1f %.1f" : "M%.1f %.1fh0", at.x, at.y);
        joined = defined && !dots;
    }
    svg_end_path(chart->stream);
}

static void print_mark(const Chart *chart, const Series *series, Point point)
{
    const Box data = chart->data;
    const Point at = place(chart, point.x, point.y);
    if (series->mark == MARK_LEVEL)
        svg_line(chart->stream, series, 2, (Point){data.x, at.y},
                 (Point){data.x + data.width, at.y});
    else if (series->mark == MARK_RULE)
        svg_line(chart->stream, series, 2.5, (Point){at.x, data.y},
                 (Point){at.x, data.y + data.height});
    else if (series->mark == MARK_BAND)
        svg_box(chart->stream, (Box){at.x, data.y, place(chart, point.y, 0).x - at.x, data.height},
                SVG_COLOURS[series->tone], 0.08);
    else if (series->mark == MARK_PIN)
        svg_pin(chart->stream, series,
                place(chart, point.x, chart->panel->y.mirrored ? 0 : chart->panel->y.low));
    else if (isfinite(point.y))
        print_bar(chart, series, point);
}

void svg_chart(FILE *stream, Box box, const Panel *panel)
{
    const double below = panel->x.label ? 66 : 38;
    const Chart chart = {
        stream, panel, {box.x + 90, box.y + 12, box.width - 110, box.height - 12 - below}};
    print_y_axis(&chart);
    print_x_axis(&chart);
    for (const Series *series = panel->series; series < panel->series + panel->series_count;
         series++) {
        if (series->mark == MARK_LINE || series->mark == MARK_DOTS)
            print_curve(&chart, series);
        else
            for (size_t i = 0; i < series->count; i++)
                print_mark(&chart, series, series->points[i]);
    }
}
