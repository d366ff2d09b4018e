#include "linklens/base/notes.h"

#include "linklens/base/memory.h"
#include "linklens/base/text.h"

bool notes_add(Task *task, Notes *notes, const char *format, ...)
{
    if (!notes)
        return true;
    Text note = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&note, format, arguments);
    va_end(arguments);
    if (!text_complete(task, &note) ||
        !memory_reserve(task, &notes->items, &notes->capacity, notes->count + 1, sizeof(char *))) {
        text_free(&note);
        return false;
    }
    text_clean(note.bytes);
    notes->items[notes->count++] = note.bytes;
    return true;
}

bool notes_extend(Task *task, Notes *notes, const Notes *more)
{
    for (size_t i = 0; i < more->count; i++)
        if (!notes_add(task, notes, "%s", more->items[i]))
            return false;
    return true;
}

void notes_free(Notes *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        free(notes->items[i]);
    free(notes->items);
    *notes = (Notes){0};
}
