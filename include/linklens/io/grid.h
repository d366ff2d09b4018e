/* A table's or an array's numbers, before it is known what they mean. */
#ifndef LINKLENS_IO_GRID_H
#define LINKLENS_IO_GRID_H

#include "linklens/io/layout.h"

/* A column's cells that are neither finite numbers nor missing. */
typedef struct {
    _Atomic size_t texts, other_marks; /* the latter are numbers but for their decimal mark */
    const char *_Atomic first_row;     /* the start of the first row with text or an infinity */
} Strays;

typedef struct {
    size_t rows, columns;
    double *values;       /* column by column; NAN where missing or text */
    Strays *strays;       /* for each column; NULL for an array */
    const Layout *layout; /* NULL for an array */
    Span body;            /* the rows' text, without footers */
    Span trailer;         /* of an array that we wrote: a caption, then a name a line */
    bool skips_totals;
    const char *_Atomic short_row; /* the first of those whose cells cannot be placed */
    size_t empty_rows;             /* of separators alone, between others; not among `rows` */
} Grid;

/* Parses the body on the pool. The grid needs grid_free even after a failure. */
bool grid_read(const Reading *reading, const Layout *layout, Grid *grid);
void grid_free(Grid *grid);

/* Refuses, before its allocation, a grid with too many nodes or too many values. */
bool grid_fits(const Reading *reading, double rows, double columns);

static inline double *grid_column(const Grid *grid, size_t column)
{
    return grid->values + column * grid->rows;
}

/* Takes the next row of data off `rest`, which starts as the grid's body. */
bool grid_take_row(const Grid *grid, Span *rest, Span *row);

/* Whether a column holds mostly text. In the first, where labels stand, half is enough. */
bool grid_is_text(const Grid *grid, size_t column);

/* Refuses text or an infinity in a column, naming its place. */
bool grid_check_column(const Reading *reading, const Grid *grid, size_t column);

/* "line 7, column 2", or the row in an array. Positions count from 0. */
enum { PLACE_SIZE = 64 };
const char *grid_place(const Reading *reading, const Grid *grid, size_t row, size_t column,
                       char place[PLACE_SIZE]);

/* Name each column from `first` by its heading, and each row by its cell in `column`. Without one,
 * the name is its position from 1. Repeats get a suffix. */
bool grid_column_names(const Reading *reading, const Grid *grid, size_t first, Names *names);
bool grid_row_names(const Reading *reading, const Grid *grid, size_t column, Names *names);

#endif
