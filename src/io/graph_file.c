#include "linklens/io/graph_file.h"

#include "linklens/base/memory.h"
#include "linklens/io/cells.h"
#include "linklens/io/graph_screen.h"
#include "linklens/io/igraph_guard.h"
#include "linklens/io/links.h"

#include <igraph.h>
#include <math.h>
#include <string.h>

enum { OPENING = 1 << 14, IGRAPH_BYTES_A_BYTE = 16 };

typedef struct {
    const Reading *reading;
    GraphFormat format;
    Span source, rest;
    FILE *stream;
    igraph_t graph;
    Directions directions;
} Import;

GraphFormat graph_file_format(const Reading *reading)
{
    Span top = span_skip_space(reading->text);
    top.end = span_length(top) > OPENING ? top.start + OPENING : top.end;
    if (span_starts(top, "<?xml") || span_starts(top, "<graphml") || span_starts(top, "<!") ||
        span_starts(top, "<gexf") || span_starts(top, "<html"))
        return GRAPH_GRAPHML;
    if (pajek_recognise(top))
        return GRAPH_PAJEK;
    if (gml_recognise(top) || file_has_extension(reading->path, ".gml"))
        return GRAPH_GML;
    return file_has_extension(reading->path, ".lgl") ? GRAPH_LGL : GRAPH_NONE;
}

static bool screen_lgl(const Reading *reading)
{
    bool ok = true;
    for (Span rest = reading->text; ok && rest.start < rest.end;)
        ok = graph_check_length(reading, span_take_line(&rest));
    return ok;
}

/* Sets the import's source, which may lie in `copy`. */
static bool screen(Import *import, Text *copy)
{
    const Reading *reading = import->reading;
    import->source = reading->text;
    if (!memory_fits(reading->task, IGRAPH_BYTES_A_BYTE * (double)span_length(reading->text),
                     "this graph"))
        return false;
    const bool ok = import->format == GRAPH_GRAPHML ? graphml_screen(reading, copy, &import->source)
                    : import->format == GRAPH_GML   ? gml_screen(reading, copy)
                    : import->format == GRAPH_PAJEK ? pajek_screen(reading, copy)
                                                    : screen_lgl(reading);
    if (copy->length)
        import->source = (Span){copy->bytes, copy->bytes + copy->length};
    return ok && text_complete(reading->task, copy);
}

/* Feeds igraph from memory, and ends the text early when the task is cancelled. */
static ssize_t feed(void *context, char *buffer, size_t size)
{
    Import *import = context;
    const double left =
        (double)span_length(import->rest) / (double)(span_length(import->source) + 1);
    if (!task_progress(import->reading->task, "reading", 1 - left))
        return 0;
    size = size < span_length(import->rest) ? size : span_length(import->rest);
    memcpy(buffer, import->rest.start, size);
    import->rest.start += size;
    return (ssize_t)size;
}

static igraph_error_t parse(Import *import)
{
    switch (import->format) {
    case GRAPH_GRAPHML:
        return igraph_read_graph_graphml(&import->graph, import->stream, 0);
    case GRAPH_GML:
        return igraph_read_graph_gml(&import->graph, import->stream);
    case GRAPH_PAJEK:
        return igraph_read_graph_pajek(&import->graph, import->stream);
    default:
        return igraph_read_graph_lgl(&import->graph, import->stream, true,
                                     IGRAPH_ADD_WEIGHTS_IF_PRESENT, false);
    }
}

typedef struct {
    const char *name; /* NULL if the graph has none such */
    igraph_attribute_type_t type;
} Attribute;

static Attribute find_attribute(const igraph_t *graph, igraph_attribute_elemtype_t owner,
                                const char *const *spellings)
{
    for (; *spellings; spellings++) {
        Attribute attribute = {*spellings, IGRAPH_ATTRIBUTE_UNSPECIFIED};
        if (igraph_cattribute_has_attr(graph, owner, attribute.name) &&
#if IGRAPH_VERSION_MAJOR >= 1
            igraph_cattribute_table.get_type(graph, &attribute.type, owner, attribute.name) ==
                IGRAPH_SUCCESS &&
#else
            igraph_cattribute_table.gettype(graph, &attribute.type, owner, attribute.name) ==
                IGRAPH_SUCCESS &&
#endif
            (attribute.type == IGRAPH_ATTRIBUTE_NUMERIC ||
             attribute.type == IGRAPH_ATTRIBUTE_STRING))
            return attribute;
    }
    return (Attribute){0};
}

static void append_code_point(Text *text, unsigned long code)
{
    static const unsigned char LEADS[] = {0, 0xC0, 0xE0, 0xF0};
    const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    char bytes[4] = {(char)(LEADS[more] | code >> 6 * more)};
    for (int i = 1; i <= more; i++)
        bytes[i] = (char)(0x80 | (code >> 6 * (more - i) & 0x3F));
    text_append_bytes(text, bytes, (size_t)more + 1);
}

/* igraph leaves references such as &#233; as they are. */
static void append_decoded(Text *text, const char *name)
{
    for (const char *reference; (reference = strstr(name, "&#"));) {
        char *end;
        const bool hexadecimal = reference[2] == 'x';
        const unsigned long code =
            strtoul(reference + 2 + hexadecimal, &end, hexadecimal ? 16 : 10);
        const bool valid = *end == ';' && code > 0 && code <= 0x10FFFF;
        text_append_bytes(text, name, (size_t)(reference - name) + (valid ? 0 : 2));
        if (valid)
            append_code_point(text, code);
        name = valid ? end + 1 : reference + 2;
    }
    text_append(text, name);
}

static void append_name(const Import *import, Attribute attribute, igraph_integer_t node,
                        Text *name)
{
    char digits[TEXT_NUMBER_SIZE];
    if (attribute.name && attribute.type == IGRAPH_ATTRIBUTE_NUMERIC) {
        const double number = VAN(&import->graph, attribute.name, node);
        text_append(name, isnan(number) ? "" : text_from_number(number, digits));
    } else if (attribute.name) {
        const char *text = VAS(&import->graph, attribute.name, node);
        const bool encoded = import->format != GRAPH_LGL &&
                             (import->format != GRAPH_GRAPHML || strcmp(attribute.name, "id") == 0);
        (encoded ? append_decoded : text_append)(name, text);
    }
}

static bool take_names(const Import *import)
{
    static const char *const SPELLINGS[][3] = {
        {"label", "Label"}, {"name", "Name"}, {GML_TEXT_ID}, {"id"}};
    Task *task = import->reading->task;
    Names *names = &import->reading->dataset->names;
    Attribute attributes[COUNT_OF(SPELLINGS)];
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++)
        attributes[i] = find_attribute(&import->graph, IGRAPH_ATTRIBUTE_VERTEX, SPELLINGS[i]);
    Text name = {0};
    Mentions renamed = {0};
    bool ok = memory_fits_nodes(task, (double)igraph_vcount(&import->graph), 1);
    for (igraph_integer_t node = 0; ok && node < igraph_vcount(&import->graph); node++) {
        text_clear(&name);
        for (size_t i = 0; name.length == 0 && i < COUNT_OF(attributes); i++)
            append_name(import, attributes[i], node, &name);
        if (name.length == 0)
            text_format(&name, "%ld", (long)node + 1);
        const bool repeated = names_find(names, text_string(&name)) != NO_NODE;
        ok = text_complete(task, &name) && names_add(task, names, name.bytes);
        if (ok && repeated)
            mentions_add(&renamed, names->items[node]);
    }
    text_free(&name);
    return mentions_note(import->reading, &renamed, "gave repeated names a suffix", "") && ok;
}

/* NAN where the link has none, and infinite for text that is no number. */
static double weight_of(const igraph_t *graph, Attribute attribute, igraph_integer_t link)
{
    if (attribute.type == IGRAPH_ATTRIBUTE_NUMERIC)
        return EAN(graph, attribute.name, link);
    double weight;
    const ValueKind kind =
        cell_value((Cell){span_of(EAS(graph, attribute.name, link)), true}, '.', &weight);
    return kind == VALUE_NUMBER || kind == VALUE_MISSING ? weight : INFINITY;
}

static bool take_links(const Import *import)
{
    static const char *const SPELLINGS[][6] = {
        {"weight", "Weight", "WEIGHT", "value", "Value"}, {"weigh2"}, {"weigh3"}, {"weigh4"}};
    const igraph_t *graph = &import->graph;
    Attribute attributes[COUNT_OF(SPELLINGS)];
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++)
        attributes[i] = find_attribute(graph, IGRAPH_ATTRIBUTE_EDGE, SPELLINGS[i]);
    char *const *names = import->reading->dataset->names.items;
    for (igraph_integer_t link = 0; link < igraph_ecount(graph); link++) {
        const uint32_t from = (uint32_t)IGRAPH_FROM(graph, link),
                       to = (uint32_t)IGRAPH_TO(graph, link);
        double weight = NAN;
        for (size_t i = 0; isnan(weight) && i < COUNT_OF(attributes) && attributes[i].name; i++)
            weight = weight_of(graph, attributes[i], link);
        if (isinf(weight))
            return TASK_FAIL(
                import->reading->task,
                "the weight of the link between %.60s and %.60s is not a finite number",
                names[from], names[to]);
        if (!links_add(import->reading, from, to, weight))
            return false;
    }
    return true;
}

static bool import_graph(void *context)
{
    static const char *const FORMATS[] = {"", "GraphML", "GML", "Pajek", "LGL"};
    Import *import = context;
    igraph_set_attribute_table(&igraph_cattribute_table);
    if (parse(import) != IGRAPH_SUCCESS) {
        if (import->reading->task->failure == FAILURE_INPUT)
            task_prefix(import->reading->task, "this is not valid %s: ", FORMATS[import->format]);
        return false;
    }
    import->directions = igraph_is_directed(&import->graph) ? DIRECTIONS_GIVEN : DIRECTIONS_NONE;
    const bool ok = task_alive(import->reading->task) && take_names(import) && take_links(import);
    igraph_destroy(&import->graph);
    return ok;
}

bool graph_file_read(const Reading *reading, GraphFormat format)
{
    Task *task = reading->task;
    Import import = {.reading = reading, .format = format};
    Text copy = {0};
    bool ok = screen(&import, &copy);
    import.rest = import.source;
    import.stream = ok ? fopencookie(&import, "r", (cookie_io_functions_t){.read = feed}) : NULL;
    if (import.stream) {
        ok = igraph_guard_run(task, import_graph, &import) ||
             TASK_FAIL(task, "igraph cannot read this graph");
        fclose(import.stream);
    } else {
        ok = TASK_FAIL_AS(task, FAILURE_SYSTEM, "out of memory");
    }
    text_free(&copy);
    return ok && links_finish(reading, import.directions);
}
