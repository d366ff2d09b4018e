/* What the explorer costs on a slow line, and how it answers while it works. A busy machine adds
 * frames of progress, so budgets of bytes are met by the best of a few tries. */
#include "support/pty.h"

#include "linklens/base/clock.h"

#include <time.h>

enum { STEP_BYTES = 2000, FIRST_SCREEN_BYTES = 12000, TRIES = 20 };

#define SETTLED "False: indirect links add triangles."

static Pty *start(void)
{
    Pty *pty = pty_open(80, 24, "exec $LINKLENS");
    pty_await(pty, SETTLED);
    return pty;
}

static double seconds_used(const Pty *pty)
{
    clockid_t clock;
    struct timespec used = {0};
    assert_true(clock_getcpuclockid(pty->job, &clock) == 0 && clock_gettime(clock, &used) == 0);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

TEST(an_idle_explorer_writes_nothing_and_uses_no_processor)
{
    Pty *pty = start();
    bool idle = false;
    for (int try = 0; try < TRIES && !idle; try++) {
        const size_t bytes = pty_await_quiet(pty, 0.2);
        const double seconds = seconds_used(pty);
        idle = pty_await_quiet(pty, 1.1) == bytes && seconds_used(pty) == seconds;
    }
    assert_true(idle);
    pty_close(pty);
}

TEST(the_first_screen_and_a_step_are_small)
{
    size_t first = SIZE_MAX, step = SIZE_MAX;
    for (int try = 0; try < TRIES && (first > FIRST_SCREEN_BYTES || step > STEP_BYTES); try++) {
        Pty *pty = start();
        const size_t before = pty_await_quiet(pty, 0.2);
        pty_type(pty, "+");
        pty_await(pty, "weight 0.010");
        pty_await_gone(pty, "nulls…");
        const size_t after = pty_await_quiet(pty, 0.2);
        first = before < first ? before : first;
        step = after - before < step ? after - before : step;
        pty_close(pty);
    }
    print_message("first screen %zu bytes, weight step %zu\n", first, step);
    assert_in_range(first, 1, FIRST_SCREEN_BYTES);
    assert_in_range(step, 1, STEP_BYTES);
}

/* However long they take, they may bring frames only as fast as an eye could follow. */
TEST(keys_sent_at_once_leave_no_backlog_of_frames)
{
    enum { KEYS = 500, FRAMES_A_SECOND = 40 };
    Pty *pty = start();
    Text keys = {0};
    for (int i = 0; i < KEYS - 8; i++)
        text_append(&keys, i % 2 ? "-" : "+");
    text_append(&keys, "++++++++");
    const size_t before = pty_await_quiet(pty, 0.2);
    const double began = clock_seconds();
    pty_type(pty, keys.bytes);
    pty_await(pty, "weight 0.080");
    const size_t bytes = pty_await_quiet(pty, 0.2) - before;
    print_message("%d keys: %zu bytes\n", KEYS, bytes);
    assert_true((double)bytes < STEP_BYTES * FRAMES_A_SECOND * (clock_seconds() - began));
    text_free(&keys);
    pty_close(pty);
}

static void assert_keys_answer(Pty *pty)
{
    pty_await(pty, "Esc cancels");
    pty_type(pty, "?");
    pty_await(pty, "╭ Help");
    pty_type(pty, "q");
    pty_await(pty, "q quit");
}

TEST(a_large_load_shows_progress_and_is_cancelled)
{
    Pty *pty = pty_open(80, 24, "OPENBLAS_NUM_THREADS=1 exec $LINKLENS --threads 1");
    pty_await(pty, SETTLED);
    pty_type(pty, ":load er:n=5000,m=100000\r");
    assert_keys_answer(pty);
    pty_type(pty, "\033");
    assert_contains(pty_await(pty, "cancelled"), "er:n=80,m=351");
    pty_type(pty, "+");
    pty_await(pty, "weight 0.010");
    pty_close(pty);
}

TEST(a_sweep_shows_progress_and_is_cancelled)
{
    Pty *pty = start();
    pty_type(pty, "7:nulls 1000000\r");
    pty_await(pty, "drawing nulls");
    assert_keys_answer(pty);
    pty_type(pty, "\033");
    pty_await(pty, "stopped");
    pty_type(pty, ":top 100\r");
    pty_await(pty, "top 100");
    pty_await(pty, "Esc cancels");
    pty_type(pty, "q");
    assert_int_equal(pty_await_status(pty), 0);
    pty_close(pty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_idle_explorer_writes_nothing_and_uses_no_processor),
        cmocka_unit_test(the_first_screen_and_a_step_are_small),
        cmocka_unit_test(keys_sent_at_once_leave_no_backlog_of_frames),
        cmocka_unit_test(a_large_load_shows_progress_and_is_cancelled),
        cmocka_unit_test(a_sweep_shows_progress_and_is_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
