#include "support/dense.h"

#include "support/check.h"

#include "linklens/base/memory.h"
#include "linklens/model/generator.h"

#include <lapacke.h>

static void *zeroed(size_t count, size_t size)
{
    Task task = {0};
    void *items = memory_zeroed(&task, count, size);
    assert_done(&task, items);
    return items;
}

double *dense_weights(const Network *network)
{
    const size_t size = network->nodes;
    double *matrix = zeroed(size * size, sizeof *matrix);
    for (size_t i = 0; i < network->count; i++) {
        const Link link = network->links[i];
        matrix[link.a * size + link.b] = matrix[link.b * size + link.a] = link.weight;
    }
    return matrix;
}

void dense_invert(size_t size, double *matrix)
{
    const lapack_int n = (lapack_int)size;
    lapack_int *pivots = zeroed(size, sizeof *pivots);
    assert_int_equal(LAPACKE_dgetrf(LAPACK_COL_MAJOR, n, n, matrix, n, pivots), 0);
    assert_int_equal(LAPACKE_dgetri(LAPACK_COL_MAJOR, n, matrix, n, pivots), 0);
    free(pivots);
}

void dense_normalise(size_t size, double *matrix)
{
    for (size_t a = 0; a < size; a++)
        for (size_t b = 0; b < size; b++)
            if (a != b)
                matrix[a * size + b] /= sqrt(matrix[a * size + a] * matrix[b * size + b]);
    for (size_t a = 0; a < size; a++)
        matrix[a * size + a] = 1;
}

double *dense_correlations(const Network *network)
{
    const size_t size = network->nodes;
    double *matrix = dense_weights(network);
    for (size_t i = 0; i < size * size; i++)
        matrix[i] = (i % (size + 1) == 0) - matrix[i];
    dense_invert(size, matrix);
    dense_normalise(size, matrix);
    return matrix;
}

void dense_extremes(const Network *network, double extremes[2])
{
    const lapack_int n = (lapack_int)network->nodes;
    double *matrix = dense_weights(network), *values = zeroed(network->nodes, sizeof *values);
    assert_int_equal(LAPACKE_dsyev(LAPACK_COL_MAJOR, 'N', 'L', n, matrix, n, values), 0);
    extremes[0] = values[0];
    extremes[1] = values[n - 1];
    free(matrix);
    free(values);
}

Network generated(const char *description, uint64_t seed)
{
    Task task = {0};
    Network network;
    assert_done(&task, generator_draw(&task, description, seed, &network, NULL));
    return network;
}
