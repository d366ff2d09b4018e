/* Each screen refuses what is past a limit before igraph allocates for it, and mends what other
 * programs write and igraph rejects. Lines keep their numbers, for its messages. */
#ifndef LINKLENS_IO_GRAPH_SCREEN_H
#define LINKLENS_IO_GRAPH_SCREEN_H

#include "linklens/io/reading.h"

/* The attribute that keeps a GML id which is no whole number. */
#define GML_TEXT_ID "textid"

/* `source` may lie in `copy`. */
bool graphml_screen(const Reading *reading, Text *copy, Span *source);

bool gml_recognise(Span top);
bool gml_screen(const Reading *reading, Text *copy);

bool pajek_recognise(Span top);
bool pajek_screen(const Reading *reading, Text *copy);

bool graph_check_depth(const Reading *reading, const char *at, int depth);

/* igraph's scanners take time that grows with the square of a word's length. */
bool graph_check_length(const Reading *reading, Span text);

#endif
