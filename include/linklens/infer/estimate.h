/* From observations or a correlation matrix to the bivariate and partial value of every pair. */
#ifndef LINKLENS_INFER_ESTIMATE_H
#define LINKLENS_INFER_ESTIMATE_H

#include "linklens/base/names.h"
#include "linklens/base/notes.h"
#include "linklens/infer/observations.h"

#include <complex.h>

typedef enum { MEASURE_CORRELATION, MEASURE_COHERENCE, MEASURE_PHASE, MEASURE_RECURRENCE } Measure;
typedef enum { ESTIMATOR_INVERSE, ESTIMATOR_GLASSO } Estimator;

/* NULL-terminated, in the order of the enums. */
extern const char *const MEASURE_NAMES[];
extern const char *const ESTIMATOR_NAMES[];

/* NAN asks for the default. */
typedef struct {
    Measure measure;
    Estimator estimator;
    double shrink; /* 0 is off */
    double rate;   /* Hz; never NAN */
    double band[2];
    double segment;
} EstimateOptions;

typedef struct EstimateDetail EstimateDetail; /* what the measure's test needs later */

/* Matrices are N x N and whole. For a complex measure the real ones hold moduli. */
typedef struct {
    uint32_t nodes;
    EstimateOptions options; /* with the band and segment used, where the measure has them */
    double samples;          /* NAN when unknown */
    double shrinkage;
    double penalty;                    /* the graphical lasso's choice, else NAN */
    double *bivariate;                 /* never shrunk; unit diagonal */
    double *partial;                   /* R; zero diagonal */
    double complex *complex_bivariate; /* M, or NULL for a real measure */
    double complex *complex_partial;   /* R = I - normalised inverse of the shrunk M, or NULL */
    EstimateDetail *detail;
} Estimate;

/* `names` serve the notes and errors. After a failure there is nothing to free. */
bool estimate_observations(Task *task, const Observations *observations, const Names *names,
                           const EstimateOptions *options, Estimate *estimate, Notes *notes);
bool estimate_matrix(Task *task, const double *correlation, double samples, const Names *names,
                     const EstimateOptions *options, Estimate *estimate, Notes *notes);

/* Safe on a zeroed estimate, and leaves one. */
void estimate_free(Estimate *estimate);

#endif
