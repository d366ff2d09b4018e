/* Telling titles, the header, units and the first row of data apart. */
#include "linklens/io/survey.h"

#include "linklens/io/edge_list.h"

static bool is_data(const Survey *survey, const Shape *shape)
{
    /* A row like "time,1,2,3" names its columns. */
    const bool led_by_name = shape->leading == VALUE_TEXT && !survey->labelled;
    return shape->numbers > shape->texts && !led_by_name;
}

static bool spans_table(const Survey *survey, const Shape *shape)
{
    const size_t width = survey->width;
    return shape->filled + 1 >= width && shape->nonempty >= (width > 1 ? 2 : 1) &&
           2 * shape->nonempty >= width &&
           (shape->filled <= width || survey->dialect.separator != ' ');
}

/* The header that pandas gives to columns without names. */
static bool counts_from_zero(const Survey *survey, size_t row)
{
    Cells cells = {survey->preview.rows[row].text, survey->dialect.separator};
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
    /* pandas calls a column of values without a name 0. */
    if (shape->numbers == 1 && shape->first == 0 &&
        edge_list_is_header(survey->preview.rows[row].text, survey->dialect.separator))
        return true;
    return (spans_table(survey, shape) && (shape->texts > 0 || above_index) &&
            !is_data(survey, shape)) ||
           (survey->labelled && counts_from_zero(survey, row));
}

/* A title or a row of units may be as wide as the header. Of equals, the first is the header. */
static int header_merit(const Survey *survey, size_t row)
{
    const Shape *shape = &survey->shapes[row];
    Cells cells = {survey->preview.rows[row].text, survey->dialect.separator};
    bool repeats = false, bracketed = false;
    Span last = {0};
    for (Cell cell; cells_next(&cells, &cell); last = cell.text) {
        repeats |= span_length(last) && span_equal(last, cell.text);
        bracketed |= span_starts(cell.text, "(") || span_starts(cell.text, "[");
    }
    return 2 * (shape->filled == survey->width) + (shape->nonempty + 1 >= shape->filled) +
           (shape->numbers == 0) - 2 * repeats - 2 * bracketed;
}

/* Below a header, a row with any trace of numbers is data, and its faults are errors. */
static bool has_numbers(const Shape *shape)
{
    return shape->numbers > 0 || (shape->damaged > 0 && shape->damaged == shape->texts);
}

/* No header can come after this row. */
static bool begins_data(const Survey *survey, size_t row, bool below_header)
{
    const Shape *shape = &survey->shapes[row];
    if (!spans_table(survey, shape))
        return false;
    if (below_header && has_numbers(shape) && !survey->preview.rows[row].after_blank)
        return true;
    return is_data(survey, shape) && !is_header(survey, row) &&
           (below_header || shape->cells >= survey->width || shape->numbers == shape->nonempty);
}

/* The best of the last run of headers above the data. */
static size_t find_text_header(const Survey *survey)
{
    size_t best = NO_ROW;
    for (size_t i = 0; i < survey->preview.count && !begins_data(survey, i, best != NO_ROW); i++) {
        const bool starts_run =
            best == NO_ROW || survey->preview.rows[i].after_blank || !is_header(survey, i - 1);
        if (is_header(survey, i) &&
            (starts_run || header_merit(survey, i) > header_merit(survey, best)))
            best = i;
    }
    return best;
}

/* Lines above that are narrower than the table are titles; below a header they are data. */
static size_t find_data(const Survey *survey, size_t header)
{
    for (size_t i = header + 1; i < survey->preview.count; i++) {
        const Shape *shape = &survey->shapes[i];
        const bool wide =
            spans_table(survey, shape) || (shape->cells >= survey->width && shape->nonempty >= 2);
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
    static const char *const LABELS[] = {"name",    "label",   "variable", "gene", "region", "roi",
                                         "country", "subject", "sample",   "date", "time",   NULL};
    const size_t count = survey->preview.count, width = survey->width;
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
    const Span corner = cells_at(survey->preview.rows[row].text, survey->dialect.separator, 0).text;
    const bool has_corner = shape->leading == VALUE_MISSING && led == count - row - 1;
    if ((shape->quoted == shape->numbers && 2 * rest.quoted < rest.numbers) ||
        (survey->labelled && (has_corner || heading_is_index(corner) ||
                              caption_read(corner).has_kind || span_is_any(corner, LABELS))))
        return true;
    if (shape->whole < shape->numbers || !shape->rising) /* the bins above a table of counts */
        return shape->rising && shape->numbers > 3 && rest.whole == rest.numbers;
    const bool square = survey->preview.whole && count - row == shape->numbers;
    if (has_corner || shape->cells + 1 == width || (10 * rest.whole <= rest.numbers && !square))
        return true;
    const bool framed = survey->preview.whole && count - row == shape->numbers + 1;
    return shape->counting && !square &&
           (shape->first == 0 || shape->numbers > 5 || (framed && shape->numbers > 3) ||
            (survey->labelled && shape->first > 1000));
}

static bool heads_pairs(const Survey *survey, size_t row)
{
    return counts_from_zero(survey, row) ||
           edge_list_is_header(survey->preview.rows[row].text, survey->dialect.separator);
}

/* In a table of names alone, only the words can tell a header. */
static TableTop top_of_names(const Survey *survey)
{
    for (size_t i = 0; i < survey->preview.count; i++) {
        const Shape *shape = &survey->shapes[i];
        const bool weighted = i == 0 && shape->cells == survey->width + 1 && shape->numbers == 1 &&
                              !survey->preview.rows[1].after_blank;
        if (heads_pairs(survey, i))
            return (TableTop){i, i + 1, false};
        if (weighted || (spans_table(survey, shape) &&
                         (shape->cells == survey->width || shape->filled == survey->width)))
            return (TableTop){NO_ROW, i, false};
    }
    return (TableTop){NO_ROW, 0, false};
}

static TableTop top_of_triangle(const Survey *survey, Switch header)
{
    size_t data = survey->triangle;
    /* Without its diagonal, the first row may hold nothing but missing values. */
    data -= data > 0 && survey->shapes[data - 1].valued == 0;
    const size_t names = data > 0 ? survey->shapes[data - 1].nonempty : 0,
                 rows = survey->preview.count - data;
    const bool fits =
        names >= 2 && (!survey->preview.whole || (names + 2 >= rows && names <= rows + 2));
    return (TableTop){fits || (header == SWITCH_ON && data > 0) ? data - 1 : NO_ROW, data, false};
}

static TableTop top_of_table(const Survey *survey, Switch header)
{
    const size_t named = find_text_header(survey), data = find_data(survey, named);
    if (named == NO_ROW && header == SWITCH_AUTO && is_numeric_header(survey, data))
        return (TableTop){data, data + 1, true};
    return (TableTop){named, data, false};
}

TableTop survey_find_top(const Survey *survey, const ReadSettings *settings)
{
    const bool triangle = survey->triangle != NO_ROW;
    TableTop top = triangle                       ? top_of_triangle(survey, settings->header)
                   : survey->numeric_columns == 0 ? top_of_names(survey)
                                                  : top_of_table(survey, settings->header);
    if (settings->header == SWITCH_ON && top.header == NO_ROW)
        top.header = top.data++;
    if (settings->has_skip && top.header != NO_ROW && !triangle)
        top.header = 0;
    if (settings->header == SWITCH_OFF && top.header != NO_ROW)
        return (TableTop){NO_ROW, top.header, false};
    return top;
}
