/* A table's header and rows, once its layout is known. */
#include "linklens/io/layout.h"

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
