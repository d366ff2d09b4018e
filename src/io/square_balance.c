#include "linklens/io/square.h"

#include <math.h>

enum { TILE = 32 };

static void weigh_pair(Balance *balance, size_t i, size_t j, double above, double below,
                       double scale)
{
    const bool has_above = fabs(above) > 0, has_below = fabs(below) > 0;
    balance->valued[0] += isnan(above) == 0;
    balance->valued[1] += isnan(below) == 0;
    balance->nonzero[0] += has_above;
    balance->nonzero[1] += has_below;
    balance->pairs += has_above || has_below;
    if (above == below || (isnan(above) && isnan(below)))
        return;
    const double gap = isnan(above - below) ? INFINITY : fabs(above - below) / scale;
    balance->uneven += gap > SYMMETRY_TOLERANCE && (has_above || has_below);
    if (gap > balance->worst_gap) {
        balance->worst_gap = gap;
        balance->worst[0] = i;
        balance->worst[1] = j;
    }
}

/* Gaps are measured as correlations where the diagonal allows it, so that units do not matter. */
Balance square_weigh(const double *values, size_t n)
{
    Balance balance = {0};
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++)
            if (i != j && fabs(values[i * n + j]) > balance.largest)
                balance.largest = fabs(values[i * n + j]);
    for (size_t first = 0; first < n; first += TILE)
        for (size_t j = first; j < n; j++)
            for (size_t i = first; i < first + TILE && i < j; i++) {
                const double above = values[j * n + i], below = values[i * n + j];
                const double spread =
                    above == below ? 0 : sqrt(values[i * n + i]) * sqrt(values[j * n + j]);
                weigh_pair(&balance, i, j, above, below,
                           spread > 0 && isfinite(spread) ? spread : fmin(balance.largest, 1));
            }
    return balance;
}
