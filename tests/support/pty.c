#include "support/pty.h"

#include "support/datasets.h"

#include "linklens/base/clock.h"
#include "linklens/tui/canvas.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const double PATIENCE_SECONDS = 120;

static int note_property(VTermProp property, VTermValue *value, void *context)
{
    Pty *pty = context;
    if (property == VTERM_PROP_ALTSCREEN)
        pty->alternate_screen = value->boolean;
    else if (property == VTERM_PROP_CURSORVISIBLE)
        pty->cursor_visible = value->boolean;
    else if (property == VTERM_PROP_MOUSE)
        pty->mouse = value->number != VTERM_PROP_MOUSE_NONE;
    return true;
}

static void start_emulator(Pty *pty, int width, int height)
{
    static const VTermScreenCallbacks CALLBACKS = {.settermprop = note_property};
    pty->emulator = vterm_new(height, width);
    vterm_set_utf8(pty->emulator, true);
    VTermScreen *screen = vterm_obtain_screen(pty->emulator);
    vterm_screen_set_callbacks(screen, &CALLBACKS, pty);
    vterm_screen_enable_altscreen(screen, true);
    vterm_screen_reset(screen, true);
}

static _Noreturn void run_job(int terminal, const char *script)
{
    setpgid(0, 0);
    tcsetpgrp(terminal, getpid());
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    for (int standard = 0; standard <= STDERR_FILENO; standard++)
        dup2(terminal, standard);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    execl("/bin/sh", "sh", "-c", script, (char *)NULL);
    _exit(EXIT_FAILURE);
}

/* Without a parent in its session, the system would not let the job stop. This one passes no
 * hang-up on, so the program has to notice it by itself. */
static _Noreturn void run_shell(const char *name, int news, const char *script)
{
    signal(SIGHUP, SIG_IGN);
    signal(SIGTTOU, SIG_IGN);
    setsid();
    const int terminal = open(name, O_RDWR | O_CLOEXEC);
    const int job = fork();
    if (job == 0)
        run_job(terminal, script);
    int status = job;
    while (write(news, &status, sizeof status) > 0 && waitpid(job, &status, WUNTRACED) == job)
        ;
    poll(&(struct pollfd){news, 0, 0}, 1, -1);
    _exit(EXIT_SUCCESS);
}

static void set_environment(void)
{
    char *binary = realpath(LINKLENS_BINARY, NULL);
    assert_non_null(binary);
    const char *const values[][2] = {{"LINKLENS", binary},
                                     {"TERM", "xterm-256color"},
                                     {"LC_ALL", "C.UTF-8"},
                                     {"HOME", temporary_path("")},
                                     {"XDG_STATE_HOME", temporary_path("")},
                                     {"NO_COLOR", ""}};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        setenv(values[i][0], values[i][1], true);
    unsetenv("ESCDELAY");
    free(binary);
}

static void set_size(const Pty *pty, int width, int height)
{
    const struct winsize size = {.ws_row = (unsigned short)height, .ws_col = (unsigned short)width};
    assert_int_equal(ioctl(pty->master, TIOCSWINSZ, &size), 0);
}

Pty *pty_open(int width, int height, const char *script)
{
    Pty *pty = calloc(1, sizeof *pty);
    int news[2];
    if (!pty || pipe2(news, O_CLOEXEC) != 0)
        check_failed("cannot open a pipe", __FILE__, __LINE__);
    set_environment();
    pty->master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_true(pty->master >= 0 && grantpt(pty->master) == 0 && unlockpt(pty->master) == 0);
    set_size(pty, width, height);
    tcgetattr(pty->master, &pty->modes);
    start_emulator(pty, width, height);
    const char *name = ptsname(pty->master);
    pty->shell = fork();
    if (pty->shell == 0) {
        close(pty->master);
        close(news[0]);
        run_shell(name, news[1], script);
    }
    close(news[1]);
    pty->news = news[0];
    assert_int_equal(read(pty->news, &pty->job, sizeof pty->job), sizeof pty->job);
    assert_true(pty->job > 0);
    return pty;
}

void pty_hang_up(Pty *pty)
{
    close(pty->master);
    pty->master = -1;
}

void pty_close(Pty *pty)
{
    if (pty->job > 0) {
        kill(-pty->job, SIGKILL);
        pty_await_status(pty);
    }
    close(pty->news);
    waitpid(pty->shell, NULL, 0);
    if (pty->master >= 0)
        pty_hang_up(pty);
    vterm_free(pty->emulator);
    text_free(&pty->output);
    text_free(&pty->screen);
    free(pty);
}

void pty_type(Pty *pty, const char *bytes)
{
    assert_int_equal(write(pty->master, bytes, strlen(bytes)), strlen(bytes));
}

void pty_resize(Pty *pty, int width, int height)
{
    vterm_set_size(pty->emulator, height, width);
    set_size(pty, width, height);
}

/* Says whether anything came in that time. */
static bool take_output(Pty *pty, double seconds)
{
    char bytes[1 << 14];
    if (poll(&(struct pollfd){pty->master, POLLIN, 0}, 1, (int)(1000 * seconds)) != 1)
        return false;
    const ssize_t count = read(pty->master, bytes, sizeof bytes);
    if (count <= 0)
        return false;
    text_append_bytes(&pty->output, bytes, (size_t)count);
    /* libvterm 0.1 loses a character that is split between two writes. */
    const char *output = pty->output.bytes;
    size_t end = pty->output.length;
    while (end > pty->fed && (unsigned char)output[end - 1] >= 0x80)
        end--;
    vterm_input_write(pty->emulator, output + pty->fed, end - pty->fed);
    pty->fed = end;
    return true;
}

static const char *read_screen(Pty *pty)
{
    int width, height;
    vterm_get_size(pty->emulator, &height, &width);
    text_clear(&pty->screen);
    for (int y = 0; y < height; y++) {
        VTermScreenCell cell;
        for (int x = 0; x < width; x += cell.width) {
            vterm_screen_get_cell(vterm_obtain_screen(pty->emulator), (VTermPos){y, x}, &cell);
            cell_append(&(Cell){.code = cell.chars[0] ? cell.chars[0] : ' '}, &pty->screen);
        }
        text_append(&pty->screen, "\n");
    }
    return text_string(&pty->screen);
}

static void check_patience(Pty *pty, double start, const char *awaited)
{
    if (clock_seconds() - start < PATIENCE_SECONDS)
        return;
    fprintf(stderr, "waited in vain for %s:\n%s", awaited, read_screen(pty));
    if (pty->job > 0)
        kill(-pty->job, SIGKILL);
    fail();
}

static const char *await_screen(Pty *pty, const char *text, bool shown)
{
    for (const double start = clock_seconds(); (strstr(read_screen(pty), text) != NULL) != shown;) {
        take_output(pty, 0.1);
        check_patience(pty, start, text);
    }
    return text_string(&pty->screen);
}

const char *pty_await(Pty *pty, const char *text)
{
    return await_screen(pty, text, true);
}

const char *pty_await_gone(Pty *pty, const char *text)
{
    return await_screen(pty, text, false);
}

size_t pty_await_quiet(Pty *pty, double seconds)
{
    for (const double start = clock_seconds(); take_output(pty, seconds);)
        check_patience(pty, start, "quiet");
    return pty->output.length;
}

int pty_await_status(Pty *pty)
{
    const double start = clock_seconds();
    while (poll(&(struct pollfd){pty->news, POLLIN, 0}, 1, 0) != 1) {
        take_output(pty, 0.01);
        check_patience(pty, start, "the program to end or stop");
    }
    int status;
    assert_int_equal(read(pty->news, &status, sizeof status), sizeof status);
    if (!WIFSTOPPED(status))
        pty->job = 0;
    pty_await_quiet(pty, 0.02);
    return status;
}

void assert_terminal_restored(const Pty *pty)
{
    struct termios modes;
    assert_int_equal(tcgetattr(pty->master, &modes), 0);
    assert_int_equal(modes.c_iflag, pty->modes.c_iflag);
    assert_int_equal(modes.c_oflag, pty->modes.c_oflag);
    assert_int_equal(modes.c_lflag, pty->modes.c_lflag);
    assert_false(pty->alternate_screen);
    assert_true(pty->cursor_visible);
    assert_false(pty->mouse);
}
