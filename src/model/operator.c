#include "linklens/model/operator.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/base/vector.h"

#include <cblas.h>
#include <string.h>

static bool reserve_entries(Task *task, Operator *weights, size_t count)
{
    size_t capacity = weights->capacity;
    const bool ok =
        memory_reserve(task, &weights->columns, &capacity, count, sizeof(uint32_t)) &&
        memory_reserve(task, &weights->owned, &weights->capacity, count, sizeof(double));
    weights->values = weights->owned;
    return ok;
}

/* While the rows fill, offsets[row + 1] is the row's next free entry. */
static void place(Operator *weights, uint32_t row, uint32_t column, double weight)
{
    const uint32_t entry = weights->offsets[row + 1]++;
    weights->columns[entry] = column;
    weights->owned[entry] = weight;
}

bool operator_from_network(Task *task, const Network *network, bool symmetric, Operator *weights)
{
    const uint32_t nodes = network->nodes;
    const bool both_ways = symmetric || !network->directed;
    *weights = (Operator){.nodes = nodes, .size = nodes};
    weights->offsets = memory_zeroed(task, (size_t)nodes + 2, sizeof(uint32_t));
    if (!weights->offsets || !reserve_entries(task, weights, network->count << both_ways)) {
        operator_free(weights);
        return false;
    }
    for (size_t i = 0; i < network->count; i++) {
        weights->offsets[network->links[i].a + 2]++;
        weights->offsets[network->links[i].b + 2] += both_ways;
    }
    for (uint32_t node = 0; node < nodes; node++)
        weights->offsets[node + 2] += weights->offsets[node + 1];
    for (size_t i = 0; i < network->count; i++) {
        const Link link = network->links[i];
        place(weights, link.a, link.b, link.weight);
        if (both_ways)
            place(weights, link.b, link.a, link.weight);
    }
    return true;
}

bool operator_from_complex(Task *task, uint32_t nodes, const double complex *matrix,
                           Operator *weights)
{
    const size_t size = 2 * (size_t)nodes;
    double *real = matrix_create(task, size);
    if (!real)
        return false;
    for (size_t a = 0; a < nodes; a++) {
        double *upper = real + a * size, *lower = real + (nodes + a) * size;
        for (size_t b = 0; b < nodes; b++) {
            upper[b] = lower[nodes + b] = creal(matrix[a * nodes + b]);
            lower[b] = cimag(matrix[a * nodes + b]);
            upper[nodes + b] = -lower[b];
        }
    }
    *weights = (Operator){.nodes = nodes, .size = 2 * nodes, .values = real, .owned = real};
    return true;
}

Operator operator_borrowing(uint32_t nodes, const double *matrix)
{
    return (Operator){.nodes = nodes, .size = nodes, .values = matrix};
}

void operator_free(Operator *weights)
{
    free(weights->owned);
    free(weights->offsets);
    free(weights->columns);
    *weights = (Operator){0};
}

OperatorRow operator_row(const Operator *weights, uint32_t row)
{
    if (!weights->offsets)
        return (OperatorRow){weights->size, NULL, weights->values + (size_t)row * weights->size};
    const uint32_t first = weights->offsets[row];
    return (OperatorRow){weights->offsets[row + 1] - first, weights->columns + first,
                         weights->values + first};
}

/* Whether a sparse entry exists; *entry is where it is or belongs. */
static bool find_entry(const Operator *weights, uint32_t row, uint32_t column, uint32_t *entry)
{
    uint32_t low = weights->offsets[row], high = weights->offsets[row + 1];
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (weights->columns[middle] < column)
            low = middle + 1;
        else
            high = middle;
    }
    *entry = low;
    return low < weights->offsets[row + 1] && weights->columns[low] == column;
}

double complex operator_weight(const Operator *weights, uint32_t a, uint32_t b)
{
    uint32_t entry;
    if (weights->offsets)
        return find_entry(weights, a, b, &entry) ? weights->values[entry] : 0;
    const double real = operator_row(weights, a).values[b];
    if (weights->size == weights->nodes)
        return real;
    return real + I * operator_row(weights, weights->nodes + a).values[b];
}

static size_t entry_count(const Operator *weights)
{
    return weights->offsets ? weights->offsets[weights->size]
                            : (size_t)weights->size * weights->size;
}

size_t operator_count(const Operator *weights)
{
    size_t count = 0;
    for (size_t entry = entry_count(weights); entry-- > 0;)
        count += weights->values[entry] != 0;
    return count;
}

bool operator_to_network(Task *task, const Operator *weights, bool directed, Network *network)
{
    bool ok = true;
    *network = (Network){.nodes = weights->nodes, .directed = directed};
    for (uint32_t a = 0; ok && a < weights->nodes; a++) {
        const OperatorRow row = operator_row(weights, a);
        for (size_t k = 0; ok && k < row.count; k++)
            if (row.values[k] != 0 && (directed || a < operator_column(&row, k)))
                ok = network_append(task, network, a, operator_column(&row, k), row.values[k]);
    }
    return ok;
}

static bool own_values(Task *task, Operator *weights)
{
    if (!weights->owned)
        weights->owned = memory_copy(task, weights->values, entry_count(weights), sizeof(double));
    if (weights->owned)
        weights->values = weights->owned;
    return weights->owned != NULL;
}

static bool insert_entry(Task *task, Operator *weights, uint32_t row, uint32_t column,
                         uint32_t entry)
{
    const size_t later = entry_count(weights) - entry;
    if (!reserve_entries(task, weights, entry_count(weights) + 1))
        return false;
    memmove(weights->columns + entry + 1, weights->columns + entry, later * sizeof(uint32_t));
    memmove(weights->owned + entry + 1, weights->owned + entry, later * sizeof(double));
    weights->columns[entry] = column;
    for (uint32_t next = row + 1; next <= weights->size; next++)
        weights->offsets[next]++;
    return true;
}

bool operator_set(Task *task, Operator *weights, uint32_t a, uint32_t b, double weight)
{
    if (!own_values(task, weights))
        return false;
    if (!weights->offsets) {
        weights->owned[(size_t)a * weights->size + b] = weight;
        return true;
    }
    uint32_t entry;
    if (!find_entry(weights, a, b, &entry) && !insert_entry(task, weights, a, b, entry))
        return false;
    weights->owned[entry] = weight;
    return true;
}

bool operator_scale(Task *task, Operator *weights, double factor)
{
    if (!own_values(task, weights))
        return false;
    const size_t count = entry_count(weights);
    for (size_t entry = 0; entry < count; entry++)
        weights->owned[entry] *= factor;
    return true;
}

void operator_apply(const Operator *weights, const double *in, double *out)
{
    const int size = (int)weights->size;
    if (!weights->offsets) {
        cblas_dsymv(CblasRowMajor, CblasUpper, size, 1, weights->values, size, in, 1, 0, out, 1);
        return;
    }
    const uint32_t *columns = weights->columns;
    const double *values = weights->values;
    for (size_t row = 0, entry = 0; row < weights->size; row++) {
        const size_t end = weights->offsets[row + 1];
        double even = 0, odd = 0; /* two sums, as each addition waits for the last */
        for (; entry + 1 < end; entry += 2) {
            even += values[entry] * in[columns[entry]];
            odd += values[entry + 1] * in[columns[entry + 1]];
        }
        if (entry < end)
            even += values[entry] * in[columns[entry]];
        entry = end;
        out[row] = even + odd;
    }
}

VECTOR_CLONES static void apply_sparse_block(const Operator *weights, const double *restrict in,
                                             double *restrict out)
{
    for (size_t row = 0; row < weights->size; row++) {
        double sums[OPERATOR_BLOCK] = {0};
        for (size_t entry = weights->offsets[row]; entry < weights->offsets[row + 1]; entry++) {
            const double *source = in + (size_t)weights->columns[entry] * OPERATOR_BLOCK;
            UNROLL(OPERATOR_BLOCK)
            for (size_t k = 0; k < OPERATOR_BLOCK; k++)
                sums[k] += weights->values[entry] * source[k];
        }
        memcpy(out + row * OPERATOR_BLOCK, sums, sizeof sums);
    }
}

void operator_apply_block(const Operator *weights, const double *in, double *out)
{
    const int size = (int)weights->size;
    if (weights->offsets)
        apply_sparse_block(weights, in, out);
    else
        cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, size, OPERATOR_BLOCK, size, 1,
                    weights->values, size, in, OPERATOR_BLOCK, 0, out, OPERATOR_BLOCK);
}
