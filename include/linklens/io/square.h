/* Square matrices and triangles: finding one in a grid, and what it means. */
#ifndef LINKLENS_IO_SQUARE_H
#define LINKLENS_IO_SQUARE_H

#include "linklens/io/grid.h"

/* How the two triangles of a matrix compare. */
typedef struct {
    size_t valued[2], nonzero[2]; /* entries above the diagonal, and below it */
    size_t pairs, uneven;         /* with an entry other than 0 or missing; of those, unequal */
    size_t worst[2];              /* the most unequal pair */
    double worst_gap;             /* relative to the matrix's scale; infinite if one is missing */
    double largest;               /* magnitude off the diagonal */
} Balance;

Balance square_weigh(const double *values, size_t n);

/* The entry of row r and column c is values[c * n + r]. The dataset holds the names. */
typedef struct {
    size_t n;
    double *values;
    Balance balance;
    bool has_kind; /* by `as`, or by a caption */
    DatasetKind kind;
    double samples; /* that the file gives, or NAN */
} Square;

/* If the grid is a matrix, moves its values into `square`; otherwise leaves those NULL. The caller
 * frees them in any case. */
bool square_find(const Reading *reading, Grid *grid, Square *square);

/* The same for the links just listed, which may be a matrix in long form, a row for each entry. */
bool square_gather(const Reading *reading, Square *square);

/* Fills the dataset, which may take over the values. */
bool square_interpret(const Reading *reading, Square *square);

#define SYMMETRY_TOLERANCE 1.000001e-3
#define CORRELATION_ROUNDING 1e-4 /* how far it may carry a value past 1 */

#endif
