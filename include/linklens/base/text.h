/* Growing strings, and text that is safe to show. All text is UTF-8. */
#ifndef LINKLENS_BASE_TEXT_H
#define LINKLENS_BASE_TEXT_H

#include "linklens/base/task.h"

#include <stdarg.h>
#include <stdint.h>

/* `Text text = {0}` is empty. After a failed allocation it ignores further appends. */
typedef struct {
    char *bytes; /* terminated once anything is appended */
    size_t length, capacity;
    bool failed;
} Text;

void text_append_bytes(Text *text, const char *bytes, size_t length);
void text_append(Text *text, const char *string);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vformat(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void text_clear(Text *text);
void text_free(Text *text);

/* Never NULL. */
const char *text_string(const Text *text);

/* Reports in the task whether every append succeeded. */
bool text_complete(Task *task, const Text *text);

/* The code point at *cursor, which moves past it; U+FFFD for a stray byte; 0 at the end. */
uint32_t text_next(const char **cursor);

/* In place: tabs and line ends become spaces; other control characters, direction overrides and
 * stray bytes become '?'. The result is safe in a terminal and legal in XML. */
void text_clean(char *string);

/* The terminal columns that a string fills. */
size_t text_width(const char *string);

/* The position of `word` in a NULL-terminated list, or -1. */
int text_choice(const char *const *choices, const char *word);

/* Appends a NULL-terminated list as "a, b or c". */
void text_append_choices(Text *text, const char *const *choices);

/* Reads a whole word as a finite decimal number. */
bool text_to_number(const char *word, double *value);

enum { TEXT_NUMBER_SIZE = 32 };

/* Writes the fewest digits, from 15 up, that read back as exactly `value`. Returns `digits`. */
const char *text_from_number(double value, char digits[TEXT_NUMBER_SIZE]);

#endif
