/* cmocka, with the headers that it needs first, and assertions on doubles and tasks. */
#ifndef LINKLENS_TESTS_CHECK_H
#define LINKLENS_TESTS_CHECK_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "linklens/base/task.h"

/* Declares a test that takes no state. */
#define TEST(name) static void name(__attribute__((unused)) void **state)

#define assert_near(actual, expected, tolerance) \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_between(actual, low, high) \
    check_near(actual, ((low) + (high)) / 2.0, ((high) - (low)) / 2.0, #actual, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

/* The call succeeds; otherwise the test fails with the task's message. */
#define assert_done(task, call) \
    ((call) ? (void)0 : check_failed((task)->message, __FILE__, __LINE__))

/* The call fails with a message that holds `part`. The task is then reset. */
#define assert_refused(task, call, part) check_refused(task, call, part, __FILE__, __LINE__)

_Noreturn void check_failed(const char *message, const char *file, int line);
void check_near(double actual, double expected, double tolerance, const char *expression,
                const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
void check_refused(Task *task, bool succeeded, const char *part, const char *file, int line);

#endif
