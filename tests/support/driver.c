#include "support/driver.h"

#include "support/datasets.h"

#include "linklens/base/pool.h"
#include "linklens/io/file.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#define FORMAT_INTO(text, format)              \
    do {                                       \
        va_list arguments;                     \
        va_start(arguments, format);           \
        text_vformat(text, format, arguments); \
        va_end(arguments);                     \
    } while (0)

bool driver_try(Driver *driver, const char *line)
{
    size_t size;
    free(driver->output);
    task_reset(&driver->task);
    FILE *out = open_memstream(&driver->output, &size);
    assert_non_null(out);
    const bool ok = session_run(&driver->task, driver->session, line, out);
    fclose(out);
    return ok;
}

static const char *run_and_free(Driver *driver, Text *lines)
{
    char *rest = lines->bytes;
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (!driver_try(driver, line))
            fail_msg("%s: %s", line, driver->task.message);
    text_free(lines);
    return driver->output;
}

Driver *driver_open(const char *format, ...)
{
    Text lines = {0};
    Driver *driver = test_calloc(1, sizeof *driver);
    driver->task.pool = pool_create(2);
    assert_done(&driver->task, driver->session = session_create(&driver->task));
    FORMAT_INTO(&lines, format);
    run_and_free(driver, &lines);
    return driver;
}

void driver_close(Driver *driver)
{
    session_destroy(driver->session);
    pool_destroy(driver->task.pool);
    json_decref(driver->json);
    free(driver->output);
    test_free(driver);
}

const char *driver_run(Driver *driver, const char *format, ...)
{
    Text lines = {0};
    FORMAT_INTO(&lines, format);
    return run_and_free(driver, &lines);
}

void driver_refuse(Driver *driver, const char *line, const char *part)
{
    json_t *before = json_incref(driver_json(driver, "summary"));
    if (driver_try(driver, line))
        fail_msg("%s: was not refused", line);
    assert_contains(driver->task.message, part);
    assert_same_json(driver_json(driver, "summary"), before, 1e-9, "");
    json_decref(before);
}

json_t *driver_json(Driver *driver, const char *format, ...)
{
    Text lines = {0};
    text_append(&lines, "format json\n");
    FORMAT_INTO(&lines, format);
    json_decref(driver->json);
    driver->json = json_loads(run_and_free(driver, &lines), 0, NULL);
    assert_non_null(driver->json);
    assert_int_equal(strcspn(driver->output, "\n") + 1, strlen(driver->output));
    return driver->json;
}

const Overview *driver_overview(Driver *driver)
{
    task_reset(&driver->task);
    const Overview *overview = results_overview(&driver->task, session_results(driver->session));
    assert_done(&driver->task, overview);
    return overview;
}

PairFacts driver_pair(Driver *driver, const char *a, const char *b)
{
    const Names *names = driver_overview(driver)->names;
    assert_true(names_find(names, a) != NO_NODE && names_find(names, b) != NO_NODE);
    return results_pair(session_results(driver->session), names_find(names, a),
                        names_find(names, b));
}

json_t *json_at(json_t *json, const char *path)
{
    for (const char *rest = path; json && *rest; rest += *rest == '.') {
        const size_t length = strcspn(rest, ".");
        json = json_is_array(json) ? json_array_get(json, strtoul(rest, NULL, 10))
                                   : json_object_getn(json, rest, length);
        rest += length;
    }
    if (!json)
        fail_msg("no member %s", path);
    return json;
}

double number_at(json_t *json, const char *path)
{
    const json_t *member = json_at(json, path);
    assert_true(json_is_number(member) || json_is_null(member));
    return json_is_null(member) ? NAN : json_number_value(member);
}

const char *string_at(json_t *json, const char *path)
{
    const char *string = json_string_value(json_at(json, path));
    assert_non_null(string);
    return string;
}

/* The radius is promised to 1e-4 only. NOLINTNEXTLINE(misc-no-recursion): reports nest 3 deep */
static void compare(const char *name, json_t *actual, json_t *expected, double tolerance,
                    const char *except)
{
    const char *key;
    json_t *member;
    if (json_is_object(expected) && json_object_size(actual) == json_object_size(expected)) {
        json_object_foreach(expected, key, member)
        {
            if (strcmp(key, except) != 0)
                compare(key, json_at(actual, key), member,
                        strcmp(key, "spectral_radius") == 0 ? 1e-4 : tolerance, except);
        }
    } else if (json_is_array(expected) && json_array_size(actual) == json_array_size(expected)) {
        for (size_t i = 0; i < json_array_size(expected); i++)
            compare(name, json_array_get(actual, i), json_array_get(expected, i), tolerance,
                    except);
    } else if (json_is_number(expected) && json_is_number(actual)) {
        const double value = json_number_value(expected);
        check_near(json_number_value(actual), value, tolerance * fmax(1, fabs(value)), name,
                   __FILE__, __LINE__);
    } else if (!json_equal(actual, expected)) {
        fail_msg("%s is %s, not %s", name, json_dumps(actual, JSON_ENCODE_ANY),
                 json_dumps(expected, JSON_ENCODE_ANY));
    }
}

void assert_same_json(json_t *actual, json_t *expected, double tolerance, const char *except)
{
    compare("the report", actual, expected, tolerance, except);
}

static const char *read_back(const char *name, Text *bytes)
{
    Task task = {0};
    text_clear(bytes);
    assert_done(&task, file_read(&task, temporary_path(name), bytes));
    return text_string(bytes);
}

ShellResult shell_run(const char *format, ...)
{
    static Text out, err;
    Text script = {0};
    text_format(&script,
                "ROOT=$PWD; PATH=$(cd \"$(dirname '%s')\" && pwd):$PATH; cd '%s' || exit 99\n"
                "exec </dev/null >.out 2>.err\n",
                LINKLENS_BINARY, temporary_path("."));
    FORMAT_INTO(&script, format);
    pid_t child;
    int status;
    char name[] = "bash", flag[] = "-c";
    char *const arguments[] = {name, flag, script.bytes, NULL};
    assert_int_equal(posix_spawnp(&child, name, NULL, NULL, arguments, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    text_free(&script);
    return (ShellResult){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                         read_back(".out", &out), read_back(".err", &err)};
}
