/* Commands that choose what the scene is made from. */
#include "linklens/app/field.h"
#include "linklens/app/handlers.h"
#include "linklens/app/options.h"
#include "linklens/app/stages.h"
#include "linklens/app/workspace.h"
#include "linklens/io/file.h"

#include <string.h>

static bool is_list(const Command *command)
{
    return command->most > 1;
}

/* Writes a loading setting's words into `value`, which stays empty for the default. */
static bool join_loading_words(Task *task, const Command *command, const char *const *words,
                               size_t count, Text *value)
{
    static const char *const UNSET[] = {"auto", "off", "none", NULL};
    int choice = -1;
    if (count == 1 && command->choices && !is_list(command) &&
        !field_parse_choice(task, command->name, command->choices, words[0], &choice))
        return false;
    if (count == 0 || choice > 0 ||
        (choice < 0 && (count > 1 || text_choice(UNSET, words[0]) < 0))) {
        text_append(value, value->length && is_list(command) ? "," : "");
        if (!is_list(command))
            text_clear(value);
        text_append(value, count ? words[0] : "on");
        for (size_t i = 1; i < count; i++)
            text_format(value, ",%s", words[i]);
    }
    return text_complete(task, value);
}

static void reset_for_new_source(Scene *scene)
{
    Settings *settings = &scene->settings;
    settings->samples = DEFAULT_SETTINGS.samples;
    settings->dynamics = DEFAULT_SETTINGS.dynamics;
    settings->memory = DEFAULT_SETTINGS.memory;
    settings->order = DEFAULT_SETTINGS.order;
    settings->rank = DEFAULT_SETTINGS.rank;
    settings->rule = DEFAULT_SETTINGS.rule;
    scene_clear(scene);
}

static bool open_source(const Call *call, const char *name, const ReadOptions *reading)
{
    Scene *draft = call->draft;
    if (file_has_extension(name, WORKSPACE_EXTENSION)) {
        for (size_t i = 0; i < READ_OPTION_COUNT; i++)
            if (reading->values[i])
                return TASK_FAIL(call->task, "%s: a workspace takes no loading settings", name);
        return workspace_open(call->task, name, draft);
    }
    Source *source = source_open(call->task, name, reading, (uint64_t)draft->settings.seed);
    if (!source)
        return false;
    reset_for_new_source(draft);
    draft->source = source;
    return true;
}

/* The seed and the loading settings act before the source is read, and the others after. */
static bool load_with(const Call *call, const Options *options)
{
    Text values[READ_OPTION_COUNT] = {0};
    ReadOptions reading = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < options->count; i++) {
        const Command *command = options->items[i].command;
        const Words *words = &options->items[i].words;
        if (command->run == run_seed)
            ok = field_parse(call->task, command, words->items, words->count,
                             &call->draft->settings);
        else if (command->run == run_loading_setting)
            ok = join_loading_words(call->task, command, words->items, words->count,
                                    &values[command->field->offset]);
    }
    for (size_t i = 0; i < READ_OPTION_COUNT; i++)
        reading.values[i] = values[i].length ? values[i].bytes : NULL;
    ok = ok && open_source(call, options->plain[0], &reading);
    for (size_t i = 0; i < READ_OPTION_COUNT; i++)
        text_free(&values[i]);
    for (size_t i = 0; ok && i < options->count; i++) {
        const Option *option = &options->items[i];
        ok = option->command->run == run_loading_setting ||
             call_forward(call, option->command, option->words.items, option->words.count);
    }
    return ok;
}

bool run_load(const Call *call)
{
    Options options;
    call->session->loading = true;
    const bool ok = options_parse(call->task, call->words, call->count, &options) &&
                    (options.plain_count == 1 ||
                     TASK_FAIL_AS(call->task, FAILURE_USAGE,
                                  "load takes one source; put a name with spaces in quotes")) &&
                    load_with(call, &options);
    options_free(&options);
    return ok;
}

bool run_reset(const Call *call)
{
    call->session->loading = true;
    call->draft->settings = DEFAULT_SETTINGS;
    return open_source(call, DEFAULT_SOURCE, &(ReadOptions){0});
}

bool run_loading_setting(const Call *call)
{
    Scene *draft = call->draft;
    ReadOptions reading = draft->source->options;
    Text value = {0};
    Source *source = NULL;
    if (join_loading_words(call->task, call->command, call->words, call->count, &value)) {
        reading.values[call->command->field->offset] = value.length ? value.bytes : NULL;
        source = source_reread(call->task, draft->source, &reading);
    }
    text_free(&value);
    if (source && source->data.kind != draft->source->data.kind)
        draft->settings.samples = DEFAULT_SETTINGS.samples;
    if (source)
        scene_replace_source(draft, source);
    return source != NULL;
}

static bool same_links(const Network *first, const Network *second)
{
    bool same = first->count == second->count;
    for (size_t i = 0; same && i < first->count; i++)
        same = first->links[i].a == second->links[i].a && first->links[i].b == second->links[i].b &&
               first->links[i].weight == second->links[i].weight;
    return same;
}

/* Edits of weights go with the network that they were made on; its strength and hidden nodes stay.
 */
bool run_seed(const Call *call)
{
    Scene *draft = call->draft;
    const double before = draft->settings.seed;
    if (!field_parse(call->task, call->command, call->words, call->count, &draft->settings))
        return false;
    if (!draft->source->generated || draft->settings.seed == before)
        return true;
    Source *source = source_redraw(call->task, draft->source, (uint64_t)draft->settings.seed);
    EditList *strength = NULL;
    const bool ok =
        source && edits_carry_strength(call->task, draft->edits, &source->data.network, &strength);
    if (ok && !same_links(&source->data.network, &draft->source->data.network)) {
        edits_clear(&draft->edits);
        source_release(draft->source);
        draft->edits = edits_retain(strength);
        draft->source = source_retain(source);
    }
    edits_clear(&strength);
    source_release(source);
    return ok;
}

static bool check_reference(Task *task, const Source *reference, const Names *names)
{
    const Names *known = &reference->data.names;
    uint32_t matched = 0;
    for (uint32_t node = 0; node < known->count; node++)
        matched += names_find(names, known->items[node]) != NO_NODE;
    return matched >= 2 ||
           TASK_FAIL(task, "%s: its nodes (%s, %s, ...) do not match these by name (%s, %s, ...)",
                     reference->name, known->items[0], known->items[1], names->items[0],
                     names->items[1]);
}

bool run_reference(const Call *call)
{
    Scene *draft = call->draft;
    source_release(draft->reference);
    draft->reference = NULL;
    if (strcmp(call->words[0], "off") == 0)
        return true;
    draft->reference =
        source_open_network(call->task, call->words[0], (uint64_t)draft->settings.seed);
    return draft->reference &&
           check_reference(call->task, draft->reference, &draft->source->data.names);
}

bool run_save(const Call *call)
{
    const char *path = call->words[0];
    if (!file_has_extension(path, WORKSPACE_EXTENSION))
        return TASK_FAIL(call->task, "%s: a workspace's name must end in " WORKSPACE_EXTENSION,
                         path);
    if (!results_check(call->task, call_results(call)) ||
        !workspace_save(call->task, call->draft, path))
        return false;
    call_mark_saved(call);
    return true;
}
