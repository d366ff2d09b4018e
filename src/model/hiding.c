/* With v the visible nodes and h the hidden ones, the observer's precision matrix is the Schur
 * complement I - R_vv - R_vh (I - R_hh)^-1 R_hv. Taking it from the weights, not by inverting the
 * correlations again, leaves exact zeros where there is no link. */
#include "linklens/model/hiding.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/base/names.h"

#include <string.h>

typedef struct {
    const Operator *weights;
    const uint32_t *position;
    uint32_t *hidden; /* the hidden nodes */
    uint32_t *rank;   /* of each hidden node among them */
    size_t hidden_count;
    double *among;   /* (I - R_hh)^-1 */
    double *through; /* one row of R_vh (I - R_hh)^-1 */
    double *row;     /* one row of the complement, negated, by the nodes of the whole */
    double *root;    /* square roots of its diagonal, by position */
} Hiding;

static bool invert_hidden(Task *task, Hiding *work)
{
    const size_t count = work->hidden_count;
    for (uint32_t node = 0, k = 0; node < work->weights->nodes; node++)
        if (work->position[node] == NO_NODE)
            work->hidden[work->rank[node] = k++] = node;
    for (size_t k = 0; k < count; k++) {
        const OperatorRow row = operator_row(work->weights, work->hidden[k]);
        work->among[k * count + k] = 1;
        for (size_t i = 0; i < row.count; i++)
            if (work->position[row.columns[i]] == NO_NODE)
                work->among[k * count + work->rank[row.columns[i]]] = -row.values[i];
    }
    if (!matrix_invert(task, count, work->among))
        return TASK_FAIL(task, "the weights among the hidden nodes are too close to their limit");
    matrix_mirror(count, work->among);
    return true;
}

static void complement_row(const Hiding *work, uint32_t node)
{
    const size_t count = work->hidden_count;
    const OperatorRow own = operator_row(work->weights, node);
    memset(work->through, 0, count * sizeof(double));
    memset(work->row, 0, work->weights->nodes * sizeof(double));
    for (size_t i = 0; i < own.count; i++) {
        work->row[own.columns[i]] = own.values[i];
        for (size_t k = 0; work->position[own.columns[i]] == NO_NODE && k < count; k++)
            work->through[k] += own.values[i] * work->among[work->rank[own.columns[i]] * count + k];
    }
    for (size_t k = 0; k < count; k++) {
        const OperatorRow onward = operator_row(work->weights, work->hidden[k]);
        for (size_t i = 0; work->through[k] != 0 && i < onward.count; i++)
            work->row[onward.columns[i]] += work->through[k] * onward.values[i];
    }
}

static bool collect_links(Task *task, const Hiding *work, Network *partial)
{
    for (uint32_t node = 0; node < work->weights->nodes; node++) {
        const uint32_t b = work->position[node];
        if (b == NO_NODE)
            continue;
        complement_row(work, node);
        work->root[b] = sqrt(1 - work->row[node]);
        for (uint32_t other = 0; other < node; other++) {
            const uint32_t a = work->position[other];
            if (work->row[other] != 0 && a != NO_NODE &&
                !network_append(task, partial, a, b,
                                work->row[other] / (work->root[a] * work->root[b])))
                return false;
        }
    }
    return network_sort(task, partial);
}

/* Normalising the precision matrix multiplies S_ab by root[a] root[b]. */
static bool copy_inverse(Task *task, const Hiding *work, const System *whole, System *observed)
{
    const size_t nodes = whole->weights.nodes, visible = observed->weights.nodes;
    observed->inverse = matrix_create(task, visible);
    observed->scale = memory_zeroed(task, visible, sizeof(double));
    if (!observed->inverse || !observed->scale)
        return false;
    for (size_t node = 0; node < nodes; node++) {
        const uint32_t a = work->position[node];
        if (a == NO_NODE)
            continue;
        observed->scale[a] = whole->scale[node] / work->root[a];
        for (size_t other = node; other < nodes; other++) {
            const uint32_t b = work->position[other];
            if (b != NO_NODE)
                observed->inverse[a * visible + b] =
                    whole->inverse[node * nodes + other] * work->root[a] * work->root[b];
        }
    }
    observed->solved = true;
    return true;
}

bool hiding_observe(Task *task, const System *whole, const uint32_t *position, uint32_t visible,
                    System *observed)
{
    const size_t nodes = whole->weights.nodes, count = nodes - visible;
    uint32_t *indices = memory_zeroed(task, count + nodes, sizeof *indices);
    double *numbers = memory_zeroed(task, count * count + count + 2 * nodes, sizeof *numbers);
    Network partial = {.nodes = visible};
    bool ok = indices && numbers;
    if (ok) {
        Hiding work = {.weights = &whole->weights,
                       .position = position,
                       .hidden = indices,
                       .rank = indices + count,
                       .hidden_count = count,
                       .row = numbers,
                       .root = numbers + nodes,
                       .through = numbers + 2 * nodes,
                       .among = numbers + 2 * nodes + count};
        ok = invert_hidden(task, &work) && collect_links(task, &work, &partial) &&
             system_from_network(task, &partial, observed) &&
             copy_inverse(task, &work, whole, observed);
    }
    network_free(&partial);
    free(indices);
    free(numbers);
    return ok;
}
