/* Commands that set and move the threshold. */
#include "linklens/app/field.h"
#include "linklens/app/handlers.h"
#include "linklens/app/stages.h"
#include "linklens/base/matrix.h"

static Results *results_with(const Call *call, Stage stage)
{
    Results *results = call_results(call);
    return results_need(call->task, results, stage) ? results : NULL;
}

bool run_threshold_rule(const Call *call)
{
    Settings *settings = &call->draft->settings;
    const Results *results = results_with(call, STAGE_NODES);
    if (!results || !field_parse(call->task, call->command, call->words, call->count, settings))
        return false;
    const size_t pairs = pair_count(results->visible);
    const bool known = call->session->loaded || call->session->loading;
    if (known && settings->rule == RULE_TOP && settings->rule_value > (double)pairs)
        return TASK_FAIL(call->task, "top must be from 0 to %zu, the number of pairs, not %s",
                         pairs, call->words[0]);
    if (settings->rule == RULE_THRESHOLD && settings->rule_value > 1 &&
        !call->draft->source->data.network.directed)
        return TASK_FAIL(call->task, "threshold must be a number from 0 to 1, not %s",
                         call->words[0]);
    return true;
}

bool run_best(const Call *call)
{
    const Results *results = results_with(call, STAGE_GRAPHS);
    call->draft->settings.rule = RULE_BEST;
    return results && (results->direct->graph.edge_count > 0 ||
                       TASK_FAIL(call->task, "there are no direct links, so no threshold is best"));
}

/* States the rule so that it keeps the `count` strongest pairs. */
static bool keep_count(const Call *call, Results *results, Rule rule, size_t count)
{
    Settings *settings = &call->draft->settings;
    const double pairs = (double)pair_count(results->visible);
    settings->rule = rule;
    settings->rule_value = (double)count;
    for (int digits = 2; rule == RULE_DENSITY && digits < 12; digits++) {
        settings->rule_value = round((double)count / pairs * pow(10, digits)) / pow(10, digits);
        if (round(settings->rule_value * pairs) == (double)count)
            break;
    }
    return rule != RULE_THRESHOLD ||
           threshold_for_count(call->task, &results->ranking, count, &settings->rule_value);
}

bool run_rule(const Call *call)
{
    static const Rule NEXT[] = {[RULE_MATCH] = RULE_THRESHOLD,
                                [RULE_BEST] = RULE_THRESHOLD,
                                [RULE_THRESHOLD] = RULE_TOP,
                                [RULE_TOP] = RULE_DENSITY,
                                [RULE_DENSITY] = RULE_MATCH};
    int choice; /* the rules before RULE_BEST, then "next" */
    if (!field_parse_choice(call->task, "rule", call->command->choices, call->words[0], &choice))
        return false;
    Results *results = results_with(call, STAGE_CUT);
    const Rule rule = choice < RULE_BEST ? (Rule)choice : NEXT[call->draft->settings.rule];
    return results && keep_count(call, results, rule, results->asked);
}

/* About a fiftieth of the direct links, as 1, 2 or 5 times a power of ten. It does not depend on
 * the threshold, so a step down undoes a step up. */
static double links_a_step(const Results *results)
{
    const double links = fmax((double)results->direct->graph.edge_count, results->visible);
    const double rough = fmax(1, links / 50), power = pow(10, floor(log10(rough)));
    return power * (rough >= 5 * power ? 5 : rough >= 2 * power ? 2 : 1);
}

bool step_threshold(const Call *call, double steps)
{
    Results *results = results_with(call, STAGE_CUT);
    size_t count;
    if (!results || !threshold_step(call->task, &results->ranking, results->cut.count,
                                    -steps * links_a_step(results), &count))
        return false;
    if (steps > 0 ? results->cut.count == 0 : count <= results->cut.count)
        return TASK_FAIL(call->task, "the threshold is at its limit: %s",
                         steps > 0 ? "no pair is kept" : "every pair that is not zero is kept");
    const Rule rule = call->draft->settings.rule;
    return keep_count(call, results,
                      rule == RULE_MATCH  ? RULE_TOP
                      : rule == RULE_BEST ? RULE_THRESHOLD
                                          : rule,
                      count);
}
