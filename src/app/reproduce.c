/* The shell command for a scene: options where their fixed order can express it, and otherwise a
 * script on standard input. */
#include "linklens/app/field.h"
#include "linklens/app/methods.h"
#include "linklens/app/words.h"
#include "linklens/base/memory.h"

#include <string.h>

enum { MOST_EDITS = 100 };

typedef struct {
    const Scene *scene;
    bool as_script;
    Text *text;
} Writer;

static void append_shell_word(Text *text, const char *word)
{
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:=@%";
    if (*word && !word[strspn(word, PLAIN)]) {
        text_format(text, " %s", word);
        return;
    }
    text_append(text, " '");
    for (; *word; word++)
        text_append_bytes(text, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    text_append(text, "'");
}

/* Appends "--name a,b" or, for a script, the line "name a b". */
static void append_command(const Writer *writer, bool as_line, const char *name,
                           const char *const *words, size_t count)
{
    Text joined = {0};
    if (as_line)
        text_append(&joined, name);
    else
        text_format(writer->text, " --%s", name);
    for (size_t i = 0; i < count; i++) {
        if (as_line)
            words_append(&joined, words[i]);
        else
            text_format(&joined, "%s%s", i ? "," : "", words[i]);
    }
    if (joined.length)
        append_shell_word(writer->text, joined.bytes);
    writer->text->failed |= joined.failed;
    text_free(&joined);
}

static void append_option(const Writer *writer, Text *load, const char *name, const char *value)
{
    if (!writer->as_script) {
        append_command(writer, false, name, &value, value != NULL);
        return;
    }
    text_format(load, " --%s", name);
    if (value)
        words_append(load, value);
}

static void append_setting(const Writer *writer, Text *load, const Command *command)
{
    Text value = {0}, usual = {0};
    field_print(command, &writer->scene->settings, &value);
    field_print(command, &DEFAULT_SETTINGS, &usual);
    char *space = value.bytes ? strchr(value.bytes, ' ') : NULL;
    if (space)
        *space = ',';
    if (value.length && strcmp(text_string(&value), text_string(&usual)) != 0)
        append_option(writer, load, command->name, value.bytes);
    writer->text->failed |= value.failed || usual.failed;
    text_free(&value);
    text_free(&usual);
}

/* In a script they join the load line, which checks them together. The order waits for the edits,
 * which may be what makes the series converge. */
static void append_settings(const Writer *writer, Text *load)
{
    const Scene *scene = writer->scene;
    for (const Command *command = COMMANDS; command->name; command++) {
        const Field *field = command->field;
        if (command_is_loading(command) && scene->source->options.values[field->offset])
            append_option(writer, load, command->name,
                          scene->source->options.values[field->offset]);
        else if (field && !command_is_loading(command) && strcmp(command->name, "order") != 0)
            append_setting(writer, load, command);
    }
    if (scene->reference)
        append_option(writer, load, "reference", scene->reference->name);
}

static void append_changes(const Writer *writer, const Edit *edits, const bool *hidden)
{
    const Scene *scene = writer->scene;
    const Names *names = &scene->source->data.names;
    char digits[TEXT_NUMBER_SIZE];
    for (uint32_t node = 0; node < names->count; node++)
        if (hidden[node])
            append_command(writer, writer->as_script, "hide", (const char *[]){names->items[node]},
                           1);
    for (size_t i = 0; i < edits_count(scene->edits); i++) {
        const char *words[] = {names->items[edits[i].a], names->items[edits[i].b],
                               text_from_number(edits[i].value, digits)};
        if (edits[i].kind == EDIT_STRENGTH)
            append_command(writer, writer->as_script, "strength", words + 2, 1);
        else
            append_command(writer, writer->as_script, "weight", words, 3);
    }
    if (!isnan(scene->settings.order))
        append_command(writer, writer->as_script, "order",
                       (const char *[]){text_from_number(scene->settings.order, digits)}, 1);
    if (scene->settings.rule == RULE_BEST)
        append_command(writer, writer->as_script, "best", NULL, 0);
}

/* Options apply strengths before weights, and split their values at commas. */
static bool needs_script(const Scene *scene, const Edit *edits, const bool *hidden)
{
    const Names *names = &scene->source->data.names;
    bool needed = false;
    for (size_t i = 0; i < edits_count(scene->edits); i++)
        needed |= edits[i].kind == EDIT_STRENGTH ? i > 0 && edits[i - 1].kind == EDIT_WEIGHT
                                                 : strchr(names->items[edits[i].a], ',') ||
                                                       strchr(names->items[edits[i].b], ',');
    for (uint32_t node = 0; node < names->count; node++)
        needed |= hidden[node] && strchr(names->items[node], ',');
    return needed;
}

static void write_command(const Scene *scene, const Edit *edits, const bool *hidden, Text *text)
{
    const Writer writer = {scene, needs_script(scene, edits, hidden), text};
    Text load = {0};
    text_append(text, writer.as_script ? "printf '%s\\n'" : "linklens summary");
    text_append(&load, "load");
    words_append(&load, scene->source->name);
    if (!writer.as_script)
        append_shell_word(text, scene->source->name);
    append_settings(&writer, &load);
    if (writer.as_script)
        append_shell_word(text, text_string(&load));
    append_changes(&writer, edits, hidden);
    text_append(text, writer.as_script ? " summary | linklens run -" : "");
    text->failed |= load.failed;
    text_free(&load);
}

bool methods_command(Task *task, const Scene *scene, Text *text)
{
    if (edits_count(scene->edits) > MOST_EDITS) {
        text_append(text,
                    "linklens summary FILE.lens  # after `save FILE.lens`: too many edits to list");
        return text_complete(task, text);
    }
    Edit *edits = edits_in_order(task, scene->edits);
    bool *hidden = memory_zeroed(task, scene->source->data.names.count, sizeof *hidden);
    bool ok = edits && hidden;
    if (ok) {
        scene_hidden(scene, hidden);
        write_command(scene, edits, hidden, text);
        ok = text_complete(task, text);
    }
    if (ok)
        text_clean(text->bytes);
    free(edits);
    free(hidden);
    return ok;
}
