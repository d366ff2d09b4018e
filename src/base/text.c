#include "linklens/base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { REPLACEMENT = 0xFFFD };

static bool make_room(Text *text, size_t more)
{
    if (text->failed || text->length + more < text->capacity)
        return !text->failed;
    const size_t capacity = text->length + text->length / 2 + more + 64;
    char *bytes = realloc(text->bytes, capacity);
    text->failed = !bytes;
    if (bytes) {
        text->bytes = bytes;
        text->capacity = capacity;
    }
    return !text->failed;
}

void text_append_bytes(Text *text, const char *bytes, size_t length)
{
    if (!make_room(text, length))
        return;
    if (length)
        memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_append(Text *text, const char *string)
{
    text_append_bytes(text, string, strlen(string));
}

void text_vformat(Text *text, const char *format, va_list arguments)
{
    char *formatted;
    const int length = vasprintf(&formatted, format, arguments);
    if (length < 0) {
        text->failed = true;
        return;
    }
    text_append_bytes(text, formatted, (size_t)length);
    free(formatted);
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

void text_clear(Text *text)
{
    text->length = 0;
    text->failed = false;
    if (text->bytes)
        text->bytes[0] = '\0';
}

void text_free(Text *text)
{
    free(text->bytes);
    *text = (Text){0};
}

const char *text_string(const Text *text)
{
    return text->bytes ? text->bytes : "";
}

bool text_complete(Task *task, const Text *text)
{
    return !text->failed || TASK_FAIL_AS(task, FAILURE_SYSTEM, "out of memory");
}

/* Not mbrtowc: our text is UTF-8 in every locale. */
uint32_t text_next(const char **cursor)
{
    static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)*cursor;
    *cursor += bytes[0] != 0;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4)
        return REPLACEMENT;
    const unsigned length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (unsigned i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return REPLACEMENT;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    if (code < LEAST[length] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000))
        return REPLACEMENT;
    *cursor += length - 1;
    return code;
}

static bool is_unsafe(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || (code >= REPLACEMENT && code <= 0xFFFF);
}

void text_clean(char *string)
{
    char *out = string;
    for (const char *next = string; *next;) {
        const char *start = next;
        const uint32_t code = text_next(&next);
        if (is_unsafe(code))
            *out++ = code == '\t' || code == '\n' || code == '\r' ? ' ' : '?';
        else
            while (start < next)
                *out++ = *start++;
    }
    *out = '\0';
}

size_t text_width(const char *string)
{
    size_t width = 0;
    for (uint32_t code; (code = text_next(&string));) {
        const int columns = code < 0x80 ? 1 : wcwidth((wchar_t)code);
        width += columns < 0 ? 1 : (size_t)columns;
    }
    return width;
}

int text_choice(const char *const *choices, const char *word)
{
    for (int i = 0; choices[i]; i++)
        if (strcmp(choices[i], word) == 0)
            return i;
    return -1;
}

void text_append_choices(Text *text, const char *const *choices)
{
    for (size_t i = 0; choices[i]; i++)
        text_format(text, "%s%s", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
}

bool text_to_number(const char *word, double *value)
{
    static const char MINUS[] = "−";
    const bool negated = strncmp(word, MINUS, strlen(MINUS)) == 0;
    if (negated)
        word += strlen(MINUS);
    char *end;
    const double parsed = strtod(word, &end);
    if (end == word || *end || word[strspn(word, "+-.0123456789eE")] || !isfinite(parsed))
        return false;
    *value = negated ? -parsed : parsed;
    return true;
}

const char *text_from_number(double value, char digits[TEXT_NUMBER_SIZE])
{
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(digits, TEXT_NUMBER_SIZE, "%.*g", precision, value);
        if (strtod(digits, NULL) == value)
            break;
    }
    return digits;
}
