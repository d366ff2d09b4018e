/* Gamma and lambda over many draws: thresholded graphs above the axis, and true graphs below. */
#include "linklens/app/figure_parts.h"

#include "linklens/base/memory.h"

enum { MOST_BINS = 60, LARGEST_BATCH = 20, BATCH_VALUES = 200000, ROWS_TO_STACK = 22 };

typedef struct {
    EnsembleRun *runs;
    size_t capacity;
    size_t count; /* those from `fresh` on predate an edit, and are being replaced */
    size_t fresh;
    Versions versions;
    char refusal[TASK_MESSAGE_SIZE];
    Axis axes[2];
    double ends[2];
} EnsembleFigure;

/* A run follows the strength but no single weight, so after an edit the old runs stay in view. */
static void follow_scene(const Overview *overview, EnsembleFigure *figure)
{
    if (figure->versions.scene == overview->versions.scene)
        return;
    if (figure->versions.setup != overview->versions.setup)
        figure->count = 0;
    figure->fresh = 0;
    *figure->refusal = '\0';
    figure->versions = overview->versions;
}

static const char *obstacle(const Overview *overview, const EnsembleFigure *figure)
{
    if (overview->kind != KIND_NETWORK)
        return "an ensemble draws a network again and again, so it needs a network, not data";
    if (overview->settings->nulls == 0)
        return "γ and λ need random graphs to compare with: set nulls above 0";
    return *figure->refusal ? figure->refusal : NULL;
}

static bool advance(const Subject *subject, void *state)
{
    const Overview *overview = subject->overview;
    EnsembleFigure *figure = state;
    follow_scene(overview, figure);
    const size_t left = (size_t)overview->settings->runs - figure->fresh;
    if (!left || obstacle(overview, figure))
        return false;
    const double values = overview->nodes * fmax(overview->nodes, overview->settings->samples);
    const size_t batch =
        (size_t)fmin(fmin(ceil(BATCH_VALUES / values), LARGEST_BATCH), (double)left);
    EnsembleRun runs[LARGEST_BATCH];
    if (!memory_reserve(subject->task, &figure->runs, &figure->capacity, figure->fresh + batch,
                        sizeof *runs) ||
        !results_ensemble(subject->task, subject->results, figure->fresh, batch, runs)) {
        figure_keep_refusal(subject->task, figure->refusal);
        return true;
    }
    for (size_t i = 0; i < batch; i++)
        figure->runs[figure->fresh++] = runs[i];
    figure->count = figure->fresh > figure->count ? figure->fresh : figure->count;
    return true;
}

static double index_of(const EnsembleRun *run, bool truth, bool lambda)
{
    const SmallWorld *judged = truth ? &run->truth : &run->bivariate;
    return lambda ? judged->lambda : judged->gamma;
}

static Axis choose_x(EnsembleFigure *figure, bool lambda)
{
    double least = lambda ? 0.95 : 0.9, most = 2 - least;
    for (size_t i = 0; i < 2 * figure->count; i++) {
        const double value = index_of(&figure->runs[i / 2], i % 2, lambda);
        least = fmin(least, value);
        most = fmax(most, value);
    }
    return figure->axes[lambda] =
               axis_steady(&figure->axes[lambda], least, most, lambda ? "λ" : "γ");
}

/* Returns the tallest bar. */
static double add_bars(const EnsembleFigure *figure, Plot *plot, Panel *panel, Series style,
                       size_t bins, bool lambda)
{
    style.width = (panel->x.high - panel->x.low) / (double)bins;
    Series *series = plot_add_series(plot, panel, style, bins);
    double tallest = 0;
    for (size_t bin = 0; series && bin < bins; bin++)
        series_add(series, panel->x.low + ((double)bin + 0.5) * style.width, 0);
    for (size_t i = 0; series && i < figure->count; i++) {
        const double value = index_of(&figure->runs[i], style.mark == MARK_BARS_BELOW, lambda);
        if (isnan(value))
            continue;
        const double bin =
            fmax(0, fmin((value - panel->x.low) / style.width + 1e-6, (double)bins - 1));
        tallest = fmax(tallest, ++series->points[(size_t)bin].y);
    }
    return tallest;
}

static void add_histogram(const Subject *subject, EnsembleFigure *figure, Plot *plot, bool lambda)
{
    const Series inferred = {MARK_BARS, TONE_INDIRECT, .name = subject->overview->value_name};
    const Series truth = {MARK_BARS_BELOW, TONE_DIRECT, .name = "true"};
    const int columns = plot->side_by_side ? (subject->columns + 1) / 2 - 1 : subject->columns;
    size_t bins = figure_bins(columns > 1 ? columns : 1, SIZE_MAX);
    bins /= (bins + MOST_BINS - 1) / MOST_BINS;
    Panel *panel = plot_add_panel(plot, PANEL_CHART);
    panel->x = choose_x(figure, lambda);
    const double above = add_bars(figure, plot, panel, inferred, bins, lambda);
    const double below = add_bars(figure, plot, panel, truth, bins, lambda);
    if (figure->count && above + below == 0)
        panel->x.label = plot_text(plot, "%s undefined", panel->x.label);
    const double end = figure->ends[lambda] =
        axis_steady_end(figure->ends[lambda], fmax(above, below));
    panel->y = (Axis){-end, end, SCALE_WHOLE, true, .label = "runs"};
    plot_add_mark(plot, panel, (Series){MARK_RULE, TONE_DIM, DASH_DOTTED, .name = "random"}, 1, 0);
}

static void describe(const Subject *subject, void *state, Plot *plot)
{
    const Overview *overview = subject->overview;
    EnsembleFigure *figure = state;
    follow_scene(overview, figure);
    if (obstacle(overview, figure)) {
        plot->message = plot_text(plot, "%s", obstacle(overview, figure));
        return;
    }
    plot->stale = (double)figure->fresh < overview->settings->runs;
    plot->side_by_side = subject->rows < ROWS_TO_STACK && subject->columns > 3 * subject->rows;
    add_histogram(subject, figure, plot, false);
    add_histogram(subject, figure, plot, true);
    size_t inferred = 0, truly = 0;
    for (const EnsembleRun *run = figure->runs; run < figure->runs + figure->count; run++) {
        inferred += run->bivariate.verdict == VERDICT_SMALL_WORLD;
        truly += run->truth.verdict == VERDICT_SMALL_WORLD;
    }
    plot->caption = plot_text(plot, "%zu of %zu small world", inferred, figure->count);
    plot->title = plot_text(plot, "Small worlds in %zu networks: %zu by %s, %zu in truth",
                            figure->count, inferred, overview->value_name, truly);
    plot->subtitle = plot_text(
        plot, "%s · clustering γ and path length λ, relative to random graphs", overview->source);
}

static void release(void *state)
{
    free(((EnsembleFigure *)state)->runs);
}

const FigureMethod ENSEMBLE_FIGURE = {sizeof(EnsembleFigure), 100, 12, describe, advance, release};
