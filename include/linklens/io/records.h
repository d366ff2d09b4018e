/* A report's rows as aligned text, CSV or one line of JSON, streamed in bounded memory. */
#ifndef LINKLENS_IO_RECORDS_H
#define LINKLENS_IO_RECORDS_H

#include "linklens/base/text.h"

#include <stdio.h>

typedef enum { FORMAT_TEXT, FORMAT_CSV, FORMAT_JSON } Format;

/* NULL-terminated, in the order of the enum. */
extern const char *const FORMAT_NAMES[];

typedef enum {
    CELL_TEXT,        /* stays text in a spreadsheet; NULL is undefined */
    CELL_INTEGER,     /* a number, shown whole */
    CELL_REAL,        /* four decimals in text, at least 15 significant digits elsewhere */
    CELL_PROBABILITY, /* three significant digits in text */
} CellKind;

typedef struct {
    const char *name;
    CellKind kind;
    size_t width; /* in text, of the widest cell expected; 0 suits numbers */
} Column;

typedef struct Records Records;

/* Writes the header. The columns must outlive the result. */
Records *records_open(Task *task, FILE *stream, Format format, const Column *columns, size_t count);

/* Each fills the next cell; a row ends with its last column. NAN is undefined. */
void records_text(Records *records, const char *text);
void records_number(Records *records, double value);

/* Finishes and frees. False if the stream failed. */
bool records_close(Task *task, Records *records);

/* Appends text as a JSON string. */
void records_append_json(Text *json, const char *text);

#endif
