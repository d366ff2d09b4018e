/* Block coordinate descent on W, the inverse of P (Friedman, Hastie and Tibshirani 2008): each
 * node in turn is regressed on the others by a lasso. The path runs from the largest penalty down,
 * each fit starting from the last, and stops once no denser network can win. */
#include "linklens/infer/glasso.h"

#include "linklens/base/blas.h"
#include "linklens/base/memory.h"
#include "linklens/base/random.h"
#include "linklens/base/vector.h"

#include <lapacke.h>
#include <string.h>

enum { PENALTIES = 100, MOST_SWEEPS = 10000, MOST_PASSES = 1000, LANES = 8 };

static const double LEAST_SHARE = 0.01; /* of the largest penalty */
static const double EBIC_GAMMA = 0.5;
static const double PATH_TOLERANCE = 1e-6, FINAL_TOLERANCE = 1e-10, RESAMPLE_TOLERANCE = 1e-5;
static const double LINKS_THAT_STAY = 0.9; /* a few links leave as the penalty falls */

typedef struct {
    Task *task;
    size_t n, pitch; /* rows are padded to whole vectors */
    const double *correlation;
    double kept; /* 1 - shrinkage */
    double penalty;
    double *covariance;   /* W */
    double *coefficients; /* row j: the regression of node j on the others */
    double *fitted;       /* W times the current row of coefficients */
    uint32_t *active;
} Lasso;

typedef double Lanes __attribute__((vector_size(LANES * sizeof(double)), may_alias));

VECTOR_INLINE void add_multiple(size_t pitch, double factor, const double *row, double *sum)
{
    for (size_t at = 0; at < pitch; at += LANES)
        *(Lanes *)(sum + at) += factor * *(const Lanes *)(row + at);
}

/* Minimises over coefficient k of node j, and returns how far it moved. */
VECTOR_INLINE double update(const Lasso *lasso, size_t j, size_t k)
{
    double *coefficient = &lasso->coefficients[j * lasso->pitch + k];
    const double free_value =
        lasso->kept * lasso->correlation[j * lasso->n + k] - lasso->fitted[k] + *coefficient;
    const double size = fabs(free_value) - lasso->penalty;
    const double value = size > 0 ? copysign(size, free_value) : 0, move = value - *coefficient;
    if (move != 0) {
        *coefficient = value;
        add_multiple(lasso->pitch, move, lasso->covariance + k * lasso->pitch, lasso->fitted);
    }
    return fabs(move);
}

VECTOR_INLINE double larger(double a, double b)
{
    return a > b ? a : b;
}

/* Solves node j's lasso, stores its row and column of W, and returns their largest change. */
VECTOR_CLONES static double glasso_regress(const Lasso *lasso, size_t j, double tolerance)
{
    const size_t n = lasso->n, pitch = lasso->pitch;
    const double *coefficients = lasso->coefficients + j * pitch;
    Random random = random_seeded(j, STREAM_START, 0);
    memset(lasso->fitted, 0, pitch * sizeof(double));
    for (size_t k = 0; k < n; k++)
        if (coefficients[k] != 0)
            add_multiple(pitch, coefficients[k], lasso->covariance + k * pitch, lasso->fitted);
    for (size_t passes = 0; passes < MOST_PASSES; passes++) {
        size_t count = 0;
        double moved = 0;
        for (size_t k = 0; k < n; k++) {
            const double slope = lasso->kept * lasso->correlation[j * n + k] - lasso->fitted[k];
            if (k != j && (coefficients[k] != 0 || fabs(slope) > lasso->penalty)) {
                moved = larger(moved, update(lasso, j, k));
                lasso->active[count++] = (uint32_t)k;
            }
        }
        if (moved <= tolerance)
            break;
        for (; moved > tolerance && passes < MOST_PASSES; passes++) {
            moved = 0;
            for (size_t left = count; left > 0; left--) {
                const size_t pick = random_below(&random, left);
                const uint32_t k = lasso->active[pick];
                lasso->active[pick] = lasso->active[left - 1];
                lasso->active[left - 1] = k;
                moved = larger(moved, update(lasso, j, k));
            }
        }
    }
    double change = 0, *row = lasso->covariance + j * pitch;
    lasso->fitted[j] = 1;
    for (size_t k = 0; k < n; k++) {
        change = larger(change, fabs(lasso->fitted[k] - row[k]));
        row[k] = lasso->covariance[k * pitch + j] = lasso->fitted[k];
    }
    return change;
}

/* W must stay positive definite and within the penalty of S. A mean of W and S does both. */
static void set_penalty(Lasso *lasso, double penalty)
{
    const double share = fmin(1, penalty / lasso->penalty);
    for (size_t a = 0; a < lasso->n; a++) {
        double *row = lasso->covariance + a * lasso->pitch;
        for (size_t b = 0; b < lasso->n; b++)
            row[b] =
                share * row[b] + (1 - share) * lasso->kept * lasso->correlation[a * lasso->n + b];
        row[a] = 1;
    }
    lasso->penalty = penalty;
}

/* Early sweeps solve their lassos only a little better than W is yet known. */
static bool solve(Lasso *lasso, double penalty, double tolerance)
{
    set_penalty(lasso, penalty);
    double change = 0.01 * penalty;
    for (size_t sweep = 0; sweep < MOST_SWEEPS && isfinite(change); sweep++) {
        const double inner = 0.1 * fmax(tolerance, fmin(change, 0.01 * penalty));
        change = 0;
        for (size_t j = 0; j < lasso->n && task_alive(lasso->task); j++)
            change = larger(glasso_regress(lasso, j, inner), change);
        if (change <= tolerance && inner <= tolerance)
            return task_alive(lasso->task);
    }
    return TASK_FAIL(lasso->task,
                     "the graphical lasso does not settle at a penalty of %.3g; give a --shrink or "
                     "use --estimator inverse",
                     penalty);
}

/* Starts at the empty network, and the least penalty that gives it. */
static bool lasso_create(Task *task, const Hermitian *correlation, double shrinkage, Lasso *lasso)
{
    const size_t n = correlation->n, pitch = (n + LANES - 1) / LANES * LANES;
    *lasso = (Lasso){task, n, pitch, correlation->values, 1 - shrinkage, .penalty = 0};
    lasso->covariance = memory_aligned(task, (2 * n + 1) * pitch, sizeof(double));
    lasso->active = memory_zeroed(task, n, sizeof *lasso->active);
    if (!lasso->covariance || !lasso->active)
        return false;
    memset(lasso->covariance, 0, (2 * n + 1) * pitch * sizeof(double));
    lasso->coefficients = lasso->covariance + n * pitch;
    lasso->fitted = lasso->coefficients + n * pitch;
    for (size_t a = 0; a < n; a++) {
        lasso->covariance[a * pitch + a] = 1;
        for (size_t b = a + 1; b < n; b++)
            lasso->penalty =
                larger(lasso->penalty, lasso->kept * fabs(*hermitian_at(correlation, a, b)));
    }
    return true;
}

static void lasso_free(Lasso *lasso)
{
    free(lasso->covariance);
    free(lasso->active);
}

/* Destroys the matrix. Minus infinity unless it is positive definite. */
static double log_determinant(Task *task, const Hermitian *matrix)
{
    const lapack_int n = (lapack_int)matrix->n;
    const bool widened = blas_widen(task, (double)n * n * n / 3);
    const bool definite = LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'L', n, matrix->values, n) == 0;
    blas_narrow(widened);
    double sum = definite ? 0 : -INFINITY;
    for (size_t a = 0; definite && a < matrix->n; a++)
        sum += 2 * log(*hermitian_at(matrix, a, a));
    return sum;
}

static double shrunk_log_determinant(Task *task, const Hermitian *correlation, double shrinkage,
                                     Hermitian *scratch)
{
    hermitian_shrink(correlation, shrinkage, scratch);
    return log_determinant(task, scratch);
}

/* Of a W that is within every penalty of the path. The best W has a larger one. */
static double feasible_log_determinant(Task *task, const Hermitian *correlation, double shrinkage,
                                       Hermitian *scratch)
{
    return shrunk_log_determinant(task, correlation, 1 - (1 - shrinkage) * (1 - LEAST_SHARE),
                                  scratch);
}

bool glasso_can_fit(Task *task, const Hermitian *correlation, double shrinkage, Hermitian *scratch)
{
    return isfinite(feasible_log_determinant(task, correlation, shrinkage, scratch));
}

/* 1 / P_jj, the variance that node j's regression leaves. */
static double residual_variance(const Lasso *lasso, size_t j)
{
    double variance = 1;
    for (size_t k = j * lasso->pitch; k < j * lasso->pitch + lasso->n; k++)
        variance -= lasso->covariance[k] * lasso->coefficients[k];
    return variance;
}

/* -log det P + tr(SP), where at the optimum tr(SP) = N - penalty * sum |P_ab|. */
static double measure_loss(const Lasso *lasso, Hermitian *scratch, size_t *links)
{
    const size_t n = lasso->n, pitch = lasso->pitch;
    double penalised = 0;
    *links = 0;
    for (size_t a = 0; a < n; a++) {
        const double *row = lasso->coefficients + a * pitch;
        double sum = 0;
        for (size_t b = 0; b < n; b++) {
            sum += fabs(row[b]);
            *links += b > a && row[b] != 0;
        }
        penalised += sum / residual_variance(lasso, a);
        memcpy(hermitian_at(scratch, a, 0), lasso->covariance + a * pitch, n * sizeof(double));
    }
    return log_determinant(lasso->task, scratch) + (double)n - lasso->penalty * penalised;
}

/* R_ab is the geometric mean of the two regression coefficients. */
static void write_partial(const Lasso *lasso, const Hermitian *partial)
{
    for (size_t a = 0; a < lasso->n; a++)
        for (size_t b = a; b < lasso->n; b++) {
            const double there = lasso->coefficients[a * lasso->pitch + b];
            const double product = there * lasso->coefficients[b * lasso->pitch + a];
            *hermitian_at(partial, a, b) = product > 0 ? copysign(sqrt(product), there) : 0;
        }
}

static bool walk_path(Lasso *lasso, double samples, double least_loss, Hermitian *scratch,
                      double *chosen)
{
    const double largest = lasso->penalty;
    const double link_cost = log(samples) + 4 * EBIC_GAMMA * log((double)lasso->n);
    double best = samples * (double)lasso->n;
    *chosen = largest;
    for (size_t step = 1; step < PENALTIES && largest > 0; step++) {
        const double along = (double)step / (PENALTIES - 1);
        if (!task_progress(lasso->task, "graphical lasso", along) ||
            !solve(lasso, largest * pow(LEAST_SHARE, along), PATH_TOLERANCE))
            return false;
        size_t links;
        const double loss = measure_loss(lasso, scratch, &links);
        const double cost = link_cost * (double)links, criterion = samples * loss + cost;
        if (isfinite(criterion) && criterion < best) {
            best = criterion;
            *chosen = lasso->penalty;
        }
        if (samples * least_loss + LINKS_THAT_STAY * cost > best)
            break;
    }
    return true;
}

bool glasso_select(Task *task, const Hermitian *correlation, double shrinkage, double samples,
                   Hermitian *partial, double *penalty)
{
    const double saturated = shrunk_log_determinant(task, correlation, shrinkage, partial);
    const double least_loss = fmax(saturated + (double)correlation->n,
                                   feasible_log_determinant(task, correlation, shrinkage, partial));
    Lasso lasso;
    const bool ok = lasso_create(task, correlation, shrinkage, &lasso) &&
                    walk_path(&lasso, samples, least_loss, partial, penalty) &&
                    solve(&lasso, *penalty, FINAL_TOLERANCE);
    if (ok)
        write_partial(&lasso, partial);
    lasso_free(&lasso);
    return ok;
}

bool glasso_fit(Task *task, const Hermitian *correlation, double shrinkage, double penalty,
                Hermitian *partial)
{
    Lasso lasso;
    const bool ok = lasso_create(task, correlation, shrinkage, &lasso) &&
                    solve(&lasso, penalty, RESAMPLE_TOLERANCE);
    if (ok)
        write_partial(&lasso, partial);
    lasso_free(&lasso);
    return ok;
}
