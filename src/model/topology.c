#include "linklens/model/topology.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/graph/graph.h"

#include <math.h>

/* What a scene holds for each link: its copies, the sparse rows, the ranking and the graphs. */
enum { BYTES_PER_LINK = 128 };

static bool begin(Task *task, Network *network, double nodes, double links)
{
    if (!memory_fits_nodes(task, nodes, 2) ||
        !memory_fits(task, BYTES_PER_LINK * links, "so many links"))
        return false;
    network->nodes = (uint32_t)nodes;
    return memory_reserve(task, &network->links, &network->capacity, (size_t)links, sizeof(Link));
}

static bool link(Task *task, Network *network, uint32_t a, uint32_t b)
{
    return network_append(task, network, a, b, 1);
}

static bool check_at_most(Task *task, const char *key, double value, double least, double most,
                          double nodes)
{
    return value <= most ||
           TASK_FAIL(task, "%s must be from %.0f to %.0f for %.0f nodes, not %.15g", key, least,
                     most, nodes, value);
}

bool topology_grid(Task *task, const double *keys, Random *random, Network *network)
{
    (void)random;
    if (keys[0] * keys[1] < 2)
        return TASK_FAIL(task, "a grid needs at least 2 nodes");
    bool ok = begin(task, network, keys[0] * keys[1], 2 * keys[0] * keys[1]);
    const uint32_t columns = ok ? (uint32_t)keys[1] : 1;
    for (uint32_t node = 0; ok && node < network->nodes; node++)
        ok = ((node + 1) % columns == 0 || link(task, network, node, node + 1)) &&
             (node + columns >= network->nodes || link(task, network, node, node + columns));
    return ok;
}

bool topology_chain(Task *task, const double *keys, Random *random, Network *network)
{
    return topology_grid(task, (const double[]){1, keys[0]}, random, network);
}

bool topology_directed_chain(Task *task, const double *keys, Random *random, Network *network)
{
    network->directed = true;
    return topology_chain(task, keys, random, network);
}

bool topology_ring(Task *task, const double *keys, Random *random, Network *network)
{
    (void)random;
    bool ok = check_at_most(task, "k", keys[1], 1, floor((keys[0] - 1) / 2), keys[0]) &&
              begin(task, network, keys[0], keys[0] * keys[1]);
    for (uint32_t node = 0; ok && node < network->nodes; node++)
        for (uint32_t step = 1; ok && step <= (uint32_t)keys[1]; step++)
            ok = link(task, network, node, (node + step) % network->nodes);
    return ok;
}

bool topology_star(Task *task, const double *keys, Random *random, Network *network)
{
    (void)random;
    bool ok = begin(task, network, keys[0], keys[0]);
    for (uint32_t node = 1; ok && node < network->nodes; node++)
        ok = link(task, network, 0, node);
    return ok;
}

bool topology_tree(Task *task, const double *keys, Random *random, Network *network)
{
    bool ok = begin(task, network, keys[0], keys[0]);
    for (uint32_t node = 1; ok && node < network->nodes; node++)
        ok = link(task, network, (uint32_t)random_below(random, node), node);
    return ok;
}

bool topology_empty(Task *task, const double *keys, Random *random, Network *network)
{
    (void)random;
    return begin(task, network, keys[0], 0);
}

bool topology_blocks(Task *task, const double *keys, Random *random, Network *network)
{
    const double share = keys[2] / keys[1] + keys[3] * (1 - 1 / keys[1]);
    bool ok = check_at_most(task, "blocks", keys[1], 1, keys[0], keys[0]) &&
              begin(task, network, keys[0], share * keys[0] * (keys[0] - 1) / 2);
    const uint64_t nodes = network->nodes, blocks = ok ? (uint64_t)keys[1] : 1;
    for (uint32_t a = 0; ok && a < nodes; a++) {
        const uint64_t next_block = ((a * blocks / nodes + 1) * nodes + blocks - 1) / blocks;
        for (uint32_t b = a + 1; ok && b < nodes; b++)
            if (random_uniform(random) < keys[b < next_block ? 2 : 3])
                ok = link(task, network, a, b);
        ok = ok && task_progress(task, "generating", (double)a / (double)nodes);
    }
    return ok;
}

bool topology_complete(Task *task, const double *keys, Random *random, Network *network)
{
    return topology_blocks(task, (const double[]){keys[0], 1, 1, 1}, random, network);
}

bool topology_erdos_renyi(Task *task, const double *keys, Random *random, Network *network)
{
    const double pairs = keys[0] * (keys[0] - 1) / 2;
    const double links = isnan(keys[1]) ? fmin(pairs, ceil(keys[0] * log(keys[0]))) : keys[1];
    if (!check_at_most(task, "m", links, 0, pairs, keys[0]) ||
        !begin(task, network, keys[0], links))
        return false;
    const size_t count = (size_t)links;
    Edge *edges = memory_zeroed(task, count, sizeof *edges);
    bool ok = edges && graph_random_edges(task, random, network->nodes, count, edges);
    for (size_t i = 0; ok && i < count; i++)
        ok = link(task, network, edges[i].a, edges[i].b);
    free(edges);
    return ok;
}

static size_t pair_of(const Network *network, uint32_t a, uint32_t b)
{
    return a < b ? pair_index(network->nodes, a, b) : pair_index(network->nodes, b, a);
}

/* Each link of the ring keeps the end that it starts from and, with probability p, moves the other
 * to a node not yet linked to it (Watts and Strogatz 1998). */
static void rewire_ring(Network *network, uint32_t reach, double chance, Random *random,
                        bool *linked, uint32_t *degrees)
{
    for (uint32_t node = 0; node < network->nodes; node++)
        degrees[node] = 2 * reach;
    for (size_t i = 0; i < network->count; i++)
        linked[pair_index(network->nodes, network->links[i].a, network->links[i].b)] = true;
    for (size_t i = 0; i < network->count; i++) {
        Link *moved = &network->links[i];
        const uint32_t start = (uint32_t)(i / reach), old_end = moved->a + moved->b - start;
        if (random_uniform(random) >= chance || degrees[start] == network->nodes - 1)
            continue;
        uint32_t end = start;
        while (end == start || linked[pair_of(network, start, end)])
            end = (uint32_t)random_below(random, network->nodes);
        linked[pair_of(network, start, old_end)] = false;
        linked[pair_of(network, start, end)] = true;
        degrees[old_end]--;
        degrees[end]++;
        *moved = start < end ? (Link){start, end, 1} : (Link){end, start, 1};
    }
}

bool topology_watts_strogatz(Task *task, const double *keys, Random *random, Network *network)
{
    if (!topology_ring(task, keys, random, network))
        return false;
    bool *linked = memory_zeroed(task, pair_count(network->nodes), sizeof *linked);
    uint32_t *degrees = memory_zeroed(task, network->nodes, sizeof *degrees);
    const bool ok = linked && degrees;
    if (ok)
        rewire_ring(network, (uint32_t)keys[1], keys[2], random, linked, degrees);
    free(linked);
    free(degrees);
    return ok;
}

/* From a star of m links, each new node links to m others. Drawing an end of an earlier link
 * chooses a node in proportion to its degree (Barabasi and Albert 1999). */
bool topology_barabasi_albert(Task *task, const double *keys, Random *random, Network *network)
{
    if (!check_at_most(task, "m", keys[1], 1, keys[0] - 1, keys[0]) ||
        !begin(task, network, keys[0], keys[1] * (keys[0] - keys[1])))
        return false;
    const uint32_t each = (uint32_t)keys[1];
    uint32_t *chosen_by = memory_zeroed(task, network->nodes, sizeof *chosen_by);
    bool ok = chosen_by != NULL;
    for (uint32_t node = 1; ok && node <= each; node++)
        ok = link(task, network, 0, node);
    for (uint32_t node = each + 1; ok && node < network->nodes; node++) {
        const size_t earlier = network->count;
        while (ok && network->count < earlier + each) {
            const uint64_t end = random_below(random, 2 * earlier);
            const uint32_t other = end % 2 ? network->links[end / 2].a : network->links[end / 2].b;
            ok = chosen_by[other] == node || link(task, network, other, node);
            chosen_by[other] = node;
        }
        ok = ok && task_alive(task);
    }
    free(chosen_by);
    return ok;
}
