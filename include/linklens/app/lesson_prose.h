/* A lesson's text, in which {figures} stand for numbers from the scene and {{ for a brace. */
#ifndef LINKLENS_APP_LESSON_PROSE_H
#define LINKLENS_APP_LESSON_PROSE_H

#include "linklens/app/session.h"

/* Refuses an unknown or malformed figure. */
bool prose_check(Task *task, const char *prose);

/* Appends the prose with its figures filled in. One that this scene lacks, such as a node's that
 * is gone, shows as "?". One that needs nulls not yet drawn shows as "…" unless `wait` is set. */
bool prose_fill(Task *task, Session *session, const char *prose, bool wait, Text *text);

#endif
