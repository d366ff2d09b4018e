#include "linklens/infer/roessler.h"

#include "linklens/base/memory.h"
#include "linklens/infer/noise.h"

#include <math.h>

enum { STEPS_PER_SAMPLE = 25, DISCARDED_SAMPLES = 1000 };

static const double STEP = 0.004, NOISE = 1.5, FIRST_FREQUENCY = 1.03, LAST_FREQUENCY = 0.99;
static const double START_RANGE = 10, ESCAPE = 1e6;

typedef struct {
    double x, y, z;
    double frequency;
    double pull; /* the coupling term */
    Random random;
    double kicks[STEPS_PER_SAMPLE];
} Oscillator;

static void start(Oscillator *oscillators, size_t count, uint64_t seed)
{
    for (size_t node = 0; node < count; node++) {
        Oscillator *own = &oscillators[node];
        const double along = node ? (double)node / (double)(count - 1) : 0;
        own->frequency = FIRST_FREQUENCY + along * (LAST_FREQUENCY - FIRST_FREQUENCY);
        own->random = random_seeded(seed, STREAM_NOISE, node);
        own->x = START_RANGE * (random_uniform(&own->random) - 0.5);
        own->y = START_RANGE * (random_uniform(&own->random) - 0.5);
    }
}

/* Euler-Maruyama. */
static void take_step(const Network *network, Oscillator *oscillators, size_t step)
{
    for (size_t at = 0; at < network->count; at++) {
        const Link link = network->links[at];
        const double pull = link.weight * (oscillators[link.b].x - oscillators[link.a].x);
        oscillators[link.a].pull += pull;
        oscillators[link.b].pull -= pull;
    }
    for (Oscillator *own = oscillators; own < oscillators + network->nodes; own++) {
        const double x = own->x, y = own->y, z = own->z;
        own->x +=
            STEP * (own->pull - own->frequency * y - z) + NOISE * sqrt(STEP) * own->kicks[step];
        own->y += STEP * (own->frequency * x + 0.15 * y);
        own->z += STEP * (0.2 + (x - 10) * z);
        own->pull = 0;
    }
}

static bool advance(Task *task, const Network *network, Oscillator *oscillators)
{
    for (size_t node = 0; node < network->nodes; node++)
        noise_fill(&oscillators[node].random, STEPS_PER_SAMPLE, oscillators[node].kicks);
    for (size_t step = 0; step < STEPS_PER_SAMPLE; step++)
        take_step(network, oscillators, step);
    for (size_t node = 0; node < network->nodes; node++)
        if (!(fabs(oscillators[node].x) < ESCAPE))
            return TASK_FAIL(task, "the Rössler oscillators diverge, as negative weights can make "
                                   "them; weaken those or choose other --dynamics");
    return true;
}

bool roessler_simulate(Task *task, const Network *network, uint64_t seed,
                       const Observations *observations)
{
    const size_t rows = observations->rows, total = DISCARDED_SAMPLES + rows;
    Oscillator *oscillators = memory_zeroed(task, network->nodes, sizeof *oscillators);
    if (!oscillators)
        return false;
    start(oscillators, network->nodes, seed);
    bool ok = true;
    for (size_t sample = 0; ok && sample < total; sample++) {
        ok = task_progress(task, "simulating", (double)sample / (double)total) &&
             advance(task, network, oscillators);
        for (size_t node = 0; sample >= DISCARDED_SAMPLES && node < network->nodes; node++)
            observations->values[node * rows + sample - DISCARDED_SAMPLES] = oscillators[node].x;
    }
    free(oscillators);
    return ok;
}
