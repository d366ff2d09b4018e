/* The two panes that the terminal shows as tables, as charts for slides. */
#include "linklens/app/figure_parts.h"

enum { ORDERS = 12 };

static void describe_orders(const Subject *subject, void *state, Plot *plot)
{
    (void)state;
    const Overview *overview = subject->overview;
    double terms[ORDERS], total;
    if (!results_orders(subject->task, subject->results, subject->pair.a, subject->pair.b, ORDERS,
                        terms, &total))
        return;
    Panel *panel = plot_add_panel(plot, PANEL_CHART);
    const Series bar = {MARK_BARS, TONE_DIRECT, .name = "direct link", .width = 0.7};
    const Series later = {MARK_BARS, TONE_INDIRECT, .name = "longer walks", .width = 0.7};
    plot_add_mark(plot, panel, bar, 1, terms[0]);
    Series *bars = plot_add_series(plot, panel, later, ORDERS);
    Series *sums = plot_add_series(plot, panel, (Series){MARK_LINE, .name = "sum so far"}, ORDERS);
    double sum = 0, least = fmin(0, total), most = fmax(0, total);
    for (size_t k = 0; bars && sums && k < ORDERS; k++) {
        sum += terms[k];
        least = fmin(least, fmin(sum, terms[k]));
        most = fmax(most, fmax(sum, terms[k]));
        series_add(sums, (double)k + 1, sum);
        if (k > 0)
            series_add(bars, (double)k + 1, terms[k]);
    }
    plot_add_mark(plot, panel, (Series){MARK_LEVEL, TONE_ACCENT, DASH_DASHED, .name = "exact"}, 0,
                  total);
    panel->x = (Axis){0.5, ORDERS + 0.5, SCALE_WHOLE, .label = "Taylor order"};
    panel->y = axis_around(least, most, overview->value_name);
    plot->title = plot_text(plot, "The %s of %s, order by order", overview->value_name,
                            figure_pair_name(plot, subject));
    plot->subtitle =
        plot_text(plot, "%s · spectral radius %.2f%s", overview->source, overview->radius,
                  overview->radius >= 1 && !overview->directed ? ": the series diverges" : "");
}

const FigureMethod ORDERS_FIGURE = {0, 1, 1, .describe = describe_orders};

typedef struct {
    const char *name;
    Tone tone;
    double values[2]; /* gamma and lambda or, without nulls, C and L */
} Entry;

static void add_comparison(Plot *plot, const Entry *entries, size_t count, size_t which,
                           bool judged)
{
    static const char *const LABELS[2][2] = {
        {"clustering C", "path length L"},
        {"γ: clustering relative to random", "λ: path length relative to random"}};
    Panel *panel = plot_add_panel(plot, PANEL_CHART);
    double most = judged;
    panel->x = (Axis){-0.6, (double)count - 0.4, .scale = SCALE_NAMED};
    for (size_t i = 0; i < count; i++) {
        panel->x.names[i] = entries[i].name;
        most = fmax(most, entries[i].values[which]);
        plot_add_mark(plot, panel, (Series){MARK_BARS, entries[i].tone, .width = 0.6}, (double)i,
                      entries[i].values[which]);
    }
    panel->y = axis_around(0, 1.1 * most, LABELS[judged][which]);
    if (judged)
        plot_add_mark(plot, panel,
                      (Series){MARK_LEVEL, TONE_PLAIN, DASH_DASHED, .name = "random graphs"}, 0, 1);
}

static void describe_small_world(const Subject *subject, void *state, Plot *plot)
{
    (void)state;
    static const Tone TONES[GRAPH_ROLES] = {TONE_DIRECT, TONE_ACCENT, TONE_INDIRECT};
    const Overview *overview = subject->overview;
    const char *const names[GRAPH_ROLES] = {"true", "partial", overview->value_name};
    const bool judged = overview->settings->nulls > 0;
    Entry entries[GRAPH_ROLES];
    size_t count = 0;
    plot->subtitle = plot_text(plot, "%s", overview->source);
    for (GraphRole role = 0; role < GRAPH_ROLES; role++) {
        const Metrics *metrics = &overview->graphs[role].metrics;
        SmallWorld world;
        if (!overview->graphs[role].graph || (role == GRAPH_PARTIAL && overview->exact))
            continue;
        if (!results_small_world(subject->task, subject->results, role, &world))
            return;
        entries[count++] = (Entry){names[role],
                                   TONES[role],
                                   {judged ? world.gamma : metrics->clustering,
                                    judged ? world.lambda : metrics->path_length}};
        if (judged)
            plot->subtitle = plot_text(plot, "%s · %s: %s", plot->subtitle, names[role],
                                       VERDICT_NAMES[world.verdict]);
    }
    add_comparison(plot, entries, count, 0, judged);
    add_comparison(plot, entries, count, 1, judged);
    plot->side_by_side = true;
    plot->title = "Is it a small world?";
}

const FigureMethod SMALL_WORLD_FIGURE = {0, 1, 1, .describe = describe_small_world};
