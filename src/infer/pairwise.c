/* With missing values as zeros and a mask of ones for the others, every sum over a pair's common
 * rows is an entry of a matrix product. */
#include "linklens/infer/pairwise.h"

#include "linklens/base/blas.h"
#include "linklens/base/memory.h"

#include <cblas.h>

enum { PIECE = 248, POWERS = 3, LEAST_ROWS = 3 };

/* A variance below this share of the sum of squares is rounding error. */
static const double CONSTANT_SHARE = 1e-12;

/* Entry (a, b) of power p sums z_a^p over the rows where b is known. */
static void add_piece(const Series *series, size_t first, size_t count, double *pieces,
                      double *powers, const Hermitian *products)
{
    const size_t n = products->n;
    double *mask = pieces, *values = mask + n * PIECE, *squares = values + n * PIECE;
    for (size_t column = 0; column < n; column++) {
        series_read(series, column, first, count, values + column * PIECE);
        for (size_t at = column * PIECE; at < column * PIECE + count; at++) {
            mask[at] = !isnan(values[at]);
            values[at] = isnan(values[at]) ? 0 : values[at];
            squares[at] = values[at] * values[at];
        }
    }
    const blasint size = (blasint)n, length = (blasint)count;
    const double keep = first > 0;
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, POWERS * size, size, length, 1, pieces,
                PIECE, mask, PIECE, keep, powers, size);
    cblas_dsyrk(CblasRowMajor, CblasUpper, CblasNoTrans, size, length, 1, values, PIECE, keep,
                products->values, size);
}

static bool correlate_pair(Task *task, const double *powers, const Names *names, size_t a, size_t b,
                           const Hermitian *matrix)
{
    const size_t n = matrix->n, ends[] = {a, b};
    const double count = powers[a * n + b];
    if (count < LEAST_ROWS)
        return TASK_FAIL(task,
                         "%s and %s share only %.0f of the %d rows that a correlation needs; "
                         "--drop one of them",
                         names->items[a], names->items[b], count, LEAST_ROWS);
    double sums[2], variances[2];
    for (size_t end = 0; end < 2; end++) {
        const size_t at = ends[end] * n + ends[1 - end];
        const double squares = powers[2 * n * n + at];
        sums[end] = powers[n * n + at];
        variances[end] = squares - sums[end] * sums[end] / count;
        if (variances[end] <= CONSTANT_SHARE * squares)
            return TASK_FAIL(
                task, "%s is constant on the rows that it shares with %s; --drop one of them",
                names->items[ends[end]], names->items[ends[1 - end]]);
    }
    double *entry = hermitian_at(matrix, a, b);
    *entry = (*entry - sums[0] * sums[1] / count) / sqrt(variances[0] * variances[1]);
    return true;
}

bool pairwise_correlate(Task *task, const Series *series, const Names *names, Hermitian *matrix,
                        double *samples)
{
    const size_t n = matrix->n, rows = series->observations->rows;
    double *pieces = memory_aligned(task, POWERS * n * PIECE, sizeof *pieces);
    double *powers = memory_aligned(task, POWERS * n * n, sizeof *powers);
    bool ok = pieces && powers;
    const bool widened = blas_widen(task, 7 * (double)(n * n) * (double)rows);
    for (size_t first = 0; ok && first < rows; first += PIECE) {
        add_piece(series, first, rows - first < PIECE ? rows - first : PIECE, pieces, powers,
                  matrix);
        ok = task_progress(task, "correlating", (double)first / (double)rows);
    }
    blas_narrow(widened);
    double total = 0;
    for (size_t a = 0; ok && a < n; a++) {
        *hermitian_at(matrix, a, a) = 1;
        for (size_t b = a + 1; ok && b < n; b++) {
            ok = correlate_pair(task, powers, names, a, b, matrix);
            total += powers[a * n + b];
        }
    }
    *samples = 2 * total / (double)(n * (n - 1));
    free(pieces);
    free(powers);
    return ok && hermitian_normalise(task, matrix);
}
