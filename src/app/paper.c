#include "linklens/app/paper.h"

#include "linklens/app/handlers.h"
#include "linklens/app/help.h"
#include "linklens/base/memory.h"

typedef struct {
    Task *task;
    Session *session;
    size_t runs, seed;
    Text found;
    bool agrees;
} Study;

static const Overview *run(Study *study, const char *line)
{
    return session_run(study->task, study->session, line, NULL)
               ? results_overview(study->task, session_results(study->session))
               : NULL;
}

static const Overview *draw(Study *study, const char *source, size_t offset)
{
    char line[128];
    snprintf(line, sizeof line, "load %s --seed %zu", source, study->seed + offset);
    return run(study, line);
}

typedef struct {
    size_t non_zero, changed, links, pairs;
} Comparison;

static Comparison compare_with_weights(Study *study, const Overview *overview)
{
    Comparison count = {0};
    for (uint32_t a = 0; a < overview->nodes; a++) {
        for (uint32_t b = a + 1; b < overview->nodes; b++) {
            const PairFacts pair = results_pair(session_results(study->session), a, b);
            count.pairs++;
            count.non_zero += pair.bivariate != 0;
            count.links += pair.partial != 0;
            count.changed += pair.partial != 0 && fabs(pair.bivariate - pair.partial) > 1e-12;
        }
    }
    return count;
}

static bool study_first_order(Study *study)
{
    const Overview *overview = draw(study, DEFAULT_SOURCE, 0) ? run(study, "order 1") : NULL;
    if (!overview)
        return false;
    const Comparison count = compare_with_weights(study, overview);
    text_format(&study->found,
                "At order 1, %zu pairs are not zero, for %zu links, and %zu of them "
                "differ from their weight.",
                count.non_zero, count.links, count.changed);
    study->agrees = count.non_zero == count.links && count.changed == 0;
    return true;
}

static bool study_all_orders(Study *study)
{
    const Overview *overview = draw(study, "ws:n=80,k=4,p=0.5,weights=uniform", 0);
    if (!overview)
        return false;
    const Comparison count = compare_with_weights(study, overview);
    text_format(&study->found,
                "With %zu links, %zu of %zu pairs are correlated, and %zu of the "
                "links have a correlation other than their weight.",
                count.links, count.non_zero, count.pairs, count.changed);
    study->agrees = count.non_zero == count.pairs && count.changed == count.links;
    return true;
}

static bool study_directed_chain(Study *study)
{
    double terms[5], total;
    if (!draw(study, "dchain:n=4,w=0.5", 0) ||
        !results_orders(study->task, session_results(study->session), 0, 3, 5, terms, &total))
        return false;
    text_format(&study->found,
                "With c = 0.5, orders 1 to 5 from node 1 to node 4 are %g, %g, %g, %g, %g.",
                terms[0], terms[1], terms[2], terms[3], terms[4]);
    study->agrees = terms[2] == pow(0.5, 3) && total == terms[2];
    return true;
}

static bool study_open_triangle(Study *study)
{
    const double c = 0.6, d = 0.5, expected = c * d / sqrt((1 - c * c) * (1 - d * d));
    const Overview *overview = run(study, "load chain:n=3,w=0.6 --weight 2,3,0.5");
    if (!overview)
        return false;
    const double value = scores_value(&overview->scores, 0, 2);
    text_format(&study->found,
                "With c = %g and d = %g the unlinked ends correlate at %.4f; "
                "cd / sqrt((1 - c^2)(1 - d^2)) is %.4f.",
                c, d, value, expected);
    study->agrees = fabs(value - expected) < 1e-12;
    return true;
}

static bool study_ring(Study *study)
{
    const Overview *overview = draw(study, "ring:n=80,w=0.49", 0);
    if (!overview)
        return false;
    text_format(&study->found, "Pairs 1, 2 and 3 links apart correlate at %.4f, %.4f and %.4f.",
                overview->weakest_direct, overview->strongest_indirect,
                scores_value(&overview->scores, 0, 3));
    study->agrees = overview->weakest_direct > 0.8 && overview->strongest_indirect < 0.67;
    return true;
}

static bool count_separable(Study *study, const char *source, size_t *separable)
{
    for (size_t i = 0; i < study->runs; i++) {
        const Overview *overview = draw(study, source, i);
        if (!overview)
            return false;
        *separable += overview->separable;
    }
    text_format(&study->found, "A threshold separates them in %zu of %zu networks.", *separable,
                study->runs);
    return true;
}

static bool study_equal_weights(Study *study)
{
    size_t separable = 0;
    const bool ok = count_separable(study, "er:n=80,m=351", &separable);
    study->agrees = separable == study->runs;
    return ok;
}

static bool study_varying_weights(Study *study)
{
    size_t separable = 0;
    const bool ok = count_separable(study, DEFAULT_SOURCE, &separable);
    study->agrees = separable == 0;
    return ok;
}

/* Describes the thresholded or the true graphs, and counts those with the verdict. */
static bool count_verdicts(Study *study, bool truth, Verdict verdict, size_t *matching)
{
    EnsembleRun *runs = memory_zeroed(study->task, study->runs, sizeof *runs);
    const bool ok =
        runs && draw(study, DEFAULT_SOURCE, 0) &&
        results_ensemble(study->task, session_results(study->session), 0, study->runs, runs);
    double gamma = 0, lambda = 0, least = HUGE_VAL;
    for (size_t i = 0; ok && i < study->runs; i++) {
        const SmallWorld *judged = truth ? &runs[i].truth : &runs[i].bivariate;
        *matching += judged->verdict == verdict;
        gamma += judged->gamma / (double)study->runs;
        lambda += judged->lambda / (double)study->runs;
        least = fmin(least, judged->gamma);
    }
    text_format(&study->found,
                "%zu of %zu are judged %s: mean gamma %.2f (least %.2f), mean lambda %.3f.",
                *matching, study->runs, VERDICT_NAMES[verdict], gamma, least, lambda);
    free(runs);
    return ok;
}

static bool study_small_world(Study *study)
{
    size_t matching = 0;
    const bool ok = count_verdicts(study, false, VERDICT_SMALL_WORLD, &matching);
    study->agrees = matching == study->runs;
    return ok;
}

static bool study_partial_networks(Study *study)
{
    size_t matching = 0;
    const bool ok = count_verdicts(study, true, VERDICT_RANDOM, &matching);
    study->agrees = (double)matching >= 0.95 * (double)study->runs;
    return ok;
}

static const struct {
    const char *result, *claim;
    bool (*study)(Study *study);
} RESULTS[] = {
    {"First order (Eq. 9)",
     "To first order, correlations equal partial correlations: indirect links come from order 2 "
     "on.",
     study_first_order},
    {"All orders (Eq. 9, Fig. 1)",
     "The higher orders correlate every pair, and change the direct links' values too.",
     study_all_orders},
    {"Directed chain", "The series ends, and a pair i links apart has the value c^i.",
     study_directed_chain},
    {"Open triangle (Eq. 12)",
     "Correlation closes an open triangle, in proportion to the product of its two weights.",
     study_open_triangle},
    {"Ring of 80 nodes (Fig. 2, left)",
     "At weight 0.49, any threshold from 0.67 to 0.8 recovers the ring.", study_ring},
    {"Random network, equal weights (Fig. 2, right)",
     "With 80 nodes and 351 links, every direct pair is stronger than every indirect one.",
     study_equal_weights},
    {"Random network, varying weights (Fig. 3, left)",
     "Direct and indirect pairs overlap, so no threshold separates them.", study_varying_weights},
    {"False small world (Fig. 3, right)",
     "Seen through its 351 strongest correlations, each of 100 random networks has gamma above 1 "
     "and lambda near 1.",
     study_small_world},
    {"Partial correlation (Conclusion)",
     "The multivariate measure gives the true links, and so the right classification.",
     study_partial_networks},
};

static void print_result(FILE *out, Records *records, size_t index, const Study *study)
{
    if (records) {
        records_text(records, RESULTS[index].result);
        records_text(records, RESULTS[index].claim);
        records_text(records, text_string(&study->found));
        records_text(records, study->agrees ? "yes" : "no");
        return;
    }
    fprintf(out, "\n%s: %s\n", RESULTS[index].result, study->agrees ? "agrees" : "DIFFERS");
    help_print_wrapped(out, "  paper     ", RESULTS[index].claim);
    help_print_wrapped(out, "  linklens  ", text_string(&study->found));
}

bool report_paper(const Call *call)
{
    static const Column COLUMNS[] = {{"result", CELL_TEXT, 0},
                                     {"claim", CELL_TEXT, 0},
                                     {"found", CELL_TEXT, 0},
                                     {"agrees", CELL_TEXT, 0}};
    const bool prose = call->session->format == FORMAT_TEXT;
    Study study = {.task = call->task,
                   .session = session_create(call->task),
                   .runs = (size_t)call->draft->settings.runs,
                   .seed = (size_t)call->draft->settings.seed};
    Records *records = prose ? NULL : call_records(call, COLUMNS, COUNT_OF(COLUMNS));
    bool ok = study.session && (prose || records);
    if (ok && prose)
        fputs("Mader, Mader, Timmer, Thiel and Schelter (2015), Networks: On the relation of\n"
              "bi- and multivariate measures. Scientific Reports 5, 10805.\n",
              call_output(call));
    for (size_t i = 0; ok && i < COUNT_OF(RESULTS); i++) {
        text_clear(&study.found);
        ok = RESULTS[i].study(&study) && text_complete(call->task, &study.found);
        if (ok)
            print_result(call->out, records, i, &study);
    }
    text_free(&study.found);
    session_destroy(study.session);
    return (!records || records_close(call->task, records)) && ok;
}
