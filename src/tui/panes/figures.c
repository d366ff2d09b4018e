/* The panes that show a plot: 2 and 5 to 8, and the plot of pane 9. */
#include "linklens/tui/pane_parts.h"
#include "linklens/tui/plot_view.h"

void figure_draw(Ui *ui, PaneId pane, Rect area, Text *caption)
{
    const Plot *plot = ui->snapshot->plots[pane];
    const Text *problem = &ui->snapshot->problems[pane];
    if (problem->length > 0 || !plot) {
        prose_draw_notice(&ui->canvas, rect_inset(area, 1, 0), INK_DIM,
                          problem->length ? problem->bytes : "…");
        return;
    }
    plot_view_draw(&ui->canvas, area, plot);
    text_append(caption, plot_caption(plot));
    if (plot_is_stale(plot))
        text_append(caption, ui->status.work == WORK_PAUSED ? " (paused)" : "…");
}

Rect figure_with_slider_content(const Ui *ui, Rect area)
{
    (void)ui;
    rect_cut_bottom(&area, area.height >= 6);
    return area;
}

static Rect slider_row(const Ui *ui, PaneId pane)
{
    Rect area = layout_area(&ui->layout, pane);
    rect_cut_top(&area, pane_content(ui, pane).height);
    return rect_inset(area, 1, 0);
}

/* The row's right end tells the pair's value and class, where the slider can spare it. */
static Rect cut_reading(Rect *row)
{
    enum { READING = 31, LEAST_SLIDER = 44 };
    Rect reading = *row;
    *row = rect_cut_left(&reading, row->width - (row->width >= READING + LEAST_SLIDER) * READING);
    return reading;
}

void figure_with_slider_draw(Ui *ui, PaneId pane, Rect area, Text *caption)
{
    const PairFacts *pair = &ui->snapshot->pair.facts;
    figure_draw(ui, pane, figure_with_slider_content(ui, area), caption);
    Rect row = slider_row(ui, pane);
    Pen pen = pen_at(&ui->canvas, cut_reading(&row), 0);
    slider_draw(ui, row, true);
    Chips chips = {0};
    chips_add(&chips, (Chip){.lead_style = INK_DIM}, ui->snapshot->scene.value_name, "%s",
              digits_of(pair->bivariate, 3).text);
    const Style class = class_style(pair->class);
    chips_add(&chips, (Chip){.lead_style = class, .tail_style = class}, class_symbol(pair->class),
              "%s", CLASS_NAMES[pair->class]);
    pen.x = pen.end - chips_fit(&chips, pen_room(&pen));
    chips_draw(&pen, &chips, NULL);
}

void threshold_move(Ui *ui, PaneId pane, int across, int down)
{
    enum { MOST_STEPS = 10 };
    (void)pane;
    const int steps = clamped(across - down, -MOST_STEPS, MOST_STEPS);
    ui_submit(ui, (Job){.kind = JOB_STEP, .line = "step threshold", .steps = steps});
}

void network_move(Ui *ui, PaneId pane, int across, int down)
{
    if (across)
        ui_submit(ui, (Job){.kind = JOB_TURN, .steps = across});
    else
        links_move(ui, pane, 0, down);
}

void matrix_move(Ui *ui, PaneId pane, int across, int down)
{
    (void)pane;
    ui_submit(ui, (Job){.kind = across ? JOB_MOVE_COLUMN : JOB_MOVE_ROW, .steps = across + down});
}

/* Keeps the band's width, and centres it on the frequency as far as the spectrum allows. */
static void move_band(Ui *ui, double frequency)
{
    const SceneFacts *scene = &ui->snapshot->scene;
    const double nyquist = scene->settings.estimate.rate / 2;
    if (isnan(scene->band[0]))
        return;
    const double width = scene->band[1] - scene->band[0];
    const double low = fmax(0, fmin(frequency - width / 2, nyquist - width));
    ui_command(ui, "band %.12g %.12g", low, fmin(low + width, nyquist));
}

void figure_point(Ui *ui, PaneId pane, Event start, Event now)
{
    const Plot *plot = ui->snapshot->plots[pane];
    const Rect area = pane_content(ui, pane);
    if (!plot)
        return;
    /* A drag along an axis goes on when the mouse strays from the row where it began. */
    const HitKind began = plot_view_hit(area, plot, start.x, start.y).kind;
    const bool along = began == HIT_THRESHOLD || began == HIT_FREQUENCY;
    const PlotHit hit = plot_view_hit(area, plot, now.x, along ? start.y : now.y);
    if (hit.kind == HIT_THRESHOLD && along)
        ui_command(ui, "threshold %.3g",
                   fmax(0, ui->snapshot->scene.directed ? hit.value : fmin(hit.value, 1)));
    else if (hit.kind == HIT_FREQUENCY && along)
        move_band(ui, hit.value);
    else if (hit.kind == HIT_PAIR)
        ui_submit(ui, (Job){.kind = JOB_SELECT, .pair = {hit.a, hit.b}});
    else if (hit.kind == HIT_NODE && now.kind == EVENT_CLICK)
        ui_submit(ui, (Job){.kind = JOB_PICK_NODE, .pair = {hit.a, hit.a}});
}

void figure_with_slider_point(Ui *ui, PaneId pane, Event start, Event now)
{
    Rect row = slider_row(ui, pane);
    cut_reading(&row);
    if (rect_holds(row, start.x, start.y))
        slider_point(ui, row, true, now.x);
    else
        figure_point(ui, pane, start, now);
}
