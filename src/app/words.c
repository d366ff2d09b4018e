#include "linklens/app/words.h"

#include "linklens/base/memory.h"

#include <string.h>

static const char SPACES[] = " \t\r\n";
static const char NO_BREAK_SPACE[] = "\xC2\xA0"; /* as in a line copied from a web page */

static size_t space_length(const char *at)
{
    return strncmp(at, NO_BREAK_SPACE, 2) == 0 ? 2 : *at && strchr(SPACES, *at);
}

static const char *skip_spaces(const char *at)
{
    for (size_t length; (length = space_length(at)) > 0;)
        at += length;
    return at;
}

/* Moves *from past a quoted word, and *to past its copy. */
static bool copy_quoted(Task *task, const char **from, char **to)
{
    const char quote = *(*from)++;
    for (; **from != quote || (*from)[1] == quote; ++*from) {
        if (!**from)
            return TASK_FAIL_AS(task, FAILURE_USAGE, "a %c quote is not closed", quote);
        *from += **from == quote;
        *(*to)++ = **from;
    }
    ++*from;
    return true;
}

bool words_split(Task *task, const char *line, Words *words)
{
    *words = (Words){.storage = memory_string(task, line)};
    char *to = words->storage;
    if (!to)
        return false;
    for (line = skip_spaces(line); *line && *line != '#'; line = skip_spaces(line)) {
        if (!memory_reserve(task, &words->items, &words->capacity, words->count + 1,
                            sizeof(char *)))
            return false;
        words->items[words->count++] = to;
        if ((*line == '"' || *line == '\'') && !copy_quoted(task, &line, &to))
            return false;
        while (*line && !space_length(line))
            *to++ = *line++;
        *to++ = '\0';
    }
    return true;
}

void words_free(Words *words)
{
    free(words->items);
    free(words->storage);
    *words = (Words){0};
}

void words_append(Text *line, const char *word)
{
    if (line->length)
        text_append(line, " ");
    if (*word && !strchr("\"'#", *word) && !strpbrk(word, SPACES) &&
        !strstr(word, NO_BREAK_SPACE)) {
        text_append(line, word);
        return;
    }
    text_append(line, "\"");
    for (; *word; word++)
        text_append_bytes(line, *word == '"' ? "\"\"" : word, *word == '"' ? 2 : 1);
    text_append(line, "\"");
}
