#include "linklens/tui/actions.h"
#include "linklens/tui/pane_parts.h"

const Pane PANES[PANE_COUNT] = {
    [PANE_LINKS] = {"Links", "Links", links_draw, links_move, links_point, links_content},
    [PANE_HISTOGRAM] = {"Histogram", "Hist", figure_draw, threshold_move, figure_point, NULL},
    [PANE_ORDERS] = {"Taylor orders", "Orders", orders_draw, links_move, NULL, NULL},
    [PANE_SMALL_WORLD] = {"Small world", "World", small_world_draw, threshold_move, NULL, NULL},
    [PANE_NETWORK] = {"Network", "Network", figure_with_slider_draw, network_move,
                      figure_with_slider_point, figure_with_slider_content},
    [PANE_MATRIX] = {"Matrix", "Matrix", figure_with_slider_draw, matrix_move,
                     figure_with_slider_point, figure_with_slider_content},
    [PANE_SWEEP] = {"Sweep", "Sweep", figure_draw, threshold_move, figure_point, NULL},
    [PANE_ENSEMBLE] = {"Ensemble", "Ensemble", figure_draw, threshold_move, NULL, NULL},
    [PANE_DATA] = {"Data", "Data", data_draw, data_move, figure_point, data_content},
};

Rect pane_content(const Ui *ui, PaneId pane)
{
    const Rect area = layout_area(&ui->layout, pane);
    return PANES[pane].content ? PANES[pane].content(ui, area) : area;
}

static void draw_caption(Pen *pen, const char *caption)
{
    const int width = smaller(width_of(caption), pen_room(pen) - 3);
    if (width < smaller(width_of(caption), 6) || width == 0)
        return;
    pen->x = pen->end - width - 2;
    pen_write(pen, INK_PLAIN, " ");
    pen_repeat(&(Pen){pen->canvas, pen->x, pen->y, pen->end}, INK_PLAIN, ' ', width + 1);
    pen_left(pen, width, INK_DIM, caption);
}

static void draw_hints(Ui *ui, PaneId pane)
{
    Chips chips = {0};
    for (const Action *action = ACTIONS; action->summary; action++)
        if (action->panes >> pane & 1)
            actions_add_hint(&chips, ui, action);
    chips_draw_on_border(&ui->canvas, ui->layout.boxes[pane], &chips, &ui->buttons);
}

void pane_draw(Ui *ui, PaneId pane)
{
    const bool focused = ui->layout.focus == pane && !ui->dialog;
    Pen border = {.canvas = &ui->canvas};
    if (ui->layout.framed)
        border =
            draw_frame(&ui->canvas, ui->layout.boxes[pane], focused ? INK_ACCENT : INK_FRAME, NULL);
    pen_format(&border, STYLE_KEY | (focused ? STYLE_REVERSE : 0), " %d ", (int)pane + 1);
    pen_format(&border, focused ? STYLE_KEY | STYLE_REVERSE : STYLE_STRONG, "%s ",
               PANES[pane].title);
    Text caption = {0};
    PANES[pane].draw(ui, pane, layout_area(&ui->layout, pane), &caption);
    draw_caption(&border, text_string(&caption));
    text_free(&caption);
    if (focused && ui->layout.framed)
        draw_hints(ui, pane);
}

Style class_style(PairClass class)
{
    static const Style STYLES[] = {INK_DIM, INK_FOUND, INK_MISSED, INK_INDIRECT, INK_UNRESOLVED};
    return STYLES[class];
}

const char *class_symbol(PairClass class)
{
    static const char *const SYMBOLS[] = {"·", "●", "○", "▲", "?"};
    return SYMBOLS[class];
}

const char *pair_joint(const Snapshot *snapshot)
{
    return snapshot->scene.directed ? "→" : "–";
}

void append_selection(Text *text, const Snapshot *snapshot)
{
    const PairFacts *pair = &snapshot->pair.facts;
    text_format(text, "%s%s%s", snapshot_name(snapshot, pair->a), pair_joint(snapshot),
                snapshot_name(snapshot, pair->b));
}

Style fresh_style(const Ui *ui, Freshness freshness, Style style)
{
    return freshness != FRESHNESS_CURRENT && ui_is_waiting(ui) ? INK_DIM : style;
}
