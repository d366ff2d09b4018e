/* A measure turns each column into a real or complex vector, its features. The normalised inner
 * products of those vectors are the measure's Hermitian matrix. Everything after that, from
 * shrinkage to resampling, is the same for all measures.
 *
 * To add one: write its MeasureMethod, and list it in the Measure enum and in measure.c. */
#ifndef LINKLENS_INFER_MEASURE_H
#define LINKLENS_INFER_MEASURE_H

#include "linklens/base/text.h"
#include "linklens/infer/estimate.h"
#include "linklens/infer/fourier.h"
#include "linklens/infer/gram.h"
#include "linklens/infer/series.h"

typedef struct MeasureMethod MeasureMethod;

/* What the observed data fix, and their resamples then share. */
typedef struct {
    const MeasureMethod *method;
    size_t rows, columns;
    size_t length;       /* of a column's features */
    size_t group;        /* features in a run that stem from the same stretch of time */
    size_t transform;    /* the length of the Fourier transform that it needs, or 0 */
    size_t first, count; /* the frequency bins or the lags in use */
} MeasurePlan;

/* One thread's means of making features. */
typedef struct {
    Task *task;
    const MeasurePlan *plan;
    Fourier *fourier;
    double *taper;   /* the periodic Hann window, for a transform shorter than the series */
    double *scratch; /* `rows` doubles */
} Extractor;

typedef enum { USUAL_T_TEST, USUAL_COHERENCE_TEST, USUAL_SURROGATES, USUAL_MINIMUM } UsualTest;

struct MeasureMethod {
    size_t parts; /* 1 if real, 2 if complex */
    bool needs_series;
    UsualTest usual_test;
    double direct_min;
    bool shifts; /* features are a series, and its surrogates are circular shifts */

    /* Completes a plan that has one feature a row, and fills in the options' defaults. */
    bool (*plan)(Task *task, const Series *series, EstimateOptions *options, MeasurePlan *plan);

    /* From a centred column, which it may overwrite: real parts, then any imaginary ones. Real
     * features are centred. */
    void (*extract)(const Extractor *extractor, double *column, double *features);

    /* Appends a phrase such as "Pearson correlation". */
    void (*describe)(const MeasurePlan *plan, const EstimateOptions *options, Text *text);
};

extern const MeasureMethod CORRELATION_METHOD, COHERENCE_METHOD, PHASE_METHOD, RECURRENCE_METHOD;

const MeasureMethod *measure_method(Measure measure);

/* Refuses observations that the options' measure cannot use. */
bool measure_plan(Task *task, const Series *series, EstimateOptions *options, MeasurePlan *plan);

/* Sets the plan's bins to those of its transform within the options' band, ends included. */
bool measure_plan_band(Task *task, const EstimateOptions *options, MeasurePlan *plan);

/* Free it after a failure too. */
bool extractor_create(Task *task, const MeasurePlan *plan, Extractor *extractor);
void extractor_free(Extractor *extractor);

typedef struct {
    size_t columns, length, parts;
    double *values; /* the caller frees them */
} Features;

/* Uninitialised. */
bool features_create(Task *task, const MeasurePlan *plan, Features *features);
bool features_extract(Task *task, const MeasurePlan *plan, const Series *series,
                      Features *features);

static inline double *features_of(const Features *features, size_t column)
{
    return features->values + column * features->parts * features->length;
}

/* A GramFill whose context is a Features. */
GramFill features_fill;

bool features_matrix(Task *task, const Features *features, Hermitian *matrix);

#endif
