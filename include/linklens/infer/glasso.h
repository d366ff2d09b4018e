/* The graphical lasso: the precision P that minimises -log det P + tr(SP) + penalty * sum |P_ab|
 * over a != b, for S = (1 - shrinkage) r + shrinkage I. The correlation r is whole. */
#ifndef LINKLENS_INFER_GLASSO_H
#define LINKLENS_INFER_GLASSO_H

#include "linklens/infer/hermitian.h"

/* Whether S is near enough to positive semidefinite for every penalty to have a solution. */
bool glasso_can_fit(Task *task, const Hermitian *correlation, double shrinkage, Hermitian *scratch);

/* Fills `partial` at the penalty with the least extended BIC (Foygel and Drton 2010). */
bool glasso_select(Task *task, const Hermitian *correlation, double shrinkage, double samples,
                   Hermitian *partial, double *penalty);

/* The same at a given penalty, to about four decimals. `partial` may be the correlation. */
bool glasso_fit(Task *task, const Hermitian *correlation, double shrinkage, double penalty,
                Hermitian *partial);

#endif
