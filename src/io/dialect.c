#include "linklens/io/dialect.h"

#include <string.h>

enum { PREVIEW_BYTES = 1 << 17, LEAST_ROWS = 12 };

/* Excel obeys a first line such as "sep=;". */
static char take_declared_separator(Span *rest)
{
    Span after = *rest;
    const Span line = span_take_line(&after);
    if (span_length(line) != strlen("sep=;") || !span_starts(line, "sep="))
        return 0;
    *rest = after;
    return line.end[-1];
}

static void take_preview(Span rest, Preview *preview)
{
    PreviewRow next = {0};
    size_t bytes = 0;
    preview->count = 0;
    while (rest.start < rest.end && preview->count < PREVIEW_ROWS &&
           (bytes < PREVIEW_BYTES || preview->count < LEAST_ROWS)) {
        cells_take_row(&rest, 0, &next.text);
        if (cells_are_blank(next.text)) {
            next.after_blank = true;
        } else if (cells_are_comment(next.text)) {
            next.comment = span_length(span_trimmed(next.text)) > 1 ? next.text : next.comment;
        } else {
            bytes += span_length(next.text);
            preview->rows[preview->count++] = next;
            next = (PreviewRow){0};
        }
    }
    preview->whole = rest.start == rest.end;
}

typedef struct {
    size_t split_rows, numbers, texts;
    size_t quotes, commas; /* texts that hold one, outside quotes */
} Trial;

static bool is_number_either_way(Cell cell)
{
    double value;
    return cell_value(cell, '.', &value) <= VALUE_GROUPED ||
           (span_length(cell.text) && cell.text.end[-1] != ',' &&
            cell_value(cell, ',', &value) <= VALUE_GROUPED);
}

static void count_cell(Cell cell, Trial *trial)
{
    double value;
    if (is_number_either_way(cell)) {
        trial->numbers++;
    } else if (cell_value(cell, '.', &value) == VALUE_TEXT) {
        trial->texts++;
        trial->quotes += !cell.quoted && span_contains(cell.text, "\"");
        trial->commas += !cell.quoted && span_contains(cell.text, ",");
    }
}

static Trial try_separator(const Preview *preview, char separator)
{
    Trial trial = {0};
    for (size_t i = preview->count / 2; i < preview->count; i++) {
        Cells cells = {preview->rows[i].text, separator};
        size_t count = 0;
        for (Cell cell; cells_next(&cells, &cell); count++)
            count_cell(cell, &trial);
        trial.split_rows += count > 1;
    }
    return trial;
}

/* A later separator wins if it respects quotes better, or turns text into numbers. */
static bool beats(char separator, const Trial *trial, char best, const Trial *leader)
{
    if (trial->quotes != leader->quotes)
        return trial->quotes < leader->quotes;
    if (2 * trial->numbers <= trial->split_rows || trial->split_rows < leader->split_rows)
        return false;
    if (separator != ' ')
        return trial->numbers > leader->numbers &&
               (trial->texts < leader->texts || trial->split_rows > leader->split_rows ||
                leader->numbers == 0);
    /* Spaces also stand in names and between thousands, and commas may all be decimal marks. */
    const bool mostly_numbers =
        trial->numbers > trial->texts && trial->numbers >= leader->numbers + 2 * trial->split_rows;
    return (best == ',' && (trial->commas == 0 || mostly_numbers)) ||
           (best == '\t' && trial->texts < leader->texts && trial->numbers > leader->numbers);
}

static char find_separator(const Preview *preview)
{
    const Span last = preview->rows[preview->count - 1].text;
    if (last.end[-1] == '}' && span_contains(last, " {")) /* an edge list by networkx */
        return ' ';
    char best = 0;
    Trial leader = {0};
    for (const char *separator = "\t;,| "; *separator; separator++) {
        const Trial trial = try_separator(preview, *separator);
        const bool splits_half = 2 * trial.split_rows >= preview->count - preview->count / 2;
        if (splits_half && (!best || beats(*separator, &trial, best, &leader))) {
            best = *separator;
            leader = trial;
        }
    }
    if (!best)
        return ',';
    return best;
}

/* Cells that are numbers by one mark alone, and those like 1,234 that either mark can read. */
typedef struct {
    size_t by_point, by_comma, whole, doubtful;
    Span example;
} Marks;

static void count_marks(Cell cell, Marks *marks)
{
    double value;
    const ValueKind point = cell_value(cell, '.', &value), comma = cell_value(cell, ',', &value);
    marks->by_point += value_is_number(point) && !value_is_number(comma);
    marks->by_comma += value_is_number(comma) && !value_is_number(point);
    marks->whole += point == VALUE_NUMBER && comma == VALUE_NUMBER;
    if (value_is_number(point) && value_is_number(comma) && point != comma && !marks->doubtful++)
        marks->example = cell.text;
}

static bool find_mark(const Reading *reading, const Preview *preview, Dialect *dialect)
{
    static const char *const ANSWERS[] = {"decimal point", "decimal comma", NULL};
    Marks marks = {0};
    for (size_t i = 0; i < preview->count; i++) {
        Cells cells = {preview->rows[i].text, dialect->separator};
        for (Cell cell; cells_next(&cells, &cell);)
            count_marks(cell, &marks);
    }
    const char usual = dialect->separator == ';' ? ',' : '.';
    dialect->mark = usual;
    if (marks.by_point != marks.by_comma) {
        dialect->mark = marks.by_comma > marks.by_point ? ',' : '.';
    } else if (marks.doubtful && dialect->separator != ',') {
        dialect->mark = span_contains(marks.example, ",") ? ',' : '.';
        if (dialect->mark != usual && marks.whole)
            return reading_ask(reading, ANSWERS, "line %zu: %.*s may have decimals or thousands",
                               reading_line(reading, marks.example.start),
                               SPAN_SHOWN(marks.example));
    }
    return dialect->mark == '.' || marks.by_comma + marks.doubtful == 0 ||
           READING_NOTE(reading, "commas in numbers are decimal marks (--decimal)");
}

bool dialect_find(const Reading *reading, Preview *preview, Dialect *dialect)
{
    const ReadSettings *settings = &reading->settings;
    Span rest = reading->text;
    for (size_t i = 0; i < settings->skip && rest.start < rest.end; i++)
        span_take_line(&rest);
    const char declared = take_declared_separator(&rest);
    take_preview(rest, preview);
    if (preview->count == 0)
        return TASK_FAIL(reading->task, "there are no data%s",
                         settings->skip ? " below the lines that --skip leaves out" : "");
    *dialect = (Dialect){settings->separator, settings->mark};
    if (!dialect->separator)
        dialect->separator = declared;
    if (!dialect->separator)
        dialect->separator = find_separator(preview);
    return dialect->mark || find_mark(reading, preview, dialect);
}
