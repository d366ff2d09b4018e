#include "linklens/infer/shrinkage.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/model/spectrum.h"

#include <stdio.h>

enum { SMALL_NETWORK = 20, MOST_NAMED = 5, REASON_SIZE = 128 };

static const double WORST_CONDITION = 1e6, TARGET_CONDITION = 100;
static const double SINGULAR_CONDITION = 1e13; /* definite only by the luck of rounding */
static const double LEAST_ESTIMATE = 1e-8;     /* a smaller s mends nothing */
static const double EIGENVALUE_TOLERANCE = 1e-10;
static const double NAMED_SHARE = 0.2; /* of the largest variance inflation */

typedef struct {
    Task *task;
    const Hermitian *matrix;
    const ShrinkageRequest *request;
    Hermitian *inverse;
    bool inverted;          /* `inverse` is that of the unshrunk matrix */
    double least, greatest; /* its eigenvalues; NAN until needed */
} Job;

bool shrinkage_for_few(double samples, size_t nodes)
{
    return samples < (double)(nodes > SMALL_NETWORK ? 2 * nodes : nodes + 2);
}

/* Schäfer and Strimmer (2005): the summed variance of the correlations over their summed squares.
 */
static bool estimate_shrinkage(Task *task, const Series *columns, const Hermitian *correlation,
                               double *shrinkage)
{
    const size_t rows = columns->observations->rows;
    double *earlier = memory_zeroed(task, 2 * rows, sizeof *earlier);
    if (!earlier)
        return false;
    double *values = earlier + rows;
    double fourth = 0; /* over rows and pairs, of (z_a z_b)^2 */
    for (size_t column = 0; column < correlation->n; column++) {
        series_read(columns, column, 0, rows, values);
        for (size_t t = 0; t < rows; t++) {
            fourth += earlier[t] * values[t] * values[t];
            earlier[t] += values[t] * values[t];
        }
    }
    free(earlier);
    const double squares = hermitian_pair_squares(correlation);
    const double variance = ((double)rows * fourth - squares) / (double)(rows - 1);
    *shrinkage = variance < squares ? fmax(0, variance / squares) : 1;
    return true;
}

/* May fill the lower triangle. */
static bool find_spectrum(Task *task, const Hermitian *matrix, double tolerance, Spectrum *spectrum)
{
    const uint32_t n = (uint32_t)matrix->n;
    Operator product = operator_borrowing(n, matrix->values);
    if (matrix->parts == 2) {
        matrix_mirror_complex(n, (double complex *)matrix->values);
        if (!operator_from_complex(task, n, (double complex *)matrix->values, &product))
            return false;
    }
    const bool ok = spectrum_of_operator(task, &product, tolerance, spectrum);
    operator_free(&product);
    return ok;
}

/* The least eigenvalue comes from the inverse, where it stands well apart; failing that, from
 * radius I - M, built in the inverse's place. */
static bool find_eigenvalues(Job *job)
{
    if (!isnan(job->least))
        return true;
    Spectrum own, other;
    task_progress(job->task, "checking the condition", -1);
    if (!find_spectrum(job->task, job->matrix, EIGENVALUE_TOLERANCE, &own))
        return false;
    if (!job->inverted) {
        hermitian_shrink(job->matrix, 2, job->inverse);
        for (size_t a = 0; a < job->matrix->n; a++)
            *hermitian_at(job->inverse, a, a) = own.radius - 1;
    }
    if (!find_spectrum(job->task, job->inverse, EIGENVALUE_TOLERANCE, &other))
        return false;
    job->greatest = own.largest;
    job->least = job->inverted ? 1 / other.radius : own.radius - other.radius;
    return true;
}

static double frobenius_norm(const Hermitian *matrix)
{
    double sum = 2 * hermitian_pair_squares(matrix);
    for (size_t a = 0; a < matrix->n; a++)
        sum += *hermitian_at(matrix, a, a) * *hermitian_at(matrix, a, a);
    return sqrt(sum);
}

/* Whether the unshrunk matrix has an inverse and a condition number within `limit`. The norms
 * bound that number, and settle most cases without eigenvalues. */
static bool invert_within(Job *job, double limit)
{
    job->inverted = hermitian_invert(job->task, job->matrix, 0, job->inverse);
    if (!job->inverted)
        return false;
    if (frobenius_norm(job->matrix) * frobenius_norm(job->inverse) <= limit)
        return true;
    return find_eigenvalues(job) && job->greatest <= limit * job->least;
}

/* Solves ((1 - s) greatest + s) / ((1 - s) least + s) = TARGET_CONDITION. */
static bool invert_at_target(Job *job, double *shrinkage)
{
    if (!find_eigenvalues(job))
        return false;
    const double excess = fmax(0, job->greatest - TARGET_CONDITION * job->least);
    *shrinkage = excess / (excess + TARGET_CONDITION - 1);
    return hermitian_invert(job->task, job->matrix, *shrinkage, job->inverse) ||
           TASK_FAIL(job->task,
                     "the matrix has no inverse even with a shrinkage of %.3g; give a "
                     "larger --shrink",
                     *shrinkage);
}

static bool precedes(const Hermitian *inverse, size_t a, size_t b)
{
    const double left = *hermitian_at(inverse, a, a), right = *hermitian_at(inverse, b, b);
    return left > right || (left == right && a < b);
}

/* The inverse's diagonal is largest for the columns that the others predict best. */
static bool name_dependent(const Job *job, Text *text)
{
    const Hermitian *inverse = job->inverse;
    const size_t n = inverse->n;
    double bar = 0;
    for (size_t named = 0, last = n; named < MOST_NAMED; named++) {
        size_t next = n;
        for (size_t a = 0; a < n; a++)
            if ((last == n || precedes(inverse, last, a)) &&
                (next == n || precedes(inverse, a, next)))
                next = a;
        if (next == n || *hermitian_at(inverse, next, next) < bar)
            break;
        if (named == 0)
            bar = NAMED_SHARE * *hermitian_at(inverse, next, next);
        text_format(text, "%s%s", named ? ", " : "", job->request->names->items[next]);
        last = next;
    }
    return text_complete(job->task, text);
}

static void describe_defect(const Job *job, char reason[REASON_SIZE])
{
    if (job->least < -EIGENVALUE_TOLERANCE * job->greatest * TARGET_CONDITION)
        snprintf(reason, REASON_SIZE,
                 "the matrix has a negative eigenvalue (%.2g), as rounding or missing values cause",
                 job->least);
    else if (job->inverted && job->greatest < SINGULAR_CONDITION * job->least)
        snprintf(reason, REASON_SIZE, "the matrix is nearly singular (condition number %.2g)",
                 job->greatest / job->least);
    else
        snprintf(reason, REASON_SIZE, "some columns are combinations of others");
}

static bool refuse_request(Job *job)
{
    double enough;
    char reason[REASON_SIZE];
    Text dependent = {0};
    if (invert_at_target(job, &enough) && name_dependent(job, &dependent)) {
        describe_defect(job, reason);
        task_report(job->task, FAILURE_INPUT,
                    "there are no partial values with --shrink %g: %s; the most nearly dependent "
                    "columns are %s; --drop some, or use --shrink auto or %.3g",
                    job->request->requested, reason, dependent.bytes, enough);
    }
    text_free(&dependent);
    return false;
}

static bool invert_as_requested(Job *job, Notes *notes)
{
    const double shrinkage = job->request->requested;
    if (shrinkage > 0)
        return hermitian_invert(job->task, job->matrix, shrinkage, job->inverse)
                   ? notes_add(job->task, notes,
                               "the matrix is shrunk by %g before inversion, as --shrink asks",
                               shrinkage)
                   : refuse_request(job);
    return invert_within(job, SINGULAR_CONDITION) || refuse_request(job);
}

static bool note_shrinkage(const Job *job, double shrinkage, bool estimated, Notes *notes)
{
    char reason[REASON_SIZE];
    if (shrinkage_for_few(job->request->samples, job->matrix->n))
        snprintf(reason, sizeof reason, "%.0f observations are few for %zu nodes",
                 job->request->samples, job->matrix->n);
    else
        describe_defect(job, reason);
    if (shrinkage == 1)
        return notes_add(job->task, notes,
                         "%s, and the correlations are no larger than noise, so the matrix is "
                         "shrunk by 1 and no partial value remains; --shrink overrides this",
                         reason);
    Text dependent = {0};
    const bool ok =
        name_dependent(job, &dependent) &&
        notes_add(job->task, notes,
                  "%s, so the matrix is shrunk by %.3g before inversion (%s); the most nearly "
                  "dependent columns are %s; --shrink overrides this",
                  reason, shrinkage,
                  estimated ? "Schäfer and Strimmer's estimate" : "for a condition number of 100",
                  dependent.bytes);
    text_free(&dependent);
    return ok;
}

bool shrinkage_invert(Task *task, const Hermitian *matrix, const ShrinkageRequest *request,
                      Hermitian *inverse, double *shrinkage, Notes *notes)
{
    Job job = {task, matrix, request, inverse, false, NAN, NAN};
    *shrinkage = isnan(request->requested) ? 0 : request->requested;
    if (!task_progress(task, "inverting", -1))
        return false;
    if (!isnan(request->requested))
        return invert_as_requested(&job, notes);
    const bool few = shrinkage_for_few(request->samples, matrix->n);
    if (!(few && request->columns) && invert_within(&job, few ? TARGET_CONDITION : WORST_CONDITION))
        return true;
    if (request->columns && !estimate_shrinkage(task, request->columns, matrix, shrinkage))
        return false;
    const bool estimated =
        *shrinkage >= LEAST_ESTIMATE && hermitian_invert(task, matrix, *shrinkage, inverse);
    return task_alive(task) && (estimated || invert_at_target(&job, shrinkage)) &&
           (*shrinkage == 0 || note_shrinkage(&job, *shrinkage, estimated, notes));
}
