/* Delimited text as rows, cells and values. Nothing here copies or changes the text. */
#ifndef LINKLENS_IO_CELLS_H
#define LINKLENS_IO_CELLS_H

#include "linklens/io/reading.h"

typedef struct {
    char separator; /* a space stands for runs of spaces and tabs */
    char mark;      /* the decimal mark */
} Dialect;

/* Takes the first row off `rest`; a quoted cell may hold line ends. With 0 for `separator`, a
 * quote may open after any. Returns a quote that is never closed, else NULL; the row then ends
 * with its line. */
const char *cells_take_row(Span *rest, char separator, Span *row);

/* Whether a row holds nothing but blanks, separators and empty quotes. */
bool cells_are_blank(Span row);

/* Whether a row starts with #, % or a Markdown fence. A spreadsheet's error is no comment. */
bool cells_are_comment(Span row);

typedef struct {
    Span text; /* without its quotes and outer blanks */
    bool quoted;
} Cell;

/* Start with `Cells cells = {row, separator}`. */
typedef struct {
    Span rest; /* starts at NULL once the last cell is taken */
    char separator;
} Cells;

bool cells_next(Cells *cells, Cell *cell);

/* An empty cell where the row is too short. */
Cell cells_at(Span row, char separator, size_t position);

/* The cells up to the last that is not empty. */
size_t cells_filled(Span row, char separator);

/* The cell as a name: unquoted, and without the guard of csv_append_cell. It lives in `scratch`,
 * which records a lack of memory. */
const char *cell_name(Cell cell, Text *scratch);

typedef enum {
    VALUE_NUMBER,
    VALUE_GROUPED, /* a number with thousands separators */
    VALUE_MISSING,
    VALUE_INFINITE,
    VALUE_TEXT
} ValueKind;

/* A number may carry a currency sign, a per cent sign or significance stars. Unless it is one, or
 * infinite, *value is NAN. */
ValueKind cell_value(Cell cell, char mark, double *value);

static inline bool value_is_number(ValueKind kind)
{
    return kind == VALUE_NUMBER || kind == VALUE_GROUPED;
}

/* Whether a cell that is text by one decimal mark is a plain number by the other. */
bool cell_has_other_mark(Cell cell, char mark);

#endif
