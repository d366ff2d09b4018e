#include "linklens/io/layout.h"

#include "linklens/io/survey.h"

#include <math.h>
#include <string.h>

static void find_comment_header(const Survey *survey, Span comment, Layout *layout)
{
    comment = span_trimmed(comment);
    while (span_starts(comment, "#") || span_starts(comment, "%"))
        comment.start++;
    const char separators[] = {layout->dialect.separator, '\t', ',', 0};
    for (const char *separator = separators; *separator && !layout->header.start; separator++) {
        const Shape shape = survey_measure(survey, comment, *separator);
        if (shape.filled == layout->width && shape.whole == shape.numbers && shape.rising) {
            layout->header = comment;
            layout->header_separator = *separator;
            layout->header_is_comment = true;
        }
    }
}

/* "164" or "N = 164", else NAN. */
static double sample_size(Span row)
{
    Span text = span_trimmed(row);
    while (span_length(text) && strchr(",;", text.end[-1]))
        text.end--;
    if (span_starts(text, "n"))
        for (text.start++; span_length(text) && strchr(" \t=:,;", *text.start);)
            text.start++;
    double size;
    cell_value((Cell){text, false}, '.', &size);
    return size >= 3 && size < 1e15 && size == floor(size) ? size : NAN;
}

Caption caption_read(Span text)
{
    for (DatasetKind kind = KIND_CORRELATION; KIND_NAMES[kind]; kind++) {
        if (!span_starts(text, KIND_NAMES[kind]))
            continue;
        const Span rest = {text.start + strlen(KIND_NAMES[kind]), text.end};
        const double samples = span_starts(rest, " n") ? sample_size(rest) : NAN;
        return (Caption){!span_length(rest) || !isnan(samples), kind, samples};
    }
    return (Caption){.samples = NAN};
}

static bool pass_over_rows(const Reading *reading, const Preview *preview, TableTop top,
                           Layout *layout)
{
    Mentions titles = {0}, extras = {0};
    size_t line = reading_line(reading, preview->rows[0].text.start);
    Span above = {preview->rows[0].text.start, reading->text.end};
    for (size_t i = 0; i < top.data; i++) {
        const Span row = preview->rows[i].text;
        for (; above.start < row.start; line++)
            span_take_line(&above);
        char mention[TEXT_NUMBER_SIZE];
        snprintf(mention, sizeof mention, "line %zu", line);
        if (i != top.header && !isnan(sample_size(row)))
            layout->samples = sample_size(row);
        if (i != top.header)
            mentions_add(i < top.header ? &titles : &extras, mention);
    }
    mentions_note(reading, &titles, "passed over, as standing above the table", " (--skip)");
    mentions_note(reading, &extras, "passed over, as a units row or a second header", "");
    return task_alive(reading->task);
}

static void take_header(const Survey *survey, TableTop top, Layout *layout)
{
    const Shape *shape = &survey->shapes[top.header];
    layout->header = survey->preview.rows[top.header].text;
    if (top.data == top.header + 1) /* rows that start with # may be data */
        layout->body.start = layout->header.end;
    if (layout->triangle)
        return;
    bool reaches_further = false;
    for (size_t i = top.data; i < survey->preview.count; i++)
        reaches_further |= survey->shapes[i].filled == layout->width;
    layout->header_is_short =
        shape->filled + 1 == layout->width && shape->cells == shape->filled && reaches_further;
    layout->width = shape->filled > layout->width ? shape->filled : layout->width;
}

static bool settle(const Reading *reading, const Survey *survey, Layout *layout)
{
    const Preview *preview = &survey->preview;
    const TableTop top = survey_find_top(survey, &reading->settings);
    const bool only_names =
        preview->count == 1 && survey->numeric_columns == 0 && survey->width > 3;
    if (top.data >= preview->count || only_names)
        return TASK_FAIL(reading->task, "there is a header but no data below it");
    const PreviewRow *first = &preview->rows[top.data];
    *layout = (Layout){.dialect = survey->dialect,
                       .header_separator = survey->dialect.separator,
                       .header_is_numeric = top.header_is_numeric,
                       .body = {first->text.start, reading->text.end},
                       .width = survey->width,
                       .triangle = survey->triangle != NO_ROW,
                       .labelled = survey->labelled,
                       .samples = NAN};
    if (top.header != NO_ROW)
        take_header(survey, top, layout);
    else if (first->comment.start && reading->settings.header != SWITCH_OFF && !layout->triangle)
        find_comment_header(survey, first->comment, layout);
    return pass_over_rows(reading, preview, top, layout);
}

bool layout_find(const Reading *reading, Layout *layout)
{
    Survey *survey = survey_take(reading);
    if (!survey)
        return false;
    const bool ok = settle(reading, survey, layout);
    survey_free(survey);
    return ok;
}

Headings layout_headings(const Layout *layout)
{
    return (Headings){{layout->header, layout->header_separator},
                      layout->header_is_short,
                      layout->header_is_comment};
}

bool headings_next(Headings *headings, Cell *cell)
{
    if (headings->owes_corner) {
        headings->owes_corner = false;
        *cell = (Cell){span_of(""), false};
        return true;
    }
    if (!cells_next(&headings->cells, cell))
        return false;
    cell->text.start += headings->is_comment && span_starts(cell->text, "#");
    return true;
}

bool heading_is_index(Span heading)
{
    static const char *const WORDS[] = {"",      "rownames",   "row.names", "rowname", "row", "id",
                                        "index", "unnamed: 0", "...1",      "#",       NULL};
    return span_is_any(heading, WORDS);
}

/* Under a column of labels, "#1,4,5" is a row like the others. */
static bool is_labelled_row(const Layout *layout, Span row)
{
    return layout->labelled && layout->dialect.separator != ' ' && span_length(row) > 1 &&
           row.start[1] != ' ' && cells_filled(row, layout->dialect.separator) == layout->width;
}

RowRole layout_role(const Layout *layout, Span row)
{
    if (cells_are_blank(row))
        return ROW_BLANK;
    if (cells_are_comment(row) && !is_labelled_row(layout, row))
        return ROW_COMMENT;
    const bool repeats =
        !layout->header_is_numeric && !layout->header_is_comment && span_equal(row, layout->header);
    return repeats ? ROW_HEADER : ROW_DATA;
}

bool label_is_summary(Span label, bool broadly)
{
    static const char *const TOTALS[] = {"total", "totals", "subtotal", "grand total", NULL};
    static const char *const STATISTICS[] = {"sum", "summe", "gesamt", "mean",  "average",
                                             "avg", "sd",    "std",    "stdev", "median",
                                             "min", "max",   "all",    "count", NULL};
    label.end -= span_length(label) && label.end[-1] == ':';
    return span_is_any(label, TOTALS) || (broadly && span_is_any(label, STATISTICS));
}
