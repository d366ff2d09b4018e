#include "linklens/io/records.h"

#include "linklens/base/memory.h"
#include "linklens/io/csv.h"
#include "linklens/io/number.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum { FLUSH_SIZE = 1 << 16, GUTTER = 2, DECIMALS = 4, PROBABILITY_DIGITS = 3 };

const char *const FORMAT_NAMES[] = {"text", "csv", "json", NULL};

struct Records {
    FILE *stream;
    Format format;
    const Column *columns;
    size_t count, next;
    bool has_rows;
    int error;       /* errno of the first failed write */
    Text pending;    /* not yet written */
    ptrdiff_t owed;  /* text: spaces due before the next cell; negative after one that overran */
    size_t widths[]; /* text */
};

static void put(Records *records, const char *string)
{
    text_append(&records->pending, string);
}

static void flush(Records *records)
{
    const Text *pending = &records->pending;
    if (!records->error && !pending->failed &&
        fwrite(text_string(pending), 1, pending->length, records->stream) < pending->length)
        records->error = errno ? errno : EIO;
    records->pending.length = 0;
}

/* Jansson builds a whole document in memory, and a report may have millions of rows. */
void records_append_json(Text *json, const char *text)
{
    text_append_bytes(json, "\"", 1);
    for (const char *run = text;; text++) {
        if ((unsigned char)*text >= ' ' && *text != '"' && *text != '\\')
            continue;
        text_append_bytes(json, run, (size_t)(text - run));
        if (!*text)
            break;
        text_format(json, *text < ' ' ? "\\u%04x" : "\\%c", *text);
        run = text + 1;
    }
    text_append_bytes(json, "\"", 1);
}

static void begin_cell(Records *records)
{
    if (records->format == FORMAT_JSON) {
        put(records, records->next ? ", " : records->has_rows ? ", {" : "{");
        records_append_json(&records->pending, records->columns[records->next].name);
        put(records, ": ");
    } else if (records->format == FORMAT_CSV && records->next) {
        put(records, ",");
    }
}

static void end_cell(Records *records)
{
    if (++records->next < records->count)
        return;
    put(records, records->format == FORMAT_JSON ? "}" : "\n");
    records->next = 0;
    records->owed = 0;
    records->has_rows = true;
    if (records->pending.length >= FLUSH_SIZE)
        flush(records);
}

/* Text to the left and numbers to the right. Later padding absorbs a cell that overruns. */
static void put_aligned(Records *records, const char *text)
{
    static const char SPACES[] = "                ";
    const ptrdiff_t slack = (ptrdiff_t)records->widths[records->next] - (ptrdiff_t)text_width(text);
    const bool left = records->columns[records->next].kind == CELL_TEXT;
    const ptrdiff_t due = records->owed + (left ? 0 : slack), least = records->next > 0;
    const ptrdiff_t spaces = due > least ? due : least;
    for (size_t rest = (size_t)spaces, part; rest > 0; rest -= part) {
        part = rest < strlen(SPACES) ? rest : strlen(SPACES);
        text_append_bytes(&records->pending, SPACES, part);
    }
    put(records, text);
    records->owed = due - spaces + (left ? slack : 0) + GUTTER;
}

static void put_literal(Records *records, const char *text)
{
    begin_cell(records);
    if (records->format == FORMAT_TEXT)
        put_aligned(records, text);
    else
        put(records, text);
    end_cell(records);
}

void records_text(Records *records, const char *text)
{
    static const char *const UNDEFINED[] = {"-", "", "null"};
    if (records->error)
        return;
    if (!text || records->format == FORMAT_TEXT) {
        put_literal(records, text ? text : UNDEFINED[records->format]);
        return;
    }
    begin_cell(records);
    if (records->format == FORMAT_CSV)
        csv_append_cell(&records->pending, text, ",;");
    else
        records_append_json(&records->pending, text);
    end_cell(records);
}

static size_t write_number(Format format, CellKind kind, double value, char *digits)
{
    if (kind == CELL_INTEGER && fabs(value) < 1e15)
        return number_write_fixed(value, 0, digits);
    if (format != FORMAT_TEXT || kind == CELL_INTEGER)
        return number_write(value, digits);
    if (kind == CELL_PROBABILITY)
        return number_write_rounded(value, PROBABILITY_DIGITS, digits);
    return fabs(value) < 1e6 ? number_write_fixed(value, DECIMALS, digits)
                             : number_write_rounded(value, DECIMALS, digits);
}

void records_number(Records *records, double value)
{
    if (records->error || !isfinite(value)) {
        records_text(records, NULL);
        return;
    }
    char digits[TEXT_NUMBER_SIZE];
    digits[write_number(records->format, records->columns[records->next].kind, value, digits)] = 0;
    put_literal(records, digits);
}

static size_t column_width(const Column *column)
{
    static const size_t USUAL[] = {[CELL_INTEGER] = 5, [CELL_REAL] = 8, [CELL_PROBABILITY] = 9};
    const size_t cells = column->width ? column->width : USUAL[column->kind];
    const size_t name = text_width(column->name);
    return cells > name ? cells : name;
}

Records *records_open(Task *task, FILE *stream, Format format, const Column *columns, size_t count)
{
    Records *records = memory_zeroed(task, 1, sizeof *records + count * sizeof(size_t));
    if (!records)
        return NULL;
    *records = (Records){.stream = stream, .format = format, .columns = columns, .count = count};
    for (size_t i = 0; i < count; i++)
        records->widths[i] = column_width(&columns[i]);
    if (format == FORMAT_JSON)
        put(records, "[");
    for (size_t i = 0; format != FORMAT_JSON && i < count; i++)
        records_text(records, columns[i].name);
    return records;
}

bool records_close(Task *task, Records *records)
{
    if (records->format == FORMAT_JSON)
        put(records, "]\n");
    flush(records);
    if (!records->error && (fflush(records->stream) != 0 || ferror(records->stream)))
        records->error = errno ? errno : EIO;
    const bool ok = text_complete(task, &records->pending) &&
                    (!records->error || TASK_FAIL_AS(task, FAILURE_SYSTEM, "cannot write: %s",
                                                     strerror(records->error)));
    text_free(&records->pending);
    free(records);
    return ok;
}
