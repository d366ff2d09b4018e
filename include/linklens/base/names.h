/* Distinct node names in order, with look-up by name. Names are cleaned as by text_clean. */
#ifndef LINKLENS_BASE_NAMES_H
#define LINKLENS_BASE_NAMES_H

#include "linklens/base/task.h"

#include <stdint.h>

#define NO_NODE UINT32_MAX

/* `Names names = {0}` is empty. */
typedef struct {
    char **items;
    uint32_t count;
    size_t capacity;
    uint32_t *slots; /* open addressing: position + 1, or 0 */
    size_t slot_count;
} Names;

/* The position of a name, or NO_NODE. */
uint32_t names_find(const Names *names, const char *name);

/* The position of a name, which is added if new; NO_NODE on failure. */
uint32_t names_intern(Task *task, Names *names, const char *name);

/* Adds a name. A repeated one gets the suffix _2, _3, ... */
bool names_add(Task *task, Names *names, const char *name);

/* Adds the names 1 to `count`. */
bool names_number(Task *task, Names *names, uint32_t count);

void names_free(Names *names);

#endif
