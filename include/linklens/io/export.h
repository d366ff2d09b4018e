/* Graphs and matrices for other programs. The path's extension chooses the format. */
#ifndef LINKLENS_IO_EXPORT_H
#define LINKLENS_IO_EXPORT_H

#include "linklens/base/names.h"
#include "linklens/io/dataset.h"

/* GraphML, GML, Pajek or an edge list. `classes`, if not NULL, has a word for each link. */
bool export_graph(Task *task, const char *path, const Names *names, const Network *network,
                  const char *const *classes);

/* The same, to be read back: in an edge list, an isolated node is a loop of weight 0. */
bool export_whole_graph(Task *task, const char *path, const Names *names, const Network *network);

/* Fills one whole row of a symmetric matrix. */
typedef void MatrixRow(const void *context, uint32_t row, double *values);

typedef struct {
    const Names *names;
    DatasetKind kind; /* KIND_CORRELATION or KIND_PARTIAL */
    double samples;   /* the sample size to read it back with, or NAN */
    MatrixRow *row;   /* the diagonal that it gives is ignored */
    const void *context;
} NamedMatrix;

/* CSV or .npy. */
bool export_named_matrix(Task *task, const char *path, const NamedMatrix *matrix);

#endif
