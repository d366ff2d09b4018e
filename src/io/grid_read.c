/* One quick pass cuts the body into blocks of known rows; the pool then parses each block straight
 * into its place in the columns. */
#include "linklens/io/grid.h"

#include "linklens/base/memory.h"
#include "linklens/base/pool.h"
#include "linklens/io/number.h"

#include <math.h>
#include <string.h>

enum { BLOCK_BYTES = 1 << 18, BLOCK_ROWS = 16, FOOTER_ROWS = 16, MOST_VALUES_A_BYTE = 16 };

typedef struct {
    const char *start;
    size_t first_row;
} Block;

typedef struct {
    const Reading *reading;
    Grid *grid;
    Block *blocks;
    size_t block_count, block_capacity;
    Span last_rows[FOOTER_ROWS]; /* a ring */
    size_t comments, headers, totals;
    const char *first_total;
    const char *_Atomic long_row;
    _Atomic size_t blocks_done;
    atomic_bool grouped;
} Parse;

static void keep_earliest(const char *_Atomic *earliest, const char *at)
{
    const char *known = atomic_load_explicit(earliest, memory_order_relaxed);
    while ((!known || at < known) && !atomic_compare_exchange_weak(earliest, &known, at))
        continue;
}

static bool is_total(const Grid *grid, Span row)
{
    return grid->skips_totals && (*row.start > '9' || *row.start <= '"') &&
           label_is_summary(cells_at(row, grid->layout->dialect.separator, 0).text, false);
}

bool grid_take_row(const Grid *grid, Span *rest, Span *row)
{
    while (rest->start < rest->end) {
        cells_take_row(rest, grid->layout->dialect.separator, row);
        if (layout_role(grid->layout, *row) == ROW_DATA && !is_total(grid, *row))
            return true;
    }
    return false;
}

static bool is_heading(const Layout *layout, Span label)
{
    Headings headings = layout_headings(layout);
    Cell cell;
    for (size_t i = 0; headings_next(&headings, &cell); i++)
        if ((i > 0 || layout->triangle) && span_equal(cell.text, label))
            return true;
    return false;
}

/* In a matrix, a variable called Total has a row too. */
static bool has_total_heading(const Layout *layout)
{
    Headings headings = layout_headings(layout);
    for (Cell cell; layout->labelled && headings_next(&headings, &cell);)
        if (label_is_summary(cell.text, false))
            return true;
    return false;
}

static bool add_row(Parse *parse, Span row)
{
    Grid *grid = parse->grid;
    const Block *last = parse->block_count ? &parse->blocks[parse->block_count - 1] : NULL;
    if (!last ||
        (row.start - last->start >= BLOCK_BYTES && grid->rows - last->first_row >= BLOCK_ROWS)) {
        Task *task = parse->reading->task;
        if (last)
            file_view_release(&parse->reading->view, last->start, row.start);
        if (!task_progress(task, "reading", -1) ||
            !memory_reserve(task, &parse->blocks, &parse->block_capacity, parse->block_count + 1,
                            sizeof(Block)))
            return false;
        parse->blocks[parse->block_count++] = (Block){row.start, grid->rows};
    }
    parse->last_rows[grid->rows++ % FOOTER_ROWS] = row;
    return true;
}

static bool find_rows(Parse *parse)
{
    Grid *grid = parse->grid;
    const char separator = grid->layout->dialect.separator;
    size_t empty_rows = 0;
    for (Span rest = grid->body, row; rest.start < rest.end;) {
        const char *unclosed = cells_take_row(&rest, separator, &row);
        if (unclosed)
            return READING_FAIL(parse->reading, unclosed,
                                cells_filled((Span){row.start, unclosed + 1}, separator),
                                "a quote is never closed");
        const RowRole role = layout_role(grid->layout, row);
        parse->comments += role == ROW_COMMENT;
        parse->headers += role == ROW_HEADER;
        empty_rows += role == ROW_BLANK && grid->rows && separator != ' ' &&
                      memchr(row.start, separator, span_length(row));
        if (role != ROW_DATA)
            continue;
        if (is_total(grid, row)) {
            parse->first_total = parse->totals++ ? parse->first_total : row.start;
            continue;
        }
        grid->empty_rows = empty_rows;
        if (!add_row(parse, row))
            return false;
    }
    return true;
}

/* A row of statistics, or a remark: words where the table has numbers. */
static bool is_footer(const Grid *grid, Span row)
{
    const Layout *layout = grid->layout;
    Cells cells = {row, layout->dialect.separator};
    size_t numbers = 0, texts = 0, count = 0;
    bool summary = false;
    double value;
    for (Cell cell; cells_next(&cells, &cell); count++) {
        const ValueKind kind = cell_value(cell, layout->dialect.mark, &value);
        if (count == 0 && is_heading(layout, cell.text))
            return false;
        summary |= numbers == 0 && label_is_summary(cell.text, true);
        numbers += value_is_number(kind);
        texts += kind == VALUE_TEXT;
    }
    const bool sentence = layout->dialect.separator == ' ' && texts > numbers &&
                          count != layout->width && !layout->triangle;
    return (summary && !layout->triangle) || (texts > 0 && numbers == 0) || sentence;
}

static bool drop_footers(Parse *parse)
{
    Grid *grid = parse->grid;
    Span last = {0};
    size_t dropped = 0;
    while (dropped < FOOTER_ROWS && dropped + 1 < grid->rows &&
           is_footer(grid, parse->last_rows[(grid->rows - dropped - 1) % FOOTER_ROWS]))
        last = parse->last_rows[(grid->rows - ++dropped) % FOOTER_ROWS];
    if (dropped == 0 || dropped == FOOTER_ROWS || dropped + 1 == grid->rows)
        return true;
    grid->rows -= dropped;
    grid->body.end = last.start;
    return READING_NOTE(parse->reading, "left out %zu footer or summary row%s, from line %zu: %.*s",
                        dropped, plural(dropped), reading_line(parse->reading, last.start),
                        SPAN_SHOWN(last));
}

/* Printed correlation tables put a dash on the diagonal. */
static bool is_diagonal_dash(const Grid *grid, Cell cell, size_t row, size_t column)
{
    static const char *const DASHES[] = {"-", "--", "–", "—", NULL};
    return grid->columns - grid->rows <= 1 && row + grid->columns == column + grid->rows &&
           span_is_any(cell.text, DASHES);
}

static double parse_cell(Parse *parse, Cell cell, const char *row_start, size_t row, size_t column)
{
    double value;
    const ValueKind kind = cell_value(cell, parse->grid->layout->dialect.mark, &value);
    if (kind == VALUE_GROUPED)
        atomic_store_explicit(&parse->grouped, true, memory_order_relaxed);
    if (kind >= VALUE_INFINITE && !is_diagonal_dash(parse->grid, cell, row, column)) {
        Strays *strays = &parse->grid->strays[column];
        atomic_fetch_add_explicit(&strays->texts, kind == VALUE_TEXT, memory_order_relaxed);
        if (kind == VALUE_TEXT && cell_has_other_mark(cell, parse->grid->layout->dialect.mark))
            atomic_fetch_add_explicit(&strays->other_marks, 1, memory_order_relaxed);
        keep_earliest(&strays->first_row, row_start);
    }
    return value;
}

static void parse_row(Parse *parse, Span text, size_t row)
{
    Grid *grid = parse->grid;
    const Dialect dialect = grid->layout->dialect;
    const char separator = dialect.separator, other = (char)(separator == ' ' ? '\t' : separator);
    /* A decimal comma between commas is quoted, and so takes the slow way. */
    const char mark = (char)(dialect.mark == separator ? 0 : dialect.mark);
    const size_t rows = grid->rows, columns = grid->columns;
    const char *at = text.start;
    double *value = grid->values + row;
    size_t column = 0;
    for (; at && column < columns; column++, value += rows) {
        while (at < text.end && *at == ' ')
            at++;
        const char *after = number_scan(at, text.end, mark, value);
        if (after && !isinf(*value) &&
            (after == text.end || *after == separator || *after == other)) {
            at = after < text.end ? after + 1 : NULL;
            continue;
        }
        Cells cells = {{at, text.end}, separator};
        Cell cell;
        if (!cells_next(&cells, &cell))
            break;
        *value = parse_cell(parse, cell, text.start, row, column);
        at = cells.rest.start;
    }
    if (column == columns && at && cells_filled((Span){at, text.end}, separator))
        keep_earliest(&parse->long_row, text.start);
    if (column < columns && separator == ' ' && !grid->layout->triangle)
        keep_earliest(&grid->short_row, text.start);
    for (; column < columns; column++)
        grid_column(grid, column)[row] = NAN;
}

static void parse_block(void *context, size_t item, __attribute__((unused)) unsigned lane)
{
    Parse *parse = context;
    const Block *block = &parse->blocks[item];
    const double done = (double)parse->blocks_done++ / (double)parse->block_count;
    if (!task_progress(parse->reading->task, "reading", done))
        return;
    const size_t end = item + 1 < parse->block_count ? block[1].first_row : SIZE_MAX;
    Span rest = {block->start, parse->grid->body.end}, text;
    for (size_t row = block->first_row;
         row < end && row < parse->grid->rows && grid_take_row(parse->grid, &rest, &text); row++)
        parse_row(parse, text, row);
    file_view_release(&parse->reading->view, block->start, rest.start);
}

static bool allocate(const Parse *parse)
{
    Grid *grid = parse->grid;
    Task *task = parse->reading->task;
    const Layout *layout = grid->layout;
    grid->columns = layout->triangle ? grid->rows + layout->labelled : layout->width;
    const double rows = (double)grid->rows, columns = (double)grid->columns;
    if (!grid_fits(parse->reading, rows, columns))
        return false;
    if (rows * columns > MOST_VALUES_A_BYTE * (double)span_length(parse->reading->text))
        return TASK_FAIL(task, "most rows are far shorter than the table's %zu columns",
                         grid->columns);
    grid->values = memory_aligned(task, grid->rows * grid->columns, sizeof(double));
    grid->strays = memory_zeroed(task, grid->columns, sizeof *grid->strays);
    return grid->values && grid->strays;
}

static bool report(const Parse *parse)
{
    const Reading *reading = parse->reading;
    const Grid *grid = parse->grid;
    if (parse->long_row) {
        Span rest = {parse->long_row, grid->body.end}, row = {0};
        grid_take_row(grid, &rest, &row);
        return READING_FAIL(reading, row.start, grid->columns + 1,
                            "this row has %zu cells, and the table has %zu columns; check its "
                            "quotes and --separator",
                            cells_filled(row, grid->layout->dialect.separator), grid->columns);
    }
    return (!parse->comments ||
            READING_NOTE(reading, "passed over %zu comment line%s among the data", parse->comments,
                         plural(parse->comments))) &&
           (!parse->headers || READING_NOTE(reading, "passed over %zu repeat%s of the header",
                                            parse->headers, plural(parse->headers))) &&
           (!parse->totals ||
            READING_NOTE(reading, "left out %zu totals row%s, from line %zu", parse->totals,
                         plural(parse->totals), reading_line(reading, parse->first_total))) &&
           (!grid->empty_rows || READING_NOTE(reading, "passed over %zu empty row%s among the data",
                                              grid->empty_rows, plural(grid->empty_rows))) &&
           (!parse->grouped ||
            READING_NOTE(reading, "read numbers such as %s as thousands (--decimal)",
                         grid->layout->dialect.mark == '.' ? "1,234" : "1.234"));
}

bool grid_read(const Reading *reading, const Layout *layout, Grid *grid)
{
    *grid = (Grid){.layout = layout, .body = layout->body};
    grid->skips_totals = !layout->triangle && !has_total_heading(layout);
    Parse parse = {.reading = reading, .grid = grid};
    bool ok = find_rows(&parse) && drop_footers(&parse) && allocate(&parse);
    if (ok)
        pool_run(reading->task->pool, parse.block_count, parse_block, &parse);
    ok = ok && task_alive(reading->task) && report(&parse);
    free(parse.blocks);
    return ok;
}
