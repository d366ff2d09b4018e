/* What the readers behind dataset_read share. Text passes through these modules in turn:
 *
 *   decode -> graph_file -------------------------> links
 *          -> survey  -> layout -> edge_list -----> links
 *                               -> grid -> square -> links, or a correlation matrix
 *   npy ------------------------------> grid -> columns -> prepare -> observations */
#ifndef LINKLENS_IO_READING_H
#define LINKLENS_IO_READING_H

#include "linklens/io/dataset.h"
#include "linklens/io/file.h"

typedef struct {
    const char *start, *end;
} Span;

typedef enum { SWITCH_AUTO, SWITCH_ON, SWITCH_OFF } Switch;

/* ReadOptions, checked. Zero, NULL or a false `has_` leaves the choice to the reader. */
typedef struct {
    bool has_kind, has_skip;
    DatasetKind kind;
    size_t skip;
    char separator, mark;
    Switch header;
    bool transpose, pairwise, directed;
    const char *encoding, *labels, *columns, *drop, *prepare;
} ReadSettings;

typedef struct {
    Task *task;
    const char *path;
    ReadSettings settings;
    FileView view;
    Span text; /* UTF-8, without a byte-order mark, not terminated */
    Dataset *dataset;
} Reading;

bool reading_settings(Task *task, const ReadOptions *options, ReadSettings *settings);

/* Whether `as` names this kind. */
bool reading_asks(const Reading *reading, DatasetKind kind);

/* The number, from 1, of the line that holds `at`. It counts from the top. */
size_t reading_line(const Reading *reading, const char *at);

/* Fails with the line of `at` and, unless it is 0, a column. */
void reading_report(const Reading *reading, const char *at, size_t column, const char *format, ...)
    PRINTF_LIKE(4, 5);
#define READING_FAIL(reading, ...) (reading_report(reading, __VA_ARGS__), false)

/* Fails as ambiguous. `answers` are static loading options, ended by NULL. */
bool reading_ask(const Reading *reading, const char *const *answers, const char *format, ...)
    PRINTF_LIKE(3, 4);

#define READING_NOTE(reading, ...) \
    notes_add((reading)->task, &(reading)->dataset->notes, __VA_ARGS__)

/* A few names for a note, and a count of the rest. `Mentions mentions = {0}` is empty. */
typedef struct {
    Text text;
    size_t count;
} Mentions;

void mentions_add(Mentions *mentions, const char *name);

/* Notes "BEFORE: a, b and 3 more AFTER", unless there are none, and frees the list. */
bool mentions_note(const Reading *reading, Mentions *mentions, const char *before,
                   const char *after);

static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static inline size_t span_length(Span span)
{
    return (size_t)(span.end - span.start);
}

/* For "%.*s" in a message: no more than suits one. */
#define SPAN_SHOWN(span) (span_length(span) < 40 ? (int)span_length(span) : 40), (span).start

/* These ignore ASCII case. A list is NULL-terminated. */
bool span_starts(Span span, const char *prefix);
bool span_is(Span span, const char *word);
bool span_is_any(Span span, const char *const *words);

bool span_equal(Span a, Span b);
bool span_contains(Span span, const char *part);
Span span_of(const char *string);

/* Without the blanks and no-break spaces at its ends. */
Span span_trimmed(Span span);

/* From the first byte that is no blank or line end. */
Span span_skip_space(Span span);

/* Takes the first line off `rest`, whichever way it ends. */
Span span_take_line(Span *rest);

#endif
