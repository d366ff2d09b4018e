#include "support/analysis.h"

#include "linklens/base/matrix.h"
#include "linklens/base/pool.h"
#include "linklens/model/generator.h"

#include <stdio.h>

static void *zeroed(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        check_failed("out of memory", __FILE__, __LINE__);
    return memory;
}

static Analysis *begin(uint32_t nodes)
{
    Analysis *analysis = zeroed(1, sizeof *analysis);
    analysis->task = zeroed(1, sizeof(Task));
    analysis->options =
        (EstimateOptions){.shrink = NAN, .rate = 1, .band = {NAN, NAN}, .segment = NAN};
    analysis->test = (TestOptions){.resamples = 200, .seed = 1};
    analysis->level = (Level){.alpha = 0.05, .direct_min = NAN};
    assert_done(analysis->task, names_number(analysis->task, &analysis->names, nodes));
    return analysis;
}

Analysis *analysis_of_table(size_t rows, uint32_t columns)
{
    Analysis *analysis = begin(columns);
    analysis->observations = (Observations){
        .rows = rows, .columns = columns, .values = zeroed(rows * columns, sizeof(double))};
    return analysis;
}

Analysis *analysis_of_matrix(uint32_t nodes, double samples)
{
    Analysis *analysis = begin(nodes);
    analysis->matrix = zeroed((size_t)nodes * nodes, sizeof(double));
    analysis->samples = samples;
    for (size_t a = 0; a < nodes; a++)
        analysis_set_pair(analysis, a, a, 1);
    return analysis;
}

Analysis *analysis_of_model(const char *generator, Dynamics dynamics, size_t samples, uint64_t seed)
{
    Task task = {0};
    Network network;
    assert_done(&task, generator_draw(&task, generator, seed, &network, NULL));
    Analysis *analysis = begin(network.nodes);
    analysis->network = network;
    analysis->test.seed = seed;
    const Simulation simulation = {dynamics, samples, 0.7, seed};
    assert_done(&task, dynamics_simulate(&task, &network, &simulation, &analysis->observations));
    return analysis;
}

Analysis *analysis_of_series(void)
{
    enum { ROWS = 401, COLUMNS = 4 };
    Analysis *analysis = analysis_of_table(ROWS, COLUMNS);
    fixture_read(SCIPY_FIXTURE, "series", "", ROWS * COLUMNS, analysis->observations.values);
    return analysis;
}

static void forget_results(Analysis *analysis)
{
    significance_destroy(analysis->significance);
    analysis->significance = NULL;
    estimate_free(&analysis->estimate);
    notes_free(&analysis->notes);
}

void analysis_destroy(Analysis *analysis)
{
    forget_results(analysis);
    names_free(&analysis->names);
    network_free(&analysis->network);
    free(analysis->observations.values);
    free(analysis->matrix);
    pool_destroy(analysis->task->pool);
    free(analysis->task);
    free(analysis);
}

bool analysis_try(Analysis *analysis)
{
    Task *task = analysis->task;
    Notes *notes = &analysis->notes;
    const Observations *observations = analysis->matrix ? NULL : &analysis->observations;
    forget_results(analysis);
    if (!(observations
              ? estimate_observations(task, observations, &analysis->names, &analysis->options,
                                      &analysis->estimate, notes)
              : estimate_matrix(task, analysis->matrix, analysis->samples, &analysis->names,
                                &analysis->options, &analysis->estimate, notes)))
        return false;
    analysis->significance =
        significance_create(task, &analysis->estimate, observations, &analysis->test, notes);
    return analysis->significance &&
           significance_decide(task, analysis->significance, &analysis->level, &analysis->decision,
                               notes);
}

void analysis_run(Analysis *analysis)
{
    assert_done(analysis->task, analysis_try(analysis));
}

double *analysis_column(const Analysis *analysis, size_t column)
{
    return analysis->observations.values + column * analysis->observations.rows;
}

void analysis_set_pair(const Analysis *analysis, size_t a, size_t b, double correlation)
{
    const size_t n = analysis->names.count;
    analysis->matrix[a * n + b] = analysis->matrix[b * n + a] = correlation;
}

double analysis_p(const Analysis *analysis, uint32_t a, uint32_t b)
{
    return significance_pair(analysis->significance, a, b).p;
}

bool analysis_noted(const Analysis *analysis, const char *part)
{
    for (size_t at = 0; at < analysis->notes.count; at++)
        if (strstr(analysis->notes.items[at], part))
            return true;
    return false;
}

void fixture_read(const char *path, const char *name, const char *suffix, size_t count,
                  double *values)
{
    char key[64], *line = NULL;
    size_t capacity = 0, found = 0;
    const size_t length = (size_t)snprintf(key, sizeof key, "%s%s ", name, suffix);
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    while (!found && getline(&line, &capacity, file) > 0)
        for (char *next = line + length; strncmp(line, key, length) == 0 && *next != '\n';
             found++) {
            assert_true(found < count);
            values[found] = strtod(next, &next);
        }
    free(line);
    fclose(file);
    assert_int_equal(found, count);
}

double fixture_number(const char *path, const char *name, const char *suffix)
{
    double value = NAN;
    fixture_read(path, name, suffix, 1, &value);
    return value;
}

void assert_pairs_equal_fixture(const double *matrix, size_t n, const char *path, const char *name,
                                const char *suffix, double tolerance)
{
    double *expected = zeroed(pair_count(n), sizeof *expected);
    fixture_read(path, name, suffix, pair_count(n), expected);
    for (size_t a = 0; a < n; a++)
        for (size_t b = a + 1; b < n; b++) {
            assert_near(matrix[a * n + b], expected[pair_index(n, a, b)], tolerance);
            assert_near(matrix[b * n + a], matrix[a * n + b], 0);
        }
    free(expected);
}
