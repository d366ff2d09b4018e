/* Pearson correlation: the features are the centred columns themselves. */
#include "linklens/infer/measure.h"

#include <string.h>

static void extract(const Extractor *extractor, double *column, double *features)
{
    memcpy(features, column, extractor->plan->rows * sizeof *features);
}

static void describe(const MeasurePlan *plan, const EstimateOptions *options, Text *text)
{
    (void)plan;
    (void)options;
    text_append(text, "Pearson correlation");
}

const MeasureMethod CORRELATION_METHOD = {
    .parts = 1,
    .usual_test = USUAL_T_TEST,
    .direct_min = 0.1,
    .extract = extract,
    .describe = describe,
};
