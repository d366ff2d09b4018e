/* What a pair's value is made of besides orders: its paths, and the nodes that carry it. */
#include "linklens/tui/pane_parts.h"

enum { VALUE = 8, LEAST_BAR = 5, LONGEST_BAR = 60, USUAL_PATH_NODES = 5 };

static const Explanation *explanation_of(const Snapshot *snapshot)
{
    static const Explanation NOTHING = {.freshness = FRESHNESS_NONE};
    const Explanation *explanation = &snapshot->pair.explanation;
    return explanation->freshness == FRESHNESS_NONE ? &NOTHING : explanation;
}

/* Where the whole path is too wide, its ends go, since the caption names them. */
static void write_path(Pen *pen, int width, Style style, const Snapshot *snapshot,
                       const ShownPath *path)
{
    Text text = {0};
    for (uint32_t skipped = 0; skipped < 2; skipped++) {
        text_clear(&text);
        text_append(&text, !skipped ? "" : path->length > 2 ? "via " : "the link itself");
        for (uint32_t k = skipped; k + skipped < path->length && k < SHOWN_PATH_NODES; k++)
            text_format(&text, "%s%s", k > skipped ? pair_joint(snapshot) : "",
                        snapshot_name(snapshot, path->nodes[k]));
        text_append(&text, path->length - skipped > SHOWN_PATH_NODES ? "…" : "");
        if (width_of(text_string(&text)) <= width)
            break;
    }
    pen_left(pen, width, style, text_string(&text));
    text_free(&text);
}

static const char *lack_of_paths(const Snapshot *snapshot)
{
    const Explanation *explanation = explanation_of(snapshot);
    if (snapshot->problems[PANE_ORDERS].length > 0)
        return snapshot->problems[PANE_ORDERS].bytes;
    return explanation->freshness == FRESHNESS_NONE ? "…"
           : explanation->complete                  ? "no path joins them"
                                                    : "no strong path was found";
}

void paths_draw_strongest(Ui *ui, Rect row)
{
    const Explanation *explanation = explanation_of(ui->snapshot);
    const Style style = fresh_style(ui, explanation->freshness, INK_PLAIN);
    Pen pen = pen_at(&ui->canvas, rect_inset(row, 1, 0), 0);
    if (explanation->path_count > 0 || explanation->freshness == FRESHNESS_NONE)
        pen_write(&pen, INK_DIM, row.width >= 44 ? "strongest path " : "top path ");
    if (explanation->path_count == 0) {
        pen_write(&pen, INK_DIM, lack_of_paths(ui->snapshot));
        return;
    }
    write_path(&pen, pen_room(&pen) - VALUE + 1, style, ui->snapshot, explanation->paths);
    pen_value(&pen, VALUE - 1, style, explanation->paths[0].weight);
}

/* The columns for a bar beside labels that would like `label`. */
static int bar_width(Rect area, int label)
{
    const int spare = area.width - label - VALUE - 1;
    return spare < LEAST_BAR ? 0 : smaller(spare, LONGEST_BAR);
}

static int path_bar_width(const Snapshot *snapshot, Rect area)
{
    return bar_width(area, USUAL_PATH_NODES * ((int)snapshot->shared->widest + 1) + 2);
}

int paths_rows(const Snapshot *snapshot)
{
    const Explanation *explanation = explanation_of(snapshot);
    return explanation->freshness == FRESHNESS_NONE ? SHOWN_PATHS + 2
                                                    : (int)explanation->path_count + 2;
}

void paths_draw(Ui *ui, Rect area)
{
    const Explanation *explanation = explanation_of(ui->snapshot);
    const Style style = fresh_style(ui, explanation->freshness, INK_PLAIN);
    area = rect_inset(area, 1, 0);
    const int bar = path_bar_width(ui->snapshot, area), label = area.width - VALUE - bar;
    Pen pen = pen_at(&ui->canvas, rect_cut_top(&area, area.height >= 3), 0);
    pen_write(&pen, INK_DIM, "strongest paths");
    pen_flush_right(&pen, INK_DIM, "adds");
    const int count = smaller((int)explanation->path_count, area.height - (area.height > 1));
    double rest = explanation->total;
    for (int i = 0; i < count; i++) {
        const ShownPath *path = &explanation->paths[i];
        pen = pen_at(&ui->canvas, area, i);
        write_path(&pen, label - (bar > 0), style, ui->snapshot, path);
        pen.x += bar > 0;
        pen_bar(
            &pen, bar,
            fresh_style(ui, explanation->freshness, path->length == 2 ? INK_FOUND : INK_INDIRECT),
            fabs(path->weight / explanation->paths[0].weight), path->weight < 0);
        pen_value(&pen, VALUE, style, path->weight);
        rest -= path->weight;
    }
    pen = pen_at(&ui->canvas, area, count);
    if (explanation->path_count == 0) {
        pen_write(&pen, INK_DIM, lack_of_paths(ui->snapshot));
    } else if (explanation->complete && (size_t)count == explanation->path_count) {
        pen_write(&pen, INK_DIM, "there is no other");
    } else {
        pen_left(&pen, label + bar, INK_DIM, "all others");
        pen_value(&pen, VALUE, INK_DIM, rest);
    }
}

int mediators_rows(const Snapshot *snapshot)
{
    const Explanation *explanation = explanation_of(snapshot);
    const int count = explanation->freshness == FRESHNESS_NONE
                          ? smaller((int)snapshot->scene.nodes - 2, SHOWN_MEDIATORS)
                          : (int)explanation->mediator_count;
    return count + (count > 0);
}

static void draw_mediator_row(Ui *ui, Rect row, const Explanation *explanation)
{
    const Chip style = {.lead_style = fresh_style(ui, explanation->freshness, INK_PLAIN),
                        .tail_style = INK_DIM};
    Chips chips = {0};
    for (size_t i = 0; i < explanation->mediator_count; i++)
        chips_add(&chips, style, snapshot_name(ui->snapshot, explanation->mediators[i].node),
                  "→ %s", digits_of(explanation->mediators[i].partial, 2).text);
    Pen pen = pen_at(&ui->canvas, row, 0);
    pen_write(&pen, INK_DIM, "given ");
    chips_draw(&pen, &chips, NULL);
}

void mediators_draw(Ui *ui, Rect area)
{
    const Explanation *explanation = explanation_of(ui->snapshot);
    const Style style = fresh_style(ui, explanation->freshness, INK_PLAIN);
    area = rect_inset(area, 1, 0);
    if (explanation->mediator_count == 0)
        return;
    if (area.height == 1) {
        draw_mediator_row(ui, area, explanation);
        return;
    }
    const int bar = path_bar_width(ui->snapshot, area), label = area.width - VALUE - bar;
    Pen pen = pen_at(&ui->canvas, area, 0);
    pen_write(&pen, INK_DIM, "given one node");
    pen_flush_right(&pen, INK_DIM, "leaves");
    for (size_t i = 0; i < explanation->mediator_count; i++) {
        const Mediator *mediator = &explanation->mediators[i];
        pen = pen_at(&ui->canvas, area, (int)i + 1);
        pen_left(&pen, label, style, snapshot_name(ui->snapshot, mediator->node));
        pen_bar(&pen, bar, INK_FRAME, fabs(mediator->partial / ui->snapshot->pair.total),
                mediator->partial < 0);
        pen_value(&pen, VALUE, style, mediator->partial);
    }
}
