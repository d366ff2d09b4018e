/* Which partial values of an estimate count as direct links. */
#ifndef LINKLENS_INFER_SIGNIFICANCE_H
#define LINKLENS_INFER_SIGNIFICANCE_H

#include "linklens/base/text.h"
#include "linklens/graph/graph.h"
#include "linklens/infer/estimate.h"

typedef enum { CORRECTION_FDR, CORRECTION_HOLM, CORRECTION_BONFERRONI, CORRECTION_NONE } Correction;
typedef enum { ROWS_AUTO, ROWS_INDEPENDENT, ROWS_SERIES } Rows;
typedef enum { TEST_AUTO, TEST_ANALYTIC, TEST_SURROGATE, TEST_BOOTSTRAP } Test;

/* NULL-terminated, in the order of the enums. */
extern const char *const CORRECTION_NAMES[];
extern const char *const ROWS_NAMES[];
extern const char *const TEST_NAMES[];

/* What the p-values depend on. */
typedef struct {
    Rows rows;
    Test test;
    size_t resamples;
    uint64_t seed;
} TestOptions;

/* What turns p-values into links. Changing it repeats no resampling. */
typedef struct {
    double alpha;
    Correction correction;
    double direct_min; /* NAN: the measure's default */
} Level;

typedef struct Significance Significance;

/* NAN where the method has no such figure. */
typedef struct {
    const Edge *edges; /* the partial network, sorted by (a, b) */
    size_t edge_count;
    Rows rows;         /* as decided; ROWS_AUTO without observations */
    bool tested;       /* by p-values, not by direct-min or the lasso */
    bool resampled;    /* pairs have a stability */
    double critical_p; /* the largest p that the correction lets pass */
    double critical;   /* the smallest partial value detectable, for a typical pair */
} Decision;

typedef struct {
    double p;
    double lower, upper; /* 95% interval of the partial value */
    double stability;    /* share of bootstrap resamples that keep the link */
} PairEvidence;

/* Runs the test. `observations` is NULL for a bare matrix. It and the estimate must outlive the
 * result. Call significance_decide before the functions below it. */
Significance *significance_create(Task *task, const Estimate *estimate,
                                  const Observations *observations, const TestOptions *options,
                                  Notes *notes);
void significance_destroy(Significance *significance);

/* Refuses at once, without computing, a test that these data cannot have. */
bool significance_check(Task *task, const Estimate *estimate, const Observations *observations,
                        const TestOptions *options);

/* The decision's edges last until the next call. */
bool significance_decide(Task *task, Significance *significance, const Level *level,
                         Decision *decision, Notes *notes);

PairEvidence significance_pair(const Significance *significance, uint32_t a, uint32_t b);

/* Whether the interval of a pair's partial value lies below `bivariate` in magnitude. Always true
 * without a test. Cheap: a live step asks it of every kept pair. */
bool significance_is_indirect(const Significance *significance, uint32_t a, uint32_t b,
                              double bivariate);

/* The analytic p of an unshrunk partial `value` given `given` other nodes, or NAN. */
double significance_given_p(const Significance *significance, uint32_t a, uint32_t b, double value,
                            size_t given);

/* Appends sentences for a paper's methods on the measure, estimator, test and level. */
void significance_describe(const Significance *significance, Text *text);

#endif
