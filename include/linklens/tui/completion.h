/* The words that could stand at the end of a command line. */
#ifndef LINKLENS_TUI_COMPLETION_H
#define LINKLENS_TUI_COMPLETION_H

#include "linklens/app/command.h"
#include "linklens/app/snapshot.h"

typedef struct {
    char *word;
    const char *summary; /* static; may be empty */
} Candidate;

/* `Completion completion = {0}` is empty. */
typedef struct {
    Task *task;
    Candidate *items;
    size_t count, capacity;
    size_t start;           /* where the last word begins in the line */
    Text stem;              /* that word so far, without its quote */
    const Command *command; /* whose words these are, or NULL */
} Completion;

/* Both replace what the completion held. The snapshot may be NULL. */
void completion_of_command(Task *task, Completion *completion, const char *line,
                           const Snapshot *snapshot);
void completion_of_node(Task *task, Completion *completion, const char *stem,
                        const Snapshot *snapshot);

/* The bytes at the start that all candidates share. */
size_t completion_shared(const Completion *completion);

void completion_free(Completion *completion);

#endif
