/* The shapes of a table's first rows, and which of them are the header and the data. */
#ifndef LINKLENS_IO_SURVEY_H
#define LINKLENS_IO_SURVEY_H

#include "linklens/io/dialect.h"

#define NO_ROW SIZE_MAX

/* What a row of the preview holds. */
typedef struct {
    size_t cells, nonempty;
    size_t filled, valued; /* up to the last cell that is not empty, and not missing */
    size_t numbers, texts; /* in the numeric columns */
    size_t damaged;        /* of those texts, the ones like "12 kg", "<0.1" or "about 3" */
    size_t whole, quoted;  /* of those numbers */
    bool rising, counting; /* from each number to the next: at all, and by one */
    double first;          /* number */
    ValueKind leading;     /* the first cell */
} Shape;

typedef struct {
    Dialect dialect;
    Preview preview;
    Shape shapes[PREVIEW_ROWS];
    size_t width;    /* of most rows */
    size_t triangle; /* the top row of a lower triangle, or NO_ROW */
    bool labelled;   /* the first column holds text */
    int *votes;      /* for each column, the later rows' numbers less their texts */
    size_t numeric_columns;
} Survey;

Survey *survey_take(const Reading *reading);
void survey_free(Survey *survey);

Shape survey_measure(const Survey *survey, Span row, char separator);

/* Positions in the preview. */
typedef struct {
    size_t header; /* or NO_ROW */
    size_t data;   /* past the preview if there are none */
    bool header_is_numeric;
} TableTop;

/* Obeys `header` and `skip`. */
TableTop survey_find_top(const Survey *survey, const ReadSettings *settings);

#endif
