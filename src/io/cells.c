#include "linklens/io/cells.h"

#include "linklens/io/csv.h"
#include "linklens/io/number.h"

#include <math.h>
#include <string.h>

enum { LONGEST_GROUPED = 48, MOST_STRAY_QUOTES = 16 };

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static bool is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static bool separates(char byte, char separator)
{
    if (separator == 0)
        return is_blank(byte) || byte == ',' || byte == ';' || byte == '|';
    return separator == ' ' ? is_blank(byte) : byte == separator;
}

static const char *find_quote_or_line_end(const char *at, const char *end)
{
    typedef char Bytes __attribute__((vector_size(16)));
    typedef uint64_t Halves __attribute__((vector_size(16)));
    for (Bytes bytes; end - at >= (ptrdiff_t)sizeof bytes; at += sizeof bytes) {
        memcpy(&bytes, at, sizeof bytes);
        const Halves found = (Halves)((bytes == '\n') | (bytes == '\r') | (bytes == '"'));
        if (found[0] | found[1])
            break;
    }
    while (at < end && !is_line_end(*at) && *at != '"')
        at++;
    return at;
}

static bool ends_cell(const char *at, const char *end, char separator)
{
    while (at < end && *at == ' ' && !separates(' ', separator))
        at++;
    return at == end || is_line_end(*at) || separates(*at, separator);
}

static bool starts_cell(const char *start, const char *at, char separator)
{
    while (at > start && is_blank(at[-1]) && !separates(at[-1], separator))
        at--;
    return at == start || separates(at[-1], separator);
}

/* Inner quotes are doubled or, as R's write.table has them, behind a backslash. A quote that spans
 * lines must close at the end of a cell; otherwise it is the next quote that opens. */
static const char *closing_quote(const char *open, const char *end, char separator)
{
    bool spans_lines = false;
    int strays = 0;
    for (const char *at = open + 1; (at = find_quote_or_line_end(at, end)) < end; at++) {
        const bool doubled = at + 1 < end && at[1] == '"';
        if (*at != '"')
            spans_lines = true;
        else if (at[-1] == '\\' && doubled && ends_cell(at + 2, end, separator))
            return at + 1;
        else if (doubled)
            at++;
        else if (ends_cell(at + 1, end, separator))
            return at;
        else if (spans_lines || ++strays > MOST_STRAY_QUOTES)
            return NULL;
    }
    return NULL;
}

/* A cell such as `"big" apple`, whose quotes are part of its text. */
static bool closes_on_its_line(const char *open, const char *end)
{
    const char *next = find_quote_or_line_end(open + 1, end);
    return next < end && *next == '"';
}

const char *cells_take_row(Span *rest, char separator, Span *row)
{
    const char *at = rest->start, *unclosed = NULL;
    const bool comment = at < rest->end && (*at == '#' || *at == '%');
    while ((at = find_quote_or_line_end(at, rest->end)) < rest->end && *at == '"') {
        const bool opens = !comment && !unclosed && starts_cell(rest->start, at, separator);
        const char *close = opens ? closing_quote(at, rest->end, separator) : at;
        if (!close && !closes_on_its_line(at, rest->end))
            unclosed = at;
        at = (close ? close : at) + 1;
    }
    *row = (Span){rest->start, at};
    rest->start = at;
    span_take_line(rest);
    return unclosed;
}

bool cells_are_blank(Span row)
{
    while (row.start < row.end && (separates(*row.start, 0) || span_starts(row, "\"\"")))
        row.start += *row.start == '"' ? 2 : 1;
    return row.start == row.end;
}

/* #N/A, #DIV/0!, #NAME? and their translations. */
static bool is_spreadsheet_error(Span text)
{
    static const char *const PLAIN[] = {"#N/A", "#NA", "#NV", "#N/D", "#N/B", NULL};
    return span_length(text) > 2 && *text.start == '#' && text.start[1] != ' ' &&
           (text.end[-1] == '!' || text.end[-1] == '?' || span_is_any(text, PLAIN));
}

bool cells_are_comment(Span row)
{
    while (row.start < row.end && *row.start == ' ')
        row.start++;
    if (span_starts(row, "```"))
        return true;
    if (row.start == row.end || (*row.start != '#' && *row.start != '%'))
        return false;
    Span word = {row.start, row.start};
    while (word.end < row.end && !separates(*word.end, 0))
        word.end++;
    return !is_spreadsheet_error(word);
}

bool cells_next(Cells *cells, Cell *cell)
{
    const char *at = cells->rest.start, *end = cells->rest.end;
    const char separator = cells->separator;
    if (!at)
        return false;
    while (at < end && is_blank(*at) && (separator == ' ' || *at != separator))
        at++;
    if (separator == ' ' && (at == end || span_starts((Span){at, end}, "# ")))
        return false;
    const char *close = at < end && *at == '"' ? closing_quote(at, end, separator) : NULL;
    /* networkx ends a link with a Python dictionary, which holds spaces and commas. */
    const char *stop = close ? close : at < end && *at == '{' && end[-1] == '}' ? end : at;
    while (stop < end && !separates(*stop, separator))
        stop++;
    *cell = close ? (Cell){{at + 1, close}, true} : (Cell){span_trimmed((Span){at, stop}), false};
    cells->rest.start = stop < end ? stop + 1 : NULL;
    return true;
}

Cell cells_at(Span row, char separator, size_t position)
{
    Cells cells = {row, separator};
    for (Cell cell; cells_next(&cells, &cell); position--)
        if (position == 0)
            return cell;
    return (Cell){{row.end, row.end}, false};
}

size_t cells_filled(Span row, char separator)
{
    Cells cells = {row, separator};
    size_t count = 1, filled = 0;
    for (Cell cell; cells_next(&cells, &cell); count++)
        filled = span_length(cell.text) ? count : filled;
    return filled;
}

const char *cell_name(Cell cell, Text *scratch)
{
    scratch->length = 0;
    const char *run = cell.text.start;
    for (const char *at = run; cell.quoted && at + 1 < cell.text.end; at++) {
        const bool doubled_next = at + 2 < cell.text.end && at[2] == '"';
        if (at[1] == '"' && (*at == '"' || (*at == '\\' && !doubled_next))) {
            text_append_bytes(scratch, run, (size_t)(at - run));
            run = ++at;
        }
    }
    text_append_bytes(scratch, run, (size_t)(cell.text.end - run));
    return scratch->failed ? "" : csv_unguarded(scratch->bytes);
}

static size_t prefix_among(Span text, const char *const *prefixes)
{
    while (*prefixes && !span_starts(text, *prefixes))
        prefixes++;
    return *prefixes ? strlen(*prefixes) : 0;
}

/* Copies 1,234,567.8 without its separators, which must each come before three digits. */
static bool scan_grouped(Span text, char mark, double *value)
{
    const char *const separators[] = {
        mark == '.' ? "," : ".", " ", "'", "’", "\u00A0", "\u202F", NULL};
    char plain[LONGEST_GROUPED];
    size_t length = 0, run = 0, groups = 0;
    if (span_length(text) > sizeof plain)
        return false;
    for (; text.start < text.end && *text.start != mark; text.start++) {
        const size_t gap = prefix_among(text, separators);
        if (gap && (groups++ ? run != 3 : run < 1 || run > 3 || plain[length - run] == '0'))
            return false;
        if (gap)
            text.start += gap - 1;
        else
            plain[length++] = *text.start;
        run = is_digit(*text.start) ? run + 1 : 0;
    }
    memcpy(plain + length, text.start, span_length(text));
    length += span_length(text);
    return groups && run == 3 && number_scan(plain, plain + length, mark, value) == plain + length;
}

static ValueKind scan_decorated(Span text, char mark, double *value)
{
    static const char *const CURRENCIES[] = {"$", "€", "£", "¥", NULL};
    const bool negated =
        *text.start == '-' && prefix_among((Span){text.start + 1, text.end}, CURRENCIES);
    text.start += negated;
    text.start += prefix_among(text, CURRENCIES);
    while (text.start < text.end && text.end[-1] == '*')
        text.end--;
    const bool percent = text.start < text.end && text.end[-1] == '%';
    text.end -= percent;
    for (const char *const *sign = CURRENCIES; *sign; sign++)
        if (span_length(text) > strlen(*sign) &&
            span_is((Span){text.end - strlen(*sign), text.end}, *sign))
            text.end -= strlen(*sign);
    text = span_trimmed(text);
    const bool plain = number_scan(text.start, text.end, mark, value) == text.end;
    if (!plain && !scan_grouped(text, mark, value))
        return VALUE_TEXT;
    *value /= (negated ? -1 : 1) * (percent ? 100 : 1);
    return plain ? VALUE_NUMBER : VALUE_GROUPED;
}

static ValueKind classify_word(Span text, double *value)
{
    static const char *const MISSING[] = {"",  "na",   "nan",  "n/a",  "null",
                                          ".", "-nan", "<na>", "none", NULL};
    static const char *const INFINITE[] = {"inf", "+inf", "-inf", "infinity", "-infinity", NULL};
    if (span_is_any(text, INFINITE)) {
        *value = INFINITY;
        return VALUE_INFINITE;
    }
    *value = NAN;
    return span_is_any(text, MISSING) || is_spreadsheet_error(text) ? VALUE_MISSING : VALUE_TEXT;
}

ValueKind cell_value(Cell cell, char mark, double *value)
{
    const Span text = cell.quoted ? span_trimmed(cell.text) : cell.text;
    ValueKind kind = VALUE_TEXT;
    if (number_scan(text.start, text.end, mark, value) == text.end)
        kind = VALUE_NUMBER;
    else if (text.start < text.end && (unsigned)((*text.start | 0x20) - 'a') >= 26)
        kind = scan_decorated(text, mark, value);
    if (kind == VALUE_TEXT)
        return classify_word(text, value);
    return isinf(*value) ? VALUE_INFINITE : kind;
}

bool cell_has_other_mark(Cell cell, char mark)
{
    double value;
    return number_scan(cell.text.start, cell.text.end, mark == '.' ? ',' : '.', &value) ==
           cell.text.end;
}
