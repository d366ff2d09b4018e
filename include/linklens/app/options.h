/* Commands written as long options: `--band 8,12` is `band 8 12`. */
#ifndef LINKLENS_APP_OPTIONS_H
#define LINKLENS_APP_OPTIONS_H

#include "linklens/app/command.h"
#include "linklens/app/words.h"

typedef struct {
    const Command *command;
    Words words; /* after the name */
} Option;

typedef struct {
    Option *items; /* in the order of the command table; repeats stay as typed */
    size_t count;
    const char **plain; /* the arguments that are no options; they point into the input */
    size_t plain_count;
} Options;

/* Free the options whether or not it succeeds. */
bool options_parse(Task *task, const char *const *arguments, size_t count, Options *options);
void options_free(Options *options);

bool options_allow(const Command *command);

#endif
