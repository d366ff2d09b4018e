/* A pair's Welch spectra, frequency by frequency, for plotting. */
#ifndef LINKLENS_INFER_SPECTRA_H
#define LINKLENS_INFER_SPECTRA_H

#include "linklens/infer/estimate.h"

typedef struct {
    double frequency; /* Hz */
    double power[2];
    double coherence;
    double partial; /* given all other columns; NAN with too few segments */
} SpectrumBin;

/* Holds what all pairs share, so that choosing another pair is quick. The observations must
 * outlive it. Only the rate and segment of the options count. */
typedef struct Spectra Spectra;

Spectra *spectra_create(Task *task, const Observations *observations,
                        const EstimateOptions *options);
void spectra_destroy(Spectra *spectra);

size_t spectra_bins(const Spectra *spectra);
bool spectra_of_pair(Task *task, Spectra *spectra, uint32_t a, uint32_t b, SpectrumBin *bins);

#endif
