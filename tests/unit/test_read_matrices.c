#include "support/datasets.h"

#define AS(kind) OPTIONS([READ_AS] = (kind))

/* The correlations are 0.5, 0.2 and 0.4, those of a chain. */
static void check_chain(const char *text, const ReadOptions *options, DatasetKind kind,
                        const char *names)
{
    static const double CHAIN[] = {1, 0.5, 0.2, 0.5, 1, 0.4, 0.2, 0.4, 1};
    Dataset dataset = read_text(text, options);
    assert_int_equal(dataset.kind, kind);
    assert_names(&dataset, names);
    for (size_t i = 0; i < COUNT_OF(CHAIN); i++)
        assert_near(dataset.correlation[i], CHAIN[i], 1e-12);
    dataset_free(&dataset);
}

TEST(correlations_come_in_many_shapes)
{
    static const char *const CASES[][2] = {
        {"1 .5 .2\n.5 1 .4\n.2 .4 1\n", "1|2|3"},
        {"1 .5004 .2\n.4996 1 .4\n.2 .4 1\n", "1|2|3"},
        {"1\n.5 1\n.2 .4 1\n", "1|2|3"},
        {".5\n.2 .4\n", "1|2|3"},
        {"1 .5 .2\n0 1 .4\n0 0 1\n", "1|2|3"},
        {"nan .5 .2\n.5 nan .4\n.2 .4 nan\n", "1|2|3"},
        {"1 0.5 0.2 0.5 1\n0.4 0.2 0.4 1\n", "1|2|3"},
        {",0,1,2\n0,1,.5,.2\n1,.5,1,.4\n2,.2,.4,1\n", "0|1|2"},
        {"a,b,c\n1,.5,.2\n,1,.4\n,,1\n", "a|b|c"},
        {"a b c\na 1 .5 .2\nb .5 1 .4\nc .2 .4 1\n", "a|b|c"},
        {"  a b\nb .5\nc .2 .4\n", "a|b|c"},
        {",a,b,c\nc,.2,.4,1\na,1,.5,.2\nb,.5,1,.4\n", "a|b|c"},
        {"a,b,c,name\n1,.5,.2,a\n.5,1,.4,b\n.2,.4,1,c\n", "a|b|c"},
        {",a,k,b,Total\na,1,,.5,.2\nk,,,,\nb,.5,,1,.4\nTotal,.2,,.4,1\n", "a|b|Total"},
        {"Scale,1,2,3\nFear,—,,\nGloom,.5**,—,\nAnger,.2,.4*,—\n", "Fear|Gloom|Anger"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        check_chain(CASES[i][0], DEFAULTS, KIND_CORRELATION, CASES[i][1]);
}

TEST(a_matrix_may_be_in_long_form)
{
    const char *stacked = ",level_0,level_1,0\n0,a,a,1\n1,a,b,.5\n2,a,c,.2\n3,b,a,.5\n4,b,b,1\n"
                          "5,b,c,.4\n6,c,a,.2\n7,c,b,.4\n8,c,c,1\n";
    check_chain(stacked, DEFAULTS, KIND_CORRELATION, "a|b|c");
    check_chain("a a 1\nb a .5\nb b 1\nc a .2\nc b .4\nc c 1\n", DEFAULTS, KIND_CORRELATION,
                "a|b|c");
    check_chain("a b .5\na c .2\nb c .4\n", AS("correlation"), KIND_CORRELATION, "a|b|c");
    refuse_text("a b .5\nb c .4\n", AS("correlation"), "the entry of a and c is missing");
    refuse_text("a b .5\nb a .5\na b .4\nb c .1\n", AS("correlation"), "listed too often");
    Dataset dataset = read_text(stacked, AS("network"));
    assert_int_equal(dataset.network.count, 3);
    dataset_free(&dataset);
}

TEST(covariances_are_standardised)
{
    check_chain("4 3 .4\n3 9 1.2\n.4 1.2 1\n", DEFAULTS, KIND_COVARIANCE, "1|2|3");
    check_chain("4\n3 9\n.4 1.2 1\n", DEFAULTS, KIND_COVARIANCE, "1|2|3");
    check_chain(".04\n.03 .09\n.004 .012 .01\n", AS("covariance"), KIND_COVARIANCE, "1|2|3");
}

/* A Markov chain's precision is tridiagonal: 1 / (1 - r^2) at the ends, -r / (1 - r^2) beside. */
TEST(precisions_and_partials_are_inverted)
{
    const double a = 1 / 0.75, c = 1 / 0.84, b = a + c - 1, ab = 0.5 * a, bc = 0.4 * c;
    Text text = {0};
    text_format(&text, "%.17g\n%.17g %.17g\n0 %.17g %.17g\n", a, -ab, b, -bc, c);
    check_chain(text.bytes, AS("precision"), KIND_PRECISION, "1|2|3");
    text_clear(&text);
    text_format(&text, "partial,a,b,c\na,0,,\nb,%.17g,0,\nc,0,%.17g,0\n", ab / sqrt(a * b),
                bc / sqrt(b * c));
    check_chain(text.bytes, DEFAULTS, KIND_PARTIAL, "a|b|c");
    Dataset ends = read_text(text.bytes, OPTIONS([READ_DROP] = "b"));
    assert_near(ends.correlation[1], 0.2, 1e-12);
    dataset_free(&ends);
    text_free(&text);
}

TEST(a_sample_size_above_the_matrix_is_taken)
{
    static const char *const CASES[] = {"164\na b c\n1\n.5 1\n.2 .4 1", "164\n1\n.5 1\n.2 .4 1",
                                        "N = 164,,\n1,.5,.2\n.5,1,.4\n.2,.4,1"};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Dataset dataset = read_text(CASES[i], DEFAULTS);
        assert_near(dataset.samples, 164, 0);
        assert_int_equal(dataset.names.count, 3);
        dataset_free(&dataset);
    }
}

TEST(a_zero_diagonal_means_a_network_or_a_question)
{
    const char *doubtful = "0 .5 .2\n.5 0 .4\n.2 .4 0\n";
    Task task = {0};
    Dataset dataset;
    assert_false(
        dataset_read(&task, &(Input){"data", doubtful, strlen(doubtful)}, DEFAULTS, &dataset));
    assert_int_equal(task.failure, FAILURE_AMBIGUOUS);
    assert_string_equal(task.answers[0], "as correlation");
    assert_contains(task.message, "--as");
    check_chain(doubtful, AS("correlation"), KIND_CORRELATION, "1|2|3");
    static const char *const NETWORKS[] = {"0 .5 0\n.5 0 .4\n0 .4 0\n",
                                           "0 .5 2\n.5 0 .4\n2 .4 0\n"};
    for (size_t i = 0; i < COUNT_OF(NETWORKS); i++) {
        dataset = read_text(NETWORKS[i], DEFAULTS);
        assert_int_equal(dataset.network.count, 2 + i);
        assert_near(network_weight(&dataset.network, 1, 2), 0.4, 0);
        dataset_free(&dataset);
    }
}

TEST(a_square_table_of_tiny_values_is_observations)
{
    Dataset dataset = read_text("1e-9 4e-9 2e-9\n7e-9 3e-9 9e-9\n5e-9 8e-9 6e-9\n", DEFAULTS);
    assert_int_equal(dataset.kind, KIND_OBSERVATIONS);
    dataset_free(&dataset);
}

TEST(impossible_matrices_are_explained)
{
    const char *uneven = "a,b,c\n1,.5,.2\n.5,1,.4\n.2,.45,1\n";
    refuse_text(uneven, DEFAULTS, "row b, column c holds 0.4, but row c, column b holds 0.45");
    refuse_text("a,b,c\n1,.5,\n.5,1,.4\n,.4,1\n", DEFAULTS, "the entry of a and c is missing");
    refuse_text("a,b\n4,7\n7,9\n", DEFAULTS, "a and b a correlation of 1.167");
    refuse_text("0 .9 .9\n.9 0 .9\n.9 .9 0\n", AS("partial"), "together they are too strong");
    refuse_text("a,b\n-1,.5\n.5,2\n", AS("precision"), "that of a is -1");
    refuse_text("1 .5\n.5 1\n.3 .2\n", AS("correlation"), "has 3 rows of 2 columns");
    refuse_text("1 .5\n.5 1\n", OPTIONS([READ_PREPARE] = "log"), "--prepare needs observations");
}

static Text npy(const char *type, const char *order, const char *shape, const void *items,
                size_t size)
{
    Text file = {0};
    text_format(&file,
                "\x93NUMPY\x01%c%c%c{'descr': '%3s', 'fortran_order': %5s, 'shape': %20s, }\n", 0,
                74, 0, type, order, shape);
    file.bytes[8] = (char)(file.length - 10);
    text_append_bytes(&file, items, size);
    return file;
}

TEST(arrays_come_in_either_order_and_any_type)
{
    static const struct {
        const char *type, *order, *items;
        size_t size;
    } CASES[] = {{"|i1", "False", "\5\2\xFF\1\3\4", 6},
                 {">i2", "True", "\0\5\xFF\xFF\0\3\0\2\0\1\0\4", 12},
                 {"<f2", "True", "\0\x45\0\xBC\0\x42\0\x40\0\x3C\0\x44", 12},
                 {">f4", "False",
                  "\x40\xA0\0\0\x40\0\0\0\xBF\x80\0\0\x3F\x80\0\0\x40\x40\0\0\x40\x80\0\0", 24}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Text file = npy(CASES[i].type, CASES[i].order, "(3, 2)", CASES[i].items, CASES[i].size);
        Dataset dataset = read_input((Input){"a.npy", file.bytes, file.length}, DEFAULTS);
        assert_memory_equal(dataset.observations.values, ((double[]){5, -1, 3, 2, 1, 4}),
                            6 * sizeof(double));
        dataset_free(&dataset);
        text_free(&file);
    }
}

TEST(arrays_past_their_file_or_a_limit_are_refused)
{
    static const char *const CASES[][3] = {{"<f8", "(9999999999, 20000)", "cut short"},
                                           {"<f8", "(2, 2, 2)", "3 dimensions"},
                                           {"|O", "(2, 2)", "astype"},
                                           {"|u1", "(1, 30000)", "limit of 20000"}};
    static const char ITEMS[30000];
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Text file = npy(CASES[i][0], "False", CASES[i][1], ITEMS, sizeof ITEMS);
        refuse_input((Input){"a.npy", file.bytes, file.length}, DEFAULTS, CASES[i][2]);
        refuse_input((Input){"a.npy", file.bytes, 40}, DEFAULTS, "header is longer than the file");
        text_free(&file);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(correlations_come_in_many_shapes),
        cmocka_unit_test(a_matrix_may_be_in_long_form),
        cmocka_unit_test(covariances_are_standardised),
        cmocka_unit_test(precisions_and_partials_are_inverted),
        cmocka_unit_test(a_sample_size_above_the_matrix_is_taken),
        cmocka_unit_test(a_zero_diagonal_means_a_network_or_a_question),
        cmocka_unit_test(a_square_table_of_tiny_values_is_observations),
        cmocka_unit_test(impossible_matrices_are_explained),
        cmocka_unit_test(arrays_come_in_either_order_and_any_type),
        cmocka_unit_test(arrays_past_their_file_or_a_limit_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
