/* Nodes of low degree are first eliminated one by one, which leaves LAPACK a smaller dense core:
 * about three fifths of a random network, and almost nothing of a ring, grid or tree. Their rows
 * of S then follow from their neighbours' rows, in reverse order (Takahashi et al. 1973). */
#include "linklens/model/solve.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/base/pool.h"
#include "linklens/base/vector.h"

#include <math.h>
#include <string.h>

/* A node is worth eliminating while degree x N x ELIMINATION_COST < (nodes left)^2. */
enum { ELIMINATION_COST = 10, SMALLEST_SPARSE = 128, PARALLEL_WORK = 20000, GONE = INT32_MAX };

typedef struct {
    uint32_t node;
    double pivot;
    size_t first, count; /* of its terms */
} Step;

typedef struct {
    Task *task;
    size_t size, words;
    double *matrix; /* the upper triangle of what is left of I - R */
    uint64_t *linked;
    int32_t *degrees; /* GONE once eliminated */
    Step *steps;
    size_t step_count;
    Network terms; /* (node, neighbour, multiplier) */
} Elimination;

/* target = the sum of the rows that `terms` name, each times its weight. */
typedef struct {
    double *matrix;
    size_t size, parts;
    uint32_t target;
    const Link *terms;
    size_t count;
    const int32_t *degrees; /* rows that are not GONE also take the result as a column */
} Combination;

static bool refuse_invalid(Task *task)
{
    return TASK_FAIL(task, "these weights are too strong to be partial correlations: the largest "
                           "eigenvalue of R must stay below 1");
}

static void fill_precision(const Operator *weights, double *matrix)
{
    const size_t size = weights->size;
    for (uint32_t a = 0; a < size; a++) {
        const OperatorRow row = operator_row(weights, a);
        memset(matrix + a * size, 0, size * sizeof *matrix);
        for (size_t k = 0; k < row.count; k++)
            matrix[a * size + operator_column(&row, k)] = -row.values[k];
        matrix[a * size + a] = 1;
    }
}

static void fill_pattern(const Operator *weights, Elimination *work)
{
    for (uint32_t a = 0; a < weights->size; a++) {
        const OperatorRow row = operator_row(weights, a);
        for (size_t k = 0; k < row.count; k++)
            work->linked[a * work->words + row.columns[k] / 64] |= 1ULL << row.columns[k] % 64;
        work->degrees[a] = (int32_t)row.count;
    }
}

VECTOR_CLONES static uint32_t least_linked_node(const int32_t *degrees, size_t size)
{
    int32_t least = GONE;
    for (size_t node = 0; node < size; node++)
        least = degrees[node] < least ? degrees[node] : least;
    uint32_t node = 0;
    while (degrees[node] != least)
        node++;
    return node;
}

/* Links `neighbour` to all the other neighbours of `node`, in place of `node`. */
VECTOR_CLONES static void inherit_links(Elimination *work, size_t node, size_t neighbour)
{
    uint64_t *row = work->linked + neighbour * work->words;
    int32_t degree = -2;
    for (size_t word = 0; word < work->words; word++) {
        row[word] |= work->linked[node * work->words + word];
        degree += __builtin_popcountll(row[word]);
    }
    row[node / 64] &= ~(1ULL << node % 64);
    row[neighbour / 64] &= ~(1ULL << neighbour % 64);
    work->degrees[neighbour] = degree;
}

static bool eliminate_node(Elimination *work, uint32_t node)
{
    const size_t size = work->size;
    Step step = {node, work->matrix[node * size + node], work->terms.count, 0};
    if (!(step.pivot > 0))
        return refuse_invalid(work->task);
    for (size_t word = 0; word < work->words; word++) {
        for (uint64_t bits = work->linked[node * work->words + word]; bits; bits &= bits - 1) {
            const uint32_t other = (uint32_t)word * 64 + (uint32_t)__builtin_ctzll(bits);
            const double entry =
                work->matrix[node < other ? node * size + other : other * size + node];
            if (!network_append(work->task, &work->terms, node, other, -entry / step.pivot))
                return false;
        }
    }
    step.count = work->terms.count - step.first;
    for (size_t i = step.first; i < work->terms.count; i++) {
        const Link *terms = work->terms.links;
        double *row = work->matrix + terms[i].b * size;
        for (size_t j = i; j < work->terms.count; j++)
            row[terms[j].b] -= step.pivot * terms[i].weight * terms[j].weight;
        inherit_links(work, node, terms[i].b);
    }
    work->degrees[node] = GONE;
    work->steps[work->step_count++] = step;
    return true;
}

static bool eliminate_cheap_nodes(Elimination *work)
{
    for (size_t left = work->size; left > 1; left--) {
        const uint32_t node = least_linked_node(work->degrees, work->size);
        if ((size_t)work->degrees[node] * work->size * ELIMINATION_COST >= left * left)
            break;
        if (!eliminate_node(work, node) || !task_alive(work->task))
            return false;
    }
    return true;
}

static bool invert(Task *task, size_t size, double *matrix)
{
    return task_progress(task, "solving", -1) &&
           (matrix_invert(task, size, matrix) || refuse_invalid(task));
}

/* Leaves both triangles of S on the nodes that were not eliminated. */
static bool invert_core(const Elimination *work)
{
    const size_t count = work->size - work->step_count;
    uint32_t *nodes = memory_zeroed(work->task, count, sizeof *nodes);
    double *core = matrix_create(work->task, count);
    bool ok = nodes && core;
    if (ok) {
        for (uint32_t node = 0, k = 0; node < work->size; node++)
            if (work->degrees[node] != GONE)
                nodes[k++] = node;
        for (size_t i = 0; i < count; i++)
            for (size_t j = i; j < count; j++)
                core[i * count + j] = work->matrix[nodes[i] * work->size + nodes[j]];
        ok = invert(work->task, count, core);
    }
    if (ok) {
        matrix_mirror(count, core);
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < count; j++)
                work->matrix[nodes[i] * work->size + nodes[j]] = core[i * count + j];
    }
    free(nodes);
    free(core);
    return ok;
}

VECTOR_CLONES static void combine_rows_part(void *context, size_t part, unsigned lane)
{
    (void)lane;
    const Combination *sum = context;
    const unsigned mode = vector_flush_denormals();
    const size_t first = sum->size * part / sum->parts, end = sum->size * (part + 1) / sum->parts;
    double *restrict target = sum->matrix + sum->target * sum->size;
    memset(target + first, 0, (end - first) * sizeof *target);
    for (size_t k = 0; k < sum->count; k++) {
        const double *restrict source = sum->matrix + sum->terms[k].b * sum->size;
        const double weight = sum->terms[k].weight;
        for (size_t column = first; column < end; column++)
            target[column] += weight * source[column];
    }
    for (size_t row = first; sum->degrees && row < end; row++)
        if (sum->degrees[row] != GONE)
            sum->matrix[row * sum->size + sum->target] = target[row];
    vector_restore_denormals(mode);
}

static void combine_rows(Task *task, Combination *sum)
{
    sum->parts = (sum->count + 8) * sum->size < PARALLEL_WORK ? 1 : pool_lanes(task->pool);
    pool_run(task->pool, sum->parts, combine_rows_part, sum);
}

/* Columns of nodes not yet restored hold rubbish, which their own turn overwrites. */
static bool restore_nodes(Elimination *work)
{
    for (size_t k = work->step_count; k-- > 0;) {
        const Step step = work->steps[k];
        Combination sum = {.matrix = work->matrix,
                           .size = work->size,
                           .target = step.node,
                           .terms = step.count ? work->terms.links + step.first : NULL,
                           .count = step.count,
                           .degrees = work->degrees};
        combine_rows(work->task, &sum);
        double *row = work->matrix + step.node * work->size;
        row[step.node] = 1 / step.pivot;
        for (size_t i = 0; i < step.count; i++)
            row[step.node] += sum.terms[i].weight * row[sum.terms[i].b];
        work->degrees[step.node] = 0;
        if (!task_progress(work->task, "solving", 1 - (double)k / (double)work->step_count))
            return false;
    }
    return true;
}

static bool solve_sparse(Task *task, const Operator *weights, double *inverse)
{
    Elimination work = {.task = task, .size = weights->size, .terms.directed = true};
    work.matrix = inverse;
    work.words = (work.size + 63) / 64;
    work.linked = memory_zeroed(task, work.size * work.words, sizeof *work.linked);
    work.degrees = memory_zeroed(task, work.size, sizeof *work.degrees);
    work.steps = memory_zeroed(task, work.size, sizeof *work.steps);
    bool ok = work.linked && work.degrees && work.steps;
    if (ok) {
        fill_pattern(weights, &work);
        ok = eliminate_cheap_nodes(&work) &&
             (work.step_count ? invert_core(&work) && restore_nodes(&work)
                              : invert(task, work.size, inverse));
    }
    free(work.linked);
    free(work.degrees);
    free(work.steps);
    network_free(&work.terms);
    return ok;
}

bool solve_symmetric(Task *task, const Operator *weights, double *inverse)
{
    if (!task_progress(task, "solving", -1))
        return false;
    fill_precision(weights, inverse);
    const unsigned mode = vector_flush_denormals();
    const bool ok = weights->offsets && weights->size >= SMALLEST_SPARSE
                        ? solve_sparse(task, weights, inverse)
                        : invert(task, weights->size, inverse);
    vector_restore_denormals(mode);
    return ok;
}

static bool fold_directions(Task *task, size_t size, double *sums)
{
    bool finite = true;
    for (size_t a = 0; a < size; a++) {
        for (size_t b = a + 1; b < size; b++) {
            sums[a * size + b] += sums[b * size + a];
            finite &= fabs(sums[a * size + b]) < HUGE_VAL;
        }
    }
    return finite || TASK_FAIL(task, "the path sums are too large to compute; use weaker weights");
}

/* S = I + R S, so a node's row follows from those of the nodes that it points to. */
bool solve_acyclic(Task *task, const Operator *weights, const uint32_t *order, double *inverse)
{
    const size_t size = weights->size;
    Link *terms = memory_zeroed(task, size, sizeof *terms);
    bool ok = terms != NULL;
    for (size_t k = size; ok && k-- > 0;) {
        const OperatorRow row = operator_row(weights, order[k]);
        for (size_t i = 0; i < row.count; i++)
            terms[i] = (Link){order[k], row.columns[i], row.values[i]};
        Combination sum = {inverse, size, 1, order[k], terms, row.count, NULL};
        combine_rows(task, &sum);
        inverse[order[k] * size + order[k]] = 1;
        ok = task_progress(task, "solving", 1 - (double)k / (double)size);
    }
    free(terms);
    return ok && fold_directions(task, size, inverse);
}
