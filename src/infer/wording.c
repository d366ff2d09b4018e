/* A test in words: short notes for the screen, and sentences for a paper. */
#include "linklens/infer/estimate_detail.h"
#include "linklens/infer/significance_detail.h"

static const char *const SURROGATE_WORDS[] = {
    [SURROGATE_SHUFFLE] = "shuffled",
    [SURROGATE_PHASES] = "phase-randomised",
    [SURROGATE_SHIFT] = "circularly shifted",
};

static const char *const CORRECTION_WORDS[] = {
    [CORRECTION_FDR] = "with the Benjamini-Hochberg correction",
    [CORRECTION_HOLM] = "with Holm's correction",
    [CORRECTION_BONFERRONI] = "with Bonferroni's correction",
    [CORRECTION_NONE] = "without correction",
};

static void append_analytic(const Significance *significance, Text *text)
{
    const Law *law = &significance->law;
    if (law->kind == LAW_COHERENCE)
        text_format(text,
                    "the analytic test of partial coherence, with %.0f effective degrees of "
                    "freedom on average",
                    fmax(0, law->weight));
    else if (law->weights)
        text_format(text,
                    "a two-sided t-test whose %.0f degrees of freedom are cut to %.0f on average "
                    "for autocorrelation",
                    significance->estimate->samples - significance->estimate->nodes, law->weight);
    else
        text_format(text, "a two-sided t-test with %.10g degrees of freedom",
                    round(10 * law->weight) / 10);
}

/* A noun phrase, for a decider that has a law. */
static void append_test(const Significance *significance, Text *text)
{
    const size_t resamples = significance->options.resamples;
    if (significance->decider == DECIDER_ANALYTIC)
        append_analytic(significance, text);
    else if (significance->decider == DECIDER_MEDIAN)
        text_append(text, "a null distribution fitted to the median of all partial values");
    else if (significance->decider == DECIDER_SURROGATES)
        text_format(text, "%zu surrogates with independently %s columns, pooled over all pairs",
                    resamples, SURROGATE_WORDS[significance->surrogate_kind]);
    else
        text_format(text, "Fisher's z over its standard deviation in %zu bootstrap resamples",
                    resamples);
}

static const char *why_untested(const Estimate *estimate)
{
    if (estimate->detail->plan.method->usual_test == USUAL_MINIMUM)
        return "surrogates have little power for this measure";
    if (estimate->shrinkage > 0)
        return "the analytic test fails under shrinkage, and under 200 pairs are too few to fit a "
               "null";
    return isnan(estimate->samples) ? "the sample size is unknown (--samples gives it)"
                                    : "there are no more samples than nodes";
}

bool significance_note_test(Task *task, const Significance *significance, Notes *notes)
{
    const Decider decider = significance->decider;
    const Test asked = significance->options.test;
    Text note = {0};
    if (decider == DECIDER_MINIMUM) {
        text_format(&note, "no test decides the links: %s", why_untested(significance->estimate));
    } else if (decider == DECIDER_LASSO) {
        text_append(&note, "the links are the lasso's non-zero values, and no test applies");
        if (significance->options.rows == ROWS_SERIES)
            text_append(&note, "; EBIC takes the rows as independent, so a series gets too many");
    } else {
        text_append(&note, "the links are decided by ");
        append_test(significance, &note);
    }
    if (decider == DECIDER_MEDIAN)
        text_append(&note, ", since the analytic test fails under shrinkage");
    if (significance->estimate->options.measure == MEASURE_PHASE)
        text_append(&note, "; partial phase coherence keeps a trace of strong indirect paths, "
                           "which a long series can make significant");
    if (asked == TEST_BOOTSTRAP && decider != DECIDER_BOOTSTRAP)
        text_append(&note, "; the bootstrap gives only intervals and stability, since it is a "
                           "sound test only of unshrunk correlations of independent rows");
    const bool ok = text_complete(task, &note) && notes_add(task, notes, "%s", note.bytes);
    text_free(&note);
    return ok;
}

bool significance_note_decision(Task *task, const Significance *significance, Notes *notes)
{
    const Decision *decision = &significance->decision;
    const Level *level = &significance->level;
    if (significance->decider == DECIDER_MINIMUM)
        return notes_add(task, notes,
                         "a link is a partial value of at least %g in magnitude (--direct-min)",
                         level->direct_min);
    if (!decision->tested || significance->estimate->shrinkage == 1)
        return true;
    if (isnan(decision->critical))
        return notes_add(task, notes, "no typical pair can reach p = %.2g with so few %s",
                         decision->critical_p,
                         significance->decider == DECIDER_SURROGATES ? "--resamples" : "samples");
    return notes_add(task, notes,
                     "at --alpha %g %s a link needs p of at most %.2g, so partial values under "
                     "about %.2g go undetected",
                     level->alpha, CORRECTION_WORDS[level->correction], decision->critical_p,
                     decision->critical);
}

static void describe_estimate(const Estimate *estimate, Text *text)
{
    const MeasurePlan *plan = &estimate->detail->plan;
    text_format(text, "Each pair of the %u variables was measured by ", estimate->nodes);
    plan->method->describe(plan, &estimate->options, text);
    if (estimate->detail->pairwise)
        text_format(text, " on its complete observations (%.1f on average)", estimate->samples);
    else if (!isnan(estimate->samples))
        text_format(text, " over %.0f observations", estimate->samples);
    if (isnan(estimate->penalty))
        text_append(text, ". Partial values came from the inverse of that matrix");
    else
        text_format(text,
                    ". Partial values came from the graphical lasso (Friedman et al. 2008), with "
                    "a penalty of %.3g chosen from 100 by the extended BIC (gamma = 0.5)",
                    estimate->penalty);
    if (estimate->shrinkage > 0)
        text_format(text, ", after shrinkage of %.3g towards the identity", estimate->shrinkage);
    text_append(text, ". ");
}

void significance_describe(const Significance *significance, Text *text)
{
    const Level *level = &significance->level;
    describe_estimate(significance->estimate, text);
    if (significance->decider == DECIDER_LASSO) {
        text_append(text, "Non-zero partial values counted as direct links.");
    } else if (significance->decider == DECIDER_MINIMUM) {
        text_format(text,
                    "Partial values of at least %g in magnitude counted as direct links, without "
                    "a significance test.",
                    level->direct_min);
    } else {
        text_append(text, "Their significance was assessed by ");
        append_test(significance, text);
        text_format(text, ". Pairs significant at alpha = %g %s counted as direct links.",
                    level->alpha, CORRECTION_WORDS[level->correction]);
    }
    if (!significance->decision.resampled)
        return;
    text_format(text, " Percentile intervals and link stability came from %zu bootstrap resamples",
                significance->options.resamples);
    if (significance->bootstrap.block > 1)
        text_format(text, " in circular blocks of %zu", significance->bootstrap.block);
    text_append(text, ".");
}
