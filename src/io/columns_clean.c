#include "linklens/io/columns.h"

#include "linklens/base/memory.h"
#include "linklens/base/pool.h"
#include "linklens/io/prepare.h"

#include <math.h>
#include <string.h>

enum { LEAST_ROWS = 3, QUARTILE_SAMPLE = 101, COSTLIEST = 3, MATRICES_NEEDED = 3 };

static const double CONSTANT = 1e-12;   /* of a column's size */
static const double GROSS_OUTLIER = 15; /* interquartile ranges from the median */

typedef struct {
    size_t column, present;
    double least, most, sum;
    uint64_t hash;
    Obstacle obstacle;
} Profile;

typedef struct {
    const Reading *reading;
    Grid *grid;
    Choice *choices;
    size_t origin;
    Recipe recipe;
    size_t top, end;   /* the rows in use */
    Profile *profiles; /* of the columns in use */
    size_t count;
} Cleaning;

static const char *name_of(const Cleaning *cleaning, const Profile *profile)
{
    return cleaning->reading->dataset->names.items[profile->column];
}

static double *values_of(const Cleaning *cleaning, const Profile *profile)
{
    return grid_column(cleaning->grid, profile->column);
}

static void profile_column(void *context, size_t item, __attribute__((unused)) unsigned lane)
{
    const Cleaning *cleaning = context;
    Profile profile = {cleaning->profiles[item].column, .least = INFINITY, .most = -INFINITY};
    const double *values = values_of(cleaning, &profile);
    for (size_t row = cleaning->top; row < cleaning->end; row++) {
        const double value = values[row] + 0.0; /* makes -0 hash as 0 */
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        if (isnan(value))
            continue;
        profile.present++;
        profile.sum += value;
        profile.least = value < profile.least ? value : profile.least;
        profile.most = value > profile.most ? value : profile.most;
        bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15 + row;
        profile.hash += (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9;
    }
    cleaning->profiles[item] = profile;
}

static bool profile_all(Cleaning *cleaning)
{
    pool_run(cleaning->reading->task->pool, cleaning->count, profile_column, cleaning);
    return task_progress(cleaning->reading->task, "reading", -1);
}

/* A last row without a label that holds the sum of every column. */
static bool drop_totals(Cleaning *cleaning)
{
    size_t varying = 0;
    for (size_t i = 0; i < cleaning->count; i++) {
        const Profile *profile = &cleaning->profiles[i];
        const double last = values_of(cleaning, profile)[cleaning->end - 1];
        if (isnan(last))
            continue;
        if (fabs(profile->sum - 2 * last) > 1e-4 * fmax(fabs(profile->least), fabs(profile->most)))
            return true;
        varying += last != 0;
    }
    if (varying < 2 || cleaning->end <= LEAST_ROWS + 1)
        return true;
    cleaning->end--;
    return READING_NOTE(cleaning->reading,
                        "left out the last row, which holds the columns' totals") &&
           profile_all(cleaning);
}

static void prepare_one(void *context, size_t item, __attribute__((unused)) unsigned lane)
{
    const Cleaning *cleaning = context;
    Profile *profile = &cleaning->profiles[item];
    Task *task = cleaning->reading->task;
    if (task_progress(task, "preparing", (double)item / (double)cleaning->count))
        prepare_column(task, &cleaning->recipe, values_of(cleaning, profile), cleaning->end,
                       &profile->obstacle);
}

static bool prepare_all(Cleaning *cleaning)
{
    const Reading *reading = cleaning->reading;
    if (cleaning->recipe.count == 0)
        return true;
    pool_run(reading->task->pool, cleaning->count, prepare_one, cleaning);
    for (size_t i = 0; i < cleaning->count; i++) {
        const Profile *profile = &cleaning->profiles[i];
        const Obstacle *obstacle = &profile->obstacle;
        if (!obstacle->found)
            continue;
        char place[PLACE_SIZE];
        const bool turned = reading->settings.transpose;
        grid_place(reading, cleaning->grid, turned ? profile->column : obstacle->row,
                   turned ? cleaning->origin + obstacle->row : profile->column, place);
        return TASK_FAIL(
            reading->task, "%s: --prepare %s cannot take the value %g of %.60s%s", place,
            STEP_NAMES[obstacle->step], obstacle->value, name_of(cleaning, profile),
            obstacle->step == STEP_LOG ? "; it needs values above 0, which ranks does not" : "");
    }
    cleaning->top = cleaning->recipe.rows_lost;
    return profile_all(cleaning);
}

static int compare_hashes(const void *one, const void *other)
{
    const Profile *a = one, *b = other;
    return a->hash != b->hash ? (a->hash > b->hash) - (a->hash < b->hash)
                              : (a->column > b->column) - (a->column < b->column);
}

static int compare_columns(const void *one, const void *other)
{
    const Profile *a = one, *b = other;
    return (a->column > b->column) - (a->column < b->column);
}

static bool is_copy(const Cleaning *cleaning, const Profile *one, const Profile *other)
{
    const double *a = values_of(cleaning, one), *b = values_of(cleaning, other);
    bool same = one->hash == other->hash;
    for (size_t row = cleaning->top; same && row < cleaning->end; row++)
        same = a[row] == b[row] || (isnan(a[row]) && isnan(b[row]));
    return same;
}

static bool drop_uninformative(Cleaning *cleaning)
{
    const Reading *reading = cleaning->reading;
    Profile *profiles = cleaning->profiles;
    qsort(profiles, cleaning->count, sizeof *profiles, compare_hashes);
    for (size_t i = 1; i < cleaning->count; i++)
        if (is_copy(cleaning, &profiles[i - 1], &profiles[i]))
            cleaning->choices[profiles[i].column] = CHOICE_DROPPED;
    qsort(profiles, cleaning->count, sizeof *profiles, compare_columns);
    Mentions empty = {0}, constant = {0}, copies = {0};
    size_t kept = 0;
    for (size_t i = 0; i < cleaning->count; i++) {
        const Profile profile = profiles[i];
        Choice *choice = &cleaning->choices[profile.column];
        const bool varies =
            profile.most - profile.least > CONSTANT * fmax(fabs(profile.least), fabs(profile.most));
        if (varies && *choice != CHOICE_DROPPED) {
            profiles[kept++] = profile;
            continue;
        }
        mentions_add(profile.present == 0 ? &empty
                     : varies             ? &copies
                                          : &constant,
                     name_of(cleaning, &profile));
        *choice = CHOICE_DROPPED;
    }
    cleaning->count = kept;
    mentions_note(reading, &empty, "left out as empty", "");
    mentions_note(reading, &constant, "left out as constant", "");
    mentions_note(reading, &copies, "left out as copies of earlier columns", "");
    return task_alive(reading->task) &&
           (kept >= 2 || TASK_FAIL(reading->task,
                                   "at least two columns of numbers that vary are needed, and "
                                   "there %s; check --separator, --decimal and --transpose",
                                   kept ? "is one" : "are none"));
}

static void name_costliest(const Cleaning *cleaning, Text *list)
{
    const Profile *named[COSTLIEST] = {0};
    const size_t rows = cleaning->end - cleaning->top;
    for (size_t i = 0; i < cleaning->count; i++) {
        const Profile *profile = &cleaning->profiles[i];
        for (size_t place = 0; profile && profile->present < rows && place < COSTLIEST; place++)
            if (!named[place] || profile->present < named[place]->present) {
                const Profile *displaced = named[place];
                named[place] = profile;
                profile = displaced;
            }
    }
    for (size_t place = 0; place < COSTLIEST && named[place]; place++)
        text_format(list, "%s%.60s (%zu)", place ? ", " : "", name_of(cleaning, named[place]),
                    rows - named[place]->present);
}

/* Keeps the rows with at least `needed` values, and counts those dropped between them. */
static bool keep_rows(Cleaning *cleaning, size_t needed)
{
    uint32_t *counts = memory_zeroed(cleaning->reading->task, cleaning->end, sizeof *counts);
    if (!counts)
        return false;
    for (size_t i = 0; i < cleaning->count; i++) {
        const double *values = values_of(cleaning, &cleaning->profiles[i]);
        for (size_t row = cleaning->top; row < cleaning->end; row++)
            counts[row] += isnan(values[row]) == 0;
    }
    size_t kept = 0, first = 0, last = 0;
    for (size_t row = cleaning->top; row < cleaning->end; row++)
        if (counts[row] >= needed) {
            first = kept++ ? first : row;
            last = row;
        }
    for (size_t i = 0; i < cleaning->count; i++) {
        double *values = values_of(cleaning, &cleaning->profiles[i]), *next = values;
        for (size_t row = cleaning->top; row < cleaning->end; row++)
            if (counts[row] >= needed)
                *next++ = values[row];
    }
    free(counts);
    cleaning->reading->dataset->observations.gaps += kept ? last + 1 - first - kept : 0;
    cleaning->top = 0;
    cleaning->end = kept;
    return true;
}

static bool is_complete(const Cleaning *cleaning)
{
    for (size_t i = 0; i < cleaning->count; i++)
        if (cleaning->profiles[i].present < cleaning->end - cleaning->top)
            return false;
    return true;
}

static bool handle_missing(Cleaning *cleaning)
{
    const Reading *reading = cleaning->reading;
    const bool pairwise = reading->settings.pairwise;
    const size_t rows = cleaning->end - cleaning->top;
    if (is_complete(cleaning))
        return true;
    Text costliest = {0};
    name_costliest(cleaning, &costliest);
    bool ok = text_complete(reading->task, &costliest) &&
              keep_rows(cleaning, pairwise ? 1 : cleaning->count);
    if (ok && cleaning->end < LEAST_ROWS)
        ok = TASK_FAIL(reading->task,
                       "only %zu of %zu rows are complete, and %d are needed; most values are "
                       "missing in %s; try --drop or --missing pairwise",
                       cleaning->end, rows, LEAST_ROWS, costliest.bytes);
    else if (ok && pairwise)
        ok = READING_NOTE(
            reading,
            "each pair is correlated on the rows that it has; most values are missing in %s",
            costliest.bytes);
    else if (ok)
        ok = READING_NOTE(
            reading, "dropped %zu of %zu rows for missing values, most in %s (--missing, --drop)",
            rows - cleaning->end, rows, costliest.bytes);
    text_free(&costliest);
    return ok && profile_all(cleaning) && drop_uninformative(cleaning);
}

static int compare_values(const void *one, const void *other)
{
    const double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

/* The quartiles come from evenly spaced rows. NAN if there is no such value. */
static double gross_outlier(const Cleaning *cleaning, const Profile *profile)
{
    double sample[QUARTILE_SAMPLE];
    const double *values = values_of(cleaning, profile);
    const size_t stride = (cleaning->end - cleaning->top - 1) / QUARTILE_SAMPLE + 1;
    size_t count = 0;
    for (size_t row = cleaning->top; row < cleaning->end; row += stride)
        if (!isnan(values[row]))
            sample[count++] = values[row];
    if (count < 8)
        return NAN;
    qsort(sample, count, sizeof *sample, compare_values);
    const double median = sample[count / 2], range = sample[3 * count / 4] - sample[count / 4];
    const double farthest =
        profile->most - median > median - profile->least ? profile->most : profile->least;
    return range > 0 && fabs(farthest - median) > GROSS_OUTLIER * range ? farthest : NAN;
}

static bool note_outliers(const Cleaning *cleaning)
{
    Mentions outliers = {0};
    for (size_t i = 0; i < cleaning->count; i++) {
        const double value = gross_outlier(cleaning, &cleaning->profiles[i]);
        char mention[80];
        snprintf(mention, sizeof mention, "%g in %.50s", value,
                 name_of(cleaning, &cleaning->profiles[i]));
        if (!isnan(value))
            mentions_add(&outliers, mention);
    }
    return mentions_note(cleaning->reading, &outliers,
                         "kept gross outliers, which can dominate a correlation",
                         " (--prepare ranks tames them)");
}

static bool hand_over(Cleaning *cleaning)
{
    const Reading *reading = cleaning->reading;
    Observations *observations = &reading->dataset->observations;
    const size_t rows = cleaning->end - cleaning->top;
    double *values = cleaning->grid->values;
    for (size_t i = 0; i < cleaning->count; i++) {
        const double *column = values_of(cleaning, &cleaning->profiles[i]) + cleaning->top;
        if (column != values + i * rows)
            memmove(values + i * rows, column, rows * sizeof *values);
    }
    const size_t used = rows * cleaning->count;
    double *smaller = used > 0 && 4 * used < 3 * cleaning->grid->rows * cleaning->grid->columns
                          ? realloc(values, used * sizeof *values)
                          : NULL;
    *observations =
        (Observations){rows, (uint32_t)cleaning->count, smaller ? smaller : values,
                       !is_complete(cleaning), observations->gaps + cleaning->grid->empty_rows};
    cleaning->grid->values = NULL;
    reading->dataset->kind = KIND_OBSERVATIONS;
    return choice_keep_names(reading->task, cleaning->choices, &reading->dataset->names) &&
           (reading->settings.has_kind ||
            READING_NOTE(reading, "read as %zu observations of %zu variables (--as, --transpose)",
                         rows, cleaning->count));
}

bool columns_clean(const Reading *reading, Grid *grid, Choice *choices, size_t origin)
{
    Task *task = reading->task;
    Cleaning cleaning = {reading, grid, .origin = origin, .end = grid->rows};
    cleaning.choices = choices;
    if (!prepare_parse(task, reading->settings.prepare, &cleaning.recipe))
        return false;
    const size_t needed = LEAST_ROWS + cleaning.recipe.rows_lost;
    if (grid->rows < needed)
        return TASK_FAIL(task, "at least %zu rows of observations are needed, and there %s %zu",
                         needed, grid->rows == 1 ? "is" : "are", grid->rows);
    cleaning.profiles = memory_zeroed(task, grid->columns, sizeof *cleaning.profiles);
    if (!cleaning.profiles)
        return false;
    for (size_t column = 0; column < grid->columns; column++)
        if (choices[column] != CHOICE_DROPPED)
            cleaning.profiles[cleaning.count++].column = column;
    const bool ok = profile_all(&cleaning) && (cleaning.end <= needed || drop_totals(&cleaning)) &&
                    prepare_all(&cleaning) && drop_uninformative(&cleaning) &&
                    handle_missing(&cleaning) &&
                    memory_fits_nodes(task, (double)cleaning.count, MATRICES_NEEDED) &&
                    note_outliers(&cleaning) && hand_over(&cleaning);
    free(cleaning.profiles);
    return ok;
}
