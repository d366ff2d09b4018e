/* Pane 1: the list of pairs, over the selected pair's evidence and weight. */
#include "linklens/tui/pane_parts.h"

#include <stdio.h>
#include <string.h>

enum { VALUE = 7, P_VALUE = 7, INTERVAL = 16, STABILITY = 7, CLASS = 13, SYMBOL = 2 };
enum { LEAST_BAR = 8, LONGEST_BAR = 40, LONGEST_NAME = 24 };

/* Widths; 0 for a column that is left out. They follow the scene, never the rows in view. */
typedef struct {
    int pair, partial, p, interval, stability, class, bar;
} Columns;

static int take(int *spare, bool wanted, int width)
{
    if (!wanted || *spare < width)
        return 0;
    *spare -= width;
    return width;
}

static Columns columns_of(const Snapshot *snapshot, int width)
{
    const SceneFacts *scene = &snapshot->scene;
    const int whole_pair = 2 * clamped((int)snapshot->shared->widest, 2, LONGEST_NAME) + 1;
    const int class = scene->tested ? CLASS : CLASS - 2;
    int spare = width - 1 - VALUE - SYMBOL;
    Columns columns = {.partial = take(&spare, spare >= VALUE + 1 + 5, VALUE + 1)};
    columns.pair = take(&spare, true, clamped(spare, 0, whole_pair));
    columns.class = SYMBOL + take(&spare, true, class - SYMBOL);
    columns.p = take(&spare, scene->tested, P_VALUE);
    columns.stability = take(&spare, scene->resampled, STABILITY);
    columns.interval = take(&spare, !isnan(snapshot->pair.facts.evidence.lower), INTERVAL);
    columns.pair += take(&spare, true, 2);
    columns.bar = take(&spare, spare >= LEAST_BAR, smaller(spare, LONGEST_BAR));
    return columns;
}

static bool needs_evidence_row(const Ui *ui, Rect area)
{
    if (!ui->snapshot || area.height < 6)
        return false;
    const Columns columns = columns_of(ui->snapshot, area.width);
    const PairEvidence *evidence = &ui->snapshot->pair.facts.evidence;
    return (ui->snapshot->scene.tested && !columns.p) ||
           (ui->snapshot->scene.resampled && !columns.stability) ||
           (!isnan(evidence->lower) && !columns.interval);
}

Rect links_content(const Ui *ui, Rect area)
{
    const bool evidence = needs_evidence_row(ui, area);
    rect_cut_bottom(&area, (area.height >= 3) + evidence);
    rect_cut_top(&area, area.height >= 3);
    return area;
}

static const char *short_value_name(const SceneFacts *scene)
{
    static const char *const NAMES[] = {"corr.", "coher.", "phase", "recur."};
    return scene->directed ? "sum" : NAMES[scene->settings.estimate.measure];
}

static void draw_heading(Ui *ui, Pen pen, const Columns *columns)
{
    const ListSort sort = ui->viewport.query.sort;
    const SceneFacts *scene = &ui->snapshot->scene;
    Style styles[SORT_COUNT];
    for (ListSort other = 0; other < SORT_COUNT; other++)
        styles[other] = other == sort ? INK_PLAIN : INK_DIM;
    pen.x++;
    const int indent = larger((columns->pair - 4) / 2, 0);
    pen.x += indent;
    pen_left(&pen, columns->pair - indent, styles[SORT_NODE], "pair");
    pen_right(&pen, columns->partial, styles[SORT_PARTIAL], scene->directed ? "weight" : "partial");
    pen_right(&pen, columns->interval, INK_DIM, "95% interval");
    pen_right(&pen, columns->p, styles[SORT_P], "p");
    pen_right(&pen, columns->stability, INK_DIM, "stable");
    pen_right(&pen, VALUE, styles[SORT_VALUE], short_value_name(scene));
    pen.x += 1 + SYMBOL;
    if (columns->class > SYMBOL)
        pen_write(&pen, styles[SORT_CLASS], "class");
}

/* The joint keeps to the middle, unless one name needs room that the other leaves. */
static void draw_pair(Pen *pen, int width, Style style, const Snapshot *snapshot,
                      const PairFacts *pair)
{
    const char *first = snapshot_name(snapshot, pair->a),
               *second = snapshot_name(snapshot, pair->b);
    const int room = larger(width - 1, 0), half = room / 2;
    int left = half;
    if (width_of(first) > half)
        left = clamped(room - width_of(second), half, width_of(first));
    else if (width_of(second) > room - half)
        left = clamped(room - width_of(second), width_of(first), half);
    pen_right(pen, left, style, first);
    pen_left(pen, width > 0, style == INK_PLAIN ? INK_DIM : style, pair_joint(snapshot));
    pen_left(pen, room - left, style, second);
}

static void format_interval(char *text, size_t size, const PairEvidence *evidence)
{
    if (isnan(evidence->lower))
        snprintf(text, size, "–");
    else
        snprintf(text, size, "%s%.2f to %s%.2f", evidence->lower < 0 ? "−" : "",
                 fabs(evidence->lower), evidence->upper < 0 ? "−" : "", fabs(evidence->upper));
}

static void draw_evidence_columns(Pen *pen, const Columns *columns, Style style,
                                  const PairEvidence *evidence)
{
    char text[48];
    format_interval(text, sizeof text, evidence);
    pen_right(pen, columns->interval, style, text);
    pen_right(pen, columns->p, style, digits_of_p(evidence->p).text);
    snprintf(text, sizeof text, "%.0f%%", 100 * evidence->stability);
    pen_right(pen, columns->stability, style, isnan(evidence->stability) ? "–" : text);
}

/* The solid part is the partial value, and the thin part what the other nodes add to it. */
static void draw_bar(Pen *pen, int width, const PairFacts *pair, double fullest)
{
    const int whole = (int)lround(fmin(fabs(pair->bivariate) / fullest, 1) * width);
    const int direct = (int)lround(fmin(fabs(pair->partial) / fullest, 1) * width);
    const bool counts = pair->class == CLASS_FOUND || pair->class == CLASS_MISSED;
    const int solid = counts ? smaller(larger(direct, 1), whole) : 0;
    pen_repeat(pen, class_style(pair->class), U'━', solid);
    pen_repeat(pen, counts ? INK_FRAME : class_style(pair->class), U'─', whole - solid);
}

static void draw_row(Ui *ui, Pen pen, const Columns *columns, const PairFacts *pair, bool selected)
{
    const Style style = selected ? INK_SELECTED | STYLE_BOLD : INK_PLAIN;
    pen_write(&pen, style, selected ? "▸" : " ");
    draw_pair(&pen, columns->pair, style, ui->snapshot, pair);
    if (columns->partial)
        pen_value(&pen, columns->partial, style, pair->partial);
    draw_evidence_columns(&pen, columns, style, &pair->evidence);
    pen_value(&pen, VALUE, style, pair->bivariate);
    pen.x++;
    const Style class = class_style(pair->class) | (selected ? STYLE_BOLD : 0);
    pen_left(&pen, SYMBOL, class, class_symbol(pair->class));
    pen_left(&pen, columns->class - SYMBOL - 1, class, CLASS_NAMES[pair->class]);
    pen.x++;
    draw_bar(&pen, columns->bar - 2, pair, ui->snapshot->list.fullest);
}

static void draw_evidence(Ui *ui, Rect row)
{
    const PairEvidence *evidence = &ui->snapshot->pair.facts.evidence;
    const Chip style = {.lead_style = INK_DIM};
    Chips chips = {0};
    char interval[48];
    format_interval(interval, sizeof interval, evidence);
    if (!isnan(evidence->lower))
        chips_add(&chips, style, "95%", "%s", interval);
    if (!isnan(evidence->stability))
        chips_add(&chips, style, "stable", "%.0f%%", 100 * evidence->stability);
    if (!isnan(evidence->p))
        chips_add(&chips, style, "p", "%s", digits_of_p(evidence->p).text);
    Pen pen = pen_at(&ui->canvas, row, 0);
    chips_draw(&pen, &chips, NULL);
}

static void describe(const Ui *ui, Text *caption)
{
    static const char *const FILTERS[] = {"",       " indirect",   " missed",
                                          " found", " unresolved", " in all"};
    const char *const sorts[] = {ui->snapshot->scene.value_name, "partial", "class", "node", "p"};
    const ListQuery *query = &ui->viewport.query;
    const ShownList *list = &ui->snapshot->list;
    if (*query->find)
        text_format(caption, "/%s: ", query->find);
    text_format(caption, "%zu%s", list->total,
                list->filter == query->filter ? FILTERS[list->filter] : "");
    if (query->filter == FILTER_ALL && list->filter != FILTER_ALL)
        text_append(caption, "; / for all of a node");
    if (query->sort != SORT_VALUE || (query->filter == FILTER_LINKS && !*query->find))
        text_format(caption, " by %s", sorts[query->sort]);
}

static Rect slider_row(Rect area)
{
    return rect_inset(rect_cut_bottom(&area, area.height >= 3), 1, 0);
}

void links_draw(Ui *ui, PaneId pane, Rect area, Text *caption)
{
    const ShownList *list = &ui->snapshot->list;
    const Columns columns = columns_of(ui->snapshot, area.width);
    const Rect rows = pane_content(ui, pane);
    describe(ui, caption);
    if (rows.y > area.y)
        draw_heading(ui, pen_at(&ui->canvas, area, 0), &columns);
    for (size_t i = 0; i < list->count; i++)
        draw_row(ui, pen_at(&ui->canvas, rows, (int)i), &columns, &list->rows[i],
                 ui->snapshot->pair.listed && list->top + i == list->cursor);
    if (list->total == 0)
        prose_draw_notice(&ui->canvas, rows, INK_DIM,
                          *ui->viewport.query.find ? "No such pair. Esc ends the search."
                                                   : "No such pair. f lists others.");
    if (ui->layout.framed)
        draw_scrollbar(&ui->canvas, (Rect){rows.x + rows.width, rows.y, 1, rows.height}, list->top,
                       list->total);
    if (needs_evidence_row(ui, area))
        draw_evidence(ui, (Rect){rows.x + 1, rows.y + rows.height, rows.width - 1, 1});
    slider_draw(ui, slider_row(area), !ui->snapshot->pair.listed);
}

void links_move(Ui *ui, PaneId pane, int across, int down)
{
    (void)pane;
    if (down)
        ui_submit(ui, (Job){.kind = JOB_MOVE_LIST, .steps = down});
    else if (across)
        ui_say(ui, SAY_PLAIN, "+ and - change the weight; Tab goes to the next pane");
}

void links_point(Ui *ui, PaneId pane, Event start, Event now)
{
    const Rect slider = slider_row(layout_area(&ui->layout, pane)), rows = pane_content(ui, pane);
    const ShownList *list = &ui->snapshot->list;
    const size_t row = (size_t)(now.y - rows.y);
    if (rect_holds(slider, start.x, start.y))
        slider_point(ui, slider, !ui->snapshot->pair.listed, now.x);
    else if (rect_holds(rows, start.x, now.y) && row < list->count)
        ui_submit(ui, (Job){.kind = JOB_SELECT, .pair = {list->rows[row].a, list->rows[row].b}});
}
