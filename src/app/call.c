/* What handlers share: reading their words, and reaching the results. */
#include "linklens/app/field.h"
#include "linklens/app/handlers.h"
#include "linklens/app/stages.h"

#include <string.h>
#include <strings.h>

bool call_forward(const Call *call, const Command *command, const char *const *words, size_t count)
{
    if (count < command->least || count > command->most)
        return TASK_FAIL_AS(call->task, FAILURE_USAGE, "usage: %s%s%s", command->name,
                            *command->arguments ? " " : "", command->arguments);
    Call inner = *call;
    inner.command = command;
    inner.words = words;
    inner.count = count;
    return command->run(&inner);
}

void call_mark_saved(const Call *call)
{
    edits_clear(&call->session->saved);
    call->session->saved = edits_retain(call->draft->edits);
}

Results *call_results(const Call *call)
{
    results_adopt(call->task, call->session->results, call->draft);
    return call->session->results;
}

const Overview *call_overview(const Call *call)
{
    return results_overview(call->task, call_results(call));
}

bool call_source_node(const Call *call, size_t index, uint32_t *node)
{
    const Names *names = &call->draft->source->data.names;
    const char *word = call->words[index];
    *node = names_find(names, word);
    if (*node != NO_NODE)
        return true;
    for (uint32_t other = 0; other < names->count; other++)
        if (strcasecmp(names->items[other], word) == 0)
            return TASK_FAIL(call->task, "unknown node '%s'; did you mean '%s'?", word,
                             names->items[other]);
    return TASK_FAIL(call->task, "unknown node '%s'; the nodes are %s to %s", word, names->items[0],
                     names->items[names->count - 1]);
}

bool call_node(const Call *call, const Overview *overview, size_t index, uint32_t *node)
{
    if (!call_source_node(call, index, node))
        return false;
    if (overview)
        *node = call->session->results->position[*node];
    return *node != NO_NODE || TASK_FAIL(call->task, "node '%s' is hidden", call->words[index]);
}

bool call_pair(const Call *call, const Overview *overview, Edge *pair)
{
    return call_node(call, overview, 0, &pair->a) && call_node(call, overview, 1, &pair->b) &&
           (pair->a != pair->b ||
            TASK_FAIL(call->task, "a pair needs two different nodes, not '%s' twice",
                      call->words[0]));
}

bool call_whole(const Call *call, size_t index, const char *name, double least, double most,
                double *value)
{
    const Field field = {FIELD_WHOLE, 0, least, most};
    return index >= call->count ||
           field_parse_number(call->task, name, &field, NULL, call->words[index], value);
}

FILE *call_output(const Call *call)
{
    commentary_hush(call->session->commentary);
    return call->out;
}

Records *call_records(const Call *call, const Column *columns, size_t count)
{
    return records_open(call->task, call_output(call), call->session->format, columns, count);
}

size_t names_width(const Names *names)
{
    size_t widest = 0;
    for (uint32_t node = 0; node < names->count; node++) {
        const size_t width = text_width(names->items[node]);
        widest = width > widest ? width : widest;
    }
    return widest;
}
