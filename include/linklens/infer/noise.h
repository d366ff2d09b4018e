/* Streams of standard normal numbers, by GSL's ziggurat over our own generator. */
#ifndef LINKLENS_INFER_NOISE_H
#define LINKLENS_INFER_NOISE_H

#include "linklens/base/random.h"

#include <stddef.h>

void noise_fill(Random *random, size_t count, double *values);

#endif
