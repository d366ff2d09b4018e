#include "linklens/io/layout.h"

#include "linklens/base/memory.h"
#include "linklens/io/edge_list.h"

#include <math.h>
#include <string.h>

#define NO_ROW SIZE_MAX

/* What a row of the preview holds. */
typedef struct {
    size_t cells, nonempty;
    size_t filled, valued; /* up to the last cell that is not empty, and not missing */
    size_t numbers, texts; /* in the numeric columns */
    size_t damaged;        /* of those texts, the ones like "12 kg", "<0.1" or "about 3" */
    size_t whole, quoted;  /* of those numbers */
    bool rising, counting; /* from each number to the next: at all, and by one */
    double first;          /* number */
    ValueKind leading;     /* the first cell */
} Shape;

typedef struct {
    const Reading *reading;
    Layout *layout;
    Preview preview;
    Shape shapes[PREVIEW_ROWS];
    int *votes; /* for each column, the later rows' numbers less their texts */
    size_t voting_columns, numeric_columns;
} Survey;

static void add_number(Shape *shape, Cell cell, double value, double *last)
{
    if (shape->numbers++ == 0)
        shape->first = value;
    shape->rising &= shape->numbers == 1 || value > *last;
    shape->counting &= shape->numbers == 1 || value == *last + 1;
    shape->whole += value == floor(value) && !span_contains(cell.text, ".");
    shape->quoted += cell.quoted;
    *last = value;
}

static bool is_damaged_number(Span text)
{
    const char *word = memrchr(text.start, ' ', span_length(text));
    const bool full_width = span_starts(text, "\xEF\xBC");
    return full_width || strchr("0123456789<>~", *text.start) ||
           (word && word + 1 < text.end && strchr("0123456789", word[1]));
}

static Shape measure(const Survey *survey, Span row, char separator)
{
    Shape shape = {.rising = true, .counting = true, .leading = VALUE_MISSING};
    Cells cells = {row, separator};
    double value, last = 0;
    for (Cell cell; cells_next(&cells, &cell);) {
        const size_t column = shape.cells++;
        const ValueKind kind = cell_value(cell, survey->layout->dialect.mark, &value);
        shape.leading = column == 0 ? kind : shape.leading;
        shape.nonempty += span_length(cell.text) > 0;
        shape.filled = span_length(cell.text) ? shape.cells : shape.filled;
        shape.valued = kind != VALUE_MISSING ? shape.cells : shape.valued;
        if (column < survey->voting_columns && survey->votes[column] < 0)
            continue;
        shape.texts += kind == VALUE_TEXT;
        shape.damaged += kind == VALUE_TEXT && is_damaged_number(cell.text);
        if (value_is_number(kind))
            add_number(&shape, cell, value, &last);
    }
    return shape;
}

static void measure_all(Survey *survey)
{
    for (size_t i = 0; i < survey->preview.count; i++)
        survey->shapes[i] =
            measure(survey, survey->preview.rows[i].text, survey->layout->dialect.separator);
}

/* The commonest number of cells in the later rows, less the columns that no row fills. */
static size_t usual_width(const Survey *survey)
{
    const size_t count = survey->preview.count;
    size_t width = 0, most = 0, filled = 0, weighted = 0;
    for (size_t i = count / 2; i < count; i++) {
        size_t alike = 0;
        for (size_t j = count / 2; j < count; j++)
            alike += survey->shapes[j].cells == survey->shapes[i].cells;
        if (alike > most || (alike == most && survey->shapes[i].cells > width)) {
            most = alike;
            width = survey->shapes[i].cells;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const Shape *shape = &survey->shapes[i];
        filled = shape->filled > filled ? shape->filled : filled;
        weighted += shape->filled == 3 && shape->numbers > 0;
    }
    if (width == 2 && 5 * weighted > count &&
        survey->shapes[0].numbers) /* links, of which only some have a weight */
        return 3;
    if (count == 2 && survey->shapes[0].numbers > width)
        return survey->shapes[0].filled;
    return filled < width ? filled : width;
}

static bool judge_columns(Survey *survey)
{
    const Dialect dialect = survey->layout->dialect;
    const size_t width = survey->layout->width;
    survey->votes = memory_zeroed(survey->reading->task, width, sizeof *survey->votes);
    if (!survey->votes)
        return false;
    survey->voting_columns = width;
    for (size_t i = survey->preview.count / 2; i < survey->preview.count; i++) {
        Cells cells = {survey->preview.rows[i].text, dialect.separator};
        Cell cell;
        /* A footnote has no say. */
        for (size_t column = 0; survey->shapes[i].nonempty > (survey->shapes[i].numbers == 0) &&
                                column < width && cells_next(&cells, &cell);
             column++) {
            double value;
            const ValueKind kind = cell_value(cell, dialect.mark, &value);
            survey->votes[column] += value_is_number(kind) - (kind == VALUE_TEXT);
        }
    }
    for (size_t column = 0; column < width; column++)
        survey->numeric_columns += survey->votes[column] > 0;
    survey->layout->labelled = survey->votes[0] < 0;
    return true;
}

/* The top row of a lower triangle that reaches the end of the preview, or a footnote there. */
static size_t find_triangle(const Survey *survey)
{
    const Shape *shapes = survey->shapes;
    size_t last = survey->preview.count - 1;
    while (last > 0 && shapes[last].numbers == 0)
        last--;
    size_t top = last;
    const size_t labels = shapes[last].leading == VALUE_TEXT;
    while (top > 0 && shapes[top - 1].valued + 1 == shapes[top].valued &&
           shapes[top - 1].numbers + 1 >= shapes[top].numbers && shapes[top - 1].valued > 0 &&
           (labels || shapes[top - 1].numbers > 0))
        top--;
    return top < last && shapes[top].valued <= labels + 1 ? top : NO_ROW;
}

static bool is_data(const Survey *survey, const Shape *shape)
{
    /* A row like "time,1,2,3" names its columns. */
    const bool led_by_name = shape->leading == VALUE_TEXT && !survey->layout->labelled;
    return shape->numbers > shape->texts && !led_by_name;
}

static bool spans_table(const Survey *survey, const Shape *shape)
{
    const size_t width = survey->layout->width;
    return shape->filled + 1 >= width && shape->nonempty >= (width > 1 ? 2 : 1) &&
           2 * shape->nonempty >= width &&
           (shape->filled <= width || survey->layout->dialect.separator != ' ');
}

/* The header that pandas gives to columns without names. */
static bool counts_from_zero(const Survey *survey, size_t row)
{
    Cells cells = {survey->preview.rows[row].text, survey->layout->dialect.separator};
    size_t count = 0;
    double value;
    for (Cell cell; cells_next(&cells, &cell); count++)
        if (cell_value(cell, '.', &value) != VALUE_NUMBER || value != (double)count)
            return false;
    return row == 0 && count > 1;
}

static bool is_header(const Survey *survey, size_t row)
{
    const Shape *shape = &survey->shapes[row];
    /* Where only an index is numeric, the header shows by leaving the cell above it empty. */
    const bool above_index =
        survey->numeric_columns == 1 && survey->votes[0] > 0 && shape->leading == VALUE_MISSING;
    return (spans_table(survey, shape) && (shape->texts > 0 || above_index) &&
            !is_data(survey, shape)) ||
           (survey->layout->labelled && counts_from_zero(survey, row));
}

/* A title or a row of units may be as wide as the header. Of equals, the first is the header. */
static int header_merit(const Survey *survey, size_t row)
{
    const Shape *shape = &survey->shapes[row];
    Cells cells = {survey->preview.rows[row].text, survey->layout->dialect.separator};
    bool repeats = false, bracketed = false;
    Span last = {0};
    for (Cell cell; cells_next(&cells, &cell); last = cell.text) {
        repeats |= span_length(last) && span_equal(last, cell.text);
        bracketed |= span_starts(cell.text, "(") || span_starts(cell.text, "[");
    }
    return 2 * (shape->filled == survey->layout->width) + (shape->nonempty + 1 >= shape->filled) +
           (shape->numbers == 0) - 2 * repeats - 2 * bracketed;
}

/* Below a header, a row with any trace of numbers is data, and its faults are errors. */
static bool has_numbers(const Shape *shape)
{
    return shape->numbers > 0 || (shape->damaged > 0 && shape->damaged == shape->texts);
}

/* The best of the last run of headers above the data. */
static size_t find_text_header(const Survey *survey)
{
    size_t best = NO_ROW;
    for (size_t i = 0; i < survey->preview.count; i++) {
        const Shape *shape = &survey->shapes[i];
        if (best != NO_ROW && has_numbers(shape) && !survey->preview.rows[i].after_blank &&
            spans_table(survey, shape))
            break;
        if (!is_header(survey, i) && is_data(survey, shape) && spans_table(survey, shape) &&
            (best != NO_ROW || shape->cells >= survey->layout->width ||
             shape->numbers + 1 == shape->nonempty + (shape->leading != VALUE_TEXT)))
            break;
        if (is_header(survey, i) &&
            (best == NO_ROW || survey->preview.rows[i].after_blank || !is_header(survey, i - 1) ||
             header_merit(survey, i) > header_merit(survey, best)))
            best = i;
    }
    return best;
}

/* Lines above that are narrower than the table are titles; below a header they are data. */
static size_t find_data(const Survey *survey, size_t header)
{
    for (size_t i = header + 1; i < survey->preview.count; i++) {
        const Shape *shape = &survey->shapes[i];
        const bool wide = spans_table(survey, shape) ||
                          (shape->cells >= survey->layout->width && shape->nonempty >= 2);
        const bool all_missing = shape->texts == 0 && shape->nonempty >= 2;
        if ((is_data(survey, shape) || all_missing) && (header != NO_ROW || wide))
            return i;
        if (header != NO_ROW && has_numbers(shape))
            return i;
    }
    return header + 1;
}

/* Whether a row of numbers is a header: pandas' 0,1,2, years, or an atlas's region numbers. */
static bool is_numeric_header(const Survey *survey, size_t row)
{
    const size_t count = survey->preview.count, width = survey->layout->width;
    const Shape *shape = &survey->shapes[row];
    if (row + 1 >= count || shape->numbers < 2 || shape->nonempty + 1 < shape->filled)
        return false;
    Shape rest = {0};
    size_t led = 0;
    for (size_t i = row + 1; i < count; i++) {
        rest.numbers += survey->shapes[i].numbers;
        rest.whole += survey->shapes[i].whole;
        rest.quoted += survey->shapes[i].quoted;
        led += survey->shapes[i].leading != VALUE_MISSING;
    }
    const Span corner =
        cells_at(survey->preview.rows[row].text, survey->layout->dialect.separator, 0).text;
    const bool has_corner = shape->leading == VALUE_MISSING && led == count - row - 1;
    if ((shape->quoted == shape->numbers && 2 * rest.quoted < rest.numbers) ||
        (survey->layout->labelled &&
         (has_corner || heading_is_index(corner) || span_is_any(corner, KIND_NAMES))))
        return true;
    if (shape->whole < shape->numbers || !shape->rising)
        return false;
    const bool square = survey->preview.whole && count - row == shape->numbers;
    if (has_corner || shape->cells + 1 == width || (10 * rest.whole <= rest.numbers && !square))
        return true;
    const bool framed = survey->preview.whole && count - row == shape->numbers + 1;
    return shape->counting && !square &&
           (shape->first == 0 || shape->numbers > 5 || (framed && shape->numbers > 3) ||
            (survey->layout->labelled && shape->first > 1000));
}

static void find_comment_header(const Survey *survey, Span comment)
{
    Layout *layout = survey->layout;
    comment = span_trimmed(comment);
    while (span_starts(comment, "#") || span_starts(comment, "%"))
        comment.start++;
    const char separators[] = {layout->dialect.separator, '\t', ',', 0};
    for (const char *separator = separators; *separator && !layout->header.start; separator++) {
        const Shape shape = measure(survey, comment, *separator);
        if (shape.filled == layout->width && shape.whole == shape.numbers && shape.rising) {
            layout->header = comment;
            layout->header_separator = *separator;
            layout->header_is_comment = true;
        }
    }
}

/* In a table of names alone, only the words can tell a header. */
static size_t find_first_pair(const Survey *survey)
{
    const size_t width = survey->layout->width;
    for (size_t i = 0; i < survey->preview.count; i++) {
        const Shape *shape = &survey->shapes[i];
        const bool fits =
            shape->cells == width ||
            (shape->cells == width + 1 && shape->numbers == 1 && i == 0 &&
             !survey->preview.rows[1].after_blank) ||
            (shape->filled == width && width > 1) ||
            edge_list_is_header(survey->preview.rows[i].text, survey->layout->dialect.separator);
        if (fits && shape->nonempty >= (width > 1 ? 2 : 1))
            return i;
    }
    return 0;
}

static void find_rows(Survey *survey, size_t *header, size_t *data)
{
    Layout *layout = survey->layout;
    const ReadSettings *settings = &survey->reading->settings;
    *header = NO_ROW;
    if (layout->triangle) {
        layout->width = survey->shapes[*data].valued;
        layout->labelled = survey->shapes[*data + 1].leading == VALUE_TEXT;
        /* The first row of a triangle without its diagonal may hold nothing but missing values. */
        *data -= *data > 0 && survey->shapes[*data - 1].valued == 0;
        if (*data > 0 && survey->shapes[*data - 1].nonempty >= 2 &&
            (!survey->preview.whole ||
             (survey->shapes[*data - 1].nonempty + 1 >= survey->preview.count - *data &&
              survey->shapes[*data - 1].nonempty <= survey->preview.count - *data + 2)))
            *header = *data - 1;
    } else if (survey->numeric_columns == 0) {
        *data = find_first_pair(survey);
        if (counts_from_zero(survey, *data) ||
            edge_list_is_header(survey->preview.rows[*data].text, layout->dialect.separator))
            *header = (*data)++;
    } else {
        *header = find_text_header(survey);
        *data = find_data(survey, *header);
        layout->header_is_numeric = *header == NO_ROW && settings->header == SWITCH_AUTO &&
                                    is_numeric_header(survey, *data);
        if (layout->header_is_numeric)
            *header = (*data)++;
    }
    if (settings->has_skip && (*header != NO_ROW || settings->header != SWITCH_AUTO) &&
        !(layout->triangle && *header != NO_ROW)) {
        *data = *data > 0 ? *data : 1;
        *header = 0;
    }
    if (settings->header == SWITCH_ON && *header == NO_ROW)
        *header = *data > 0 && layout->triangle ? *data - 1 : (*data)++;
    if (settings->header == SWITCH_OFF && *header != NO_ROW) {
        *data = *header;
        *header = NO_ROW;
    }
}

/* "164" or "N = 164", else NAN. */
static double sample_size(const Survey *survey, size_t row)
{
    Span text = span_trimmed(survey->preview.rows[row].text);
    while (span_length(text) && strchr(",;", text.end[-1]))
        text.end--;
    if (span_starts(text, "n"))
        for (text.start++; span_length(text) && strchr(" \t=:,;", *text.start);)
            text.start++;
    double size;
    cell_value((Cell){text, false}, '.', &size);
    return size >= 3 && size < 1e15 && size == floor(size) ? size : NAN;
}

static bool note_passed_rows(const Survey *survey, size_t header, size_t data)
{
    const Reading *reading = survey->reading;
    Mentions titles = {0}, extras = {0};
    for (size_t i = 0; i < data && i < survey->preview.count; i++) {
        char line[TEXT_NUMBER_SIZE];
        snprintf(line, sizeof line, "line %zu",
                 reading_line(reading, survey->preview.rows[i].text.start));
        if (i == header)
            continue;
        if (!isnan(sample_size(survey, i)))
            survey->layout->samples = sample_size(survey, i);
        mentions_add(i < header ? &titles : &extras, line);
    }
    const bool ok =
        mentions_note(reading, &titles, "passed over, as standing above the table", " (--skip)");
    return mentions_note(reading, &extras, "passed over, as a units row or a second header", "") &&
           ok;
}

static bool settle(Survey *survey, size_t header, size_t data)
{
    Layout *layout = survey->layout;
    const Preview *preview = &survey->preview;
    if (data >= preview->count ||
        (preview->count == 1 && survey->numeric_columns == 0 && layout->width > 3))
        return TASK_FAIL(survey->reading->task, "there is a header but no data below it");
    layout->body = (Span){preview->rows[data].text.start, survey->reading->text.end};
    if (header == NO_ROW) {
        if (preview->rows[data].comment.start && survey->reading->settings.header != SWITCH_OFF &&
            !layout->triangle)
            find_comment_header(survey, preview->rows[data].comment);
        return note_passed_rows(survey, header, data);
    }
    const Shape *shape = &survey->shapes[header];
    layout->header = preview->rows[header].text;
    if (data == header + 1) /* rows that start with # may be data */
        layout->body.start = layout->header.end;
    size_t filled = 0;
    for (size_t i = data; i < preview->count; i++)
        filled += survey->shapes[i].filled == layout->width;
    layout->header_is_short = !layout->triangle && shape->filled + 1 == layout->width &&
                              shape->cells == shape->filled && filled > 0;
    if (!layout->triangle && shape->filled > layout->width)
        layout->width = shape->filled;
    return note_passed_rows(survey, header, data);
}

bool layout_find(const Reading *reading, Layout *layout)
{
    Survey *survey = memory_zeroed(reading->task, 1, sizeof *survey);
    *layout = (Layout){.samples = NAN};
    if (!survey)
        return false;
    survey->reading = reading;
    survey->layout = layout;
    bool ok = dialect_find(reading, &survey->preview, &layout->dialect);
    if (ok) {
        measure_all(survey);
        layout->header_separator = layout->dialect.separator;
        layout->width = usual_width(survey);
        size_t header,
            data = reading_asks(reading, KIND_OBSERVATIONS) || edge_list_is_named(reading)
                       ? NO_ROW
                       : find_triangle(survey);
        layout->triangle = data != NO_ROW;
        ok = judge_columns(survey);
        if (ok) {
            measure_all(survey);
            find_rows(survey, &header, &data);
            ok = settle(survey, header, data);
        }
    }
    free(survey->votes);
    free(survey);
    return ok;
}
