#include "linklens/infer/noise.h"

#include <gsl/gsl_randist.h>

static unsigned long next_word(void *random)
{
    return random_bits(random) >> 32;
}

static double next_uniform(void *random)
{
    return random_uniform(random);
}

static const gsl_rng_type GENERATOR = {
    .name = "xoshiro256++", .max = UINT32_MAX, .get = next_word, .get_double = next_uniform};

void noise_fill(Random *random, size_t count, double *values)
{
    const gsl_rng generator = {&GENERATOR, random};
    for (size_t at = 0; at < count; at++)
        values[at] = gsl_ran_gaussian_ziggurat(&generator, 1);
}
