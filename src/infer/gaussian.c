/* With I - R = U'U, the rows are U^-1 times white noise. Nodes are eliminated from the last to the
 * first, since those of trees, rings, grids and grown networks then keep few neighbours: these are
 * done link by link, and LAPACK takes whatever has filled in. The factor is the same wherever that
 * hand-over falls, so the data change smoothly with the weights. */
#include "linklens/infer/gaussian.h"

#include "linklens/base/blas.h"
#include "linklens/base/memory.h"
#include "linklens/base/vector.h"
#include "linklens/infer/noise.h"
#include "linklens/infer/queue.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>

enum { DENSE_SHARE = 8, STRETCH = 256 }; /* a row is dense with a DENSE_SHARE-th of it filled */

/* Position k is node n - 1 - k. */
typedef struct {
    Task *task;
    const Simulation *simulation;
    size_t n, rows;
    double *values;
    double *factor;  /* U */
    size_t sparse;   /* the positions before this were eliminated link by link */
    size_t *offsets; /* of each one's later neighbours */
    uint32_t *later;
    size_t capacity;
} Job;

static bool refuse_weights(Task *task)
{
    return TASK_FAIL(task, "the weights are too strong to simulate; lower --strength");
}

static bool list_neighbours(Job *job, size_t k)
{
    size_t end = job->offsets[k];
    if (!memory_reserve(job->task, &job->later, &job->capacity, end + job->n, sizeof(uint32_t)))
        return false;
    for (size_t j = k + 1; j < job->n; j++)
        if (job->factor[k * job->n + j] != 0)
            job->later[end++] = (uint32_t)j;
    job->offsets[k + 1] = end;
    return true;
}

static bool eliminate(const Job *job, size_t k)
{
    double *row = job->factor + k * job->n;
    const size_t start = job->offsets[k], end = job->offsets[k + 1];
    if (!(row[k] > 0))
        return refuse_weights(job->task);
    row[k] = sqrt(row[k]);
    for (size_t at = start; at < end; at++)
        row[job->later[at]] /= row[k];
    for (size_t at = start; at < end; at++) {
        double *other = job->factor + job->later[at] * job->n;
        const double weight = row[job->later[at]];
        for (size_t next = at; next < end; next++)
            other[job->later[next]] -= weight * row[job->later[next]];
    }
    return task_progress(job->task, "factorising", (double)k / (double)job->n);
}

static bool factorise(Job *job, const Network *network)
{
    const size_t n = job->n;
    for (size_t k = 0; k < n; k++)
        job->factor[k * n + k] = 1;
    for (size_t at = 0; at < network->count; at++) {
        const Link link = network->links[at];
        job->factor[(n - 1 - link.b) * n + n - 1 - link.a] = -link.weight;
    }
    for (size_t k = 0; k < n; job->sparse = ++k) {
        if (!list_neighbours(job, k))
            return false;
        if (DENSE_SHARE * (job->offsets[k + 1] - job->offsets[k]) > n - k)
            break;
        if (!eliminate(job, k))
            return false;
    }
    const lapack_int dense = (lapack_int)(n - job->sparse);
    const bool widened = blas_widen(job->task, (double)dense * dense * dense / 3);
    const bool definite =
        dense == 0 || LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'L', dense,
                                          job->factor + job->sparse * (n + 1), (lapack_int)n) == 0;
    blas_narrow(widened);
    return definite || refuse_weights(job->task);
}

/* One filter for all columns commutes with mixing them, so it is applied to the noise. */
static void draw_noise(Task *task, Queue *queue, void *context)
{
    (void)task;
    const Job *job = context;
    const double memory = job->simulation->memory, fresh = sqrt(1 - memory * memory);
    for (size_t k; queue_next(queue, &k);) {
        double *values = job->values + k * job->rows;
        Random random = random_seeded(job->simulation->seed, STREAM_NOISE, job->n - 1 - k);
        noise_fill(&random, job->rows, values);
        for (size_t t = 1; job->simulation->dynamics == DYNAMICS_AR && t < job->rows; t++)
            values[t] = memory * values[t - 1] + fresh * values[t];
    }
}

static void mix_stretch(const Job *job, double *values, blasint count)
{
    const size_t n = job->n, rows = job->rows;
    if (job->sparse < n)
        cblas_dtrsm(CblasRowMajor, CblasLeft, CblasUpper, CblasNoTrans, CblasNonUnit,
                    (blasint)(n - job->sparse), count, 1, job->factor + job->sparse * (n + 1),
                    (blasint)n, values + job->sparse * rows, (blasint)rows);
    for (size_t k = job->sparse; k-- > 0;) {
        const double *row = job->factor + k * n;
        for (size_t at = job->offsets[k]; at < job->offsets[k + 1]; at++)
            cblas_daxpy(count, -row[job->later[at]], values + job->later[at] * rows, 1,
                        values + k * rows, 1);
        cblas_dscal(count, 1 / row[k], values + k * rows, 1);
    }
    for (size_t k = 0; k < n / 2; k++)
        cblas_dswap(count, values + k * rows, 1, values + (n - 1 - k) * rows, 1);
}

static void mix(Task *task, Queue *queue, void *context)
{
    (void)task;
    const Job *job = context;
    const unsigned mode = vector_flush_denormals();
    for (size_t stretch; queue_next(queue, &stretch);) {
        const size_t first = stretch * STRETCH, left = job->rows - first;
        mix_stretch(job, job->values + first, (blasint)(left < STRETCH ? left : STRETCH));
    }
    vector_restore_denormals(mode);
}

bool gaussian_simulate(Task *task, const Network *network, const Simulation *simulation,
                       const Observations *observations)
{
    const size_t n = network->nodes, rows = observations->rows;
    Job job = {.task = task, .simulation = simulation, .n = n, .rows = rows};
    job.values = observations->values;
    job.factor = memory_zeroed(task, n * n, sizeof *job.factor);
    job.offsets = memory_zeroed(task, n + 1, sizeof *job.offsets);
    const unsigned mode = vector_flush_denormals();
    const bool factorised = job.factor && job.offsets && factorise(&job, network);
    vector_restore_denormals(mode);
    const bool ok = factorised && queue_run(task, "drawing noise", n, draw_noise, &job) &&
                    queue_run(task, "simulating", (rows + STRETCH - 1) / STRETCH, mix, &job);
    free(job.factor);
    free(job.offsets);
    free(job.later);
    return ok;
}
