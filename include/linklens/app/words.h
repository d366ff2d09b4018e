/* A command line as words. Spaces separate them; single or double quotes at the start of a word
 * keep it whole, and a doubled quote inside stands for one. A word that starts with # ends the
 * line. */
#ifndef LINKLENS_APP_WORDS_H
#define LINKLENS_APP_WORDS_H

#include "linklens/base/text.h"

typedef struct {
    const char **items;
    size_t count, capacity;
    char *storage;
} Words;

/* Free the words whether or not it succeeds. */
bool words_split(Task *task, const char *line, Words *words);
void words_free(Words *words);

/* Appends a space, unless the line is empty, and the word, quoted if it needs to be. */
void words_append(Text *line, const char *word);

#endif
