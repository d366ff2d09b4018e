/* A window on the matrix: bivariate values above the diagonal, and partial values below. */
#include "linklens/app/figure_parts.h"
#include "linklens/app/handlers.h"

enum { WIDEST_NAME = 10, ENTRY_COLUMNS = 2, FRAME_ROWS = 2 };

typedef struct {
    uint32_t first[2];
    double limit;
} MatrixFigure;

/* The window moves only as far as the cursor pushes it, but centres on one that jumps. */
static uint32_t scroll(uint32_t first, uint32_t count, uint32_t cursor, uint32_t nodes)
{
    if (cursor + 1 < first || cursor > first + count)
        first = cursor > count / 2 ? cursor - count / 2 : 0;
    else if (cursor < first || cursor == first + count)
        first = cursor < first ? cursor : first + 1;
    return first + count > nodes ? nodes - count : first;
}

static void place_window(const Subject *subject, MatrixFigure *figure, Heat *heat)
{
    const uint32_t nodes = subject->overview->nodes;
    heat->gutter = 1 + (int)fmin((double)names_width(subject->overview->names), WIDEST_NAME);
    const int across = (subject->columns - heat->gutter) / ENTRY_COLUMNS;
    const int room[2] = {subject->rows - FRAME_ROWS,
                         subject->slide ? subject->rows - FRAME_ROWS : across};
    heat->cursor[0] = subject->pair.a;
    heat->cursor[1] = subject->pair.b;
    for (size_t side = 0; side < 2; side++) {
        heat->count[side] = (uint32_t)fmax(1, fmin(room[side], nodes));
        heat->first[side] = figure->first[side] =
            scroll(figure->first[side], heat->count[side], heat->cursor[side], nodes);
    }
}

static void fill_names(const Subject *subject, Plot *plot, Heat *heat)
{
    char *const *names = subject->overview->names->items;
    for (size_t side = 0; side < 2; side++) {
        heat->names[side] = plot_allocate(plot, heat->count[side], sizeof(char *));
        for (uint32_t i = 0; heat->names[side] && i < heat->count[side]; i++)
            heat->names[side][i] = plot_text(plot, "%s", names[heat->first[side] + i]);
    }
}

static void fill_values(const Subject *subject, Plot *plot, Heat *heat)
{
    double *value = heat->values =
        plot_allocate(plot, (size_t)heat->count[0] * heat->count[1], sizeof(double));
    for (uint32_t row = heat->first[0]; value && row < heat->first[0] + heat->count[0]; row++)
        for (uint32_t column = heat->first[1]; column < heat->first[1] + heat->count[1]; column++)
            *value++ = row == column  ? NAN
                       : row < column ? scores_value(&subject->overview->scores, row, column)
                                      : results_partial(subject->results, column, row);
}

static void describe(const Subject *subject, void *state, Plot *plot)
{
    const Overview *overview = subject->overview;
    MatrixFigure *figure = state;
    Heat *heat = &plot_add_panel(plot, PANEL_HEAT)->heat;
    place_window(subject, figure, heat);
    fill_names(subject, plot, heat);
    fill_values(subject, plot, heat);
    heat->limit = figure->limit =
        axis_steady_end(figure->limit, figure_greatest_strength(overview));
    heat->above = plot_text(plot, "◥ %s", overview->value_name);
    heat->below = overview->directed ? "◣ weight" : "◣ partial";

    const PairFacts facts = results_pair(subject->results, subject->pair.a, subject->pair.b);
    char above[TICK_LABEL_SIZE], below[TICK_LABEL_SIZE];
    plot->caption =
        plot_text(plot, "%s ◥ %s ◣ %s", figure_pair_name(plot, subject),
                  plot_number(facts.bivariate, above), plot_number(facts.partial, below));
    plot->title = plot_text(plot, "Each pair's %s and %s", overview->value_name,
                            overview->directed ? "weight" : "partial value");
    plot->subtitle =
        plot_text(plot, "%s · %u of %u nodes", overview->source, heat->count[0], overview->nodes);
}

const FigureMethod MATRIX_FIGURE = {sizeof(MatrixFigure), 1, 150 + FRAME_ROWS,
                                    .describe = describe};
