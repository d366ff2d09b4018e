#include "linklens/infer/pipeline.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/infer/draws.h"
#include "linklens/infer/estimate_detail.h"
#include "linklens/infer/surrogates.h"
#include "linklens/model/select.h"

/* Where the estimate's own partial values would be nearly all zero, and rank nothing. */
static const double STAND_IN_SHRINKAGE = 0.5;

typedef struct {
    const Estimate *estimate;
    PipelineRank rank;
    DrawPlan draw;
} Pipeline;

static bool draw_matrix(Task *task, const Pipeline *pipeline, Random *random, Hermitian *matrix)
{
    const Estimate *estimate = pipeline->estimate;
    if (pipeline->rank != PIPELINE_PARTIAL)
        return surrogates_draw(task, pipeline->draw.context, random, matrix);
    const bool ranks = isnan(estimate->penalty) && estimate->shrinkage < 1;
    return draws_partial(task, &pipeline->draw, ranks ? estimate->shrinkage : STAND_IN_SHRINKAGE,
                         random, matrix);
}

/* Never negative, as selection needs. */
static double strength_of(const Hermitian *matrix, PipelineRank rank, size_t a, size_t b)
{
    const double value = hermitian_value(matrix, a, b);
    return rank == PIPELINE_POSITIVE ? 1 + value : fabs(value);
}

/* Pairs tied at the cut fill whatever places the stronger ones leave. */
static bool list_strongest(Task *task, const Hermitian *matrix, PipelineRank rank, size_t count,
                           double *strengths, Edge *edges)
{
    const uint32_t n = (uint32_t)matrix->n;
    for (size_t a = 0, pair = 0; a < n; a++)
        for (size_t b = a + 1; b < n; b++)
            strengths[pair++] = strength_of(matrix, rank, a, b);
    const double cut = select_largest(strengths, pair_count(n), count, strengths);
    size_t above = 0, tied = 0;
    for (uint32_t a = 0; a < n; a++)
        for (uint32_t b = a + 1; b < n; b++) {
            const double strength = strength_of(matrix, rank, a, b);
            if (strength < cut || (strength == cut && above + tied >= count))
                continue;
            const size_t at = strength > cut ? above++ : count - ++tied;
            strengths[at] = strength;
            edges[at] = (Edge){a, b};
        }
    return select_sort(task, strengths, edges, count);
}

static bool make_null(Task *task, void *context, Random *random, size_t count, Edge *edges)
{
    const Pipeline *pipeline = context;
    const MeasurePlan *plan = &pipeline->estimate->detail->plan;
    if (count == 0)
        return true;
    Hermitian matrix;
    double *strengths = memory_aligned(task, pair_count(plan->columns), sizeof *strengths);
    const bool ok = hermitian_create(task, plan->columns, plan->method->parts, &matrix) &&
                    strengths && draw_matrix(task, pipeline, random, &matrix) &&
                    list_strongest(task, &matrix, pipeline->rank, count, strengths, edges);
    free(matrix.values);
    free(strengths);
    return ok;
}

bool pipeline_nulls(Task *task, const Observations *observations, const Estimate *estimate,
                    PipelineRank rank, const NullPlan *plan, NullStats *stats)
{
    if (!estimate_check_rows(task, estimate, observations, "--null pipeline"))
        return false;
    const Series series = {observations, estimate->detail->scalings};
    Surrogates *surrogates =
        surrogates_create(task, &estimate->detail->plan, &series, SURROGATE_PHASES);
    Pipeline pipeline = {estimate, rank, {.resample = surrogates_draw, .context = surrogates}};
    const bool ok = surrogates && nulls_measure(task, plan, make_null, &pipeline, stats);
    surrogates_destroy(surrogates);
    return ok;
}
