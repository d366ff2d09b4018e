/* A table, a matrix and an edge list, saved in every combination of the usual ways. */
#include "support/datasets.h"

static const char TABLE[] = "height,mass,age,pulse\n1.62,58.5,31,-0.5\n1.8,80.25,45,0.25\n1.75,71,"
                            "28,1.5\n1.58,49.5,52,-2\n1.91,95,39,0.75\n";
static const char MATRIX[] =
    ",north,east,south\nnorth,1,0.5,-0.25\neast,0.5,1,0.125\nsouth,-0.25,0.125,1\n";
static const char LINKS[] =
    "source,target,weight\nAda,Bo,0.5\nBo,Cy,-0.25\nCy,Ada,0.125\nCy,Di,1\n";

typedef enum {
    WAY_MARK = 1 << 0, /* of byte order */
    WAY_QUOTES = 1 << 1,
    WAY_DECIMAL_COMMA = 1 << 2,
    WAY_TRAILING = 1 << 3,
    WAY_TITLE = 1 << 4,
    WAY_COMMENTS = 1 << 5,
    WAY_TYPESET = 1 << 6, /* the Unicode minus, and no zero before the point */
    WAY_PADDED = 1 << 7,
    WAY_ALL = (1 << 8) - 1
} Way;

static void append_cell(Text *out, const char *cell, size_t length, unsigned ways, char separator)
{
    const bool quoted = ways & WAY_QUOTES || (ways & WAY_DECIMAL_COMMA && separator == ',') ||
                        (length == 0 && separator == ' ');
    text_append(out, ways & WAY_PADDED ? " " : "");
    text_append(out, quoted ? "\"" : "");
    for (size_t i = 0; i < length; i++) {
        if (ways & WAY_TYPESET &&
            (cell[i] == '-' || (cell[i] == '0' && cell[i + 1] == '.' && i <= (cell[0] == '-'))))
            text_append(out, cell[i] == '-' ? "−" : "");
        else
            text_append_bytes(out, cell[i] == '.' && ways & WAY_DECIMAL_COMMA ? "," : &cell[i], 1);
    }
    text_append(out, quoted ? "\"" : "");
}

static Text resave(const char *plain, unsigned ways, char separator, const char *line_end)
{
    Text out = {0};
    text_append(&out, ways & WAY_MARK ? "\xEF\xBB\xBF" : "");
    if (ways & WAY_TITLE)
        text_format(&out, "Results of the second wave of 2019%s%s", line_end, line_end);
    for (size_t length; *plain; plain += length + 1) {
        length = strcspn(plain, ",\n");
        append_cell(&out, plain, length, ways, separator);
        if (plain[length] == ',' || ways & WAY_TRAILING)
            text_append_bytes(&out, &separator, 1);
        if (plain[length] == '\n')
            text_format(&out, ways & WAY_COMMENTS ? "%s# checked, \"twice%s%s" : "%s", line_end,
                        line_end, line_end);
    }
    return out;
}

static void check_every_way(const char *plain, DatasetKind kind, const char *names)
{
    static const char *const LINE_ENDS[] = {"\n", "\r\n", "\r"};
    Dataset expected = read_text(plain, DEFAULTS);
    assert_int_equal(expected.kind, kind);
    assert_names(&expected, names);
    for (unsigned ways = 0; ways <= WAY_ALL; ways++)
        for (const char *separator = ",;\t "; *separator; separator++)
            for (size_t end = 0; end < COUNT_OF(LINE_ENDS); end++) {
                Text text = resave(plain, ways, *separator, LINE_ENDS[end]);
                Dataset actual = read_text(text.bytes, DEFAULTS);
                if (actual.kind != kind ||
                    strcmp(actual.names.items[0], expected.names.items[0]) != 0)
                    check_failed(text.bytes, __FILE__, __LINE__);
                assert_same_data(&actual, &expected, 0);
                dataset_free(&actual);
                text_free(&text);
            }
    dataset_free(&expected);
}

TEST(a_table_reads_the_same)
{
    check_every_way(TABLE, KIND_OBSERVATIONS, "height|mass|age|pulse");
}

TEST(a_matrix_reads_the_same)
{
    check_every_way(MATRIX, KIND_CORRELATION, "north|east|south");
}

TEST(an_edge_list_reads_the_same)
{
    check_every_way(LINKS, KIND_NETWORK, "Ada|Bo|Cy|Di");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_reads_the_same),
        cmocka_unit_test(a_matrix_reads_the_same),
        cmocka_unit_test(an_edge_list_reads_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
