/* The rows of the Links pane. An edit of weights moves no row: pairs that it brings in join at
 * the end, and any other change sorts afresh. */
#ifndef LINKLENS_APP_LISTING_H
#define LINKLENS_APP_LISTING_H

#include "linklens/app/results.h"

typedef enum { SORT_VALUE, SORT_PARTIAL, SORT_CLASS, SORT_NODE, SORT_P, SORT_COUNT } ListSort;

typedef enum {
    FILTER_LINKS, /* direct or kept; as FILTER_ALL up to LIST_FEW_NODES nodes */
    FILTER_INDIRECT,
    FILTER_MISSED,
    FILTER_FOUND,
    FILTER_UNRESOLVED,
    FILTER_ALL, /* as FILTER_LINKS where that would be more than LIST_ALL_LIMIT pairs */
    FILTER_COUNT
} ListFilter;

enum { LIST_FEW_NODES = 8, LIST_ALL_LIMIT = 2000000, LIST_FIND_SIZE = 128 };

typedef struct {
    ListSort sort;
    ListFilter filter;
    char find[LIST_FIND_SIZE]; /* a node's name, or else part of names in any case; may be empty */
} ListQuery;

typedef struct {
    Edge pair;
    uint32_t key;
} ListRow;

/* `Listing list = {0}` is empty. */
typedef struct {
    ListRow *rows;
    size_t count, capacity;
    size_t cursor, top;
    ListFilter filter; /* as applied */
    double largest;    /* magnitude of a bivariate value, when it was sorted */
    ListQuery query;
    Versions versions;
    bool built;
    uint64_t *listed; /* a bit for each pair */
    bool *wanted;     /* the nodes that the query finds */
} Listing;

bool listing_same_query(const ListQuery *one, const ListQuery *other);
bool listing_update(Task *task, Listing *list, const Results *results, const Overview *overview,
                    const ListQuery *query);

/* Puts the cursor on a pair, if it is listed. */
bool listing_locate(Listing *list, Edge pair);

/* Scrolls as little as keeps the cursor among `height` rows. */
void listing_scroll(Listing *list, size_t height);

void listing_free(Listing *list);

#endif
