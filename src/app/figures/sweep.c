/* Errors, gamma and lambda against the threshold. The errors come first, and the nulls later. */
#include "linklens/app/figure_parts.h"

#include "linklens/base/matrix.h"

enum { ROWS_FOR_THREE = 21, ROWS_FOR_TWO = 10, KEY_SIZE = 8 };

/* A sweep ends at this density, or at so many times the direct links if that comes first. */
static const double USUAL_REACH = 0.3, SPARSE_REACH = 5;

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

/* It doubles until it passes the present threshold. */
static double reach_of(const Overview *overview)
{
    const double pairs = (double)pair_count(overview->nodes);
    const double links = fmax((double)overview->direct->edge_count, overview->nodes);
    double reach = fmax(fmin(USUAL_REACH, SPARSE_REACH * links / pairs), 2 * links / pairs);
    while (reach < overview->density)
        reach *= 2;
    return fmin(reach, 1);
}

static Key key_of(const Overview *overview)
{
    const Settings *settings = overview->settings;
    return (Key){{(double)overview->versions.values, settings->null_model, settings->nulls,
                  settings->seed, settings->rows, settings->test, settings->resamples,
                  reach_of(overview)}};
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
    const bool swept = results_sweep(subject->task, subject->results, SWEEP_STEPS,
                                     reach_of(overview), judge, curves.steps);
    if (judge) {
        *figure->refusal = '\0';
        figure_keep_refusal(subject->task, figure->refusal);
        if (swept || *figure->refusal)
            figure->judged = curves;
    } else if (swept && results_best_threshold(subject->task, subject->results, &figure->best)) {
        figure->counted = curves;
    }
    return true;
}

typedef enum { CURVE_INDIRECT, CURVE_MISSED, CURVE_UNRESOLVED, CURVE_GAMMA, CURVE_LAMBDA } Quantity;

static const Series STYLES[] = {
    [CURVE_INDIRECT] = {MARK_LINE, TONE_INDIRECT, DASH_SOLID, .name = "indirect"},
    [CURVE_MISSED] = {MARK_LINE, TONE_MISSED, DASH_DASHED, .name = "missed"},
    [CURVE_UNRESOLVED] = {MARK_LINE, TONE_UNRESOLVED, DASH_DOTTED, .name = "unresolved"},
    [CURVE_GAMMA] = {MARK_LINE, TONE_DIRECT, DASH_SOLID, .name = "γ"},
    [CURVE_LAMBDA] = {MARK_LINE, TONE_ACCENT, DASH_LONG, .name = "λ"}};

static double quantity_at(const SweepStep *step, Quantity quantity)
{
    const double values[] = {(double)step->tally.indirect, (double)step->tally.missed,
                             (double)step->tally.unresolved, step->judged.gamma,
                             step->judged.lambda};
    return values[quantity];
}

static bool shows(const Axis *x, double threshold)
{
    return threshold >= x->low - SCORE_TIE && threshold <= x->high + SCORE_TIE;
}

/* A range is held as a point. An undefined value leaves it as it is. */
static Point widened(Point range, double value)
{
    return (Point){fmin(range.x, value), fmax(range.y, value)};
}

static Point range_of(const Curves *curves, Quantity quantity, const Axis *x, Point range)
{
    for (const SweepStep *step = curves->steps; step < curves->steps + SWEEP_STEPS; step++)
        if (shows(x, step->threshold))
            range = widened(range, quantity_at(step, quantity));
    return range;
}

/* With few pairs or many ties steps repeat, and nothing changes between the thresholds found. */
static bool is_staircase(const Curves *curves)
{
    for (size_t i = 1; i < SWEEP_STEPS; i++)
        if (curves->steps[i].density == curves->steps[i - 1].density)
            return true;
    return false;
}

static void add_curve(Plot *plot, Panel *panel, const Curves *curves, Quantity quantity)
{
    const SweepStep *steps = curves->steps;
    const bool stairs = is_staircase(curves);
    Series *series = plot_add_series(plot, panel, STYLES[quantity], 2 * SWEEP_STEPS);
    for (size_t i = 0; series && i < SWEEP_STEPS; i++) {
        if (!shows(&panel->x, steps[i].threshold))
            continue;
        series_add(series, steps[i].threshold, quantity_at(&steps[i], quantity));
        if (stairs && i + 1 < SWEEP_STEPS)
            series_add(series, steps[i + 1].threshold, quantity_at(&steps[i], quantity));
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
        range = range_of(curves, quantity, &figure->x, range);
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
    plot_add_mark(plot, panel, (Series){MARK_PIN, TONE_PLAIN, .name = "best"}, figure->best, 0);
}

/* One panel for the indices from `first` to `last`, with a line where a random graph lies. */
static void add_indices(const Subject *subject, SweepFigure *figure, Plot *plot, Quantity first,
                        Quantity last)
{
    const bool judged = figure->judged.nodes == subject->overview->versions.nodes;
    Point range = {0.9, 1.1};
    for (Quantity quantity = first; judged && quantity <= last; quantity++)
        range = range_of(&figure->judged, quantity, &figure->x, range);
    Axis *axis = &figure->index_axes[first - CURVE_GAMMA];
    *axis = axis_steady(axis, range.x, range.y, first == last ? STYLES[first].name : "γ, λ");
    Panel *panel = add_chart(plot, figure, *axis);
    plot_add_mark(plot, panel, (Series){MARK_LEVEL, TONE_DIM, DASH_DOTTED, .name = NULL}, 0, 1);
    for (Quantity quantity = first; judged && quantity <= last; quantity++)
        add_curve(plot, panel, &figure->judged, quantity);
    figure_mark_threshold(plot, panel, subject->overview);
}

/* The first steps, with few links, would take up most of the axis and dwarf the other gammas. */
static void choose_x(const Overview *overview, SweepFigure *figure)
{
    const Curves *curves = &figure->counted;
    const double marks[] = {overview->threshold, figure->best, connecting_threshold(curves)};
    const size_t few =
        is_staircase(curves) ? 0 : (overview->nodes + overview->direct->edge_count) / 4;
    Point range = {NAN, NAN};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        range = widened(range, marks[i]);
    for (const SweepStep *step = curves->steps; step < curves->steps + SWEEP_STEPS; step++)
        if (step->metrics.links >= few)
            range = widened(range, step->threshold);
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
