/* Written here rather than by igraph, whose GML and Pajek writers round weights to 15 digits or
 * fewer, and which would copy the whole graph under its lock. */
#include "linklens/io/export.h"

#include "linklens/base/memory.h"
#include "linklens/io/csv.h"
#include "linklens/io/file.h"
#include "linklens/io/number.h"

#include <string.h>

enum { FLUSH_SIZE = 1 << 16 };

typedef struct GraphSyntax GraphSyntax;

typedef struct {
    const GraphSyntax *syntax;
    const Names *names;
    const Network *network;
    const char *const *classes;
    bool keeps_isolated;
} Export;

/* Templates. $a and $b are names, $i and $j positions from 1, $w a weight, $c a class, $n the
 * number of nodes and $d the word for the direction. A [part] is there only with classes. */
struct GraphSyntax {
    const char *extension;
    const char *head, *node, *middle, *link, *tail;
    const char *directions[2];
    void (*append_name)(Text *out, const char *name);
};

static void append_xml(Text *out, const char *name)
{
    for (size_t plain; name[plain = strcspn(name, "&<>\"")]; name += plain + 1) {
        text_append_bytes(out, name, plain);
        text_format(out, "&#%d;", name[plain]);
    }
    text_append(out, name);
}

/* GML is ASCII. Of the references, igraph knows only those with a name. */
static void append_gml(Text *out, const char *name)
{
    for (uint32_t code; (code = text_next(&name));) {
        if (code == '"' || (code == '&' && *name != '#'))
            text_append(out, code == '"' ? "&quot;" : "&amp;");
        else
            text_format(out, code > '~' || code == '&' ? "&#%u;" : "%c", code);
    }
}

static void append_pajek(Text *out, const char *name)
{
    for (; *name; name++) {
        if (*name == '"' || *name == '\\' || (*name == '&' && name[1] == '#'))
            text_format(out, "&#%d;", *name);
        else
            text_append_bytes(out, name, 1);
    }
}

static void append_delimited(Text *out, const char *name)
{
    csv_append_cell(out, name, ",;|{");
}

static void append_spaced(Text *out, const char *name)
{
    csv_append_cell(out, name, " ,;|{");
}

#define SPACED_LINKS "", "", "", "$a $b $w\n", "", {"", ""}, append_spaced
#define PAJEK \
    "*Vertices $n\n", "$i \"$a\"\n", "*$d\n", "$i $j $w\n", "", {"Edges", "Arcs"}, append_pajek

static const GraphSyntax SYNTAXES[] = {
    {".graphml",
     "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
     "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n"
     "  <key id=\"name\" for=\"node\" attr.name=\"name\" attr.type=\"string\"/>\n"
     "  <key id=\"weight\" for=\"edge\" attr.name=\"weight\" attr.type=\"double\"/>\n"
     "[  <key id=\"class\" for=\"edge\" attr.name=\"class\" attr.type=\"string\"/>\n]"
     "  <graph edgedefault=\"$d\">\n",
     "    <node id=\"$a\"><data key=\"name\">$a</data></node>\n",
     "",
     "    <edge source=\"$a\" target=\"$b\"><data key=\"weight\">$w</data>"
     "[<data key=\"class\">$c</data>]</edge>\n",
     "  </graph>\n</graphml>\n",
     {"undirected", "directed"},
     append_xml},
    {".gml",
     "graph $[\n  directed $d\n",
     "  node $[ id $i label \"$a\" $]\n",
     "",
     "  edge $[ source $i target $j weight $w[ class \"$c\"] $]\n",
     "$]\n",
     {"0", "1"},
     append_gml},
    {".net", PAJEK},
    {".pajek", PAJEK},
    {".csv",
     "source,target,weight[,class]\n",
     "",
     "",
     "$a,$b,$w[,$c]\n",
     "",
     {"", ""},
     append_delimited},
    {".tsv",
     "source\ttarget\tweight[\tclass]\n",
     "",
     "",
     "$a\t$b\t$w[\t$c]\n",
     "",
     {"", ""},
     append_delimited},
    {".edges", SPACED_LINKS},
    {".edgelist", SPACED_LINKS},
    {".ncol", SPACED_LINKS},
    {".txt", SPACED_LINKS}};

/* GML's real numbers need their point: 1.0e-05. */
static void append_weight(Text *out, double weight)
{
    char digits[TEXT_NUMBER_SIZE];
    digits[number_write(weight, digits)] = '\0';
    const size_t whole = strcspn(digits, ".e");
    text_append_bytes(out, digits, whole);
    text_append(out, digits[whole] == '.' ? "" : ".0");
    text_append(out, digits + whole);
}

static void append_field(Text *out, const Export *export, char field, Link link, const char *class)
{
    char digits[TEXT_NUMBER_SIZE];
    const uint32_t node = field == 'a' || field == 'i' ? link.a : link.b;
    if (field == 'a' || field == 'b')
        export->syntax->append_name(out, export->names->items[node]);
    else if (field == 'i' || field == 'j' || field == 'n')
        text_append_bytes(
            out, digits,
            number_write_fixed(field == 'n' ? export->network->nodes : node + 1, 0, digits));
    else if (field == 'w')
        append_weight(out, link.weight);
    else if (field == 'c')
        export->syntax->append_name(out, class ? class : "");
    else if (field == 'd')
        text_append(out, export->syntax->directions[export->network->directed]);
    else
        text_append_bytes(out, &field, 1);
}

static void expand(Text *out, const Export *export, const char *template, Link link,
                   const char *class)
{
    for (size_t plain; template[plain = strcspn(template, "$[]")]; template ++) {
        text_append_bytes(out, template, plain);
        template += plain;
        if (*template == '$')
            append_field(out, export, *++template, link, class);
        else if (*template == '[' && !export->classes)
            template += strcspn(template, "]");
    }
    text_append(out, template);
}

static bool flush(Task *task, Text *out, FILE *stream, double progress)
{
    fwrite(text_string(out), 1, out->length, stream);
    out->length = 0;
    return text_complete(task, out) && task_progress(task, "writing", progress);
}

static bool append_isolated(Task *task, Text *out, const Export *export)
{
    const Network *network = export->network;
    bool *linked = memory_zeroed(task, network->nodes, sizeof *linked);
    if (!linked)
        return false;
    for (size_t i = 0; i < network->count; i++)
        linked[network->links[i].a] = linked[network->links[i].b] = true;
    for (uint32_t node = 0; node < network->nodes; node++)
        if (!linked[node])
            expand(out, export, export->syntax->link, (Link){node, node, 0}, NULL);
    free(linked);
    return true;
}

static bool write_graph(Task *task, FILE *stream, const void *context)
{
    const Export *export = context;
    const GraphSyntax *syntax = export->syntax;
    const Network *network = export->network;
    Text out = {0};
    bool ok = true;
    expand(&out, export, syntax->head, (Link){0}, NULL);
    for (uint32_t node = 0; node < network->nodes; node++)
        expand(&out, export, syntax->node, (Link){.a = node}, NULL);
    expand(&out, export, syntax->middle, (Link){0}, NULL);
    for (size_t i = 0; ok && i < network->count; i++) {
        expand(&out, export, syntax->link, network->links[i],
               export->classes ? export->classes[i] : NULL);
        if (out.length >= FLUSH_SIZE)
            ok = flush(task, &out, stream, (double)i / (double)network->count);
    }
    if (export->keeps_isolated && !*syntax->node)
        ok = ok && append_isolated(task, &out, export);
    expand(&out, export, syntax->tail, (Link){0}, NULL);
    ok = ok && flush(task, &out, stream, 1);
    text_free(&out);
    return ok;
}

static bool export_by_extension(Task *task, const char *path, Export export)
{
    for (export.syntax = SYNTAXES; export.syntax < SYNTAXES + COUNT_OF(SYNTAXES); export.syntax++)
        if (file_has_extension(path, export.syntax->extension))
            return file_write(task, path, write_graph, &export);
    return TASK_FAIL(task,
                     "%s: a graph's file ends in .graphml, .gml, .net (Pajek) or, for an edge "
                     "list, .csv, .tsv, .edges, .edgelist, .ncol or .txt",
                     path);
}

bool export_graph(Task *task, const char *path, const Names *names, const Network *network,
                  const char *const *classes)
{
    return export_by_extension(task, path,
                               (Export){.names = names, .network = network, .classes = classes});
}

bool export_whole_graph(Task *task, const char *path, const Names *names, const Network *network)
{
    return export_by_extension(
        task, path, (Export){.names = names, .network = network, .keeps_isolated = true});
}
