#include "support/datasets.h"

#include "linklens/base/pool.h"
#include "linklens/base/random.h"

#include <stdio.h>

#define ROWS "5,2.5\n3,1\n8,4\n2,7\n"

/* The columns are those of ROWS. */
static void check_rows(const char *text, const ReadOptions *options, const char *names,
                       const char *note)
{
    static const double VALUES[] = {5, 3, 8, 2, 2.5, 1, 4, 7};
    Dataset dataset = read_text(text, options);
    assert_int_equal(dataset.kind, KIND_OBSERVATIONS);
    assert_names(&dataset, names);
    assert_int_equal(dataset.observations.rows, 4);
    assert_memory_equal(dataset.observations.values, VALUES, sizeof VALUES);
    assert_noted(&dataset, note);
    dataset_free(&dataset);
}

TEST(headers_come_in_many_forms)
{
    check_rows(ROWS, DEFAULTS, "1|2", "no header");
    check_rows("0,1\n" ROWS, DEFAULTS, "0|1", "numbers on line 1");
    check_rows("# made today\n# x,y\n" ROWS, DEFAULTS, "x|y", "comment on line 2");
    check_rows("x,x\n" ROWS, DEFAULTS, "x|x_2", "suffix");
    check_rows("x,y\n(cm),(kg)\n" ROWS, DEFAULTS, "x|y", "units row or a second header: line 2");
    check_rows("left,left\nx,y\n" ROWS, DEFAULTS, "x|y", "above the table: line 1");
    check_rows("sep=,\n\"x\n1\",\"y \"\"z\"\"\"\n" ROWS, DEFAULTS, "x 1|y \"z\"", "");
    check_rows("\"x\" \"y\\\"\"\n\"a\" 5 2.5\n\"b\" 3 1\n\"c\" 8 4\n\"d\" 2 7\n", DEFAULTS, "x|y\"",
               "text");
    check_rows("9,4\n" ROWS, OPTIONS([READ_HEADER] = "on"), "9|4", "");
    check_rows("1,7\n4,4\nx,y\n" ROWS, OPTIONS([READ_SKIP] = "2"), "x|y", "");
}

TEST(totals_and_footers_are_not_data)
{
    check_rows("x,y\n" ROWS "18,14.5\n", DEFAULTS, "x|y", "totals");
    check_rows("x,y\n" ROWS "\nSource: a survey\n", DEFAULTS, "x|y", "line 7");
    check_rows("x,y\n5,2.5\n3,1\nx,y\n8,4\n2,7\n", DEFAULTS, "x|y", "repeat of the header");
    check_rows("who,x,y\na,5,2.5\n#2,3,1\nSubtotal,8,3.5\nc,8,4\nd,2,7\nMean,4.5,3.6\n", DEFAULTS,
               "x|y", "totals row, from line 4");
}

TEST(columns_that_say_nothing_are_left_out)
{
    const char *text = "id,when,x,one,y,none,again\n17,2020-01-01,5,1,2.5,,5\n4,2020-01-02,3,1,1,,"
                       "3\n9,2020-01-03,8,1,4,NA,8\n2,2020-01-04,2,1.0000000000001,7,,2\n";
    static const char *const NOTES[] = {"index: id", "dates: when", "constant: one", "empty: none",
                                        "columns: again"};
    for (size_t i = 0; i < COUNT_OF(NOTES); i++)
        check_rows(text, DEFAULTS, "x|y", NOTES[i]);
    check_rows("7,5,2.5\n8,3,1\n9,8,4\n10,2,7.0\n", OPTIONS([READ_AS] = "observations"), "1|2",
               "index");
}

TEST(a_table_saved_twice_has_two_indexes)
{
    Dataset dataset = read_text("\"\",X,a,b\n1,1,4.5,2\n2,2,1,7\n3,3,6,5\n4,4,2,2\n", DEFAULTS);
    assert_names(&dataset, "a|b");
    dataset_free(&dataset);
}

TEST(columns_are_chosen_by_name_position_and_range)
{
    const char *text = "a,x,y,\"b,c\"\n4,5,2.5,1\n1,3,1,oops\n3,8,4,2\n0,2,7,6\n";
    check_rows(text, OPTIONS([READ_COLUMNS] = "2-3"), "x|y", "");
    check_rows(text, OPTIONS([READ_COLUMNS] = "x-y"), "x|y", "");
    check_rows(text, OPTIONS([READ_COLUMNS] = "2-", [READ_DROP] = "4"), "x|y", "");
    check_rows(text, OPTIONS([READ_DROP] = "1, \"b,c\""), "x|y", "");
    refuse_text(text, OPTIONS([READ_DROP] = "z"), "--drop: there is no column \"z\"");
}

TEST(a_table_may_lie_on_its_side_or_take_labels)
{
    check_rows(",t1,t2,t3,t4\nx,5,3,8,2\ny,2.5,1,4,7\n", OPTIONS([READ_TRANSPOSE] = "on"), "x|y",
               "");
    check_rows(ROWS, OPTIONS([READ_LABELS] = temporary_file("a", "left eye\r\nnose")),
               "left eye|nose", "");
    check_rows(ROWS, OPTIONS([READ_LABELS] = temporary_file("b", "id,name\n1,p\n2,q\n")), "p|q",
               "heading");
    check_rows(ROWS, OPTIONS([READ_LABELS] = temporary_file("c", "p q\n")), "p|q", "");
    refuse_text(ROWS, OPTIONS([READ_LABELS] = temporary_file("d", "p q r\n")),
                "3 names for 2 nodes");
}

TEST(incomplete_rows_are_dropped_or_kept)
{
    const char *text = "x,y\n#N/A,1\n5,2.5\n3,1\n.,9\n1,n/A\n8,4\n2,7\nNULL,#DIV/0!\n";
    check_rows(text, DEFAULTS, "x|y",
               "dropped 4 of 8 rows for missing values, most in x (3), y (2)");
    Dataset listwise = read_text(text, DEFAULTS);
    Dataset pairwise = read_text(text, OPTIONS([READ_MISSING] = "pairwise"));
    assert_int_equal(listwise.observations.gaps, 2);
    assert_true(pairwise.observations.incomplete && !listwise.observations.incomplete);
    assert_int_equal(pairwise.observations.rows, 7);
    assert_true(isnan(pairwise.observations.values[0]));
    dataset_free(&listwise);
    dataset_free(&pairwise);
}

static void check_prepared(const char *steps, size_t rows, const double *expected)
{
    Dataset dataset =
        read_text("x,y\n1,3.5\n4,1\n2,9\n8,2\n4,5\n", OPTIONS([READ_PREPARE] = steps));
    assert_int_equal(dataset.observations.rows, rows);
    for (size_t row = 0; row < rows; row++)
        assert_near(dataset.observations.values[row], expected[row], 1e-14);
    dataset_free(&dataset);
}

TEST(steps_prepare_the_columns_in_order)
{
    check_prepared("diff", 4, (double[]){3, -2, 6, -4});
    check_prepared("returns", 4, (double[]){3, -0.5, 3, -0.5});
    check_prepared("log,diff", 4, (double[]){2 * M_LN2, -M_LN2, 2 * M_LN2, -M_LN2});
    check_prepared("ranks", 5, (double[]){1, 3.5, 2, 5, 3.5});
    check_prepared("detrend", 5, (double[]){-0.8, 1.2, -1.8, 3.2, -1.8}); /* the line is 1.8 + t */
    refuse_text("x,y\n\n" ROWS "4,0\n", OPTIONS([READ_PREPARE] = "log"),
                "line 7, column 2: --prepare log");
    refuse_text(ROWS, OPTIONS([READ_PREPARE] = "sqrt"), "not \"sqrt\"");
}

TEST(a_gross_outlier_is_named)
{
    Dataset dataset = read_text("x,y\n" ROWS ROWS ROWS "-999,3\n", DEFAULTS);
    assert_noted(&dataset, "-999 in x");
    dataset_free(&dataset);
}

TEST(thousands_are_told_from_decimals_or_asked_about)
{
    const char *doubtful = "x\ty\n1,250\t7\n3\t9\n2,500\t4\n";
    assert_int_equal(refuse_text(doubtful, DEFAULTS, "--decimal"), FAILURE_AMBIGUOUS);
    Dataset comma = read_text(doubtful, OPTIONS([READ_DECIMAL] = "comma"));
    Dataset german = read_text("x;y\n1.250;7,5\n3 €;9\n12%;4\n", DEFAULTS);
    assert_near(comma.observations.values[0], 1.25, 0);
    assert_memory_equal(german.observations.values, ((double[]){1250, 3, 0.12, 7.5}),
                        4 * sizeof(double));
    dataset_free(&comma);
    dataset_free(&german);
}

TEST(errors_give_the_place_and_the_cause)
{
    refuse_text("x,y\r\n5,2\r\n3,oops\r\n8,4\r\n", DEFAULTS,
                "data: line 3, column 2: \"oops\" is not a number");
    refuse_text("x,y\nabout 5,2\n" ROWS, DEFAULTS, "line 2, column 1: \"about 5\"");
    refuse_text("x,y\n" ROWS "1e999,3\n", DEFAULTS, "line 6, column 1: \"1e999\" is infinite");
    refuse_text("x,y\n5,2,9\n" ROWS, DEFAULTS, "line 2, column 3: this row has 3 cells");
    refuse_text("x,y\n5,\"2\n" ROWS "1,\"3\"\n", DEFAULTS,
                "line 2, column 2: a quote is never closed");
    refuse_text("x y z\n1.5 2 3\n4 5\n6 1 2\n3 3 3\n7 1 1\n", DEFAULTS,
                "line 3: this row has fewer");
    refuse_text("x,y,z\n5,2.5,1\n", DEFAULTS, "at least 3 rows");
    refuse_text("x\n5\n3\n8\n", DEFAULTS, "at least two columns");
    refuse_text("x;y;z\n1,5;2,5;0.5\n3,5;1,5;0.25\n2,5;4,5;0.75\n", DEFAULTS,
                "another decimal mark");
    refuse_text("", DEFAULTS, "no data");
    refuse_text(ROWS, OPTIONS([READ_SEPARATOR] = "dot"), "--separator takes auto, comma");
    refuse_text("PK\3\4", DEFAULTS, "xlsx");
    refuse_text("\x1F\x8B", DEFAULTS, "gzip");
}

TEST(encodings_are_never_guessed)
{
    assert_int_equal(refuse_text("x,\xE9\n" ROWS, DEFAULTS, "line 1: byte 0xE9"),
                     FAILURE_AMBIGUOUS);
    check_rows("x,\xE9\n" ROWS, OPTIONS([READ_ENCODING] = "windows-1252"), "x|é", "");
    refuse_text(ROWS, OPTIONS([READ_ENCODING] = "klingon"), "--encoding klingon is unknown");
    check_rows("x\x1B[2J,y\n" ROWS, DEFAULTS, "x?[2J|y", "");
}

/* Large enough to be mapped, and cut into many blocks. */
TEST(a_large_file_is_exact_on_any_number_of_threads)
{
    enum { LENGTH = 20000, WIDTH = 50 };
    const char *path = temporary_path("large.csv");
    FILE *stream = fopen(path, "w");
    Random random = random_seeded(1, STREAM_NOISE, 0);
    for (size_t i = 0; i < LENGTH * WIDTH; i++)
        fprintf(stream, "%.17g%s", random_uniform(&random),
                (i + 1) % WIDTH ? ","
                : i % 7         ? "\n"
                                : "\n\n# gap\n");
    fclose(stream);
    for (unsigned lanes = 1; lanes <= 3; lanes += 2) {
        Task task = {.pool = pool_create(lanes)};
        Dataset dataset;
        assert_done(&task, dataset_read(&task, &(Input){.path = path}, DEFAULTS, &dataset));
        assert_int_equal(dataset.observations.rows, LENGTH);
        random = random_seeded(1, STREAM_NOISE, 0);
        for (size_t i = 0; i < LENGTH * WIDTH; i++)
            assert_near(dataset.observations.values[i % WIDTH * LENGTH + i / WIDTH],
                        random_uniform(&random), 0);
        dataset_free(&dataset);
        task.cancelled = true;
        assert_refused(&task, dataset_read(&task, &(Input){.path = path}, DEFAULTS, &dataset),
                       "cancelled");
        pool_destroy(task.pool);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(headers_come_in_many_forms),
        cmocka_unit_test(totals_and_footers_are_not_data),
        cmocka_unit_test(columns_that_say_nothing_are_left_out),
        cmocka_unit_test(columns_are_chosen_by_name_position_and_range),
        cmocka_unit_test(a_table_may_lie_on_its_side_or_take_labels),
        cmocka_unit_test(incomplete_rows_are_dropped_or_kept),
        cmocka_unit_test(steps_prepare_the_columns_in_order),
        cmocka_unit_test(a_gross_outlier_is_named),
        cmocka_unit_test(thousands_are_told_from_decimals_or_asked_about),
        cmocka_unit_test(errors_give_the_place_and_the_cause),
        cmocka_unit_test(encodings_are_never_guessed),
        cmocka_unit_test(a_large_file_is_exact_on_any_number_of_threads),
        cmocka_unit_test(a_table_saved_twice_has_two_indexes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
