#include "support/check.h"
#include "support/dense.h"

#include "linklens/model/generator.h"

TEST(each_generator_has_its_nodes_and_links)
{
    static const struct {
        const char *description;
        uint32_t nodes;
        size_t links;
    } CASES[] = {{"chain:n=7", 7, 6},
                 {"dchain:n=7", 7, 6},
                 {"ring:n=9", 9, 9},
                 {"ring:n=9,k=4", 9, 36},
                 {"star:n=6", 6, 5},
                 {"tree:n=50", 50, 49},
                 {"grid:rows=3,cols=5", 15, 22},
                 {"complete:n=8", 8, 28},
                 {"empty:n=4", 4, 0},
                 {"er:n=80", 80, 351},
                 {"er:n=10,m=45", 10, 45},
                 {"ws:n=40,k=3,p=1", 40, 120},
                 {"ba:n=40,m=3", 40, 111},
                 {"sbm:n=12,blocks=3,pin=1,pout=0", 12, 18},
                 {"sbm:n=12,blocks=3,pin=0,pout=1", 12, 48}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Network network = generated(CASES[i].description, 5);
        assert_int_equal(network.nodes, CASES[i].nodes);
        assert_int_equal(network.count, CASES[i].links);
        for (size_t k = 0; k < network.count; k++) {
            const Link link = network.links[k], before = network.links[k ? k - 1 : 0];
            assert_true(link.a < link.b && link.b < network.nodes);
            assert_true(k == 0 || before.a < link.a || (before.a == link.a && before.b < link.b));
        }
        network_free(&network);
    }
}

/* Each of the 15 pairs is drawn in a third of 6,000 networks: 2,000, give or take 37. */
TEST(random_links_are_uniform)
{
    int counts[6][6] = {0};
    for (uint64_t seed = 0; seed < 6000; seed++) {
        Network network = generated("er:n=6,m=5", seed);
        for (size_t k = 0; k < network.count; k++)
            counts[network.links[k].a][network.links[k].b]++;
        network_free(&network);
    }
    for (int a = 0; a < 6; a++)
        for (int b = a + 1; b < 6; b++)
            assert_near(counts[a][b], 2000, 4 * 37);
}

TEST(weightings)
{
    double extremes[2];
    Network equal = generated("star:n=11,negative=0.3", 1);
    int negative = 0;
    for (size_t k = 0; k < equal.count; k++) {
        assert_near(fabs(equal.links[k].weight), 0.099, 1e-15);
        negative += equal.links[k].weight < 0;
    }
    assert_int_equal(negative, 3);
    network_free(&equal);

    static const char *const SCALED[] = {"er:n=60,weights=uniform,negative=0.5",
                                         "tree:n=30,weights=incidence"};
    for (size_t i = 0; i < COUNT_OF(SCALED); i++) {
        Network network = generated(SCALED[i], 1);
        dense_extremes(&network, extremes);
        assert_near(fmax(-extremes[0], extremes[1]), 0.8, 1e-11);
        network_free(&network);
    }
}

TEST(impossible_descriptions_name_the_cause)
{
    static const char *const CASES[][2] = {{"er:n=5,m=11", "10"},
                                           {"ring:n=6,k=3", "2"},
                                           {"ring:n=80,w=0.5", "below 0.5"},
                                           {"dchain:w=1", "below 1"},
                                           {"er:n=99999999999", "20000"},
                                           {"grid:rows=1,cols=1", "2 nodes"},
                                           {"er:n=1", "at least 2"},
                                           {"er:n=2.5", "whole number"},
                                           {"er:n=5,n=6", "twice"},
                                           {"er:nodes=5", "which takes n, m"},
                                           {"er:80", "key=value"},
                                           {"ws:p=2", "from 0 to 1"},
                                           {"er:weights=big", "equal, uniform or incidence"},
                                           {"er:weights=uniform,w=0.1", "--strength"}};
    Task task = {0};
    Network network;
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_refused(&task, generator_draw(&task, CASES[i][0], 1, &network, NULL), CASES[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_generator_has_its_nodes_and_links),
        cmocka_unit_test(random_links_are_uniform),
        cmocka_unit_test(weightings),
        cmocka_unit_test(impossible_descriptions_name_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
