/* The links of each generator, unsorted and of weight 1. */
#ifndef LINKLENS_MODEL_TOPOLOGY_H
#define LINKLENS_MODEL_TOPOLOGY_H

#include "linklens/base/random.h"
#include "linklens/model/network.h"

/* `keys` are in the order of the generator's table, each within its own range. The function checks
 * how they go together. */
typedef bool Topology(Task *task, const double *keys, Random *random, Network *network);

Topology topology_chain, topology_directed_chain, topology_ring, topology_star, topology_tree,
    topology_grid, topology_complete, topology_empty, topology_erdos_renyi, topology_watts_strogatz,
    topology_barabasi_albert, topology_blocks;

#endif
