#include "support/plots.h"

#include "linklens/plot/svg.h"
#include "linklens/tui/plot_view.h"

Plot *plot_of(Driver *driver, Figures *figures, PaneId pane, int columns, int rows, bool finish)
{
    Task *task = &driver->task;
    Results *results = session_results(driver->session);
    const Overview *overview = driver_overview(driver);
    const FigureRequest request = {pane, columns, rows,
                                   session_selection(driver->session, overview)};
    for (bool advanced = finish; advanced;)
        assert_done(task, figure_advance(task, figures, results, overview, &request, &advanced));
    Plot *plot = figure_describe(task, figures, results, overview, &request);
    assert_done(task, plot);
    assert_false(finish && plot_is_stale(plot));
    return plot;
}

const Series *series_named(const Panel *panel, const char *name)
{
    for (size_t i = 0; i < panel->series_count; i++)
        if (panel->series[i].name && strcmp(panel->series[i].name, name) == 0)
            return &panel->series[i];
    return NULL;
}

char *plot_as_text(const Plot *plot, int columns, int rows, Glyphs glyphs)
{
    Task task = {0};
    Canvas canvas = {.glyphs = glyphs};
    const Rect area = {1, 1, columns, rows};
    assert_done(&task, canvas_resize(&task, &canvas, columns + 2, rows + 2));
    plot_view_draw(&canvas, area, plot);
    Text text = {0};
    text_append(&text, "");
    for (int y = 0; y < canvas.height; y++)
        for (int x = 0; x < canvas.width; x++) {
            const Cell *cell = &canvas.cells[y * canvas.width + x];
            if (!rect_holds(area, x, y))
                assert_int_equal(cell->code, ' ');
            else
                cell_append(cell, &text);
            if (rect_holds(area, x, y) && x == columns)
                text_append(&text, "\n");
        }
    canvas_free(&canvas);
    return text.bytes;
}

char *plot_as_svg(const Plot *plot)
{
    char *svg = NULL;
    size_t size;
    FILE *stream = open_memstream(&svg, &size);
    assert_non_null(stream);
    svg_print_plot(stream, plot);
    fclose(stream);
    assert_null(strstr(svg, "nan"));
    assert_null(strstr(svg, "inf"));
    return svg;
}
