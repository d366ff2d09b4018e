#include "support/check.h"

void check_failed(const char *message, const char *file, int line)
{
    print_error("%s\n", message);
    _fail(file, line);
    abort();
}

void check_near(double actual, double expected, double tolerance, const char *expression,
                const char *file, int line)
{
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%s is %.17g, not within %g of %.17g", expression, actual, tolerance, expected);
    check_failed("", file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (strstr(text, part))
        return;
    print_error("\"%s\" is missing from:\n", part);
    check_failed(text, file, line);
}

void check_refused(Task *task, bool succeeded, const char *part, const char *file, int line)
{
    if (succeeded)
        check_failed("the call should have failed", file, line);
    check_contains(task->message, part, file, line);
    task_reset(task);
}
