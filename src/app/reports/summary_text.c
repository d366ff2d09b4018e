#include "linklens/app/summary.h"

#include "linklens/app/handlers.h"
#include "linklens/app/help.h"
#include "linklens/app/methods.h"

enum { CELL_SIZE = 40, LABEL_WIDTH = 18, CELL_WIDTH = 16 };

typedef enum {
    ROW_LINKS,
    ROW_FOUND,
    ROW_INDIRECT,
    ROW_UNRESOLVED,
    ROW_MISSED,
    ROW_COMPONENTS,
    ROW_CLUSTERING,
    ROW_TRANSITIVITY,
    ROW_PATH_LENGTH,
    ROW_GAMMA,
    ROW_LAMBDA,
    ROW_SIGMA,
    ROW_VERDICT,
    ROW_COUNT
} Row;

static const char *const ROW_LABELS[ROW_COUNT] = {
    "links",      "  found",      "  indirect",   "  unresolved",  "missed",
    "components", "clustering C", "transitivity", "path length L", "gamma",
    "lambda",     "sigma",        "verdict"};

static void format_cell(const GraphSummary *graph, const SmallWorld *judged, Row row,
                        char cell[CELL_SIZE])
{
    const Tally *tally = &graph->tally;
    const Metrics *metrics = &graph->metrics;
    const size_t counts[] = {metrics->links,    tally->found,  tally->indirect,
                             tally->unresolved, tally->missed, metrics->components};
    const double values[][2] = {{metrics->clustering, NAN},
                                {metrics->transitivity, NAN},
                                {metrics->path_length, NAN},
                                {judged->gamma, judged->gamma_spread},
                                {judged->lambda, judged->lambda_spread},
                                {judged->sigma, judged->sigma_spread}};
    if (row == ROW_VERDICT) {
        snprintf(cell, CELL_SIZE, "%s", VERDICT_NAMES[judged->verdict]);
    } else if (row < ROW_CLUSTERING) {
        snprintf(cell, CELL_SIZE, "%zu", counts[row]);
    } else {
        const double *value = values[row - ROW_CLUSTERING];
        if (isnan(value[0]))
            snprintf(cell, CELL_SIZE, "undefined");
        else if (isnan(value[1]))
            snprintf(cell, CELL_SIZE, "%.4f", value[0]);
        else
            snprintf(cell, CELL_SIZE, "%.2f +/- %.2f", value[0], value[1]);
    }
}

static void write_graphs(FILE *out, const Summary *summary)
{
    const GraphSummary *graphs = summary->overview->graphs;
    const GraphRole first = graphs[GRAPH_TRUTH].graph ? GRAPH_TRUTH : GRAPH_PARTIAL;
    fprintf(out, "\n%*s", LABEL_WIDTH, "");
    for (GraphRole role = first; role < GRAPH_ROLES; role++)
        fprintf(out, " %*s", CELL_WIDTH, GRAPH_ROLE_NAMES[role]);
    for (Row row = 0; row < ROW_COUNT; row++) {
        if (row == ROW_UNRESOLVED && first == GRAPH_TRUTH)
            continue;
        fprintf(out, "\n%-*s", LABEL_WIDTH, ROW_LABELS[row]);
        for (GraphRole role = first; role < GRAPH_ROLES; role++) {
            char cell[CELL_SIZE];
            format_cell(&graphs[role], &summary->judged[role], row, cell);
            fprintf(out, " %*s", CELL_WIDTH, cell);
        }
    }
    fputc('\n', out);
    for (GraphRole role = first; role < GRAPH_ROLES; role++) {
        const char *reason = summary->judged[role].reason;
        if (!reason || (role > first && reason == summary->judged[role - 1].reason))
            continue;
        fprintf(out, "%-*s%s", LABEL_WIDTH, "undefined for", GRAPH_ROLE_NAMES[role]);
        for (GraphRole next = role + 1;
             next < GRAPH_ROLES && summary->judged[next].reason == reason; next++)
            fprintf(out, ", %s", GRAPH_ROLE_NAMES[next]);
        fprintf(out, ": %s\n", reason);
    }
}

static void start_line(FILE *out, const char *label)
{
    fprintf(out, "%-*s", LABEL_WIDTH, label);
}

static void write_data(FILE *out, const Overview *overview)
{
    const Estimate *estimate = overview->estimate;
    const Decision *decision = overview->decision;
    start_line(out, "source");
    fprintf(out, "%s%s\n", overview->source, overview->edited ? " (edited)" : "");
    start_line(out, "kind");
    fprintf(out, "%s, %u nodes", KIND_NAMES[overview->kind], overview->nodes);
    if (estimate && !isnan(estimate->samples))
        fprintf(out, ", %.0f samples", estimate->samples);
    if (decision && decision->rows != ROWS_AUTO)
        fprintf(out, " (%s)", ROWS_NAMES[decision->rows]);
    if (estimate && estimate->shrinkage > 0)
        fprintf(out, ", shrinkage %.4f", estimate->shrinkage);
    fputc('\n', out);
    if (decision && !isnan(decision->critical)) {
        start_line(out, "critical value");
        fprintf(out, "%.4f, the smallest partial value that counts as direct\n",
                decision->critical);
    }
    start_line(out, "spectral radius");
    fprintf(out, "%.4f, so the Taylor series %s\n", overview->radius,
            overview->directed     ? "ends"
            : overview->radius < 1 ? "converges"
                                   : "diverges");
}

static void write_threshold(FILE *out, const Overview *overview)
{
    start_line(out, "threshold");
    if (!isnan(overview->threshold))
        fprintf(out, "%s %.4g, ", overview->value_name, overview->threshold);
    fprintf(out, "top %zu, density %.3g%%\n", overview->graphs[GRAPH_BIVARIATE].metrics.links,
            100 * overview->density);
    start_line(out, "separable");
    if (isnan(overview->weakest_direct))
        fputs("undefined: there are no direct links", out);
    else
        fprintf(out, "%s: weakest direct %.4g", overview->separable ? "yes" : "no",
                overview->weakest_direct);
    if (!isnan(overview->weakest_direct) && !isnan(overview->strongest_indirect))
        fprintf(out, ", strongest indirect %.4g", overview->strongest_indirect);
    fputc('\n', out);
}

bool summary_write_text(const Call *call, const Summary *summary)
{
    const Overview *overview = summary->overview;
    FILE *out = call_output(call);
    Text paragraph = {0}, command = {0};
    methods_paragraph(call->session->results, overview, &paragraph);
    const bool ok =
        text_complete(call->task, &paragraph) && methods_command(call->task, call->draft, &command);
    if (ok) {
        write_data(out, overview);
        write_threshold(out, overview);
        write_graphs(out, summary);
        fputs(overview->notes.count ? "\nNotes\n" : "", out);
        for (size_t i = 0; i < overview->notes.count; i++)
            help_print_wrapped(out, "- ", overview->notes.items[i]);
        fputs("\nMethods\n", out);
        help_print_wrapped(out, "", text_string(&paragraph));
        fprintf(out, "\nReproduce with\n%s\n", text_string(&command));
    }
    text_free(&paragraph);
    text_free(&command);
    return ok;
}
