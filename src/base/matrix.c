/* Our upper triangle, row by row, is LAPACK's lower one, column by column. The column-major _work
 * calls use it in place; the others would copy and scan the matrix. */
#include "linklens/base/matrix.h"

#include "linklens/base/blas.h"
#include "linklens/base/memory.h"

#include <lapacke.h>

enum { TILE = 32 };

double *matrix_create(Task *task, size_t n)
{
    return memory_aligned(task, n * n, sizeof(double));
}

static double cube(size_t n)
{
    return (double)n * (double)n * (double)n;
}

bool matrix_invert(Task *task, size_t n, double *matrix)
{
    const lapack_int size = (lapack_int)n;
    const bool widened = blas_widen(task, cube(n));
    const bool definite =
        n == 0 || (LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'L', size, matrix, size) == 0 &&
                   LAPACKE_dpotri_work(LAPACK_COL_MAJOR, 'L', size, matrix, size) == 0);
    blas_narrow(widened);
    return definite;
}

bool matrix_invert_complex(Task *task, size_t n, double complex *matrix)
{
    const lapack_int size = (lapack_int)n;
    const bool widened = blas_widen(task, 4 * cube(n));
    const bool definite =
        n == 0 || (LAPACKE_zpotrf_work(LAPACK_COL_MAJOR, 'L', size, matrix, size) == 0 &&
                   LAPACKE_zpotri_work(LAPACK_COL_MAJOR, 'L', size, matrix, size) == 0);
    blas_narrow(widened);
    return definite;
}

void matrix_mirror(size_t n, double *matrix)
{
    for (size_t first = 0; first < n; first += TILE)
        for (size_t j = first; j < n; j++)
            for (size_t i = first; i < first + TILE && i < j; i++)
                matrix[j * n + i] = matrix[i * n + j];
}

void matrix_mirror_complex(size_t n, double complex *matrix)
{
    for (size_t i = 0; i < n; i++)
        for (size_t j = i + 1; j < n; j++)
            matrix[j * n + i] = conj(matrix[i * n + j]);
}
