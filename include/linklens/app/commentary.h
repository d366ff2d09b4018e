/* What reports and scripts say beside their results: each note once and, on a terminal, the
 * progress of a command that has taken over a second. Every function accepts NULL, for silence. */
#ifndef LINKLENS_APP_COMMENTARY_H
#define LINKLENS_APP_COMMENTARY_H

#include "linklens/base/notes.h"

#include <stdio.h>

typedef struct Commentary Commentary;

/* It watches the task until it is destroyed. */
Commentary *commentary_create(Task *task, FILE *stream);
void commentary_destroy(Commentary *commentary);

/* A command starts. Its progress may show until the hush, which erases it. */
void commentary_start(Commentary *commentary);
void commentary_hush(Commentary *commentary);

/* Prints the notes that were not among those last given, which it replaces by these. */
void commentary_tell(Commentary *commentary, Notes *notes);

#endif
