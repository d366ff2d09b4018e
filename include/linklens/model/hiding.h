/* What an observer of some of the nodes sees. */
#ifndef LINKLENS_MODEL_HIDING_H
#define LINKLENS_MODEL_HIDING_H

#include "linklens/model/system.h"

/* `whole` is solved, sparse and undirected. `position` numbers the `visible` nodes in order, with
 * NO_NODE for the others. Gives the solved system of their partial network, whose correlations are
 * those of the whole. Free it even after a failure. */
bool hiding_observe(Task *task, const System *whole, const uint32_t *position, uint32_t visible,
                    System *observed);

#endif
