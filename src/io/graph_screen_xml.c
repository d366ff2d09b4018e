#include "linklens/io/graph_screen.h"

#include "linklens/base/memory.h"

#include <string.h>

/* igraph gives every node and link a value for every attribute. */
enum { MOST_ATTRIBUTES = 1000, IGRAPH_BYTES_A_VALUE = 16 };

typedef struct {
    double nodes, links, attributes;
} Inventory;

static bool check_inventory(Task *task, Inventory inventory)
{
    if (inventory.attributes > MOST_ATTRIBUTES)
        return TASK_FAIL(task, "the graph has more attributes than the limit of %d",
                         MOST_ATTRIBUTES);
    const double values = (inventory.nodes + inventory.links) * inventory.attributes;
    return memory_fits_nodes(task, inventory.nodes, 1) &&
           memory_fits(task, IGRAPH_BYTES_A_VALUE * values, "the graph's attributes");
}

static const char *past(Span text, const char *ending)
{
    const char *found = memmem(text.start, span_length(text), ending, strlen(ending));
    return found ? found + strlen(ending) : text.end;
}

/* Overwrites the end of `old`, which the tag holds, in a copy of the text. */
static void overwrite(Span source, Span tag, const char *old, const char *ending, Text *copy)
{
    if (copy->length == 0)
        text_append_bytes(copy, source.start, span_length(source));
    const size_t start = (size_t)(past(tag, old) - source.start) - strlen(ending);
    for (size_t i = 0; !copy->failed && ending[i]; i++)
        copy->bytes[start + i] = ending[i];
}

/* Gephi writes "integer" for "int". networkx declares `weight` once for each type that its values
 * have, and igraph would keep only one of them: the later ones become weigh2, weigh3, ... */
static void mend_key(Span source, Span key, char *weights, Text *copy)
{
    static const char TYPE[] = "attr.type=\"integer\"", NAME[] = "attr.name=\"weight\"";
    if (span_contains(key, TYPE))
        overwrite(source, key, TYPE, "\"int\"    ", copy);
    if (span_contains(key, NAME) && span_contains(key, "for=\"edge\"") && *weights < '9' &&
        ++*weights > '1')
        overwrite(source, key, NAME, (char[]){*weights, '"', '\0'}, copy);
}

/* libxml2 compares each attribute of a tag with all the others. */
static bool check_tag(const Reading *reading, Span tag)
{
    size_t attributes = 0;
    for (const char *at = tag.start; at < tag.end; at++)
        attributes += *at == '=';
    return attributes <= MOST_ATTRIBUTES ||
           READING_FAIL(reading, tag.start, 0, "this tag has more attributes than the limit of %d",
                        MOST_ATTRIBUTES);
}

static bool screen_xml(const Reading *reading, Span source, Text *copy)
{
    Span rest = source;
    char weights = '0';
    if (!span_contains(rest, "<graphml"))
        return TASK_FAIL(
            reading->task, "this is %s, which linklens does not read; save it as GraphML or CSV",
            span_contains(rest, "<gexf") ? "a GEXF graph" : "XML or HTML other than GraphML");
    Inventory inventory = {0};
    int depth = 0;
    while ((rest.start = past(rest, "<")) < rest.end) {
        if (span_starts(rest, "!ENTITY"))
            return READING_FAIL(reading, rest.start, 0,
                                "XML entities are not read, since they can expand without limit");
        if (*rest.start == '!' || *rest.start == '?') {
            rest.start = past(rest, span_starts(rest, "!--")        ? "-->"
                                    : span_starts(rest, "![CDATA[") ? "]]>"
                                                                    : "");
            continue;
        }
        inventory.nodes += span_starts(rest, "node ");
        inventory.links += span_starts(rest, "edge ");
        inventory.attributes += span_starts(rest, "key");
        const char *after = past(rest, ">");
        if (span_starts(rest, "key "))
            mend_key(source, (Span){rest.start, after}, &weights, copy);
        depth += *rest.start == '/' ? -(depth > 0) : after[-2] != '/';
        if (!graph_check_depth(reading, rest.start, depth) ||
            !check_tag(reading, (Span){rest.start, after}) ||
            !graph_check_length(reading, (Span){after, past((Span){after, rest.end}, "<")}))
            return false;
        rest.start = after;
    }
    return check_inventory(reading->task, inventory);
}

bool graphml_screen(const Reading *reading, Text *copy, Span *source)
{
    /* The declaration must come first, and it may name an encoding that the text has left behind.
     */
    *source = span_skip_space(reading->text);
    if (reading->settings.encoding && span_starts(*source, "<?xml"))
        source->start = past(*source, "?>");
    return screen_xml(reading, *source, copy);
}
