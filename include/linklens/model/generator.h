/* Networks from a description such as "ring:n=80,w=0.49". A seed fixes the result everywhere. */
#ifndef LINKLENS_MODEL_GENERATOR_H
#define LINKLENS_MODEL_GENERATOR_H

#include "linklens/base/notes.h"
#include "linklens/model/topology.h"

enum { GENERATOR_KEYS = 4 };

typedef struct {
    const char *name;    /* NULL past the last */
    const char *summary; /* a few words */
    double preset;       /* when left out; NAN if it follows from the other keys */
    double least, most;
    bool whole;
} GeneratorKey;

/* Every generator also takes weights= (WEIGHTING_NAMES), w= and negative=. */
typedef struct {
    const char *name;
    const char *summary;
    GeneratorKey keys[GENERATOR_KEYS + 1];
    Topology *build;
} Generator;

/* Ended by a NULL name. */
extern const Generator GENERATORS[];

/* The generator that a description names, or NULL. */
const Generator *generator_named(const char *description);

/* After a failure there is nothing to free. */
bool generator_draw(Task *task, const char *description, uint64_t seed, Network *network,
                    Notes *notes);

#endif
