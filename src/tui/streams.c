#include "linklens/tui/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { STANDARD = 3, NONE = -1 };

/* A signal handler can reach nothing but static storage. */
static int originals[STANDARD] = {NONE, NONE, NONE};
static int held_back = NONE;

static int duplicate(int descriptor)
{
    return fcntl(descriptor, F_DUPFD_CLOEXEC, STANDARD);
}

static FILE *stream_of(int descriptor, const char *mode)
{
    return descriptor < 0 ? NULL : fdopen(descriptor, mode);
}

/* A stream that is no terminal stays as it is. */
static bool divert(int standard, int target)
{
    if (!isatty(standard))
        return true;
    originals[standard] = duplicate(standard);
    return target >= 0 && originals[standard] >= 0 && dup2(target, standard) >= 0;
}

bool streams_borrow(Task *task, Streams *streams)
{
    streams->keys = stream_of(isatty(STDIN_FILENO) ? duplicate(STDIN_FILENO)
                                                   : open("/dev/tty", O_RDONLY | O_CLOEXEC),
                              "r");
    streams->screen = stream_of(isatty(STDOUT_FILENO) ? duplicate(STDOUT_FILENO) : NONE, "w");
    if (!streams->keys || !streams->screen)
        return TASK_FAIL(task, "the explorer needs a terminal; try `linklens summary SOURCE`");
    const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    held_back = memfd_create("output", MFD_CLOEXEC);
    const bool diverted =
        (divert(STDIN_FILENO, nothing) && divert(STDOUT_FILENO, held_back) &&
         divert(STDERR_FILENO, held_back)) ||
        TASK_FAIL_AS(task, FAILURE_SYSTEM, "cannot take over the terminal: %s", strerror(errno));
    if (nothing >= 0)
        close(nothing);
    return diverted;
}

void streams_return(Streams *streams)
{
    fflush(stdout);
    for (int standard = 0; standard < STANDARD; standard++) {
        if (originals[standard] >= 0) {
            dup2(originals[standard], standard);
            close(originals[standard]);
        }
        originals[standard] = NONE;
    }
    if (held_back >= 0)
        close(held_back);
    held_back = NONE;
    if (streams->keys)
        fclose(streams->keys);
    if (streams->screen)
        fclose(streams->screen);
}

void streams_replay(void)
{
    char bytes[1024];
    if (originals[STDERR_FILENO] < 0 || dup2(originals[STDERR_FILENO], STDERR_FILENO) < 0 ||
        lseek(held_back, 0, SEEK_SET) != 0)
        return;
    for (ssize_t count; (count = read(held_back, bytes, sizeof bytes)) > 0;)
        (void)!write(STDERR_FILENO, bytes, (size_t)count);
}
