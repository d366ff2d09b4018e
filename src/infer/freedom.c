#include "linklens/infer/freedom.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/infer/coherence.h"
#include "linklens/infer/estimate_detail.h"
#include "linklens/infer/rows.h"

#include <cblas.h>

enum { BAND = 32 }; /* rows of inner products at a time */

bool freedom_create(Task *task, const Estimate *estimate, const Series *series, Freedom *freedom)
{
    const MeasurePlan *plan = &estimate->detail->plan;
    *freedom = (Freedom){.kind = LAW_STUDENT, .nodes = estimate->nodes};
    if (plan->method->usual_test == USUAL_COHERENCE_TEST) {
        freedom->kind = LAW_COHERENCE;
        freedom->budget = coherence_budget(plan);
        freedom->length = plan->count;
        freedom->profiles = memory_copy(task, estimate->detail->profiles,
                                        plan->columns * plan->count, sizeof(double));
    } else if (plan->method->usual_test == USUAL_T_TEST && !isnan(estimate->samples)) {
        freedom->budget = estimate->samples;
        if (series)
            freedom->profiles = rows_profiles(task, series, &freedom->length);
    }
    return task_alive(task);
}

/* Spectra that do not overlap at all leave a huge number, not an infinite one. */
static double freedom_at(const Freedom *freedom, double overlap, size_t given)
{
    if (freedom->kind == LAW_STUDENT)
        return (freedom->budget - 2 - (double)given) / (overlap > 0 ? 1 + overlap : 1);
    return freedom->budget / fmax(overlap, 1e-9) - 1 - (double)given;
}

double freedom_of_pair(const Freedom *freedom, size_t a, size_t b, size_t given)
{
    const size_t length = freedom->length;
    const double overlap = length ? cblas_ddot((blasint)length, freedom->profiles + a * length, 1,
                                               freedom->profiles + b * length, 1)
                                  : 0;
    return freedom_at(freedom, overlap, given);
}

bool freedom_law(Task *task, const Freedom *freedom, Law *law)
{
    const size_t n = freedom->nodes;
    const blasint length = (blasint)freedom->length;
    law->kind = freedom->kind;
    law->weight = freedom_at(freedom, 0, n - 2);
    if (length == 0)
        return true;
    double *overlaps = memory_aligned(task, BAND * n, sizeof *overlaps);
    double *weights = overlaps ? memory_aligned(task, pair_count(n), sizeof *weights) : NULL;
    for (size_t first = 0, pair = 0; weights && first < n; first += BAND) {
        const size_t width = n - first, height = width < BAND ? width : BAND;
        const double *profiles = freedom->profiles + first * freedom->length;
        cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (blasint)height, (blasint)width,
                    length, 1, profiles, length, profiles, length, 0, overlaps, (blasint)width);
        for (size_t a = 0; a < height; a++)
            for (size_t b = a + 1; b < width; b++)
                weights[pair++] = freedom_at(freedom, overlaps[a * width + b], n - 2);
    }
    free(overlaps);
    return law_adopt_weights(law, pair_count(n), weights);
}
