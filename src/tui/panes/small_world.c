/* Pane 4: the metrics of the true, the partial and the thresholded network, side by side. */
#include "linklens/tui/pane_parts.h"

#include <stdio.h>

enum { SHORT_LABEL = 8, LONG_LABEL = 15, ROOMY_COLUMN = 13, WIDEST_COLUMN = 15, CELL_SIZE = 80 };

enum { CONCLUSION_ROWS = 3, GAUGE_GAP = 3, GAUGE_WIDTH = 28 };

typedef enum {
    ROW_HEADING,
    ROW_LINKS,
    ROW_FALSE,
    ROW_MISSED,
    ROW_COMPONENTS,
    ROW_CLUSTERING,
    ROW_TRANSITIVITY,
    ROW_PATH_LENGTH,
    ROW_GAMMA,
    ROW_LAMBDA,
    ROW_SIGMA,
    ROW_VERDICT,
    ROW_COUNT
} Row;

/* `room` is the height from which a row shows, for two networks and for three. */
static const struct {
    const char *label, *long_label;
    int room[2];
} ROWS[ROW_COUNT] = {
    {"", "", {3, 3}},
    {"links", "links", {7, 9}},
    {"false", "false links", {10, 5}},
    {"missed", "missed links", {11, 6}},
    {"parts", "components", {13, 13}},
    {"C", "clustering C", {5, 7}},
    {"transit.", "transitivity", {14, 14}},
    {"L", "path length L", {6, 8}},
    {"γ", "γ = C/null", {2, 2}},
    {"λ", "λ = L/null", {4, 4}},
    {"σ", "σ = γ/λ", {9, 11}},
    {"verdict", "verdict", {1, 1}},
};

typedef struct {
    GraphRole roles[GRAPH_ROLES]; /* the direct network first */
    int count;
    int label, column; /* widths */
} Table;

static Table table_of(const Snapshot *snapshot, int width)
{
    Table table = {0};
    for (GraphRole role = 0; role < GRAPH_ROLES; role++)
        if (snapshot->graphs[role].known && !(role == GRAPH_PARTIAL && snapshot->scene.exact))
            table.roles[table.count++] = role;
    table.label = width >= LONG_LABEL + table.count * ROOMY_COLUMN ? LONG_LABEL
                  : table.count == GRAPH_ROLES                     ? SHORT_LABEL - 1
                                                                   : SHORT_LABEL;
    table.column = clamped((width - table.label) / larger(table.count, 1), 0, WIDEST_COLUMN);
    return table;
}

static const char *role_name(const Snapshot *snapshot, GraphRole role, int width)
{
    if (role == GRAPH_TRUTH)
        return snapshot->scene.kind == KIND_NETWORK ? "true" : "reference";
    return role == GRAPH_PARTIAL ? "partial" : width > 11 ? "thresholded" : "thresh.";
}

static void write_verdict(Pen *pen, int width, Style style, Verdict verdict)
{
    static const char *const NAMES[] = {"undefined", "fragmented", "small world",
                                        "clustered", "random",     "other"};
    static const char *const SHORT_NAMES[] = {"–",      "fragm.", "small w.",
                                              "clust.", "random", "other"};
    pen_right(pen, width, style,
              width_of(NAMES[verdict]) < width ? NAMES[verdict] : SHORT_NAMES[verdict]);
}

static void write_index(Pen *pen, int width, Style style, double value, double spread)
{
    char cell[CELL_SIZE] = "";
    if (!isnan(value) && !isnan(spread) && width >= 12)
        snprintf(cell, sizeof cell, spread < 10 ? " ±%.2f" : " ±%.0f", spread);
    if (*cell && spread < 0.0095)
        snprintf(cell, sizeof cell, " ±.%03.0f", 1000 * spread);
    pen_right(pen, width - width_of(cell), style, digits_of(value, 2).text);
    pen_left(pen, width_of(cell), INK_DIM, cell);
}

static bool is_false_small_world(const Snapshot *snapshot, const Table *table, GraphRole role)
{
    const Judgement *direct = &snapshot->graphs[table->roles[0]].judgement;
    return snapshot->graphs[role].judgement.indices.verdict == VERDICT_SMALL_WORLD &&
           direct->indices.verdict != VERDICT_SMALL_WORLD;
}

static void write_judged(const Ui *ui, Pen *pen, const Table *table, GraphRole role, Row row)
{
    const Judgement *judgement = &ui->snapshot->graphs[role].judgement;
    const SmallWorld *indices = &judgement->indices;
    const Style style = fresh_style(ui, judgement->freshness, INK_PLAIN);
    const Style verdict =
        is_false_small_world(ui->snapshot, table, role) ? INK_INDIRECT : INK_PLAIN;
    if (judgement->freshness == FRESHNESS_NONE)
        pen_right(pen, table->column, INK_DIM, "…");
    else if (row == ROW_GAMMA)
        write_index(pen, table->column, style, indices->gamma, indices->gamma_spread);
    else if (row == ROW_LAMBDA)
        write_index(pen, table->column, style, indices->lambda, indices->lambda_spread);
    else if (row == ROW_SIGMA)
        write_index(pen, table->column, style, indices->sigma, indices->sigma_spread);
    else
        write_verdict(pen, table->column,
                      fresh_style(ui, judgement->freshness, verdict | STYLE_BOLD),
                      indices->verdict);
}

static void write_count(Pen *pen, int width, Style style, size_t count)
{
    char cell[CELL_SIZE];
    snprintf(cell, sizeof cell, "%zu", count);
    pen_right(pen, width, count ? style : INK_DIM, cell);
}

static void write_cell(const Ui *ui, Pen *pen, const Table *table, GraphRole role, Row row)
{
    const ShownGraph *graph = &ui->snapshot->graphs[role];
    const Metrics *metrics = &graph->metrics;
    const int width = table->column;
    if (row == ROW_HEADING)
        pen_right(pen, width, role == table->roles[0] ? INK_FOUND : INK_DIM,
                  role_name(ui->snapshot, role, width));
    else if (row == ROW_LINKS || row == ROW_COMPONENTS)
        write_count(pen, width, INK_PLAIN, row == ROW_LINKS ? metrics->links : metrics->components);
    else if (row == ROW_FALSE)
        write_count(pen, width, INK_INDIRECT, graph->tally.indirect);
    else if (row == ROW_MISSED)
        write_count(pen, width, INK_MISSED, graph->tally.missed);
    else if (row >= ROW_GAMMA)
        write_judged(ui, pen, table, role, row);
    else
        pen_right(pen, width, INK_PLAIN,
                  digits_of(row == ROW_CLUSTERING    ? metrics->clustering
                            : row == ROW_PATH_LENGTH ? metrics->path_length
                                                     : metrics->transitivity,
                            3)
                      .text);
}

typedef struct {
    const char *brief, *full;
    Style style;
} Conclusion;

static Conclusion conclude(const Snapshot *snapshot, const Table *table)
{
    const ShownGraph *kept = &snapshot->graphs[GRAPH_BIVARIATE];
    const SmallWorld *seen = &kept->judgement.indices;
    const Judgement *direct = &snapshot->graphs[table->roles[0]].judgement;
    const char *problem = text_string(&snapshot->problems[PANE_SMALL_WORLD]);
    if (*problem || kept->judgement.freshness == FRESHNESS_NONE ||
        direct->freshness == FRESHNESS_NONE)
        return (Conclusion){problem, problem, INK_DIM};
    if (kept->tally.indirect + kept->tally.unresolved + kept->tally.missed == 0)
        return (Conclusion){"Exactly the direct links are kept.",
                            "The threshold keeps exactly the direct links.", INK_FOUND};
    if (seen->verdict == VERDICT_FRAGMENTED)
        return (Conclusion){"In parts, so L leaves pairs out.",
                            "The thresholded network falls into parts, so L leaves many pairs out.",
                            INK_DIM};
    if (seen->verdict == direct->indices.verdict)
        return (Conclusion){"The same verdict, with other links.",
                            "The verdict is the same, though the links are not.", INK_DIM};
    if (seen->verdict != VERDICT_SMALL_WORLD || kept->tally.indirect == 0)
        return (Conclusion){"The threshold changes the verdict.",
                            "The thresholded network gets another verdict than the direct one.",
                            INK_WARNING};
    if (table->roles[0] != GRAPH_TRUTH)
        return (Conclusion){"The partial links do not show it.",
                            "A doubtful small world: the partial network does not show it.",
                            INK_INDIRECT};
    return (Conclusion){"False: indirect links add triangles.",
                        "A false small world: indirect links close triangles that the true network "
                        "lacks.",
                        INK_INDIRECT};
}

static void draw_conclusion(Ui *ui, Rect area, const Table *table)
{
    const Conclusion conclusion = conclude(ui->snapshot, table);
    const Judgement *judgement = &ui->snapshot->graphs[GRAPH_BIVARIATE].judgement;
    const Style style = fresh_style(ui, judgement->freshness, conclusion.style);
    const int rows = prose_rows(area.width, conclusion.full);
    Pen pen = pen_at(&ui->canvas, area, 0);
    if (judgement->freshness != FRESHNESS_NONE && judgement->indices.reason)
        pen_format(&pen, INK_DIM, "– undefined: %s", judgement->indices.reason);
    else if (rows <= area.height)
        prose_draw(&ui->canvas, area, rows < area.height, style, conclusion.full);
    else
        pen_write(&pen, style, conclusion.brief);
}

/* Bars for γ and λ on one scale, where 1 is a random graph. */
static void draw_gauges(Ui *ui, Rect area, const Table *table)
{
    enum { NAME = 14, VALUE = 6 };
    double fullest = 3;
    for (int i = 0; i < table->count; i++) {
        const SmallWorld *indices = &ui->snapshot->graphs[table->roles[i]].judgement.indices;
        fullest = fmax(fullest, ceil(fmax(indices->gamma, indices->lambda)));
    }
    for (int row = 0; row < 2 * table->count; row++) {
        const GraphRole role = table->roles[row % table->count];
        const Judgement *judgement = &ui->snapshot->graphs[role].judgement;
        const bool gamma = row < table->count;
        const double value = gamma ? judgement->indices.gamma : judgement->indices.lambda;
        Pen pen = pen_at(&ui->canvas, area, row + !gamma);
        pen_write(&pen, INK_DIM, row % table->count ? "  " : gamma ? "γ " : "λ ");
        pen_left(&pen, NAME - 2, INK_DIM, role_name(ui->snapshot, role, NAME));
        if (judgement->freshness == FRESHNESS_NONE)
            continue;
        const Style style = fresh_style(ui, judgement->freshness,
                                        role == GRAPH_BIVARIATE ? INK_INDIRECT : INK_FOUND);
        pen_left(&pen, VALUE, INK_PLAIN, digits_of(value, 2).text);
        pen_bar(&pen, pen_room(&pen), style, value / fullest, false);
    }
}

static const char *label_of(const Canvas *canvas, const Table *table, Row row)
{
    static const char *const SPELLED[] = {"gamma", "lambda", "sigma"};
    if (canvas->glyphs == GLYPHS_ASCII && row >= ROW_GAMMA && row <= ROW_SIGMA)
        return SPELLED[row - ROW_GAMMA];
    return table->label == LONG_LABEL ? ROWS[row].long_label : ROWS[row].label;
}

static void describe(const Snapshot *snapshot, Text *caption)
{
    static const char *const MODELS[] = {"random", "rewired", "pipeline"};
    const Settings *settings = &snapshot->scene.settings;
    if (settings->nulls == 0)
        text_append(caption, "nulls are off");
    else
        text_format(caption, "%.0f %s nulls", settings->nulls, MODELS[settings->null_model]);
    if (snapshot->graphs[GRAPH_BIVARIATE].judgement.freshness != FRESHNESS_CURRENT)
        text_append(caption, "…");
}

void small_world_draw(Ui *ui, PaneId pane, Rect area, Text *caption)
{
    (void)pane;
    area = rect_inset(area, area.width > 30, 0);
    const Table table = table_of(ui->snapshot, area.width);
    const Rect whole = area;
    describe(ui->snapshot, caption);
    for (Row row = 0; row < ROW_COUNT; row++) {
        if (whole.height < ROWS[row].room[table.count == GRAPH_ROLES])
            continue;
        Pen pen = pen_at(&ui->canvas, rect_cut_top(&area, 1), 0);
        pen_left(&pen, table.label, INK_DIM, label_of(&ui->canvas, &table, row));
        for (int column = 0; column < table.count; column++)
            write_cell(ui, &pen, &table, table.roles[column], row);
    }
    const int gauges = 2 * table.count + 1;
    Rect beside = {whole.x, whole.y + 1, whole.width, area.y - whole.y - 1};
    rect_cut_left(&beside, table.label + table.count * table.column + GAUGE_GAP);
    if (beside.width >= GAUGE_WIDTH && beside.height >= gauges) {
        draw_gauges(ui, beside, &table);
    } else if (area.height > gauges + CONCLUSION_ROWS) {
        rect_cut_top(&area, 1);
        draw_gauges(ui, rect_cut_top(&area, gauges), &table);
    }
    draw_conclusion(ui, area, &table);
}
