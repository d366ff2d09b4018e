#include "linklens/app/lesson_prose.h"

#include "linklens/app/words.h"
#include "linklens/base/memory.h"

#include <string.h>

enum { MOST_NODES = 16 };

typedef enum {
    SCENE_NODES,
    SCENE_SAMPLES,
    SCENE_THRESHOLD,
    SCENE_RADIUS,
    SCENE_WEAKEST_DIRECT,
    SCENE_STRONGEST_INDIRECT,
    SCENE_CRITICAL,
    GRAPH_LINKS,
    GRAPH_FOUND,
    GRAPH_INDIRECT,
    GRAPH_UNRESOLVED,
    GRAPH_MISSED,
    GRAPH_CLUSTERING,
    GRAPH_PATH_LENGTH,
    NULLS_GAMMA,
    NULLS_LAMBDA,
    NULLS_VERDICT,
    PAIR_NAME,
    PAIR_VALUE,
    PAIR_PARTIAL,
    PAIR_WEIGHT,
    PAIR_P,
    PAIR_TERM,
    PAIR_GIVEN
} Quantity;

/* clang-format off */
static const char *const NAMES[] = {
    "nodes", "samples", "threshold", "radius", "weakest-direct", "strongest-indirect", "critical",
    "links", "found", "indirect", "unresolved", "missed", "clustering", "path-length",
    "gamma", "lambda", "verdict",
    "pair", "value", "partial", "weight", "p", "term", "given", NULL};
/* clang-format on */

typedef struct {
    Quantity quantity;
    GraphRole role;
    size_t order;
    const char *const *nodes; /* none for the selected pair */
    size_t node_count;
} Blank;

typedef struct {
    Task *task;
    Session *session;
    const Overview *overview; /* NULL when only checking */
    bool wait;
    Text *text;
} Filling;

static bool parse_order(Blank *blank)
{
    double order;
    if (!blank->node_count || !text_to_number(blank->nodes[0], &order) || order < 1 ||
        order > MAX_ORDER || order != floor(order))
        return false;
    blank->order = (size_t)order;
    blank->nodes++;
    blank->node_count--;
    return true;
}

static bool parse_blank(Task *task, const Words *words, Blank *blank)
{
    const char *name = words->count ? words->items[0] : "";
    const int quantity = text_choice(NAMES, name);
    if (quantity < 0)
        return TASK_FAIL(task, "unknown figure {%s}; write {{ for a brace", name);
    *blank = (Blank){(Quantity)quantity, GRAPH_BIVARIATE, 0, words->items + 1, words->count - 1};
    if (quantity < GRAPH_LINKS)
        return !blank->node_count || TASK_FAIL(task, "{%s} takes no more words", name);
    if (quantity < PAIR_NAME) {
        const int role = blank->node_count == 1 ? text_choice(GRAPH_ROLE_NAMES, *blank->nodes) : -1;
        blank->role = role < 0 ? GRAPH_BIVARIATE : (GraphRole)role;
        return !blank->node_count || role >= 0 ||
               TASK_FAIL(task, "{%s} may name one graph: truth, partial or bivariate", name);
    }
    if (quantity == PAIR_TERM && !parse_order(blank))
        return TASK_FAIL(task, "{term} needs an order from 1 to %d, as in {term 2}", MAX_ORDER);
    if (quantity == PAIR_GIVEN)
        return (blank->node_count >= 2 && blank->node_count <= MOST_NODES) ||
               TASK_FAIL(task, "{given} needs a pair, and then at most %d nodes", MOST_NODES - 2);
    return blank->node_count == 0 || blank->node_count == 2 ||
           TASK_FAIL(task, "{%s} takes two nodes, or none for the selected pair", name);
}

static void append_number(Text *text, double value)
{
    const double size = fabs(value);
    if (isnan(value))
        text_append(text, "undefined");
    else if (size < SCORE_TIE)
        text_append(text, "0");
    else
        text_format(text,
                    size >= 0.0995  ? "%s%.2f"
                    : size >= 0.001 ? "%s%.3f"
                                    : "%s%.1g",
                    value < 0 ? "−" : "", size);
}

static void append_count(Text *text, double count)
{
    text_format(text, isnan(count) ? "?" : "%.0f", count);
}

static void fill_scene(const Filling *filling, Quantity quantity)
{
    const Overview *overview = filling->overview;
    const double values[] = {overview->nodes,
                             overview->estimate ? overview->estimate->samples : NAN,
                             overview->threshold,
                             overview->radius,
                             overview->weakest_direct,
                             overview->strongest_indirect,
                             overview->decision ? overview->decision->critical : NAN};
    (quantity <= SCENE_SAMPLES ? append_count : append_number)(filling->text, values[quantity]);
}

static void fill_graph(const Filling *filling, const Blank *blank)
{
    const GraphSummary *graph = &filling->overview->graphs[blank->role];
    const double values[] = {(double)graph->metrics.links,  (double)graph->tally.found,
                             (double)graph->tally.indirect, (double)graph->tally.unresolved,
                             (double)graph->tally.missed,   graph->metrics.clustering,
                             graph->metrics.path_length};
    (blank->quantity <= GRAPH_MISSED ? append_count : append_number)(
        filling->text, values[blank->quantity - GRAPH_LINKS]);
}

static void fill_judged(const Filling *filling, const Blank *blank)
{
    Results *results = session_results(filling->session);
    SmallWorld judged;
    if (!filling->wait && !results_nulls_ready(results, blank->role))
        text_append(filling->text, "…");
    else if (!results_small_world(filling->task, results, blank->role, &judged))
        return;
    else if (blank->quantity == NULLS_VERDICT)
        text_append(filling->text, VERDICT_NAMES[judged.verdict]);
    else
        append_number(filling->text, blank->quantity == NULLS_GAMMA ? judged.gamma : judged.lambda);
}

/* False unless they are all there, and distinct. */
static bool find_nodes(const Filling *filling, const Blank *blank, uint32_t *nodes)
{
    const Edge selection = session_selection(filling->session, filling->overview);
    nodes[0] = selection.a;
    nodes[1] = selection.b;
    for (size_t i = 0; i < blank->node_count; i++) {
        nodes[i] = names_find(filling->overview->names, blank->nodes[i]);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (nodes[earlier] == nodes[i])
                return false;
        if (nodes[i] == NO_NODE)
            return false;
    }
    return true;
}

static double pair_number(const Filling *filling, const Blank *blank, const uint32_t *nodes)
{
    Task *task = filling->task;
    Results *results = session_results(filling->session);
    const PairFacts facts = results_pair(results, nodes[0], nodes[1]);
    double terms[MAX_ORDER], value, unused;
    WeightRange range;
    switch (blank->quantity) {
    case PAIR_VALUE:
        return facts.bivariate;
    case PAIR_PARTIAL:
        return facts.partial;
    case PAIR_P:
        return facts.evidence.p;
    case PAIR_WEIGHT:
        return results_weight(task, results, facts.a, facts.b, &range) ? range.weight : NAN;
    case PAIR_TERM:
        return results_orders(task, results, facts.a, facts.b, blank->order, terms, &unused)
                   ? terms[blank->order - 1]
                   : NAN;
    default:
        return !filling->overview->directed &&
                       results_given(task, results, nodes, blank->node_count, &value, &unused)
                   ? value
                   : NAN;
    }
}

static void fill_pair(const Filling *filling, const Blank *blank)
{
    char *const *names = filling->overview->names->items;
    uint32_t nodes[MOST_NODES];
    if (!find_nodes(filling, blank, nodes))
        text_append(filling->text, "?");
    else if (blank->quantity == PAIR_NAME)
        text_format(filling->text, "%s–%s", names[nodes[0]], names[nodes[1]]);
    else
        append_number(filling->text, pair_number(filling, blank, nodes));
}

static void fill_blank(const Filling *filling, const Blank *blank)
{
    if (blank->quantity < GRAPH_LINKS)
        fill_scene(filling, blank->quantity);
    else if (blank->quantity >= PAIR_NAME)
        fill_pair(filling, blank);
    else if (!filling->overview->graphs[blank->role].graph)
        text_append(filling->text, "?");
    else if (blank->quantity < NULLS_GAMMA)
        fill_graph(filling, blank);
    else
        fill_judged(filling, blank);
}

static bool visit_blank(const Filling *filling, const char *inside, size_t length)
{
    Text line = {0};
    Words words = {0};
    Blank blank;
    text_append_bytes(&line, inside, length);
    const bool ok = text_complete(filling->task, &line) &&
                    words_split(filling->task, text_string(&line), &words) &&
                    parse_blank(filling->task, &words, &blank);
    if (ok && filling->overview)
        fill_blank(filling, &blank);
    words_free(&words);
    text_free(&line);
    return ok && filling->task->failure == FAILURE_NONE;
}

static bool visit_prose(const Filling *filling, const char *prose)
{
    for (const char *brace; (brace = strchr(prose, '{'));) {
        const bool literal = brace[1] == '{';
        const char *end = literal ? brace + 1 : strchr(brace, '}');
        text_append_bytes(filling->text, prose, (size_t)(brace - prose) + literal);
        if (!end)
            return TASK_FAIL(filling->task, "a figure lacks its closing }; write {{ for a brace");
        if (!literal && !visit_blank(filling, brace + 1, (size_t)(end - brace) - 1))
            return false;
        prose = end + 1;
    }
    text_append(filling->text, prose);
    return text_complete(filling->task, filling->text);
}

bool prose_check(Task *task, const char *prose)
{
    Text text = {0};
    const bool ok = visit_prose(&(Filling){.task = task, .text = &text}, prose);
    text_free(&text);
    return ok;
}

bool prose_fill(Task *task, Session *session, const char *prose, bool wait, Text *text)
{
    const Overview *overview = results_overview(task, session_results(session));
    return overview && visit_prose(&(Filling){task, session, overview, wait, text}, prose);
}
