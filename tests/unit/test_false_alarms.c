/* How often each test that decides significance fires at 0.05 on pairs without a link. */
#include "support/analysis.h"

typedef struct {
    const char *label;
    Dynamics dynamics;
    Measure measure;
    Test test;
    size_t samples, seeds;
    double shrink;
} Trial;

static const Trial TRIALS[] = {
    {"t-test", DYNAMICS_GAUSSIAN, MEASURE_CORRELATION, TEST_AUTO, 100, 20, NAN},
    {"t-test of series", DYNAMICS_AR, MEASURE_CORRELATION, TEST_AUTO, 2000, 20, NAN},
    {"fitted null", DYNAMICS_GAUSSIAN, MEASURE_CORRELATION, TEST_AUTO, 40, 20, 0.2},
    {"fitted null of series", DYNAMICS_AR, MEASURE_CORRELATION, TEST_AUTO, 200, 20, 0.1},
    {"shuffles", DYNAMICS_GAUSSIAN, MEASURE_CORRELATION, TEST_SURROGATE, 300, 10, NAN},
    {"random phases", DYNAMICS_AR, MEASURE_CORRELATION, TEST_SURROGATE, 1009, 10, NAN},
    {"bootstrap", DYNAMICS_GAUSSIAN, MEASURE_CORRELATION, TEST_BOOTSTRAP, 500, 10, NAN},
    {"coherence", DYNAMICS_AR, MEASURE_COHERENCE, TEST_AUTO, 4096, 20, NAN},
    {"fitted null of coherence", DYNAMICS_AR, MEASURE_COHERENCE, TEST_AUTO, 300, 20, 0.1},
    {"surrogates of coherence", DYNAMICS_AR, MEASURE_COHERENCE, TEST_SURROGATE, 1009, 8, NAN},
    {"shifts of phase", DYNAMICS_AR, MEASURE_PHASE, TEST_AUTO, 2000, 8, NAN},
    {"surrogates of recurrence", DYNAMICS_AR, MEASURE_RECURRENCE, TEST_SURROGATE, 400, 6, NAN},
};

static double false_alarms(const char *generator, const Trial *trial)
{
    size_t alarms = 0, unlinked = 0;
    for (uint64_t seed = 1; seed <= trial->seeds; seed++) {
        Analysis *analysis = analysis_of_model(generator, trial->dynamics, trial->samples, seed);
        analysis->options.measure = trial->measure;
        analysis->options.shrink = trial->shrink;
        analysis->test.test = trial->test;
        analysis->test.resamples = 100;
        analysis->level.correction = CORRECTION_NONE;
        analysis_run(analysis);
        assert_true(analysis->decision.tested);
        const Network *network = &analysis->network;
        unlinked += network->nodes * (network->nodes - 1) / 2 - network->count;
        for (size_t at = 0; at < analysis->decision.edge_count; at++) {
            const Edge edge = analysis->decision.edges[at];
            alarms += network_weight(network, edge.a, edge.b) == 0;
        }
        analysis_destroy(analysis);
    }
    const double rate = (double)alarms / (double)unlinked;
    print_message("%5.2f%% %s\n", 100 * rate, trial->label);
    return rate;
}

TEST(on_independent_columns)
{
    for (size_t at = 0; at < COUNT_OF(TRIALS); at++)
        assert_between(false_alarms("empty:n=22", &TRIALS[at]), 0.03, 0.07);
}

TEST(on_the_indirect_pairs_of_a_network)
{
    for (size_t at = 0; at < COUNT_OF(TRIALS); at++)
        if (TRIALS[at].measure != MEASURE_RECURRENCE)
            assert_between(false_alarms("er:n=22,m=40,weights=incidence", &TRIALS[at]), 0, 0.07);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_independent_columns),
        cmocka_unit_test(on_the_indirect_pairs_of_a_network),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
