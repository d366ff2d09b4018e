#include "linklens/model/network.h"

#include "linklens/base/memory.h"

#include <string.h>

static Link oriented(const Network *network, uint32_t a, uint32_t b, double weight)
{
    return network->directed || a < b ? (Link){a, b, weight} : (Link){b, a, weight};
}

static bool make_room(Task *task, Network *network)
{
    return memory_reserve(task, &network->links, &network->capacity, network->count + 1,
                          sizeof(Link));
}

bool network_append(Task *task, Network *network, uint32_t a, uint32_t b, double weight)
{
    if (!make_room(task, network))
        return false;
    network->links[network->count++] = oriented(network, a, b, weight);
    return true;
}

/* One pass of a counting sort. `starts` has room for nodes + 1. */
static void distribute(const Network *network, const Link *from, Link *to, bool by_a,
                       size_t *starts)
{
    memset(starts, 0, (network->nodes + 1) * sizeof *starts);
    for (size_t i = 0; i < network->count; i++)
        starts[(by_a ? from[i].a : from[i].b) + 1]++;
    for (uint32_t node = 0; node < network->nodes; node++)
        starts[node + 1] += starts[node];
    for (size_t i = 0; i < network->count; i++)
        to[starts[by_a ? from[i].a : from[i].b]++] = from[i];
}

bool network_sort(Task *task, Network *network)
{
    Link *spare = memory_zeroed(task, network->count, sizeof *spare);
    size_t *starts = memory_zeroed(task, network->nodes + 1, sizeof *starts);
    const bool ok = spare && starts;
    if (ok) {
        distribute(network, network->links, spare, false, starts);
        distribute(network, spare, network->links, true, starts);
    }
    free(spare);
    free(starts);
    return ok;
}

/* The position of the first link that is not before `key`. */
static size_t lower_bound(const Network *network, Link key)
{
    size_t low = 0, high = network->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const Link *link = &network->links[middle];
        if (link->a < key.a || (link->a == key.a && link->b < key.b))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool holds_at(const Network *network, size_t at, Link key)
{
    return at < network->count && network->links[at].a == key.a && network->links[at].b == key.b;
}

double network_weight(const Network *network, uint32_t a, uint32_t b)
{
    const Link key = oriented(network, a, b, 0);
    const size_t at = lower_bound(network, key);
    return holds_at(network, at, key) ? network->links[at].weight : 0;
}

bool network_set(Task *task, Network *network, uint32_t a, uint32_t b, double weight)
{
    const Link link = oriented(network, a, b, weight);
    const size_t at = lower_bound(network, link);
    const bool present = holds_at(network, at, link);
    if (present && weight == 0) {
        network->count--;
        memmove(&network->links[at], &network->links[at + 1], (network->count - at) * sizeof link);
    } else if (present) {
        network->links[at] = link;
    } else if (weight != 0) {
        if (!make_room(task, network))
            return false;
        memmove(&network->links[at + 1], &network->links[at], (network->count - at) * sizeof link);
        network->links[at] = link;
        network->count++;
    }
    return true;
}

void network_scale(Network *network, double factor)
{
    size_t kept = 0;
    for (size_t i = 0; i < network->count; i++) {
        network->links[kept] = network->links[i];
        network->links[kept].weight *= factor;
        kept += network->links[kept].weight != 0;
    }
    network->count = kept;
}

bool network_copy(Task *task, const Network *network, Network *copy)
{
    Link *links = memory_copy(task, network->links, network->count, sizeof *links);
    if (!links)
        return false;
    *copy = *network;
    copy->links = links;
    copy->capacity = network->count;
    return true;
}

void network_free(Network *network)
{
    free(network->links);
    *network = (Network){0};
}

/* Kahn's algorithm, with `order` as its queue. */
bool network_order(Task *task, const Network *network, uint32_t *order, bool *acyclic)
{
    uint32_t *waiting = memory_zeroed(task, network->nodes, sizeof *waiting);
    if (!waiting)
        return false;
    for (size_t i = 0; i < network->count; i++)
        waiting[network->links[i].b]++;
    uint32_t placed = 0;
    for (uint32_t node = 0; node < network->nodes; node++)
        if (waiting[node] == 0)
            order[placed++] = node;
    for (uint32_t next = 0; next < placed; next++) {
        const uint32_t node = order[next];
        for (size_t i = lower_bound(network, (Link){node, 0, 0});
             i < network->count && network->links[i].a == node; i++)
            if (--waiting[network->links[i].b] == 0)
                order[placed++] = network->links[i].b;
    }
    *acyclic = placed == network->nodes;
    free(waiting);
    return true;
}
