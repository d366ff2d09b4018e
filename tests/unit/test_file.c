#include "support/datasets.h"

#include "linklens/io/file.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static bool write_text(__attribute__((unused)) Task *task, FILE *stream, const void *text)
{
    fputs(text, stream);
    return true;
}

static bool write_and_fail(Task *task, FILE *stream, const void *text)
{
    return write_text(task, stream, text) && TASK_FAIL(task, "half-way");
}

static bool write_and_cancel(Task *task, FILE *stream, const void *text)
{
    task->cancelled = true;
    return write_text(task, stream, text);
}

static bool write_and_die(Task *task, FILE *stream, const void *text)
{
    return write_text(task, stream, text) && fflush(stream) == 0 && raise(SIGKILL) == 0;
}

TEST(a_failed_or_cancelled_write_leaves_only_the_old_file)
{
    Task task = {0};
    const char *path = temporary_file("kept", "old");
    const size_t files = temporary_file_count();
    assert_refused(&task, file_write(&task, path, write_and_fail, "new"), "half-way");
    assert_refused(&task, file_write(&task, path, write_and_cancel, "new"), "cancelled");
    assert_file_holds(path, "old");
    assert_int_equal(temporary_file_count(), files);
}

TEST(a_killed_writer_leaves_the_old_file)
{
    const char *path = temporary_file("killed", "old");
    const pid_t child = fork();
    if (child == 0)
        _exit(file_write(&(Task){0}, path, write_and_die, "new"));
    int status = 0;
    waitpid(child, &status, 0);
    assert_true(WIFSIGNALED(status));
    assert_file_holds(path, "old");
}

TEST(a_full_disk_leaves_the_old_file)
{
    Task task = {0};
    assert_refused(&task, file_write(&task, "/dev/full", write_text, "new"),
                   "cannot write /dev/full: No space left");
    const char *path = temporary_file("limited", "old");
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
    const bool written = file_write(&task, path, write_text, "more than four bytes");
    setrlimit(RLIMIT_FSIZE, &before);
    assert_int_equal(task.failure, FAILURE_SYSTEM);
    assert_refused(&task, written, "File too large");
    assert_file_holds(path, "old");
}

TEST(links_and_permissions_survive)
{
    Task task = {0};
    const char *target = temporary_file("target", "old"), *link = temporary_path("link");
    assert_int_equal(chmod(target, 0640), 0);
    assert_int_equal(symlink("target", link), 0);
    assert_done(&task, file_write(&task, link, write_text, "new"));
    assert_file_holds(target, "new");
    struct stat status;
    assert_true(lstat(link, &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat(target, &status) == 0 && (status.st_mode & 0777) == 0640);
}

TEST(a_pipe_is_read_to_its_end)
{
    Task task = {0};
    const char *path = temporary_path("pipe");
    assert_int_equal(mkfifo(path, 0600), 0);
    assert_true(file_is_stream(path));
    const pid_t child = fork();
    if (child == 0)
        _exit(!file_write(&task, path, write_text, "a b 0.5\nb c 0.25\n"));
    Dataset dataset = read_input((Input){.path = path}, DEFAULTS);
    waitpid(child, NULL, 0);
    assert_names(&dataset, "a|b|c");
    dataset_free(&dataset);
    Text bytes = {0};
    task.cancelled = true;
    assert_refused(&task, file_read(&task, path, &bytes), "cancelled");
}

TEST(bad_paths_are_named)
{
    Task task = {0};
    Text bytes = {0};
    assert_refused(&task, file_read(&task, "no/such.csv", &bytes), "no/such.csv: No such file");
    assert_refused(&task, file_read(&task, "tests", &bytes), "Is a directory");
    assert_refused(&task, file_write(&task, "no/such.csv", write_text, ""), "cannot write no/such");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_or_cancelled_write_leaves_only_the_old_file),
        cmocka_unit_test(a_killed_writer_leaves_the_old_file),
        cmocka_unit_test(a_full_disk_leaves_the_old_file),
        cmocka_unit_test(links_and_permissions_survive),
        cmocka_unit_test(a_pipe_is_read_to_its_end),
        cmocka_unit_test(bad_paths_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
