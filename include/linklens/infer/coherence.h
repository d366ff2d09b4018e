/* Coherence from Welch's cross-spectra. A column's features are the band's Fourier coefficients,
 * segment after segment. */
#ifndef LINKLENS_INFER_COHERENCE_H
#define LINKLENS_INFER_COHERENCE_H

#include "linklens/infer/measure.h"

static inline size_t coherence_segments(const MeasurePlan *plan)
{
    return plan->length / plan->count;
}

/* K B / W. Over the inner product of two columns' profiles it gives L, the number of independent
 * coefficients that their coherence rests on. */
double coherence_budget(const MeasurePlan *plan);

/* Fills `matrix`, and the zeroed `profiles` with each column's power in each bin, scaled to sum to
 * 1. The spectra are never held whole. */
bool coherence_measure(Task *task, const MeasurePlan *plan, const Series *series, Hermitian *matrix,
                       double *profiles);

/* Refuses a plan too short to partial out all other columns even from white noise. */
bool coherence_check_freedom(Task *task, const MeasurePlan *plan);

#endif
