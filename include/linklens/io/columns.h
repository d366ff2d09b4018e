/* From a grid to observations: which columns are variables, and which rows are kept. */
#ifndef LINKLENS_IO_COLUMNS_H
#define LINKLENS_IO_COLUMNS_H

#include "linklens/io/choice.h"
#include "linklens/io/grid.h"

/* Names the dataset's columns, transposes the grid if asked, and drops those that are text, an
 * index or unwanted. Returns a choice for each column of the grid, or NULL. */
Choice *columns_choose(const Reading *reading, Grid *grid, size_t *origin);

/* Prepares the chosen columns, drops those that say nothing and the incomplete rows, and moves the
 * values into the dataset. `origin` is the file's column that a transposed grid's first row was. */
bool columns_clean(const Reading *reading, Grid *grid, Choice *choices, size_t origin);

#endif
