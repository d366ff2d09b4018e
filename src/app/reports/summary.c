/* The summary's facts are listed once, for JSON and CSV. The text form is laid out for people. */
#include "linklens/app/summary.h"
#include "linklens/app/handlers.h"

#include <jansson.h>

static json_t *real(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *whole(double value)
{
    return isnan(value) ? json_null() : json_integer((json_int_t)value);
}

typedef struct {
    const char *name;
    json_t *value;
} Member;

/* Takes over the values. NULL if any of them is. */
static json_t *object_of(const Member *members, size_t count)
{
    json_t *object = json_object();
    bool ok = true;
    for (size_t i = 0; i < count; i++)
        ok &= json_object_set_new_nocheck(object, members[i].name, members[i].value) == 0;
    if (!ok)
        json_decref(object);
    return ok ? object : NULL;
}

static json_t *graph_facts(const GraphSummary *summary, const SmallWorld *judged)
{
    const Metrics *metrics = &summary->metrics;
    const Member members[] = {
        {"links", whole((double)metrics->links)},
        {"found", whole((double)summary->tally.found)},
        {"indirect", whole((double)summary->tally.indirect)},
        {"unresolved", whole((double)summary->tally.unresolved)},
        {"missed", whole((double)summary->tally.missed)},
        {"components", whole(metrics->components)},
        {"clustering", real(metrics->clustering)},
        {"transitivity", real(metrics->transitivity)},
        {"path_length", real(metrics->path_length)},
        {"gamma", real(judged->gamma)},
        {"gamma_spread", real(judged->gamma_spread)},
        {"lambda", real(judged->lambda)},
        {"lambda_spread", real(judged->lambda_spread)},
        {"sigma", real(judged->sigma)},
        {"sigma_spread", real(judged->sigma_spread)},
        {"verdict", json_string_nocheck(VERDICT_NAMES[judged->verdict])},
    };
    return object_of(members, COUNT_OF(members));
}

static json_t *note_list(const Notes *notes)
{
    json_t *list = json_array();
    for (size_t i = 0; list && i < notes->count; i++) {
        if (json_array_append_new(list, json_string(notes->items[i])) != 0) {
            json_decref(list);
            list = NULL;
        }
    }
    return list;
}

static json_t *summary_facts(const Summary *summary)
{
    const Overview *overview = summary->overview;
    const Decision *decision = overview->decision;
    json_t *graphs[GRAPH_ROLES];
    for (size_t role = 0; role < GRAPH_ROLES; role++)
        graphs[role] = overview->graphs[role].graph
                           ? graph_facts(&overview->graphs[role], &summary->judged[role])
                           : json_null();
    const Member members[] = {
        {"source", json_string(overview->source)},
        {"kind", json_string(KIND_NAMES[overview->kind])},
        {"nodes", whole(overview->nodes)},
        {"samples", whole(overview->estimate ? round(overview->estimate->samples) : NAN)},
        {"rows", decision && decision->rows != ROWS_AUTO ? json_string(ROWS_NAMES[decision->rows])
                                                         : json_null()},
        {"measure", json_string(overview->value_name)},
        {"shrinkage", real(overview->estimate ? overview->estimate->shrinkage : 0)},
        {"critical_value", real(decision ? decision->critical : NAN)},
        {"spectral_radius", real(overview->radius)},
        {"threshold", real(overview->threshold)},
        {"density", real(overview->density)},
        {"separable",
         isnan(overview->weakest_direct) ? json_null() : json_boolean(overview->separable)},
        {"weakest_direct", real(overview->weakest_direct)},
        {"strongest_indirect", real(overview->strongest_indirect)},
        {"truth", graphs[GRAPH_TRUTH]},
        {"partial", graphs[GRAPH_PARTIAL]},
        {"bivariate", graphs[GRAPH_BIVARIATE]},
        {"notes", note_list(&overview->notes)},
    };
    return object_of(members, COUNT_OF(members));
}

enum { MOST_COLUMNS = 80, NAME_SIZE = 40 };

typedef struct {
    Column columns[MOST_COLUMNS];
    char names[MOST_COLUMNS][NAME_SIZE];
    const json_t *values[MOST_COLUMNS];
    size_t count;
} FlatRow;

static void add_cell(FlatRow *row, const char *group, const char *name, const json_t *value)
{
    const CellKind kind = json_is_integer(value) ? CELL_INTEGER
                          : json_is_real(value)  ? CELL_REAL
                                                 : CELL_TEXT;
    snprintf(row->names[row->count], NAME_SIZE, "%s%s%s", group, *group ? "_" : "", name);
    row->columns[row->count] = (Column){row->names[row->count], kind, 0};
    row->values[row->count++] = value;
}

/* Graphs' members become truth_links and so on. An unknown truth keeps its columns, empty. */
static void flatten(json_t *facts, FlatRow *row)
{
    json_t *pattern = json_object_get(facts, GRAPH_ROLE_NAMES[GRAPH_BIVARIATE]), *value, *unused;
    const char *name, *inner;
    json_object_foreach(facts, name, value)
    {
        if (text_choice(GRAPH_ROLE_NAMES, name) < 0) {
            add_cell(row, "", name, value);
            continue;
        }
        json_object_foreach(pattern, inner, unused)
            add_cell(row, name, inner, json_object_get(value, inner));
    }
}

static bool write_csv(const Call *call, json_t *facts, const Notes *notes)
{
    FlatRow row = {.count = 0};
    flatten(facts, &row);
    Text joined = {0};
    for (size_t i = 0; i < notes->count; i++)
        text_format(&joined, "%s%s", i ? " | " : "", notes->items[i]);
    Records *records =
        text_complete(call->task, &joined) ? call_records(call, row.columns, row.count) : NULL;
    for (size_t i = 0; records && i < row.count; i++) {
        const json_t *value = row.values[i];
        if (json_is_number(value))
            records_number(records, json_number_value(value));
        else if (json_is_boolean(value))
            records_text(records, json_is_true(value) ? "true" : "false");
        else
            records_text(records, json_is_array(value) ? joined.bytes : json_string_value(value));
    }
    text_free(&joined);
    return records && records_close(call->task, records);
}

static bool write_json(const Call *call, const json_t *facts)
{
    char *line = json_dumps(facts, JSON_REAL_PRECISION(15));
    if (!line)
        return TASK_FAIL_AS(call->task, FAILURE_SYSTEM, "out of memory");
    fprintf(call_output(call), "%s\n", line);
    free(line);
    return true;
}

bool report_summary(const Call *call)
{
    Results *results = call_results(call);
    Summary summary = {.overview = results_overview(call->task, results)};
    if (!summary.overview)
        return false;
    for (GraphRole role = 0; role < GRAPH_ROLES; role++)
        if (!results_small_world(call->task, results, role, &summary.judged[role]))
            return false;
    if (call->session->format == FORMAT_TEXT)
        return summary_write_text(call, &summary);
    json_t *facts = summary_facts(&summary);
    if (!facts)
        return TASK_FAIL_AS(call->task, FAILURE_SYSTEM, "out of memory");
    const bool ok = call->session->format == FORMAT_JSON
                        ? write_json(call, facts)
                        : write_csv(call, facts, &summary.overview->notes);
    json_decref(facts);
    return ok;
}
