/* The degrees of freedom of the analytic tests. Two series that are smooth in the same way hold
 * fewer independent values; the inner product of their profiles says how many fewer. */
#ifndef LINKLENS_INFER_FREEDOM_H
#define LINKLENS_INFER_FREEDOM_H

#include "linklens/infer/law.h"
#include "linklens/infer/series.h"

/* `Freedom freedom = {0}` has no analytic test. */
typedef struct {
    LawKind kind;
    size_t nodes;
    double budget; /* the sample size, or coherence_budget; 0 without a test */
    size_t length; /* of a column's profile; 0 for independent rows */
    double *profiles;
} Freedom;

/* `series` is NULL unless the rows are one. The caller frees the profiles. */
bool freedom_create(Task *task, const Estimate *estimate, const Series *series, Freedom *freedom);

/* Of a pair with `given` other nodes partialled out. */
double freedom_of_pair(const Freedom *freedom, size_t a, size_t b, size_t given);

/* The law of all pairs, each given all other nodes. */
bool freedom_law(Task *task, const Freedom *freedom, Law *law);

#endif
