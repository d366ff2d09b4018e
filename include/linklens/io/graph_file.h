/* GraphML, GML, Pajek and LGL, through igraph. */
#ifndef LINKLENS_IO_GRAPH_FILE_H
#define LINKLENS_IO_GRAPH_FILE_H

#include "linklens/io/reading.h"

typedef enum { GRAPH_NONE, GRAPH_GRAPHML, GRAPH_GML, GRAPH_PAJEK, GRAPH_LGL } GraphFormat;

/* By the reading's text. Any XML counts as GraphML. */
GraphFormat graph_file_format(const Reading *reading);

bool graph_file_read(const Reading *reading, GraphFormat format);

#endif
