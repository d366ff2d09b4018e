/* Only a node's number and label, and a link's ends and weight, reach igraph. It would stop at the
 * drawing attributes that it does not know, which networkx and others write freely, and at links
 * without weights among others. */
#include "linklens/io/graph_screen.h"

#include "linklens/base/memory.h"
#include "linklens/io/cells.h"
#include "linklens/io/number.h"

#include <math.h>
#include <string.h>

typedef enum {
    SECTION_OTHER,
    SECTION_VERTICES,
    SECTION_LINKS,
    SECTION_LISTS,
    SECTION_MATRIX
} Section;

typedef struct {
    const Reading *reading;
    Text *copy;
    Section section;
    double nodes;
    bool started, finished;
} Pajek;

bool pajek_recognise(Span top)
{
    while (top.start < top.end)
        if (span_starts(span_skip_space(span_take_line(&top)), "*vertices"))
            return true;
    return false;
}

static void copy_span(const Pajek *pajek, Span text)
{
    text_append_bytes(pajek->copy, text.start, span_length(text));
}

static Section section_of(Span word)
{
    static const char *const LINKS[] = {"*arcs", "*edges", NULL};
    static const char *const LISTS[] = {"*arcslist", "*edgeslist", NULL};
    return span_starts(word, "*vertices") ? SECTION_VERTICES
           : span_is_any(word, LINKS)     ? SECTION_LINKS
           : span_is_any(word, LISTS)     ? SECTION_LISTS
           : span_is(word, "*matrix")     ? SECTION_MATRIX
                                          : SECTION_OTHER;
}

static bool open_section(Pajek *pajek, Span line)
{
    const Reading *reading = pajek->reading;
    Span word = cells_at(line, ' ', 0).text;
    const Section section = section_of(word);
    /* A project goes on with partitions and further networks. */
    pajek->finished = pajek->started && section <= SECTION_VERTICES;
    if (pajek->finished)
        return READING_NOTE(reading, "read only the first network, which ends on line %zu",
                            reading_line(reading, line.start) - 1);
    if (section == SECTION_VERTICES) {
        pajek->started = true;
        cell_value(cells_at(line, ' ', 1), '.', &pajek->nodes);
        if (!(pajek->nodes >= 0))
            return READING_FAIL(reading, line.start, 0, "*Vertices needs the number of nodes");
    }
    if (!pajek->started)
        return true;
    pajek->section = section;
    word.end -= section == SECTION_LISTS ? strlen("list") : 0;
    copy_span(pajek, section == SECTION_VERTICES ? line : word);
    return memory_fits_nodes(reading->task, pajek->nodes, 1);
}

/* In a list, the sign of a node's number means nothing. */
static bool copy_node(const Pajek *pajek, Cell cell, size_t column)
{
    double node;
    cell_value(cell, '.', &node);
    if (!(fabs(node) >= 1 && fabs(node) <= pajek->nodes && node == floor(node)))
        return READING_FAIL(pajek->reading, cell.text.start, column,
                            "\"%.*s\" is not a node from 1 to %.0f", SPAN_SHOWN(cell.text),
                            pajek->nodes);
    text_format(pajek->copy, "%d ", (int)fabs(node));
    return true;
}

static bool copy_vertex(const Pajek *pajek, Span line)
{
    const Cell number = cells_at(line, ' ', 0);
    const Span given = cells_at(line, ' ', 1).text,
               label = span_length(given) ? given : number.text;
    if (!copy_node(pajek, number, 1))
        return false;
    text_append(pajek->copy, "\"");
    for (const char *at = label.start; at < label.end; at++)
        if (!span_starts((Span){at, label.end}, "\\\""))
            copy_span(pajek, *at == '"' ? span_of("&#34;") : (Span){at, at + 1});
    text_append(pajek->copy, "\"");
    return true;
}

/* A word in the weight's place is a drawing attribute. */
static bool copy_link(const Pajek *pajek, Span line)
{
    const Cell third = cells_at(line, ' ', 2);
    double weight;
    char digits[TEXT_NUMBER_SIZE];
    const ValueKind kind = cell_value(third, '.', &weight);
    if (kind == VALUE_INFINITE || kind == VALUE_GROUPED ||
        (kind == VALUE_TEXT && strchr("+-0123456789", *third.text.start)))
        return READING_FAIL(pajek->reading, line.start, 3,
                            "the weight \"%.*s\" is not a finite number", SPAN_SHOWN(third.text));
    if (!copy_node(pajek, cells_at(line, ' ', 0), 1) ||
        !copy_node(pajek, cells_at(line, ' ', 1), 2))
        return false;
    text_append_bytes(pajek->copy, digits, number_write(kind == VALUE_NUMBER ? weight : 1, digits));
    return true;
}

/* A node and its neighbours become links, a line each. */
static bool copy_list(const Pajek *pajek, Span line)
{
    Cells cells = {line, ' '};
    Cell source, target;
    bool ok = cells_next(&cells, &source);
    for (size_t column = 2; ok && cells_next(&cells, &target); column++) {
        text_append(pajek->copy, column > 2 ? "\n" : "");
        ok = copy_node(pajek, source, 1) && copy_node(pajek, target, column);
        text_append(pajek->copy, "1");
    }
    return ok;
}

static bool copy_line(Pajek *pajek, Span line)
{
    if (!span_length(line) || *line.start == '%' || *line.start == '#')
        return true;
    if (*line.start == '*')
        return open_section(pajek, line);
    if (pajek->section == SECTION_MATRIX)
        copy_span(pajek, line);
    return pajek->section == SECTION_VERTICES ? copy_vertex(pajek, line)
           : pajek->section == SECTION_LINKS
               ? copy_link(pajek, line)
               : pajek->section != SECTION_LISTS || copy_list(pajek, line);
}

bool pajek_screen(const Reading *reading, Text *copy)
{
    Pajek pajek = {.reading = reading, .copy = copy};
    bool ok = true;
    for (Span rest = reading->text; ok && !pajek.finished && rest.start < rest.end;) {
        const Span line = span_trimmed(span_take_line(&rest));
        const size_t before = copy->length;
        ok = graph_check_length(reading, line) && copy_line(&pajek, line);
        text_append(copy, copy->length == before ? "%\n" : "\n");
    }
    return ok;
}
