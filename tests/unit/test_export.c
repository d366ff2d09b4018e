#include "support/datasets.h"

#include "linklens/io/dataset_json.h"
#include "linklens/io/export.h"

static const char *const AWKWARD[] = {"=cmd|' /C calc'!A0",
                                      "<b>&amp;\"x\"</b>",
                                      "two words",
                                      "-3",
                                      "Zoë; 北京",
                                      "#tag",
                                      "a\\b,&#65;",
                                      "'=x",
                                      "NA",
                                      "Total",
                                      "{x}",
                                      "alone"};

/* A chain through the awkward names, and perhaps an isolated node at its end. */
static Dataset chain(bool isolated, bool directed)
{
    Task task = {0};
    const uint32_t linked = COUNT_OF(AWKWARD) - 1;
    Dataset dataset = {.network = {.nodes = linked + isolated, .directed = directed},
                       .samples = NAN};
    for (uint32_t node = 0; node < dataset.network.nodes; node++)
        assert_done(&task, names_add(&task, &dataset.names, AWKWARD[node]));
    for (uint32_t node = 1; node < linked; node++)
        assert_done(&task, network_append(&task, &dataset.network, node - 1, node,
                                          node == 1 ? 1e-5 : pow(-1, node) / (node + 1)));
    return dataset;
}

static void check_graph(const char *name, bool lists_nodes)
{
    static const char *const CLASSES[COUNT_OF(AWKWARD)] = {"found", "indirect"};
    for (int variant = 0; variant < 4; variant++) {
        Task task = {0};
        const bool directed = variant % 2, whole = variant / 2;
        Dataset original = chain(lists_nodes || whole, directed);
        const char *path = temporary_path(name);
        assert_done(&task,
                    whole ? export_whole_graph(&task, path, &original.names, &original.network)
                          : export_graph(&task, path, &original.names, &original.network, CLASSES));
        Dataset copy =
            read_input((Input){.path = path}, OPTIONS([READ_DIRECTED] = directed ? "on" : "off"));
        assert_same_data(&copy, &original, 0);
        dataset_free(&copy);
        dataset_free(&original);
    }
}

TEST(graphs_come_back_exactly)
{
    check_graph("g.graphml", true);
    check_graph("g.GML", true);
    check_graph("g.net", true);
    check_graph("g.csv", false);
    check_graph("g.tsv", false);
    check_graph("g.edges", false);
}

TEST(an_edge_list_is_plain)
{
    Task task = {0};
    Dataset dataset = read_text("=a b 0.5\nb c -2\n", DEFAULTS);
    const char *path = temporary_path("plain.csv");
    assert_done(&task, export_graph(&task, path, &dataset.names, &dataset.network,
                                    (const char *[]){"found", "missed"}));
    assert_file_holds(path, "source,target,weight,class\n\"'=a\",b,0.5,found\nb,c,-2.0,missed\n");
    assert_refused(&task, export_graph(&task, "g.xlsx", &dataset.names, &dataset.network, NULL),
                   ".graphml");
    dataset_free(&dataset);
}

/* r^|i - j| is the correlation along a Markov chain. */
static void markov_row(__attribute__((unused)) const void *context, uint32_t row, double *values)
{
    for (uint32_t i = 0; i < COUNT_OF(AWKWARD); i++)
        values[i] = pow(0.6, fabs((double)i - row));
}

/* Its partial correlations: r / (1 + r^2), or r / sqrt(1 + r^2) next to an end. */
static void markov_partial_row(__attribute__((unused)) const void *context, uint32_t row,
                               double *values)
{
    const uint32_t last = COUNT_OF(AWKWARD) - 1;
    for (uint32_t i = 0; i <= last; i++) {
        const bool at_end = i % last == 0 || row % last == 0;
        values[i] = i + 1 == row || row + 1 == i ? 0.6 / (at_end ? sqrt(1.36) : 1.36) : 0;
    }
}

static void check_matrix(const char *name, DatasetKind kind, double samples)
{
    Task task = {0};
    Dataset named = chain(true, false);
    const char *path = temporary_path(name);
    const uint32_t n = COUNT_OF(AWKWARD);
    MatrixRow *fill = kind == KIND_PARTIAL ? markov_partial_row : markov_row;
    const NamedMatrix matrix = {&named.names, kind, samples, fill, NULL};
    assert_done(&task, export_named_matrix(&task, path, &matrix));
    Dataset copy = read_input((Input){.path = path}, DEFAULTS);
    assert_true(isnan(samples) ? isnan(copy.samples) : copy.samples == samples);
    assert_int_equal(copy.kind, kind);
    assert_int_equal(copy.names.count, n);
    for (uint32_t row = 0; row < n; row++) {
        double expected[COUNT_OF(AWKWARD)];
        markov_row(NULL, row, expected);
        for (uint32_t i = 0; i < n; i++)
            assert_near(copy.correlation[row * n + i], expected[i],
                        kind == KIND_PARTIAL ? 1e-13 : 0);
        assert_string_equal(copy.names.items[row], AWKWARD[row]);
    }
    dataset_free(&copy);
    dataset_free(&named);
}

TEST(matrices_come_back)
{
    check_matrix("m.csv", KIND_CORRELATION, 200);
    check_matrix("m.npy", KIND_CORRELATION, NAN);
    check_matrix("p.csv", KIND_PARTIAL, NAN);
    check_matrix("p.npy", KIND_PARTIAL, 88);
}

static void check_json(Dataset original)
{
    Task task = {0};
    json_t *json = dataset_to_json(&task, &original);
    char *text = json_dumps(json, 0);
    json_t *parsed = json_loads(text, 0, NULL);
    Dataset copy;
    assert_done(&task, dataset_from_json(&task, parsed, &copy));
    assert_same_data(&copy, &original, 0);
    assert_int_equal(copy.notes.count, original.notes.count);
    assert_int_equal(copy.observations.gaps, original.observations.gaps);
    assert_int_equal(copy.observations.incomplete, original.observations.incomplete);
    assert_true(copy.samples == original.samples ||
                (isnan(copy.samples) && isnan(original.samples)));
    json_decref(json);
    json_decref(parsed);
    free(text);
    dataset_free(&copy);
    dataset_free(&original);
}

TEST(datasets_come_back_from_json)
{
    const char *table = "x,y\n0.1,2\n3,NA\n8,4\n2,7\n";
    check_json(chain(true, true));
    check_json(read_text(table, DEFAULTS));
    check_json(read_text(table, OPTIONS([READ_MISSING] = "pairwise")));
    check_json(read_text("50\n4\n1 3\n", DEFAULTS));
}

TEST(damaged_json_is_refused)
{
#define TWO(kind, rest) "{\"kind\": \"" kind "\", \"names\": [\"a\", \"b\"], " rest "}"
    static const char *const CASES[] = {
        "[]",
        TWO("other", "\"links\": []"),
        "{\"kind\": \"network\", \"names\": [\"a\", \"a\"], \"links\": []}",
        TWO("network", "\"links\": [[0, 2, 0.5]]"),
        TWO("network", "\"links\": [[0, 1, 0]]"),
        TWO("network", "\"links\": [[0, 1, 0.5], [0, 1, 0.5]]"),
        TWO("network", "\"directed\": true, \"links\": [[0, 1, 0.5], [1, 0, 0.5]]"),
        TWO("observations", "\"rows\": 999999999999999999, \"values\": \"AAAA\""),
        TWO("correlation", "\"values\": \"AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=\"")};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Task task = {0};
        Dataset dataset;
        json_t *json = json_loads(CASES[i], 0, NULL);
        assert_non_null(json);
        assert_refused(&task, dataset_from_json(&task, json, &dataset), "damaged");
        json_decref(json);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(graphs_come_back_exactly), cmocka_unit_test(an_edge_list_is_plain),
        cmocka_unit_test(matrices_come_back),       cmocka_unit_test(datasets_come_back_from_json),
        cmocka_unit_test(damaged_json_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
