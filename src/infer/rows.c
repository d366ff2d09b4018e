#include "linklens/infer/rows.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/infer/estimate_detail.h"

#include <cblas.h>

enum { STRETCH = 1024, SORTED_ROWS_PER_COLUMN = 4, SORTED_DEVIATIONS = 3 };

static double mean_lag_one(const Series *series)
{
    const size_t rows = series->observations->rows, columns = series->observations->columns;
    double sum = 0, values[STRETCH + 1];
    for (size_t column = 0; column < columns; column++)
        for (size_t first = 0; first + 1 < rows; first += STRETCH) {
            const size_t count = rows - 1 - first < STRETCH ? rows - 1 - first : STRETCH;
            series_read(series, column, first, count + 1, values);
            sum += cblas_ddot((blasint)count, values, 1, values + 1, 1);
        }
    return sum / (double)columns;
}

/* The n + 1 steps of a column that starts and ends at zero. */
static void fill_steps(const void *context, size_t column, size_t first, size_t count, double *real,
                       double *imaginary)
{
    const Series *series = context;
    const size_t rows = series->observations->rows;
    double before = 0;
    if (first > 0)
        series_read(series, column, first - 1, 1, &before);
    real[count - 1] = 0;
    series_fill(series, column, first, first + count > rows ? count - 1 : count, real, imaginary);
    for (size_t t = 0; t < count; t++) {
        const double now = real[t];
        real[t] = now - before;
        before = now;
    }
}

/* The mean lag-1 autocorrelation of the columns of Z P, without forming them. With D the inner
 * products of Z's steps, that of column p is 1 - p'Dp / (2 p'rp). NAN if there is no P. */
static double residual_lag_one(Task *task, const Series *series, const Estimate *estimate)
{
    const size_t n = estimate->nodes;
    const Hermitian correlation = {n, 1, estimate->bivariate};
    const GramVectors vectors = {fill_steps, series, .length = series->observations->rows + 1};
    const double shrinkage = estimate->shrinkage < 1 ? estimate->shrinkage : 0;
    Hermitian inverse = {0}, steps = {0}, product = {0};
    double mean = NAN;
    if (hermitian_create(task, n, 1, &inverse) && hermitian_create(task, n, 1, &steps) &&
        hermitian_create(task, n, 1, &product) &&
        hermitian_invert(task, &correlation, shrinkage, &inverse) &&
        gram_products(task, vectors, &steps)) {
        const blasint size = (blasint)n;
        matrix_mirror(n, inverse.values);
        cblas_dsymm(CblasRowMajor, CblasRight, CblasUpper, size, size, 1, steps.values, size,
                    inverse.values, size, 0, product.values, size);
        mean = 1;
        for (size_t a = 0; a < n; a++) {
            const double *p = hermitian_at(&inverse, a, 0);
            const double squares =
                (p[a] - shrinkage * cblas_ddot(size, p, 1, p, 1)) / (1 - shrinkage);
            mean -= cblas_ddot(size, p, 1, hermitian_at(&product, a, 0), 1) / (2 * squares * size);
        }
    }
    free(inverse.values);
    free(steps.values);
    free(product.values);
    return mean;
}

/* Sorting by a score puts a trend in what the columns share, and none in their residuals. */
static bool merely_sorted(Task *task, const Series *series, const Estimate *estimate)
{
    const double rows = (double)series->observations->rows, columns = estimate->nodes;
    return rows >= SORTED_ROWS_PER_COLUMN * columns &&
           (residual_lag_one(task, series, estimate) + 1 / rows) * sqrt(rows * columns) <
               SORTED_DEVIATIONS;
}

static bool decide_by_autocorrelation(Task *task, const Series *series, const Estimate *estimate,
                                      Rows *rows, Notes *notes)
{
    const double mean = mean_lag_one(series), bar = 2 / sqrt((double)series->observations->rows);
    *rows = ROWS_INDEPENDENT;
    if (mean <= bar)
        return notes_add(task, notes,
                         "the rows count as independent: their mean lag-1 autocorrelation is %.2g, "
                         "and a series has over %.2g; --rows overrides this",
                         mean, bar);
    if (merely_sorted(task, series, estimate))
        return notes_add(task, notes,
                         "the rows count as independent: their lag-1 autocorrelation of %.2g is "
                         "that of a table sorted by a score; --rows overrides this",
                         mean);
    *rows = ROWS_SERIES;
    return task_alive(task) &&
           notes_add(task, notes,
                     "the rows count as a time series: their mean lag-1 autocorrelation is %.2g, "
                     "over %.2g; --rows overrides this",
                     mean, bar);
}

bool rows_decide(Task *task, const Series *series, const Estimate *estimate, Rows *rows,
                 Notes *notes)
{
    if (*rows == ROWS_AUTO && estimate->detail->plan.method->needs_series)
        *rows = ROWS_SERIES;
    if (*rows == ROWS_AUTO && !decide_by_autocorrelation(task, series, estimate, rows, notes))
        return false;
    return *rows != ROWS_SERIES || !series->observations->gaps ||
           notes_add(task, notes, "the series is joined across the rows dropped from inside it");
}

double *rows_profiles(Task *task, const Series *series, size_t *lags)
{
    const size_t rows = series->observations->rows, columns = series->observations->columns;
    const size_t reach = (size_t)ceil(2 * sqrt((double)rows));
    *lags = reach < rows / 4 ? reach : rows / 4;
    double *profiles = series_autocorrelations(task, series, *lags);
    for (size_t lag = 1; profiles && lag <= *lags; lag++)
        cblas_dscal((blasint)columns, sqrt(1 + cos(M_PI * (double)lag / (double)(*lags + 1))),
                    profiles + lag - 1, (blasint)*lags);
    return profiles;
}
