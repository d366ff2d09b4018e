#include "linklens/io/grid.h"

#include "linklens/base/memory.h"

#include <math.h>

enum { MATRICES_NEEDED = 3 };

void grid_free(Grid *grid)
{
    free(grid->values);
    free(grid->strays);
    grid->values = NULL;
    grid->strays = NULL;
}

bool grid_fits(const Reading *reading, double rows, double columns)
{
    const ReadSettings *settings = &reading->settings;
    const double nodes = settings->transpose ? rows : columns;
    if (nodes > MAX_NODES + 1 && !settings->columns && !settings->drop)
        return TASK_FAIL(reading->task,
                         "%.15g %s are past the limit of %d nodes and would need %.3g GB; see "
                         "--transpose and --columns",
                         nodes, settings->transpose ? "rows" : "columns", MAX_NODES,
                         MATRICES_NEEDED * nodes * nodes * sizeof(double) / 1e9);
    return memory_fits(reading->task, (1 + settings->transpose) * rows * columns * sizeof(double),
                       "the table");
}

static Span first_stray_row(const Grid *grid, size_t column)
{
    Span rest = {grid->strays[column].first_row, grid->body.end}, row = {0};
    if (rest.start)
        grid_take_row(grid, &rest, &row);
    return row;
}

bool grid_is_text(const Grid *grid, size_t column)
{
    const size_t texts = grid->strays ? grid->strays[column].texts : 0;
    size_t numbers = 0;
    for (size_t row = 0; texts && row < grid->rows; row++)
        numbers += isnan(grid_column(grid, column)[row]) == 0;
    if (texts == 0 || column == 0)
        return texts > 0 && texts >= numbers;
    return texts >= 4 * numbers && 2 * grid->strays[column].other_marks < texts;
}

static bool check_array_column(const Reading *reading, const Grid *grid, size_t column)
{
    for (size_t row = 0; row < grid->rows; row++)
        if (isinf(grid_column(grid, column)[row]))
            return TASK_FAIL(reading->task, "row %zu, column %zu: the value is infinite", row + 1,
                             column + 1);
    return true;
}

bool grid_check_column(const Reading *reading, const Grid *grid, size_t column)
{
    if (!grid->strays)
        return check_array_column(reading, grid, column);
    const Span row = first_stray_row(grid, column);
    if (!row.start)
        return true;
    const Dialect dialect = grid->layout->dialect;
    const Cell cell = cells_at(row, dialect.separator, column);
    double value;
    const char *cause =
        "is not a number; correct it, write NA, or leave the column out with --drop";
    if (cell_value(cell, dialect.mark, &value) == VALUE_INFINITE)
        cause = "is infinite; correct it, write NA, or leave the column out with --drop";
    else if (cell_has_other_mark(cell, dialect.mark))
        cause = "has another decimal mark than the rest; see --decimal and --drop";
    else if (label_is_summary(cell.text, true))
        cause = "marks a totals row among the data; remove that row";
    else if (!grid->layout->header.start && row.start == grid->body.start)
        cause = "is not a number; if this row names the columns, say --header on";
    return READING_FAIL(reading, cell.text.start, column + 1, "\"%.*s\" %s", SPAN_SHOWN(cell.text),
                        cause);
}

const char *grid_place(const Reading *reading, const Grid *grid, size_t row, size_t column,
                       char place[PLACE_SIZE])
{
    Span rest = grid->body, text = grid->body;
    for (size_t i = 0; grid->layout && i <= row; i++)
        grid_take_row(grid, &rest, &text);
    snprintf(place, PLACE_SIZE, "%s %zu, column %zu", grid->layout ? "line" : "row",
             grid->layout ? reading_line(reading, text.start) : row + 1, column + 1);
    return place;
}

static bool add_name(Task *task, Names *names, Cell cell, Text *scratch)
{
    if (span_length(cell.text)) {
        const char *name = cell_name(cell, scratch);
        return text_complete(task, scratch) && names_add(task, names, name);
    }
    char position[TEXT_NUMBER_SIZE];
    snprintf(position, sizeof position, "%zu", (size_t)names->count + 1);
    return names_add(task, names, position);
}

bool grid_column_names(const Reading *reading, const Grid *grid, size_t first, Names *names)
{
    Headings headings = grid->layout ? layout_headings(grid->layout) : (Headings){0};
    Text scratch = {0};
    bool ok = true;
    for (size_t column = 0; ok && column < grid->columns; column++) {
        Cell cell = {0};
        headings_next(&headings, &cell);
        if (column == 0 && cell.text.start && !span_length(cell.text))
            cell.text = span_of("(unnamed)");
        ok = column < first || add_name(reading->task, names, cell, &scratch);
    }
    text_free(&scratch);
    return ok;
}

bool grid_row_names(const Reading *reading, const Grid *grid, size_t column, Names *names)
{
    Text scratch = {0};
    bool ok = true;
    for (Span rest = grid->body, row; ok && grid_take_row(grid, &rest, &row);) {
        ok = add_name(reading->task, names, cells_at(row, grid->layout->dialect.separator, column),
                      &scratch);
        file_view_release(&reading->view, row.start, row.end);
    }
    text_free(&scratch);
    return ok;
}
