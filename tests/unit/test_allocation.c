/* Each allocation that a command makes fails in turn. The linker routes them here (rules.mk). */
#include "support/datasets.h"
#include "support/driver.h"

#include <errno.h>

static atomic_long until_failure;

static bool fails(void)
{
    return --until_failure == 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
#define WRAP(type, name, refusal, parameters, arguments)      \
    type __real_##name parameters;                            \
    type __wrap_##name parameters;                            \
    type __wrap_##name parameters                             \
    {                                                         \
        return fails() ? (refusal) : __real_##name arguments; \
    }
WRAP(void *, calloc, NULL, (size_t count, size_t size), (count, size))
WRAP(void *, realloc, NULL, (void *old, size_t size), (old, size))
WRAP(void *, reallocarray, NULL, (void *old, size_t count, size_t size), (old, count, size))
WRAP(int, posix_memalign, ENOMEM, (void **place, size_t by, size_t size), (place, by, size))
/* NOLINTEND(bugprone-reserved-identifier) */

static bool command_and_summary(Driver *driver, const char *line, bool *changed)
{
    *changed = driver_try(driver, line);
    return *changed && (driver->output[0] || driver_try(driver, "summary"));
}

/* A command survives with the right output, or names the cause and leaves the scene whole. Long
 * commands are sampled ever more thinly. */
static void fail_each_allocation(const char *scene, const char *line)
{
    static const char SETUP[] = "threads 1\nnulls 2\nruns 2\nresamples 10\nformat json\nload %s";
    Driver *clean = driver_open(SETUP, scene);
    json_t *before = json_incref(driver_json(clean, "summary"));
    bool changed, reached = true;
    assert_true(command_and_summary(clean, line, &changed));
    json_t *output = json_loads(clean->output, 0, NULL), *after = driver_json(clean, "summary");
    for (long nth = 1; reached; nth += 1 + nth / 100) {
        Driver *driver = driver_open(SETUP, scene);
        until_failure = nth;
        const bool ok = command_and_summary(driver, line, &changed);
        reached = until_failure <= 0;
        until_failure = 0;
        if (!ok && !strstr(driver->task.message, "memory"))
            fail_msg("%s, allocation %ld: '%s'", line, nth, driver->task.message);
        json_t *printed = ok ? json_loads(driver->output, 0, NULL) : json_incref(output);
        assert_same_json(printed, output, 1e-9, "");
        assert_same_json(driver_json(driver, "summary"), changed ? after : before, 1e-9, "");
        json_decref(printed);
        driver_close(driver);
    }
    json_decref(before);
    json_decref(output);
    driver_close(clean);
}

static void fail_in_all(const char *scene, const char *const *lines)
{
    for (; *lines; lines++)
        fail_each_allocation(scene, *lines);
}

TEST(commands_on_a_model)
{
    fail_in_all("er:n=9,m=14,weights=incidence", (const char *const[]){"weight 1 2 0.01",
                                                                       "strength 0.5",
                                                                       "order 3",
                                                                       "hide 1 2",
                                                                       "seed 2",
                                                                       "best",
                                                                       "step threshold 1",
                                                                       "null rewire",
                                                                       "samples 40",
                                                                       "links",
                                                                       "pairs",
                                                                       "orders 1 2",
                                                                       "sizes 2",
                                                                       "paths 1 2 3",
                                                                       "given 1 2 3",
                                                                       "explain 1 2",
                                                                       "sweep 3",
                                                                       "ensemble",
                                                                       "load ring:n=130 --top 5",
                                                                       "load dchain",
                                                                       "load ba:n=9",
                                                                       "load ws:n=9",
                                                                       NULL});
}

TEST(commands_on_data)
{
    fail_in_all("star:n=4 --samples 128 --dynamics ar",
                (const char *const[]){"measure coherence", "measure phase", "measure recurrence",
                                      "estimator glasso", "shrink 0.1", "test bootstrap",
                                      "test surrogate", "null pipeline", "simulate", NULL});
    fail_in_all("sample:marks.csv",
                (const char *const[]){"weight algebra vectors 0.1", "drop algebra", "prepare ranks",
                                      "load sample:meadow_links.csv", "load sample:meadow.gml",
                                      "load sample:meadow_triangle.txt", "load sample:meadow.npy",
                                      "load sample:meadow_correlation.csv", NULL});
}

TEST(commands_on_files)
{
    static const char *const FORMS[] = {"save %s.lens",
                                        "load %s.lens",
                                        "export truth %s.graphml",
                                        "export partial-matrix %s.csv",
                                        "export bivariate %s.net",
                                        "export histogram %s.svg",
                                        "export network %s.svg",
                                        "export matrix %s.svg",
                                        "export sweep %s.svg",
                                        "export orders %s.svg",
                                        "export ensemble %s.svg"};
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        Text line = {0};
        const char *mark = strchr(FORMS[i], '%');
        text_format(&line, "%.*s%s%s", (int)(mark - FORMS[i]), FORMS[i], temporary_path("kept"),
                    mark + 2);
        fail_each_allocation("ring:n=5 --weight 1,3,0.01 --reference chain:n=5", line.bytes);
        text_free(&line);
    }
    assert_int_equal(temporary_file_count(), 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_on_a_model),
        cmocka_unit_test(commands_on_data),
        cmocka_unit_test(commands_on_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
