/* The reports that run over thresholds, seeds or time. */
#include "linklens/app/field.h"
#include "linklens/app/handlers.h"
#include "linklens/app/stages.h"
#include "linklens/base/memory.h"

enum { VERDICT_WIDTH = 11, MOST_STEPS = 10000 };

static void write_judgement(Records *records, const SmallWorld *judged)
{
    records_number(records, judged->gamma);
    records_number(records, judged->lambda);
    records_text(records, VERDICT_NAMES[judged->verdict]);
}

static bool write_sweep(const Call *call, const SweepStep *steps, size_t count)
{
    static const Column COLUMNS[] = {
        {"threshold", CELL_REAL, 0},     {"links", CELL_INTEGER, 0},
        {"density", CELL_REAL, 0},       {"found", CELL_INTEGER, 0},
        {"indirect", CELL_INTEGER, 0},   {"missed", CELL_INTEGER, 0},
        {"components", CELL_INTEGER, 0}, {"clustering", CELL_REAL, 0},
        {"path_length", CELL_REAL, 0},   {"gamma", CELL_REAL, 0},
        {"lambda", CELL_REAL, 0},        {"verdict", CELL_TEXT, VERDICT_WIDTH}};
    Records *records = call_records(call, COLUMNS, COUNT_OF(COLUMNS));
    for (const SweepStep *step = steps; records && step < steps + count; step++) {
        const double numbers[] = {
            step->threshold,           (double)step->metrics.links,  step->density,
            (double)step->tally.found, (double)step->tally.indirect, (double)step->tally.missed,
            step->metrics.components,  step->metrics.clustering,     step->metrics.path_length};
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            records_number(records, numbers[i]);
        write_judgement(records, &step->judged);
    }
    return records && records_close(call->task, records);
}

bool report_sweep(const Call *call)
{
    static const Field DENSITY = {FIELD_CLOSED, 0, 0, 1};
    double count = SWEEP_STEPS, density = NAN;
    if (!call_whole(call, 0, "STEPS", 1, MOST_STEPS, &count) ||
        (call->count > 1 &&
         !field_parse_number(call->task, "DENSITY", &DENSITY, NULL, call->words[1], &density)) ||
        !call_overview(call))
        return false;
    SweepStep *steps = memory_zeroed(call->task, (size_t)count, sizeof *steps);
    const bool ok =
        steps &&
        results_sweep(call->task, call->session->results, (size_t)count, density, true, steps) &&
        write_sweep(call, steps, (size_t)count);
    free(steps);
    return ok;
}

static bool write_ensemble(const Call *call, const EnsembleRun *runs, size_t count)
{
    static const Column COLUMNS[] = {{"run", CELL_INTEGER, 0},
                                     {"seed", CELL_INTEGER, 0},
                                     {"indirect", CELL_INTEGER, 0},
                                     {"gamma", CELL_REAL, 0},
                                     {"lambda", CELL_REAL, 0},
                                     {"verdict", CELL_TEXT, VERDICT_WIDTH},
                                     {"truth_gamma", CELL_REAL, 0},
                                     {"truth_lambda", CELL_REAL, 0},
                                     {"truth_verdict", CELL_TEXT, VERDICT_WIDTH}};
    Records *records = call_records(call, COLUMNS, COUNT_OF(COLUMNS));
    size_t seeming = 0, truly = 0;
    for (size_t i = 0; records && i < count; i++) {
        records_number(records, (double)(i + 1));
        records_number(records, (double)runs[i].seed);
        records_number(records, (double)runs[i].indirect);
        write_judgement(records, &runs[i].bivariate);
        write_judgement(records, &runs[i].truth);
        seeming += runs[i].bivariate.verdict == VERDICT_SMALL_WORLD;
        truly += runs[i].truth.verdict == VERDICT_SMALL_WORLD;
    }
    if (!records || !records_close(call->task, records))
        return false;
    if (call->session->format == FORMAT_TEXT)
        fprintf(call->out, "small-world: %zu of %zu thresholded networks, %zu of the true ones\n",
                seeming, count, truly);
    return true;
}

bool report_ensemble(const Call *call)
{
    const size_t count = (size_t)call->draft->settings.runs;
    EnsembleRun *runs = memory_zeroed(call->task, count, sizeof *runs);
    const bool ok = runs && call_overview(call) &&
                    results_ensemble(call->task, call->session->results, 0, count, runs) &&
                    write_ensemble(call, runs, count);
    free(runs);
    return ok;
}

bool report_simulate(const Call *call)
{
    Results *results = call_results(call);
    if (!results_need(call->task, results, STAGE_SERIES))
        return false;
    const Observations *series = results->observations;
    if (!series)
        return TASK_FAIL(call->task, "there are no observations%s",
                         scene_is_model(call->draft) ? "; draw some with --samples"
                                                     : " in a matrix");
    Column *columns = memory_zeroed(call->task, series->columns, sizeof *columns);
    for (uint32_t node = 0; columns && node < series->columns; node++)
        columns[node] = (Column){results->names->items[node], CELL_REAL, 0};
    Records *records = columns ? call_records(call, columns, series->columns) : NULL;
    for (size_t row = 0; records && row < series->rows && !ferror(call->out); row++)
        for (size_t node = 0; node < series->columns; node++)
            records_number(records, series->values[node * series->rows + row]);
    const bool ok = records && records_close(call->task, records);
    free(columns);
    return ok;
}
