/* A matrix in long form, as R's melt and pandas' stack make it. */
#include "linklens/io/square.h"

#include "linklens/base/memory.h"

#include <math.h>

/* Every entry, or every entry of one triangle, with 1 on the diagonal and nothing larger. */
static bool lists_correlations(const Network *network, size_t n)
{
    if (network->count != n * n && network->count != n * (n + 1) / 2)
        return false;
    size_t ones = 0;
    bool any_fraction = false;
    for (const Link *link = network->links; link < network->links + network->count; link++) {
        if (fabs(link->weight) > 1 + CORRELATION_ROUNDING)
            return false;
        ones += link->a == link->b && link->weight >= 1 - CORRELATION_ROUNDING;
        any_fraction |= link->weight != trunc(link->weight) && !isnan(link->weight);
    }
    return ones == n && any_fraction;
}

/* A pair's first mention goes above the diagonal, and its second below. */
static bool place_entries(const Reading *reading, Square *square)
{
    const Dataset *dataset = reading->dataset;
    const size_t n = square->n;
    for (size_t i = 0; i < n * n; i++)
        square->values[i] = NAN;
    for (size_t i = 0; i < dataset->network.count; i++) {
        const Link link = dataset->network.links[i];
        double *above = &square->values[link.b * n + link.a];
        double *entry = isnan(*above) ? above : &square->values[link.a * n + link.b];
        if (!isnan(*entry))
            return TASK_FAIL(reading->task,
                             "the entry of %.60s and %.60s is listed too often for one matrix",
                             dataset->names.items[link.a], dataset->names.items[link.b]);
        *entry = link.weight;
    }
    return true;
}

bool square_gather(const Reading *reading, Square *square)
{
    const ReadSettings *settings = &reading->settings;
    Dataset *dataset = reading->dataset;
    const size_t n = dataset->names.count;
    if (n < 2 || settings->directed || reading_asks(reading, KIND_NETWORK) ||
        !(settings->has_kind || lists_correlations(&dataset->network, n)))
        return true;
    if (!memory_fits_nodes(reading->task, (double)n, 1))
        return false;
    *square = (Square){n, memory_aligned(reading->task, n * n, sizeof(double)),
                       .has_kind = settings->has_kind, .kind = settings->kind, .samples = NAN};
    if (!square->values || !place_entries(reading, square))
        return false;
    network_free(&dataset->network);
    square->balance = square_weigh(square->values, n);
    return READING_NOTE(reading, "took the links for the entries of a matrix");
}
