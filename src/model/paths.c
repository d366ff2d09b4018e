/* A* on the cost -log |weight| finds paths in order of their product of weights. The determinant
 * can reorder them, so several times as many are weighed as are listed. */
#include "linklens/model/paths.h"

#include "linklens/base/blas.h"
#include "linklens/base/memory.h"
#include "linklens/base/names.h"
#include "linklens/model/heap.h"
#include "linklens/model/taylor.h"

#include <lapacke.h>

enum { SPARE_PATHS = 100, SPARE_PREFIXES = 200000, PREFIXES_PER_PATH = 100 };
static const double DETERMINANT_OPERATIONS = 2e9;

/* Overstating the cost to go a little breaks ties towards longer prefixes. A grid has
 * exponentially many equal paths, and the search would otherwise finish none. */
static const double EAGERNESS = 1.0001;

typedef struct {
    uint32_t node, parent, length;
    double cost;
} Prefix;

typedef struct {
    Task *task;
    const System *system;
    uint32_t target;
    double *to_go;
    bool *visited;
    Heap heap;
    Prefix *prefixes;
    size_t prefix_count, prefix_capacity, path_capacity;
    double operations;
} Search;

static double link_cost(const Operator *weights, uint32_t node, const OperatorRow *row, size_t k)
{
    const bool real = weights->size == weights->nodes;
    return -log(real ? fabs(row->values[k]) : cabs(operator_weight(weights, node, (uint32_t)k)));
}

static OperatorRow links_of(const Operator *weights, uint32_t node)
{
    OperatorRow row = operator_row(weights, node);
    row.count = row.columns ? row.count : weights->nodes;
    return row;
}

static void find_directed_costs(const Search *search)
{
    const Operator *weights = &search->system->weights;
    for (uint32_t place = search->system->place[search->target]; place-- > 0;) {
        const uint32_t node = search->system->order[place];
        const OperatorRow row = links_of(weights, node);
        for (size_t k = 0; k < row.count; k++)
            search->to_go[node] = fmin(search->to_go[node], link_cost(weights, node, &row, k) +
                                                                search->to_go[row.columns[k]]);
    }
}

/* Dijkstra's algorithm from the target. */
static bool find_undirected_costs(Search *search)
{
    const Operator *weights = &search->system->weights;
    bool ok = heap_push(search->task, &search->heap, 0, search->target);
    while (ok && search->heap.count > 0) {
        const HeapEntry near = heap_pop(&search->heap);
        const OperatorRow row = links_of(weights, near.index);
        for (size_t k = 0; ok && near.cost == search->to_go[near.index] && k < row.count; k++) {
            const uint32_t next = operator_column(&row, k);
            if (search->to_go[next] <= near.cost)
                continue;
            const double cost = near.cost + link_cost(weights, near.index, &row, k);
            if (cost < search->to_go[next]) {
                search->to_go[next] = cost;
                ok = heap_push(search->task, &search->heap, cost, next);
            }
        }
    }
    return ok;
}

static bool find_costs_to_go(Search *search)
{
    for (uint32_t node = 0; node < search->system->weights.nodes; node++)
        search->to_go[node] = node == search->target ? 0 : HUGE_VAL;
    if (!search->system->order)
        return find_undirected_costs(search);
    find_directed_costs(search);
    return true;
}

static bool offer(Search *search, Prefix prefix)
{
    const double estimate = prefix.cost + EAGERNESS * search->to_go[prefix.node];
    if (isinf(estimate))
        return true;
    if (!memory_reserve(search->task, &search->prefixes, &search->prefix_capacity,
                        search->prefix_count + 1, sizeof prefix))
        return false;
    search->prefixes[search->prefix_count] = prefix;
    return heap_push(search->task, &search->heap, estimate, (uint32_t)search->prefix_count++);
}

static void mark_nodes(const Search *search, uint32_t index, bool visited)
{
    for (; index != NO_NODE; index = search->prefixes[index].parent)
        search->visited[search->prefixes[index].node] = visited;
}

static bool extend(Search *search, uint32_t index)
{
    const Operator *weights = &search->system->weights;
    const Prefix prefix = search->prefixes[index];
    const OperatorRow row = links_of(weights, prefix.node);
    bool ok = true;
    mark_nodes(search, index, true);
    for (size_t k = 0; ok && k < row.count; k++) {
        const uint32_t next = operator_column(&row, k);
        if (!search->visited[next])
            ok = offer(search, (Prefix){next, index, prefix.length + 1,
                                        prefix.cost + link_cost(weights, prefix.node, &row, k)});
    }
    mark_nodes(search, index, false);
    search->operations += 100.0 * prefix.length;
    return ok;
}

/* log det(S_pp), by Cholesky on the correlations. */
static bool log_determinant(Search *search, const Path *path, double *logarithm)
{
    const System *system = search->system;
    const size_t length = path->length;
    double complex *matrix = memory_aligned(search->task, length * length, sizeof *matrix);
    if (!matrix)
        return false;
    for (size_t i = 0; i < length; i++)
        for (size_t j = i; j < length; j++)
            matrix[i * length + j] = system_correlation(system, path->nodes[i], path->nodes[j]);
    const double operations = pow((double)length, 3);
    const bool widened = blas_widen(search->task, operations);
    const lapack_int size = (lapack_int)length;
    const bool definite = LAPACKE_zpotrf_work(LAPACK_COL_MAJOR, 'L', size, matrix, size) == 0;
    blas_narrow(widened);
    *logarithm = definite ? 0 : -HUGE_VAL;
    for (size_t i = 0; definite && i < length; i++)
        *logarithm += 2 * log(creal(matrix[i * length + i]) / system->scale[path->nodes[i]]);
    search->operations += operations;
    free(matrix);
    return true;
}

/* In logarithms, since a long path's product underflows while its determinant overflows. */
static bool weigh(Search *search, double cost, Path *path)
{
    const System *system = search->system;
    const uint32_t a = path->nodes[0], b = search->target;
    double complex phase = taylor_projection(system, a, b).along;
    for (uint32_t i = 1; i < path->length; i++) {
        const double complex weight =
            operator_weight(&system->weights, path->nodes[i - 1], path->nodes[i]);
        phase *= weight / cabs(weight);
    }
    double logarithm = 0;
    if (!system->order && !log_determinant(search, path, &logarithm))
        return false;
    path->weight = creal(phase) * exp(logarithm - cost) * system->scale[a] * system->scale[b];
    return true;
}

static bool record(Search *search, uint32_t index, Paths *paths)
{
    const Prefix last = search->prefixes[index];
    if (!memory_reserve(search->task, &paths->items, &search->path_capacity, paths->count + 1,
                        sizeof(Path)))
        return false;
    Path *path = &paths->items[paths->count];
    *path = (Path){memory_zeroed(search->task, last.length, sizeof(uint32_t)), last.length, 0};
    if (!path->nodes)
        return false;
    paths->count++;
    for (uint32_t at = last.length; at-- > 0; index = search->prefixes[index].parent)
        path->nodes[at] = search->prefixes[index].node;
    return weigh(search, last.cost, path);
}

static bool explore(Search *search, uint32_t source, size_t count, Paths *paths)
{
    bool ok = find_costs_to_go(search) && offer(search, (Prefix){source, NO_NODE, 1, 0});
    while (ok && search->heap.count > 0) {
        const bool enough = paths->count >= 4 * count + SPARE_PATHS ||
                            search->prefix_count > SPARE_PREFIXES + PREFIXES_PER_PATH * count ||
                            search->operations > DETERMINANT_OPERATIONS;
        if (enough && paths->count > 0)
            break;
        const uint32_t index = heap_pop(&search->heap).index;
        ok = task_alive(search->task) &&
             (search->prefixes[index].node == search->target ? record(search, index, paths)
                                                             : extend(search, index));
    }
    paths->complete = search->heap.count == 0 && paths->count <= count;
    return ok;
}

static int stronger_first(const void *left, const void *right)
{
    const double first = fabs(((const Path *)left)->weight);
    const double second = fabs(((const Path *)right)->weight);
    return (first < second) - (first > second);
}

static void keep_strongest(size_t count, double total, Paths *paths)
{
    if (paths->count > 1)
        qsort(paths->items, paths->count, sizeof(Path), stronger_first);
    while (paths->count > count)
        free(paths->items[--paths->count].nodes);
    paths->remainder = paths->complete ? 0 : total;
    for (size_t i = 0; !paths->complete && i < paths->count; i++)
        paths->remainder -= paths->items[i].weight;
}

bool paths_strongest(Task *task, const System *system, uint32_t a, uint32_t b, size_t count,
                     Paths *paths)
{
    Search search = {.task = task, .system = system, .target = b};
    search.to_go = memory_zeroed(task, system->weights.nodes, sizeof(double));
    search.visited = memory_zeroed(task, system->weights.nodes, sizeof(bool));
    *paths = (Paths){0};
    const bool ok = search.to_go && search.visited && explore(&search, a, count, paths);
    if (ok)
        keep_strongest(count, taylor_projection(system, a, b).total, paths);
    else
        paths_free(paths);
    free(search.to_go);
    free(search.visited);
    free(search.heap.entries);
    free(search.prefixes);
    return ok;
}

void paths_free(Paths *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        free(paths->items[i].nodes);
    free(paths->items);
    *paths = (Paths){0};
}
