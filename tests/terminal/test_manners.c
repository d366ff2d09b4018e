/* How the explorer starts and ends, and what it makes of each kind of terminal. */
#include "support/datasets.h"
#include "support/pty.h"
#include "support/stage.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHAIN "exec $LINKLENS chain:n=3,w=0.5"

static Pty *start(const char *script)
{
    Pty *pty = pty_open(80, 24, script);
    pty_await(pty, "q quit");
    pty_await(pty, "verdict");
    return pty;
}

static void quit(Pty *pty)
{
    pty_type(pty, "q");
    assert_int_equal(pty_await_status(pty), 0);
    assert_terminal_restored(pty);
    pty_close(pty);
}

static void await_mouse(Pty *pty)
{
    for (int waits = 0; !pty->mouse && waits < 1000; waits++)
        pty_await_quiet(pty, 0.05);
    assert_true(pty->mouse);
}

static void turn_the_mouse_on(Pty *pty)
{
    assert_false(pty->mouse);
    pty_type(pty, "m");
    await_mouse(pty);
}

TEST(a_run_edits_and_leaves_the_terminal_as_it_was)
{
    Pty *pty = start(CHAIN);
    assert_true(pty->alternate_screen);
    pty_type(pty, "e0.6\r\033OB\033[B");
    pty_await(pty, "▸  1–3     0      0.433");
    pty_type(pty, "u");
    pty_await(pty, "▸  1–3     0      0.333");
    turn_the_mouse_on(pty);
    quit(pty);
    assert_int_not_equal(access(temporary_path("linklens"), F_OK), 0);
}

TEST(every_mode_is_restored_on_a_signal_or_a_crash)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGSEGV, SIGABRT};
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        Pty *pty = start("ASAN_OPTIONS=handle_segv=0 " CHAIN);
        turn_the_mouse_on(pty);
        kill(pty->job, SIGNALS[i]);
        const int status = pty_await_status(pty);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGNALS[i]);
        assert_terminal_restored(pty);
        pty_close(pty);
    }
}

TEST(it_suspends_and_resumes)
{
    Pty *pty = start(CHAIN);
    turn_the_mouse_on(pty);
    pty_type(pty, "\032");
    assert_true(WIFSTOPPED(pty_await_status(pty)));
    assert_terminal_restored(pty);
    pty_resize(pty, 120, 36);
    kill(pty->job, SIGCONT);
    pty_await(pty, "╭ 5 Network");
    pty_type(pty, "3");
    pty_await(pty, "a pair/network");
    await_mouse(pty);
    assert_true(pty->alternate_screen && !pty->cursor_visible);
    quit(pty);
}

static void assert_recovers(const char *row)
{
    Pty *pty = start("exec $LINKLENS star:n=5");
    pty_await(pty, "press r to recover");
    pty_type(pty, "r");
    pty_await(pty, row);
    pty_await_gone(pty, "r recover");
    quit(pty);
    pty = start(CHAIN);
    assert_lacks(pty_await(pty, "9 Data"), "recover");
    quit(pty);
    stage_remove_recoveries();
}

TEST(a_hang_up_ends_it_and_keeps_the_edits)
{
    Pty *pty = start(CHAIN);
    pty_type(pty, "++");
    pty_await(pty, "weight 0.520");
    pty_hang_up(pty);
    const int status = pty_await_status(pty);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGHUP);
    pty_close(pty);
    assert_recovers("1–2     0.520");
}

TEST(quitting_keeps_the_edits_without_a_question)
{
    Pty *pty = start(CHAIN);
    pty_type(pty, "---q");
    assert_int_equal(pty_await_status(pty), 0);
    pty_await(pty, "unsaved edits are kept in");
    pty_close(pty);
    assert_recovers("1–2     0.470");
}

TEST(a_failed_first_load_is_one_line_in_the_shell)
{
    Pty *pty = pty_open(80, 24, "exec $LINKLENS ring:n=2");
    const int status = pty_await_status(pty);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == 1);
    pty_await(pty, "linklens: ring:n=2: n must be");
    assert_terminal_restored(pty);
    pty_close(pty);
}

TEST(piped_data_take_their_keys_and_answers_from_the_terminal)
{
    Pty *pty = pty_open(80, 24, "printf 'a,b,c\\n0,.2,.3\\n.2,0,.1\\n.3,.1,0\\n' | $LINKLENS -");
    pty_await(pty, "How should this file be read?");
    pty_type(pty, "j\r");
    pty_await(pty, "a–c     0.300");
    quit(pty);
}

/* It writes to the program's standard streams, as a library's warning would. */
TEST(other_output_is_held_back_and_shown_only_after_a_crash)
{
    Pty *pty = start(CHAIN);
    for (int standard = STDOUT_FILENO; standard <= STDERR_FILENO; standard++) {
        char path[64];
        snprintf(path, sizeof path, "/proc/%d/fd/%d", (int)pty->job, standard);
        FILE *stream = fopen(path, "a");
        assert_non_null(stream);
        fputs("a library's warning\n", stream);
        fclose(stream);
    }
    pty_await_quiet(pty, 0.1);
    assert_lacks(pty->output.bytes, "warning");
    kill(pty->job, SIGABRT);
    pty_await_status(pty);
    pty_await(pty, "a library's warning");
    pty_close(pty);
}

TEST(it_follows_the_size_down_to_one_cell)
{
    Pty *pty = start(CHAIN);
    pty_resize(pty, 1, 1);
    pty_await_quiet(pty, 0.1);
    pty_type(pty, "5?q1");
    pty_resize(pty, 40, 12);
    assert_lacks(pty_await(pty, "s sort  f filter ─╯"), "Histogram");
    pty_resize(pty, 200, 55);
    pty_await(pty, "╭ 7 Sweep");
    quit(pty);
}

TEST(colours_and_glyphs_suit_the_terminal)
{
    static const struct {
        const char *script;
        bool many_colours, few_colours, unicode;
    } CASES[] = {
        {CHAIN, true, false, true},
        {"TERM=not-yet-invented " CHAIN, true, false, true},
        {"TERM=xterm " CHAIN, false, true, true},
        {"TERM=vt100 " CHAIN, false, false, true},
        {"NO_COLOR=1 " CHAIN, false, false, true},
        {"LC_ALL=C " CHAIN, true, false, false},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Pty *pty = start(CASES[i].script);
        bool unicode = false;
        for (const char *byte = pty->output.bytes; *byte; byte++)
            unicode |= (unsigned char)*byte >= 0x80;
        assert_int_equal(strstr(pty->output.bytes, "[38;5;") != NULL, CASES[i].many_colours);
        assert_int_equal(strstr(pty->output.bytes, "[32m") != NULL, CASES[i].few_colours);
        assert_int_equal(unicode, CASES[i].unicode);
        assert_lacks(pty->output.bytes, "\033(0");
        quit(pty);
    }
}

TEST(a_terminal_that_cannot_move_its_cursor_is_refused)
{
    Pty *pty = pty_open(120, 24, "TERM=dumb " CHAIN);
    assert_int_equal(WEXITSTATUS(pty_await_status(pty)), 1);
    pty_await(pty, "cannot move its cursor");
    assert_terminal_restored(pty);
    pty_close(pty);
}

TEST(wide_names_keep_the_columns_in_line)
{
    temporary_file("wide.csv", "from,to,weight\n東京,大阪,0.5\n大阪,Köln,0.3\n");
    Pty *pty = start("exec $LINKLENS ~/wide.csv");
    pty_type(pty, "/東\t\r");
    pty_await(pty, "/東京: 2 ");
    pty_await(pty, "│▸ 東京–大阪    0.500  0.524 ● found   │");
    quit(pty);
}

TEST(the_mouse_reaches_the_panes)
{
    Pty *pty = start(CHAIN);
    turn_the_mouse_on(pty);
    pty_type(pty, "\033[<0;6;7M\033[<0;6;7m");
    pty_await(pty, "▸  1–3");
    pty_type(pty, "\033[<64;6;7M");
    pty_await(pty, "▸  1–2");
    pty_type(pty, "\033[<0;30;11M\033[<32;28;11M\033[<32;3;11M\033[<0;3;11m");
    pty_await(pty, "weight −0.866");
    pty_type(pty, "\033[<2;6;7M\033[<2;6;7m\033[15;5~\033[<0;99999999999999999999;1M+");
    assert_contains(pty_await(pty, "weight −0.856"), "▸  1–2");
    quit(pty);
    stage_remove_recoveries();
}

TEST(the_mouse_drags_in_the_older_encoding_too)
{
    Pty *pty = start("TERM=screen " CHAIN);
    turn_the_mouse_on(pty);
    pty_type(pty, "\033[M >+\033[M@<+\033[M@#+\033[M##+");
    pty_await(pty, "weight −0.866");
    pty_type(pty, "\033[M &'\033[M#&'");
    pty_await(pty, "▸  1–3");
    quit(pty);
    stage_remove_recoveries();
}

TEST(a_lesson_starts_from_the_command_line)
{
    Pty *pty = pty_open(80, 24, "exec $LINKLENS lesson triangle");
    pty_await(pty, "Predict:");
    pty_type(pty, " ");
    pty_await(pty, "2 of ");
    pty_type(pty, "          ");
    pty_await(pty, "next lesson");
    quit(pty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_edits_and_leaves_the_terminal_as_it_was),
        cmocka_unit_test(every_mode_is_restored_on_a_signal_or_a_crash),
        cmocka_unit_test(it_suspends_and_resumes),
        cmocka_unit_test(a_hang_up_ends_it_and_keeps_the_edits),
        cmocka_unit_test(quitting_keeps_the_edits_without_a_question),
        cmocka_unit_test(a_failed_first_load_is_one_line_in_the_shell),
        cmocka_unit_test(piped_data_take_their_keys_and_answers_from_the_terminal),
        cmocka_unit_test(other_output_is_held_back_and_shown_only_after_a_crash),
        cmocka_unit_test(it_follows_the_size_down_to_one_cell),
        cmocka_unit_test(colours_and_glyphs_suit_the_terminal),
        cmocka_unit_test(a_terminal_that_cannot_move_its_cursor_is_refused),
        cmocka_unit_test(wide_names_keep_the_columns_in_line),
        cmocka_unit_test(the_mouse_reaches_the_panes),
        cmocka_unit_test(the_mouse_drags_in_the_older_encoding_too),
        cmocka_unit_test(a_lesson_starts_from_the_command_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
