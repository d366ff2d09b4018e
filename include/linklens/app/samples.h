/* The files of samples/, built into the binary. `load sample:NAME` opens one. */
#ifndef LINKLENS_APP_SAMPLES_H
#define LINKLENS_APP_SAMPLES_H

#include <stddef.h>

#define SAMPLE_PREFIX "sample:"

typedef struct {
    const char *name;  /* below samples/, as "marks.csv" or "lessons/01-triangle.lesson" */
    const char *bytes; /* terminated */
    size_t size;
} Sample;

/* Sorted by name, and ended by a NULL name. */
extern const Sample SAMPLES[];

#endif
