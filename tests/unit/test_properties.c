/* Seeded runs of random commands. PROPERTY_RUNS in the environment asks for more of them. */
#include "support/datasets.h"
#include "support/dense.h"
#include "support/driver.h"

#include "linklens/base/random.h"

enum { STEPS = 40 };

static const char *const SOURCES[] = {"er:n=12,m=20,weights=incidence",
                                      "er:n=70,weights=uniform,negative=0.4",
                                      "ring:n=14,w=0.4",
                                      "grid:rows=3,cols=4",
                                      "complete:n=9,w=-0.5",
                                      "empty:n=9",
                                      "dchain:n=9,w=0.5",
                                      "tree:n=10,weights=uniform --samples 300"};

/* N stands for a node, W for a weight, P for a share and K for a small number. */
static const char *const CHANGES[] = {"weight N N W",
                                      "weight N N W",
                                      "nudge N N K",
                                      "nudge N N -K",
                                      "nudge N N 99",
                                      "cut N N",
                                      "strength P",
                                      "step strength -1",
                                      "order K",
                                      "order exact",
                                      "hide N",
                                      "unhide",
                                      "seed K",
                                      "threshold P",
                                      "top K",
                                      "density P",
                                      "best",
                                      "rule next",
                                      "step threshold K",
                                      "step threshold -K",
                                      "rank positive",
                                      "samples K00",
                                      "samples K",
                                      "samples off",
                                      "dynamics ar",
                                      "measure coherence",
                                      "measure phase",
                                      "measure recurrence",
                                      "measure correlation",
                                      "estimator glasso",
                                      "estimator inverse",
                                      "shrink P",
                                      "shrink auto",
                                      "test bootstrap",
                                      "test surrogate",
                                      "test auto",
                                      "alpha P",
                                      "correction holm",
                                      "rows series",
                                      "direct-min P",
                                      "null rewire",
                                      "null pipeline",
                                      "null er",
                                      "step band-width -K",
                                      "reference ring:n=9",
                                      "reference off"};

static const char *const REPORTS[] = {"summary",     "links",       "pairs",       "orders N N",
                                      "sizes 3",     "paths N N K", "given N N N", "explain N N",
                                      "sweep K",     "ensemble",    "simulate",    "select N N",
                                      "format text", "format csv",  "threads K"};

static uint64_t run_count(void)
{
    const char *asked = getenv("PROPERTY_RUNS");
    return asked ? strtoull(asked, NULL, 10) : 3 * COUNT_OF(SOURCES);
}

static bool try_one_of(Driver *driver, const char *const *patterns, size_t count, Random *random)
{
    Text line = {0};
    for (const char *at = patterns[random_below(random, count)]; *at; at++) {
        if (*at == 'N' || *at == 'K')
            text_format(&line, "%d", 1 + (int)random_below(random, 9));
        else if (*at == 'W' || *at == 'P')
            text_format(&line, "%.3f", random_uniform(random) - (*at == 'W' ? 0.5 : 0));
        else
            text_append_bytes(&line, at, 1);
    }
    const bool ok = driver_try(driver, line.bytes);
    assert_true(ok || (driver->task.failure == FAILURE_INPUT && driver->task.message[0]));
    if (getenv("PROPERTY_TRACE"))
        print_message("%s  # %s\n", line.bytes, ok ? "" : driver->task.message);
    text_free(&line);
    return ok;
}

/* Every other round of sources is written out and read back, to be edited as data. */
static Driver *open_scene(uint64_t run)
{
    const size_t source = run % COUNT_OF(SOURCES);
    Driver *driver = driver_open("nulls 5\nruns 3\nresamples 20");
    if (run / COUNT_OF(SOURCES) % 3 == 2 && !strstr(SOURCES[source], "dchain")) {
        const char *table =
            driver_run(driver, "load %s\nsamples 200\nformat csv\nsimulate", SOURCES[source]);
        const char *path = temporary_file("table.csv", table);
        driver_close(driver);
        return driver_open("nulls 5\nruns 3\nresamples 20\nload %s --header on", path);
    }
    driver_run(driver, "load %s", SOURCES[source]);
    return driver;
}

/* A weight close to its limit leaves few correct digits, and pairs that tie or not by rounding. */
static bool well_conditioned(Driver *driver)
{
    const Overview *overview = driver_overview(driver);
    for (uint32_t node = 0; node < overview->nodes; node++)
        if (overview->scores.scale[node] < 0.01)
            return false;
    return true;
}

static json_t *state_of(Driver *driver)
{
    json_t *summary = json_incref(driver_json(driver, "summary"));
    return json_pack("[o, O]", summary, driver_json(driver, "pairs"));
}

static void assert_state(Driver *driver, json_t *expected)
{
    json_t *actual = state_of(driver);
    if (well_conditioned(driver))
        assert_same_json(actual, expected, 1e-7, "");
    json_decref(actual);
}

TEST(undo_and_redo_retrace_every_step)
{
    for (uint64_t run = 0; run < run_count(); run++) {
        Random random = random_seeded(run, STREAM_START, 0);
        Driver *driver = open_scene(run);
        json_t *states = json_pack("[o]", state_of(driver));
        for (int step = 0; step < STEPS; step++) {
            if (try_one_of(driver, CHANGES, COUNT_OF(CHANGES), &random))
                json_array_append_new(states, state_of(driver));
            try_one_of(driver, REPORTS, COUNT_OF(REPORTS), &random);
        }
        for (size_t k = json_array_size(states) - 1; k-- > 0;) {
            driver_run(driver, "undo");
            assert_state(driver, json_array_get(states, k));
        }
        driver_refuse(driver, "undo", "nothing to undo");
        for (size_t k = 1; k < json_array_size(states); k++)
            driver_run(driver, "redo");
        assert_state(driver, json_array_get(states, json_array_size(states) - 1));
        json_decref(states);
        driver_close(driver);
    }
}

/* A workspace is computed from nothing, on another number of threads. */
TEST(incremental_results_equal_those_of_a_saved_workspace)
{
    for (uint64_t run = 0; run < run_count(); run++) {
        Random random = random_seeded(run, STREAM_START, 1);
        Driver *driver = open_scene(run);
        for (int step = 1; step <= STEPS; step++) {
            try_one_of(driver, CHANGES, step <= STEPS / 2 ? 21 : COUNT_OF(CHANGES), &random);
            driver_overview(driver);
            if (step % 5)
                continue;
            driver_run(driver, "save %s", temporary_path("scene.lens"));
            Driver *fresh = driver_open("threads 1\nload %s", temporary_path("scene.lens"));
            json_t *expected = state_of(fresh);
            assert_state(driver, expected);
            json_decref(expected);
            driver_close(fresh);
        }
        driver_close(driver);
    }
}

static Driver *open_links(const Network *network, size_t first, size_t stride)
{
    Text list = {0};
    text_append(&list, "source,target,weight\n");
    for (size_t i = 0; i < network->count; i++) {
        const Link link = network->links[(first + i * stride) % network->count];
        text_format(&list, "n%u,n%u,%.17g\n", first ? link.b : link.a, first ? link.a : link.b,
                    link.weight);
    }
    Driver *driver = driver_open("load %s", temporary_file("links.csv", list.bytes));
    text_free(&list);
    return driver;
}

TEST(renumbering_the_nodes_changes_nothing)
{
    static const char *const SHAPES[] = {"er:n=150,m=601,weights=incidence,negative=0.3",
                                         "ring:n=131,w=0.45", "grid:rows=6,cols=7"};
    static const char *const RULES[] = {"rule match", "top 100", "best", "order 3", "hide n3 n8"};
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        Network network = generated(SHAPES[i], 1); /* each has a prime number of links */
        Driver *plain = open_links(&network, 0, 1), *shuffled = open_links(&network, 11, 37);
        for (size_t k = 0; k < COUNT_OF(RULES); k++) {
            assert_same_json(driver_json(shuffled, "%s\nsummary", RULES[k]),
                             driver_json(plain, "%s\nsummary", RULES[k]), 1e-11, "notes");
            assert_same_json(driver_json(shuffled, "sweep 5"), driver_json(plain, "sweep 5"), 1e-11,
                             "");
        }
        driver_close(plain);
        driver_close(shuffled);
        network_free(&network);
    }
}

TEST(networks_and_matrices_come_back_the_same)
{
    static const char *const EXPORTS[][2] = {{"truth", "a.graphml"},
                                             {"truth", "a.gml"},
                                             {"truth", "a.net"},
                                             {"truth", "a.csv"},
                                             {"correlation-matrix", "r.csv"},
                                             {"correlation-matrix", "r.npy"},
                                             {"partial-matrix", "p.csv"},
                                             {"partial-matrix", "p.npy"}};
    for (size_t i = 0; i < 6 * COUNT_OF(EXPORTS); i++) {
        const char *const *export = EXPORTS[i % COUNT_OF(EXPORTS)];
        Driver *driver =
            driver_open("load %s\nweight 1 3 -0.11\nexport %s %s", SOURCES[i / COUNT_OF(EXPORTS)],
                        export[0], temporary_path(export[1]));
        Driver *again = driver_open("load %s", temporary_path(export[1]));
        const Names *names = driver_overview(driver)->names;
        assert_int_equal(driver_overview(again)->nodes, names->count);
        for (uint32_t a = 0; a < names->count; a++) {
            for (uint32_t b = 0; b < a; b++) {
                const PairFacts was = driver_pair(driver, names->items[a], names->items[b]);
                const PairFacts now = driver_pair(again, names->items[a], names->items[b]);
                assert_near(now.bivariate, was.bivariate, 1e-11);
                assert_near(now.partial, was.partial, 1e-11);
            }
        }
        driver_close(driver);
        driver_close(again);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undo_and_redo_retrace_every_step),
        cmocka_unit_test(incremental_results_equal_those_of_a_saved_workspace),
        cmocka_unit_test(renumbering_the_nodes_changes_nothing),
        cmocka_unit_test(networks_and_matrices_come_back_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
