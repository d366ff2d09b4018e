/* What must be known of a graph's file before igraph may read it. */
#include "linklens/io/graph_file.h"

#include "linklens/base/memory.h"
#include "linklens/io/cells.h"

#include <math.h>
#include <string.h>

enum { DEEPEST = 100, OPENING = 1 << 14, IGRAPH_BYTES_A_BYTE = 16 };

/* igraph gives every node and link a value for every attribute, and its scanners take time that
 * grows with the square of a word's length. */
enum { MOST_ATTRIBUTES = 1000, IGRAPH_BYTES_A_VALUE = 16, LONGEST_RUN = 1 << 20 };

typedef struct {
    double nodes, links, attributes;
} Inventory;

static bool is_space(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r';
}

static Span skip_space(Span text)
{
    while (text.start < text.end && is_space(*text.start))
        text.start++;
    return text;
}

/* The next word, string or bracket of GML; empty at the end. */
static Span take_token(Span *rest)
{
    while (span_starts(*rest = skip_space(*rest), "#"))
        span_take_line(rest);
    Span token = {rest->start, rest->start + (rest->start < rest->end)};
    if (span_starts(token, "\"")) {
        const char *close = memchr(token.end, '"', (size_t)(rest->end - token.end));
        token.end = close ? close + 1 : rest->end;
    } else if (!span_is(token, "[") && !span_is(token, "]")) {
        while (token.end < rest->end && !is_space(*token.end) && !strchr("[]\"", *token.end))
            token.end++;
    }
    rest->start = token.end;
    return token;
}

GraphFormat graph_file_format(const Reading *reading)
{
    Span top = skip_space(reading->text);
    top.end = span_length(top) > OPENING ? top.start + OPENING : top.end;
    if (span_starts(top, "<?xml") || span_starts(top, "<graphml") || span_starts(top, "<!") ||
        span_starts(top, "<gexf") || span_starts(top, "<html"))
        return GRAPH_GRAPHML;
    for (Span rest = top; rest.start < rest.end;)
        if (span_starts(skip_space(span_take_line(&rest)), "*vertices"))
            return GRAPH_PAJEK;
    for (Span rest = top, key; span_length(key = take_token(&rest));)
        if (span_is(take_token(&rest), "[") && span_is(key, "graph"))
            return GRAPH_GML;
    if (file_has_extension(reading->path, ".gml"))
        return GRAPH_GML;
    return file_has_extension(reading->path, ".lgl") ? GRAPH_LGL : GRAPH_NONE;
}

static bool refuse_depth(const Reading *reading, const char *at)
{
    return READING_FAIL(reading, at, 0, "the nesting is deeper than the limit of %d", DEEPEST);
}

static bool check_run(const Reading *reading, Span run)
{
    return span_length(run) <= LONGEST_RUN ||
           READING_FAIL(reading, run.start, 0, "this text is longer than the limit of %d bytes",
                        LONGEST_RUN);
}

static bool check_inventory(Task *task, Inventory inventory)
{
    if (inventory.attributes > MOST_ATTRIBUTES)
        return TASK_FAIL(task, "the graph has more attributes than the limit of %d",
                         MOST_ATTRIBUTES);
    const double values = (inventory.nodes + inventory.links) * inventory.attributes;
    return memory_fits_nodes(task, inventory.nodes, 1) &&
           memory_fits(task, IGRAPH_BYTES_A_VALUE * values, "the graph's attributes");
}

static bool add_key(Task *task, Names *keys, Span token)
{
    char key[64] = "";
    memcpy(key, token.start, span_length(token) < sizeof key ? span_length(token) : sizeof key - 1);
    return keys->count > MOST_ATTRIBUTES || names_intern(task, keys, key) != NO_NODE;
}

static bool screen_gml(const Reading *reading)
{
    Inventory inventory = {0};
    Names keys = {0};
    int depth = 0;
    bool ok = true, at_key = true;
    Span rest = reading->text, last = {rest.start, rest.start};
    for (Span token; ok && span_length(token = take_token(&rest)); last = token) {
        const bool opens = *token.start == '[', closes = *token.start == ']';
        depth += opens - (closes && depth > 0);
        inventory.nodes += opens && depth == 2 && span_is(last, "node");
        inventory.links += opens && depth == 2 && span_is(last, "edge");
        ok = (depth <= DEEPEST || refuse_depth(reading, token.start)) &&
             check_run(reading, (Span){last.end, token.end}) &&
             (!at_key || closes || depth > 2 || add_key(reading->task, &keys, token));
        at_key = opens || closes || !at_key;
    }
    inventory.attributes = keys.count;
    names_free(&keys);
    return ok && check_run(reading, (Span){last.end, rest.end}) &&
           check_inventory(reading->task, inventory);
}

static bool screen_lines(const Reading *reading)
{
    bool ok = true;
    for (Span rest = reading->text; ok && rest.start < rest.end;)
        ok = check_run(reading, span_take_line(&rest));
    return ok;
}

static const char *past(Span text, const char *ending)
{
    const char *found = memmem(text.start, span_length(text), ending, strlen(ending));
    return found ? found + strlen(ending) : text.end;
}

/* networkx declares `weight` once for each type that its values have, and igraph would keep only
 * one of them. In a copy of the text, the later ones become weigh2, weigh3, ... */
static void rename_weight(Span source, Span key, char *weights, Text *copy)
{
    static const char NAME[] = "attr.name=\"weight\"";
    if (!span_contains(key, NAME) || !span_contains(key, "for=\"edge\"") || *weights == '9' ||
        ++*weights == '1')
        return;
    if (copy->length == 0)
        text_append_bytes(copy, source.start, span_length(source));
    if (!copy->failed)
        copy->bytes[past(key, NAME) - 2 - source.start] = *weights;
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
            rename_weight(source, (Span){rest.start, after}, &weights, copy);
        depth += *rest.start == '/' ? -(depth > 0) : after[-2] != '/';
        if (depth > DEEPEST)
            return refuse_depth(reading, rest.start);
        rest.start = after;
    }
    return check_inventory(reading->task, inventory);
}

/* The declaration must come first, and it may name an encoding that the text has left behind. */
static Span xml_source(const Reading *reading)
{
    Span source = skip_space(reading->text);
    if (reading->settings.encoding && span_starts(source, "<?xml"))
        source.start = past(source, "?>");
    return source;
}

typedef enum { SECTION_OTHER, SECTION_VERTICES, SECTION_LINKS, SECTION_LISTS } Section;

typedef struct {
    Section section;
    double nodes;
    bool started, finished;
} Pajek;

static bool open_section(const Reading *reading, Span line, Pajek *pajek, Text *copy)
{
    static const char *const LINKS[] = {"*arcs", "*edges", NULL};
    static const char *const LISTS[] = {"*arcslist", "*edgeslist", "*matrix", NULL};
    const Span word = cells_at(line, ' ', 0).text;
    const bool vertices = span_starts(word, "*vertices");
    pajek->section = vertices                   ? SECTION_VERTICES
                     : span_is_any(word, LINKS) ? SECTION_LINKS
                     : span_is_any(word, LISTS) ? SECTION_LISTS
                                                : SECTION_OTHER;
    /* A project goes on with partitions and further networks. */
    pajek->finished = pajek->started && (vertices || pajek->section == SECTION_OTHER);
    if (pajek->finished)
        return READING_NOTE(reading, "read only the first network, which ends on line %zu",
                            reading_line(reading, line.start) - 1);
    if (vertices) {
        pajek->started = true;
        cell_value(cells_at(line, ' ', 1), '.', &pajek->nodes);
        if (!(pajek->nodes >= 0))
            return READING_FAIL(reading, line.start, 0, "*Vertices needs the number of nodes");
    }
    if (!pajek->started)
        pajek->section = SECTION_OTHER;
    else
        text_append_bytes(copy, line.start, span_length(vertices ? line : word));
    return memory_fits_nodes(reading->task, pajek->nodes, 1);
}

static bool check_node(const Reading *reading, const Pajek *pajek, Cell cell, size_t column)
{
    double node;
    cell_value(cell, '.', &node);
    return (fabs(node) >= 1 && fabs(node) <= pajek->nodes) ||
           READING_FAIL(reading, cell.text.start, column, "\"%.*s\" is not a node from 1 to %.0f",
                        SPAN_SHOWN(cell.text), pajek->nodes);
}

/* Keeps a node's number and label, and a link's ends and weight. igraph stops at the drawing
 * attributes that it does not know, which networkx and others write freely. */
static bool copy_line(const Reading *reading, const Pajek *pajek, Span line, Text *copy)
{
    const Cell first = cells_at(line, ' ', 0), second = cells_at(line, ' ', 1),
               third = cells_at(line, ' ', 2);
    double weight;
    if (pajek->section == SECTION_LISTS) {
        text_append_bytes(copy, line.start, span_length(line));
    } else if (pajek->section == SECTION_VERTICES) {
        const Span label = span_length(second.text) ? second.text : first.text;
        text_append_bytes(copy, first.text.start, span_length(first.text));
        text_append(copy, " \"");
        for (const char *at = label.start; at < label.end; at++)
            if (*at != '\\' || at + 1 == label.end || at[1] != '"')
                text_append_bytes(copy, *at == '"' ? "&#34;" : at,
                                  *at == '"' ? strlen("&#34;") : 1);
        text_append(copy, "\"");
        return check_node(reading, pajek, first, 1);
    } else if (pajek->section == SECTION_LINKS) {
        const bool weighted = cell_value(third, '.', &weight) == VALUE_NUMBER;
        text_append_bytes(copy, line.start,
                          (size_t)((weighted ? third : second).text.end - line.start));
        text_append(copy, weighted ? "" : " 1");
        return check_node(reading, pajek, first, 1) && check_node(reading, pajek, second, 2);
    }
    return true;
}

static bool copy_pajek(const Reading *reading, Text *copy)
{
    Pajek pajek = {0};
    bool ok = true;
    for (Span rest = reading->text; ok && !pajek.finished && rest.start < rest.end;) {
        const Span line = span_trimmed(span_take_line(&rest));
        const size_t before = copy->length;
        if (span_starts(line, "*"))
            ok = open_section(reading, line, &pajek, copy);
        else if (span_length(line) && *line.start != '%')
            ok = copy_line(reading, &pajek, line, copy);
        text_append(copy, copy->length == before ? "%\n" : "\n");
    }
    return ok;
}

bool graph_file_screen(const Reading *reading, GraphFormat format, Text *copy, Span *source)
{
    *source = format == GRAPH_GRAPHML ? xml_source(reading) : reading->text;
    if (!memory_fits(reading->task, IGRAPH_BYTES_A_BYTE * (double)span_length(*source),
                     "this graph"))
        return false;
    const bool ok = format == GRAPH_GRAPHML ? screen_xml(reading, *source, copy)
                    : format == GRAPH_GML   ? screen_gml(reading)
                                            : screen_lines(reading) &&
                                                (format == GRAPH_LGL || copy_pajek(reading, copy));
    if (copy->length)
        *source = (Span){copy->bytes, copy->bytes + copy->length};
    return ok && text_complete(reading->task, copy);
}
