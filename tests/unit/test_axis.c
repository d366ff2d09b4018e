#include "support/check.h"

#include "linklens/base/text.h"
#include "linklens/plot/axis.h"

static void assert_ticks(Axis axis, int intervals, const char *expected)
{
    Tick ticks[AXIS_MAX_TICKS];
    Text text = {0};
    const size_t count = axis_ticks(&axis, intervals, ticks);
    for (size_t i = 0; i < count; i++)
        text_format(&text, "%s%s", i ? " " : "", tick_label(&ticks[i]));
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
}

TEST(ticks_are_round_numbers)
{
    assert_ticks((Axis){.high = 0.6}, 4, "0 0.2 0.4 0.6");
    assert_ticks((Axis){.low = -0.3, .high = 0.3}, 6, "−0.3 −0.2 −0.1 0 0.1 0.2 0.3");
    assert_ticks((Axis){.high = 40000}, 2, "0 20k 40k");
    assert_ticks((Axis){0, 2, .scale = SCALE_WHOLE}, 10, "0 1 2");
    assert_ticks((Axis){1e-4, 1, .scale = SCALE_LOG}, 2, "1e-4 0.01 1");
    assert_ticks((Axis){-200, 200, SCALE_COUNTS, .mirrored = true}, 8, "100 10 10 100");
    assert_ticks((Axis){-1, 2, SCALE_NAMED, .names = {"one", "two"}}, 1, "one two");
}

TEST(values_fall_by_the_scale)
{
    const Axis linear = {.low = 1, .high = 5};
    assert_near(axis_fraction(&linear, 2), 0.25, 1e-15);
    assert_near(axis_value(&linear, 0.25), 2, 1e-15);
    assert_near(axis_fraction(&(Axis){1, 1e4, .scale = SCALE_LOG}, 10), 0.25, 1e-15);
    assert_near(axis_fraction(&(Axis){-99, 99, .scale = SCALE_COUNTS}, 9), 0.75, 1e-15);
}

TEST(an_axis_holds_any_two_values)
{
    static const double RANGES[][2] = {{0.13, 0.87},  {-3, -3},       {0, 0},        {1e-12, 2e-12},
                                       {-1e30, 1e30}, {1e9, 1e9 + 5}, {0.817, 0.817}};
    for (size_t i = 0; i < COUNT_OF(RANGES); i++) {
        const Axis axis = axis_around(RANGES[i][0], RANGES[i][1], NULL);
        assert_between(axis_fraction(&axis, RANGES[i][0]), -1e-9, 1 + 1e-9);
        assert_between(axis_fraction(&axis, RANGES[i][1]), -1e-9, 1 + 1e-9);
    }
    const Axis undefined = axis_around(NAN, NAN, NULL);
    assert_true(undefined.low < undefined.high);
}

TEST(an_axis_stays_while_it_serves)
{
    assert_near(axis_steady_end(0, 0.43), 0.5, 1e-15);
    assert_near(axis_steady_end(0.5, 0.26), 0.5, 0);
    assert_near(axis_steady_end(0.5, 0.51), 0.6, 1e-15);
    assert_near(axis_steady_end(0.5, 0.19), 0.2, 1e-15);
    assert_near(axis_steady_end(0.5, NAN), 0.5, 0);

    const Axis previous = {.low = 1, .high = 3};
    assert_near(axis_steady(&previous, 1.4, 2.9, NULL).low, 1, 0);
    assert_near(axis_steady(&previous, 0.5, 2.9, NULL).low, 0.5, 1e-15);
    assert_near(axis_steady(&previous, 1.5, 1.6, NULL).high, 1.6, 1e-15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_are_round_numbers),
        cmocka_unit_test(values_fall_by_the_scale),
        cmocka_unit_test(an_axis_holds_any_two_values),
        cmocka_unit_test(an_axis_stays_while_it_serves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
