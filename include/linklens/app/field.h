/* Where a plain setting is kept in Settings, and what values it takes. */
#ifndef LINKLENS_APP_FIELD_H
#define LINKLENS_APP_FIELD_H

#include "linklens/app/command.h"

typedef enum {
    FIELD_CHOICE, /* an enum, named by the command's choices */
    FIELD_WHOLE,  /* a whole number from `least` to `most` */
    FIELD_CLOSED, /* a number from `least` to `most` */
    FIELD_OPEN,   /* a number strictly between them */
    FIELD_RANGE,  /* two closed numbers, the lower first */
    FIELD_RULE,   /* a closed number that is the threshold rule `offset` */
    FIELD_LOADING /* the ReadOption `offset`, kept in the source */
} FieldKind;

/* A number's command has as its first choice, if any, the word that stands for NAN. */
struct Field {
    FieldKind kind;
    size_t offset;
    double least, most;
};

static inline bool command_is_loading(const Command *command)
{
    return command->field && command->field->kind == FIELD_LOADING;
}

/* Not for a loading setting. Changes nothing on failure. */
bool field_parse(Task *task, const Command *command, const char *const *words, size_t count,
                 Settings *settings);

/* Appends the words that would set it. A threshold rule not in force has none. */
void field_print(const Command *command, const Settings *settings, Text *text);

/* A number in a field's range, with an error that names `name`, the range and any other word. */
bool field_parse_number(Task *task, const char *name, const Field *field, const char *other_word,
                        const char *word, double *value);

/* The position of a word among the choices, with an error that lists them. */
bool field_parse_choice(Task *task, const char *name, const char *const *choices, const char *word,
                        int *choice);

#endif
