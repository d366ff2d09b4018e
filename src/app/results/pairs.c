/* Results about one pair. */
#include "linklens/app/stages.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/model/paths.h"
#include "linklens/model/taylor.h"

static Edge oriented(const Results *results, uint32_t a, uint32_t b)
{
    const uint32_t *place = results->system->place;
    return place && place[a] > place[b] ? (Edge){b, a} : (Edge){a, b};
}

double results_partial(const Results *results, uint32_t a, uint32_t b)
{
    if (results->estimate.complex_partial)
        return results->estimate.partial[(size_t)a * results->visible + b];
    const Edge pair = oriented(results, a, b);
    return creal(operator_weight(&results->system->weights, pair.a, pair.b));
}

PairClass results_class(const Results *results, uint32_t a, uint32_t b)
{
    if (graph_has(&results->graphs[GRAPH_BIVARIATE]->graph, a, b))
        return results_class_if_kept(results, a, b);
    return graph_has(&results->direct->graph, a, b) ? CLASS_MISSED : CLASS_NONE;
}

PairFacts results_pair(const Results *results, uint32_t a, uint32_t b)
{
    const Edge pair = oriented(results, a, b);
    const bool tested = results->significance && network_weight(&results->touched, a, b) == 0;
    return (PairFacts){
        .a = pair.a,
        .b = pair.b,
        .partial = results_partial(results, a, b),
        .bivariate = scores_value(&results->ranking.scores, a, b),
        .evidence = tested ? significance_pair(results->significance, a, b)
                           : (PairEvidence){NAN, NAN, NAN, NAN},
        .class = results_class(results, a, b),
    };
}

static bool share_neighbour(const Graph *graph, uint32_t a, uint32_t b)
{
    for (uint32_t k = graph->offsets[a]; k < graph->offsets[a + 1]; k++)
        if (graph_has(graph, b, graph->neighbours[k]))
            return true;
    return false;
}

bool results_distance(Task *task, Results *results, uint32_t a, uint32_t b, uint32_t *distance)
{
    const Graph *direct = &results->direct->graph;
    if (results->distances_version != results->direct->version || results->distances_from != a) {
        *distance = graph_has(direct, a, b) ? 1 : 2;
        if (*distance == 1 || share_neighbour(direct, a, b))
            return true;
        results->distances_version = 0;
        if (!graph_distances(task, direct, a, results->distances))
            return false;
        results->distances_version = results->direct->version;
        results->distances_from = a;
    }
    *distance = results->distances[b];
    return true;
}

bool results_orders(Task *task, Results *results, uint32_t a, uint32_t b, size_t count,
                    double *terms, double *total)
{
    const Edge pair = oriented(results, a, b);
    if (!system_solve(task, results->system))
        return false;
    *total = taylor_projection(results->system, pair.a, pair.b).total;
    return taylor_pair(task, results->system, pair.a, pair.b, count, terms);
}

bool results_order_sizes(Task *task, Results *results, size_t count, OrderSize *sizes)
{
    return system_solve(task, results->system) &&
           taylor_sizes(task, results->system, &results->direct->graph, count, sizes);
}

bool results_paths(Task *task, Results *results, uint32_t a, uint32_t b, size_t count, Paths *paths)
{
    const Edge pair = oriented(results, a, b);
    *paths = (Paths){0};
    return system_solve(task, results->system) &&
           paths_strongest(task, results->system, pair.a, pair.b, count, paths);
}

/* The bivariate matrix at every order, with the estimate's shrinkage if `shrunk`. */
static double complex correlation(const Results *results, uint32_t a, uint32_t b, bool shrunk)
{
    const Estimate *estimate = &results->estimate;
    const size_t at = (size_t)a * results->visible + b;
    if (a == b)
        return 1;
    if (!results_estimated(results) || results_what_if(results))
        return system_correlation(results->system, a, b);
    return (estimate->complex_bivariate ? estimate->complex_bivariate[at]
                                        : estimate->bivariate[at]) *
           (shrunk ? 1 - estimate->shrinkage : 1);
}

static double shown(const Results *results, double complex value)
{
    return results->estimate.complex_bivariate ? cabs(value) : creal(value);
}

/* r_ab.c = (r_ab - r_ac r_cb) / sqrt((1 - |r_ac|^2) (1 - |r_cb|^2)) */
static double partial_given_one(const Results *results, uint32_t a, uint32_t b, uint32_t c)
{
    const double complex ac = correlation(results, a, c, false);
    const double complex cb = correlation(results, c, b, false);
    const double left = (1 - creal(ac * conj(ac))) * (1 - creal(cb * conj(cb)));
    return left > 1e-12 ? shown(results, correlation(results, a, b, false) - ac * cb) / sqrt(left)
                        : NAN;
}

bool results_mediators(Task *task, Results *results, uint32_t a, uint32_t b, Mediator *mediators,
                       size_t *count)
{
    const size_t room = results_directed(results) ? 0 : *count;
    const double plain = room ? cabs(correlation(results, a, b, false)) : 0;
    *count = 0;
    for (uint32_t node = 0; room && node < results->visible; node++) {
        const double partial =
            node == a || node == b ? NAN : partial_given_one(results, a, b, node);
        if (!(fabs(partial) < plain - SCORE_TIE))
            continue;
        size_t at = *count;
        *count += *count < room;
        for (; at > 0 && fabs(partial) < fabs(mediators[at - 1].partial); at--)
            if (at < room)
                mediators[at] = mediators[at - 1];
        if (at < room)
            mediators[at] = (Mediator){node, partial};
    }
    return task_alive(task);
}

/* False when the submatrix is singular, or so nearly that its inverse is noise. */
static bool invert_submatrix(Task *task, const Results *results, const uint32_t *nodes,
                             size_t count, bool shrunk, double complex *matrix)
{
    const double largest = results->estimate.shrinkage > 0 && !shrunk ? 1e6 : HUGE_VAL;
    for (size_t i = 0; i < count; i++)
        for (size_t j = i; j < count; j++)
            matrix[i * count + j] = correlation(results, nodes[i], nodes[j], shrunk);
    bool sound = matrix_invert_complex(task, count, matrix);
    for (size_t i = 0; sound && i < count; i++)
        sound = creal(matrix[i * count + i]) < largest;
    return sound;
}

/* Given all other nodes it is the partial value shown everywhere, shrunk if that is. A smaller set
 * needs shrinkage only if its own submatrix does. */
bool results_given(Task *task, Results *results, const uint32_t *nodes, size_t count,
                   double *partial, double *p)
{
    if (results_directed(results))
        return TASK_FAIL(task,
                         "a directed network has path sums, so nothing can be partialled out");
    double complex *matrix = memory_aligned(task, count * count, sizeof *matrix);
    if (!matrix)
        return false;
    const bool shrinkable = results->estimate.shrinkage > 0 && !results_what_if(results);
    const bool plain = !(shrinkable && count == results->visible) &&
                       invert_submatrix(task, results, nodes, count, false, matrix);
    const bool ok = plain || invert_submatrix(task, results, nodes, count, true, matrix) ||
                    TASK_FAIL(task, "these nodes are linearly dependent; give fewer");
    if (ok) {
        *partial = shown(results, -matrix[1] / sqrt(creal(matrix[0]) * creal(matrix[count + 1])));
        *p = plain && results->significance && !results_what_if(results)
                 ? significance_given_p(results->significance, nodes[0], nodes[1], *partial,
                                        count - 2)
                 : NAN;
    }
    free(matrix);
    return ok;
}
