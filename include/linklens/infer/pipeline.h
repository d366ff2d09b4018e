/* `null pipeline`: independent series with the data's spectra, through the same measure. */
#ifndef LINKLENS_INFER_PIPELINE_H
#define LINKLENS_INFER_PIPELINE_H

#include "linklens/graph/nulls.h"
#include "linklens/infer/estimate.h"

/* Which of a null's values rank its pairs. */
typedef enum { PIPELINE_MAGNITUDE, PIPELINE_POSITIVE, PIPELINE_PARTIAL } PipelineRank;

/* `estimate` is that of the observations. Fills stats[0] to stats[plan->steps - 1]. */
bool pipeline_nulls(Task *task, const Observations *observations, const Estimate *estimate,
                    PipelineRank rank, const NullPlan *plan, NullStats *stats);

#endif
