/* A binary heap of indices, cheapest first. */
#ifndef LINKLENS_MODEL_HEAP_H
#define LINKLENS_MODEL_HEAP_H

#include "linklens/base/task.h"

#include <stdint.h>

typedef struct {
    double cost;
    uint32_t index;
} HeapEntry;

/* `Heap heap = {0}` is empty; free its entries. */
typedef struct {
    HeapEntry *entries;
    size_t count, capacity;
} Heap;

bool heap_push(Task *task, Heap *heap, double cost, uint32_t index);

/* The heap must not be empty. */
HeapEntry heap_pop(Heap *heap);

#endif
