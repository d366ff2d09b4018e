/* The reports that take a value apart: by Taylor order, by path and by other nodes. */
#include "linklens/app/handlers.h"
#include "linklens/base/memory.h"
#include "linklens/model/paths.h"

static const Overview *overview_and_pair(const Call *call, Edge *pair)
{
    const Overview *overview = call_overview(call);
    return overview && call_pair(call, overview, pair) ? overview : NULL;
}

bool report_orders(const Call *call)
{
    static const Column COLUMNS[] = {
        {"order", CELL_INTEGER, 0}, {"term", CELL_REAL, 0}, {"sum", CELL_REAL, 0}};
    Edge pair;
    double count = 20, terms[MAX_ORDER], total, sum = 0;
    const Overview *overview = overview_and_pair(call, &pair);
    if (!overview || !call_whole(call, 2, "K", 1, MAX_ORDER, &count) ||
        !results_orders(call->task, call->session->results, pair.a, pair.b, (size_t)count, terms,
                        &total))
        return false;
    Records *records = call_records(call, COLUMNS, COUNT_OF(COLUMNS));
    for (size_t k = 0; records && k < (size_t)count; k++) {
        sum += terms[k];
        records_number(records, (double)(k + 1));
        records_number(records, terms[k]);
        records_number(records, sum);
    }
    if (!records || !records_close(call->task, records))
        return false;
    if (call->session->format == FORMAT_TEXT && overview->radius < 1)
        fprintf(call->out, "all orders add up to %.4f\n", total);
    else if (call->session->format == FORMAT_TEXT)
        fprintf(call->out, "the series diverges (spectral radius %.3g); `paths` adds up to %.4f\n",
                overview->radius, total);
    return true;
}

bool report_sizes(const Call *call)
{
    static const Column COLUMNS[] = {
        {"order", CELL_INTEGER, 0}, {"direct", CELL_REAL, 12}, {"indirect", CELL_REAL, 12}};
    double count = 10;
    OrderSize sizes[MAX_ORDER];
    if (!call_overview(call) || !call_whole(call, 0, "K", 1, MAX_ORDER, &count) ||
        !results_order_sizes(call->task, call->session->results, (size_t)count, sizes))
        return false;
    Records *records = call_records(call, COLUMNS, COUNT_OF(COLUMNS));
    for (size_t k = 0; records && k < (size_t)count; k++) {
        records_number(records, (double)(k + 1));
        records_number(records, sizes[k].direct);
        records_number(records, sizes[k].indirect);
    }
    return records && records_close(call->task, records);
}

static const char *join_names(const Names *names, const uint32_t *nodes, size_t count,
                              const char *separator, Text *text)
{
    text_clear(text);
    for (size_t i = 0; i < count; i++) {
        text_append(text, i ? separator : "");
        text_append(text, names->items[nodes[i]]);
    }
    return text_string(text);
}

static bool write_paths(const Call *call, const Overview *overview, const Paths *paths)
{
    enum { WIDEST = 66 };
    const char *separator = overview->directed ? " > " : " - ";
    Text text = {0};
    Column columns[] = {{"path", CELL_TEXT, sizeof "remainder" - 1}, {"weight", CELL_REAL, 0}};
    for (size_t i = 0; paths->items && i < paths->count; i++) {
        const Path *path = &paths->items[i];
        const size_t width =
            text_width(join_names(overview->names, path->nodes, path->length, separator, &text));
        columns[0].width = width > columns[0].width && width <= WIDEST ? width : columns[0].width;
    }
    Records *records = text_complete(call->task, &text) ? call_records(call, columns, 2) : NULL;
    for (size_t i = 0; records && paths->items && i < paths->count; i++) {
        const Path *path = &paths->items[i];
        records_text(records,
                     join_names(overview->names, path->nodes, path->length, separator, &text));
        records_number(records, path->weight);
    }
    if (records && !paths->complete) {
        records_text(records, "remainder");
        records_number(records, paths->remainder);
    }
    text_free(&text);
    if (!records || !records_close(call->task, records))
        return false;
    if (call->session->format == FORMAT_TEXT && !overview->directed && paths->items &&
        fabs(paths->items->weight) > 1)
        fputs("these paths largely cancel each other; `explain` may say more\n", call->out);
    return true;
}

bool report_paths(const Call *call)
{
    Edge pair;
    double count = 20;
    Paths paths = {0};
    const Overview *overview = overview_and_pair(call, &pair);
    const bool ok =
        overview && call_whole(call, 2, "N", 1, MAX_PATHS, &count) &&
        results_paths(call->task, call->session->results, pair.a, pair.b, (size_t)count, &paths) &&
        write_paths(call, overview, &paths);
    paths_free(&paths);
    return ok;
}

typedef struct {
    const char *given;
    double partial, p;
} Conditioned;

static bool write_conditioned(const Call *call, const Names *names, const Conditioned *rows,
                              size_t count)
{
    Column columns[] = {
        {"a", CELL_TEXT, text_width(call->words[0])},
        {"b", CELL_TEXT, text_width(call->words[1])},
        {"given", CELL_TEXT, count == 1 ? text_width(rows->given) : names_width(names)},
        {"partial", CELL_REAL, 0},
        {"p", CELL_PROBABILITY, 0}};
    Records *records = call_records(call, columns, COUNT_OF(columns));
    for (size_t i = 0; records && i < count; i++) {
        records_text(records, call->words[0]);
        records_text(records, call->words[1]);
        records_text(records, rows[i].given);
        records_number(records, rows[i].partial);
        records_number(records, rows[i].p);
    }
    return records && records_close(call->task, records);
}

static bool read_distinct_nodes(const Call *call, const Overview *overview, uint32_t *nodes)
{
    bool *listed = memory_zeroed(call->task, overview->nodes, sizeof *listed);
    bool ok = listed != NULL;
    for (size_t i = 0; ok && i < call->count; i++) {
        ok = call_node(call, overview, i, &nodes[i]) &&
             (!listed[nodes[i]] ||
              TASK_FAIL(call->task, "node '%s' is named twice", call->words[i]));
        if (ok)
            listed[nodes[i]] = true;
    }
    free(listed);
    return ok;
}

bool report_given(const Call *call)
{
    const Overview *overview = call_overview(call);
    uint32_t *nodes = memory_zeroed(call->task, call->count, sizeof *nodes);
    Conditioned row = {0};
    Text given = {0};
    bool ok =
        overview && nodes && read_distinct_nodes(call, overview, nodes) &&
        results_given(call->task, call->session->results, nodes, call->count, &row.partial, &row.p);
    if (ok) {
        row.given = join_names(overview->names, nodes + 2, call->count - 2, " ", &given);
        ok = text_complete(call->task, &given) && write_conditioned(call, overview->names, &row, 1);
    }
    free(nodes);
    text_free(&given);
    return ok;
}

bool report_explain(const Call *call)
{
    Task *task = call->task;
    Results *results = call->session->results;
    Edge pair;
    double most = 10;
    const Overview *overview = overview_and_pair(call, &pair);
    if (!overview || !call_whole(call, 2, "N", 1, MAX_NODES, &most))
        return false;
    size_t count = (size_t)most;
    Mediator *mediators = memory_zeroed(task, count, sizeof *mediators);
    Conditioned *rows = memory_zeroed(task, count + 1, sizeof *rows);
    bool ok =
        mediators && rows && results_mediators(task, results, pair.a, pair.b, mediators, &count);
    for (size_t i = 0; ok && i <= count; i++) { /* the first row is given nothing */
        const uint32_t nodes[] = {pair.a, pair.b, i ? mediators[i - 1].node : 0};
        rows[i].given = i ? overview->names->items[nodes[2]] : "";
        ok = results_given(task, results, nodes, i ? 3 : 2, &rows[i].partial, &rows[i].p);
    }
    ok = ok && write_conditioned(call, overview->names, rows, count + 1);
    free(mediators);
    free(rows);
    return ok;
}
