#include "support/datasets.h"
#include "support/driver.h"

#include <unistd.h>

/* A file of each format version is kept as it was saved, beside the script that saved it. */
TEST(kept_workspaces_open_as_their_scripts_made_them)
{
    static const char *const KEPT[] = {"model", "table", "matrix"};
    for (size_t i = 0; i < COUNT_OF(KEPT); i++) {
        Driver *kept = driver_open("load tests/fixtures/workspace-1-%s.lens", KEPT[i]);
        Driver *made = driver_open(
            "%s",
            shell_run("grep -v ^save \"$ROOT/tests/fixtures/workspace-1-%s.txt\"", KEPT[i]).out);
        assert_same_json(driver_json(kept, "summary"), driver_json(made, "summary"), 1e-9, "notes");
        assert_same_json(driver_json(kept, "pairs"), driver_json(made, "pairs"), 1e-9, "");
        assert_true(driver_overview(kept)->edited);
        assert_false(session_unsaved(kept->session));
        driver_close(kept);
        driver_close(made);
    }
}

TEST(a_workspace_outlives_the_file_that_it_came_from)
{
    const char *table =
        temporary_file("table.csv", "x,y,z\n1.5,2,4\n2,1.5,3\n4,5,1\n3,7,2\n6,4,9\n");
    Driver *driver = driver_open("load %s\nsave %s", table, temporary_path("table.lens"));
    json_t *pairs = json_incref(driver_json(driver, "pairs"));
    assert_int_equal(unlink(table), 0);
    driver_run(driver, "reset\nload %s", temporary_path("table.lens"));
    assert_same_json(driver_json(driver, "pairs"), pairs, 0, "");
    driver_refuse(driver, "drop x", "already read");
    json_decref(pairs);
    driver_close(driver);
}

TEST(a_damaged_or_newer_workspace_is_refused)
{
    static const char *const CASES[][2] = {
        {"s/\"version\":1/\"version\":99/", "upgrade"},
        {"s/linklens workspace/notebook/", "not a linklens workspace"},
        {"s/\"alpha\":\"[^\"]*\"/\"alpha\":\"7\"/", "alpha must be"},
        {"s/\"alpha\":/\"save\":/", "bad settings"},
        {"s/\"hide\":[0-9]*/\"hide\":500/", "bad edits"},
        {"s/\"factor\":[^}]*/\"factor\":50/", "too strong"},
        {"s/.\\{30\\}$//", "damaged"}};
    Driver *driver = driver_open("load ring:n=7");
    Text load = {0};
    text_format(&load, "load %s", temporary_path("bad.lens"));
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        shell_run("sed '%s' \"$ROOT/tests/fixtures/workspace-1-model.lens\" >bad.lens",
                  CASES[i][0]);
        driver_refuse(driver, load.bytes, CASES[i][1]);
    }
    text_free(&load);
    driver_close(driver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kept_workspaces_open_as_their_scripts_made_them),
        cmocka_unit_test(a_workspace_outlives_the_file_that_it_came_from),
        cmocka_unit_test(a_damaged_or_newer_workspace_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
