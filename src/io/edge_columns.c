/* Telling a list of links from a table of observations, and finding its columns. */
#include "linklens/io/edge_list.h"

#include "linklens/base/memory.h"

#include <math.h>

enum { ROWS_JUDGED = 50000, BYTES_JUDGED = 1 << 21 };

/* What the first rows show of two columns that may be the ends of links. */
typedef struct {
    size_t rows, texts, fractions; /* the last two count cells */
    size_t loops, repeats, runs;   /* a run goes on from the same node as the row before */
    size_t distinct, shared;       /* nodes, and those in both columns */
    size_t third_fractions;
    double least, most;
    bool has_third, third_varies, third_is_text, has_dictionary;
    bool first_stands_alone; /* no other row names a node of the first */
} Evidence;

typedef struct {
    Names nodes;
    uint64_t *pairs;
    Text scratch;
    double third;
} Witness;

static uint32_t weigh_end(const Reading *reading, Cell cell, char mark, Witness *witness,
                          Evidence *evidence)
{
    double value;
    const bool number = cell_value(cell, mark, &value) == VALUE_NUMBER;
    evidence->texts += !number && span_length(cell.text);
    evidence->fractions += number && (value < 0 || value != floor(value));
    evidence->least = fmin(evidence->least, value);
    evidence->most = fmax(evidence->most, value);
    return names_intern(reading->task, &witness->nodes, cell_name(cell, &witness->scratch));
}

static void weigh_third(Cell cell, char mark, Witness *witness, Evidence *evidence)
{
    double value;
    const ValueKind kind = cell_value(cell, mark, &value);
    evidence->third_varies |=
        evidence->has_third && kind == VALUE_NUMBER && value != witness->third;
    evidence->third_is_text |= kind == VALUE_TEXT && !evidence->has_third;
    evidence->has_dictionary |= span_starts(cell.text, "{");
    if (value_is_number(kind)) {
        evidence->has_third = true;
        evidence->third_fractions += value != floor(value);
        witness->third = value;
    }
}

static int compare_pairs(const void *one, const void *other)
{
    const uint64_t a = *(const uint64_t *)one, b = *(const uint64_t *)other;
    return (a > b) - (a < b);
}

static bool weigh_pairs(Task *task, const Witness *witness, Evidence *evidence)
{
    uint8_t *sides = memory_zeroed(task, witness->nodes.count, 1);
    if (!sides)
        return false;
    evidence->distinct = witness->nodes.count;
    evidence->first_stands_alone = evidence->rows > 3 && evidence->distinct < 2 * evidence->rows;
    for (size_t i = 0; i < evidence->rows; i++) {
        const uint32_t a = (uint32_t)(witness->pairs[i] >> 32), b = (uint32_t)witness->pairs[i];
        evidence->loops += a == b;
        evidence->runs += i > 0 && a == witness->pairs[i - 1] >> 32;
        evidence->first_stands_alone &= i == 0 || (a > 1 && b > 1);
        sides[a] |= 1;
        sides[b] |= 2;
    }
    for (size_t node = 0; node < evidence->distinct; node++)
        evidence->shared += sides[node] == 3;
    qsort(witness->pairs, evidence->rows, sizeof *witness->pairs, compare_pairs);
    for (size_t i = 1; i < evidence->rows; i++)
        evidence->repeats += witness->pairs[i] == witness->pairs[i - 1];
    free(sides);
    return true;
}

static bool gather(const Reading *reading, const Layout *layout, const EdgeColumns *columns,
                   Evidence *evidence)
{
    const Dialect dialect = layout->dialect;
    Witness witness = {.pairs = memory_zeroed(reading->task, ROWS_JUDGED, sizeof(uint64_t))};
    *evidence = (Evidence){.least = INFINITY, .most = -INFINITY};
    Span rest = layout->body, row;
    while (task_alive(reading->task) && witness.pairs && rest.start < rest.end &&
           evidence->rows < ROWS_JUDGED && rest.start - layout->body.start < BYTES_JUDGED &&
           evidence->fractions < 100) {
        cells_take_row(&rest, dialect.separator, &row);
        const Cell source = cells_at(row, dialect.separator, columns->source);
        const Cell target = cells_at(row, dialect.separator, columns->target);
        if (layout_role(layout, row) != ROW_DATA || !span_length(source.text) ||
            !span_length(target.text))
            continue;
        const uint64_t a = weigh_end(reading, source, dialect.mark, &witness, evidence);
        witness.pairs[evidence->rows++] =
            a << 32 | weigh_end(reading, target, dialect.mark, &witness, evidence);
        weigh_third(cells_at(row, dialect.separator, columns->target + 1), dialect.mark, &witness,
                    evidence);
    }
    const bool ok = task_alive(reading->task) && witness.pairs &&
                    text_complete(reading->task, &witness.scratch) &&
                    weigh_pairs(reading->task, &witness, evidence);
    names_free(&witness.nodes);
    text_free(&witness.scratch);
    free(witness.pairs);
    return ok;
}

/* Links seldom repeat or loop, and their nodes are numbered from 0 or 1 or come in runs. */
static bool numbers_are_nodes(const Evidence *evidence)
{
    const double rows = (double)evidence->rows;
    const double covered = evidence->least <= 1
                               ? (double)evidence->distinct / (evidence->most - evidence->least + 1)
                               : 0;
    if ((double)evidence->repeats > 0.25 * rows)
        return false;
    if (evidence->has_third && !evidence->third_varies)
        return true;
    if (evidence->loops + evidence->repeats == 0)
        return covered >= 0.5 || (double)evidence->runs >= 0.25 * rows || !evidence->has_third ||
               (evidence->third_fractions && 4 * evidence->shared >= evidence->distinct);
    return (double)evidence->loops <= 0.1 * rows + 1 &&
           (covered >= 0.9 || (double)evidence->runs >= 0.7 * rows);
}

/* Two or three rows of as many numbers may be a symmetric matrix. */
static bool is_small_matrix(const Layout *layout, size_t first, size_t rows)
{
    enum { SIDE = 3 };
    double values[SIDE][SIDE];
    if (rows > SIDE || first + rows != layout->width)
        return false;
    size_t count = 0;
    bool symmetric = true;
    for (Span rest = layout->body, row; count < rows && rest.start < rest.end;) {
        cells_take_row(&rest, layout->dialect.separator, &row);
        if (layout_role(layout, row) != ROW_DATA)
            continue;
        for (size_t i = 0; i < rows; i++)
            cell_value(cells_at(row, layout->dialect.separator, first + i), layout->dialect.mark,
                       &values[count][i]);
        for (size_t i = 0; i <= count; i++)
            symmetric &= values[count][i] == values[i][count];
        count++;
    }
    return symmetric;
}

static bool mentions_links(const Reading *reading, const Layout *layout)
{
    const Span above = {reading->text.start, layout->body.start};
    return span_contains(above, "Edges") || span_contains(above, "edge list");
}

static bool is_headed(const Layout *layout)
{
    return layout->header.start && !layout->header_is_comment && !layout->header_is_numeric;
}

/* Two columns of names leave too few numbers for observations, unless the table is wide. */
static bool names_are_nodes(const Layout *layout, const EdgeColumns *columns, Hint hint,
                            const Evidence *evidence)
{
    const size_t width = layout->width - columns->source;
    if (width <= 3)
        return width == 2 || !is_headed(layout) || evidence->shared || hint;
    return evidence->shared && (hint || columns->weight != NO_COLUMN);
}

typedef enum { VERDICT_OTHER, VERDICT_LINKS, VERDICT_DOUBT } Verdict;

static Verdict judge_numbers(const Reading *reading, const Layout *layout,
                             const EdgeColumns *columns, Hint hint, const Evidence *evidence)
{
    const size_t width = layout->width - columns->source;
    const bool asked = reading_asks(reading, KIND_NETWORK);
    if (asked && (evidence->rows + 1 < width || evidence->rows > width))
        return VERDICT_LINKS;
    if (width > 3 || evidence->fractions || evidence->texts > evidence->rows / 2 ||
        evidence->rows == 0 || is_small_matrix(layout, columns->source, evidence->rows))
        return VERDICT_OTHER;
    const bool likely = numbers_are_nodes(evidence) || mentions_links(reading, layout);
    if (likely && (!is_headed(layout) || (hint && columns->weight != NO_COLUMN)))
        return VERDICT_LINKS;
    const bool one_numbering = evidence->least <= 1 && 3 * evidence->shared >= evidence->distinct;
    const bool variables = is_headed(layout) && !(likely && (hint || one_numbering));
    return asked || variables ? VERDICT_OTHER : VERDICT_DOUBT;
}

static bool judge(const Reading *reading, const Layout *layout, const EdgeColumns *columns,
                  Hint hint, const Evidence *evidence, bool *found)
{
    static const char *const ANSWERS[] = {"as network", "as observations", NULL};
    const bool named = evidence->texts > evidence->rows;
    *found = edge_list_is_named(reading) || evidence->has_dictionary ||
             (hint == HINT_SURE && (named || !evidence->fractions)) ||
             (named && (reading_asks(reading, KIND_NETWORK) ||
                        names_are_nodes(layout, columns, hint, evidence)));
    if (*found || named || (reading->settings.has_kind && !reading_asks(reading, KIND_NETWORK)))
        return true;
    const Verdict verdict = judge_numbers(reading, layout, columns, hint, evidence);
    *found = verdict == VERDICT_LINKS;
    return verdict != VERDICT_DOUBT || reading_ask(reading, ANSWERS,
                                                   "the whole numbers in columns %zu and %zu may "
                                                   "be the nodes of links, or observations",
                                                   columns->source + 1, columns->target + 1);
}

/* "0 1 2" was taken for a header, and is a link after all unless its weight stands out. */
static bool reconsider_header(const Reading *reading, Layout *layout, const Layout *unheaded,
                              const Evidence *evidence)
{
    static const char *const ANSWERS[] = {"header on", "header off", NULL};
    const bool commas = layout->dialect.separator == ',';
    if (layout->header.start && !unheaded->header.start) {
        const bool stands_out = commas && 10 * evidence->third_fractions > 8 * evidence->rows;
        const size_t line = reading_line(reading, layout->header.start);
        if (!stands_out)
            *layout = *unheaded;
        return !commas || READING_NOTE(reading, "took line %zu for a %s (--header)", line,
                                       stands_out ? "header" : "link");
    }
    if (!layout->header.start && !evidence->has_third && !evidence->has_dictionary &&
        evidence->texts && evidence->first_stands_alone &&
        reading->settings.header == SWITCH_AUTO && !edge_list_is_named(reading))
        return reading_ask(reading, ANSWERS, "line %zu may be a header or a link",
                           reading_line(reading, layout->body.start));
    return true;
}

static bool check_spaces(const Reading *reading, const Layout *layout)
{
    Span rest = layout->body;
    const Span row = span_take_line(&rest);
    if (layout->dialect.separator != ' ' || layout->width <= 3 || !span_length(row) ||
        row.end[-1] != '}')
        return true;
    return READING_FAIL(reading, row.start, 0,
                        "the nodes' names hold spaces, so they cannot be told apart; save the "
                        "graph with another delimiter, or as GraphML");
}

bool edge_list_recognise(const Reading *reading, Layout *layout, EdgeColumns *columns, bool *found)
{
    Headings headings = layout_headings(layout);
    Cell corner;
    const bool headed = headings_next(&headings, &corner);
    *found = false;
    if (layout->triangle || layout->width < 2 || reading_asks(reading, KIND_OBSERVATIONS))
        return true;
    const size_t first = headed && heading_is_index(corner.text) && layout->width > 2;
    *columns =
        (EdgeColumns){first, first + 1, edge_list_find_weight(layout_headings(layout)), false};
    const Hint hint = edge_list_find_ends(layout_headings(layout), columns);
    if (!hint && headed && caption_read(corner.text).has_kind)
        return true;
    Layout unheaded = *layout;
    if (layout->header_is_numeric && first == 0 && !layout->labelled) {
        unheaded.body.start = layout->header.start;
        unheaded.header = (Span){0};
    }
    Evidence evidence;
    if (!check_spaces(reading, layout) || !gather(reading, &unheaded, columns, &evidence) ||
        !judge(reading, &unheaded, columns, hint, &evidence, found))
        return false;
    columns->numbered = evidence.texts + evidence.fractions == 0;
    const bool third_of_three = layout->width == columns->target + 2 && columns->source == first;
    if (columns->weight == NO_COLUMN &&
        (evidence.has_dictionary || ((third_of_three || !unheaded.header.start) &&
                                     evidence.has_third && !evidence.third_is_text)))
        columns->weight = columns->target + 1;
    return !*found || reconsider_header(reading, layout, &unheaded, &evidence);
}
