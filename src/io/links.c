#include "linklens/io/links.h"

#include "linklens/base/memory.h"

#include <math.h>

typedef struct {
    size_t loops, unweighted, repeats, zeros;
} Tally;

bool links_add(const Reading *reading, uint32_t from, uint32_t to, double weight)
{
    Network *network = &reading->dataset->network;
    network->directed = reading->settings.directed;
    return network_append(reading->task, network, from, to, weight);
}

static bool same_ends(const Link *one, const Link *other)
{
    return one->a == other->a && one->b == other->b;
}

static Tally merge(Network *network)
{
    Tally tally = {0};
    const Link *next = network->links;
    size_t kept = 0;
    for (size_t left = network->count, count; left > 0; left -= count, next += count) {
        double mean = 0;
        for (count = 0; count < left && same_ends(&next[count], next); count++) {
            const double weight = isnan(next[count].weight) ? 1 : next[count].weight;
            tally.unweighted += isnan(next[count].weight) && next->a != next->b;
            mean += weight / (double)(count + 1) - mean / (double)(count + 1);
        }
        if (next->a == next->b) {
            tally.loops += count;
            continue;
        }
        tally.repeats += count - 1;
        tally.zeros += mean == 0;
        if (mean != 0)
            network->links[kept++] = (Link){next->a, next->b, mean};
    }
    network->count = kept;
    return tally;
}

static bool check_acyclic(const Reading *reading)
{
    const Network *network = &reading->dataset->network;
    uint32_t *order = memory_zeroed(reading->task, network->nodes, sizeof *order);
    bool acyclic = false;
    const bool ok = order && network_order(reading->task, network, order, &acyclic);
    free(order);
    return ok && (acyclic ||
                  TASK_FAIL(reading->task,
                            "the links form a cycle, and --directed needs a network without one"));
}

/* Where a name is typed at each mention, a slip makes two nodes of one. */
static bool note_lookalikes(const Reading *reading)
{
    const Names *names = &reading->dataset->names;
    Names keys = {0};
    Mentions alike = {0};
    Text key = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < names->count; i++) {
        text_clear(&key);
        for (const char *at = names->items[i]; *at; at++)
            if (*at != ' ' && (*at != '.' || at[1]))
                text_append_bytes(&key,
                                  &(char){(char)(*at >= 'A' && *at <= 'Z' ? *at | 0x20 : *at)}, 1);
        if (names_find(&keys, text_string(&key)) != NO_NODE)
            mentions_add(&alike, names->items[i]);
        ok = text_complete(reading->task, &key) &&
             names_intern(reading->task, &keys, text_string(&key)) != NO_NODE;
    }
    names_free(&keys);
    text_free(&key);
    return mentions_note(reading, &alike,
                         "kept apart from names that differ only in case, spaces or a full stop",
                         "") &&
           ok;
}

bool links_finish(const Reading *reading, Directions directions)
{
    Dataset *dataset = reading->dataset;
    Network *network = &dataset->network;
    dataset->kind = KIND_NETWORK;
    network->nodes = dataset->names.count;
    network->directed = reading->settings.directed;
    if (network->nodes < 2)
        return TASK_FAIL(reading->task, "a network needs at least two nodes, and this has %u",
                         network->nodes);
    if (network->directed && directions == DIRECTIONS_NONE)
        return TASK_FAIL(reading->task, "the links have no directions for --directed to keep");
    if (!network_sort(reading->task, network))
        return false;
    const size_t listed = network->count;
    const Tally tally = merge(network);
    const bool some_unweighted = tally.unweighted && tally.unweighted + tally.loops < listed;
    return (!network->directed || check_acyclic(reading)) &&
           (directions != DIRECTIONS_POSSIBLE || note_lookalikes(reading)) &&
           (directions != DIRECTIONS_GIVEN || network->directed ||
            READING_NOTE(reading, "dropped the links' directions (--directed keeps them)")) &&
           (!tally.loops ||
            READING_NOTE(reading, "dropped %zu loop%s", tally.loops, plural(tally.loops))) &&
           (!tally.repeats ||
            READING_NOTE(reading, "merged %zu repeated link%s, taking the mean weight",
                         tally.repeats, plural(tally.repeats))) &&
           (!tally.zeros || READING_NOTE(reading, "dropped %zu link%s of weight 0", tally.zeros,
                                         plural(tally.zeros))) &&
           (!some_unweighted || READING_NOTE(reading, "counted %zu link%s without a weight as 1",
                                             tally.unweighted, plural(tally.unweighted)));
}
