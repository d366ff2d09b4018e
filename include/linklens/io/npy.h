/* NumPy's .npy arrays. */
#ifndef LINKLENS_IO_NPY_H
#define LINKLENS_IO_NPY_H

#include "linklens/io/grid.h"

/* Opens the text that may follow an array's items. Other readers stop before it. */
#define NPY_TRAILER "\n# linklens: "

bool npy_recognise(const FileView *view);

/* A two-dimensional array of floats, integers or booleans, in either order and byte order. */
bool npy_read(const Reading *reading, Grid *grid);

/* To be followed by n x n doubles, row by row, as this machine holds them. */
void npy_write_header(FILE *stream, size_t n);

#endif
