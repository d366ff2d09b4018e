#include "linklens/app/methods.h"

#include "linklens/app/stages.h"

static void describe_model(const Results *results, const Overview *overview, Text *text)
{
    static const char *const DYNAMICS_WORDS[] = {
        "independent Gaussian observations", "samples of AR(1)-filtered Gaussian series",
        "samples of coupled stochastic Roessler oscillators"};
    const Settings *settings = overview->settings;
    text_format(text, "A%s network of %u nodes and %zu links was %s %s",
                overview->directed ? " directed acyclic" : "", results->model.weights.nodes,
                operator_count(&results->model.weights) / (overview->directed ? 1 : 2),
                overview->generated ? "generated as" : "read from", overview->source);
    if (overview->generated)
        text_format(text, " (seed %.0f)", settings->seed);
    text_append(text, overview->edited ? ", with weights then edited. " : ". ");
    if (overview->directed)
        text_append(text, "A pair's value is the sum over its directed paths, from (I - R)^-1. ");
    else if (!overview->observations)
        text_append(text, "Its weights R were taken as partial correlations, and the correlations "
                          "were obtained exactly by normalising (I - R)^-1 (Mader et al. 2015). ");
    else
        text_format(text, "From it, %.0f %s were drawn. ", settings->samples,
                    DYNAMICS_WORDS[settings->dynamics]);
}

static void describe_data(const Results *results, const Overview *overview, Text *text)
{
    const Source *source = results->scene.source;
    const char *prepared = source->options.values[READ_PREPARE];
    if (overview->observations)
        text_format(text, "We analysed %zu observations of %u variables from %s",
                    overview->observations->rows, overview->nodes, overview->source);
    else
        text_format(text, "We analysed the %s matrix of %u variables in %s",
                    KIND_NAMES[overview->kind], overview->nodes, overview->source);
    if (prepared)
        text_format(text, ", after transforming each variable (%s)", prepared);
    text_append(text, ". ");
}

static void describe_threshold(const Overview *overview, Text *text)
{
    const GraphSummary *kept = &overview->graphs[GRAPH_BIVARIATE];
    if (!isnan(overview->settings->order))
        text_format(text, "The Taylor series was ended at order %.0f. ", overview->settings->order);
    text_format(text, "The bivariate network kept the %zu pairs (density %.3g%%) ",
                kept->metrics.links, 100 * overview->density);
    if (!isnan(overview->threshold))
        text_format(text, "whose %s%s was at least %.4g ",
                    overview->scores.positive ? "" : "absolute ", overview->value_name,
                    overview->threshold);
    text_format(text,
                "and was scored against the %s network: %zu direct links were found and %zu missed",
                overview->graphs[GRAPH_TRUTH].graph ? "true" : "partial", kept->tally.found,
                kept->tally.missed);
    text_format(text, ", and %zu kept pairs were indirect", kept->tally.indirect);
    if (kept->tally.unresolved)
        text_format(text, " and %zu unresolved", kept->tally.unresolved);
    text_append(text, ". ");
}

static void describe_metrics(const Results *results, Text *text)
{
    static const char *const NULL_WORDS[] = {
        "uniform random graphs with the same numbers of nodes and links",
        "degree-preserving rewirings (10 attempted swaps a link)",
        "networks of the same density from independently phase-randomised series"};
    const double nulls = results->scene.settings.nulls;
    text_append(text,
                "C is the mean local clustering coefficient, with 0 for nodes of degree below "
                "2, and L the mean shortest path over connected pairs");
    if (nulls > 0)
        text_format(text, "; gamma and lambda divide them by their means over %.0f %s", nulls,
                    NULL_WORDS[results_null_model(results, GRAPH_BIVARIATE)]);
    text_append(text, ". All was computed with linklens " LINKLENS_VERSION ".");
}

void methods_paragraph(const Results *results, const Overview *overview, Text *text)
{
    if (overview->kind == KIND_NETWORK)
        describe_model(results, overview, text);
    else
        describe_data(results, overview, text);
    if (overview->hidden)
        text_format(text, "%u %s left unobserved. ", overview->hidden,
                    overview->hidden == 1 ? "node was" : "nodes were");
    if (results->significance) {
        significance_describe(results->significance, text);
        if (text->length && text->bytes[text->length - 1] != ' ')
            text_append(text, " ");
    }
    if (results_what_if(results))
        text_append(text, "Partial correlations were then edited, and the correlations are those "
                          "that they imply. ");
    describe_threshold(overview, text);
    describe_metrics(results, text);
    if (text->bytes)
        text_clean(text->bytes);
}
