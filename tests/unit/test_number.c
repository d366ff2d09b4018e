/* The C library is the oracle. */
#include "support/check.h"

#include "linklens/base/random.h"
#include "linklens/io/number.h"

#include <stdio.h>

enum { TRIALS = 100000 };

/* Alternately any bit pattern, and a value of everyday size. */
static double draw(Random *random, int trial)
{
    const uint64_t bits = random_bits(random);
    double value;
    memcpy(&value, &bits, sizeof value);
    return trial % 2 && isfinite(value)
               ? value
               : (4 * random_uniform(random) - 2) * pow(10, trial % 13 - 6);
}

static void check_scan(const char *text)
{
    double value = NAN;
    const double expected = strtod(text, NULL);
    assert_ptr_equal(number_scan(text, text + strlen(text), '.', &value), text + strlen(text));
    if (value != expected || signbit(value) != signbit(expected))
        check_failed(text, __FILE__, __LINE__);
}

TEST(scanning_rounds_as_strtod_does)
{
    static const char *const HARD[] = {"0",
                                       "-0.0",
                                       "+.5",
                                       "5.",
                                       "9007199254740993",
                                       "9007199254740992.5",
                                       "1e23",
                                       "8.5e22",
                                       "2.2250738585072011e-308",
                                       "4.9e-324",
                                       "2.4e-324",
                                       "1.7976931348623158e308",
                                       "1e309",
                                       "1e-99999999999",
                                       "18446744073709551616",
                                       "0.000000000000000000000000000001",
                                       "00000000000000000000000",
                                       "1.00000000000000011102230246251565404236316680908203126"};
    for (size_t i = 0; i < COUNT_OF(HARD); i++)
        check_scan(HARD[i]);
    Random random = random_seeded(1, STREAM_NOISE, 0);
    for (int trial = 0; trial < TRIALS; trial++) {
        char text[64];
        snprintf(text, sizeof text, "%.*g", 1 + trial % 21, draw(&random, trial));
        check_scan(text);
        /* Next to the midpoint of two doubles, where a careless rounding goes wrong. */
        const double low = draw(&random, trial);
        snprintf(text, sizeof text, "%.18Le", ((long double)low + nextafter(low, 0)) / 2);
        check_scan(text);
    }
}

TEST(scanning_takes_other_marks_and_stops_at_the_rest)
{
    static const struct {
        const char *text;
        char mark;
        size_t length;
        double value;
    } CASES[] = {{"−1,25;3", ',', 7, -1.25},
                 {"1.5D-02", '.', 7, 0.015},
                 {"2e", '.', 1, 2},
                 {"3d4", '.', 1, 3},
                 {"0.1234567,89012345", '.', 9, 0.1234567}};
    double value = 0;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *text = CASES[i].text;
        assert_ptr_equal(number_scan(text, text + strlen(text), CASES[i].mark, &value),
                         text + CASES[i].length);
        assert_near(value, CASES[i].value, 0);
    }
    const char *word = "-.e5";
    assert_null(number_scan(word, word + strlen(word), '.', &value));
}

TEST(written_numbers_read_back_exactly)
{
    Random random = random_seeded(2, STREAM_NOISE, 0);
    char text[TEXT_NUMBER_SIZE];
    for (int trial = 0; trial < TRIALS; trial++) {
        const double value = trial < 2098 ? ldexp(1, trial - 1074) : draw(&random, trial);
        text[number_write(value, text)] = '\0';
        assert_near(strtod(text, NULL), value, 0);
    }
    static const char *const SHORT[] = {"0.49",  "-1e-05", "0.0001", "100",
                                        "1e+22", "0.3",    "0",      "1"};
    for (size_t i = 0; i < COUNT_OF(SHORT); i++) {
        text[number_write(strtod(SHORT[i], NULL), text)] = '\0';
        assert_string_equal(text, SHORT[i]);
    }
}

TEST(rounded_numbers_are_those_of_printf)
{
    Random random = random_seeded(3, STREAM_NOISE, 0);
    char text[TEXT_NUMBER_SIZE], expected[TEXT_NUMBER_SIZE];
    for (int trial = 0; trial < TRIALS; trial++) {
        const double value = draw(&random, trial), moderate = 60 * random_uniform(&random) - 30;
        text[number_write_rounded(value, 3, text)] = '\0';
        snprintf(expected, sizeof expected, "%.3g", value);
        assert_string_equal(text, expected);
        text[number_write_fixed(moderate, 4, text)] = '\0';
        snprintf(expected, sizeof expected, "%.4f", moderate);
        assert_string_equal(text, strcmp(expected, "-0.0000") == 0 ? "0.0000" : expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scanning_rounds_as_strtod_does),
        cmocka_unit_test(scanning_takes_other_marks_and_stops_at_the_rest),
        cmocka_unit_test(written_numbers_read_back_exactly),
        cmocka_unit_test(rounded_numbers_are_those_of_printf),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
