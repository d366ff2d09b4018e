/* The pairs that stay significant after a correction for testing them all. */
#ifndef LINKLENS_INFER_CORRECTION_H
#define LINKLENS_INFER_CORRECTION_H

#include "linklens/infer/law.h"
#include "linklens/infer/significance.h"

/* `EdgeList list = {0}` is empty. The owner frees the items. */
typedef struct {
    Edge *items;
    size_t count, capacity;
} EdgeList;

/* Lists, sorted by (a, b), the pairs whose p is at most *critical_p, which it sets. */
bool correction_select(Task *task, const Estimate *estimate, const Law *law, const Level *level,
                       EdgeList *edges, double *critical_p);

/* Lists the non-zero pairs of magnitude `least` or more: the rule where there is no test. */
bool correction_select_by_size(Task *task, const Estimate *estimate, double least, EdgeList *edges);

#endif
