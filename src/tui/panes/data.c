/* Pane 9: what was read and assumed, beside or above the selected pair's traces and spectra. */
#include "linklens/tui/pane_parts.h"

enum { SIDE_BY_SIDE = 110, TEXT_WIDTH = 48, LEAST_PLOT = 9, WIDEST_TEXT = 100 };

/* What is left of *area is for the text. Without observations the plot keeps one cell, which tells
 * the worker that the pane is in view. */
static Rect cut_plot(const Ui *ui, Rect *area)
{
    if (!ui->snapshot || !ui->snapshot->scene.observed)
        return (Rect){area->x, area->y, 1, 1};
    if (area->width < SIDE_BY_SIDE)
        return rect_cut_bottom(area, larger(area->height - area->height / 3, LEAST_PLOT));
    Rect plot = *area;
    *area = rect_cut_left(&plot, TEXT_WIDTH);
    return plot;
}

Rect data_content(const Ui *ui, Rect area)
{
    return cut_plot(ui, &area);
}

static void describe_source(const Snapshot *snapshot, Text *text)
{
    const SceneFacts *scene = &snapshot->scene;
    text_format(text, "read\t%s: ", text_string(&snapshot->source));
    if (scene->kind == KIND_NETWORK)
        text_format(text, "a%s network of %u nodes and %zu links",
                    scene->directed ? " directed" : "", scene->nodes,
                    snapshot->graphs[GRAPH_TRUTH].metrics.links);
    else if (scene->kind == KIND_OBSERVATIONS)
        text_format(text, "%.0f observations of %u nodes", scene->samples, scene->nodes);
    else
        text_format(text, "a %s matrix of %u nodes", KIND_NAMES[scene->kind], scene->nodes);
    if (scene->hidden)
        text_format(text, ", with %u more hidden", scene->hidden);
    if (scene->kind == KIND_NETWORK && scene->observed)
        text_format(text, "\ndrawn\t%.0f %s samples", scene->samples,
                    DYNAMICS_NAMES[scene->settings.dynamics]);
    if (scene->observed)
        text_append(text, scene->series ? ", as a time series" : ", as independent rows");
    text_append(text, "\n");
}

static void describe_test(const SceneFacts *scene, Text *text)
{
    const Level *level = &scene->settings.level;
    if (scene->tested)
        text_format(text, "test\talpha %g, correction %s", level->alpha,
                    CORRECTION_NAMES[level->correction]);
    if (!isnan(scene->critical))
        text_format(text, "%s from a partial value of %s%s",
                    scene->tested ? ": direct" : "direct\t", scene->tested ? "about " : "",
                    digits_of(scene->critical, 3).text);
    if (scene->tested || !isnan(scene->critical))
        text_append(text, "\n");
    if (!isnan(scene->band[0]))
        text_format(text, "band\t%.4g to %.4g Hz\n", scene->band[0], scene->band[1]);
}

static void describe(const Snapshot *snapshot, Text *text)
{
    describe_source(snapshot, text);
    describe_test(&snapshot->scene, text);
    for (size_t i = 0; i < snapshot->notes.count; i++)
        text_format(text, "note\t%s\n", snapshot->notes.items[i]);
    text_format(text, "method\t%s\n", text_string(&snapshot->methods));
    if (snapshot->scene.exact && !snapshot->scene.directed)
        text_append(text, "\nThese correlations are exact. Press > to draw samples from the model, "
                          "and see what a finite record shows.\n");
}

void data_draw(Ui *ui, PaneId pane, Rect area, Text *caption)
{
    const Rect plot = cut_plot(ui, &area);
    if (ui->snapshot->scene.observed)
        figure_draw(ui, pane, plot, caption);
    if (plot.y > area.y && area.height > 2) {
        Pen pen = pen_at(&ui->canvas, rect_inset(rect_cut_bottom(&area, 1), 1, 0), 0);
        pen_repeat(&pen, INK_FRAME, U'╌', area.width);
    }
    Rect column = rect_inset(area, 1, 0);
    column.width = smaller(column.width, WIDEST_TEXT);
    Text text = {0};
    describe(ui->snapshot, &text);
    prose_draw_scrolled(&ui->canvas, column, area.x + area.width - (plot.x > area.x),
                        &ui->data_scroll, text_string(&text));
    text_free(&text);
}

void data_move(Ui *ui, PaneId pane, int across, int down)
{
    (void)pane;
    ui->data_scroll = clamped(ui->data_scroll + down, 0, FAR);
    if (across)
        ui_submit(ui, (Job){.kind = JOB_STEP, .line = "step band", .steps = across});
}
