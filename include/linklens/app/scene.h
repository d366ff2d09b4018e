/* A scene is everything that the user has chosen: a source, settings and edits. It is a small
 * value whose large parts are shared and never change, so that undo keeps whole scenes. */
#ifndef LINKLENS_APP_SCENE_H
#define LINKLENS_APP_SCENE_H

#include "linklens/app/settings.h"
#include "linklens/app/source.h"

typedef enum { EDIT_WEIGHT, EDIT_STRENGTH, EDIT_HIDE, EDIT_UNHIDE } EditKind;

/* Nodes are numbered as in the source. */
typedef struct {
    EditKind kind;
    uint32_t a, b;
    double value;    /* the weight, or the strength asked for */
    double previous; /* the weight before */
    double factor;   /* what a strength multiplied the weights by */
} Edit;

/* A list from the newest edit back. */
typedef struct EditList EditList;
struct EditList {
    atomic_size_t references;
    EditList *earlier;
    size_t count;
    Edit edit;
};

typedef struct Scene Scene;
struct Scene {
    Settings settings;
    Source *source;
    Source *reference; /* or NULL */
    EditList *edits;   /* of weights and strength */
    EditList *hiding;
};

/* Makes `scene`, which may be zeroed, a copy of `other`. */
void scene_assign(Scene *scene, const Scene *other);
void scene_clear(Scene *scene);

/* Takes over the reference to `source`, and forgets the edits and hidden nodes. */
void scene_replace_source(Scene *scene, Source *source);

/* Whether the source is a network, whose weights are the truth. */
bool scene_is_model(const Scene *scene);

/* Fills a flag for each node of the source, and returns how many are hidden. */
uint32_t scene_hidden(const Scene *scene, bool *hidden);

bool edits_push(Task *task, EditList **list, Edit edit);
EditList *edits_retain(EditList *list);
void edits_clear(EditList **list);
size_t edits_count(const EditList *list);

/* A new array of the edits, oldest first. */
Edit *edits_in_order(Task *task, const EditList *list);

/* Appends to `list` the last strength in `edits`, as it applies to another network's weights. */
bool edits_carry_strength(Task *task, const EditList *edits, const Network *network,
                          EditList **list);

#endif
