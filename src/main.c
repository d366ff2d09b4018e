#include "linklens/app/cli.h"
#include "linklens/app/help.h"
#include "linklens/base/blas.h"
#include "linklens/base/pool.h"
#include "linklens/tui/explorer.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_USAGE = 2 };

static void print_version(FILE *out)
{
    fputs("linklens " LINKLENS_VERSION "\n", out);
}

/* The last three serve the build, which makes the manual and the completion from them. */
static const struct {
    const char *flag;
    void (*print)(FILE *out);
} PRINTERS[] = {
    {"--help", help_print_usage},          {"-h", help_print_usage},
    {"--version", print_version},          {"--print-commands", help_print_roff},
    {"--print-keys", explorer_print_keys}, {"--print-completion", help_print_bash_completion}};

static bool print_if_asked(const char *const *arguments, size_t count)
{
    for (size_t i = 0; i < count && strcmp(arguments[i], "--") != 0; i++) {
        for (size_t k = 0; k < COUNT_OF(PRINTERS); k++) {
            if (strcmp(arguments[i], PRINTERS[k].flag) == 0) {
                PRINTERS[k].print(stdout);
                return true;
            }
        }
    }
    return false;
}

static bool run(Task *task, const char *const *arguments, size_t count)
{
    Exploration exploration = {0};
    if (blas_reserve(1) == 0)
        return TASK_FAIL_AS(task, FAILURE_SYSTEM,
                            "out of memory: the cap on it leaves no room for OpenBLAS");
    task->pool = pool_create(0);
    Session *session = session_create(task);
    bool ok = session &&
              cli_run(task, session, arguments, count, isatty(STDOUT_FILENO), stdout, &exploration);
    if (ok && exploration.wanted) {
        const ExplorerStart start = {text_string(&exploration.load), exploration.lesson};
        ok = explorer_run(task, session, &start);
    }
    text_free(&exploration.load);
    session_destroy(session);
    pool_destroy(task->pool);
    return ok;
}

int main(int argc, char **argv)
{
    const char *const *arguments = (const char *const *)argv + 1;
    const size_t count = argc > 0 ? (size_t)argc - 1 : 0;
    Task task = {0};
    setlocale(LC_CTYPE, "");  /* only this, so that numbers read the same everywhere */
    signal(SIGPIPE, SIG_IGN); /* a closed pipe and a file too large become errors that we report */
    signal(SIGXFSZ, SIG_IGN);
    bool ok = print_if_asked(arguments, count) || run(&task, arguments, count);
    if (fflush(stdout) != 0 || ferror(stdout))
        ok = TASK_FAIL_AS(&task, FAILURE_SYSTEM, "cannot write the output: %s", strerror(errno));
    if (ok)
        return EXIT_SUCCESS;
    fprintf(stderr, "linklens: %s\n", task.message);
    return task.failure == FAILURE_USAGE ? EXIT_USAGE : EXIT_FAILURE;
}
