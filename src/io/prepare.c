#include "linklens/io/prepare.h"

#include "linklens/base/memory.h"
#include "linklens/io/reading.h"

#include <math.h>
#include <string.h>

const char *const STEP_NAMES[] = {"log", "diff", "returns", "detrend", "ranks", NULL};

bool prepare_parse(Task *task, const char *list, Recipe *recipe)
{
    *recipe = (Recipe){0};
    for (Span word = {list, list}; list && *(word.start = word.end + strspn(word.end, ", "));) {
        word.end = word.start + strcspn(word.start, ", ");
        Step step = 0;
        while (STEP_NAMES[step] && !span_is(word, STEP_NAMES[step]))
            step++;
        if (span_is(word, "none"))
            continue;
        if (!STEP_NAMES[step])
            return TASK_FAIL(task,
                             "--prepare takes log, diff, returns, detrend or ranks, not \"%.*s\"",
                             SPAN_SHOWN(word));
        if (recipe->count == MOST_STEPS)
            return TASK_FAIL(task, "--prepare takes at most %d steps", MOST_STEPS);
        recipe->steps[recipe->count++] = step;
        recipe->rows_lost += step == STEP_DIFF || step == STEP_RETURNS;
    }
    return true;
}

/* Removes the least-squares line through the values that are there. */
static void detrend(double *values, size_t rows)
{
    double count = 0, time = 0, level = 0, spread = 0, slope = 0;
    for (size_t row = 0; row < rows; row++)
        if (!isnan(values[row])) {
            count++;
            time += (double)row;
            level += values[row];
        }
    time /= count;
    level /= count;
    for (size_t row = 0; row < rows; row++)
        if (!isnan(values[row])) {
            spread += ((double)row - time) * ((double)row - time);
            slope += ((double)row - time) * (values[row] - level);
        }
    slope = spread > 0 ? slope / spread : 0;
    double before = 0, after = 0;
    for (size_t row = 0; row < rows; row++) {
        before = fmax(before, fabs(values[row]));
        values[row] -= level + slope * ((double)row - time);
        after = fmax(after, fabs(values[row]));
    }
    /* A straight line leaves only rounding, which must count as constant. */
    for (size_t row = 0; after <= 1e-12 * before && row < rows; row++)
        values[row] *= 0;
}

typedef struct {
    double value;
    size_t row;
} Ranked;

static int compare_ranked(const void *one, const void *other)
{
    const double a = ((const Ranked *)one)->value, b = ((const Ranked *)other)->value;
    return (a > b) - (a < b);
}

/* Ties share their mean rank. */
static bool rank(Task *task, double *values, size_t rows)
{
    Ranked *order = memory_aligned(task, rows, sizeof *order);
    if (!order)
        return false;
    size_t count = 0;
    for (size_t row = 0; row < rows; row++)
        if (!isnan(values[row]))
            order[count++] = (Ranked){values[row], row};
    qsort(order, count, sizeof *order, compare_ranked);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && order[end].value == order[first].value)
            end++;
        for (size_t i = first; i < end; i++)
            values[order[i].row] = (double)(first + 1 + end) / 2;
    }
    free(order);
    return true;
}

static bool transform(Step step, double *values, size_t rows, Obstacle *obstacle)
{
    double previous = NAN;
    for (size_t row = 0; row < rows; row++) {
        const double value = values[row];
        const bool barred =
            step == STEP_LOG ? value <= 0 : step == STEP_RETURNS && value == 0 && row + 1 < rows;
        if (step != STEP_DETREND)
            values[row] = step == STEP_LOG    ? log(value)
                          : step == STEP_DIFF ? value - previous
                                              : value / previous - 1;
        if (barred || isinf(values[row])) {
            *obstacle = (Obstacle){true, step, row, value};
            return false;
        }
        previous = value;
    }
    return true;
}

bool prepare_column(Task *task, const Recipe *recipe, double *values, size_t rows,
                    Obstacle *obstacle)
{
    for (size_t i = 0; i < recipe->count; i++) {
        const Step step = recipe->steps[i];
        if (step == STEP_DETREND)
            detrend(values, rows);
        if (step == STEP_RANKS ? !rank(task, values, rows)
                               : !transform(step, values, rows, obstacle))
            return false;
    }
    return true;
}
