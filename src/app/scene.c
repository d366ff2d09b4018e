#include "linklens/app/scene.h"

#include "linklens/base/memory.h"
#include "linklens/model/spectrum.h"

#include <math.h>
#include <string.h>

const Settings DEFAULT_SETTINGS = {
    .seed = 1,
    .samples = NAN,
    .memory = 0.7,
    .estimate = {.shrink = NAN, .rate = 1, .band = {NAN, NAN}, .segment = NAN},
    .resamples = 200,
    .level = {.alpha = 0.05, .direct_min = NAN},
    .order = NAN,
    .nulls = 100,
    .runs = 100,
};

bool edits_push(Task *task, EditList **list, Edit edit)
{
    EditList *newest = memory_zeroed(task, 1, sizeof *newest);
    if (!newest)
        return false;
    newest->references = 1;
    newest->earlier = *list;
    newest->count = edits_count(*list) + 1;
    newest->edit = edit;
    *list = newest;
    return true;
}

EditList *edits_retain(EditList *list)
{
    if (list)
        list->references++;
    return list;
}

void edits_clear(EditList **list)
{
    for (EditList *item = *list; item && --item->references == 0;) {
        EditList *earlier = item->earlier;
        free(item);
        item = earlier;
    }
    *list = NULL;
}

size_t edits_count(const EditList *list)
{
    return list ? list->count : 0;
}

Edit *edits_in_order(Task *task, const EditList *list)
{
    Edit *edits = memory_zeroed(task, edits_count(list), sizeof *edits);
    for (; edits && list; list = list->earlier)
        edits[list->count - 1] = list->edit;
    return edits;
}

bool edits_carry_strength(Task *task, const EditList *edits, const Network *network,
                          EditList **list)
{
    while (edits && edits->edit.kind != EDIT_STRENGTH)
        edits = edits->earlier;
    if (!edits || network->count == 0)
        return true;
    Edit edit = edits->edit;
    Spectrum spectrum;
    if (!spectrum_of_network(task, network, SPECTRUM_PRECISE, &spectrum))
        return false;
    edit.factor = edit.value / spectrum.radius;
    return edits_push(task, list, edit);
}

void scene_assign(Scene *scene, const Scene *other)
{
    const Scene copy = *other;
    source_retain(copy.source);
    source_retain(copy.reference);
    edits_retain(copy.edits);
    edits_retain(copy.hiding);
    scene_clear(scene);
    *scene = copy;
}

void scene_clear(Scene *scene)
{
    scene_replace_source(scene, NULL);
    source_release(scene->reference);
    scene->reference = NULL;
}

void scene_replace_source(Scene *scene, Source *source)
{
    source_release(scene->source);
    scene->source = source;
    edits_clear(&scene->edits);
    edits_clear(&scene->hiding);
}

bool scene_is_model(const Scene *scene)
{
    return scene->source->data.kind == KIND_NETWORK;
}

/* A node is only ever hidden and unhidden in turn, so the number of its edits decides. */
uint32_t scene_hidden(const Scene *scene, bool *hidden)
{
    uint32_t count = 0;
    memset(hidden, 0, scene->source->data.names.count * sizeof *hidden);
    for (const EditList *item = scene->hiding; item; item = item->earlier) {
        hidden[item->edit.a] = !hidden[item->edit.a];
        count = item->edit.kind == EDIT_HIDE ? count + 1 : count - 1;
    }
    return count;
}
