#include "linklens/io/columns.h"

#include "linklens/base/memory.h"

#include <math.h>

enum { TILE = 32 };

typedef enum { ROLE_VARIABLE, ROLE_TEXT, ROLE_INDEX } Role;

/* With 0 for `step`, by any amount. */
static bool rises(const Grid *grid, size_t column, double step)
{
    const double *values = grid_column(grid, column);
    size_t rows = grid->rows;
    rows -= rows > 3 && isnan(values[rows - 1]); /* beside a totals row */
    for (size_t row = 1; row < rows; row++)
        if (step > 0 ? values[row] != values[row - 1] + step : !(values[row] > values[row - 1]))
            return false;
    return rows > 2;
}

/* `leading`: no variable stands to its left. */
static Role role_of(const Grid *grid, size_t column, const Cell *heading, bool leading)
{
    static const char *const DATES[] = {"date", "datetime", "timestamp", NULL};
    static const char *const TIMES[] = {"t",      "time",    "times", "time (s)",
                                        "time_s", "seconds", "year",  NULL};
    if (grid_is_text(grid, column) || (heading && span_is_any(heading->text, DATES)))
        return ROLE_TEXT;
    if (!leading)
        return ROLE_VARIABLE;
    const bool named = heading && heading_is_index(heading->text);
    const bool timed = heading && span_is_any(heading->text, TIMES) && rises(grid, column, 0);
    return named || timed || rises(grid, column, 1) ? ROLE_INDEX : ROLE_VARIABLE;
}

static Role *find_roles(const Reading *reading, const Grid *grid)
{
    Role *roles = memory_zeroed(reading->task, grid->columns, sizeof *roles);
    Headings headings = grid->layout ? layout_headings(grid->layout) : (Headings){0};
    Role *guessed = NULL;
    size_t variables = 0;
    for (size_t column = 0; roles && column < grid->columns; column++) {
        Cell heading;
        const bool headed = headings_next(&headings, &heading);
        roles[column] = role_of(grid, column, headed ? &heading : NULL, variables == 0);
        variables += roles[column] == ROLE_VARIABLE;
        if (roles[column] == ROLE_INDEX && headed && !heading_is_index(heading.text))
            guessed = &roles[column];
    }
    if (guessed && variables == 1) /* then it must be the other variable */
        *guessed = ROLE_VARIABLE;
    return roles;
}

/* SPSS prints three rows for each variable of a correlation matrix. */
static bool check_shape(const Reading *reading, const Grid *grid)
{
    Span top = reading->text;
    top.end = span_length(top) > 4096 ? top.start + 4096 : top.end;
    if (span_contains(top, "Sig. (2-tailed)") || span_contains(top, "ROWTYPE_"))
        return TASK_FAIL(reading->task, "this is a table of SPSS statistics; keep only its rows of "
                                        "correlations, with one column of names");
    return !grid->short_row ||
           READING_FAIL(reading, grid->short_row, 0,
                        "this row has fewer than the table's %zu cells, and spaces cannot show "
                        "which are missing; write NA for them",
                        grid->columns);
}

static bool transpose(const Reading *reading, Grid *grid, const Role *roles, size_t *origin)
{
    Task *task = reading->task;
    Names *names = &reading->dataset->names;
    size_t first = 0, end = grid->columns;
    while (first < end && roles[first] != ROLE_VARIABLE)
        first++;
    while (end > first && roles[end - 1] == ROLE_TEXT)
        end--;
    for (size_t column = first; column < end; column++)
        if (!grid_check_column(reading, grid, column))
            return false;
    size_t label = 0;
    while (label + 1 < first && roles[label] != ROLE_TEXT)
        label++;
    if (!(first && grid->layout ? grid_row_names(reading, grid, label, names)
                                : names_number(task, names, (uint32_t)grid->rows)))
        return false;
    const size_t rows = end - first;
    double *values = memory_aligned(task, rows * grid->rows, sizeof *values);
    if (!values)
        return false;
    for (size_t top = 0; top < rows; top += TILE)
        for (size_t column = 0; column < grid->rows; column++)
            for (size_t row = top; row < top + TILE && row < rows; row++)
                values[column * rows + row] = grid_column(grid, first + row)[column];
    const size_t passed = grid->columns - rows;
    grid_free(grid);
    grid->values = values;
    grid->columns = grid->rows;
    grid->rows = rows;
    grid->empty_rows = 0;
    *origin = first;
    return (!passed || READING_NOTE(reading, "took %zu column%s for labels, not observations",
                                    passed, plural(passed))) &&
           choice_relabel(reading, names);
}

/* Labels or, without a header, numbers are for the variables. The other columns go by position. */
static bool relabel_variables(const Reading *reading, const Role *roles)
{
    Names *names = &reading->dataset->names, labels = {0}, merged = {0};
    size_t variables = 0;
    for (uint32_t i = 0; i < names->count; i++)
        variables += roles[i] == ROLE_VARIABLE;
    bool ok = reading->settings.labels ? choice_read_labels(reading, variables, &labels)
                                       : names_number(reading->task, &labels, (uint32_t)variables);
    for (uint32_t i = 0, next = 0; ok && i < names->count; i++) {
        char position[TEXT_NUMBER_SIZE];
        snprintf(position, sizeof position, "column %u", i + 1);
        ok = names_add(reading->task, &merged,
                       roles[i] == ROLE_VARIABLE ? labels.items[next++] : position);
    }
    names_free(&labels);
    names_free(names);
    *names = merged;
    return ok;
}

static bool note_header(const Reading *reading, const Grid *grid)
{
    const Layout *layout = grid->layout;
    const Names *names = &reading->dataset->names;
    if (!layout || reading->settings.labels)
        return true;
    if (!layout->header.start)
        return reading->settings.header == SWITCH_OFF ||
               READING_NOTE(reading,
                            "found no header, so the columns are numbered (--header, --labels)");
    Mentions renamed = {0};
    Headings headings = layout_headings(layout);
    Text scratch = {0};
    Cell cell;
    for (uint32_t i = 0; i < names->count && headings_next(&headings, &cell); i++)
        if (names_find(names, cell_name(cell, &scratch)) < i)
            mentions_add(&renamed, names->items[i]);
    text_free(&scratch);
    return mentions_note(reading, &renamed, "gave repeated names a suffix", "") &&
           (!(layout->header_is_numeric || layout->header_is_comment) ||
            READING_NOTE(reading, "took the %s on line %zu for the columns' names (--header)",
                         layout->header_is_numeric ? "numbers" : "comment",
                         reading_line(reading, layout->header.start)));
}

static bool drop_others(const Reading *reading, const Grid *grid, const Role *roles,
                        Choice *choices)
{
    Mentions texts = {0}, indexes = {0};
    bool ok = true;
    for (size_t column = 0; ok && column < grid->columns; column++) {
        const char *name = reading->dataset->names.items[column];
        const bool overruled = choices[column] == CHOICE_WANTED && !grid_is_text(grid, column);
        if (choices[column] == CHOICE_DROPPED)
            continue;
        if (roles[column] == ROLE_VARIABLE || overruled) {
            ok = grid_check_column(reading, grid, column);
            continue;
        }
        mentions_add(roles[column] == ROLE_TEXT ? &texts : &indexes, name);
        choices[column] = CHOICE_DROPPED;
    }
    ok &= mentions_note(reading, &texts, "left out as text or dates", "");
    return mentions_note(reading, &indexes, "left out as an index", " (--columns keeps it)") && ok;
}

Choice *columns_choose(const Reading *reading, Grid *grid, size_t *origin)
{
    const ReadSettings *settings = &reading->settings;
    Names *names = &reading->dataset->names;
    Role *roles = check_shape(reading, grid) ? find_roles(reading, grid) : NULL;
    const bool headed = grid->layout && grid->layout->header.start;
    bool ok = roles;
    if (ok && settings->transpose)
        ok = transpose(reading, grid, roles, origin);
    else if (ok)
        ok = grid_column_names(reading, grid, 0, names) && note_header(reading, grid) &&
             ((headed && !settings->labels) || relabel_variables(reading, roles));
    Choice *choices = ok ? choice_make(reading, names) : NULL;
    if (choices && !settings->transpose && !drop_others(reading, grid, roles, choices)) {
        free(choices);
        choices = NULL;
    }
    free(roles);
    return choices;
}
