/* The first rows of a table, and the separator and decimal mark that they show. */
#ifndef LINKLENS_IO_DIALECT_H
#define LINKLENS_IO_DIALECT_H

#include "linklens/io/cells.h"

enum { PREVIEW_ROWS = 400 };

typedef struct {
    Span text;
    Span comment;     /* the last comment since the row before, or NULLs */
    bool after_blank; /* a blank line stands between it and the row before */
} PreviewRow;

/* Rows that are neither blank nor comments. Titles and headers may be among them, so the later
 * half stands for the data. */
typedef struct {
    PreviewRow rows[PREVIEW_ROWS];
    size_t count;
    bool whole; /* the file has no more */
} Preview;

/* Fails when there are no rows, or when the decimal mark is in doubt. */
bool dialect_find(const Reading *reading, Preview *preview, Dialect *dialect);

#endif
