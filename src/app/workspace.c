/* Settings are stored by their commands' names and words, which are the public interface, so a
 * later release reads them unchanged, and one that it adds takes its default. */
#include "linklens/app/workspace.h"

#include "linklens/app/field.h"
#include "linklens/app/words.h"
#include "linklens/base/memory.h"
#include "linklens/io/dataset_json.h"
#include "linklens/io/file.h"

#include <string.h>

enum { FORMAT_VERSION = 1 };
static const char FORMAT_NAME[] = "linklens workspace";

/* A path need not be UTF-8, but JSON must. */
static json_t *clean_string(const char *string)
{
    char *copy = strdup(string);
    if (copy)
        text_clean(copy);
    json_t *json = copy ? json_string(copy) : NULL;
    free(copy);
    return json;
}

/* Frees a container that could not be filled. */
static json_t *if_complete(json_t *json, bool complete)
{
    if (!complete)
        json_decref(json);
    return complete ? json : NULL;
}

static json_t *source_to_json(Task *task, const Source *source)
{
    if (!source)
        return json_null();
    json_t *loading = json_object();
    bool ok = true;
    for (const Command *command = COMMANDS; command->name; command++) {
        const char *value =
            command_is_loading(command) ? source->options.values[command->field->offset] : NULL;
        ok &= !value || json_object_set_new(loading, command->name, clean_string(value)) == 0;
    }
    return json_pack("{s:s, s:b, s:o, s:o}", "name", source->label, "generated", source->generated,
                     "loading", if_complete(loading, ok), "data",
                     dataset_to_json(task, &source->data));
}

static json_t *settings_to_json(const Settings *settings)
{
    json_t *object = json_object();
    Text value = {0};
    bool ok = true;
    for (const Command *command = COMMANDS; command->name; command++) {
        text_clear(&value);
        if (command->field && !command_is_loading(command))
            field_print(command, settings, &value);
        ok &= !value.failed &&
              (!value.length ||
               json_object_set_new(object, command->name, json_string(value.bytes)) == 0);
    }
    text_free(&value);
    return if_complete(object, ok);
}

static json_t *edit_to_json(const Edit *edit)
{
    if (edit->kind == EDIT_WEIGHT)
        return json_pack("{s:i, s:i, s:f, s:f}", "a", (int)edit->a, "b", (int)edit->b, "weight",
                         edit->value, "previous", edit->previous);
    if (edit->kind == EDIT_STRENGTH)
        return json_pack("{s:f, s:f}", "strength", edit->value, "factor", edit->factor);
    return json_pack("{s:i}", edit->kind == EDIT_HIDE ? "hide" : "unhide", (int)edit->a);
}

static bool append_edits(Task *task, const EditList *list, json_t *array)
{
    Edit *edits = edits_in_order(task, list);
    bool ok = edits != NULL;
    for (size_t i = 0; ok && i < edits_count(list); i++)
        ok = json_array_append_new(array, edit_to_json(&edits[i])) == 0;
    free(edits);
    return ok;
}

static bool write_json(Task *task, FILE *stream, const void *json)
{
    const bool dumped = json_dumpf(json, stream, JSON_COMPACT) == 0;
    fputc('\n', stream);
    return dumped || ferror(stream) || TASK_FAIL_AS(task, FAILURE_SYSTEM, "out of memory");
}

bool workspace_save(Task *task, const Scene *scene, const char *path)
{
    json_t *edits = json_array();
    const bool listed =
        append_edits(task, scene->hiding, edits) && append_edits(task, scene->edits, edits);
    json_t *json = json_pack(
        "{s:s, s:i, s:o, s:b, s:o, s:o, s:o}", "format", FORMAT_NAME, "version", FORMAT_VERSION,
        "settings", settings_to_json(&scene->settings), "best", scene->settings.rule == RULE_BEST,
        "edits", if_complete(edits, listed), "source", source_to_json(task, scene->source),
        "reference", source_to_json(task, scene->reference));
    const bool ok = json ? file_write(task, path, write_json, json)
                         : TASK_FAIL_AS(task, FAILURE_SYSTEM, "out of memory");
    json_decref(json);
    return ok;
}

static bool refuse_damaged(Task *task, const char *part)
{
    return TASK_FAIL(task, "the workspace is damaged: bad %s", part);
}

static bool source_from_json(Task *task, json_t *json, Source **source)
{
    const char *name;
    int generated;
    json_t *loading, *data;
    if (json_unpack(json, "{s:s, s:b, s:o, s:o}", "name", &name, "generated", &generated, "loading",
                    &loading, "data", &data) != 0)
        return refuse_damaged(task, "source");
    ReadOptions options = {0};
    for (const Command *command = COMMANDS; command->name; command++)
        if (command_is_loading(command))
            options.values[command->field->offset] =
                json_string_value(json_object_get(loading, command->name));
    *source = source_create(task, name, &options);
    if (!*source || !dataset_from_json(task, data, &(*source)->data))
        return false;
    (*source)->generated = generated;
    (*source)->restored = true;
    const Dataset *read = &(*source)->data;
    return (read->names.count >= 2 && (!generated || read->kind == KIND_NETWORK)) ||
           refuse_damaged(task, "source");
}

static bool settings_from_json(Task *task, json_t *json, Settings *settings)
{
    const char *name;
    json_t *value;
    bool ok = json_is_object(json) || refuse_damaged(task, "settings");
    json_object_foreach(json, name, value)
    {
        const Command *command = command_find(name);
        Words words = {0};
        if (!command || !command->field || command_is_loading(command) || !json_is_string(value))
            return refuse_damaged(task, "settings");
        ok = ok && words_split(task, json_string_value(value), &words) &&
             ((words.count >= 1 && words.count <= command->most) || refuse_damaged(task, name)) &&
             field_parse(task, command, words.items, words.count, settings);
        words_free(&words);
    }
    return ok;
}

static bool edit_from_json(json_t *json, uint32_t nodes, bool *hidden, Edit *edit)
{
    json_int_t a = 0, b = 1;
    *edit = (Edit){.factor = 1};
    if (json_unpack(json, "{s:I, s:I, s:F, s:F}", "a", &a, "b", &b, "weight", &edit->value,
                    "previous", &edit->previous) == 0)
        edit->kind = EDIT_WEIGHT;
    else if (json_unpack(json, "{s:F, s:F}", "strength", &edit->value, "factor", &edit->factor) ==
             0)
        edit->kind = EDIT_STRENGTH;
    else if (json_unpack(json, "{s:I}", "hide", &a) == 0)
        edit->kind = EDIT_HIDE;
    else if (json_unpack(json, "{s:I}", "unhide", &a) == 0)
        edit->kind = EDIT_UNHIDE;
    else
        return false;
    if (a < 0 || a >= nodes || b < 0 || b >= nodes)
        return false;
    edit->a = (uint32_t)a;
    edit->b = (uint32_t)b;
    if (edit->kind == EDIT_WEIGHT)
        return a != b && fabs(edit->value) < 1;
    if (edit->kind == EDIT_STRENGTH)
        return edit->value > 0 && edit->factor > 0;
    hidden[a] = !hidden[a];
    return hidden[a] == (edit->kind == EDIT_HIDE);
}

static bool edits_from_json(Task *task, const json_t *json, Scene *scene)
{
    const uint32_t nodes = scene->source->data.names.count;
    bool *hidden = memory_zeroed(task, nodes, sizeof *hidden);
    bool ok = hidden && (json_is_array(json) || refuse_damaged(task, "edits"));
    for (size_t i = 0; ok && i < json_array_size(json); i++) {
        Edit edit;
        ok = (edit_from_json(json_array_get(json, i), nodes, hidden, &edit) ||
              refuse_damaged(task, "edits")) &&
             edits_push(task, edit.kind < EDIT_HIDE ? &scene->edits : &scene->hiding, edit);
    }
    ok = ok && (scene_hidden(scene, hidden) + 2 <= nodes || refuse_damaged(task, "edits"));
    free(hidden);
    return ok;
}

static bool scene_from_json(Task *task, json_t *json, Scene *scene)
{
    const char *format;
    json_int_t version;
    if (json_unpack(json, "{s:s, s:I}", "format", &format, "version", &version) != 0 ||
        strcmp(format, FORMAT_NAME) != 0 || version < 1)
        return TASK_FAIL(task, "this is not a linklens workspace");
    if (version > FORMAT_VERSION)
        return TASK_FAIL(
            task, "a newer linklens saved this workspace (format version %lld); upgrade to open it",
            (long long)version);
    json_t *reference = json_object_get(json, "reference");
    if (!settings_from_json(task, json_object_get(json, "settings"), &scene->settings) ||
        !source_from_json(task, json_object_get(json, "source"), &scene->source) ||
        !edits_from_json(task, json_object_get(json, "edits"), scene) ||
        (!json_is_null(reference) && !source_from_json(task, reference, &scene->reference)))
        return false;
    if (json_is_true(json_object_get(json, "best")))
        scene->settings.rule = RULE_BEST;
    return true;
}

bool workspace_open(Task *task, const char *path, Scene *scene)
{
    Text bytes = {0};
    if (!file_read(task, path, &bytes)) {
        text_free(&bytes);
        return false;
    }
    json_error_t error;
    json_t *json = json_loadb(text_string(&bytes), bytes.length, 0, &error);
    text_free(&bytes);
    Scene opened = {.settings = DEFAULT_SETTINGS};
    const bool ok = json ? scene_from_json(task, json, &opened)
                         : TASK_FAIL(task, "line %d, column %d: the workspace is damaged: %s",
                                     error.line, error.column, error.text);
    if (ok)
        scene_assign(scene, &opened);
    else
        task_prefix(task, "%s: ", path);
    scene_clear(&opened);
    json_decref(json);
    return ok;
}
