/* The distribution of a partial value where there is no link.
 *
 * Each pair has a weight, which grows with the evidence on it: its degrees of freedom, or 1 over
 * its null variance. A weight of zero or less allows no test, and gives p = 1. */
#ifndef LINKLENS_INFER_LAW_H
#define LINKLENS_INFER_LAW_H

#include "linklens/infer/draws.h"

typedef enum {
    LAW_STUDENT,   /* t = v sqrt(weight / (1 - v^2)), with `weight` degrees of freedom */
    LAW_COHERENCE, /* p = (1 - v^2)^weight */
    LAW_NORMAL,    /* atanh(v) sqrt(weight) is standard normal */
    LAW_POOLED     /* |v| sqrt(weight) is as it was in the surrogates of all pairs */
} LawKind;

typedef struct {
    LawKind kind;
    size_t parts;    /* 2 for moduli of complex values */
    double weight;   /* of a typical pair */
    double *weights; /* by pair_index; NULL if all are alike */
    double *tail;    /* pooled: p at the lower edge of each narrow bin */
    size_t bins;
} Law;

static inline double law_weight(const Law *law, size_t pair)
{
    return law->weights ? law->weights[pair] : law->weight;
}

/* Takes over `weights`, whose mean becomes the typical one. False if they are NULL. */
bool law_adopt_weights(Law *law, size_t pairs, double *weights);

/* Pools surrogates, each pair's divided by their root mean square. */
bool law_from_surrogates(Task *task, const Draws *draws, Law *law);

/* Fits one null to the median of all partial values, most of which are taken to be no link. */
bool law_from_median(Task *task, const Estimate *estimate, Law *law);

void law_free(Law *law);

/* Two-sided. */
double law_p(const Law *law, double weight, double value);

/* The least magnitude that reaches `p`; NAN if none does. */
double law_critical(const Law *law, double weight, double p);

/* No pair reaches `p` unless weight v^2 / (1 - v^2) is at least this, which spares most pairs the
 * work of a p-value. */
double law_screen(const Law *law, double p);

/* Half the width of a value's 95% interval, on the scale of atanh. */
double law_margin(const Law *law, double weight);

#endif
