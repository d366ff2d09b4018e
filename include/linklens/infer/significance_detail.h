/* The state of a test, shared by the code that runs it and the code that puts it into words. */
#ifndef LINKLENS_INFER_SIGNIFICANCE_DETAIL_H
#define LINKLENS_INFER_SIGNIFICANCE_DETAIL_H

#include "linklens/infer/bootstrap.h"
#include "linklens/infer/correction.h"
#include "linklens/infer/freedom.h"
#include "linklens/infer/surrogates.h"

/* What decides the links. Those from DECIDER_ANALYTIC on have a law. */
typedef enum {
    DECIDER_MINIMUM,
    DECIDER_LASSO,
    DECIDER_ANALYTIC,
    DECIDER_MEDIAN,
    DECIDER_SURROGATES,
    DECIDER_BOOTSTRAP
} Decider;

struct Significance {
    const Estimate *estimate;
    TestOptions options; /* with the rows as decided */
    Decider decider;
    SurrogateKind surrogate_kind;
    Freedom freedom;
    Law law;
    Bootstrap bootstrap;
    Level level; /* with direct_min as used */
    Decision decision;
    EdgeList edges;
};

/* Notes on which test decides and why, and on what it decided. */
bool significance_note_test(Task *task, const Significance *significance, Notes *notes);
bool significance_note_decision(Task *task, const Significance *significance, Notes *notes);

#endif
