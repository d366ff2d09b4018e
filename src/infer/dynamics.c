#include "linklens/infer/dynamics.h"

#include "linklens/base/memory.h"
#include "linklens/infer/gaussian.h"
#include "linklens/infer/roessler.h"

#include <limits.h>
#include <math.h>

const char *const DYNAMICS_NAMES[] = {"gaussian", "ar", "roessler", NULL};

enum { LEAST_SAMPLES = 3, MOST_SAMPLES = INT_MAX / 2, COPIES = 2 }; /* BLAS counts in ints */

bool dynamics_simulate(Task *task, const Network *network, const Simulation *simulation,
                       Observations *observations)
{
    const size_t rows = simulation->samples;
    *observations = (Observations){0};
    if (rows < LEAST_SAMPLES || rows > MOST_SAMPLES)
        return TASK_FAIL(task, "--samples must be from %d to %d", LEAST_SAMPLES, MOST_SAMPLES);
    if (simulation->dynamics == DYNAMICS_AR && !(fabs(simulation->memory) < 1))
        return TASK_FAIL(task, "--memory must lie strictly between -1 and 1");
    if (!memory_fits(task, COPIES * (double)rows * network->nodes * sizeof(double),
                     "so many --samples"))
        return false;
    const Observations made = {.rows = rows,
                               .columns = network->nodes,
                               .values =
                                   memory_aligned(task, rows * network->nodes, sizeof(double))};
    const bool ok = made.values && (simulation->dynamics == DYNAMICS_ROESSLER
                                        ? roessler_simulate(task, network, simulation->seed, &made)
                                        : gaussian_simulate(task, network, simulation, &made));
    if (ok)
        *observations = made;
    else
        free(made.values);
    return ok;
}
