#include "linklens/infer/hermitian.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/base/vector.h"

#include <cblas.h>

bool hermitian_create(Task *task, size_t n, size_t parts, Hermitian *matrix)
{
    *matrix = (Hermitian){n, parts, memory_aligned(task, n * n * parts, sizeof(double))};
    return matrix->values != NULL;
}

static void set_diagonal(const Hermitian *matrix, size_t a, double value)
{
    double *entry = hermitian_at(matrix, a, a);
    entry[matrix->parts - 1] = 0;
    entry[0] = value;
}

/* Rounding can carry a value just past 1. Adding zero turns -0 into 0. */
VECTOR_CLONES static void hermitian_scale_row(size_t count, double factor, const double *scales,
                                              double *restrict row)
{
    for (size_t at = 0; at < count; at++) {
        const double value = row[at] * factor * scales[at] + 0.0;
        const double capped = value < 1 ? value : 1;
        row[at] = capped > -1 ? capped : -1;
    }
}

static bool divide_by_diagonal(Task *task, const Hermitian *matrix, double sign, double diagonal)
{
    const size_t n = matrix->n, parts = matrix->parts;
    double *scales = memory_zeroed(task, n * parts, sizeof *scales);
    if (!scales)
        return false;
    for (size_t a = 0; a < n; a++) {
        const double square = *hermitian_at(matrix, a, a);
        scales[a * parts] = scales[a * parts + parts - 1] = square > 0 ? 1 / sqrt(square) : 0;
    }
    for (size_t a = 0; a < n; a++) {
        hermitian_scale_row((n - a) * parts, sign * scales[a * parts], scales + a * parts,
                            hermitian_at(matrix, a, a));
        set_diagonal(matrix, a, diagonal);
    }
    free(scales);
    return true;
}

bool hermitian_normalise(Task *task, Hermitian *matrix)
{
    return divide_by_diagonal(task, matrix, 1, 1);
}

bool hermitian_to_partial(Task *task, Hermitian *inverse)
{
    return divide_by_diagonal(task, inverse, -1, 0);
}

void hermitian_shrink(const Hermitian *matrix, double shrinkage, Hermitian *shrunk)
{
    for (size_t a = 0; a < matrix->n; a++) {
        const double *from = hermitian_at(matrix, a, a);
        double *to = hermitian_at(shrunk, a, a);
        for (size_t at = 0; at < (matrix->n - a) * matrix->parts; at++)
            to[at] = (1 - shrinkage) * from[at];
        set_diagonal(shrunk, a, 1);
    }
}

bool hermitian_invert(Task *task, const Hermitian *matrix, double shrinkage, Hermitian *inverse)
{
    hermitian_shrink(matrix, shrinkage, inverse);
    return inverse->parts == 1
               ? matrix_invert(task, inverse->n, inverse->values)
               : matrix_invert_complex(task, inverse->n, (double complex *)inverse->values);
}

double hermitian_pair_squares(const Hermitian *matrix)
{
    double sum = 0;
    for (size_t a = 0; a + 1 < matrix->n; a++) {
        const double *row = hermitian_at(matrix, a, a + 1);
        sum += cblas_ddot((blasint)((matrix->n - a - 1) * matrix->parts), row, 1, row, 1);
    }
    return sum;
}
