#include "linklens/plot/plot.h"

#include "linklens/base/memory.h"
#include "linklens/base/text.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

struct PlotBlock {
    PlotBlock *next;
    max_align_t items[];
};

Plot *plot_create(Task *task)
{
    Plot *plot = memory_zeroed(task, 1, sizeof *plot);
    if (plot) {
        plot->task = task;
        plot->title = plot->subtitle = plot->caption = plot->message = "";
    }
    return plot;
}

Plot *plot_finish(Plot *plot)
{
    if (plot->task->failure != FAILURE_NONE) {
        plot_destroy(plot);
        return NULL;
    }
    plot->task = NULL;
    return plot;
}

void plot_destroy(Plot *plot)
{
    while (plot && plot->blocks) {
        PlotBlock *block = plot->blocks;
        plot->blocks = block->next;
        free(block);
    }
    free(plot);
}

const char *plot_caption(const Plot *plot)
{
    return plot->caption;
}

bool plot_is_stale(const Plot *plot)
{
    return plot->stale;
}

void *plot_allocate(Plot *plot, size_t count, size_t size)
{
    PlotBlock *block = memory_zeroed(plot->task, count + sizeof *block / size + 1, size);
    if (!block)
        return NULL;
    block->next = plot->blocks;
    plot->blocks = block;
    return block->items;
}

const char *plot_text(Plot *plot, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    char *copy = text_complete(plot->task, &text) ? plot_allocate(plot, text.length + 1, 1) : NULL;
    if (copy) {
        memcpy(copy, text_string(&text), text.length);
        text_clean(copy);
    }
    text_free(&text);
    return copy ? copy : "";
}

Panel *plot_add_panel(Plot *plot, PanelKind kind)
{
    assert(plot->panel_count < PLOT_MAX_PANELS);
    Panel *panel = &plot->panels[plot->panel_count++];
    *panel = (Panel){.kind = kind, .title = "", .x.high = 1, .y.high = 1};
    return panel;
}

Series *plot_add_series(Plot *plot, Panel *panel, Series style, size_t capacity)
{
    assert(panel->series_count < PANEL_MAX_SERIES);
    if (style.mark == MARK_LINKS)
        style.strokes = plot_allocate(plot, capacity, sizeof(Stroke));
    else
        style.points = plot_allocate(plot, capacity, sizeof(Point));
    if (!style.strokes && !style.points)
        return NULL;
    panel->series[panel->series_count] = style;
    return &panel->series[panel->series_count++];
}

void plot_add_mark(Plot *plot, Panel *panel, Series style, double x, double y)
{
    Series *series = isfinite(x) && isfinite(y) ? plot_add_series(plot, panel, style, 1) : NULL;
    if (series)
        series_add(series, x, y);
}

static bool is_listed(const Series *const *keys, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(keys[i]->name, name) == 0)
            return true;
    return false;
}

/* The data come before the marks on them, since a short legend loses its end. */
size_t plot_legend(const Plot *plot, size_t panels, const Series *keys[PLOT_MAX_KEYS])
{
    size_t count = 0;
    for (int marks = 0; marks < 2; marks++)
        for (const Panel *panel = plot->panels; panel < plot->panels + panels; panel++)
            for (size_t i = 0; i < panel->series_count; i++) {
                const Series *series = &panel->series[i];
                const bool is_mark = (series->mark >= MARK_LEVEL && series->mark <= MARK_PIN) ||
                                     series->tone == TONE_SELECTED;
                if (series->name && is_mark == marks && !is_listed(keys, count, series->name))
                    keys[count++] = series;
            }
    return count;
}

const char *plot_number(double value, char digits[TICK_LABEL_SIZE])
{
    snprintf(digits, TICK_LABEL_SIZE, fabs(value) < 1e4 ? "%s%.2f" : "%s%.2g",
             value <= -0.005 ? "−" : "", fabs(value));
    return digits;
}
