#include "linklens/infer/series.h"

#include "linklens/base/memory.h"
#include "linklens/base/vector.h"
#include "linklens/infer/fourier.h"
#include "linklens/infer/queue.h"

#include <math.h>
#include <string.h>

enum { SUMS = 16, LEAST_EXPONENT = -1000 }; /* independent sums let a loop use vectors */

typedef struct {
    double count[SUMS], sum[SUMS], squares[SUMS], largest[SUMS];
} Moments;

VECTOR_INLINE double standardised(Scaling scaling, double value)
{
    return ((value * scaling.unit - scaling.origin) - scaling.mean) * scaling.scale;
}

VECTOR_INLINE void add_value(Moments *moments, size_t at, double value)
{
    const double known = isnan(value) ? 0 : value, size = fabs(known);
    moments->count[at] += isnan(value) ? 0 : 1;
    moments->sum[at] += known;
    moments->squares[at] += known * known;
    moments->largest[at] = size > moments->largest[at] ? size : moments->largest[at];
}

/* The totals end up in entry 0. */
VECTOR_CLONES static void series_moments(size_t count, const double *values, const Scaling *given,
                                         Moments *result)
{
    const Scaling scaling = *given;
    Moments moments = {0};
    size_t t = 0;
    for (; t + SUMS <= count; t += SUMS)
        for (size_t at = 0; at < SUMS; at++)
            add_value(&moments, at, standardised(scaling, values[t + at]));
    for (; t < count; t++)
        add_value(&moments, 0, standardised(scaling, values[t]));
    for (size_t at = 1; at < SUMS; at++) {
        moments.count[0] += moments.count[at];
        moments.sum[0] += moments.sum[at];
        moments.squares[0] += moments.squares[at];
        moments.largest[0] = fmax(moments.largest[0], moments.largest[at]);
    }
    *result = moments;
}

static Scaling scaling_of(size_t rows, const double *values)
{
    Scaling scaling = {.unit = 1, .scale = 1};
    Moments moments;
    series_moments(rows, values, &scaling, &moments);
    int exponent;
    frexp(moments.largest[0], &exponent);
    scaling.unit = ldexp(1, -(exponent > LEAST_EXPONENT ? exponent : LEAST_EXPONENT));
    size_t known = 0;
    while (known + 1 < rows && isnan(values[known]))
        known++;
    scaling.origin = values[known] * scaling.unit;
    series_moments(rows, values, &scaling, &moments);
    scaling.mean = moments.sum[0] / moments.count[0];
    series_moments(rows, values, &scaling, &moments);
    scaling.scale = moments.squares[0] > 0 ? 1 / sqrt(moments.squares[0]) : 0;
    return scaling;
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
        job->scalings[column] = scaling_of(rows, job->observations->values + column * rows);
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

void series_centre(size_t count, double *values)
{
    Scaling scaling = {.unit = 1, .scale = 1};
    Moments moments;
    series_moments(count, values, &scaling, &moments);
    const double mean = moments.sum[0] / (double)count;
    for (size_t t = 0; t < count; t++)
        values[t] -= mean;
}

typedef struct {
    const Series *series;
    size_t lags;
    double *autocorrelations;
} LagJob;

static void square_spectrum(size_t length, double *spectrum)
{
    spectrum[0] *= spectrum[0];
    for (size_t at = 1; at + 1 < length; at += 2) {
        spectrum[at] = spectrum[at] * spectrum[at] + spectrum[at + 1] * spectrum[at + 1];
        spectrum[at + 1] = 0;
    }
    if (length % 2 == 0)
        spectrum[length - 1] *= spectrum[length - 1];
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
        fourier_backward(fourier, data);
        for (size_t lag = 1; lag <= job->lags; lag++)
            job->autocorrelations[column * job->lags + lag - 1] = data[lag] / (double)length;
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
