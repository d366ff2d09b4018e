/* Fourier transforms of real series, in O(n log n) for every length.
 *
 * A spectrum fills the series' own n doubles: bin 0, then the real and imaginary parts of bin k at
 * 2k - 1 and 2k, and for even n the real Nyquist bin last. */
#ifndef LINKLENS_INFER_FOURIER_H
#define LINKLENS_INFER_FOURIER_H

#include "linklens/base/task.h"

/* Tables and scratch space for one length, to be used by one thread at a time. */
typedef struct Fourier Fourier;

Fourier *fourier_create(Task *task, size_t length);
void fourier_destroy(Fourier *fourier);

void fourier_forward(Fourier *fourier, double *data);

/* Leaves n times the series. */
void fourier_backward(Fourier *fourier, double *data);

/* The first length from `least` up that has no prime factor above 5. These are the quickest. */
size_t fourier_quick_length(size_t least);

#endif
