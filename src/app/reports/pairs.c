/* The reports with a row for each pair. */
#include "linklens/app/handlers.h"
#include "linklens/base/memory.h"
#include "linklens/model/select.h"

enum { USUAL_COLUMNS = 7, ALL_COLUMNS = 10 }; /* the bootstrap adds three */

typedef struct {
    Edge pair;
    uint32_t distance;
} Listed;

static Records *open_pairs(const Call *call, const Overview *overview, Column columns[ALL_COLUMNS])
{
    const size_t width = names_width(overview->names);
    const Column all[ALL_COLUMNS] = {{"a", CELL_TEXT, width},    {"b", CELL_TEXT, width},
                                     {"partial", CELL_REAL, 0},  {"bivariate", CELL_REAL, 0},
                                     {"p", CELL_PROBABILITY, 0}, {"distance", CELL_INTEGER, 0},
                                     {"class", CELL_TEXT, 10},   {"lower", CELL_REAL, 0},
                                     {"upper", CELL_REAL, 0},    {"stability", CELL_REAL, 0}};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        columns[i] = all[i];
    return call_records(call, columns,
                        overview->decision && overview->decision->resampled ? ALL_COLUMNS
                                                                            : USUAL_COLUMNS);
}

static void write_pair(Records *records, const Results *results, const Overview *overview,
                       Listed listed)
{
    const PairFacts facts = results_pair(results, listed.pair.a, listed.pair.b);
    records_text(records, overview->names->items[facts.a]);
    records_text(records, overview->names->items[facts.b]);
    records_number(records, facts.partial);
    records_number(records, facts.bivariate);
    records_number(records, facts.evidence.p);
    records_number(records, listed.distance == UNREACHABLE ? NAN : (double)listed.distance);
    records_text(records, CLASS_NAMES[facts.class]);
    if (overview->decision && overview->decision->resampled) {
        records_number(records, facts.evidence.lower);
        records_number(records, facts.evidence.upper);
        records_number(records, facts.evidence.stability);
    }
}

bool report_pairs(const Call *call)
{
    const Overview *overview = call_overview(call);
    Results *results = call->session->results;
    Column columns[ALL_COLUMNS];
    Records *records = overview ? open_pairs(call, overview, columns) : NULL;
    if (!records)
        return false;
    bool ok = true;
    for (uint32_t a = 0; ok && a < overview->nodes && !ferror(call->out); a++) {
        ok = task_progress(call->task, "listing pairs", (double)a / overview->nodes);
        for (uint32_t b = a + 1; ok && b < overview->nodes; b++) {
            Listed listed = {{a, b}, 0};
            ok = results_distance(call->task, results, a, b, &listed.distance);
            write_pair(records, results, overview, listed);
        }
    }
    return records_close(call->task, records) && ok;
}

/* Distances are found in order of node, where one search serves many pairs. */
static bool gather_links(const Call *call, const Overview *overview, Listed *listed, size_t *count)
{
    const Graph *direct = overview->direct, *kept = overview->graphs[GRAPH_BIVARIATE].graph;
    for (size_t i = 0; i < direct->edge_count; i++)
        listed[(*count)++] = (Listed){direct->edges[i], 1};
    for (size_t i = 0; i < kept->edge_count; i++) {
        const Edge pair = kept->edges[i];
        if (graph_has(direct, pair.a, pair.b))
            continue;
        listed[*count].pair = pair;
        if (!results_distance(call->task, call->session->results, pair.a, pair.b,
                              &listed[(*count)++].distance))
            return false;
    }
    return true;
}

bool report_links(const Call *call)
{
    const Overview *overview = call_overview(call);
    if (!overview)
        return false;
    Task *task = call->task;
    const size_t most =
        overview->direct->edge_count + overview->graphs[GRAPH_BIVARIATE].graph->edge_count;
    Listed *listed = memory_zeroed(task, most, sizeof *listed);
    double *strengths = memory_zeroed(task, most, sizeof *strengths);
    Edge *order = memory_zeroed(task, most, sizeof *order); /* `a` is a position in `listed` */
    size_t count = 0;
    bool ok = listed && strengths && order && gather_links(call, overview, listed, &count);
    for (uint32_t i = 0; ok && i < count; i++) {
        const double value = scores_value(&overview->scores, listed[i].pair.a, listed[i].pair.b);
        strengths[i] = round(fabs(value) / SCORE_TIE); /* so that ties stay in order of node */
        order[i].a = i;
    }
    Column columns[ALL_COLUMNS];
    Records *records = ok && select_sort(task, strengths, order, count)
                           ? open_pairs(call, overview, columns)
                           : NULL;
    for (size_t i = 0; records && i < count; i++)
        write_pair(records, call->session->results, overview, listed[order[i].a]);
    free(listed);
    free(strengths);
    free(order);
    return records && records_close(task, records);
}
