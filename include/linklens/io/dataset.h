/* Reading a user's file into a network, a correlation matrix or observations. */
#ifndef LINKLENS_IO_DATASET_H
#define LINKLENS_IO_DATASET_H

#include "linklens/base/names.h"
#include "linklens/base/notes.h"
#include "linklens/infer/observations.h"
#include "linklens/model/network.h"

typedef enum {
    KIND_NETWORK,
    KIND_OBSERVATIONS,
    KIND_CORRELATION,
    KIND_COVARIANCE,
    KIND_PARTIAL,
    KIND_PRECISION
} DatasetKind;

/* NULL-terminated, in the order of the enum. */
extern const char *const KIND_NAMES[];

typedef enum {
    READ_AS,        /* auto, or one of KIND_NAMES */
    READ_ENCODING,  /* a name for iconv */
    READ_SEPARATOR, /* auto, comma, semicolon, tab, space */
    READ_DECIMAL,   /* auto, point, comma */
    READ_SKIP,      /* auto, or the lines above the header */
    READ_HEADER,    /* auto, on, off */
    READ_TRANSPOSE, /* on, off */
    READ_LABELS,    /* a path */
    READ_COLUMNS,   /* names, positions and ranges, separated by commas; quoted as in CSV */
    READ_DROP,      /* the same */
    READ_PREPARE,   /* steps separated by commas */
    READ_MISSING,   /* listwise, pairwise */
    READ_DIRECTED,  /* on, off */
    READ_OPTION_COUNT
} ReadOption;

/* The loading settings as the user typed them; NULL for a default. */
typedef struct {
    const char *values[READ_OPTION_COUNT];
} ReadOptions;

typedef struct {
    DatasetKind kind;
    Names names;
    Network network;           /* KIND_NETWORK: the file's weights, not yet checked or scaled */
    Observations observations; /* KIND_OBSERVATIONS */
    double *correlation;       /* other kinds: the whole N x N correlation matrix they imply */
    double samples;            /* a matrix's sample size where the file gives one, else NAN */
    Notes notes;
} Dataset;

/* Where to read from: the file at `path` or, if `bytes` is set, those under that name. */
typedef struct {
    const char *path;
    const char *bytes;
    size_t size;
} Input;

/* Errors name the file, line, column and cause. FAILURE_AMBIGUOUS comes with the task's answers,
 * and a message that names the option ("--as"). After a failure there is nothing to free. */
bool dataset_read(Task *task, const Input *input, const ReadOptions *options, Dataset *dataset);

/* Safe on a zeroed dataset, and leaves one. */
void dataset_free(Dataset *dataset);

#endif
