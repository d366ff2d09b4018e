/* Solves, edits and eigenvalues against LAPACK's general routines. */
#include "support/check.h"
#include "support/dense.h"

#include "linklens/base/pool.h"
#include "linklens/model/spectrum.h"
#include "linklens/model/system.h"

static const char *const SHAPES[] = {"chain:n=2",
                                     "empty:n=130",
                                     "complete:n=3,w=-0.6",
                                     "complete:n=140,weights=uniform,negative=0.5",
                                     "er:n=80,m=351,weights=incidence",
                                     "er:n=300,weights=incidence,negative=0.3",
                                     "er:n=257,m=200,weights=uniform",
                                     "ring:n=400,w=0.49",
                                     "ring:n=129,k=3,negative=0.5",
                                     "star:n=200",
                                     "tree:n=260,weights=incidence",
                                     "grid:rows=17,cols=19,weights=uniform,negative=0.3",
                                     "ws:n=300,k=4,p=0.1,weights=uniform",
                                     "ba:n=300,m=3,weights=uniform,negative=0.3",
                                     "sbm:n=256,blocks=4,pin=0.1,pout=0.005,weights=incidence"};

static System solved(Task *task, const Network *network)
{
    System system;
    assert_done(task, system_from_network(task, network, &system) && system_solve(task, &system));
    return system;
}

static void assert_correlations(const System *system, const Network *network, double tolerance)
{
    double *expected = dense_correlations(network);
    const Scores scores = system_scores(system);
    for (uint32_t a = 0; a < network->nodes; a++)
        for (uint32_t b = a; b < network->nodes; b++)
            assert_near(scores_value(&scores, a, b), expected[a * network->nodes + b], tolerance);
    free(expected);
}

TEST(elimination_gives_the_dense_inverse)
{
    Task task = {.pool = pool_create(3)};
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        Network network = generated(SHAPES[i], i);
        System system = solved(&task, &network);
        assert_correlations(&system, &network, 1e-13);
        system_free(&system);
        network_free(&network);
    }
    pool_destroy(task.pool);
}

TEST(invalid_weights_are_refused)
{
    Task task = {0};
    for (size_t i = 4; i < COUNT_OF(SHAPES); i++) {
        Network network = generated(SHAPES[i], i);
        double extremes[2];
        System system;
        dense_extremes(&network, extremes);
        network_scale(&network, 1.000001 / extremes[1]);
        assert_done(&task, system_from_network(&task, &network, &system));
        assert_refused(&task, system_solve(&task, &system), "too strong");
        system_free(&system);
        network_free(&network);
    }
}

TEST(lanczos_finds_the_extreme_eigenvalues)
{
    Task task = {0};
    for (size_t i = 0; i < 4 * COUNT_OF(SHAPES); i++) {
        Network network = generated(SHAPES[i % COUNT_OF(SHAPES)], i);
        double extremes[2];
        Spectrum quick, precise;
        dense_extremes(&network, extremes);
        assert_done(&task, spectrum_of_network(&task, &network, SPECTRUM_QUICK, &quick) &&
                               spectrum_of_network(&task, &network, SPECTRUM_PRECISE, &precise));
        assert_near(quick.radius, fmax(-extremes[0], extremes[1]), 1e-4);
        assert_near(precise.radius, fmax(-extremes[0], extremes[1]), 1e-11);
        assert_near(precise.largest, extremes[1], 1e-11);
        network_free(&network);
    }
}

/* About one of these in two hundred rests on its second eigenvalue for a dozen steps. */
TEST(lanczos_is_not_fooled_by_a_plateau)
{
    Task task = {0};
    for (uint64_t seed = 0; seed < 600; seed++) {
        Network network = generated("ring:n=201,k=2,negative=0.1", seed);
        double extremes[2];
        Spectrum quick;
        dense_extremes(&network, extremes);
        assert_done(&task, spectrum_of_network(&task, &network, SPECTRUM_QUICK, &quick));
        assert_near(quick.radius, fmax(-extremes[0], extremes[1]), 1e-4);
        network_free(&network);
    }
}

TEST(the_ends_of_a_weights_range_are_singular)
{
    Task task = {0};
    Network network = generated("er:n=30,weights=incidence,negative=0.3", 1);
    System system = solved(&task, &network);
    for (uint32_t b = 1; b < network.nodes; b++) {
        const double weight = network_weight(&network, 0, b);
        double ends[2], extremes[2];
        system_weight_range(&system, 0, b, &ends[0], &ends[1]);
        for (int end = 0; end < 2; end++) {
            assert_done(&task, network_set(&task, &network, 0, b, ends[end]));
            dense_extremes(&network, extremes);
            assert_near(extremes[1], 1, 1e-12);
        }
        assert_done(&task, network_set(&task, &network, 0, b, weight));
    }
    system_free(&system);
    network_free(&network);
}

/* Every tenth edit goes to within 1e-2 to 1e-9 of the edge, where other edits are made and undone.
 */
static void edit_at_random(Task *task, System *system, Network *network, Random *random)
{
    const uint32_t a = (uint32_t)random_below(random, network->nodes);
    const uint32_t b =
        (a + 1 + (uint32_t)random_below(random, network->nodes - 1)) % network->nodes;
    double weight = network_weight(network, a, b), low, high;
    system_weight_range(system, a, b, &low, &high);
    if (random_below(random, 10) == 0) {
        const double margin = pow(10, -2 - 7 * random_uniform(random));
        const double edge = random_below(random, 2) ? high - margin : low + margin;
        assert_done(task, system_set_weight(task, system, a, b, edge, NULL) &&
                              system_set_weight(task, system, a, b, (edge + weight) / 2, NULL));
    } else {
        const double aim = 0.04 * (random_uniform(random) - 0.5);
        weight = aim > low + 0.3 && aim < high - 0.3 ? aim : weight;
    }
    assert_done(task, system_set_weight(task, system, a, b, weight, NULL) &&
                          network_set(task, network, a, b, weight));
}

TEST(thousands_of_edits_stay_within_rounding_of_a_fresh_solve)
{
    static const char *const STARTS[] = {"er:n=80,m=351,weights=incidence", "ring:n=60,w=0.45",
                                         "ba:n=270,m=3,weights=uniform,negative=0.3"};
    Task task = {.pool = pool_create(2)};
    for (size_t i = 0; i < COUNT_OF(STARTS); i++) {
        Network network = generated(STARTS[i], i);
        System system = solved(&task, &network);
        Random random = random_seeded(i, STREAM_START, 0);
        for (int edit = 1; edit <= 3000; edit++) {
            edit_at_random(&task, &system, &network, &random);
            if (edit % 250 == 0)
                assert_correlations(&system, &network, 1e-11);
        }
        system_free(&system);
        network_free(&network);
    }
    pool_destroy(task.pool);
}

/* In a complete acyclic network of weight w, the paths between nodes k apart sum to w(1+w)^(k-1).
 */
TEST(directed_values_are_path_sums)
{
    enum { NODES = 9 };
    Task task = {0};
    Network network = {.nodes = NODES, .directed = true};
    for (uint32_t a = 0; a < NODES; a++)
        for (uint32_t b = 0; b < a; b++)
            assert_done(&task, network_append(&task, &network, a, b, 0.5));
    assert_done(&task, network_sort(&task, &network));
    System system = solved(&task, &network);
    const Scores scores = system_scores(&system);
    for (uint32_t b = 1; b < NODES; b++)
        assert_near(scores_value(&scores, 0, b), 0.5 * pow(1.5, b - 1), 1e-13);
    system_free(&system);
    network_free(&network);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elimination_gives_the_dense_inverse),
        cmocka_unit_test(invalid_weights_are_refused),
        cmocka_unit_test(lanczos_finds_the_extreme_eigenvalues),
        cmocka_unit_test(lanczos_is_not_fooled_by_a_plateau),
        cmocka_unit_test(the_ends_of_a_weights_range_are_singular),
        cmocka_unit_test(thousands_of_edits_stay_within_rounding_of_a_fresh_solve),
        cmocka_unit_test(directed_values_are_path_sums),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
