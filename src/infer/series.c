#include "linklens/infer/series.h"

#include "linklens/base/memory.h"
#include "linklens/base/vector.h"
#include "linklens/infer/fourier.h"
#include "linklens/infer/queue.h"

#include <math.h>
#include <string.h>

enum { SUMS = 16, LEAST_EXPONENT = -1000 }; /* independent sums let a loop use vectors */

typedef enum { TOTAL_COUNT, TOTAL_SUM, TOTAL_COMPLETE_SUM, TOTAL_SQUARES, TOTAL_LARGEST } Total;

static const Scaling UNSCALED = {.unit = 1, .scale = 1};

VECTOR_INLINE double standardised(Scaling scaling, double value)
{
    return ((value * scaling.unit - scaling.origin) - scaling.mean) * scaling.scale;
}

VECTOR_INLINE double term_of(Total kind, double value)
{
    if (kind == TOTAL_COMPLETE_SUM)
        return value;
    const double term = kind == TOTAL_COUNT     ? 1
                        : kind == TOTAL_SUM     ? value
                        : kind == TOTAL_SQUARES ? value * value
                                                : fabs(value);
    return isnan(value) ? 0 : term;
}

VECTOR_INLINE double combined(Total kind, double a, double b)
{
    return kind != TOTAL_LARGEST ? a + b : a > b ? a : b;
}

/* Over the values that are not missing. */
VECTOR_INLINE double total_of(Total kind, Scaling scaling, size_t count, const double *values)
{
    double totals[SUMS] = {0}, total = 0;
    size_t t = 0;
    for (; t + SUMS <= count; t += SUMS)
        UNROLL(SUMS / 4)
    for (size_t at = 0; at < SUMS; at++)
        totals[at] =
            combined(kind, totals[at], term_of(kind, standardised(scaling, values[t + at])));
    for (; t < count; t++)
        total = combined(kind, total, term_of(kind, standardised(scaling, values[t])));
    for (size_t at = 0; at < SUMS; at++)
        total = combined(kind, total, totals[at]);
    return total;
}

VECTOR_CLONES static void series_scale(size_t rows, const double *values, Scaling *result)
{
    Scaling scaling = UNSCALED;
    int exponent;
    frexp(total_of(TOTAL_LARGEST, scaling, rows, values), &exponent);
    scaling.unit = ldexp(1, -(exponent > LEAST_EXPONENT ? exponent : LEAST_EXPONENT));
    size_t known = 0;
    while (known + 1 < rows && isnan(values[known]))
        known++;
    scaling.origin = values[known] * scaling.unit;
    scaling.mean =
        total_of(TOTAL_SUM, scaling, rows, values) / total_of(TOTAL_COUNT, UNSCALED, rows, values);
    const double squares = total_of(TOTAL_SQUARES, scaling, rows, values);
    scaling.scale = squares > 0 ? 1 / sqrt(squares) : 0;
    *result = scaling;
}

typedef struct {
    const Observations *observations;
    Scaling *scalings;
} ScalingJob;

static void find_scalings(Task *task, Queue *queue, void *context)
{
    (void)task;
    const ScalingJob *job = context;
    const size_t rows = job->observations->rows;
    for (size_t column; queue_next(queue, &column);)
        series_scale(rows, job->observations->values + column * rows, &job->scalings[column]);
}

Scaling *series_scalings(Task *task, const Observations *observations)
{
    ScalingJob job = {observations, memory_zeroed(task, observations->columns, sizeof(Scaling))};
    if (job.scalings &&
        queue_run(task, "standardising", observations->columns, find_scalings, &job))
        return job.scalings;
    free(job.scalings);
    return NULL;
}

VECTOR_CLONES static void series_apply(const Scaling *given, size_t count, const double *values,
                                       double *restrict out)
{
    const Scaling scaling = *given;
    for (size_t t = 0; t < count; t++)
        out[t] = standardised(scaling, values[t]);
}

void series_read(const Series *series, size_t column, size_t first, size_t count, double *out)
{
    const Observations *observations = series->observations;
    series_apply(&series->scalings[column], count,
                 observations->values + column * observations->rows + first, out);
}

void series_fill(const void *context, size_t column, size_t first, size_t count, double *real,
                 double *imaginary)
{
    series_read(context, column, first, count, real);
    if (imaginary)
        memset(imaginary, 0, count * sizeof *imaginary);
}

VECTOR_CLONES static double series_sum(size_t count, const double *values)
{
    return total_of(TOTAL_COMPLETE_SUM, UNSCALED, count, values);
}

double series_mean(size_t count, const double *values)
{
    return series_sum(count, values) / (double)count;
}

void series_centre(size_t count, double *values)
{
    const double mean = series_mean(count, values);
    for (size_t t = 0; t < count; t++)
        values[t] -= mean;
}

typedef struct {
    const Series *series;
    size_t lags;
    double *autocorrelations;
} LagJob;

/* Into the power of all `length` bins, which is even, so that it transforms the same either way. */
static void square_spectrum(size_t length, double *spectrum)
{
    spectrum[0] *= spectrum[0];
    for (size_t bin = 1; 2 * bin <= length; bin++) {
        const double real = spectrum[2 * bin - 1],
                     imaginary = 2 * bin < length ? spectrum[2 * bin] : 0;
        spectrum[bin] = real * real + imaginary * imaginary;
    }
    for (size_t bin = 1; 2 * bin < length; bin++)
        spectrum[length - bin] = spectrum[bin];
}

/* The transform of the power spectrum, padded so that no wanted lag wraps round. */
static void find_autocorrelations(Task *task, Queue *queue, void *context)
{
    const LagJob *job = context;
    const size_t rows = job->series->observations->rows;
    const size_t length = fourier_quick_length(rows + job->lags);
    Fourier *fourier = fourier_create(task, length);
    double *data = memory_aligned(task, length, sizeof *data);
    for (size_t column; fourier && data && queue_next(queue, &column);) {
        series_read(job->series, column, 0, rows, data);
        memset(data + rows, 0, (length - rows) * sizeof *data);
        fourier_forward(fourier, data);
        square_spectrum(length, data);
        fourier_forward(fourier, data);
        for (size_t lag = 1; lag <= job->lags; lag++)
            job->autocorrelations[column * job->lags + lag - 1] =
                data[2 * lag - 1] / (double)length;
    }
    fourier_destroy(fourier);
    free(data);
}

double *series_autocorrelations(Task *task, const Series *series, size_t lags)
{
    const size_t columns = series->observations->columns;
    LagJob job = {series, lags, memory_aligned(task, columns * lags, sizeof(double))};
    if (job.autocorrelations &&
        queue_run(task, "autocorrelations", columns, find_autocorrelations, &job))
        return job.autocorrelations;
    free(job.autocorrelations);
    return NULL;
}
