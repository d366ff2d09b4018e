/* Two kinds never leave the feature space: a shift of the features is that of the series, and by
 * Parseval's theorem spectra have the inner products of their series. The others rebuild each
 * column and measure it again. */
#include "linklens/infer/surrogates.h"

#include "linklens/base/memory.h"
#include "linklens/infer/queue.h"

#include <gsl/gsl_sort_double.h>
#include <string.h>

enum { ANGLE_BITS = 10, ANGLES = 1 << ANGLE_BITS, ANGLES_PER_DRAW = 64 / ANGLE_BITS };
enum { FINGERPRINT_ROWS = 64 };

struct Surrogates {
    const MeasurePlan *plan;
    const Series *series;
    SurrogateKind kind;
    bool in_spectra; /* phases, for a measure whose features are the columns */
    Features stored; /* features to shift, or spectra */
    size_t *streams; /* of each column */
    double turns[ANGLES][2];
};

typedef struct {
    const Surrogates *surrogates;
    uint64_t seed;
} Copy;

static Random random_of(const Copy *copy, size_t column, size_t position)
{
    return random_seeded(copy->seed + copy->surrogates->streams[column], STREAM_SURROGATES,
                         position);
}

/* Ranks the columns by a figure that neither units nor sign can change. */
static bool assign_streams(Task *task, Surrogates *surrogates)
{
    const size_t columns = surrogates->plan->columns, rows = surrogates->plan->rows;
    const size_t count = rows < FINGERPRINT_ROWS ? rows : FINGERPRINT_ROWS;
    double *fingerprints = memory_zeroed(task, columns, sizeof *fingerprints);
    size_t *order = memory_zeroed(task, columns, sizeof *order);
    surrogates->streams = memory_zeroed(task, columns, sizeof *surrogates->streams);
    const bool ok = fingerprints && order && surrogates->streams;
    for (size_t column = 0; ok && column < columns; column++) {
        double values[FINGERPRINT_ROWS], sum = 0;
        series_read(surrogates->series, column, 0, count, values);
        for (size_t t = 0; t < count; t++)
            sum += values[t] / sqrt((double)t + M_PI);
        fingerprints[column] = fabs(sum);
    }
    if (ok)
        gsl_sort_index(order, fingerprints, 1, columns);
    for (size_t rank = 0; ok && rank < columns; rank++)
        surrogates->streams[order[rank]] = rank;
    free(fingerprints);
    free(order);
    return ok;
}

static void transform_columns(Task *task, Queue *queue, void *context)
{
    const Surrogates *surrogates = context;
    const size_t rows = surrogates->plan->rows, length = surrogates->stored.length;
    Fourier *fourier = fourier_create(task, length);
    for (size_t column; fourier && queue_next(queue, &column);) {
        double *spectrum = features_of(&surrogates->stored, column);
        series_read(surrogates->series, column, 0, rows, spectrum);
        memset(spectrum + rows, 0, (length - rows) * sizeof *spectrum);
        fourier_forward(fourier, spectrum);
        if (surrogates->in_spectra && length % 2 == 0)
            spectrum[length - 1] *= M_SQRT1_2; /* every other bin stands for two */
    }
    fourier_destroy(fourier);
}

/* Spectra that must be transformed back for every copy are padded to a quick length. */
static bool store_spectra(Task *task, Surrogates *surrogates)
{
    const MeasurePlan *plan = surrogates->plan;
    for (size_t angle = 0; angle < ANGLES; angle++)
        sincos(2 * M_PI * (double)angle / ANGLES, &surrogates->turns[angle][1],
               &surrogates->turns[angle][0]);
    surrogates->in_spectra = plan->method == &CORRELATION_METHOD;
    const size_t length = surrogates->in_spectra ? plan->rows : fourier_quick_length(plan->rows);
    surrogates->stored = (Features){plan->columns, length, 1,
                                    memory_aligned(task, plan->columns * length, sizeof(double))};
    return surrogates->stored.values &&
           queue_run(task, "transforming", plan->columns, transform_columns, surrogates);
}

Surrogates *surrogates_create(Task *task, const MeasurePlan *plan, const Series *series,
                              SurrogateKind kind)
{
    Surrogates *surrogates = memory_zeroed(task, 1, sizeof *surrogates);
    if (!surrogates)
        return NULL;
    surrogates->plan = plan;
    surrogates->series = series;
    surrogates->kind = kind;
    if (assign_streams(task, surrogates) &&
        (kind != SURROGATE_PHASES || store_spectra(task, surrogates)) &&
        (kind != SURROGATE_SHIFT || features_extract(task, plan, series, &surrogates->stored)))
        return surrogates;
    surrogates_destroy(surrogates);
    return NULL;
}

void surrogates_destroy(Surrogates *surrogates)
{
    if (!surrogates)
        return;
    free(surrogates->stored.values);
    free(surrogates->streams);
    free(surrogates);
}

/* A stretch of a spectrum without its bin 0, each bin turned at random. An odd one out at the end
 * is the Nyquist bin, which is real and can only change sign. */
static void turn_bins(const Copy *copy, size_t column, size_t first, size_t count,
                      double *restrict out)
{
    const double *bins = features_of(&copy->surrogates->stored, column) + 1 + first;
    Random random = random_of(copy, column, first);
    for (size_t at = 0; at + 1 < count;) {
        uint64_t bits = random_bits(&random);
        for (size_t used = 0; used < ANGLES_PER_DRAW && at + 1 < count; used++, at += 2) {
            const double *turn = copy->surrogates->turns[bits % ANGLES];
            out[at] = bins[at] * turn[0] + bins[at + 1] * -turn[1];
            out[at + 1] = bins[at] * turn[1] + bins[at + 1] * turn[0];
            bits >>= ANGLE_BITS;
        }
    }
    if (count % 2)
        out[count - 1] = random_bits(&random) >> 63 ? bins[count - 1] : -bins[count - 1];
}

static void fill_stored(const void *context, size_t column, size_t first, size_t count,
                        double *real, double *imaginary)
{
    const Copy *copy = context;
    const Features *stored = &copy->surrogates->stored;
    if (copy->surrogates->in_spectra) {
        turn_bins(copy, column, first, count, real);
        return;
    }
    Random random = random_of(copy, column, 0);
    const size_t start = (random_below(&random, stored->length) + first) % stored->length;
    const size_t head = stored->length - start < count ? stored->length - start : count;
    features_fill(stored, column, start, head, real, imaginary);
    features_fill(stored, column, 0, count - head, real + head,
                  imaginary ? imaginary + head : NULL);
}

static void shuffle_column(const Copy *copy, size_t column, double *values)
{
    const size_t rows = copy->surrogates->plan->rows;
    Random random = random_of(copy, column, 0);
    series_read(copy->surrogates->series, column, 0, rows, values);
    for (size_t t = rows - 1; t > 0; t--) {
        const size_t other = random_below(&random, t + 1);
        const double value = values[t];
        values[t] = values[other];
        values[other] = value;
    }
}

static void randomise_column(const Copy *copy, Fourier *fourier, size_t column, double *values)
{
    values[0] = 0;
    turn_bins(copy, column, 0, copy->surrogates->stored.length - 1, values + 1);
    fourier_backward(fourier, values);
    series_centre(copy->surrogates->plan->rows, values);
}

static bool measure_again(Task *task, const Copy *copy, Hermitian *matrix)
{
    const MeasurePlan *plan = copy->surrogates->plan;
    const bool shuffled = copy->surrogates->kind == SURROGATE_SHUFFLE;
    const size_t length = shuffled ? plan->rows : copy->surrogates->stored.length;
    Extractor extractor;
    Features features = {0};
    Fourier *fourier = shuffled ? NULL : fourier_create(task, length);
    double *values = memory_aligned(task, length, sizeof *values);
    bool ok = extractor_create(task, plan, &extractor) && values &&
              features_create(task, plan, &features);
    for (size_t column = 0; ok && column < plan->columns; column++) {
        if (shuffled)
            shuffle_column(copy, column, values);
        else
            randomise_column(copy, fourier, column, values);
        plan->method->extract(&extractor, values, features_of(&features, column));
        ok = task_alive(task);
    }
    ok = ok && features_matrix(task, &features, matrix);
    free(features.values);
    free(values);
    fourier_destroy(fourier);
    extractor_free(&extractor);
    return ok;
}

bool surrogates_draw(Task *task, const void *context, Random *random, Hermitian *matrix)
{
    const Surrogates *surrogates = context;
    const Copy copy = {surrogates, random_bits(random)};
    if (!surrogates->in_spectra && surrogates->kind != SURROGATE_SHIFT)
        return measure_again(task, &copy, matrix);
    const size_t length = surrogates->stored.length - surrogates->in_spectra;
    return gram_normalised(task, (GramVectors){fill_stored, &copy, .length = length}, matrix);
}
