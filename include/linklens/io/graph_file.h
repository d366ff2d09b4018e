/* GraphML, GML, Pajek and LGL, through igraph. */
#ifndef LINKLENS_IO_GRAPH_FILE_H
#define LINKLENS_IO_GRAPH_FILE_H

#include "linklens/io/reading.h"

typedef enum { GRAPH_NONE, GRAPH_GRAPHML, GRAPH_GML, GRAPH_PAJEK, GRAPH_LGL } GraphFormat;

/* By the reading's text. Any XML counts as GraphML. */
GraphFormat graph_file_format(const Reading *reading);

/* Refuses what is past a limit before igraph allocates for it, and sets `source` to the text that
 * igraph is to read, line for line as in the file. It may lie in `copy`. */
bool graph_file_screen(const Reading *reading, GraphFormat format, Text *copy, Span *source);

bool graph_file_read(const Reading *reading, GraphFormat format);

#endif
