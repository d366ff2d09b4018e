/* Pane 3: the Taylor orders of the selected pair or of the whole network. Where the series diverges
 * the room goes to the pair's paths, which always add up. */
#include "linklens/tui/pane_parts.h"

#include <float.h>
#include <stdio.h>

enum { ORDER = 5, VALUE = 8, WIDE = 76, LEAST_TERMS = 5, LONGEST_BAR = 60 };

static bool diverges(const Snapshot *snapshot)
{
    return !snapshot->scene.directed && snapshot->scene.radius >= 1;
}

static int bar_room(Rect area, int bars)
{
    return smaller((area.width - ORDER - 2 * VALUE - 2) / bars, LONGEST_BAR);
}

static void write_order(Pen *pen, Style style, size_t order)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%zu", order);
    pen_right(pen, ORDER - 1, style, digits);
    pen->x++;
}

static void draw_term_heading(Pen pen, int bar, const char *remark)
{
    pen_right(&pen, ORDER + 1, INK_DIM, "order");
    pen_right(&pen, VALUE - 1, INK_DIM, "term");
    pen.x++;
    pen_left(&pen, larger(bar, -1), INK_WARNING, remark);
    pen_right(&pen, VALUE, INK_DIM, "sum");
}

/* The orders below the pair's distance are all zero; one of them stands for the rest. */
static size_t first_shown(const ShownPair *pair, size_t rows)
{
    const bool all_fit = pair->distance <= 3 || pair->distance + 3 <= rows;
    if (pair->distance == UNREACHABLE || all_fit || pair->distance > pair->term_count)
        return 0;
    return pair->distance - 2;
}

static void draw_terms(Ui *ui, Rect area)
{
    const Snapshot *snapshot = ui->snapshot;
    const ShownPair *pair = &snapshot->pair;
    const int bar = larger(bar_room(area, 1), 0);
    if (area.height >= 4)
        draw_term_heading(pen_at(&ui->canvas, rect_cut_top(&area, 1), 0), bar,
                          diverges(snapshot) ? "diverges" : "");
    const bool rest = area.height >= 3 && !diverges(snapshot);
    const size_t rows = (size_t)(area.height - rest), first = first_shown(pair, rows);
    const size_t end = first + rows < pair->term_count ? first + rows : pair->term_count;
    /* A model's terms are products of its weights, so that even the tiniest is real. */
    void (*write)(Pen *, int, Style, double) = snapshot->scene.exact ? pen_exact_value : pen_value;
    double sum = 0, fullest = snapshot->scene.exact ? DBL_MIN : SCORE_TIE;
    for (size_t k = first; k < end; k++)
        fullest = fmax(fullest, fabs(pair->terms[k]));
    for (size_t k = first; k < end; k++) {
        const double term = pair->terms[k];
        const bool cut = (double)k >= snapshot->scene.settings.order;
        Pen pen = pen_at(&ui->canvas, area, (int)(k - first));
        sum += term;
        write_order(&pen, cut ? INK_DIM : INK_PLAIN, k + 1);
        write(&pen, VALUE, cut ? INK_DIM : INK_PLAIN, term);
        pen.x++;
        pen_bar(&pen, bar,
                cut      ? INK_FRAME
                : k == 0 ? INK_FOUND
                         : INK_INDIRECT,
                fabs(term) / fullest, term < 0 || cut);
        write(&pen, VALUE, cut ? INK_DIM : INK_PLAIN, sum);
    }
    if (!rest)
        return;
    Pen pen = pen_at(&ui->canvas, area, (int)(end - first));
    pen_right(&pen, ORDER + 1, INK_DIM, "rest");
    pen_value(&pen, VALUE - 1, INK_DIM, pair->total - sum);
    pen.x += 1 + bar;
    pen_value(&pen, VALUE, STYLE_STRONG, pair->total);
}

static void draw_growth(Ui *ui, Rect row)
{
    const ShownPair *pair = &ui->snapshot->pair;
    Pen pen = pen_at(&ui->canvas, rect_inset(row, 1, 0), 0);
    pen_write(&pen, INK_WARNING, "diverges:");
    for (size_t k = 0; k < pair->term_count; k++) {
        const Digits digits = digits_of(pair->terms[k], 2);
        if (width_of(digits.text) + 3 > pen_room(&pen))
            break;
        pen_format(&pen, INK_PLAIN, " %s", digits.text);
    }
    pen_write(&pen, INK_DIM, " …");
}

/* In data the paths are large and cancel, so the nodes that account for the pair come first. */
static void draw_explanation(Ui *ui, Rect area)
{
    const bool nodes_first = diverges(ui->snapshot);
    const int gap = area.height >= 10;
    const int room = gap || (nodes_first && area.height >= 7) ? (area.height - 1) / 2 - !nodes_first
                                                              : area.height >= 4;
    const int mediators = smaller(mediators_rows(ui->snapshot), room);
    if (nodes_first && mediators > 0) {
        mediators_draw(ui, rect_cut_top(&area, mediators));
        rect_cut_top(&area, gap);
        paths_draw(ui, area);
        return;
    }
    const int paths = area.height - mediators - (mediators > 0 && gap);
    paths_draw(ui, rect_cut_top(&area, smaller(paths, paths_rows(ui->snapshot))));
    rect_cut_top(&area, gap);
    mediators_draw(ui, area);
}

static void draw_pair_orders(Ui *ui, Rect area)
{
    if (area.width >= WIDE) {
        draw_terms(ui, rect_cut_left(&area, area.width / 2));
        draw_explanation(ui, area);
    } else if (area.height >= (diverges(ui->snapshot) ? 15 : 14)) {
        draw_terms(ui, rect_cut_top(&area, diverges(ui->snapshot) ? area.height / 3 + 1
                                                                  : area.height / 2));
        rect_cut_top(&area, 1);
        draw_explanation(ui, area);
    } else if (diverges(ui->snapshot)) {
        draw_growth(ui, rect_cut_top(&area, 1));
        draw_explanation(ui, area);
    } else {
        paths_draw_strongest(ui, rect_cut_bottom(&area, area.height > LEAST_TERMS));
        draw_terms(ui, area);
    }
}

static void draw_sizes(Ui *ui, Rect area)
{
    const OrderSizes *sizes = &ui->snapshot->order_sizes;
    const size_t rows = (size_t)larger(area.height - 1, 0);
    const size_t count = sizes->count < rows ? sizes->count : rows;
    const int bar = larger(bar_room(area, 2), 0);
    double fullest = SCORE_TIE;
    for (size_t k = 0; k < count; k++)
        fullest = fmax(fullest, fmax(sizes->sizes[k].direct, sizes->sizes[k].indirect));
    Pen pen = pen_at(&ui->canvas, area, 0);
    pen_right(&pen, ORDER + 1, INK_DIM, "order");
    pen.x++;
    pen_left(&pen, VALUE + bar, INK_FOUND, "direct pairs");
    pen_write(&pen, INK_INDIRECT, " other pairs");
    for (size_t k = 0; k < count && sizes->freshness != FRESHNESS_NONE; k++) {
        pen = pen_at(&ui->canvas, area, (int)k + 1);
        write_order(&pen, INK_PLAIN, k + 1);
        for (int side = 0; side < 2; side++) {
            const double size = side ? sizes->sizes[k].indirect : sizes->sizes[k].direct;
            pen_right(&pen, VALUE - 1, fresh_style(ui, sizes->freshness, INK_PLAIN),
                      digits_of(size, 3).text);
            pen.x++;
            pen_bar(&pen, bar, fresh_style(ui, sizes->freshness, side ? INK_INDIRECT : INK_FOUND),
                    size / fullest, false);
        }
    }
}

void orders_draw(Ui *ui, PaneId pane, Rect area, Text *caption)
{
    const Snapshot *snapshot = ui->snapshot;
    if (ui->viewport.order_sizes) {
        text_append(caption, "Σ|term| over pairs");
    } else {
        append_selection(caption, snapshot);
        const uint32_t distance = snapshot->pair.distance;
        const int room = area.width - width_of(PANES[pane].title) - width_of(text_string(caption));
        if (room >= 19 && distance == UNREACHABLE)
            text_append(caption, ", no path");
        else if (room >= 19)
            text_format(caption, ", distance %u", distance);
    }
    if (snapshot->problems[pane].length && (ui->viewport.order_sizes || !snapshot->pair.term_count))
        prose_draw_notice(&ui->canvas, rect_inset(area, 1, 0), INK_DIM,
                          snapshot->problems[pane].bytes);
    else if (ui->viewport.order_sizes)
        draw_sizes(ui, area);
    else
        draw_pair_orders(ui, area);
}
