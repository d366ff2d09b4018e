/* OpenBLAS's threads beside ours. It runs on one thread, so that pool loops may call it freely,
 * except between blas_widen and blas_narrow. */
#ifndef LINKLENS_BASE_BLAS_H
#define LINKLENS_BASE_BLAS_H

#include "linklens/base/task.h"

/* Lends OpenBLAS as many threads as the task's pool has, if `operations` repay them and the
 * caller is not inside a pool loop. Pass the result to blas_narrow. */
bool blas_widen(const Task *task, double operations);
void blas_narrow(bool widened);

#endif
