/* The strengths of the direct pairs above the axis, and of all others below it. */
#include "linklens/app/figure_parts.h"

#include "linklens/base/pool.h"
#include "linklens/base/vector.h"

#include <string.h>

/* Most pairs share a few bins. Counting in turn into several copies lets the additions overlap. */
enum { MOST_BINS = 400, COPIES = 4, BLOCK = 256, PARALLEL_NODES = 256, PARTS = 8 };

/* Past this size an edit shows in the kept and direct pairs at once, and in the rest soon after. */
enum { LIVE_NODES = 1500 };

typedef struct {
    double low, per_unit;
    size_t count;
} Bins;

typedef struct {
    double end, most; /* of the axes */
    Bins bins;
    Versions versions; /* that were counted */
    size_t all[MOST_BINS];
} Histogram;

typedef struct {
    const Scores *scores;
    Bins bins;
    uint32_t parts;
    uint32_t counts[PARTS][COPIES][MOST_BINS];
} Census;

/* A strength on a border goes up, whichever way it was rounded. */
VECTOR_INLINE int bin_of(Bins bins, double strength)
{
    const int bin = (int)((strength - bins.low) * bins.per_unit + 1e-6);
    return bin < 0 ? 0 : bin < (int)bins.count ? bin : (int)bins.count - 1;
}

VECTOR_CLONES static void count_histogram_row(const Scores *scores, uint32_t a, Bins bins,
                                              uint32_t (*counts)[MOST_BINS])
{
    const double *values = scores->values + (size_t)a * scores->nodes, *scale = scores->scale;
    const double flip = scores->positive ? 1 : -1;
    for (size_t first = (size_t)a + 1; first < scores->nodes; first += BLOCK) {
        const size_t length = scores->nodes - first < BLOCK ? scores->nodes - first : BLOCK;
        int found[BLOCK];
        for (size_t k = 0; k < length; k++) {
            const double value = values[first + k] * (scale[a] * scale[first + k]);
            const double flipped = flip * value;
            found[k] = bin_of(bins, value > flipped ? value : flipped);
        }
        size_t k = 0;
        for (; k + COPIES <= length; k += COPIES) {
            counts[0][found[k]]++;
            counts[1][found[k + 1]]++;
            counts[2][found[k + 2]]++;
            counts[3][found[k + 3]]++;
        }
        for (; k < length; k++)
            counts[0][found[k]]++;
    }
}

static void count_part(void *context, size_t part, unsigned lane)
{
    (void)lane;
    Census *census = context;
    const unsigned mode = vector_flush_denormals();
    for (uint32_t row = (uint32_t)part; row < census->scores->nodes; row += census->parts)
        count_histogram_row(census->scores, row, census->bins, census->counts[part]);
    vector_restore_denormals(mode);
}

static void count_all(const Subject *subject, Bins bins, Histogram *histogram)
{
    const Overview *overview = subject->overview;
    Census census = {&overview->scores, bins,
                     .parts = overview->nodes < PARALLEL_NODES ? 1 : PARTS};
    pool_run(subject->task->pool, census.parts, count_part, &census);
    memset(histogram->all, 0, sizeof histogram->all);
    for (size_t part = 0; part < census.parts; part++)
        for (size_t copy = 0; copy < COPIES; copy++)
            for (size_t bin = 0; bin < bins.count; bin++)
                histogram->all[bin] += census.counts[part][copy][bin];
    histogram->versions = overview->versions;
    histogram->bins = bins;
}

static bool advance(const Subject *subject, void *state)
{
    Histogram *histogram = state;
    if (!histogram->bins.count || histogram->versions.values == subject->overview->versions.values)
        return false;
    count_all(subject, histogram->bins, histogram);
    return true;
}

static void update_counts(const Subject *subject, Bins bins, Histogram *histogram)
{
    const Overview *overview = subject->overview;
    if (histogram->bins.count != bins.count || histogram->bins.low != bins.low ||
        histogram->bins.per_unit != bins.per_unit ||
        histogram->versions.nodes != overview->versions.nodes)
        count_all(subject, bins, histogram);
    else if (overview->nodes <= LIVE_NODES)
        advance(subject, histogram);
}

typedef struct {
    size_t of[CLASS_UNRESOLVED + 1];
} Bar;

static void count_classes(const Subject *subject, const Histogram *histogram, Bar *bars)
{
    const Overview *overview = subject->overview;
    const Graph *graphs[] = {overview->direct, overview->graphs[GRAPH_BIVARIATE].graph};
    for (size_t bin = 0; bin < histogram->bins.count; bin++)
        bars[bin] = (Bar){.of[CLASS_NONE] = histogram->all[bin]};
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; i < graphs[side]->edge_count; i++) {
            const Edge pair = graphs[side]->edges[i];
            if (side && graph_has(overview->direct, pair.a, pair.b))
                continue;
            const double strength = scores_strength(&overview->scores, pair.a, pair.b);
            Bar *bar = &bars[bin_of(histogram->bins, strength)];
            bar->of[results_class(subject->results, pair.a, pair.b)]++;
            bar->of[CLASS_NONE] -= bar->of[CLASS_NONE] > 0;
        }
}

/* Errors first, since a short legend loses its end. */
static const struct {
    PairClass class;
    Mark mark;
    Tone tone;
} BARS[] = {{CLASS_MISSED, MARK_BARS, TONE_MISSED},
            {CLASS_INDIRECT, MARK_BARS_BELOW, TONE_INDIRECT},
            {CLASS_FOUND, MARK_BARS, TONE_DIRECT},
            {CLASS_UNRESOLVED, MARK_BARS_BELOW, TONE_UNRESOLVED},
            {CLASS_NONE, MARK_BARS_BELOW, TONE_DIM}};

/* The pairs on one side of the axis, or 0 unless most of them are of this kind. */
static size_t bar_height(const Bar *bar, size_t kind)
{
    size_t total = 0;
    for (size_t other = 0; other < COUNT_OF(BARS); other++) {
        if (BARS[other].mark != BARS[kind].mark)
            continue;
        if (bar->of[BARS[other].class] + (other < kind) > bar->of[BARS[kind].class])
            return 0;
        total += bar->of[BARS[other].class];
    }
    return total;
}

static void add_bars(const Subject *subject, const Histogram *histogram, Plot *plot, Panel *panel)
{
    const Bins bins = histogram->bins;
    const Tally *tally = &subject->overview->graphs[GRAPH_BIVARIATE].tally;
    const size_t pairs[] = {1, tally->found, tally->missed, tally->indirect, tally->unresolved};
    Bar bars[MOST_BINS];
    count_classes(subject, histogram, bars);
    for (size_t kind = 0; kind < COUNT_OF(BARS); kind++) {
        if (!pairs[BARS[kind].class])
            continue;
        const Series style = {BARS[kind].mark, BARS[kind].tone,
                              .name = CLASS_NAMES[BARS[kind].class], .width = 1 / bins.per_unit};
        Series *series = plot_add_series(plot, panel, style, bins.count);
        for (size_t bin = 0; series && bin < bins.count; bin++) {
            const size_t height = bar_height(&bars[bin], kind);
            if (height)
                series_add(series, bins.low + ((double)bin + 0.5) / bins.per_unit, (double)height);
        }
    }
}

static const char *verdict_on(Plot *plot, const Overview *overview)
{
    if (isnan(overview->weakest_direct))
        return "no direct links";
    if (!overview->separable)
        return "no threshold fits";
    return plot_text(plot, "%.3f to %.3f fits", fmax(overview->strongest_indirect, 0),
                     overview->weakest_direct);
}

static void describe(const Subject *subject, void *state, Plot *plot)
{
    const Overview *overview = subject->overview;
    Histogram *histogram = state;
    const double needed = fmax(figure_greatest_strength(overview), overview->threshold);
    const double end = histogram->end = axis_steady_end(histogram->end, needed);
    const double low = overview->scores.positive ? -end : 0;
    const size_t count = figure_bins(subject->columns, MOST_BINS);
    update_counts(subject, (Bins){low, (double)count / (end - low), count}, histogram);
    plot->stale = histogram->versions.values != overview->versions.values;

    size_t tallest = 1;
    for (size_t bin = 0; bin < count; bin++)
        tallest = histogram->all[bin] > tallest ? histogram->all[bin] : tallest;
    const double most = histogram->most =
        axis_steady_end(histogram->most, fmax((double)tallest, 10));
    Panel *panel = plot_add_panel(plot, PANEL_CHART);
    panel->x = (Axis){low, end, .label = figure_strength_label(plot, overview)};
    panel->y = (Axis){-most, most, SCALE_COUNTS, true, "pairs", {"direct", "not direct"}};
    add_bars(subject, histogram, plot, panel);
    figure_mark_threshold(plot, panel, overview);
    const Series pin = {MARK_PIN, TONE_SELECTED, DASH_THICK,
                        .name = figure_pair_name(plot, subject)};
    plot_add_mark(plot, panel, pin,
                  scores_strength(&overview->scores, subject->pair.a, subject->pair.b), 0);
    plot->caption = verdict_on(plot, overview);
    plot->title = "Can a threshold tell direct links from the rest?";
    plot->subtitle = plot_text(plot, "%s · %s", overview->source, plot->caption);
}

const FigureMethod HISTOGRAM_FIGURE = {sizeof(Histogram), 80 + PLOT_GUTTER, 30, describe,
                                       .advance = advance};
