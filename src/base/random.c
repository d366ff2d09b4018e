#include "linklens/base/random.h"

/* SplitMix64 (Steele, Lea and Flood 2014). */
static uint64_t split_mix(uint64_t *counter)
{
    uint64_t bits = *counter += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

Random random_seeded(uint64_t seed, RandomStream stream, uint64_t index)
{
    uint64_t counter = split_mix(&seed) ^ (uint64_t)stream;
    counter = split_mix(&counter) ^ index;
    counter = split_mix(&counter);
    Random random;
    for (int word = 0; word < 4; word++)
        random.state[word] = split_mix(&counter);
    return random;
}
