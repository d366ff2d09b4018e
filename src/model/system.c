#include "linklens/model/system.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/base/vector.h"
#include "linklens/model/solve.h"

/* Each update rounds S by about epsilon times its largest entry. These errors add in quadrature to
 * the drift, and show in the correlations magnified by about that entry again. Solve afresh when
 * they could pass 2e-13, if the drift is well above what a fresh solve leaves. */
static const double DRIFT_ALLOWED = 1e3, DRIFT_WORTH_A_SOLVE = 30;

static bool find_order(Task *task, const Network *network, System *system)
{
    bool acyclic = false;
    system->order = memory_zeroed(task, network->nodes, sizeof(uint32_t));
    system->place = memory_zeroed(task, network->nodes, sizeof(uint32_t));
    if (!system->order || !system->place || !network_order(task, network, system->order, &acyclic))
        return false;
    if (!acyclic)
        return TASK_FAIL(task,
                         "that link would close a cycle, and a directed network may have none");
    for (uint32_t k = 0; k < network->nodes; k++)
        system->place[system->order[k]] = k;
    return true;
}

bool system_from_network(Task *task, const Network *network, System *system)
{
    *system = (System){0};
    if (operator_from_network(task, network, false, &system->weights) &&
        (!network->directed || find_order(task, network, system)))
        return true;
    system_free(system);
    return false;
}

void system_free(System *system)
{
    operator_free(&system->weights);
    free(system->inverse);
    free(system->scale);
    free(system->vectors);
    free(system->order);
    free(system->place);
    *system = (System){0};
}

static double entry(const System *system, size_t a, size_t b)
{
    const size_t size = system->weights.size;
    return system->inverse[a < b ? a * size + b : b * size + a];
}

bool system_solve(Task *task, System *system)
{
    const size_t size = system->weights.size;
    if (system->solved)
        return true;
    if (!system->inverse && !(system->inverse = matrix_create(task, size)))
        return false;
    if (!system->scale && !(system->scale = memory_aligned(task, size, sizeof(double))))
        return false;
    if (system->order ? !solve_acyclic(task, &system->weights, system->order, system->inverse)
                      : !solve_symmetric(task, &system->weights, system->inverse))
        return false;
    for (size_t node = 0; node < size; node++)
        system->scale[node] = 1 / sqrt(entry(system, node, node));
    system->drift = 0;
    system->solved = true;
    return true;
}

Scores system_scores(const System *system)
{
    return (Scores){system->weights.nodes, system->inverse, system->scale, false};
}

double complex system_correlation(const System *system, uint32_t a, uint32_t b)
{
    const uint32_t nodes = system->weights.nodes;
    const double scale = system->scale[a] * system->scale[b];
    const double real = entry(system, a, b) * scale;
    return system->weights.size == nodes ? real : real + I * (entry(system, nodes + a, b) * scale);
}

/* With g = sqrt(S_aa S_bb), I - R stays positive definite for a change in
 * (-1 / (g - S_ab), 1 / (g + S_ab)). */
void system_weight_range(const System *system, uint32_t a, uint32_t b, double *low, double *high)
{
    const double weight = creal(operator_weight(&system->weights, a, b));
    const double g = sqrt(entry(system, a, a) * entry(system, b, b));
    *low = system->order ? -1 : weight - 1 / (g - entry(system, a, b));
    *high = system->order ? 1 : weight + 1 / (g + entry(system, a, b));
}

/* Woodbury's identity for R + d (e_a e_b^T + e_b e_a^T), with u and v the columns a and b of S:
 * S' = S + [u v] K [u v]^T,  K = d / det x [d S_bb, 1 - d S_ab; 1 - d S_ab, d S_aa]. */
static RankTwo prepare_update(const System *system, uint32_t a, uint32_t b, double change)
{
    const size_t size = system->weights.size;
    double *vectors = system->vectors;
    const RankTwo update = {system->inverse, (uint32_t)size,     vectors,
                            vectors + size,  vectors + 2 * size, vectors + 3 * size};
    const double aa = entry(system, a, a), bb = entry(system, b, b), ab = entry(system, a, b);
    const double g = sqrt(aa * bb);
    const double factor = change / ((1 - change * (g + ab)) * (1 + change * (g - ab)));
    const double cross = factor * (1 - change * ab);
    for (size_t node = 0; node < size; node++) {
        update.u[node] = entry(system, node, a);
        update.v[node] = entry(system, node, b);
        update.x[node] = factor * change * bb * update.u[node] + cross * update.v[node];
        update.y[node] = cross * update.u[node] + factor * change * aa * update.v[node];
    }
    return update;
}

/* Updates the diagonal and the scale, and says whether the result can still be trusted. */
static bool update_diagonal(System *system, const RankTwo *update)
{
    double largest_term = 0, largest = 0;
    bool positive = true;
    for (size_t node = 0; node < update->size; node++) {
        double *variance = &update->matrix[node * update->size + node];
        const double first = update->x[node] * update->u[node];
        const double second = update->y[node] * update->v[node];
        const double term = *variance + fabs(first) + fabs(second);
        *variance += first + second;
        system->scale[node] = 1 / sqrt(*variance);
        positive &= *variance > 0.5; /* it is at least 1 */
        largest_term = term > largest_term ? term : largest_term;
        largest = *variance > largest ? *variance : largest;
    }
    system->drift = hypot(system->drift, largest_term);
    return positive && (system->drift * largest < DRIFT_ALLOWED ||
                        system->drift < DRIFT_WORTH_A_SOLVE * largest);
}

bool system_set_weight(Task *task, System *system, uint32_t a, uint32_t b, double weight,
                       Ranking *ranking)
{
    const uint32_t size = system->weights.size;
    const double change = weight - creal(operator_weight(&system->weights, a, b));
    if (!system->vectors && !(system->vectors = memory_aligned(task, size, 4 * sizeof(double))))
        return false;
    if (!operator_set(task, &system->weights, a, b, weight) ||
        !operator_set(task, &system->weights, b, a, weight))
        return false;
    const unsigned mode = vector_flush_denormals();
    const RankTwo update = prepare_update(system, a, b, change);
    system->solved = update_diagonal(system, &update);
    vector_restore_denormals(mode);
    if (system->solved)
        ranking_update(task, ranking, &update);
    else if (ranking)
        ranking->current = false;
    return system_solve(task, system);
}
