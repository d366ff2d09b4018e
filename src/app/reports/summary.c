/* The summary's facts are listed once, for JSON and CSV. The text form is laid out for people. */
#include "linklens/app/summary.h"

#include "linklens/app/handlers.h"
#include "linklens/io/number.h"

#include <string.h>

typedef enum { FACT_WHOLE, FACT_REAL, FACT_TEXT, FACT_FLAG } FactKind;

/* NAN or NULL is undefined. */
typedef struct {
    const char *name;
    FactKind kind;
    double number;
    const char *text;
} Fact;

enum {
    SCENE_FACTS = 14,
    GRAPH_FACTS = 16,
    CSV_COLUMNS = SCENE_FACTS + GRAPH_ROLES * GRAPH_FACTS + 1
};

typedef struct {
    Fact items[SCENE_FACTS];
} SceneFacts;

typedef struct {
    Fact items[GRAPH_FACTS];
} GraphFacts;

static SceneFacts scene_facts(const Overview *overview)
{
    const Decision *decision = overview->decision;
    const Estimate *estimate = overview->estimate;
    const char *rows = decision && decision->rows != ROWS_AUTO ? ROWS_NAMES[decision->rows] : NULL;
    const char *separable = overview->separable ? "true" : "false";
    return (SceneFacts){{
        {"source", FACT_TEXT, .text = overview->source},
        {"kind", FACT_TEXT, .text = KIND_NAMES[overview->kind]},
        {"nodes", FACT_WHOLE, .number = overview->nodes},
        {"samples", FACT_WHOLE, .number = estimate ? round(estimate->samples) : NAN},
        {"rows", FACT_TEXT, .text = rows},
        {"measure", FACT_TEXT, .text = overview->value_name},
        {"shrinkage", FACT_REAL, .number = estimate ? estimate->shrinkage : 0},
        {"critical_value", FACT_REAL, .number = decision ? decision->critical : NAN},
        {"spectral_radius", FACT_REAL, .number = overview->radius},
        {"threshold", FACT_REAL, .number = overview->threshold},
        {"density", FACT_REAL, .number = overview->density},
        {"separable", FACT_FLAG, .text = isnan(overview->weakest_direct) ? NULL : separable},
        {"weakest_direct", FACT_REAL, .number = overview->weakest_direct},
        {"strongest_indirect", FACT_REAL, .number = overview->strongest_indirect},
    }};
}

static GraphFacts graph_facts(const Summary *summary, GraphRole role)
{
    const Metrics *metrics = &summary->overview->graphs[role].metrics;
    const Tally *tally = &summary->overview->graphs[role].tally;
    const SmallWorld *judged = &summary->judged[role];
    return (GraphFacts){{
        {"links", FACT_WHOLE, .number = (double)metrics->links},
        {"found", FACT_WHOLE, .number = (double)tally->found},
        {"indirect", FACT_WHOLE, .number = (double)tally->indirect},
        {"unresolved", FACT_WHOLE, .number = (double)tally->unresolved},
        {"missed", FACT_WHOLE, .number = (double)tally->missed},
        {"components", FACT_WHOLE, .number = metrics->components},
        {"clustering", FACT_REAL, .number = metrics->clustering},
        {"transitivity", FACT_REAL, .number = metrics->transitivity},
        {"path_length", FACT_REAL, .number = metrics->path_length},
        {"gamma", FACT_REAL, .number = judged->gamma},
        {"gamma_spread", FACT_REAL, .number = judged->gamma_spread},
        {"lambda", FACT_REAL, .number = judged->lambda},
        {"lambda_spread", FACT_REAL, .number = judged->lambda_spread},
        {"sigma", FACT_REAL, .number = judged->sigma},
        {"sigma_spread", FACT_REAL, .number = judged->sigma_spread},
        {"verdict", FACT_TEXT, .text = VERDICT_NAMES[judged->verdict]},
    }};
}

static void append_key(Text *line, const char *name, bool first)
{
    text_append_bytes(line, first ? "{\"" : ", \"", first ? 2 : 3);
    text_append(line, name);
    text_append_bytes(line, "\": ", 3);
}

/* Opens an object, and leaves it open. */
static void append_members(Text *line, const Fact *facts, size_t count)
{
    char digits[TEXT_NUMBER_SIZE];
    for (const Fact *fact = facts; fact < facts + count; fact++) {
        append_key(line, fact->name, fact == facts);
        if (fact->kind >= FACT_TEXT ? !fact->text : !isfinite(fact->number))
            text_append(line, "null");
        else if (fact->kind == FACT_TEXT)
            records_append_json(line, fact->text);
        else if (fact->kind == FACT_FLAG)
            text_append(line, fact->text);
        else
            text_append_bytes(line, digits,
                              fact->kind == FACT_WHOLE ? number_write_fixed(fact->number, 0, digits)
                                                       : number_write(fact->number, digits));
    }
}

/* Written by hand: building it with Jansson took half of a live step on a small network. */
static bool write_json(const Call *call, const Summary *summary)
{
    const Overview *overview = summary->overview;
    Text line = {0};
    append_members(&line, scene_facts(overview).items, SCENE_FACTS);
    for (GraphRole role = 0; role < GRAPH_ROLES; role++) {
        append_key(&line, GRAPH_ROLE_NAMES[role], false);
        if (overview->graphs[role].graph)
            append_members(&line, graph_facts(summary, role).items, GRAPH_FACTS);
        text_append(&line, overview->graphs[role].graph ? "}" : "null");
    }
    text_append(&line, ", \"notes\": [");
    for (size_t i = 0; i < overview->notes.count; i++) {
        text_append(&line, i ? ", " : "");
        records_append_json(&line, overview->notes.items[i]);
    }
    text_append(&line, "]}\n");
    const bool ok = text_complete(call->task, &line);
    if (ok)
        fwrite(line.bytes, 1, line.length, call_output(call));
    text_free(&line);
    return ok;
}

/* Graphs' facts become truth_links and so on. An unknown truth keeps its columns, empty. */
static void flatten(const Summary *summary, Fact *row, char names[][TEXT_NUMBER_SIZE])
{
    memcpy(row, scene_facts(summary->overview).items, sizeof(SceneFacts));
    row += SCENE_FACTS;
    for (GraphRole role = 0; role < GRAPH_ROLES; role++) {
        const GraphFacts facts = graph_facts(summary, role);
        for (const Fact *fact = facts.items; fact < facts.items + GRAPH_FACTS; fact++, row++) {
            *row = summary->overview->graphs[role].graph ? *fact : (Fact){.kind = FACT_TEXT};
            snprintf(*names, sizeof *names, "%s_%s", GRAPH_ROLE_NAMES[role], fact->name);
            row->name = *names++;
        }
    }
}

static bool write_csv(const Call *call, const Summary *summary)
{
    static const CellKind CELLS[] = {CELL_INTEGER, CELL_REAL, CELL_TEXT, CELL_TEXT};
    const Notes *notes = &summary->overview->notes;
    Fact row[CSV_COLUMNS];
    Column columns[CSV_COLUMNS];
    char names[GRAPH_ROLES * GRAPH_FACTS][TEXT_NUMBER_SIZE];
    Text joined = {0};
    for (size_t i = 0; i < notes->count; i++)
        text_format(&joined, "%s%s", i ? " | " : "", notes->items[i]);
    flatten(summary, row, names);
    row[CSV_COLUMNS - 1] = (Fact){"notes", FACT_TEXT, .text = joined.bytes};
    for (size_t i = 0; i < CSV_COLUMNS; i++)
        columns[i] = (Column){row[i].name, CELLS[row[i].kind], 0};
    Records *records =
        text_complete(call->task, &joined) ? call_records(call, columns, CSV_COLUMNS) : NULL;
    for (size_t i = 0; records && i < CSV_COLUMNS; i++) {
        if (columns[i].kind == CELL_TEXT)
            records_text(records, row[i].text);
        else
            records_number(records, row[i].number);
    }
    text_free(&joined);
    return records && records_close(call->task, records);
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
    return call->session->format == FORMAT_JSON ? write_json(call, &summary)
                                                : write_csv(call, &summary);
}
