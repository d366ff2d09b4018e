#include "linklens/tui/completion.h"

#include "linklens/app/samples.h"
#include "linklens/app/words.h"
#include "linklens/base/memory.h"
#include "linklens/model/generator.h"
#include "linklens/tui/folder.h"

#include <string.h>

void completion_free(Completion *completion)
{
    for (size_t i = 0; i < completion->count; i++)
        free(completion->items[i].word);
    free(completion->items);
    text_free(&completion->stem);
    *completion = (Completion){0};
}

PRINTF_LIKE(3, 4)
static void offer(Completion *completion, const char *summary, const char *format, ...)
{
    Text word = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&word, format, arguments);
    va_end(arguments);
    if (word.bytes &&
        strncmp(word.bytes, text_string(&completion->stem), completion->stem.length) == 0 &&
        memory_reserve(completion->task, &completion->items, &completion->capacity,
                       completion->count + 1, sizeof *completion->items))
        completion->items[completion->count++] = (Candidate){word.bytes, summary};
    else
        text_free(&word);
}

static void offer_commands(Completion *completion, const char *prefix)
{
    for (const Command *command = COMMANDS; command->name; command++)
        if (*prefix ? command->is_setting : command->group != GROUP_LESSON)
            offer(completion, command->summary, "%s%s", prefix, command->name);
}

static void offer_nodes(Completion *completion, const Snapshot *snapshot)
{
    for (uint32_t node = 0; snapshot && node < snapshot->scene.nodes; node++)
        offer(completion, "", "%s", snapshot_name(snapshot, node));
}

static void offer_file(void *completion, const char *path, const char *name)
{
    (void)name;
    offer(completion, "", "%s", path);
}

static void offer_sources(Completion *completion)
{
    for (const Sample *sample = SAMPLES; sample->name; sample++)
        if (!strchr(sample->name, '/'))
            offer(completion, "", SAMPLE_PREFIX "%s", sample->name);
    for (const Generator *generator = GENERATORS; generator->name; generator++)
        offer(completion, generator->summary, "%s:", generator->name);
}

/* `position` counts the command's words before this one. */
static void offer_arguments(Completion *completion, size_t position, const Snapshot *snapshot)
{
    const Command *command = completion->command;
    const bool chooses = command->choices && (position == 0 || command->most > 2);
    if (position >= command->most)
        return;
    for (size_t i = 0; chooses && command->choices[i]; i++)
        offer(completion, "", "%s", command->choices[i]);
    if (strcmp(command->name, "help") == 0)
        offer_commands(completion, "");
    else if (command->takes == TAKES_NODES && (position < 2 || command->most > 3))
        offer_nodes(completion, snapshot);
    else if (command->takes == TAKES_SOURCE && position > 0)
        offer_commands(completion, "--");
    else if (!chooses && (command->takes == TAKES_FILE || command->takes == TAKES_SOURCE))
        folder_list(text_string(&completion->stem), false, offer_file, completion);
    if (command->takes == TAKES_SOURCE && position == 0)
        offer_sources(completion);
}

/* The last word may be in a quote that is still open. */
static size_t find_last_word(const char *line, Text *word)
{
    size_t start = 0;
    char quote = '\0';
    for (size_t at = 0; line[at]; at++) {
        if (at == start && strchr("'\"", line[at])) {
            quote = line[at];
        } else if (line[at] == quote && line[at + 1] != quote) {
            quote = '\0';
        } else if (line[at] == ' ' && !quote) {
            start = at + 1;
            text_clear(word);
        } else {
            text_append_bytes(word, line + at, 1);
            at += line[at] == quote;
        }
    }
    return start;
}

void completion_of_command(Task *task, Completion *completion, const char *line,
                           const Snapshot *snapshot)
{
    completion_free(completion);
    completion->task = task;
    completion->start = find_last_word(line, &completion->stem);
    Task splitting = {0};
    Text head = {0};
    Words words;
    text_append_bytes(&head, line, completion->start);
    const size_t count = words_split(&splitting, text_string(&head), &words) ? words.count : 0;
    completion->command = count ? command_find(words.items[0]) : NULL;
    const char *previous = count > 1 ? words.items[count - 1] : "";
    const Command *option = strncmp(previous, "--", 2) == 0 ? command_find(previous + 2) : NULL;
    if (option)
        completion->command = option;
    if (count == 0)
        offer_commands(completion, "");
    else if (completion->command)
        offer_arguments(completion, option ? 0 : count - 1, snapshot);
    words_free(&words);
    text_free(&head);
}

void completion_of_node(Task *task, Completion *completion, const char *stem,
                        const Snapshot *snapshot)
{
    completion_free(completion);
    completion->task = task;
    text_append(&completion->stem, stem);
    offer_nodes(completion, snapshot);
}

size_t completion_shared(const Completion *completion)
{
    const char *first = completion->count ? completion->items[0].word : "";
    size_t length = strlen(first);
    for (size_t i = 1; i < completion->count; i++)
        while (strncmp(first, completion->items[i].word, length) != 0 ||
               (length > 0 && ((unsigned char)first[length] & 0xC0) == 0x80))
            length--;
    return length;
}
