/* For x = c + is, with A = c's and G = (c + s)'(c + s), the real part of the result is G - A - A'
 * and the imaginary part A' - A: three real products' work where zherk does four. */
#include "linklens/infer/gram.h"

#include "linklens/base/blas.h"
#include "linklens/base/memory.h"
#include "linklens/base/pool.h"

#include <cblas.h>

enum {
    PIECE = 256,
    STAGGER = 8,           /* keeps the vectors in different cache sets */
    MOST_SHARE_NODES = 512 /* beyond, a sum for each thread costs too much memory */
};

typedef struct {
    Task *task;
    GramVectors vectors;
    size_t n, parts;
    size_t piece, pitch;
    size_t shares;                /* each sums its own stretch of the vectors */
    bool shows_progress;          /* not as one item of a longer loop */
    double *sums[POOL_MAX_LANES]; /* G, then A */
} Job;

static void add_piece(const Job *job, size_t count, double *real, const double *imaginary,
                      double keep, double *sums)
{
    const blasint n = (blasint)job->n, length = (blasint)count, pitch = (blasint)job->pitch;
    if (imaginary) {
        cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, n, n, length, 1, real, pitch,
                    imaginary, pitch, keep, sums + job->n * job->n, n);
        for (size_t a = 0; a < job->n; a++)
            cblas_daxpy(length, 1, imaginary + a * job->pitch, 1, real + a * job->pitch, 1);
    }
    cblas_dsyrk(CblasRowMajor, CblasUpper, CblasNoTrans, n, length, 1, real, pitch, keep, sums, n);
}

static size_t piece_count(const Job *job)
{
    return (job->vectors.length + job->piece - 1) / job->piece;
}

/* Whole units: at least one, and few enough to give every lane some. */
static size_t piece_length(const GramVectors *vectors, size_t lanes)
{
    if (!vectors->unit)
        return PIECE;
    const size_t most = vectors->length / lanes < PIECE ? vectors->length / lanes : PIECE;
    return most > vectors->unit ? most - most % vectors->unit : vectors->unit;
}

static void sum_share(void *context, size_t share, unsigned lane)
{
    (void)lane;
    const Job *job = context;
    const GramVectors *vectors = &job->vectors;
    const size_t pieces = piece_count(job);
    const void *own = (const char *)vectors->context + share * vectors->context_size;
    double *real = memory_aligned(job->task, job->parts * job->n * job->pitch, sizeof *real);
    if (!real)
        return;
    double *imaginary = job->parts == 2 ? real + job->n * job->pitch : NULL;
    for (size_t piece = share; piece < pieces && task_alive(job->task); piece += job->shares) {
        if (job->shows_progress)
            task_progress(job->task, "correlating", (double)piece / (double)pieces);
        const size_t first = piece * job->piece;
        const size_t count =
            vectors->length - first < job->piece ? vectors->length - first : job->piece;
        for (size_t a = 0; a < job->n; a++)
            vectors->fill(own, a, first, count, real + a * job->pitch,
                          imaginary ? imaginary + a * job->pitch : NULL);
        add_piece(job, count, real, imaginary, piece == share ? 0 : 1, job->sums[share]);
    }
    free(real);
}

static void merge_shares(const Job *job)
{
    const size_t n = job->n;
    for (size_t share = 1; share < job->shares; share++)
        for (size_t row = 0; row < job->parts * n; row++) {
            const size_t start = row < n ? row : 0;
            cblas_daxpy((blasint)(n - start), 1, job->sums[share] + row * n + start, 1,
                        job->sums[0] + row * n + start, 1);
        }
}

static void assemble_complex(const double *sums, const Hermitian *matrix)
{
    const size_t n = matrix->n;
    const double *cross = sums + n * n;
    for (size_t a = 0; a < n; a++)
        for (size_t b = a; b < n; b++) {
            double *entry = hermitian_at(matrix, a, b);
            entry[0] = sums[a * n + b] - cross[a * n + b] - cross[b * n + a];
            entry[1] = cross[b * n + a] - cross[a * n + b];
        }
}

bool gram_products(Task *task, GramVectors vectors, Hermitian *matrix)
{
    const size_t n = matrix->n, lanes = pool_lanes(task->pool);
    const size_t piece = piece_length(&vectors, lanes),
                 pitch = (piece + 2 * STAGGER - 1) / STAGGER * STAGGER;
    Job job = {task, vectors, n, matrix->parts, piece, pitch, 1, lanes > 1, {matrix->values}};
    const size_t pieces = piece_count(&job);
    if (n <= MOST_SHARE_NODES)
        job.shares = lanes < pieces ? lanes : pieces;
    const size_t first_owned = matrix->parts == 1;
    for (size_t share = first_owned; share < job.shares; share++)
        job.sums[share] = memory_aligned(task, job.parts * n * n, sizeof(double));
    if (job.shares > 1) {
        pool_run(task->pool, job.shares, sum_share, &job);
    } else {
        const bool widened = blas_widen(task, (double)(n * n) * (double)vectors.length);
        sum_share(&job, 0, 0);
        blas_narrow(widened);
    }
    const bool ok = task_alive(task);
    if (ok)
        merge_shares(&job);
    if (ok && matrix->parts == 2)
        assemble_complex(job.sums[0], matrix);
    for (size_t share = first_owned; share < job.shares; share++)
        free(job.sums[share]);
    return ok;
}

bool gram_normalised(Task *task, GramVectors vectors, Hermitian *matrix)
{
    return gram_products(task, vectors, matrix) && hermitian_normalise(task, matrix);
}
