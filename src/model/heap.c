#include "linklens/model/heap.h"

#include "linklens/base/memory.h"

bool heap_push(Task *task, Heap *heap, double cost, uint32_t index)
{
    if (!memory_reserve(task, &heap->entries, &heap->capacity, heap->count + 1, sizeof(HeapEntry)))
        return false;
    size_t at = heap->count++;
    for (; at > 0 && heap->entries[(at - 1) / 2].cost > cost; at = (at - 1) / 2)
        heap->entries[at] = heap->entries[(at - 1) / 2];
    heap->entries[at] = (HeapEntry){cost, index};
    return true;
}

HeapEntry heap_pop(Heap *heap)
{
    HeapEntry *entries = heap->entries;
    const HeapEntry cheapest = entries[0], last = entries[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; child = 2 * at + 1) {
        child += child + 1 < heap->count && entries[child + 1].cost < entries[child].cost;
        if (entries[child].cost >= last.cost)
            break;
        entries[at] = entries[child];
        at = child;
    }
    entries[at] = last;
    return cheapest;
}
