/* What an estimate keeps for the tests and nulls that follow it. */
#ifndef LINKLENS_INFER_ESTIMATE_DETAIL_H
#define LINKLENS_INFER_ESTIMATE_DETAIL_H

#include "linklens/infer/measure.h"

struct EstimateDetail {
    MeasurePlan plan;  /* of a bare matrix, only the method */
    Scaling *scalings; /* NULL for a bare matrix */
    double *profiles;  /* from coherence_measure, or NULL */
    bool pairwise;     /* from incomplete observations, and treated as a bare matrix */
};

/* Whether there are complete observations to resample. Otherwise refuses on behalf of `setting`. */
bool estimate_check_rows(Task *task, const Estimate *estimate, const Observations *observations,
                         const char *setting);

#endif
