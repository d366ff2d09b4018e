#include "linklens/app/history.h"

#include "linklens/base/memory.h"

#include <string.h>

enum { OLD_SOURCE_BYTES = 256 << 20 };

static void forget_before(History *history, size_t first)
{
    for (size_t i = 0; i < first; i++)
        scene_clear(&history->scenes[i]);
    history->count -= first;
    history->present -= first;
    memmove(history->scenes, history->scenes + first, history->count * sizeof(Scene));
}

static void limit_old_sources(History *history)
{
    size_t bytes = 0;
    for (size_t i = history->present; i > 0; i--) {
        const Source *older = history->scenes[i - 1].source;
        if (older == history->scenes[i].source)
            continue;
        bytes += source_bytes(older);
        if (bytes > OLD_SOURCE_BYTES && i < history->present) {
            forget_before(history, i);
            return;
        }
    }
}

bool history_record(Task *task, History *history, const Scene *scene)
{
    const size_t next = history->count ? history->present + 1 : 0;
    if (!memory_reserve(task, &history->scenes, &history->capacity, next + 1, sizeof(Scene)))
        return false;
    while (history->count > next)
        scene_clear(&history->scenes[--history->count]);
    history->scenes[next] = (Scene){0};
    scene_assign(&history->scenes[next], scene);
    history->present = history->count++;
    if (next > 0 && history->scenes[next - 1].source != scene->source)
        limit_old_sources(history);
    return true;
}

void history_forget(History *history)
{
    forget_before(history, history->present);
}

void history_free(History *history)
{
    for (size_t i = 0; i < history->count; i++)
        scene_clear(&history->scenes[i]);
    free(history->scenes);
    *history = (History){0};
}
