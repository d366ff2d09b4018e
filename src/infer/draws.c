#include "linklens/infer/draws.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/base/vector.h"
#include "linklens/infer/estimate_detail.h"
#include "linklens/infer/glasso.h"
#include "linklens/infer/queue.h"

enum { MOST_ATTEMPTS = 50 };

/* A larger entry in the inverse means that only rounding kept the resample from being singular. */
static const double LARGEST_INFLATION = 1e12;

typedef struct {
    const Estimate *estimate;
    const DrawPlan *plan;
    const Draws *draws;
} Job;

static bool invert_soundly(Task *task, double shrinkage, Hermitian *matrix)
{
    bool sound = hermitian_invert(task, matrix, shrinkage, matrix);
    for (size_t a = 0; sound && a < matrix->n; a++)
        sound = *hermitian_at(matrix, a, a) < LARGEST_INFLATION;
    return sound;
}

bool draws_partial(Task *task, const DrawPlan *plan, double shrinkage, Random *random,
                   Hermitian *matrix)
{
    for (size_t attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        if (!plan->resample(task, plan->context, random, matrix))
            return false;
        if (invert_soundly(task, shrinkage, matrix))
            return hermitian_to_partial(task, matrix);
    }
    return TASK_FAIL(task,
                     "resamples have too few distinct rows to give partial values for %zu columns; "
                     "give a --shrink such as 0.05, or --drop columns",
                     matrix->n);
}

static bool draw_once(Task *task, const Job *job, size_t index, Hermitian *matrix)
{
    const Estimate *estimate = job->estimate;
    const DrawPlan *plan = job->plan;
    Random random = random_seeded(plan->seed, plan->stream, index);
    if (isnan(estimate->penalty))
        return draws_partial(task, plan, estimate->shrinkage, &random, matrix);
    if (!plan->resample(task, plan->context, &random, matrix))
        return false;
    matrix_mirror(matrix->n, matrix->values);
    return glasso_fit(task, matrix, estimate->shrinkage, estimate->penalty, matrix);
}

VECTOR_INLINE int16_t in_steps(double steps)
{
    const double size = fabs(steps) + 0.5, raised = size > 1 ? size : 1;
    const double capped = raised < INT16_MAX ? raised : INT16_MAX;
    return (int16_t)copysign(steps == 0 ? 0 : capped, steps);
}

VECTOR_CLONES static void draws_store(const Hermitian *partial, double per_step,
                                      int16_t *restrict out)
{
    for (size_t a = 0; a + 1 < partial->n; a++) {
        const double *row = hermitian_at(partial, a, a + 1);
        const size_t count = partial->n - a - 1;
        if (partial->parts == 1)
            for (size_t k = 0; k < count; k++)
                out[k] = in_steps(per_step * row[k]);
        else
            for (size_t k = 0; k < count; k++)
                out[k] = in_steps(per_step * hermitian_value(partial, a, a + 1 + k));
        out += count;
    }
}

static void draw_some(Task *task, Queue *queue, void *context)
{
    const Job *job = context;
    const Draws *draws = job->draws;
    Hermitian matrix;
    if (!hermitian_create(task, job->estimate->nodes, job->estimate->detail->plan.method->parts,
                          &matrix))
        return;
    for (size_t index; queue_next(queue, &index) && draw_once(task, job, index, &matrix);)
        draws_store(&matrix, 1 / draws->step, draws->values + index * draws->pairs);
    free(matrix.values);
}

bool draws_make(Task *task, const Estimate *estimate, const DrawPlan *plan, Draws *draws)
{
    const double largest = estimate->shrinkage < 1 ? 1 - estimate->shrinkage : 1;
    *draws = (Draws){plan->count, pair_count(estimate->nodes), largest / INT16_MAX, NULL};
    if (!memory_fits(task, (double)draws->count * (double)draws->pairs * sizeof(int16_t),
                     "so many --resamples"))
        return false;
    draws->values = memory_aligned(task, draws->count * draws->pairs, sizeof(int16_t));
    Job job = {estimate, plan, draws};
    return draws->values && queue_run(task, plan->stage, plan->count, draw_some, &job);
}
