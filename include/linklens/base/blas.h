/* OpenBLAS's threads beside ours. It runs on one thread, so that pool loops may call it freely,
 * except between blas_widen and blas_narrow. */
#ifndef LINKLENS_BASE_BLAS_H
#define LINKLENS_BASE_BLAS_H

#include "linklens/base/task.h"

/* Under a cap on memory, OpenBLAS waits for ever for a buffer that it cannot get. This claims the
 * buffers for up to `lanes` threads beforehand, and returns how many threads they suffice for. */
unsigned blas_reserve(unsigned lanes);

/* Lends OpenBLAS as many threads as the task's pool has, if `operations` repay them and the
 * caller is not inside a pool loop. Pass the result to blas_narrow. */
bool blas_widen(const Task *task, double operations);
void blas_narrow(bool widened);

#endif
