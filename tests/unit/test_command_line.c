/* The program as a shell sees it: streams, exit statuses, and a hostile environment. */
#include "support/datasets.h"
#include "support/driver.h"

/* Sanitizers reserve terabytes of address space and start threads of their own. */
#if defined(__SANITIZE_ADDRESS__)
#define SKIP_IF_SANITIZED() skip()
#else
#define SKIP_IF_SANITIZED() (void)0
#endif

static void assert_failure(ShellResult result, int status, const char *part)
{
    assert_contains(result.err, part);
    assert_int_equal(result.status, status);
    assert_int_equal(strcspn(result.err, "\n") + 1, strlen(result.err));
}

/* Notes are no failure. */
static const char *past_notes(const char *err)
{
    while (strncmp(err, "note: ", 6) == 0)
        err += strcspn(err, "\n") + 1;
    return err;
}

static const char *output_of(ShellResult result)
{
    assert_string_equal(past_notes(result.err), "");
    assert_int_equal(result.status, 0);
    return result.out;
}

TEST(without_a_terminal_it_prints_the_summary)
{
    assert_contains(output_of(shell_run("linklens")), DEFAULT_SOURCE);
    assert_contains(output_of(shell_run("linklens - <$ROOT/samples/marks.csv")), "88 samples");
    assert_contains(output_of(shell_run("linklens --help")), "orders A B [K]");
    assert_string_equal(output_of(shell_run("linklens --version")),
                        "linklens " LINKLENS_VERSION "\n");
}

TEST(bad_usage_is_status_2_and_bad_input_status_1)
{
    assert_failure(shell_run("linklens --tpo 3"), 2, "unknown option '--tpo'");
    assert_failure(shell_run("linklens --top"), 2, "--top takes D");
    assert_failure(shell_run("linklens --top 3 --threshold 0.2"), 2, "give one");
    assert_failure(shell_run("linklens orders ring 1"), 2, "orders SOURCE A B [K]");
    assert_failure(shell_run("linklens sumary ring"), 2, "unknown report");
    assert_failure(shell_run("linklens summary absent.csv"), 1, "absent.csv");
    assert_failure(shell_run("linklens orders ring 1 99"), 1, "unknown node '99'");
    assert_failure(shell_run("linklens ring --weight 1,2,0.9"), 1, "must be above");
}

TEST(options_apply_in_one_order_and_equal_a_script)
{
    output_of(shell_run(
        "set -e; linklens links star:n=6 --order 3 --top 4 --hide 2,3 --samples 900 --seed 3 >a\n"
        "linklens links --seed=3 --samples 900 --hide 2,3 --top 4 --order 3 star:n=6 >b\n"
        "printf '\\xEF\\xBB\\xBFseed 3\\r\\nload star:n=6 # hub 1\\r\\n\\r\\nsamples 900\\r\\n"
        "hide 2 3\\r\\norder 3\\r\\ntop 4\\r\\nlinks' | linklens run - >c\n"
        "grep -q indirect a; cmp a b; cmp a c"));
}

TEST(a_script_stops_at_its_first_error)
{
    temporary_file("script", "load chain\norders 1 3 1\n\ntop many\nsummary\n");
    const ShellResult result = shell_run("linklens run script --format csv");
    assert_failure(result, 1, "script, line 4: top must be");
    assert_string_equal(result.out, "order,term,sum\n1,0,0\n");
}

TEST(reports_have_the_promised_columns)
{
    static const char *const HEADERS[][2] = {
        {"links chain", "a,b,partial,bivariate,p,distance,class\n"},
        {"pairs chain", "a,b,partial,bivariate,p,distance,class\n"},
        {"paths chain 1 3", "path,weight\n"},
        {"given chain 1 3 2", "a,b,given,partial,p\n"},
        {"sweep chain", "threshold,links,density,found,indirect,missed,components,clustering,"
                        "path_length,gamma,lambda,verdict\n"},
        {"ensemble chain",
         "run,seed,indirect,gamma,lambda,verdict,truth_gamma,truth_lambda,truth_verdict\n"},
        {"simulate chain --samples 9", "1,2,3\n"}};
    for (size_t i = 0; i < COUNT_OF(HEADERS); i++)
        assert_string_equal(
            output_of(shell_run("linklens %s --format csv >table; head -1 table", HEADERS[i][0])),
            HEADERS[i][1]);
}

TEST(notes_beside_a_table_go_to_standard_error)
{
    const ShellResult result = shell_run("linklens links sample:karate.graphml --format csv");
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "strength 0.8");
    assert_null(strstr(result.out, "strength"));
    assert_string_equal(output_of(shell_run("printf 'load sample:karate.graphml\\nlinks\\npairs' | "
                                            "linklens run - 2>&1 | grep -c 'strength 0.8'")),
                        "1\n");
}

TEST(an_export_never_replaces_the_data)
{
    assert_failure(
        shell_run("cp $ROOT/samples/marks.csv own.csv; linklens export own.csv partial ./own.csv"),
        1, "the file that was loaded");
    output_of(shell_run("cmp own.csv $ROOT/samples/marks.csv"));
}

TEST(the_summary_ends_with_the_command_that_reproduces_it)
{
    static const char *const SCRIPTS[] = {
        "load ring:n=9 --seed 5 --samples 300 --dynamics ar --measure coherence --band 0.1,0.3",
        "load er:n=9,weights=uniform\\nweight 1 2 0.1\\nstrength 0.5\\ncut 1 2\\nhide 4\\nbest",
        "load \"my marks.csv\" --drop algebra --alpha 0.2\\nweight vectors analysis 0.1\\norder 2"};
    for (size_t i = 0; i < COUNT_OF(SCRIPTS); i++)
        output_of(shell_run("set -e; cp $ROOT/samples/marks.csv 'my marks.csv'\n"
                            "printf '%s\\nsummary\\n' | linklens run - >first\n"
                            "sed '1,/^Reproduce with/d' first | sh >second; cmp first second",
                            SCRIPTS[i]));
}

TEST(input_past_a_limit_is_refused_in_a_second_of_work_and_4_GB)
{
    SKIP_IF_SANITIZED();
    static const char *const CASES[][2] = {
        {"linklens er:n=99999999999", "limit"},
        {"linklens grid:rows=1e9,cols=1e9", "limit"},
        {"linklens complete:n=20000", "GB"},
        {"linklens ring --samples 1e9", "GB"},
        {"linklens ring:n=500 --samples 600 --test bootstrap --resamples 1e6", "GB"},
        {"echo '*Vertices 2000000000' >a.net; linklens a.net", "limit"},
        {"head -c 100 $ROOT/samples/meadow.npy >a.npy; linklens a.npy", "a.npy"},
        {"head -c 999999 /dev/zero | tr '\\0' '[' >a.lens; linklens a.lens", "damaged"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_failure(shell_run("ulimit -v 4000000 -t 1; %s", CASES[i][0]), 1, CASES[i][1]);
}

TEST(any_cap_on_memory_gives_a_result_or_an_error)
{
    SKIP_IF_SANITIZED();
    for (int megabytes = 300; megabytes < 2000; megabytes += megabytes / 5) {
        const ShellResult result = shell_run(
            "ulimit -v %d000 -t 20; linklens er:n=1000 --samples 2100 --nulls 0 --threads 4",
            megabytes);
        if (result.status != 0)
            assert_failure(result, 1, "memory");
        assert_true(result.status == 0 || megabytes < 1000);
    }
}

TEST(a_full_disk_or_a_closed_pipe_is_an_error_that_loses_nothing)
{
    assert_failure(shell_run("linklens pairs er >/dev/full"), 1, "No space left");
    assert_failure(shell_run("linklens summary er >/dev/full"), 1, "No space left");
    assert_failure(shell_run("set -o pipefail; linklens pairs er:n=500 | head -1"), 1, "pipe");
    static const char *const WRITES[][2] = {{"er --save", "old.lens"},
                                            {"export er truth", "old.graphml"},
                                            {"export er correlation-matrix", "old.npy"}};
    for (size_t i = 0; i < COUNT_OF(WRITES); i++) {
        temporary_file(WRITES[i][1], "precious");
        const size_t files = temporary_file_count();
        assert_failure(shell_run("ulimit -f 1; linklens %s %s", WRITES[i][0], WRITES[i][1]), 1,
                       "too large");
        assert_file_holds(temporary_path(WRITES[i][1]), "precious");
        assert_int_equal(temporary_file_count(), files);
    }
}

/* Root is exempt from the limit, so it steps down; the binary's folder may be closed to others. */
TEST(it_works_when_no_thread_can_be_started)
{
    SKIP_IF_SANITIZED();
    output_of(shell_run("set -e; report='sweep complete:n=700,weights=uniform 3 --threads 4'\n"
                        "linklens $report --nulls 3 >free\n"
                        "[ $EUID != 0 ] || user='setpriv --reuid 65534'\n"
                        "$user prlimit --nproc=1 /dev/fd/3 $report --nulls 3 >bound "
                        "3<\"$(command -v linklens)\"\n"
                        "cmp free bound"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_a_terminal_it_prints_the_summary),
        cmocka_unit_test(bad_usage_is_status_2_and_bad_input_status_1),
        cmocka_unit_test(options_apply_in_one_order_and_equal_a_script),
        cmocka_unit_test(a_script_stops_at_its_first_error),
        cmocka_unit_test(reports_have_the_promised_columns),
        cmocka_unit_test(notes_beside_a_table_go_to_standard_error),
        cmocka_unit_test(an_export_never_replaces_the_data),
        cmocka_unit_test(the_summary_ends_with_the_command_that_reproduces_it),
        cmocka_unit_test(input_past_a_limit_is_refused_in_a_second_of_work_and_4_GB),
        cmocka_unit_test(any_cap_on_memory_gives_a_result_or_an_error),
        cmocka_unit_test(a_full_disk_or_a_closed_pipe_is_an_error_that_loses_nothing),
        cmocka_unit_test(it_works_when_no_thread_can_be_started),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
