/* The examples of the README and the manual, run as written. */
#include "support/driver.h"

static void run_examples(const char *extract)
{
    const ShellResult result = shell_run(
        "set -e -o pipefail; %s >examples; grep -q linklens examples; bash -e examples", extract);
    if (result.status != 0)
        fail_msg("%s", result.err);
    assert_non_null(strstr(result.out, "small-world"));
}

TEST(the_readme)
{
    run_examples("grep '^linklens ' <(sed -n '/^```sh/,/^```$/p' \"$ROOT/README.md\")");
    assert_contains(shell_run("cat kept.graphml").out, "LCau");
}

TEST(the_manual)
{
    run_examples("sed -n '/^\\.EX/,/^\\.EE/{/^\\./d; s/\\\\-/-/g; s/\\\\e/\\\\/; p}' "
                 "\"$ROOT/man/linklens.1\"");
    assert_contains(shell_run("linklens class.lens").out, "hidden: 7");
}

TEST(the_triangle_among_the_formats)
{
    const ShellResult result = shell_run(
        "sed -n '/^120$/,/^\\.Ed/{/^\\./d; p}' \"$ROOT/man/linklens-formats.5\" | linklens -");
    assert_contains(result.out, "correlation, 3 nodes, 120 samples");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_readme),
        cmocka_unit_test(the_manual),
        cmocka_unit_test(the_triangle_among_the_formats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
