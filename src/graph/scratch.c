#include "linklens/graph/scratch.h"

#include "linklens/base/memory.h"

void scratch_free(Scratch *scratch)
{
    free(scratch->memory);
    *scratch = (Scratch){0};
}

bool scratch_reserve(Task *task, Scratch *scratch, unsigned lanes, size_t bytes)
{
    const size_t stride = (bytes / CACHE_LINE + 1) * CACHE_LINE;
    if (lanes * stride > scratch->capacity) {
        scratch_free(scratch);
        scratch->memory = memory_aligned(task, lanes, stride);
        if (!scratch->memory)
            return false;
        scratch->capacity = lanes * stride;
    }
    scratch->stride = stride;
    return true;
}
