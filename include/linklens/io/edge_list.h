/* Tables that list links, and networkx's adjacency lists. */
#ifndef LINKLENS_IO_EDGE_LIST_H
#define LINKLENS_IO_EDGE_LIST_H

#include "linklens/io/layout.h"

#define NO_COLUMN SIZE_MAX

typedef struct {
    size_t source, target, weight; /* columns; the weight may be NO_COLUMN */
    bool numbered;                 /* the nodes are whole numbers */
} EdgeColumns;

/* Whether the file's name says that it is an edge list. */
bool edge_list_is_named(const Reading *reading);

/* How surely two headings mean links: "a" and "b", "cause" and "effect", "from" and "to". */
typedef enum { HINT_NONE, HINT_FAINT, HINT_LIKELY, HINT_SURE } Hint;

/* Sets the columns' source and target, if there is any hint. */
Hint edge_list_find_ends(Headings headings, EdgeColumns *columns);
size_t edge_list_find_weight(Headings headings);

/* Whether a row heads two columns as source and target, from and to, or the like. */
bool edge_list_is_header(Span row, char separator);

/* Sets `found` to whether the table lists links, and if so `columns`. It may correct the layout's
 * guess at a header, and asks where the table could as well be observations. */
bool edge_list_recognise(const Reading *reading, Layout *layout, EdgeColumns *columns, bool *found);

/* The two readers name the nodes and add the links, and leave links_finish to their caller. */
bool edge_list_read(const Reading *reading, const Layout *layout, const EdgeColumns *columns);

bool adjacency_list_recognise(const Reading *reading);
bool adjacency_list_read(const Reading *reading);

#endif
