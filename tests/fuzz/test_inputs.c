/* Replays tests/fuzz/inputs/: the seeds, which must be accepted, and inputs that once failed. */
#include "support/check.h"
#include "support/fuzz_targets.h"

#include "linklens/io/file.h"

#include <glob.h>

static void replay(const char *pattern, bool (*target)(const char *bytes, size_t size))
{
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Task task = {0};
        Text input = {0};
        assert_done(&task, file_read(&task, found.gl_pathv[i], &input));
        if (!target(input.bytes, input.length) && strstr(found.gl_pathv[i], "/seed-"))
            check_failed(found.gl_pathv[i], __FILE__, __LINE__);
        text_free(&input);
    }
    globfree(&found);
}

TEST(table_inputs_are_survived)
{
    replay("tests/fuzz/inputs/table/*", fuzz_table);
}

TEST(npy_inputs_are_survived)
{
    replay("tests/fuzz/inputs/npy/*", fuzz_npy);
}

TEST(generator_inputs_are_survived)
{
    replay("tests/fuzz/inputs/generator/*", fuzz_generator);
}

TEST(commands_inputs_are_survived)
{
    replay("tests/fuzz/inputs/commands/*", fuzz_commands);
}

TEST(workspace_inputs_are_survived)
{
    replay("tests/fuzz/inputs/workspace/*", fuzz_workspace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(table_inputs_are_survived),
        cmocka_unit_test(npy_inputs_are_survived),
        cmocka_unit_test(generator_inputs_are_survived),
        cmocka_unit_test(commands_inputs_are_survived),
        cmocka_unit_test(workspace_inputs_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
