#include "linklens/app/field.h"

#include <string.h>

_Static_assert(sizeof(Measure) == sizeof(int), "choices are copied as int");

static bool in_range(const Field *field, double value)
{
    if (field->kind == FIELD_OPEN)
        return value > field->least && value < field->most;
    return value >= field->least && value <= field->most &&
           (field->kind != FIELD_WHOLE || value == floor(value));
}

bool field_parse_number(Task *task, const char *name, const Field *field, const char *other_word,
                        const char *word, double *value)
{
    double parsed = NAN;
    if ((other_word && strcmp(word, other_word) == 0) ||
        (text_to_number(word, &parsed) && in_range(field, parsed))) {
        *value = parsed;
        return true;
    }
    const bool open = field->kind == FIELD_OPEN;
    Text range = {0};
    text_format(&range, "%s %s %.15g", field->kind == FIELD_WHOLE ? "a whole number" : "a number",
                open ? "above" : "from", field->least);
    if (isinf(field->most))
        text_append(&range, open ? "" : " up");
    else
        text_format(&range, " %s %.15g", open ? "and below" : "to", field->most);
    task_report(task, FAILURE_INPUT, "%s must be %s%s%s, not '%s'", name, text_string(&range),
                other_word ? ", or " : "", other_word ? other_word : "", word);
    text_free(&range);
    return false;
}

bool field_parse_choice(Task *task, const char *name, const char *const *choices, const char *word,
                        int *choice)
{
    *choice = text_choice(choices, word);
    if (*choice >= 0)
        return true;
    Text list = {0};
    text_append_choices(&list, choices);
    task_report(task, FAILURE_INPUT, "%s must be %s, not '%s'", name, text_string(&list), word);
    text_free(&list);
    return false;
}

static bool parse_range(Task *task, const Command *command, const char *const *words, size_t count,
                        double range[2])
{
    if (count == 1 && strcmp(words[0], command->choices[0]) == 0)
        return true;
    if (count != 2)
        return TASK_FAIL(task, "%s takes %s", command->name, command->arguments);
    return field_parse_number(task, command->name, command->field, NULL, words[0], &range[0]) &&
           field_parse_number(task, command->name, command->field, NULL, words[1], &range[1]) &&
           (range[0] <= range[1] || TASK_FAIL(task, "%s needs its lower end first", command->name));
}

bool field_parse(Task *task, const Command *command, const char *const *words, size_t count,
                 Settings *settings)
{
    const Field *field = command->field;
    char *place = (char *)settings +
                  (field->kind == FIELD_RULE ? offsetof(Settings, rule_value) : field->offset);
    double values[2] = {NAN, NAN};
    int choice;
    if (field->kind == FIELD_CHOICE) {
        if (!field_parse_choice(task, command->name, command->choices, words[0], &choice))
            return false;
        memcpy(place, &choice, sizeof choice);
        return true;
    }
    Field number = *field;
    if (field->kind == FIELD_RULE && field->offset == RULE_TOP)
        number.kind = FIELD_WHOLE;
    if (field->kind == FIELD_RANGE
            ? !parse_range(task, command, words, count, values)
            : !field_parse_number(task, command->name, &number,
                                  command->choices ? command->choices[0] : NULL, words[0], values))
        return false;
    memcpy(place, values, field->kind == FIELD_RANGE ? sizeof values : sizeof *values);
    if (field->kind == FIELD_RULE)
        settings->rule = (Rule)field->offset;
    return true;
}

void field_print(const Command *command, const Settings *settings, Text *text)
{
    const Field *field = command->field;
    const char *place = (const char *)settings + field->offset;
    char digits[TEXT_NUMBER_SIZE];
    double values[2] = {settings->rule_value, NAN};
    int choice;
    if (field->kind == FIELD_CHOICE) {
        memcpy(&choice, place, sizeof choice);
        text_append(text, command->choices[choice]);
        return;
    }
    if (field->kind != FIELD_RULE)
        memcpy(values, place, field->kind == FIELD_RANGE ? sizeof values : sizeof *values);
    else if (settings->rule != (Rule)field->offset)
        return;
    text_append(text, isnan(values[0]) ? command->choices[0] : text_from_number(values[0], digits));
    if (!isnan(values[1]))
        text_format(text, " %s", text_from_number(values[1], digits));
}
