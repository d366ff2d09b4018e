/* Every lesson runs, and what its text claims holds in its scene. */
#include "support/datasets.h"
#include "support/driver.h"

#include "linklens/app/lesson.h"

#include <locale.h>

enum { BOX_COLUMNS = 76, BOX_ROWS = 6 };

static Driver *driver;
static Lesson *lesson;
static Text text, question;

static int open_session(__attribute__((unused)) void **state)
{
    driver = driver_open("%s", "");
    return 0;
}

static int close_session(__attribute__((unused)) void **state)
{
    lesson_close(lesson);
    lesson = NULL;
    text_free(&text);
    text_free(&question);
    driver_close(driver);
    return 0;
}

static void open_lesson(const char *name)
{
    lesson_close(lesson);
    lesson = lesson_open(&driver->task, name);
    assert_done(&driver->task, lesson);
}

static const char *read_step(size_t step, bool wait)
{
    text_clear(&text);
    text_clear(&question);
    assert_done(&driver->task, lesson_text(&driver->task, lesson, driver->session, step - 1, wait,
                                           &text, &question));
    return text_string(&text);
}

/* Steps count from 1, as on the screen. */
static const Overview *enter(size_t step)
{
    assert_done(&driver->task, lesson_enter(&driver->task, lesson, driver->session, step - 1));
    read_step(step, true);
    return driver_overview(driver);
}

static Tally tally_at(size_t step, GraphRole role)
{
    return enter(step)->graphs[role].tally;
}

static double value(const char *a, const char *b)
{
    return driver_pair(driver, a, b).bivariate;
}

static double partial(const char *a, const char *b)
{
    return driver_pair(driver, a, b).partial;
}

static double reported(const char *report, const char *path)
{
    return number_at(driver_json(driver, "%s", report), path);
}

static void assert_verdict(const char *graph, const char *verdict)
{
    assert_string_equal(string_at(json_at(driver_json(driver, "summary"), graph), "verdict"),
                        verdict);
}

/* `used` columns of the first row are taken. */
static size_t rows_of(const char *prose, size_t used)
{
    size_t rows = *prose != '\0';
    while (*prose) {
        size_t width = 0;
        for (; *prose && *prose != ' ' && *prose != '\n'; width++)
            text_next(&prose);
        rows += used + width > BOX_COLUMNS;
        used = (used + width > BOX_COLUMNS ? 0 : used) + width + 1;
        rows += *prose == '\n';
        used = *prose == '\n' ? 0 : used;
        prose += *prose != '\0';
    }
    return rows;
}

TEST(every_step_fits_a_small_screen_and_asks_before_the_next)
{
    LessonEntry entry;
    size_t count = 0;
    for (; lesson_entry(count, &entry); count++) {
        open_lesson(entry.name);
        assert_string_equal(lesson_title(lesson), entry.title);
        for (size_t step = 1; step <= lesson_steps(lesson); step++) {
            enter(step);
            assert_int_equal(question.length > 0, step < lesson_steps(lesson));
            assert_null(strpbrk(text_string(&text), "?{}"));
            assert_null(strstr(text_string(&text), "undefined"));
            assert_in_range(session_showing(driver->session)->count, 1, 2);
            if (rows_of(text.bytes, 0) + rows_of(text_string(&question), strlen("Predict: ")) >
                BOX_ROWS)
                fail_msg("step %zu of %s is too long", step, entry.name);
        }
    }
    assert_int_equal(count, 11);
}

TEST(the_open_triangle)
{
    open_lesson("triangle");
    assert_int_equal(tally_at(1, GRAPH_BIVARIATE).indirect, 0);
    assert_int_equal(tally_at(2, GRAPH_BIVARIATE).indirect, 1);
    assert_contains(text.bytes, "0.33");
    const double before = value("1", "3");
    enter(3);
    assert_false(session_unsaved(driver->session));
    assert_true(value("1", "3") > 2 * before);
    assert_near(value("1", "3"), value("1", "2") * value("2", "3"), 1e-12);
    enter(4);
    assert_near(partial("1", "3"), 0, 0);
}

TEST(direct_and_indirect_links)
{
    open_lesson("indirect");
    assert_int_equal(tally_at(1, GRAPH_BIVARIATE).found, 0);
    assert_int_equal(enter(2)->graphs[GRAPH_BIVARIATE].metrics.links, 10);
    const Tally tally = tally_at(3, GRAPH_BIVARIATE);
    assert_true(tally.indirect == 1 && tally.missed == 1);
    assert_int_equal(driver_pair(driver, "1", "3").class, CLASS_INDIRECT);
    assert_int_equal(driver_pair(driver, "4", "5").class, CLASS_MISSED);
    assert_false(enter(4)->separable);
}

TEST(the_directed_chain)
{
    open_lesson("chain");
    assert_int_equal(tally_at(2, GRAPH_BIVARIATE).indirect, 2);
    assert_contains(text.bytes, "0.80 × 0.80 = 0.64");
    assert_near(value("1", "4"), 0, 0);
    enter(3);
    assert_contains(text.bytes, "0.80³ = 0.51");
    enter(4);
    assert_near(value("1", "4"), 0.512, 1e-12);
}

TEST(the_ring)
{
    open_lesson("ring");
    assert_true(enter(2)->separable);
    assert_contains(text.bytes, "between 0.67 and 0.82");
    assert_int_equal(tally_at(3, GRAPH_BIVARIATE).indirect, 80);
    assert_contains(text.bytes, "from 0 to 0.50");
}

TEST(equal_weights)
{
    open_lesson("equal");
    const Overview *overview = enter(2);
    const double radius = overview->radius;
    assert_true(overview->separable);
    overview = enter(3);
    assert_near(overview->radius / radius, 1.5, 0.03);
    assert_false(overview->separable);
    assert_true(overview->graphs[GRAPH_BIVARIATE].tally.indirect > 1);
}

TEST(varying_weights)
{
    open_lesson("varying");
    const Tally tally = tally_at(2, GRAPH_BIVARIATE);
    assert_near((double)tally.indirect / 351, 1 / 3.0, 0.04);
    assert_int_equal(tally.missed, tally.indirect);
    const Overview *overview = enter(3);
    const Edge pair = session_selection(driver->session, overview);
    double terms[2], total;
    assert_true(results_orders(&driver->task, session_results(driver->session), pair.a, pair.b, 2,
                               terms, &total));
    assert_near(total, overview->strongest_indirect, 1e-12);
    assert_true(terms[1] > total / 2);
    const Tally best = tally_at(4, GRAPH_BIVARIATE);
    assert_true(best.indirect > 1 && best.missed > 100);
}

TEST(the_false_small_world)
{
    open_lesson("small-world");
    enter(2);
    assert_verdict("truth", "random");
    assert_verdict("bivariate", "small-world");
    enter(3);
    assert_verdict("bivariate", "small-world");
    driver_run(driver, "step order -1");
    assert_verdict("bivariate", "random");
    enter(4);
    json_t *runs = driver_json(driver, "ensemble");
    assert_int_equal(json_array_size(runs), 100);
    for (size_t i = 0; i < 100; i++) {
        json_t *run = json_array_get(runs, i);
        assert_string_equal(string_at(run, "verdict"), "small-world");
        assert_true(number_at(run, "gamma") > 1.7 && number_at(run, "truth_gamma") < 1.5);
        assert_between(number_at(run, "lambda"), 0.95, 1.15);
    }
}

TEST(real_data)
{
    open_lesson("data");
    const Overview *overview = enter(2);
    assert_int_equal(overview->graphs[GRAPH_BIVARIATE].metrics.links, 10);
    assert_int_equal(graph_degree(overview->direct, names_find(overview->names, "algebra")), 3);
    assert_near(reported("given mechanics analysis algebra", "0.partial"), 0, 0.05);
    overview = enter(3);
    assert_true(overview->graphs[GRAPH_BIVARIATE].tally.indirect > 10);
    assert_near(value("RHip", "RAntPHG"), overview->strongest_indirect, 1e-12);
    assert_int_equal(driver_pair(driver, "RHip", "RAntPHG").class, CLASS_INDIRECT);
    assert_true(enter(4)->radius > 1);
    assert_true(reported("given RHip RAntPHG RAmy", "0.partial") < value("RHip", "RAntPHG") / 2);
}

TEST(sample_size)
{
    open_lesson("samples");
    Tally tally = tally_at(2, GRAPH_PARTIAL);
    assert_true(tally.indirect == 0 && tally.missed > tally.found);
    const double few = driver_overview(driver)->settings->samples;
    tally = tally_at(3, GRAPH_PARTIAL);
    assert_true(tally.indirect == 0 && tally.missed == 0);
    assert_near(driver_overview(driver)->settings->samples, 64 * few, 0);
    assert_true(tally_at(3, GRAPH_BIVARIATE).indirect > 1);
    driver_run(driver, "samples off");
    assert_false(driver_overview(driver)->separable);
}

TEST(the_hidden_node)
{
    open_lesson("hidden");
    assert_int_equal(tally_at(1, GRAPH_BIVARIATE).indirect, 6);
    assert_int_equal(tally_at(2, GRAPH_PARTIAL).indirect, 6);
    assert_near(partial("2", "3"), 0.45 * 0.45 / (1 - 0.45 * 0.45), 1e-12);
    assert_int_equal(tally_at(3, GRAPH_PARTIAL).indirect, 6);
}

TEST(three_oscillators)
{
    open_lesson("oscillators");
    for (size_t step = 3; step <= 5; step++) {
        const GraphSummary *graphs = enter(step)->graphs;
        assert_int_equal(graphs[GRAPH_BIVARIATE].tally.indirect, 1);
        assert_int_equal(graphs[GRAPH_PARTIAL].tally.found, 2);
        assert_true(step == 4 || graphs[GRAPH_PARTIAL].tally.indirect == 0);
        assert_true(value("2", "3") > 0.5 && fabs(partial("2", "3")) < value("2", "3") / 3);
    }
}

static const char *write_lesson(const char *lines)
{
    return temporary_file("own.lesson", lines);
}

TEST(text_follows_the_learner_and_a_step_starts_afresh)
{
    open_lesson(write_lesson("\xEF\xBB\xBFtitle Mine\r\n# note\r\nload chain:n=3,w=0.5\r\n"
                             "say It's {value 1 3}, {{ {term 1 1 2}\033\r\nsay γ {gamma truth}\r\n"
                             "ask {nodes}?\r\nload ring:n=9\r\nsay {links}"));
    assert_string_equal(lesson_title(lesson), "Mine");
    assert_int_equal(lesson_steps(lesson), 2);
    driver_run(driver, "alpha 0.2\nseed 7");
    assert_near(enter(1)->settings->level.alpha, 0.05, 0);
    assert_string_equal(text.bytes, "It's 0.33, { 0.29?\nγ undefined");
    assert_string_equal(question.bytes, "3?");
    driver_run(driver, "weight 1 2 0");
    assert_contains(read_step(1, true), "It's 0, ");
    driver_run(driver, "load sample:marks.csv");
    assert_string_equal(read_step(1, false), "It's ?, { ??\nγ ?");
    driver_run(driver, "load ring:n=31");
    assert_contains(read_step(1, false), "γ …");
    enter(2);
    assert_string_equal(text.bytes, "9");
}

TEST(a_faulty_lesson_is_refused_with_its_line)
{
    static const char *const FAULTS[][2] = {
        {"say a\nsave x.lens", "line 2: `save` has no place"},
        {"export matrix x.svg", "line 1: `export` has no place"},
        {"load ring:n=5 --save x.lens", "line 1: `save` has no place"},
        {"summary", "`summary` has no place"},
        {"lode ring:n=5", "unknown command 'lode'"},
        {"say {gama}", "unknown figure {gama}"},
        {"say {value 1}", "takes two nodes"},
        {"say {term}", "needs an order"},
        {"say {gamma", "lacks its closing }"},
        {"ask", "usage: ask TEXT"},
        {"", "no steps"}};
    Task *task = &driver->task;
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++)
        assert_refused(task, lesson_open(task, write_lesson(FAULTS[i][0])), FAULTS[i][1]);
    assert_refused(task, lesson_open(task, "triangel"), "unknown lesson 'triangel'");
    open_lesson(write_lesson("load ring:n=5\nweight 1 2 7"));
    assert_refused(task, lesson_enter(task, lesson, driver->session, 0), "step 1: the weight");
    assert_int_equal(driver_overview(driver)->nodes, 80);
}

TEST(a_plain_script_prints_the_text)
{
    assert_string_equal(driver_run(driver, "load ring:n=80,w=0.49\nsay It's {value 1 2} # all"),
                        "It's 0.82 # all\n");
    const ShellResult result = shell_run("sed -n '/^title/,/^say Yes/p' "
                                         "$ROOT/samples/lessons/README.md >example.lesson\n"
                                         "linklens lesson example.lesson");
    assert_contains(result.out, "Yes: 0.33, though their partial correlation is 0.");
}

#define LESSON_TEST(name) cmocka_unit_test_setup_teardown(name, open_session, close_session)

int main(void)
{
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        return 1;
    const struct CMUnitTest tests[] = {
        LESSON_TEST(every_step_fits_a_small_screen_and_asks_before_the_next),
        LESSON_TEST(the_open_triangle),
        LESSON_TEST(direct_and_indirect_links),
        LESSON_TEST(the_directed_chain),
        LESSON_TEST(the_ring),
        LESSON_TEST(equal_weights),
        LESSON_TEST(varying_weights),
        LESSON_TEST(the_false_small_world),
        LESSON_TEST(real_data),
        LESSON_TEST(sample_size),
        LESSON_TEST(the_hidden_node),
        LESSON_TEST(three_oscillators),
        LESSON_TEST(text_follows_the_learner_and_a_step_starts_afresh),
        LESSON_TEST(a_faulty_lesson_is_refused_with_its_line),
        LESSON_TEST(a_plain_script_prints_the_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
