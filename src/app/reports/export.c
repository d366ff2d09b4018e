#include "linklens/io/export.h"
#include "linklens/app/field.h"
#include "linklens/app/figure.h"
#include "linklens/app/handlers.h"
#include "linklens/app/stages.h"
#include "linklens/base/memory.h"

#include <string.h>
#include <sys/stat.h>

static void bivariate_row(const void *context, uint32_t row, double *values)
{
    const Scores *scores = &((const Results *)context)->ranking.scores;
    for (uint32_t column = 0; column < scores->nodes; column++)
        values[column] = scores_value(scores, row, column);
}

static void partial_row(const void *context, uint32_t row, double *values)
{
    const Results *results = context;
    for (uint32_t column = 0; column < results->visible; column++)
        values[column] = column == row ? 0 : results_partial(results, row, column);
}

/* A reference's links have no weight here, so they get 1. */
static double link_weight(const Results *results, GraphRole role, const PairFacts *facts)
{
    if (role != GRAPH_TRUTH)
        return role == GRAPH_PARTIAL ? facts->partial : facts->bivariate;
    if (results->scene.reference)
        return 1;
    return creal(operator_weight(&results->model.weights, results->origin[facts->a],
                                 results->origin[facts->b]));
}

static bool gather_links(Task *task, const Results *results, GraphRole role, Network *network)
{
    const Graph *graph = &results->graphs[role]->graph;
    for (size_t i = 0; i < graph->edge_count; i++) {
        const PairFacts facts = results_pair(results, graph->edges[i].a, graph->edges[i].b);
        if (!network_append(task, network, facts.a, facts.b, link_weight(results, role, &facts)))
            return false;
    }
    return network_sort(task, network);
}

static bool write_graph(const Call *call, const Overview *overview, GraphRole role)
{
    const Results *results = call->session->results;
    if (!overview->graphs[role].graph)
        return TASK_FAIL(call->task, "the true network is unknown; give one with --reference, or "
                                     "export the partial network");
    Network network = {.nodes = overview->nodes, .directed = overview->directed};
    const char **classes = NULL;
    bool ok = gather_links(call->task, results, role, &network);
    if (ok && role == GRAPH_BIVARIATE) {
        classes = memory_zeroed(call->task, network.count, sizeof(char *));
        ok = classes != NULL;
    }
    for (size_t i = 0; classes && i < network.count; i++)
        classes[i] = CLASS_NAMES[results_class(results, network.links[i].a, network.links[i].b)];
    ok = ok && (role == GRAPH_TRUTH
                    ? export_whole_graph(call->task, call->words[1], overview->names, &network)
                    : export_graph(call->task, call->words[1], overview->names, &network, classes));
    free(classes);
    network_free(&network);
    return ok;
}

/* Only a network can take the place of its own file; anything else would lose what was read. */
static bool would_lose_source(const Scene *scene, int role, const char *path)
{
    struct stat source, target;
    return !(role == GRAPH_TRUTH && scene_is_model(scene) && !scene->reference && !scene->hiding) &&
           stat(scene->source->name, &source) == 0 && stat(path, &target) == 0 &&
           S_ISREG(source.st_mode) && source.st_dev == target.st_dev &&
           source.st_ino == target.st_ino;
}

bool report_export(const Call *call)
{
    const char *what = call->words[0], *path = call->words[1];
    int choice;
    if (!field_parse_choice(call->task, "WHAT", call->command->choices, what, &choice))
        return false;
    const Overview *overview = call_overview(call);
    if (!overview)
        return false;
    const int role = text_choice(GRAPH_ROLE_NAMES, what), pane = text_choice(PANE_NAMES, what);
    if (would_lose_source(call->draft, role, path))
        return TASK_FAIL(call->task, "%s is the file that was loaded; export to another name",
                         path);
    if (role >= 0)
        return write_graph(call, overview, (GraphRole)role);
    if (pane >= 0)
        return figure_export(call->task, call->session, (PaneId)pane, path);
    if (overview->directed)
        return TASK_FAIL(call->task, "a directed network has path sums, not a %s; export `truth`",
                         what);
    const bool partial = strcmp(what, "partial-matrix") == 0;
    /* A sample size would be tested as that of independent rows' correlation. */
    const bool sized = overview->estimate && overview->decision->rows != ROWS_SERIES &&
                       overview->estimate->options.measure == MEASURE_CORRELATION;
    const NamedMatrix matrix = {overview->names, partial ? KIND_PARTIAL : KIND_CORRELATION,
                                sized ? round(overview->estimate->samples) : NAN,
                                partial ? partial_row : bivariate_row, call->session->results};
    return export_named_matrix(call->task, path, &matrix);
}
