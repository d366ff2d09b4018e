/* Sentences that tell the user what was assumed or adjusted. */
#ifndef LINKLENS_BASE_NOTES_H
#define LINKLENS_BASE_NOTES_H

#include "linklens/base/task.h"

/* `Notes notes = {0}` is empty. */
typedef struct {
    char **items;
    size_t count, capacity;
} Notes;

/* Adds one line, cleaned as by text_clean. With NULL for `notes` it does nothing. */
bool notes_add(Task *task, Notes *notes, const char *format, ...) PRINTF_LIKE(3, 4);
bool notes_extend(Task *task, Notes *notes, const Notes *more);

/* Leaves the list empty and usable. */
void notes_free(Notes *notes);

#endif
