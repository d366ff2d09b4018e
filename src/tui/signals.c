#include "linklens/tui/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static const int NOTICED[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH, SIGTSTP, SIGCONT};
static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

/* A handler can reach nothing but static storage. */
static int notices[2];
static void (*rescue_terminal)(void);
static struct sigaction before[NSIG];

static void notice(int number)
{
    const int saved = errno;
    const char byte = (char)number;
    (void)!write(notices[1], &byte, 1);
    errno = saved;
}

static void crash(int number)
{
    rescue_terminal();
    sigaction(number, &before[number], NULL);
    raise(number);
}

/* A signal that the parent had ignored, as nohup does, stays ignored. */
static void install(int number, void (*handler)(int))
{
    sigaction(number, NULL, &before[number]);
    const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    if (before[number].sa_handler != SIG_IGN)
        sigaction(number, &action, NULL);
}

bool signals_catch(Task *task, void (*rescue)(void))
{
    if (pipe2(notices, O_CLOEXEC | O_NONBLOCK) != 0)
        return TASK_FAIL_AS(task, FAILURE_SYSTEM, "cannot open a pipe: too many files are open");
    rescue_terminal = rescue;
    for (size_t i = 0; i < COUNT_OF(NOTICED); i++)
        install(NOTICED[i], notice);
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++)
        install(CRASHES[i], crash);
    return true;
}

void signals_release(void)
{
    for (size_t i = 0; i < COUNT_OF(NOTICED); i++)
        sigaction(NOTICED[i], &before[NOTICED[i]], NULL);
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++)
        sigaction(CRASHES[i], &before[CRASHES[i]], NULL);
    close(notices[0]);
    close(notices[1]);
}

int signals_descriptor(void)
{
    return notices[0];
}

Signals signals_take(void)
{
    Signals signals = {0};
    for (char number; read(notices[0], &number, 1) == 1;) {
        if (number == SIGWINCH)
            signals.resized = true;
        else if (number == SIGTSTP)
            signals.suspended = true;
        else if (number == SIGCONT)
            signals.continued = true;
        else
            signals.fatal = (unsigned char)number;
    }
    return signals;
}

void signals_stop(void)
{
    sigaction(SIGTSTP, &before[SIGTSTP], NULL);
    sigaction(SIGCONT, &before[SIGCONT], NULL);
    raise(SIGTSTP);
    install(SIGCONT, notice);
    install(SIGTSTP, notice);
}
