#include "support/datasets.h"

#include "linklens/io/file.h"

#include <dirent.h>
#include <limits.h>
#include <unistd.h>

/* On the heap and without a terminator, so that the sanitizer sees a read past the end. */
static bool read_copy(Task *task, Input input, const ReadOptions *options, Dataset *dataset)
{
    char *copy = input.bytes ? malloc(input.size ? input.size : 1) : NULL;
    if (copy)
        input.bytes = memcpy(copy, input.bytes, input.size);
    const bool ok = dataset_read(task, &input, options, dataset);
    free(copy);
    return ok;
}

Dataset read_input(Input input, const ReadOptions *options)
{
    Task task = {0};
    Dataset dataset;
    if (read_copy(&task, input, options, &dataset))
        return dataset;
    print_error("%.*s\n", (int)input.size, input.bytes ? input.bytes : "");
    check_failed(task.message, __FILE__, __LINE__);
}

Dataset read_text(const char *text, const ReadOptions *options)
{
    return read_input((Input){"data", text, strlen(text)}, options);
}

Failure refuse_input(Input input, const ReadOptions *options, const char *part)
{
    Task task = {0};
    Dataset dataset;
    if (read_copy(&task, input, options, &dataset))
        check_failed(part, __FILE__, __LINE__);
    assert_contains(task.message, part);
    return task.failure;
}

Failure refuse_text(const char *text, const ReadOptions *options, const char *part)
{
    return refuse_input((Input){"data", text, strlen(text)}, options, part);
}

static Text joined(char *const *items, size_t count)
{
    Text text = {0};
    for (size_t i = 0; i < count; i++)
        text_format(&text, "%s%s", i ? "|" : "", items[i]);
    return text;
}

void assert_names(const Dataset *dataset, const char *expected)
{
    Text names = joined(dataset->names.items, dataset->names.count);
    assert_string_equal(text_string(&names), expected);
    text_free(&names);
}

void assert_noted(const Dataset *dataset, const char *part)
{
    Text notes = joined(dataset->notes.items, dataset->notes.count);
    assert_contains(text_string(&notes), part);
    text_free(&notes);
}

void assert_same_data(const Dataset *actual, const Dataset *expected, double tolerance)
{
    const size_t n = expected->names.count;
    Text names = joined(expected->names.items, n);
    assert_names(actual, text_string(&names));
    text_free(&names);
    assert_int_equal(actual->kind, expected->kind);
    assert_int_equal(actual->network.count, expected->network.count);
    assert_int_equal(actual->network.directed, expected->network.directed);
    assert_int_equal(actual->observations.rows, expected->observations.rows);
    for (size_t i = 0; i < expected->network.count; i++) {
        const Link link = expected->network.links[i];
        assert_near(network_weight(&actual->network, link.a, link.b), link.weight, tolerance);
    }
    const double *got = actual->observations.values, *wanted = expected->observations.values;
    for (size_t i = 0; i < n * expected->observations.rows; i++)
        if (!isnan(got[i]) || !isnan(wanted[i]))
            assert_near(got[i], wanted[i], tolerance);
    for (size_t i = 0; expected->correlation && i < n * n; i++)
        assert_near(actual->correlation[i], expected->correlation[i], tolerance);
}

static char folder[] = P_tmpdir "/linklens-test-XXXXXX";

static size_t visit_files(bool remove)
{
    size_t count = 0;
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        count += strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
        if (remove)
            unlinkat(dirfd(listing), entry->d_name, 0);
    }
    if (listing)
        closedir(listing);
    return count;
}

static void remove_folder(void)
{
    visit_files(true);
    rmdir(folder);
}

const char *temporary_path(const char *name)
{
    static char paths[4][PATH_MAX];
    static size_t calls;
    if (calls == 0 && (!mkdtemp(folder) || atexit(remove_folder) != 0))
        check_failed("cannot make a temporary folder", __FILE__, __LINE__);
    char *path = paths[calls++ % COUNT_OF(paths)];
    snprintf(path, PATH_MAX, "%s/%s", folder, name);
    return path;
}

const char *temporary_file(const char *name, const char *contents)
{
    const char *path = temporary_path(name);
    FILE *stream = fopen(path, "w");
    if (!stream || fputs(contents, stream) < 0 || fclose(stream) != 0)
        check_failed("cannot write a temporary file", __FILE__, __LINE__);
    return path;
}

size_t temporary_file_count(void)
{
    return visit_files(false);
}

void assert_file_holds(const char *path, const char *contents)
{
    Task task = {0};
    Text bytes = {0};
    assert_done(&task, file_read(&task, path, &bytes));
    assert_string_equal(text_string(&bytes), contents);
    text_free(&bytes);
}
