#include "linklens/io/survey.h"

#include "linklens/base/memory.h"
#include "linklens/io/edge_list.h"

#include <math.h>
#include <string.h>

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

Shape survey_measure(const Survey *survey, Span row, char separator)
{
    Shape shape = {.rising = true, .counting = true, .leading = VALUE_MISSING};
    Cells cells = {row, separator};
    double value, last = 0;
    for (Cell cell; cells_next(&cells, &cell);) {
        const size_t column = shape.cells++;
        const ValueKind kind = cell_value(cell, survey->dialect.mark, &value);
        shape.leading = column == 0 ? kind : shape.leading;
        shape.nonempty += span_length(cell.text) > 0;
        shape.filled = span_length(cell.text) ? shape.cells : shape.filled;
        shape.valued = kind != VALUE_MISSING ? shape.cells : shape.valued;
        if (survey->votes && column < survey->width && survey->votes[column] < 0)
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
            survey_measure(survey, survey->preview.rows[i].text, survey->dialect.separator);
}

/* The commonest number of cells in the later rows, and the larger of equals. */
static size_t commonest_width(const Survey *survey)
{
    const size_t count = survey->preview.count;
    size_t width = 0, most = 0;
    for (size_t i = count / 2; i < count; i++) {
        size_t alike = 0;
        for (size_t j = count / 2; j < count; j++)
            alike += survey->shapes[j].cells == survey->shapes[i].cells;
        if (alike > most || (alike == most && survey->shapes[i].cells > width)) {
            most = alike;
            width = survey->shapes[i].cells;
        }
    }
    return width;
}

static size_t find_width(const Survey *survey)
{
    const size_t count = survey->preview.count, width = commonest_width(survey);
    const Shape *top = &survey->shapes[0];
    size_t filled = 0, weighted = 0;
    for (const Shape *shape = top; shape < top + count; shape++) {
        filled = shape->filled > filled ? shape->filled : filled;
        weighted += shape->filled == 3 && shape->numbers > 0;
    }
    const bool some_links_weighted = width == 2 && 5 * weighted > count && top->numbers > 0;
    if (some_links_weighted)
        return 3;
    if (count == 2 && top->numbers > width)
        return top->filled;
    return filled < width ? filled : width;
}

static void vote(Survey *survey, Span row)
{
    Cells cells = {row, survey->dialect.separator};
    Cell cell;
    for (size_t column = 0; column < survey->width && cells_next(&cells, &cell); column++) {
        double value;
        const ValueKind kind = cell_value(cell, survey->dialect.mark, &value);
        survey->votes[column] += value_is_number(kind) - (kind == VALUE_TEXT);
    }
}

static bool judge_columns(Task *task, Survey *survey)
{
    survey->votes = memory_zeroed(task, survey->width, sizeof *survey->votes);
    if (!survey->votes)
        return false;
    for (size_t i = survey->preview.count / 2; i < survey->preview.count; i++) {
        const bool footnote = survey->shapes[i].nonempty <= 1 && survey->shapes[i].numbers == 0;
        if (!footnote)
            vote(survey, survey->preview.rows[i].text);
    }
    for (size_t column = 0; column < survey->width; column++)
        survey->numeric_columns += survey->votes[column] > 0;
    survey->labelled = survey->triangle == NO_ROW
                           ? survey->votes[0] < 0
                           : survey->shapes[survey->triangle + 1].leading == VALUE_TEXT;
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

Survey *survey_take(const Reading *reading)
{
    Survey *survey = memory_zeroed(reading->task, 1, sizeof *survey);
    if (survey && dialect_find(reading, &survey->preview, &survey->dialect)) {
        const bool may_be_matrix =
            !reading_asks(reading, KIND_OBSERVATIONS) && !edge_list_is_named(reading);
        measure_all(survey);
        survey->width = find_width(survey);
        survey->triangle = may_be_matrix ? find_triangle(survey) : NO_ROW;
        if (judge_columns(reading->task, survey)) {
            measure_all(survey); /* now without the columns of text */
            return survey;
        }
    }
    free(survey);
    return NULL;
}

void survey_free(Survey *survey)
{
    free(survey->votes);
    free(survey);
}
