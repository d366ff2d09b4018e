/* Pool work that counts bits. A vector population count is several times faster than a scalar
 * one, but belongs to no instruction set that VECTOR_CLONES can name. */
#ifndef LINKLENS_GRAPH_KERNEL_H
#define LINKLENS_GRAPH_KERNEL_H

#include "linklens/base/pool.h"
#include "linklens/base/vector.h"

/* A short array stays in registers only if the loops over it are unrolled whole. */
#ifndef __clang__
#pragma GCC optimize("peel-loops")
#endif

#ifdef __x86_64__
#define KERNEL_WIDEST __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq")))
#define KERNEL_HAS_WIDEST \
    (__builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512bw"))
#else
#define KERNEL_WIDEST
#define KERNEL_HAS_WIDEST false
#endif

/* Defines the PoolWork `name` as the VECTOR_INLINE function `body`, compiled for this processor. */
#define KERNEL(name, body)                                                             \
    KERNEL_WIDEST static void name##_widest(void *context, size_t item, unsigned lane) \
    {                                                                                  \
        body(context, item, lane);                                                     \
    }                                                                                  \
    VECTOR_CLONES static void name##_cloned(void *context, size_t item, unsigned lane) \
    {                                                                                  \
        body(context, item, lane);                                                     \
    }                                                                                  \
    static void name(void *context, size_t item, unsigned lane)                        \
    {                                                                                  \
        if (KERNEL_HAS_WIDEST)                                                         \
            name##_widest(context, item, lane);                                        \
        else                                                                           \
            name##_cloned(context, item, lane);                                        \
    }

#endif
