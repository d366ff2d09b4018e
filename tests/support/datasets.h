/* Reading datasets from text, and files in a folder of the test's own. */
#ifndef LINKLENS_TESTS_DATASETS_H
#define LINKLENS_TESTS_DATASETS_H

#include "support/check.h"

#include "linklens/base/text.h"
#include "linklens/io/dataset.h"

/* As in OPTIONS([READ_AS] = "network"). */
#define OPTIONS(...) (&(ReadOptions){{__VA_ARGS__}})
#define DEFAULTS OPTIONS(NULL)

/* The test fails unless the input is read. */
Dataset read_input(Input input, const ReadOptions *options);
Dataset read_text(const char *text, const ReadOptions *options);

/* The test fails unless the input is refused with a message that holds `part`. */
Failure refuse_input(Input input, const ReadOptions *options, const char *part);
Failure refuse_text(const char *text, const ReadOptions *options, const char *part);

/* Names joined by '|'. */
void assert_names(const Dataset *dataset, const char *expected);
void assert_noted(const Dataset *dataset, const char *part);

/* The same kind, names and numbers, to within `tolerance`. */
void assert_same_data(const Dataset *actual, const Dataset *expected, double tolerance);

/* A path in a temporary folder that is removed at exit. It lasts until the next call but three. */
const char *temporary_path(const char *name);
const char *temporary_file(const char *name, const char *contents);
size_t temporary_file_count(void);
void assert_file_holds(const char *path, const char *contents);

#endif
