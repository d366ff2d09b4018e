/* Plain settings, stepping them, and the settings of the session itself. */
#include "linklens/app/field.h"
#include "linklens/app/handlers.h"
#include "linklens/app/stages.h"
#include "linklens/base/pool.h"

#include <string.h>

enum { LAST_ORDER_STEP = 12, FIRST_SAMPLES = 256, PLAIN_BAND_BINS = 128 };

static bool sets(const Command *command, size_t offset)
{
    return command->field->offset == offset;
}

static bool asks_for_series(const Command *command, const Settings *settings)
{
    return (sets(command, offsetof(Settings, estimate.measure)) &&
            settings->estimate.measure != MEASURE_CORRELATION) ||
           (sets(command, offsetof(Settings, test)) &&
            (settings->test == TEST_SURROGATE || settings->test == TEST_BOOTSTRAP)) ||
           (sets(command, offsetof(Settings, null_model)) && settings->null_model == NULL_PIPELINE);
}

/* What-if edits were made on one estimate, so they go when an inference setting changes. */
bool run_setting(const Call *call)
{
    static const char *const ZERO[] = {"0"};
    const Command *command = call->command;
    Scene *draft = call->draft;
    const bool no_shrinkage =
        sets(command, offsetof(Settings, estimate.shrink)) && strcmp(call->words[0], "off") == 0;
    if (!field_parse(call->task, command, no_shrinkage ? ZERO : call->words, call->count,
                     &draft->settings))
        return false;
    if (!scene_is_model(draft) &&
        (command->group == GROUP_INFERENCE || sets(command, offsetof(Settings, samples))))
        edits_clear(&draft->edits);
    call->session->needs_series |= asks_for_series(command, &draft->settings);
    return true;
}

static bool set_numbers(const Call *call, const char *name, const double *values, size_t count)
{
    char digits[2][TEXT_NUMBER_SIZE];
    const char *words[2] = {digits[0], digits[1]};
    for (size_t i = 0; i < count; i++)
        snprintf(digits[i], sizeof digits[i], "%.15g", values[i]);
    return call_forward(call, command_find(name), words, count);
}

/* The keys go round: exact, 1, 2, ... and exact again. */
static bool step_order(const Call *call, double steps)
{
    double *order = &call->draft->settings.order;
    const double places = fmax(LAST_ORDER_STEP, isnan(*order) ? 0 : *order) + 1;
    const double place = fmod(fmod((isnan(*order) ? 0 : *order) + steps, places) + places, places);
    *order = place == 0 ? NAN : place;
    return true;
}

static bool step_samples(const Call *call, double steps)
{
    const Scene *draft = call->draft;
    const double present =
        isnan(draft->settings.samples) ? draft->source->data.samples : draft->settings.samples;
    const double samples = isnan(present) ? FIRST_SAMPLES : round(present * exp2(steps));
    return set_numbers(call, "samples", &samples, 1);
}

static bool step_seed(const Call *call, double steps)
{
    const double seed = call->draft->settings.seed + steps;
    return set_numbers(call, "seed", &seed, 1);
}

/* Moves each end of the band by so many bins, as far as there is room. */
static bool move_band(const Call *call, double low_steps, double high_steps)
{
    Results *results = call_results(call);
    if (!results_need(call->task, results, STAGE_ESTIMATE))
        return false;
    const EstimateOptions *used = &results->estimate.options;
    if (used->measure != MEASURE_COHERENCE && used->measure != MEASURE_PHASE)
        return TASK_FAIL(call->task, "the band belongs to --measure coherence or phase");
    const double bin = used->rate / (isnan(used->segment) ? PLAIN_BAND_BINS : used->segment);
    const double nyquist = used->rate / 2;
    const double low = isnan(used->band[0]) ? bin : used->band[0];
    const double high = isnan(used->band[1]) ? nyquist - bin : used->band[1];
    const double band[2] = {fmax(0, low + low_steps * bin), fmin(nyquist, high + high_steps * bin)};
    const bool narrowed = band[1] - band[0] < high - low - bin / 2;
    if (band[0] > band[1] + bin / 2 || (low_steps == high_steps && narrowed))
        return TASK_FAIL(call->task, "the band is at its limit: it must lie from 0 to %g Hz%s",
                         nyquist,
                         low_steps == high_steps ? "; narrow it first" : " and hold a frequency");
    return set_numbers(call, "band", (const double[]){fmin(band[0], band[1]), band[1]}, 2);
}

static bool step_band(const Call *call, double steps)
{
    return move_band(call, steps, steps);
}

static bool step_band_width(const Call *call, double steps)
{
    return move_band(call, -steps, steps);
}

bool run_step(const Call *call)
{
    static bool (*const STEPPERS[])(const Call *, double) = {
        step_threshold, step_strength, step_order,     step_samples,
        step_seed,      step_band,     step_band_width}; /* in the order of the command's choices */
    int choice;
    double steps = 0;
    return field_parse_choice(call->task, "WHAT", call->command->choices, call->words[0],
                              &choice) &&
           call_whole(call, 1, "STEPS", -1e6, 1e6, &steps) &&
           (steps == 0 || STEPPERS[choice](call, steps));
}

bool run_format(const Call *call)
{
    int choice;
    if (!field_parse_choice(call->task, "format", FORMAT_NAMES, call->words[0], &choice))
        return false;
    call->session->format = (Format)choice;
    return true;
}

bool run_threads(const Call *call)
{
    static const Field RANGE = {FIELD_WHOLE, 0, 1, POOL_MAX_LANES};
    double *threads = &call->session->threads;
    if (!field_parse_number(call->task, "threads", &RANGE, "auto", call->words[0], threads))
        return false;
    pool_resize(call->task->pool, isnan(*threads) ? 0 : (unsigned)*threads);
    return true;
}

bool run_select(const Call *call)
{
    const Overview *overview = call_overview(call);
    Edge pair;
    if (!overview || !call_pair(call, overview, &pair))
        return false;
    session_select(call->session, overview, pair.a, pair.b);
    return true;
}

bool run_show(const Call *call)
{
    Showing showing = {.version = call->session->showing.version + 1};
    unsigned listed = 0;
    for (size_t i = 0; i < call->count; i++) {
        int pane;
        if (!field_parse_choice(call->task, "a pane", PANE_NAMES, call->words[i], &pane))
            return false;
        if (!(listed >> pane & 1))
            showing.panes[showing.count++] = (PaneId)pane;
        listed |= 1U << pane;
    }
    call->session->showing = showing;
    return true;
}
