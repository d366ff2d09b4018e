#include "linklens/app/commentary.h"

#include "linklens/base/clock.h"
#include "linklens/base/memory.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum { PROGRESS_WIDTH = 48 };
static const double FIRST_DELAY = 1, REDRAW_DELAY = 0.2;

struct Commentary {
    Task *task;
    FILE *stream;
    Notes told;
    double next_draw; /* guarded, like `shown`, by the stream's lock */
    bool shown;
};

static void draw_progress(void *context, const char *stage, double fraction)
{
    Commentary *commentary = context;
    if (!stage || ftrylockfile(commentary->stream) != 0)
        return;
    const double now = clock_seconds();
    if (now >= commentary->next_draw) {
        char line[PROGRESS_WIDTH + 1];
        snprintf(line, sizeof line, fraction < 0 ? "%s..." : "%s... %.0f%%", stage, 100 * fraction);
        fprintf(commentary->stream, "%-*s\r", PROGRESS_WIDTH, line);
        commentary->next_draw = now + REDRAW_DELAY;
        commentary->shown = true;
    }
    funlockfile(commentary->stream);
}

Commentary *commentary_create(Task *task, FILE *stream)
{
    Commentary *commentary = memory_zeroed(task, 1, sizeof *commentary);
    if (!commentary)
        return NULL;
    *commentary = (Commentary){.task = task, .stream = stream, .next_draw = HUGE_VAL};
    if (isatty(fileno(stream)))
        task->watcher = (Watcher){draw_progress, commentary};
    return commentary;
}

void commentary_destroy(Commentary *commentary)
{
    if (!commentary)
        return;
    commentary->task->watcher = (Watcher){0};
    notes_free(&commentary->told);
    free(commentary);
}

void commentary_start(Commentary *commentary)
{
    if (commentary)
        commentary->next_draw = clock_seconds() + FIRST_DELAY;
}

void commentary_hush(Commentary *commentary)
{
    if (!commentary)
        return;
    if (commentary->shown)
        fprintf(commentary->stream, "%*s\r", PROGRESS_WIDTH, "");
    commentary->shown = false;
    commentary->next_draw = HUGE_VAL;
}

static bool was_told(const Commentary *commentary, const char *note)
{
    for (size_t i = 0; i < commentary->told.count; i++)
        if (strcmp(commentary->told.items[i], note) == 0)
            return true;
    return false;
}

void commentary_tell(Commentary *commentary, Notes *notes)
{
    if (!commentary)
        return;
    for (size_t i = 0; i < notes->count; i++)
        if (!was_told(commentary, notes->items[i]))
            fprintf(commentary->stream, "note: %s\n", notes->items[i]);
    notes_free(&commentary->told);
    commentary->told = *notes;
    *notes = (Notes){0};
}
