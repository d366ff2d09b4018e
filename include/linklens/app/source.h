/* What a scene was loaded or generated from. A source never changes, so scenes share it. */
#ifndef LINKLENS_APP_SOURCE_H
#define LINKLENS_APP_SOURCE_H

#include "linklens/base/text.h"
#include "linklens/io/dataset.h"

typedef struct {
    atomic_size_t references;
    char *name;  /* as typed */
    char *label; /* the same, safe to show */
    bool generated;
    bool restored;       /* from a workspace: the file behind it may have changed or gone */
    ReadOptions options; /* owned */
    Text piped;          /* the bytes of a stream, which cannot be read twice */
    Dataset data;        /* a network's weights are valid */
} Source;

/* An empty source with one reference, holding copies of the name and options. */
Source *source_create(Task *task, const char *name, const ReadOptions *options);

/* Opens a file, "-", a built-in sample or a generator. */
Source *source_open(Task *task, const char *name, const ReadOptions *options, uint64_t seed);

/* The same, for what must be a network. */
Source *source_open_network(Task *task, const char *name, uint64_t seed);

/* The same source under other loading settings. */
Source *source_reread(Task *task, const Source *source, const ReadOptions *options);

/* A generator drawn again, or a loaded network's links with fresh incidence weights. */
Source *source_redraw(Task *task, const Source *source, uint64_t seed);

/* Both accept NULL. */
Source *source_retain(Source *source);
void source_release(Source *source);

size_t source_bytes(const Source *source);

#endif
