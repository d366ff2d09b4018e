/* Whole screens after scripted keys. Each file beside this one holds a size and a source, a line of
 * keys, and the screen that they must give. `make screens` rewrites the screens: read the changes
 * before you keep them. */
#include "support/stage.h"

#include "linklens/io/file.h"

#include <glob.h>

static void rewrite(const char *path, const char *head, int length, const char *screen)
{
    FILE *stream = fopen(path, "w");
    assert_non_null(stream);
    fprintf(stream, "%.*s%s", length, head, screen);
    assert_int_equal(fclose(stream), 0);
}

static bool matches(const char *path)
{
    Task task = {0};
    Text file = {0};
    assert_done(&task, file_read(&task, path, &file));
    char *at;
    const int width = (int)strtol(file.bytes, &at, 10), height = (int)strtol(at + 1, &at, 10);
    const char *keys = strchr(at, '\n') + 1, *expected = strchr(keys, '\n') + 1;
    char *source = strndup(at, strcspn(at, "\n"));
    Stage *stage = stage_open(width, height, source);
    const char *screen = stage_keys(stage, "%.*s", (int)strcspn(keys, "\n"), keys);
    const bool rewriting = getenv("REWRITE_SCREENS"), same = strcmp(screen, expected) == 0;
    if (rewriting)
        rewrite(path, file.bytes, (int)(expected - file.bytes), screen);
    else if (!same)
        fprintf(stderr, "%s now shows:\n%s", path, screen);
    stage_close(stage);
    free(source);
    text_free(&file);
    return same || rewriting;
}

TEST(each_screen_is_as_kept)
{
    glob_t found;
    assert_int_equal(glob("tests/screens/*.screen", 0, NULL, &found), 0);
    size_t different = 0;
    for (size_t i = 0; i < found.gl_pathc; i++)
        different += !matches(found.gl_pathv[i]);
    globfree(&found);
    assert_int_equal(different, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_screen_is_as_kept)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
