#include "linklens/base/names.h"

#include "linklens/base/memory.h"
#include "linklens/base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* The slot that holds the name, or the empty one where it belongs. The hash is FNV-1a. */
static uint32_t *slot_of(const Names *names, const char *name)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (const char *byte = name; *byte; byte++)
        hash = (hash ^ (unsigned char)*byte) * 0x100000001b3;
    for (hash ^= hash >> 32;; hash++) {
        uint32_t *slot = &names->slots[hash & (names->slot_count - 1)];
        if (!*slot || strcmp(names->items[*slot - 1], name) == 0)
            return slot;
    }
}

static bool make_room(Task *task, Names *names)
{
    if (!memory_reserve(task, &names->items, &names->capacity, names->count + 1, sizeof(char *)))
        return false;
    if (2 * (size_t)names->count < names->slot_count)
        return true;
    const size_t slot_count = names->slot_count ? 4 * names->slot_count : 16;
    uint32_t *slots = memory_zeroed(task, slot_count, sizeof *slots);
    if (!slots)
        return false;
    free(names->slots);
    names->slots = slots;
    names->slot_count = slot_count;
    for (uint32_t i = 0; i < names->count; i++)
        *slot_of(names, names->items[i]) = i + 1;
    return true;
}

uint32_t names_find(const Names *names, const char *name)
{
    return names->count ? *slot_of(names, name) - 1 : NO_NODE;
}

uint32_t names_intern(Task *task, Names *names, const char *name)
{
    const uint32_t known = names_find(names, name);
    if (known != NO_NODE)
        return known;
    char *clean = make_room(task, names) ? memory_string(task, name) : NULL;
    if (!clean)
        return NO_NODE;
    text_clean(clean);
    uint32_t *slot = slot_of(names, clean);
    if (*slot) {
        free(clean);
    } else {
        names->items[names->count++] = clean;
        *slot = names->count;
    }
    return *slot - 1;
}

static uint32_t intern_with_suffix(Task *task, Names *names, const char *name, uint32_t suffix)
{
    Text suffixed = {0};
    text_format(&suffixed, "%s_%" PRIu32, name, suffix);
    const uint32_t position =
        text_complete(task, &suffixed) ? names_intern(task, names, suffixed.bytes) : NO_NODE;
    text_free(&suffixed);
    return position;
}

bool names_add(Task *task, Names *names, const char *name)
{
    enum { SUFFIXES_IN_TURN = 32 }; /* then jump to the position, to keep many repeats linear */
    const uint32_t next = names->count;
    uint32_t position = names_intern(task, names, name);
    for (uint32_t suffix = 2; position < next; suffix++) {
        if (suffix > SUFFIXES_IN_TURN && suffix <= next)
            suffix = next + 1;
        position = intern_with_suffix(task, names, name, suffix);
    }
    return position != NO_NODE;
}

bool names_number(Task *task, Names *names, uint32_t count)
{
    for (uint32_t number = 1; number <= count; number++) {
        char name[16];
        snprintf(name, sizeof name, "%" PRIu32, number);
        if (!names_add(task, names, name))
            return false;
    }
    return true;
}

void names_free(Names *names)
{
    for (uint32_t i = 0; i < names->count; i++)
        free(names->items[i]);
    free(names->items);
    free(names->slots);
    *names = (Names){0};
}
