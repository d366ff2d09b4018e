#include "linklens/model/weighting.h"

#include "linklens/base/memory.h"
#include "linklens/base/random.h"
#include "linklens/model/spectrum.h"

#include <math.h>

const char *const WEIGHTING_NAMES[] = {"equal", "uniform", "incidence", NULL};

static const double USUAL_STRENGTH = 0.8;
static const double VALID_BELOW = 1 - 1e-9, NEARLY_SINGULAR = 1 - 1e-4;

static bool scale_to_usual_strength(Task *task, Network *network, double *factor)
{
    Spectrum spectrum;
    if (!spectrum_of_network(task, network, SPECTRUM_PRECISE, &spectrum))
        return false;
    *factor = USUAL_STRENGTH / spectrum.radius;
    network_scale(network, *factor);
    return true;
}

static bool largest_exceeds(Task *task, const Network *network, double limit, bool *exceeds)
{
    Spectrum spectrum;
    if (!spectrum_of_network(task, network, SPECTRUM_QUICK, &spectrum) ||
        (spectrum.radius > 0.98 &&
         !spectrum_of_network(task, network, SPECTRUM_PRECISE, &spectrum)))
        return false;
    *exceeds = spectrum.largest > limit;
    return true;
}

/* Sets each weight to 1 or -1, with exactly the share asked for negative. */
static void draw_signs(Network *network, double share, Random *random)
{
    size_t wanted = (size_t)round(share * (double)network->count);
    for (size_t i = 0; i < network->count; i++) {
        const bool negative = wanted > 0 && random_below(random, network->count - i) < wanted;
        network->links[i].weight = negative ? -1 : 1;
        wanted -= negative;
    }
}

static bool check_equal_weight(Task *task, Network *signs, double weight)
{
    if (signs->directed)
        return fabs(weight) < 1 ||
               TASK_FAIL(task, "w must be above -1 and below 1, not %g", weight);
    Spectrum plus, minus;
    bool ok = spectrum_of_network(task, signs, SPECTRUM_PRECISE, &plus);
    network_scale(signs, -1);
    ok = ok && spectrum_of_network(task, signs, SPECTRUM_PRECISE, &minus);
    network_scale(signs, -1);
    return ok && (fmax(weight * plus.largest, -weight * minus.largest) < VALID_BELOW ||
                  TASK_FAIL(task, "w must be above %.6g and below %.6g for these links, not %g",
                            -1 / minus.largest, 1 / plus.largest, weight));
}

static bool weigh_equally(Task *task, Network *network, double weight, double *degrees)
{
    double largest = 0;
    for (size_t i = 0; i < network->count; i++) {
        largest = fmax(largest, ++degrees[network->links[i].a]);
        largest = fmax(largest, ++degrees[network->links[i].b]);
    }
    if (isnan(weight))
        weight = 0.99 / largest;
    if (fabs(weight) * largest >= VALID_BELOW && !check_equal_weight(task, network, weight))
        return false;
    network_scale(network, weight);
    return true;
}

static bool weigh_uniformly(Task *task, Network *network, Random *random)
{
    double factor;
    for (size_t i = 0; i < network->count; i++)
        network->links[i].weight *= random_uniform(random);
    return scale_to_usual_strength(task, network, &factor);
}

/* R is the off-diagonal of B B^T at unit diagonal, with a draw for each end of each link in B. */
static bool weigh_by_incidence(Task *task, Network *network, Random *random, double *squares,
                               Notes *notes)
{
    Link *const end = network->links + network->count;
    for (Link *link = network->links; link < end; link++) {
        const double at_a = random_uniform(random), at_b = random_uniform(random);
        link->weight *= at_a * at_b;
        squares[link->a] += at_a * at_a;
        squares[link->b] += at_b * at_b;
    }
    for (Link *link = network->links; link < end; link++)
        link->weight /= sqrt(squares[link->a] * squares[link->b]);
    bool singular;
    double factor;
    return largest_exceeds(task, network, NEARLY_SINGULAR, &singular) &&
           (!singular ||
            (scale_to_usual_strength(task, network, &factor) &&
             notes_add(task, notes,
                       "incidence weights are singular on these links, or nearly so; they were "
                       "scaled to strength %g",
                       USUAL_STRENGTH)));
}

bool weighting_draw(Task *task, const Weighting *weighting, uint64_t seed, Network *network,
                    Notes *notes)
{
    if (network->count == 0)
        return true;
    Random signs = random_seeded(seed, STREAM_WEIGHTS, 1);
    Random sizes = random_seeded(seed, STREAM_WEIGHTS, 0);
    draw_signs(network, weighting->negative, &signs);
    if (weighting->kind == WEIGHTS_UNIFORM)
        return weigh_uniformly(task, network, &sizes);
    double *sums = memory_zeroed(task, network->nodes, sizeof *sums);
    const bool ok = sums && (weighting->kind == WEIGHTS_EQUAL
                                 ? weigh_equally(task, network, weighting->weight, sums)
                                 : weigh_by_incidence(task, network, &sizes, sums, notes));
    free(sums);
    return ok;
}

bool weighting_admit(Task *task, Network *network, Notes *notes)
{
    double largest = 0, factor;
    bool unweighted = true;
    for (size_t i = 0; i < network->count; i++) {
        largest = fmax(largest, fabs(network->links[i].weight));
        unweighted &= network->links[i].weight == 1;
    }
    bool invalid = largest >= 1;
    if (!invalid && !network->directed && !largest_exceeds(task, network, VALID_BELOW, &invalid))
        return false;
    if (!invalid)
        return true;
    network_scale(network, 1 / largest); /* so that huge weights cannot overflow */
    if (!scale_to_usual_strength(task, network, &factor))
        return false;
    if (unweighted)
        return notes_add(task, notes,
                         "the links have no weights; each was given %.4g (strength %g)", factor,
                         USUAL_STRENGTH);
    return notes_add(task, notes,
                     "the weights are too strong to be partial correlations; they were multiplied "
                     "by %.4g (strength %g)",
                     factor / largest, USUAL_STRENGTH);
}
