/* Aligned working memory for each lane of a pool, which only ever grows. */
#ifndef LINKLENS_GRAPH_SCRATCH_H
#define LINKLENS_GRAPH_SCRATCH_H

#include "linklens/base/task.h"

/* `Scratch scratch = {0}` is empty. */
typedef struct {
    char *memory;
    size_t capacity, stride;
} Scratch;

/* Gives each lane `bytes` bytes, whose contents are undefined. */
bool scratch_reserve(Task *task, Scratch *scratch, unsigned lanes, size_t bytes);
void scratch_free(Scratch *scratch);

static inline void *scratch_of(const Scratch *scratch, unsigned lane)
{
    return scratch->memory + lane * scratch->stride;
}

#endif
