#include "linklens/io/square.h"

#include "linklens/base/memory.h"

#include <math.h>
#include <string.h>

enum { R_WRITE_COLUMNS = 5 };

static bool has_constant_diagonal(const double *values, size_t n)
{
    for (size_t i = 0; i < n; i++)
        if (values[i * n + i] != values[0] && !(isnan(values[i * n + i]) && isnan(values[0])))
            return false;
    return true;
}

/* Symmetric, a triangle, or so near to either that it cannot be observations. */
static bool is_plainly_matrix(const double *values, size_t n, const Balance *balance)
{
    return balance->uneven == 0 || balance->nonzero[0] == 0 || balance->nonzero[1] == 0 ||
           3 * balance->uneven <= balance->pairs || has_constant_diagonal(values, n);
}

static size_t count_shared(const Names *one, const Names *other)
{
    size_t shared = 0;
    for (uint32_t i = 0; i < one->count; i++)
        shared += names_find(other, one->items[i]) != NO_NODE;
    return shared;
}

/* The names above a matrix and beside it; either may be empty. */
typedef struct {
    size_t first; /* the column where the numbers start */
    size_t label; /* the column of the names beside it; past the last if there is none */
    Names above, beside;
} Margins;

static bool read_trailer_names(Task *task, Span trailer, size_t count, Names *names)
{
    Text name = {0};
    bool ok = true;
    for (span_take_line(&trailer); ok && trailer.start < trailer.end && names->count < count;) {
        const Span line = span_take_line(&trailer);
        text_clear(&name);
        text_append_bytes(&name, line.start, span_length(line));
        ok = text_complete(task, &name) && names_add(task, names, text_string(&name));
    }
    text_free(&name);
    return ok;
}

static bool read_margins(const Reading *reading, const Grid *grid, Margins *margins)
{
    const Layout *layout = grid->layout;
    size_t first = margins->first;
    if (grid->trailer.start)
        return read_trailer_names(reading->task, grid->trailer, grid->rows, &margins->above);
    if (margins->label < grid->columns &&
        !grid_row_names(reading, grid, margins->label, &margins->beside))
        return false;
    if (!layout || !layout->header.start)
        return true;
    Grid heading = {.layout = layout, .columns = first + grid->rows};
    if (layout->triangle) {
        /* Its header may lack the corner, or name a node more than it has rows. */
        const Span corner = cells_at(layout->header, layout->header_separator, 0).text;
        heading.columns = cells_filled(layout->header, layout->header_separator);
        first = first && (heading.columns > grid->rows || !span_length(corner));
    }
    return grid_column_names(reading, &heading, first, &margins->above);
}

/* Rows in another order than the columns, as a pivot table may have them. */
static bool align_rows(const Reading *reading, Square *square, Margins *margins)
{
    const size_t n = square->n;
    bool aligned = true;
    for (size_t i = 0; i < n; i++)
        aligned &= names_find(&margins->above, margins->beside.items[i]) == i;
    double *spare = aligned ? NULL : memory_zeroed(reading->task, n, sizeof *spare);
    if (!spare)
        return aligned;
    for (double *column = square->values; column < square->values + n * n; column += n) {
        for (size_t i = 0; i < n; i++)
            spare[names_find(&margins->above, margins->beside.items[i])] = column[i];
        memcpy(column, spare, n * sizeof *spare);
    }
    free(spare);
    names_free(&margins->beside);
    square->balance = square_weigh(square->values, n);
    return READING_NOTE(reading, "put the rows in the order of the columns");
}

static bool lacks_diagonal(const Square *square, const Margins *margins)
{
    const size_t n = square->n;
    bool ones = true, zeros = n > 2, bounded = square->balance.largest <= 1;
    for (size_t i = 0; i < n; i++) {
        const double last = square->values[i * n + i];
        ones &= last == 1;
        zeros &= last == 0;
        bounded &= fabs(last) <= 1;
    }
    if (isnan(square->values[0]) || ones)
        return false;
    if (margins->above.count && margins->beside.count &&
        names_find(&margins->above, margins->beside.items[0]) <= 1)
        return names_find(&margins->above, margins->beside.items[0]) == 1;
    if (margins->above.count)
        return margins->above.count == n + 1;
    const bool needs_one =
        square->has_kind && (square->kind == KIND_COVARIANCE || square->kind == KIND_PRECISION);
    return !zeros && bounded && !needs_one;
}

/* Moves a triangle one row down, under a diagonal of missing values. */
static bool add_diagonal(const Reading *reading, Square *square, Margins *margins)
{
    const size_t old = square->n, n = old + 1;
    double *values = memory_aligned(reading->task, n * n, sizeof *values);
    if (!values)
        return false;
    for (size_t column = 0; column < n; column++)
        for (size_t row = 0; row < n; row++)
            values[column * n + row] = row > column ? square->values[column * old + row - 1] : NAN;
    free(square->values);
    square->values = values;
    square->n = n;
    square->balance = square_weigh(values, n);
    Names names = {0};
    bool ok =
        !margins->beside.count ||
        names_add(reading->task, &names, margins->above.count ? margins->above.items[0] : "1");
    for (uint32_t i = 0; ok && i < margins->beside.count; i++)
        ok = names_add(reading->task, &names, margins->beside.items[i]);
    names_free(&margins->beside);
    margins->beside = names;
    return ok &&
           READING_NOTE(reading,
                        "the triangle lacks its diagonal (--as covariance says that it has one)");
}

static bool is_worded(const Grid *grid, const Margins *margins)
{
    return margins->label < grid->columns && grid_is_text(grid, margins->label);
}

/* Row labels in words are preferred: R mangles a header, and printed tables number it. */
static bool take_names(const Reading *reading, bool worded, size_t n, Margins *margins)
{
    Names *names = margins->beside.count == n && (worded || margins->above.count != n)
                       ? &margins->beside
                       : &margins->above;
    if (names->count != n)
        return names_number(reading->task, &reading->dataset->names, (uint32_t)n);
    reading->dataset->names = *names;
    *names = (Names){0};
    return true;
}

static bool check_cells(const Reading *reading, const Grid *grid, size_t first)
{
    for (size_t column = first; column < first + grid->rows; column++) {
        if (isinf(grid_column(grid, column)[column - first]))
            return TASK_FAIL(
                reading->task,
                "the diagonal is infinite, as that of Fisher's z is; save the tanh of the matrix");
        if (!grid_check_column(reading, grid, column))
            return false;
    }
    return !grid->short_row ||
           READING_FAIL(reading, grid->short_row, 0, "this row of the matrix is too short");
}

static void find_kind(const Reading *reading, const Grid *grid, size_t first, Square *square)
{
    Span trailer = grid->trailer;
    Cell corner = {trailer.start ? span_take_line(&trailer) : trailer, false};
    Headings headings = grid->layout && first ? layout_headings(grid->layout) : (Headings){0};
    headings_next(&headings, &corner);
    const Caption caption = caption_read(corner.text);
    square->has_kind = reading->settings.has_kind || caption.has_kind;
    square->kind = reading->settings.has_kind ? reading->settings.kind : caption.kind;
    square->samples =
        grid->layout && isnan(caption.samples) ? grid->layout->samples : caption.samples;
}

static bool adopt(const Reading *reading, Grid *grid, Square *square, Margins *margins)
{
    const size_t n = square->n, first = margins->first;
    const bool framed =
        margins->above.count == n && count_shared(&margins->above, &margins->beside) == n;
    const bool triangle = grid->layout && grid->layout->triangle;
    const bool worded = is_worded(grid, margins);
    /* Rows and columns that are merely numbered alike prove nothing. */
    if (!square->has_kind && !triangle && !(framed && worded) &&
        !is_plainly_matrix(grid_column(grid, first), n, &square->balance))
        return true;
    if (!check_cells(reading, grid, first))
        return false;
    if (first)
        memmove(grid->values, grid_column(grid, first), n * n * sizeof(double));
    square->values = grid->values;
    grid->values = NULL;
    if (triangle && lacks_diagonal(square, margins)) {
        if (!add_diagonal(reading, square, margins))
            return false;
    } else if (framed && !triangle && !align_rows(reading, square, margins)) {
        return false;
    }
    return take_names(reading, worded, square->n, margins);
}

/* R's write() folds a matrix into rows of five. */
static bool unfold(const Reading *reading, const Grid *grid, Square *square)
{
    const Layout *layout = grid->layout;
    if (!layout || layout->header.start || layout->dialect.separator != ' ' ||
        grid->columns != R_WRITE_COLUMNS)
        return true;
    const size_t n = (size_t)sqrt((double)(grid->rows * R_WRITE_COLUMNS));
    if (n < 3 || n * n + R_WRITE_COLUMNS <= grid->rows * R_WRITE_COLUMNS)
        return true;
    double *values = memory_aligned(reading->task, n * n, sizeof *values);
    if (!values)
        return false;
    for (size_t i = 0; i < n * n; i++)
        values[i] = grid_column(grid, i % R_WRITE_COLUMNS)[i / R_WRITE_COLUMNS];
    const Balance balance = square_weigh(values, n);
    if (balance.uneven || !balance.pairs || 2 * balance.valued[0] < n * (n - 1) ||
        isinf(balance.largest)) {
        free(values);
        return true;
    }
    *square = (Square){n, values, balance, square->has_kind, square->kind, square->samples};
    return names_number(reading->task, &reading->dataset->names, (uint32_t)n) &&
           READING_NOTE(
               reading,
               "unfolded rows of five values, as R's write makes them, into a symmetric matrix");
}

/* A square of numbers, perhaps after an index, with any columns of text on either side. */
static bool find_margins(const Grid *grid, Margins *margins)
{
    size_t end = grid->columns;
    while (end > grid->rows && grid_is_text(grid, end - 1))
        end--;
    if (end < grid->rows || grid->rows < 2)
        return false;
    const size_t first = margins->first = end - grid->rows;
    margins->label = first ? 0 : end;
    for (size_t column = 1; column < first; column++) {
        if (!grid_is_text(grid, column))
            return false;
        margins->label = grid_is_text(grid, margins->label) ? margins->label : column;
    }
    return (first == 0 || grid->layout) && !grid_is_text(grid, first);
}

bool square_find(const Reading *reading, Grid *grid, Square *square)
{
    Margins margins = {0};
    const bool fits = find_margins(grid, &margins);
    find_kind(reading, grid, fits ? margins.first : 0, square);
    if (reading_asks(reading, KIND_OBSERVATIONS))
        return true;
    if ((!fits || grid->short_row) && !unfold(reading, grid, square))
        return false;
    if (!fits || square->values)
        return square->values || !square->has_kind ||
               TASK_FAIL(reading->task,
                         "--as %s needs a square matrix, and this has %zu row%s of %zu columns",
                         KIND_NAMES[square->kind], grid->rows, plural(grid->rows), grid->columns);
    square->n = grid->rows;
    square->balance = square_weigh(grid_column(grid, margins.first), square->n);
    const bool ok = read_margins(reading, grid, &margins) && adopt(reading, grid, square, &margins);
    names_free(&margins.above);
    names_free(&margins.beside);
    return ok;
}
