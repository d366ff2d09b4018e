#include "linklens/model/generator.h"

#include "linklens/base/memory.h"
#include "linklens/base/text.h"
#include "linklens/model/weighting.h"

#include <math.h>
#include <string.h>

#define COUNT(name, summary, preset, least)          \
    {                                                \
        name, summary, preset, least, HUGE_VAL, true \
    }
#define SHARE(name, summary, preset)       \
    {                                      \
        name, summary, preset, 0, 1, false \
    }
#define NODES(preset, least) COUNT("n", "nodes", preset, least)

const Generator GENERATORS[] = {
    {"er",
     "random links (Erdos-Renyi)",
     {NODES(80, 2), COUNT("m", "links; n ln n if left out", NAN, 0)},
     topology_erdos_renyi},
    {"ring",
     "a ring lattice",
     {NODES(80, 3), COUNT("k", "neighbours a side", 1, 1)},
     topology_ring},
    {"chain", "nodes in a row", {NODES(3, 2)}, topology_chain},
    {"dchain", "a directed chain", {NODES(4, 2)}, topology_directed_chain},
    {"star", "node 1 linked to all others", {NODES(6, 2)}, topology_star},
    {"tree", "each node linked to a random earlier one", {NODES(30, 2)}, topology_tree},
    {"grid",
     "a square lattice",
     {COUNT("rows", "rows", 8, 1), COUNT("cols", "columns", 10, 1)},
     topology_grid},
    {"complete", "every pair linked", {NODES(6, 2)}, topology_complete},
    {"empty", "no links, to add your own", {NODES(6, 2)}, topology_empty},
    {"ws",
     "a true small world (Watts-Strogatz)",
     {NODES(80, 3), COUNT("k", "neighbours a side", 2, 1), SHARE("p", "share rewired", 0.1)},
     topology_watts_strogatz},
    {"ba",
     "hubs by preferential attachment (Barabasi-Albert)",
     {NODES(80, 2), COUNT("m", "links of each new node", 2, 1)},
     topology_barabasi_albert},
    {"sbm",
     "communities (stochastic block model)",
     {NODES(80, 2), COUNT("blocks", "communities", 4, 1), SHARE("pin", "density within", 0.3),
      SHARE("pout", "density between", 0.02)},
     topology_blocks},
    {0}};

static const GeneratorKey NEGATIVE_KEY = SHARE("negative", "share of negative links", 0);
static const GeneratorKey WEIGHT_KEY = {"w",  "every link's weight", NAN, -HUGE_VAL, HUGE_VAL,
                                        false};

typedef struct {
    const Generator *generator;
    double keys[GENERATOR_KEYS];
    Weighting weighting;
    const char *seen[GENERATOR_KEYS + 3];
    size_t seen_count;
} Recipe;

const Generator *generator_named(const char *description)
{
    const size_t length = strcspn(description, ":");
    for (const Generator *generator = GENERATORS; generator->name; generator++)
        if (strlen(generator->name) == length && strncmp(generator->name, description, length) == 0)
            return generator;
    return NULL;
}

static bool parse_value(Task *task, const GeneratorKey *key, const char *word, double *value)
{
    if (text_to_number(word, value) && *value >= key->least && *value <= key->most &&
        (!key->whole || *value == floor(*value)))
        return true;
    if (key->whole)
        return TASK_FAIL(task, "%s must be a whole number, at least %g, not '%s'", key->name,
                         key->least, word);
    if (isinf(key->most))
        return TASK_FAIL(task, "%s must be a number, not '%s'", key->name, word);
    return TASK_FAIL(task, "%s must be from %g to %g, not '%s'", key->name, key->least, key->most,
                     word);
}

static bool refuse_key(Task *task, const Generator *generator, const char *name)
{
    Text known = {0};
    for (const GeneratorKey *key = generator->keys; key->name; key++)
        text_format(&known, "%s, ", key->name);
    task_report(task, FAILURE_INPUT,
                "'%s' is not a key of %s, which takes %sweights, w and negative", name,
                generator->name, text_string(&known));
    text_free(&known);
    return false;
}

static bool parse_key(Task *task, Recipe *recipe, const char *name, const char *word)
{
    const GeneratorKey *keys = recipe->generator->keys;
    for (size_t i = 0; keys[i].name; i++)
        if (strcmp(name, keys[i].name) == 0)
            return parse_value(task, &keys[i], word, &recipe->keys[i]);
    if (strcmp(name, WEIGHT_KEY.name) == 0)
        return parse_value(task, &WEIGHT_KEY, word, &recipe->weighting.weight);
    if (strcmp(name, NEGATIVE_KEY.name) == 0)
        return parse_value(task, &NEGATIVE_KEY, word, &recipe->weighting.negative);
    if (strcmp(name, "weights") != 0)
        return refuse_key(task, recipe->generator, name);
    const int kind = text_choice(WEIGHTING_NAMES, word);
    if (kind < 0)
        return TASK_FAIL(task, "weights must be equal, uniform or incidence, not '%s'", word);
    recipe->weighting.kind = (WeightKind)kind;
    return true;
}

static bool parse_item(Task *task, Recipe *recipe, char *item)
{
    char *equals = strchr(item, '=');
    if (!equals)
        return TASK_FAIL(task, "'%s' must be written key=value, as in %s:%s=%g", item,
                         recipe->generator->name, recipe->generator->keys[0].name,
                         recipe->generator->keys[0].preset);
    *equals = '\0';
    for (size_t i = 0; i < recipe->seen_count; i++)
        if (strcmp(recipe->seen[i], item) == 0)
            return TASK_FAIL(task, "%s is given twice", item);
    if (!parse_key(task, recipe, item, equals + 1))
        return false;
    recipe->seen[recipe->seen_count++] = item;
    return true;
}

static bool parse_recipe(Task *task, const char *description, Recipe *recipe)
{
    *recipe = (Recipe){generator_named(description), .weighting = {.weight = NAN}};
    if (!recipe->generator)
        return TASK_FAIL(task, "there is no such generator");
    for (size_t i = 0; i < GENERATOR_KEYS; i++)
        recipe->keys[i] = recipe->generator->keys[i].preset;
    const char *colon = strchr(description, ':');
    char *items = memory_string(task, colon ? colon + 1 : ""), *rest = NULL;
    bool ok = items != NULL;
    for (char *item = ok ? strtok_r(items, ", ", &rest) : NULL; ok && item;
         item = strtok_r(NULL, ", ", &rest))
        ok = parse_item(task, recipe, item);
    free(items);
    if (ok && recipe->weighting.kind != WEIGHTS_EQUAL && !isnan(recipe->weighting.weight))
        return TASK_FAIL(task, "w sets equal weights; scale others with --strength");
    return ok;
}

bool generator_draw(Task *task, const char *description, uint64_t seed, Network *network,
                    Notes *notes)
{
    Recipe recipe;
    Random random = random_seeded(seed, STREAM_LINKS, 0);
    *network = (Network){0};
    if (parse_recipe(task, description, &recipe) &&
        recipe.generator->build(task, recipe.keys, &random, network) &&
        network_sort(task, network) &&
        weighting_draw(task, &recipe.weighting, seed, network, notes))
        return true;
    network_free(network);
    task_prefix(task, "%s: ", description);
    return false;
}
