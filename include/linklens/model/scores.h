/* The bivariate value of every pair, whatever measure made it. */
#ifndef LINKLENS_MODEL_SCORES_H
#define LINKLENS_MODEL_SCORES_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Values closer than this are tied, and a smaller value counts as zero. */
#define SCORE_TIE 1e-9

/* Pair a < b has the value values[a * nodes + b] * (scale[a] * scale[b]). Keeping the scale apart
 * lets an unnormalised S serve without a second matrix. */
typedef struct {
    uint32_t nodes;
    const double *values;
    const double *scale;
    bool positive; /* pairs rank by value, not by magnitude */
} Scores;

static inline double scores_value(const Scores *scores, uint32_t a, uint32_t b)
{
    const size_t at = a < b ? (size_t)a * scores->nodes + b : (size_t)b * scores->nodes + a;
    return scores->values[at] * (scores->scale[a] * scores->scale[b]);
}

/* What a threshold is compared with. */
static inline double scores_strength(const Scores *scores, uint32_t a, uint32_t b)
{
    const double value = scores_value(scores, a, b);
    return scores->positive ? value : fabs(value);
}

#endif
