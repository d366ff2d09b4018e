/* The parsers as fuzzing targets. Each aborts when a promise is broken. */
#ifndef LINKLENS_TESTS_FUZZ_TARGETS_H
#define LINKLENS_TESTS_FUZZ_TARGETS_H

#include "linklens/base/task.h"

#include <stdbool.h>
#include <stddef.h>

/* Each returns whether the input was accepted. */
bool fuzz_table(const char *bytes, size_t size);
bool fuzz_npy(const char *bytes, size_t size);
bool fuzz_generator(const char *bytes, size_t size);
bool fuzz_commands(const char *bytes, size_t size);
bool fuzz_workspace(const char *bytes, size_t size);

void fuzz_require(bool holds, const char *promise, const Task *task);

/* Whether every number in the text is at most `limit`, or so large that it must be refused. */
bool fuzz_is_small(const char *text, double limit);

#endif
