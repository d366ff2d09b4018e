/* Sets of small numbers, a bit each. */
#ifndef LINKLENS_GRAPH_BITS_H
#define LINKLENS_GRAPH_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool bit_test(const uint64_t *words, size_t bit)
{
    return words[bit / 64] >> bit % 64 & 1;
}

static inline void bit_set(uint64_t *words, size_t bit)
{
    words[bit / 64] |= (uint64_t)1 << bit % 64;
}

static inline void bit_flip(uint64_t *words, size_t bit)
{
    words[bit / 64] ^= (uint64_t)1 << bit % 64;
}

#endif
