/* Seeded random numbers (xoshiro256++, Blackman and Vigna 2021): the same on every machine. */
#ifndef LINKLENS_BASE_RANDOM_H
#define LINKLENS_BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state[4];
} Random;

/* One seed feeds an independent stream for each purpose. Add new purposes at the end. */
typedef enum {
    STREAM_LINKS,
    STREAM_WEIGHTS,
    STREAM_NULLS,
    STREAM_NOISE,
    STREAM_SURROGATES,
    STREAM_BOOTSTRAP,
    STREAM_START,
    STREAM_LAYOUT
} RandomStream;

/* `index` numbers the copies of a stream, so that threads cannot change what each copy draws. */
Random random_seeded(uint64_t seed, RandomStream stream, uint64_t index);

static inline uint64_t random_rotate(uint64_t bits, int by)
{
    return bits << by | bits >> (64 - by);
}

static inline uint64_t random_bits(Random *random)
{
    uint64_t *state = random->state;
    const uint64_t result = random_rotate(state[0] + state[3], 23) + state[0];
    const uint64_t shifted = state[1] << 17;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = random_rotate(state[3], 45);
    return result;
}

/* Uniform on 0 to bound - 1, with a bias below bound / 2^64. */
static inline uint64_t random_below(Random *random, uint64_t bound)
{
    __extension__ typedef unsigned __int128 Wide;
    return (uint64_t)((Wide)random_bits(random) * bound >> 64);
}

/* Uniform on the open interval (0, 1). */
static inline double random_uniform(Random *random)
{
    return ((double)(random_bits(random) >> 12) + 0.5) * 0x1p-52;
}

#endif
