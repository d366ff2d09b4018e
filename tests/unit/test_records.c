#include "support/check.h"

#include "linklens/io/csv.h"
#include "linklens/io/records.h"

#include <jansson.h>

static const Column COLUMNS[] = {{"name", CELL_TEXT, 6},
                                 {"links", CELL_INTEGER, 0},
                                 {"r", CELL_REAL, 0},
                                 {"p", CELL_PROBABILITY, 0}};

static void add_row(Records *records, const char *name, double links, double r, double p)
{
    records_text(records, name);
    records_number(records, links);
    records_number(records, r);
    records_number(records, p);
}

static char *report(Format format, const char *name)
{
    Task task = {0};
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    Records *records = records_open(&task, stream, format, COLUMNS, COUNT_OF(COLUMNS));
    add_row(records, name, 12, -0.125, 1.23456e-7);
    add_row(records, NULL, NAN, 1.0 / 3, 0.5);
    assert_done(&task, records_close(&task, records));
    fclose(stream);
    return text;
}

TEST(text_is_aligned)
{
    char *text = report(FORMAT_TEXT, "né");
    assert_string_equal(text, "name    links         r          p\n"
                              "né         12   -0.1250   1.23e-07\n"
                              "-           -    0.3333        0.5\n");
    free(text);
}

TEST(csv_keeps_every_digit_and_runs_no_formula)
{
    char *text = report(FORMAT_CSV, "=A1,\"x\"");
    assert_string_equal(
        text,
        "name,links,r,p\n\"'=A1,\"\"x\"\"\",12,-0.125,1.23456e-07\n,,0.3333333333333333,0.5\n");
    free(text);
}

TEST(guards_come_off_again)
{
    static const char *const CASES[][2] = {{"=1+1", "'=1+1"},   {"-3", "-3"},      {"+0.5", "+0.5"},
                                           {"-3+A1", "'-3+A1"}, {"@sum", "'@sum"}, {"'=x", "''=x"},
                                           {"'-3", "''-3"},     {"'tis", "'tis"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Text cell = {0};
        csv_append_cell(&cell, CASES[i][0], ",");
        assert_contains(cell.bytes, CASES[i][1]);
        assert_int_equal(cell.length, strlen(CASES[i][1]) + (*cell.bytes == '"' ? 2 : 0));
        assert_string_equal(csv_unguarded(CASES[i][1]), CASES[i][0]);
        text_free(&cell);
    }
}

TEST(json_is_one_line_that_jansson_reads)
{
    char *text = report(FORMAT_JSON, "a\\\"\n\x1b é");
    assert_ptr_equal(strchr(text, '\n'), text + strlen(text) - 1);
    json_t *rows = json_loads(text, 0, NULL);
    const char *name = "";
    double r = 0;
    int links = 0;
    assert_int_equal(json_unpack(rows, "[{sssi}{snsnsf}!]", "name", &name, "links", &links, "name",
                                 "links", "r", &r),
                     0);
    assert_string_equal(name, "a\\\"\n\x1b é");
    assert_int_equal(links, 12);
    assert_near(r, 1.0 / 3, 0);
    json_decref(rows);
    free(text);
}

TEST(a_full_disk_is_reported)
{
    Task task = {0};
    FILE *stream = fopen("/dev/full", "w");
    Records *records = records_open(&task, stream, FORMAT_CSV, COLUMNS, COUNT_OF(COLUMNS));
    for (int row = 0; row < 20000; row++)
        add_row(records, "a", row, 0.5, 0.5);
    assert_refused(&task, records_close(&task, records), "No space left");
    fclose(stream);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_aligned),
        cmocka_unit_test(csv_keeps_every_digit_and_runs_no_formula),
        cmocka_unit_test(guards_come_off_again),
        cmocka_unit_test(json_is_one_line_that_jansson_reads),
        cmocka_unit_test(a_full_disk_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
