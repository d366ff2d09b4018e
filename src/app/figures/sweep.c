/* Errors, gamma and lambda against the threshold. The errors come first, and the nulls later. */
#include "linklens/app/figure_parts.h"

/* The first steps have so few links that their gamma would dwarf the rest. */
enum { WILD_STEPS = 5, ROWS_FOR_THREE = 21, ROWS_FOR_TWO = 7, KEY_SIZE = 7 };

/* Everything that a sweep depends on, which the threshold is not part of. */
typedef struct {
    double parts[KEY_SIZE];
} Key;

typedef struct {
    Key key;
    uint64_t nodes; /* the version that the steps are for */
    SweepStep steps[SWEEP_STEPS];
} Curves;

typedef struct {
    Curves counted, judged;
    double best;
    char refusal[TASK_MESSAGE_SIZE]; /* of the nulls */
    Axis x;
    double errors_end;
    Axis index_axes[2];
} SweepFigure;

static Key key_of(const Overview *overview)
{
    const Settings *settings = overview->settings;
    return (Key){{(double)overview->versions.values, settings->null_model, settings->nulls,
                  settings->seed, settings->rows, settings->test, settings->resamples}};
}

static bool is_current(const Curves *curves, const Overview *overview)
{
    const Key key = key_of(overview);
    for (size_t i = 0; i < KEY_SIZE; i++)
        if (curves->key.parts[i] != key.parts[i])
            return false;
    return true;
}

static bool advance(const Subject *subject, void *state)
{
    const Overview *overview = subject->overview;
    SweepFigure *figure = state;
    const bool judge = is_current(&figure->counted, overview);
    if (judge && is_current(&figure->judged, overview))
        return false;
    Curves curves = {key_of(overview), .nodes = overview->versions.nodes};
    if (judge) {
        *figure->refusal = '\0';
        if (!results_sweep(subject->task, subject->results, SWEEP_STEPS, NAN, true, curves.steps)) {
            figure_keep_refusal(subject->task, figure->refusal);
            curves.nodes = 0;
        }
        if (curves.nodes || *figure->refusal)
            figure->judged = curves;
    } else if (results_sweep(subject->task, subject->results, SWEEP_STEPS, NAN, false,
                             curves.steps) &&
               results_best_threshold(subject->task, subject->results, &figure->best)) {
        figure->counted = curves;
    }
    return true;
}

typedef enum { CURVE_INDIRECT, CURVE_MISSED, CURVE_UNRESOLVED, CURVE_GAMMA, CURVE_LAMBDA } Quantity;

static const Series STYLES[] = {
    [CURVE_INDIRECT] = {MARK_LINE, TONE_INDIRECT, DASH_DASHED, .name = "indirect"},
    [CURVE_MISSED] = {MARK_LINE, TONE_MISSED, DASH_DOTTED, .name = "missed"},
    [CURVE_UNRESOLVED] = {MARK_LINE, TONE_UNRESOLVED, DASH_LONG, .name = "unresolved"},
    [CURVE_GAMMA] = {MARK_LINE, TONE_DIRECT, DASH_SOLID, .name = "γ"},
    [CURVE_LAMBDA] = {MARK_LINE, TONE_ACCENT, DASH_LONG, .name = "λ"}};

static double quantity_at(const SweepStep *step, Quantity quantity)
{
    const double values[] = {(double)step->tally.indirect, (double)step->tally.missed,
                             (double)step->tally.unresolved, step->judged.gamma,
                             step->judged.lambda};
    return values[quantity];
}

/* Widens a range, held as a point, by a quantity's values from step `first` on. */
static Point range_of(const Curves *curves, Quantity quantity, size_t first, Point range)
{
    for (size_t i = first; i < SWEEP_STEPS; i++) {
        const double value = quantity_at(&curves->steps[i], quantity);
        range = (Point){fmin(range.x, value), fmax(range.y, value)};
    }
    return range;
}

/* Where steps repeat, as with few pairs or many ties, nothing changes between the thresholds
 * found, so the curve is a staircase. */
static void add_curve(Plot *plot, Panel *panel, const Curves *curves, Quantity quantity)
{
    const SweepStep *steps = curves->steps;
    bool stairs = false;
    for (size_t i = 1; i < SWEEP_STEPS; i++)
        stairs |= steps[i].density == steps[i - 1].density;
    Series *series = plot_add_series(plot, panel, STYLES[quantity], 2 * SWEEP_STEPS);
    for (size_t i = 0; series && i < SWEEP_STEPS; i++) {
        const double value = quantity_at(&steps[i], quantity);
        const double y = value >= panel->y.low && value <= panel->y.high ? value : NAN;
        series_add(series, steps[i].threshold, y);
        if (stairs && i + 1 < SWEEP_STEPS)
            series_add(series, steps[i + 1].threshold, y);
    }
}

/* The highest threshold swept at which the graph is in one piece, or NAN. */
static double connecting_threshold(const Curves *curves)
{
    for (size_t i = 0; i < SWEEP_STEPS; i++)
        if (curves->steps[i].metrics.components == 1)
            return curves->steps[i].threshold;
    return NAN;
}

static Panel *add_chart(Plot *plot, const SweepFigure *figure, Axis y)
{
    Panel *panel = plot_add_panel(plot, PANEL_CHART);
    panel->x = figure->x;
    panel->y = y;
    return panel;
}

static void add_errors(const Subject *subject, SweepFigure *figure, Plot *plot)
{
    const Curves *curves = &figure->counted;
    Point range = {0, 1};
    for (Quantity quantity = 0; quantity <= CURVE_UNRESOLVED; quantity++)
        range = range_of(curves, quantity, 0, range);
    figure->errors_end = axis_steady_end(figure->errors_end, range.y);
    Panel *panel =
        add_chart(plot, figure, (Axis){0, figure->errors_end, SCALE_WHOLE, .label = "links"});
    add_curve(plot, panel, curves, CURVE_INDIRECT);
    add_curve(plot, panel, curves, CURVE_MISSED);
    if (curves->steps[SWEEP_STEPS - 1].tally.unresolved)
        add_curve(plot, panel, curves, CURVE_UNRESOLVED);
    figure_mark_threshold(plot, panel, subject->overview);
    plot_add_mark(plot, panel, (Series){MARK_PIN, TONE_ACCENT, DASH_DOTTED, .name = "connects"},
                  connecting_threshold(curves), 0);
    plot_add_mark(plot, panel, (Series){MARK_PIN, TONE_SELECTED, .name = "best"}, figure->best, 0);
}

/* One panel for the indices from `first` to `last`, with a line where a random graph lies. */
static void add_indices(const Subject *subject, SweepFigure *figure, Plot *plot, Quantity first,
                        Quantity last)
{
    const bool judged = figure->judged.nodes == subject->overview->versions.nodes;
    Point range = {0.9, 1.1};
    for (Quantity quantity = first; judged && quantity <= last; quantity++)
        range = range_of(&figure->judged, quantity, WILD_STEPS, range);
    Axis *axis = &figure->index_axes[first - CURVE_GAMMA];
    *axis = axis_steady(axis, range.x, range.y, first == last ? STYLES[first].name : "γ, λ");
    Panel *panel = add_chart(plot, figure, *axis);
    plot_add_mark(plot, panel, (Series){MARK_LEVEL, TONE_DIM, DASH_DOTTED, .name = NULL}, 0, 1);
    for (Quantity quantity = first; judged && quantity <= last; quantity++)
        add_curve(plot, panel, &figure->judged, quantity);
    figure_mark_threshold(plot, panel, subject->overview);
}

static void choose_x(const Overview *overview, SweepFigure *figure)
{
    Point range = {fmin(overview->threshold, figure->best),
                   fmax(overview->threshold, figure->best)};
    for (size_t i = 0; i < SWEEP_STEPS; i++) {
        const double threshold = figure->counted.steps[i].threshold;
        range = (Point){fmin(range.x, threshold), fmax(range.y, threshold)};
    }
    figure->x = axis_steady(&figure->x, range.x, range.y, NULL);
}

static void describe(const Subject *subject, void *state, Plot *plot)
{
    const Overview *overview = subject->overview;
    SweepFigure *figure = state;
    plot->stale = !is_current(&figure->counted, overview) || !is_current(&figure->judged, overview);
    if (figure->counted.nodes != overview->versions.nodes) {
        plot->message = "sweeping the threshold…";
        return;
    }
    if (isnan(figure->counted.steps[SWEEP_STEPS - 1].threshold)) {
        plot->message = "no threshold keeps a pair, so there is nothing to sweep";
        return;
    }
    choose_x(overview, figure);
    add_errors(subject, figure, plot);
    const bool indices = overview->settings->nulls > 0 && !*figure->refusal;
    if (indices && subject->rows >= ROWS_FOR_THREE) {
        add_indices(subject, figure, plot, CURVE_GAMMA, CURVE_GAMMA);
        add_indices(subject, figure, plot, CURVE_LAMBDA, CURVE_LAMBDA);
    } else if (indices && subject->rows >= ROWS_FOR_TWO) {
        add_indices(subject, figure, plot, CURVE_GAMMA, CURVE_LAMBDA);
    }
    plot->panels[plot->panel_count - 1].x.label = "threshold";
    if (*figure->refusal)
        plot->caption = plot_text(plot, "%s", figure->refusal);
    else if (!isnan(figure->best))
        plot->caption = plot_text(plot, "best %.3f", figure->best);
    plot->title = plot_text(plot, "What each threshold on %s gives", overview->value_name);
    plot->subtitle = plot_text(plot, "%s", overview->source);
}

const FigureMethod SWEEP_FIGURE = {sizeof(SweepFigure), 100, 30, describe, .advance = advance};
