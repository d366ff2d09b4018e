/* The selected pair's observations: traces, spectra and coherence for a series, and otherwise one
 * against the other. */
#include "linklens/app/figure_parts.h"

#include "linklens/base/memory.h"
#include "linklens/infer/spectra.h"

enum { MOST_DOTS = 2000, QUICK_ROWS = 20000, ROWS_PER_PANEL = 5, DECADES = 6 };

static const double POWER_IN_VIEW = 0.995;

typedef struct {
    Spectra *spectra;
    uint64_t series, nodes; /* the versions that they, or the refusal, are for */
    double rate, segment;
    char refusal[TASK_MESSAGE_SIZE];
    SpectrumBin *bins;
    size_t count, capacity;
    Edge pair;            /* of the bins, or the same node twice once they are out of date */
    Axis axes[2];         /* of the scatter plot */
    double top_frequency; /* in view */
    size_t shown;         /* bins up to it */
} DataFigure;

static bool is_series(const Overview *overview)
{
    return overview->settings->estimate.measure != MEASURE_CORRELATION ||
           overview->decision->rows == ROWS_SERIES;
}

/* Zero for the default. */
static double segment_of(const Overview *overview)
{
    return fmax(overview->settings->estimate.segment, 0);
}

static bool has_spectra(const Overview *overview, const DataFigure *figure)
{
    return figure->series == overview->versions.series &&
           figure->rate == overview->settings->estimate.rate &&
           figure->segment == segment_of(overview);
}

static bool has_bins(const Subject *subject, const DataFigure *figure)
{
    return !figure->spectra ||
           (figure->pair.a == subject->pair.a && figure->pair.b == subject->pair.b);
}

static void find_spectra(const Subject *subject, DataFigure *figure)
{
    const Overview *overview = subject->overview;
    spectra_destroy(figure->spectra);
    *figure->refusal = '\0';
    figure->series = 0;
    figure->pair = (Edge){0, 0};
    figure->spectra =
        spectra_create(subject->task, overview->observations, &overview->settings->estimate);
    figure_keep_refusal(subject->task, figure->refusal);
    if (!figure->spectra && !*figure->refusal)
        return;
    figure->series = overview->versions.series;
    figure->rate = overview->settings->estimate.rate;
    figure->segment = segment_of(overview);
}

static void find_bins(const Subject *subject, DataFigure *figure)
{
    const size_t count = spectra_bins(figure->spectra);
    figure->count = 0;
    if (!memory_reserve(subject->task, &figure->bins, &figure->capacity, count,
                        sizeof *figure->bins) ||
        !spectra_of_pair(subject->task, figure->spectra, subject->pair.a, subject->pair.b,
                         figure->bins))
        return;
    figure->count = count;
    figure->pair = subject->pair;
    figure->nodes = subject->overview->versions.nodes;
}

static bool advance(const Subject *subject, void *state)
{
    DataFigure *figure = state;
    if (!subject->overview->observations || !is_series(subject->overview))
        return false;
    if (!has_spectra(subject->overview, figure))
        find_spectra(subject, figure);
    else if (!has_bins(subject, figure))
        find_bins(subject, figure);
    else
        return false;
    return true;
}

static const double *column_of(const Subject *subject, size_t end)
{
    const Observations *observations = subject->overview->observations;
    return observations->values + (end ? subject->pair.b : subject->pair.a) * observations->rows;
}

/* A bare number would be taken for a tick. */
static const char *name_of(const Subject *subject, Plot *plot, size_t end)
{
    const char *name = subject->overview->names->items[end ? subject->pair.b : subject->pair.a];
    return plot_text(plot, "%s%s", text_to_number(name, &(double){0}) ? "node " : "", name);
}

static Series style_of(const Subject *subject, Plot *plot, size_t end)
{
    return (Series){MARK_LINE, end ? TONE_UNRESOLVED : TONE_ACCENT, end ? DASH_LONG : DASH_SOLID,
                    .name = name_of(subject, plot, end)};
}

static void add_scatter(const Subject *subject, DataFigure *figure, Plot *plot)
{
    const size_t rows = subject->overview->observations->rows;
    const size_t stride = (rows + MOST_DOTS - 1) / MOST_DOTS;
    const double *x = column_of(subject, 0), *y = column_of(subject, 1);
    Panel *panel = plot_add_panel(plot, PANEL_CHART);
    Series *dots =
        plot_add_series(plot, panel, (Series){MARK_DOTS, .tone = TONE_DIRECT}, MOST_DOTS);
    Point least = {NAN, NAN}, most = {NAN, NAN};
    for (size_t row = 0; dots && row < rows; row += stride) {
        series_add(dots, x[row], y[row]);
        least = (Point){fmin(least.x, x[row]), fmin(least.y, y[row])};
        most = (Point){fmax(most.x, x[row]), fmax(most.y, y[row])};
    }
    panel->x = figure->axes[0] =
        axis_steady(&figure->axes[0], least.x, most.x, name_of(subject, plot, 0));
    panel->y = figure->axes[1] =
        axis_steady(&figure->axes[1], least.y, most.y, name_of(subject, plot, 1));
    plot->caption = figure_pair_name(plot, subject);
}

/* Standardised over the stretch shown, passing over missing values. */
static void fill_trace(Series *trace, const double *values, size_t count, double rate)
{
    double mean = 0, squares = 0, seen = 0;
    for (size_t t = 0; t < count; t++) {
        if (isnan(values[t]))
            continue;
        const double change = values[t] - mean;
        mean += change / ++seen;
        squares += change * (values[t] - mean);
    }
    for (size_t t = 0; t < count; t++)
        series_add(trace, (double)t / rate,
                   (values[t] - mean) / (squares > 0 ? sqrt(squares / seen) : 1));
}

/* The start of the series, as much of it as the room can resolve. */
static void add_traces(const Subject *subject, const DataFigure *figure, Plot *plot)
{
    (void)figure;
    const Settings *settings = subject->overview->settings;
    const bool smooth = settings->dynamics == DYNAMICS_ROESSLER && !isnan(settings->samples);
    const double room = fmax(subject->columns, 16) * (smooth ? 6 : 1);
    const size_t count = (size_t)fmin((double)subject->overview->observations->rows, room);
    const double rate = settings->estimate.rate;
    Panel *panel = plot_add_panel(plot, PANEL_CHART);
    panel->x = (Axis){0, (double)(count - 1) / rate, .label = rate == 1 ? "sample" : "seconds"};
    panel->y = (Axis){-3, 3, SCALE_WHOLE, .label = subject->slide ? "z score" : "z"};
    for (size_t end = 0; end < 2; end++) {
        Series *trace = plot_add_series(plot, panel, style_of(subject, plot, end), count);
        if (trace)
            fill_trace(trace, column_of(subject, end), count, rate);
    }
}

/* A series sampled much faster than it moves would leave most of the axis empty. */
static void choose_frequencies(const Subject *subject, DataFigure *figure)
{
    const EstimateOptions *options = &subject->overview->settings->estimate;
    double total = 0, below = 0, needed = options->rate / 2;
    for (size_t i = 0; i < figure->count; i++)
        total += figure->bins[i].power[0] + figure->bins[i].power[1];
    for (size_t i = 0; i < figure->count && below < POWER_IN_VIEW * total; i++) {
        below += figure->bins[i].power[0] + figure->bins[i].power[1];
        needed = 2 * figure->bins[i].frequency;
    }
    needed = fmin(fmax(needed, options->band[1]), options->rate / 2);
    figure->top_frequency = fmin(axis_steady_end(figure->top_frequency, needed), options->rate / 2);
    for (figure->shown = figure->count;
         figure->shown && figure->bins[figure->shown - 1].frequency > figure->top_frequency;)
        figure->shown--;
}

static Panel *add_spectrum(const Subject *subject, const DataFigure *figure, Plot *plot, Axis y)
{
    const EstimateOptions *used = &subject->overview->estimate->options;
    const double rate = subject->overview->settings->estimate.rate;
    Panel *panel = plot_add_panel(plot, PANEL_CHART);
    panel->x = (Axis){0, figure->top_frequency, .label = rate == 1 ? "frequency" : "Hz"};
    panel->y = y;
    if (used->measure == MEASURE_COHERENCE || used->measure == MEASURE_PHASE) {
        panel->control = CONTROL_FREQUENCY;
        plot_add_mark(plot, panel, (Series){MARK_BAND, TONE_THRESHOLD, .name = "band"},
                      used->band[0], used->band[1]);
    }
    return panel;
}

static void add_power(const Subject *subject, const DataFigure *figure, Plot *plot)
{
    double least = NAN, most = 1e-300;
    for (size_t i = 0; i < 2 * figure->shown; i++) {
        least = fmin(least, figure->bins[i / 2].power[i % 2]);
        most = fmax(most, figure->bins[i / 2].power[i % 2]);
    }
    const double top = figure->shown ? ceil(log10(most)) : 1;
    const double bottom = fmax(fmin(floor(log10(least)), top - 1), top - DECADES);
    Panel *panel = add_spectrum(subject, figure, plot,
                                (Axis){pow(10, bottom), pow(10, top), SCALE_LOG, .label = "power"});
    for (size_t end = 0; end < 2; end++) {
        Series *series = plot_add_series(plot, panel, style_of(subject, plot, end), figure->shown);
        for (size_t i = 0; series && i < figure->shown; i++)
            series_add(series, figure->bins[i].frequency, figure->bins[i].power[end]);
    }
}

static void add_coherence(const Subject *subject, const DataFigure *figure, Plot *plot)
{
    static const Series STYLES[] = {{MARK_LINE, TONE_INDIRECT, DASH_SOLID, .name = "coherence"},
                                    {MARK_LINE, TONE_DIRECT, DASH_DASHED, .name = "partial"}};
    const bool partial = figure->shown && !isnan(figure->bins[0].partial);
    Panel *panel = add_spectrum(subject, figure, plot,
                                (Axis){0, 1, .label = subject->slide ? "coherence" : "coh."});
    for (size_t kind = 0; kind <= partial; kind++) {
        Series *series = plot_add_series(plot, panel, STYLES[kind], figure->shown);
        for (const SpectrumBin *bin = figure->bins; series && bin < figure->bins + figure->shown;
             bin++)
            series_add(series, bin->frequency, kind ? bin->partial : bin->coherence);
    }
    if (figure->shown && !partial)
        plot->caption = "too short for partial";
}

/* As many panels as there is room for, starting with the one that the measure is about. */
static void add_series_panels(const Subject *subject, DataFigure *figure, Plot *plot)
{
    typedef void Adder(const Subject *, const DataFigure *, Plot *);
    static Adder *const BY_TIME[] = {add_traces, add_coherence, add_power};
    static Adder *const BY_FREQUENCY[] = {add_coherence, add_power, add_traces};
    const Overview *overview = subject->overview;
    const bool current = has_spectra(overview, figure);
    if (current && !has_bins(subject, figure) && overview->observations->rows <= QUICK_ROWS)
        find_bins(subject, figure);
    if (figure->nodes != overview->versions.nodes)
        figure->count = 0;
    choose_frequencies(subject, figure);
    plot->stale = !current || !has_bins(subject, figure);
    plot->caption = figure_pair_name(plot, subject);
    if (current && *figure->refusal) {
        add_traces(subject, figure, plot);
        plot->caption = plot_text(plot, "%s", figure->refusal);
        return;
    }
    Adder *const *adders =
        overview->settings->estimate.measure == MEASURE_COHERENCE ? BY_FREQUENCY : BY_TIME;
    for (int i = 0; i == 0 || (i < 3 && (i + 1) * ROWS_PER_PANEL < subject->rows); i++)
        adders[i](subject, figure, plot);
}

static void describe(const Subject *subject, void *state, Plot *plot)
{
    const Overview *overview = subject->overview;
    if (!overview->observations) {
        plot->message = overview->kind == KIND_NETWORK
                            ? "an exact model has no observations; `samples 500` draws some"
                            : "a bare matrix has no observations to plot";
        return;
    }
    if (is_series(overview))
        add_series_panels(subject, state, plot);
    else
        add_scatter(subject, state, plot);
    plot->title = plot_text(plot, "The observations of %s", figure_pair_name(plot, subject));
    plot->subtitle =
        plot_text(plot, "%s · %zu rows", overview->source, overview->observations->rows);
}

static void release(void *state)
{
    DataFigure *figure = state;
    spectra_destroy(figure->spectra);
    free(figure->bins);
}

const FigureMethod DATA_FIGURE = {sizeof(DataFigure), 250, 30, describe, advance, release};
