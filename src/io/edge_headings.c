/* The headings and file names that speak of links. */
#include "linklens/io/edge_list.h"

#include <string.h>

enum { LONGEST_HEADING = 24, COLUMNS_SEARCHED = 64 };

/* Each list is of sources and targets in turn, in lower case and without punctuation. */
static const char *const SURE[] = {
    "source",     "target",     "from",     "to",       "src",         "dst",      "src",
    "dest",       "src",        "tgt",      "source",   "destination", "node1",    "node2",
    "nodea",      "nodeb",      "vertex1",  "vertex2",  "id1",         "id2",      "fromid",
    "toid",       "fromnodeid", "tonodeid", "fromnode", "tonode",      "sourceid", "targetid",
    "sourcenode", "targetnode", "sender",   "receiver", "ego",         "alter",    "endnodes1",
    "endnodes2",  "level0",     "level1",   NULL};
static const char *const LIKELY[] = {
    "origin", "destination", "cause",  "effect", "parent", "child",    "head",
    "tail",   "regulator",   "target", "gene1",  "gene2",  "protein1", "protein2",
    "var1",   "var2",        "row",    "column", "row",    "col",      NULL};
static const char *const FAINT[] = {"v1", "v2", "x1", "x2", "a", "b", "i", "j", "u", "v", NULL};

static const char *plain_heading(Span text, char plain[LONGEST_HEADING])
{
    size_t length = 0;
    for (; text.start < text.end && length + 1 < LONGEST_HEADING; text.start++)
        if (!strchr(" _-.#:", *text.start))
            plain[length++] = (char)(*text.start | 0x20);
    plain[length] = '\0';
    return plain;
}

static size_t find_heading(Headings headings, const char *word)
{
    char plain[LONGEST_HEADING];
    Cell cell;
    for (size_t column = 0; column < COLUMNS_SEARCHED && headings_next(&headings, &cell); column++)
        if (strcmp(plain_heading(cell.text, plain), word) == 0)
            return column;
    return NO_COLUMN;
}

Hint edge_list_find_ends(Headings headings, EdgeColumns *columns)
{
    static const char *const *const PAIRS[] = {
        [HINT_FAINT] = FAINT, [HINT_LIKELY] = LIKELY, [HINT_SURE] = SURE};
    for (Hint hint = HINT_SURE; hint > HINT_NONE; hint--)
        for (const char *const *pair = PAIRS[hint]; *pair; pair += 2) {
            const size_t source = find_heading(headings, pair[0]);
            const size_t target = source == NO_COLUMN ? source : find_heading(headings, pair[1]);
            if (target != NO_COLUMN &&
                (hint == HINT_SURE || (source <= 1 && target == source + 1))) {
                columns->source = source;
                columns->target = target;
                return hint;
            }
        }
    return HINT_NONE;
}

size_t edge_list_find_weight(Headings headings)
{
    static const char *const WORDS[] = {"weight", "value", "weights", "partial", NULL};
    size_t column = NO_COLUMN;
    for (const char *const *word = WORDS; *word && column == NO_COLUMN; word++)
        column = find_heading(headings, *word);
    return column;
}

bool edge_list_is_header(Span row, char separator)
{
    EdgeColumns columns = {0};
    const Hint hint = edge_list_find_ends((Headings){.cells = {row, separator}}, &columns);
    return hint > HINT_FAINT || (hint == HINT_FAINT && columns.source == 1);
}

bool edge_list_is_named(const Reading *reading)
{
    return file_has_extension(reading->path, ".edges") ||
           file_has_extension(reading->path, ".edgelist") ||
           file_has_extension(reading->path, ".ncol") ||
           span_starts(reading->text, "%%MatrixMarket");
}
