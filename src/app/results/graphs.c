/* The stages that give the true, partial and thresholded graphs, and score them. */
#include "linklens/app/stages.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"

#include <string.h>

static const double DENSITY_WITHOUT_LINKS = 0.1;

static bool holds_edges(const Graph *graph, uint32_t nodes, const Edge *edges, size_t count)
{
    return graph->nodes == nodes && graph->edge_count == count &&
           (count == 0 || memcmp(graph->edges, edges, count * sizeof *edges) == 0);
}

/* An unchanged graph keeps its metrics and, through its version, its nulls. */
static bool assign(Task *task, Results *results, GraphRole role, const Edge *edges, size_t count)
{
    MeasuredGraph *own = &results->own_graphs[role];
    results->graphs[role] = own;
    if (holds_edges(&own->graph, results->visible, edges, count))
        return true;
    own->measured = false;
    own->version = ++results->clock;
    return graph_assign(task, &own->graph, results->visible, edges, count);
}

static int compare_edges(const void *left, const void *right)
{
    const Edge *one = left, *other = right;
    return one->a != other->a ? (one->a > other->a) - (one->a < other->a)
                              : (one->b > other->b) - (one->b < other->b);
}

/* The weights of at least `least` whose ends `position` maps to visible nodes, without direction.
 */
static bool assign_weights(Task *task, Results *results, GraphRole role, const Operator *weights,
                           bool directed, const uint32_t *position, double least)
{
    Edge *edges = memory_aligned(task, weights->offsets[weights->nodes] / (directed ? 1 : 2) + 1,
                                 sizeof *edges);
    if (!edges)
        return false;
    size_t count = 0;
    bool sorted = true;
    for (uint32_t a = 0; a < weights->nodes; a++) {
        const OperatorRow row = operator_row(weights, a);
        for (size_t k = 0; k < row.count; k++) {
            const uint32_t b = row.columns[k];
            const Edge edge =
                position ? edge_between(position[a], position[b]) : edge_between(a, b);
            if ((b < a && !directed) || edge.b == NO_NODE || fabs(row.values[k]) < least)
                continue;
            sorted &= count == 0 || compare_edges(&edges[count - 1], &edge) < 0;
            edges[count++] = edge;
        }
    }
    if (!sorted)
        qsort(edges, count, sizeof *edges, compare_edges);
    const bool ok = assign(task, results, role, edges, count);
    free(edges);
    return ok;
}

static bool assign_links(Task *task, Results *results, GraphRole role, const Network *network,
                         const uint32_t *position)
{
    Operator weights;
    const bool ok = operator_from_network(task, network, true, &weights) &&
                    assign_weights(task, results, role, &weights, false, position, 0);
    operator_free(&weights);
    return ok;
}

static bool note_unmatched(Task *task, const Results *results, uint32_t matched, Notes *notes)
{
    const Source *reference = results->scene.reference;
    const uint32_t extra = reference->data.names.count - matched;
    const uint32_t absent = results->visible - matched;
    return notes_add(task, notes, "scored against the reference %s", reference->label) &&
           (extra == 0 ||
            notes_add(task, notes,
                      "%u of the reference's nodes are not here; their links are left out",
                      extra)) &&
           (absent == 0 ||
            notes_add(task, notes, "%u nodes are not in the reference, so they have no true links",
                      absent));
}

static bool assign_reference(Task *task, Results *results, Notes *notes)
{
    const Dataset *reference = &results->scene.reference->data;
    uint32_t *position = memory_zeroed(task, reference->names.count, sizeof *position);
    if (!position)
        return false;
    uint32_t matched = 0;
    for (uint32_t node = 0; node < reference->names.count; node++) {
        position[node] = names_find(results->names, reference->names.items[node]);
        matched += position[node] != NO_NODE;
    }
    const bool ok = assign_links(task, results, GRAPH_TRUTH, &reference->network, position) &&
                    note_unmatched(task, results, matched, notes);
    free(position);
    return ok;
}

/* The significant pairs, with each edited pair a link or not as its newest edit says. */
static bool assign_what_if(Task *task, Results *results)
{
    Network *touched = &results->touched, links = {.nodes = results->visible};
    bool ok = true;
    for (const EditList *item = results->scene.edits; ok && item; item = item->earlier) {
        const uint32_t a = results->position[item->edit.a], b = results->position[item->edit.b];
        if (item->edit.kind == EDIT_WEIGHT && network_weight(touched, a, b) == 0)
            ok = network_set(task, touched, a, b, fabs(item->edit.value) < SCORE_TIE ? -1 : 1);
    }
    for (size_t i = 0; ok && i < results->decision.edge_count; i++) {
        const Edge edge = results->decision.edges[i];
        if (network_weight(touched, edge.a, edge.b) == 0)
            ok = network_append(task, &links, edge.a, edge.b, 1);
    }
    for (size_t i = 0; ok && i < touched->count; i++)
        if (touched->links[i].weight > 0)
            ok = network_append(task, &links, touched->links[i].a, touched->links[i].b, 1);
    ok = ok && assign_links(task, results, GRAPH_PARTIAL, &links, NULL);
    network_free(&links);
    return ok;
}

static bool assign_truth(Task *task, Results *results, Notes *notes)
{
    results->graphs[GRAPH_TRUTH] = NULL;
    if (results->scene.reference)
        return assign_reference(task, results, notes);
    return !scene_is_model(&results->scene) ||
           assign_weights(task, results, GRAPH_TRUTH, &results->model.weights,
                          results_directed(results), results->position, SCORE_TIE);
}

static bool assign_partial(Task *task, Results *results)
{
    network_free(&results->touched);
    if (results_what_if(results))
        return assign_what_if(task, results);
    if (results_estimated(results))
        return assign(task, results, GRAPH_PARTIAL, results->decision.edges,
                      results->decision.edge_count);
    if (results->system == &results->model && !results->scene.reference) {
        results->graphs[GRAPH_PARTIAL] = results->graphs[GRAPH_TRUTH];
        return true;
    }
    return assign_weights(task, results, GRAPH_PARTIAL, &results->system->weights,
                          results_directed(results), NULL, SCORE_TIE);
}

PairClass results_class_if_kept(const Results *results, uint32_t a, uint32_t b)
{
    if (graph_has(&results->direct->graph, a, b))
        return CLASS_FOUND;
    if (results->graphs[GRAPH_TRUTH] || network_weight(&results->touched, a, b) != 0)
        return CLASS_INDIRECT;
    const double value = scores_value(&results->ranking.scores, a, b);
    return significance_is_indirect(results->significance, a, b, value) ? CLASS_INDIRECT
                                                                        : CLASS_UNRESOLVED;
}

void results_tally(const Results *results, const Edge *kept, size_t count, Tally *tally)
{
    const Graph *direct = &results->direct->graph;
    size_t found = 0, unresolved = 0;
    for (size_t i = 0; i < count; i++)
        found += graph_has(direct, kept[i].a, kept[i].b);
    for (size_t i = 0; !results->graphs[GRAPH_TRUTH] && i < count; i++)
        unresolved += results_class_if_kept(results, kept[i].a, kept[i].b) == CLASS_UNRESOLVED;
    tally->found += found;
    tally->unresolved += unresolved;
    tally->indirect += count - found - unresolved;
    tally->missed = direct->edge_count - tally->found;
}

static void tally_role(Results *results, GraphRole role)
{
    const MeasuredGraph *graph = results->graphs[role];
    results->tallies[role] = (Tally){0};
    if (graph == results->direct)
        results->tallies[role].found = results->direct->graph.edge_count;
    else if (graph)
        results_tally(results, graph->graph.edges, graph->graph.edge_count,
                      &results->tallies[role]);
}

bool stage_graphs(Task *task, Results *results, Notes *notes)
{
    if (!assign_truth(task, results, notes) || !assign_partial(task, results))
        return false;
    results->direct =
        &results->own_graphs[results->graphs[GRAPH_TRUTH] ? GRAPH_TRUTH : GRAPH_PARTIAL];
    if (results->versions.direct != results->direct->version)
        results->versions.values = ++results->clock;
    results->versions.direct = results->direct->version;
    tally_role(results, GRAPH_TRUTH);
    tally_role(results, GRAPH_PARTIAL);
    return !results_what_if(results) ||
           notes_add(task, notes,
                     "edited: the values are those that the changed weights imply, not the data's");
}

static size_t count_asked(const Results *results)
{
    const Settings *settings = &results->scene.settings;
    const double pairs = (double)pair_count(results->visible);
    const size_t direct = results->direct->graph.edge_count;
    if (settings->rule == RULE_TOP)
        return (size_t)fmin(settings->rule_value, pairs);
    if (settings->rule == RULE_DENSITY)
        return (size_t)round(settings->rule_value * pairs);
    return direct ? direct : (size_t)round(DENSITY_WITHOUT_LINKS * pairs);
}

static bool apply_rule(Task *task, Results *results, Notes *notes)
{
    const Settings *settings = &results->scene.settings;
    Cut *cut = &results->cut;
    double value = settings->rule == RULE_THRESHOLD ? settings->rule_value : NAN;
    if (settings->rule == RULE_BEST && !results_best_threshold(task, results, &value))
        return false;
    if (!isnan(value)) {
        const bool ok = threshold_at_value(task, &results->ranking, value, cut);
        results->asked = cut->count;
        return ok;
    }
    const size_t asked = results->asked = count_asked(results);
    if (!threshold_at_count(task, &results->ranking, asked, cut))
        return false;
    if (cut->count > asked)
        return notes_add(task, notes, "pairs tied with the cut are all kept: %zu, not %zu",
                         cut->count, asked);
    return cut->count == asked ||
           notes_add(task, notes,
                     "pairs whose value is %s are never kept: %zu remain of the top %zu",
                     results->ranking.scores.positive ? "not positive" : "zero", cut->count, asked);
}

bool stage_cut(Task *task, Results *results, Notes *notes)
{
    enum { MOST_EDGES_KEPT = 1 << 19 };
    Cut *cut = &results->cut;
    if (!apply_rule(task, results, notes))
        return false;
    if (holds_edges(&results->direct->graph, results->visible, cut->edges, cut->count))
        results->graphs[GRAPH_BIVARIATE] = results->direct;
    else if (!assign(task, results, GRAPH_BIVARIATE, cut->edges, cut->count))
        return false;
    if (cut->capacity > MOST_EDGES_KEPT) { /* the graph has its own copy */
        free(cut->edges);
        *cut = (Cut){.value = cut->value, .count = cut->count};
    }
    results->versions.kept = results->graphs[GRAPH_BIVARIATE]->version;
    tally_role(results, GRAPH_BIVARIATE);
    const size_t direct = results->direct->graph.edge_count;
    const size_t scored = results->scene.settings.rule == RULE_BEST ? 2 * direct + 1 : direct + 1;
    return ranking_expect(task, &results->ranking, cut->count > scored ? cut->count : scored);
}

bool stage_separation(Task *task, Results *results, Notes *notes)
{
    (void)notes;
    return ranking_hold_count(task, &results->ranking, 1) &&
           threshold_separation(task, &results->ranking, &results->direct->graph,
                                &results->separation);
}

bool results_best_threshold(Task *task, Results *results, double *threshold)
{
    return threshold_best(task, &results->ranking, &results->direct->graph, threshold);
}
