#include "linklens/app/figure_parts.h"

#include <string.h>

void figure_mark_threshold(Plot *plot, Panel *panel, const Overview *overview)
{
    const Series marker = {MARK_RULE, TONE_THRESHOLD, .name = "threshold"};
    panel->control = CONTROL_THRESHOLD;
    plot_add_mark(plot, panel, marker, overview->threshold, 0);
}

const char *figure_strength_label(Plot *plot, const Overview *overview)
{
    const bool modulus = overview->estimate && overview->estimate->complex_bivariate;
    return modulus || overview->scores.positive ? overview->value_name
                                                : plot_text(plot, "|%s|", overview->value_name);
}

double figure_greatest_strength(const Overview *overview)
{
    const Graph *direct = overview->direct;
    double greatest = fmax(0, overview->strongest_indirect);
    for (const Edge *link = direct->edges; link < direct->edges + direct->edge_count; link++) {
        const double strength = scores_strength(&overview->scores, link->a, link->b);
        greatest = strength > greatest ? strength : greatest;
    }
    return greatest;
}

const char *figure_pair_name(Plot *plot, const Subject *subject)
{
    char *const *names = subject->overview->names->items;
    const PairFacts facts = results_pair(subject->results, subject->pair.a, subject->pair.b);
    return plot_text(plot, "%s%s%s", names[facts.a], subject->overview->directed ? "→" : "–",
                     names[facts.b]);
}

size_t figure_bins(int columns, size_t most)
{
    const size_t room = (size_t)(columns - plot_gutter(columns));
    return room < most ? room : most;
}

void figure_keep_refusal(Task *task, char reason[TASK_MESSAGE_SIZE])
{
    if (task->failure != FAILURE_INPUT)
        return;
    memcpy(reason, task->message, TASK_MESSAGE_SIZE);
    task_reset(task);
}
