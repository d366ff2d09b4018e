#include "linklens/io/csv.h"

#include <string.h>

/* Text that looks guarded already is guarded again, so that csv_unguarded is an exact inverse. */
static bool needs_guard(const char *text)
{
    while (*text == '\'' || *text == ' ' || *text == '\t' || *text == '\r')
        text++;
    return *text == '=' || *text == '+' || *text == '-' || *text == '@';
}

static bool is_formula(const char *text)
{
    double number;
    return needs_guard(text) && !text_to_number(text, &number);
}

void csv_append_cell(Text *line, const char *text, const char *special)
{
    const size_t length = strlen(text);
    const bool guarded = is_formula(text);
    const bool quoted = guarded || strpbrk(text, special) || strpbrk(text, "\"\t\r\n#") ||
                        *text == '%' || (length && (*text == ' ' || text[length - 1] == ' '));
    if (quoted)
        text_append(line, guarded ? "\"'" : "\"");
    for (const char *quote; quoted && (quote = strchr(text, '"')); text = quote + 1) {
        text_append_bytes(line, text, (size_t)(quote - text));
        text_append(line, "\"\"");
    }
    text_append(line, text);
    if (quoted)
        text_append(line, "\"");
}

const char *csv_unguarded(const char *cell)
{
    return cell + (*cell == '\'' && is_formula(cell + 1));
}
