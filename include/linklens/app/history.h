/* Undo and redo: a row of scenes, one of them the present. It keeps every step, except that old
 * sources are forgotten, with their steps, past 256 MB. The last one is always kept. */
#ifndef LINKLENS_APP_HISTORY_H
#define LINKLENS_APP_HISTORY_H

#include "linklens/app/scene.h"

/* `History history = {0}` is empty. */
typedef struct {
    Scene *scenes;
    size_t count, capacity, present;
} History;

/* Makes a copy of the scene the present, in place of whatever could be redone. */
bool history_record(Task *task, History *history, const Scene *scene);

/* Forgets every scene before the present. */
void history_forget(History *history);
void history_free(History *history);

#endif
