#include "linklens/app/options.h"

#include "linklens/app/field.h"
#include "linklens/app/handlers.h"
#include "linklens/base/memory.h"

#include <string.h>

bool options_allow(const Command *command)
{
    return command->group < GROUP_REPORT && command->run != run_load && command->run != run_reset &&
           command->run != run_undo && command->run != run_redo && command->run != run_help;
}

static bool is_option(const char *argument)
{
    return argument[0] == '-' && argument[1] == '-' && argument[2];
}

static bool is_rule(const Command *command)
{
    return command->run == run_threshold_rule || command->run == run_best;
}

static const Command *find_option(Task *task, const char *argument)
{
    char name[32] = "";
    const size_t length = strcspn(argument + 2, "=");
    if (length < sizeof name)
        memcpy(name, argument + 2, length);
    const Command *command = command_find(name);
    if (command && options_allow(command))
        return command;
    task_report(task, FAILURE_USAGE, "unknown option '%s'; linklens --help lists them", argument);
    return NULL;
}

/* A loading setting's list stays whole, since its reader knows how names are quoted. */
static void append_value(const Command *command, const char *value, Text *line)
{
    const bool is_list = command->most > 1 && command->run != run_loading_setting;
    Text word = {0};
    for (;;) {
        const size_t length = is_list ? strcspn(value, ",") : strlen(value);
        text_clear(&word);
        text_append_bytes(&word, value, length);
        line->failed |= word.failed;
        words_append(line, text_string(&word));
        if (!value[length])
            break;
        value += length + 1;
    }
    text_free(&word);
}

/* How many of the arguments after an option are its value. A switch takes one only if it is one of
 * its choices, and `--band 8 12` may stand for `--band 8,12`. */
static size_t value_count(const Command *command, const char *const *rest, size_t available)
{
    if (command->most == 0 || available == 0 || is_option(rest[0]))
        return 0;
    if (command->least == 0 && command->choices)
        return text_choice(command->choices, rest[0]) >= 0;
    double number;
    const bool range = command->field && command->field->kind == FIELD_RANGE;
    const size_t wanted = range && text_to_number(rest[0], &number) ? 2 : command->least;
    size_t count = 1;
    while (!strchr(rest[0], ',') && count < wanted && count < available && !is_option(rest[count]))
        count++;
    return count;
}

/* Parses the option at arguments[0], and says how many arguments it took. */
static bool parse_option(Task *task, const char *const *arguments, size_t count, Option *option,
                         size_t *taken)
{
    const Command *command = option->command = find_option(task, arguments[0]);
    if (!command)
        return false;
    const char *attached = strchr(arguments[0], '=');
    Text line = {0};
    *taken = 1 + (attached ? 0 : value_count(command, arguments + 1, count - 1));
    if (attached)
        append_value(command, attached + 1, &line);
    for (size_t i = 1; i < *taken; i++)
        append_value(command, arguments[i], &line);
    const bool ok =
        text_complete(task, &line) && words_split(task, text_string(&line), &option->words);
    text_free(&line);
    if (ok && (option->words.count < command->least || option->words.count > command->most))
        return TASK_FAIL_AS(task, FAILURE_USAGE, "--%s takes %s%s", command->name,
                            command->most ? command->arguments : "no value",
                            command->least > 1 ? ", separated by commas" : "");
    return ok;
}

static bool settle_last(Task *task, Options *options)
{
    const Option newest = options->items[options->count - 1];
    for (size_t i = 0; i + 1 < options->count; i++) {
        const Command *other = options->items[i].command;
        if (is_rule(newest.command) && is_rule(other))
            return TASK_FAIL_AS(task, FAILURE_USAGE,
                                "--%s and --%s both set the threshold; give one", other->name,
                                newest.command->name);
    }
    size_t at = options->count - 1;
    for (; at > 0 && options->items[at - 1].command > newest.command; at--)
        options->items[at] = options->items[at - 1];
    options->items[at] = newest;
    return true;
}

bool options_parse(Task *task, const char *const *arguments, size_t count, Options *options)
{
    *options = (Options){.items = memory_zeroed(task, count, sizeof(Option)),
                         .plain = memory_zeroed(task, count, sizeof(char *))};
    if (!options->items || !options->plain)
        return false;
    bool ended = false;
    for (size_t i = 0, taken = 1; i < count; i += taken) {
        taken = 1;
        if (!ended && strcmp(arguments[i], "--") == 0)
            ended = true;
        else if (ended || !is_option(arguments[i]))
            options->plain[options->plain_count++] = arguments[i];
        else if (!parse_option(task, arguments + i, count - i, &options->items[options->count++],
                               &taken) ||
                 !settle_last(task, options))
            return false;
    }
    return true;
}

void options_free(Options *options)
{
    for (size_t i = 0; i < options->count; i++)
        words_free(&options->items[i].words);
    free(options->items);
    free(options->plain);
    *options = (Options){0};
}
