/* A pair's correlation as a sum over simple paths (Jones and West 2005). Path p contributes the
 * product of its weights times det(S_pp) / sqrt(S_aa S_bb), whether or not the series converges. */
#ifndef LINKLENS_MODEL_PATHS_H
#define LINKLENS_MODEL_PATHS_H

#include "linklens/model/explanation.h"
#include "linklens/model/system.h"

enum { MAX_PATHS = 100000 };

/* The system is solved. In a directed one, `a` is the earlier node. */
bool paths_strongest(Task *task, const System *system, uint32_t a, uint32_t b, size_t count,
                     Paths *paths);

#endif
