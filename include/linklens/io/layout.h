/* Where a table's header and data are, judged from its first rows. */
#ifndef LINKLENS_IO_LAYOUT_H
#define LINKLENS_IO_LAYOUT_H

#include "linklens/io/cells.h"

typedef struct {
    Dialect dialect;
    Span header; /* NULLs for none */
    char header_separator;
    bool header_is_short;   /* it has no cell above the row names, as R writes it */
    bool header_is_comment; /* it stood behind a # */
    bool header_is_numeric; /* so it may yet prove to be data */
    Span body;              /* from the first row of data to the end of the text */
    size_t width;           /* of most rows */
    bool triangle;          /* each row has a value more than the one before */
    bool labelled;          /* the first column holds text */
    double samples;         /* from a line above the header, or NAN */
} Layout;

/* Notes the lines that it passes over. */
bool layout_find(const Reading *reading, Layout *layout);

/* The header's cells, one for each column from the first. */
typedef struct {
    Cells cells;
    bool owes_corner, is_comment;
} Headings;

Headings layout_headings(const Layout *layout);
bool headings_next(Headings *headings, Cell *cell);

/* Whether a heading marks a column of row names or numbers. */
bool heading_is_index(Span heading);

/* What a matrix says of itself in its corner cell, as in "partial" or "correlation N=200". */
typedef struct {
    bool has_kind;
    DatasetKind kind;
    double samples; /* or NAN */
} Caption;

Caption caption_read(Span text);

typedef enum { ROW_DATA, ROW_BLANK, ROW_COMMENT, ROW_HEADER } RowRole;

/* What a row of the body is; ROW_HEADER is a repeat, as in files joined end to end. */
RowRole layout_role(const Layout *layout, Span row);

/* Whether a row's label says that it is a total or, if `broadly`, any statistic. */
bool label_is_summary(Span label, bool broadly);

#endif
