/* The built program as a shell's foreground job in a pseudo-terminal, whose screen libvterm keeps.
 * Nothing here is timed: each wait ends as soon as it can, and fails only after two minutes. */
#ifndef LINKLENS_TESTS_PTY_H
#define LINKLENS_TESTS_PTY_H

#include "support/check.h"

#include "linklens/base/text.h"

#include <sys/types.h>
#include <termios.h>
#include <vterm.h>

typedef struct {
    int master; /* -1 after a hang-up */
    int news;   /* from the shell: the job's process, then each of its wait statuses */
    pid_t shell, job;
    struct termios modes; /* before the program started */
    VTerm *emulator;
    bool alternate_screen, cursor_visible, mouse;
    Text output; /* every byte so far */
    size_t fed;  /* of those, to the emulator */
    Text screen;
} Pty;

/* Runs `script` in sh, with $LINKLENS as the program. The script should end in an exec. The locale
 * is UTF-8, TERM is xterm-256color, and the home is the test's temporary folder. */
Pty *pty_open(int width, int height, const char *script);

/* Kills what is left. */
void pty_close(Pty *pty);

void pty_type(Pty *pty, const char *bytes);
void pty_resize(Pty *pty, int width, int height);
void pty_hang_up(Pty *pty);

/* Reads until the screen shows `text`, or no longer does. Returns the screen. */
const char *pty_await(Pty *pty, const char *text);
const char *pty_await_gone(Pty *pty, const char *text);

/* Reads until nothing has come for so long, and returns the count of all bytes so far. */
size_t pty_await_quiet(Pty *pty, double seconds);

/* Reads until the job ends or stops, and returns its wait status. */
int pty_await_status(Pty *pty);

/* The modes, the screen, the cursor and the mouse are as the shell had them. */
void assert_terminal_restored(const Pty *pty);

#endif
