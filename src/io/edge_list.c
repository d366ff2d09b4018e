#include "linklens/io/edge_list.h"

#include "linklens/base/memory.h"
#include "linklens/io/links.h"
#include "linklens/io/number.h"

#include <math.h>
#include <string.h>

enum { POLL_BYTES = 1 << 18, FOOTER_BYTES = 1000, KNOWN_NUMBERS = 1 << 16 };

typedef struct {
    const Reading *reading;
    Dialect dialect;
    bool numbered;
    uint32_t *known; /* node + 1 of each small plain number, to spare the hashing */
    Text scratch;
    const char *polled;
    Mentions lone;
    size_t footers;
    Span first_footer;
} Lister;

/* KNOWN_NUMBERS unless the text is a plain number below it. */
static size_t small_number(Span text)
{
    size_t number = 0;
    if (span_length(text) == 0 || span_length(text) > 5 ||
        (*text.start == '0' && span_length(text) > 1))
        return KNOWN_NUMBERS;
    for (; text.start < text.end; text.start++) {
        if (*text.start < '0' || *text.start > '9')
            return KNOWN_NUMBERS;
        number = number * 10 + (size_t)(*text.start - '0');
    }
    return number < KNOWN_NUMBERS ? number : KNOWN_NUMBERS;
}

static uint32_t intern(Lister *lister, Cell cell)
{
    Task *task = lister->reading->task;
    const char *name = cell_name(cell, &lister->scratch);
    char digits[TEXT_NUMBER_SIZE];
    double value;
    /* numpy.savetxt writes node 3 as 3.000e+00, and R writes node 100000 as 1e+05. */
    if (lister->numbered && strpbrk(name, ".,+") &&
        cell_value(cell, lister->dialect.mark, &value) == VALUE_NUMBER && value == floor(value))
        name = text_from_number(value, digits);
    const uint32_t node = text_complete(task, &lister->scratch)
                              ? names_intern(task, &lister->reading->dataset->names, name)
                              : NO_NODE;
    if (node == NO_NODE || node < MAX_NODES)
        return node;
    reading_report(lister->reading, cell.text.start, 0,
                   "the network passes the limit of %d nodes here", MAX_NODES);
    return NO_NODE;
}

static uint32_t node_of(Lister *lister, Cell cell)
{
    const size_t number = small_number(cell.text);
    if (number == KNOWN_NUMBERS)
        return intern(lister, cell);
    if (!lister->known[number])
        lister->known[number] = intern(lister, cell) + 1;
    return lister->known[number] - 1;
}

/* The weight in networkx's {'weight': 0.5, 'colour': 'red'}; empty without one. */
static Cell dictionary_weight(Span text)
{
    static const char *const KEYS[] = {"'weight':", "'value':"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        const char *key = memmem(text.start, span_length(text), KEYS[i], strlen(KEYS[i]));
        if (!key)
            continue;
        Span value = {key + strlen(KEYS[i]), key + strlen(KEYS[i])};
        for (; value.end < text.end && !strchr(",})", *value.end); value.end++)
            if (*value.end == '(') /* np.float64(0.5) */
                value.start = value.end + 1;
        return (Cell){span_trimmed(value), false};
    }
    return (Cell){{text.end, text.end}, false};
}

static bool add_link(Lister *lister, Cell source, Cell target, Cell weight, size_t weight_column)
{
    char mark = lister->dialect.mark;
    if (span_length(weight.text) && *weight.text.start == '{') {
        weight = dictionary_weight(weight.text);
        mark = '.';
    }
    double value = NAN;
    if (span_length(weight.text) && cell_value(weight, mark, &value) >= VALUE_INFINITE)
        return READING_FAIL(lister->reading, weight.text.start, weight_column + 1,
                            "the weight \"%.*s\" is not a finite number", SPAN_SHOWN(weight.text));
    const uint32_t from = node_of(lister, source), to = node_of(lister, target);
    return from != NO_NODE && to != NO_NODE && links_add(lister->reading, from, to, value);
}

static bool poll(Lister *lister, const char *at)
{
    const Reading *reading = lister->reading;
    if (at - lister->polled < POLL_BYTES)
        return true;
    file_view_release(&reading->view, lister->polled, at);
    lister->polled = at;
    return task_progress(reading->task, "reading",
                         (double)(at - reading->text.start) / (double)span_length(reading->text));
}

typedef struct {
    double number;
    uint32_t node;
} Numbered;

static int compare_numbered(const void *one, const void *other)
{
    const Numbered *a = one, *b = other;
    return a->number != b->number ? (a->number > b->number) - (a->number < b->number)
                                  : (a->node > b->node) - (a->node < b->node);
}

static bool renumber(Task *task, Dataset *dataset, const Numbered *order, uint32_t *places)
{
    Names sorted = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < dataset->names.count; i++) {
        places[order[i].node] = i;
        ok = names_add(task, &sorted, dataset->names.items[order[i].node]);
    }
    for (size_t i = 0; ok && i < dataset->network.count; i++) {
        Link *link = &dataset->network.links[i];
        const uint32_t a = places[link->a], b = places[link->b];
        *link = dataset->network.directed || a < b ? (Link){a, b, link->weight}
                                                   : (Link){b, a, link->weight};
    }
    names_free(&dataset->names);
    dataset->names = sorted;
    return ok;
}

/* Nodes stand in the order of their first mention, or of their numbers if they all are numbers. */
static bool sort_numbered_nodes(Task *task, Dataset *dataset)
{
    const uint32_t count = dataset->names.count;
    Numbered *order = memory_zeroed(task, count, sizeof *order);
    uint32_t *places = memory_zeroed(task, count, sizeof *places);
    bool ok = order && places;
    uint32_t node = 0;
    for (; ok && node < count && text_to_number(dataset->names.items[node], &order[node].number);
         node++)
        order[node].node = node;
    if (ok && node == count) {
        qsort(order, count, sizeof *order, compare_numbered);
        ok = renumber(task, dataset, order, places);
    }
    free(order);
    free(places);
    return ok;
}

static Lister lister_open(const Reading *reading, Dialect dialect, bool numbered)
{
    return (Lister){reading, dialect, numbered,
                    memory_zeroed(reading->task, KNOWN_NUMBERS, sizeof(uint32_t)),
                    .polled = reading->text.start};
}

static bool lister_close(Lister *lister, bool ok)
{
    ok &= mentions_note(lister->reading, &lister->lone,
                        "took for nodes, standing alone on their lines", "");
    const Span footer = lister->first_footer;
    ok = ok &&
         (!lister->footers ||
          READING_NOTE(lister->reading, "left out %zu footer or totals row%s, from line %zu: %.*s",
                       lister->footers, plural(lister->footers),
                       reading_line(lister->reading, footer.start), SPAN_SHOWN(footer)));
    free(lister->known);
    text_free(&lister->scratch);
    return ok && sort_numbered_nodes(lister->reading->task, lister->reading->dataset);
}

/* A row that names one node only: an isolated node, a total or a remark. */
static bool read_lone_end(Lister *lister, Span row, Cell end, size_t empty_column, bool weighted)
{
    const Reading *reading = lister->reading;
    const bool is_remark = !weighted && reading->text.end - row.end < FOOTER_BYTES &&
                           (span_contains(end.text, " ") || !span_length(end.text));
    const Span label =
        span_length(end.text) ? end.text : cells_at(row, lister->dialect.separator, 0).text;
    if (is_remark || label_is_summary(label, true)) {
        lister->first_footer = lister->footers++ ? lister->first_footer : row;
        return true;
    }
    if (weighted || !span_length(end.text))
        return READING_FAIL(reading, row.start, empty_column + 1,
                            "this link lacks one of its nodes");
    mentions_add(&lister->lone, cell_name(end, &lister->scratch));
    return node_of(lister, end) != NO_NODE;
}

static bool read_row(Lister *lister, const Layout *layout, const EdgeColumns *columns, Span row)
{
    const Cell empty = {{row.end, row.end}, false};
    Cell source = empty, target = empty, weight = empty;
    Cells cells = {row, layout->dialect.separator};
    size_t column = 0;
    for (Cell cell; cells_next(&cells, &cell); column++) {
        if (column == columns->source)
            source = cell;
        else if (column == columns->target)
            target = cell;
        else if (column == columns->weight)
            weight = cell;
        else if (column >= layout->width && span_length(cell.text))
            return READING_FAIL(lister->reading, row.start, column + 1,
                                "this row has more cells than the table's %zu columns; a name that "
                                "holds the separator needs quotes",
                                layout->width);
    }
    if (!span_length(source.text))
        return read_lone_end(lister, row, target, columns->source, span_length(weight.text));
    if (!span_length(target.text))
        return read_lone_end(lister, row, source, columns->target, span_length(weight.text));
    return add_link(lister, source, target, weight, columns->weight);
}

/* Matrix Market's first row gives the numbers of rows, columns and entries. */
static bool read_size_row(const Reading *reading, Span *rest)
{
    Span row;
    double nodes;
    cells_take_row(rest, ' ', &row);
    cell_value(cells_at(row, ' ', 0), '.', &nodes);
    if (!(nodes >= 0) || !span_equal(cells_at(row, ' ', 0).text, cells_at(row, ' ', 1).text))
        return READING_FAIL(reading, row.start, 0, "the matrix is not square");
    return memory_fits_nodes(reading->task, nodes, 1) &&
           names_number(reading->task, &reading->dataset->names, (uint32_t)nodes);
}

static bool note_columns(const Reading *reading, const EdgeColumns *columns)
{
    char weights[TEXT_NUMBER_SIZE + 32] = "without weights";
    if (columns->weight != NO_COLUMN)
        snprintf(weights, sizeof weights, "with weights in column %zu", columns->weight + 1);
    return READING_NOTE(reading,
                        "read as links between the nodes in columns %zu and %zu, %s (--as)",
                        columns->source + 1, columns->target + 1, weights);
}

bool edge_list_read(const Reading *reading, const Layout *layout, const EdgeColumns *columns)
{
    Lister lister = lister_open(reading, layout->dialect, columns->numbered);
    Span rest = layout->body, row;
    bool ok = lister.known && note_columns(reading, columns);
    if (ok && span_starts(reading->text, "%%MatrixMarket")) {
        rest = reading->text;
        for (Span after = rest;
             after.start < after.end && cells_are_comment(span_take_line(&after));)
            rest = after;
        ok = read_size_row(reading, &rest);
    }
    while (ok && rest.start < rest.end) {
        const char *unclosed = cells_take_row(&rest, layout->dialect.separator, &row);
        if (unclosed)
            ok = READING_FAIL(reading, unclosed, 0, "a quote is never closed");
        else if (layout_role(layout, row) == ROW_DATA)
            ok = read_row(&lister, layout, columns, row) && poll(&lister, rest.start);
    }
    return lister_close(&lister, ok);
}

bool adjacency_list_recognise(const Reading *reading)
{
    Span rest = reading->text;
    const bool stamped = span_starts(span_take_line(&rest), "#") && span_starts(rest, "# GMT ");
    return stamped || file_has_extension(reading->path, ".adjlist");
}

/* A line is a node and its neighbours or, in the multi-line form, a node and their number, after
 * which each has a line that ends in a dictionary. */
bool adjacency_list_read(const Reading *reading)
{
    const bool multiline = span_contains(reading->text, " {");
    Lister lister = lister_open(reading, (Dialect){' ', '.'}, false);
    bool ok = lister.known && READING_NOTE(reading, "read as an adjacency list");
    Cell source = {0}, first, next;
    for (Span rest = reading->text; ok && rest.start < rest.end;) {
        const Span line = span_take_line(&rest);
        const Cell none = {{line.end, line.end}, false};
        Cells cells = {line, ' '};
        if (cells_are_comment(line) || !cells_next(&cells, &first))
            continue;
        if (multiline && source.text.start && line.end[-1] == '}') {
            ok = add_link(&lister, source, first, cells_at(line, ' ', 1), 1);
            continue;
        }
        source = first;
        ok = node_of(&lister, source) != NO_NODE && poll(&lister, rest.start);
        while (ok && !multiline && cells_next(&cells, &next))
            ok = add_link(&lister, source, next, none, 0);
    }
    return lister_close(&lister, ok);
}
