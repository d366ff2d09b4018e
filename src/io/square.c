#include "linklens/io/square.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/io/choice.h"
#include "linklens/io/links.h"

#include <math.h>

enum { TILE = 32 };

static const char *name_of(const Reading *reading, size_t node)
{
    return reading->dataset->names.items[node];
}

/* One triangle is missing or all zeros, so that the other holds everything. */
static bool is_half(const Square *square)
{
    const Balance *balance = &square->balance;
    return (balance->nonzero[0] == 0) != (balance->nonzero[1] == 0) ||
           (balance->valued[0] == 0) != (balance->valued[1] == 0);
}

static bool symmetrise(const Reading *reading, Square *square)
{
    static const char *const ANSWERS[] = {"as network", "as observations", NULL};
    const Balance *balance = &square->balance;
    const size_t n = square->n, a = balance->worst[0], b = balance->worst[1];
    double *values = square->values;
    const bool half = is_half(square), lower = balance->nonzero[1] + balance->valued[1] >
                                               balance->nonzero[0] + balance->valued[0];
    if (!half && balance->worst_gap > SYMMETRY_TOLERANCE)
        return reading_ask(reading, ANSWERS,
                           "the matrix is not symmetric: row %.60s, column %.60s holds %g, but row "
                           "%.60s, column %.60s holds %g",
                           name_of(reading, a), name_of(reading, b), values[b * n + a],
                           name_of(reading, b), name_of(reading, a), values[a * n + b]);
    if (balance->worst_gap == 0)
        return true;
    for (size_t first = 0; first < n; first += TILE)
        for (size_t j = first; j < n; j++)
            for (size_t i = first; i < first + TILE && i < j; i++) {
                double *above = &values[j * n + i], *below = &values[i * n + j];
                *above = *below = !half ? *above / 2 + *below / 2 : lower ? *below : *above;
            }
    if (half)
        return READING_NOTE(reading, "filled the matrix from its %s triangle",
                            lower ? "lower" : "upper");
    return balance->worst_gap < 1e-9 ||
           READING_NOTE(reading, "averaged the two triangles, which differ by up to %.2g",
                        balance->worst_gap);
}

static bool read_links(const Reading *reading, const Square *square, bool symmetric)
{
    const size_t n = square->n;
    const bool reversed = reading->settings.transpose;
    for (uint32_t column = 0; column < n; column++) {
        if (!task_progress(reading->task, "reading", -1))
            return false;
        for (uint32_t row = symmetric ? column : 0; row < n; row++) {
            const double weight = square->values[column * n + row];
            if (fabs(weight) > 0 &&
                !links_add(reading, reversed ? column : row, reversed ? row : column, weight))
                return false;
        }
    }
    const bool halved = is_half(square) && !reading->settings.directed;
    return links_finish(reading, symmetric || halved ? DIRECTIONS_NONE : DIRECTIONS_GIVEN);
}

/* Counts over the nodes that have any value other than 0: a constant variable leaves none. */
typedef struct {
    size_t nodes, ones, zeros, absent, positive;
    size_t entries, zero_entries, unit_entries;
} Census;

static bool is_void(const Square *square, size_t node)
{
    for (size_t i = 0; i < square->n; i++) {
        const double value = square->values[node * square->n + i];
        if (i != node && !isnan(value) &&
            (value != 0 || square->values[node * square->n + node] != 0))
            return false;
    }
    return true;
}

static Census take_census(const Square *square)
{
    const size_t n = square->n;
    Census census = {.entries = n * (n - 1)};
    for (size_t i = 0; i < n; i++) {
        const double *row = &square->values[i * n];
        for (size_t j = 0; j < n; j++) {
            census.zero_entries += j != i && row[j] == 0;
            census.unit_entries += j != i && row[j] == 1;
        }
        if (is_void(square, i))
            continue;
        census.nodes++;
        census.ones += fabs(row[i] - 1) <= CORRELATION_ROUNDING;
        census.zeros += row[i] == 0;
        census.absent += isnan(row[i]) != 0;
        census.positive += row[i] > 0;
    }
    return census;
}

static bool judge_kind(const Reading *reading, Square *square)
{
    static const char *const ANSWERS[] = {"as correlation", "as partial", "as network", NULL};
    const Census census = take_census(square);
    const bool sparse = 4 * census.zero_entries >= census.entries;
    const bool beyond = square->balance.largest > 1 + CORRELATION_ROUNDING;
    const bool binary =
        census.unit_entries && census.unit_entries + census.zero_entries == census.entries;
    const char *reason = "its diagonal is 1";
    square->kind = KIND_CORRELATION;
    if ((census.zeros == census.nodes && (sparse || beyond || binary)) ||
        (census.zeros && sparse) || (census.absent == census.nodes && (beyond || binary))) {
        square->kind = KIND_NETWORK;
        reason = sparse ? "many of its entries are 0" : "its entries cannot be correlations";
    } else if (census.absent && census.absent + census.ones == census.nodes) {
        reason = census.ones ? reason : "it has no diagonal";
    } else if (census.positive == census.nodes && census.ones < census.nodes) {
        square->kind = KIND_COVARIANCE;
        reason = "its diagonal is positive but not 1";
    } else if (census.ones < census.nodes || binary) {
        return reading_ask(reading, ANSWERS,
                           "a symmetric matrix %s may hold correlations, partial correlations or "
                           "the weights of links",
                           binary                         ? "of zeros and ones"
                           : census.zeros == census.nodes ? "with a zero diagonal"
                                                          : "with such a diagonal");
    }
    return READING_NOTE(reading, "read as %s matrix, since %s (--as)",
                        square->kind == KIND_NETWORK      ? "a network's"
                        : square->kind == KIND_COVARIANCE ? "a covariance"
                                                          : "a correlation",
                        reason);
}

static bool keep_chosen(const Reading *reading, Square *square, const Choice *choices)
{
    const size_t n = square->n;
    size_t kept = 0;
    for (size_t i = 0; i < n; i++)
        kept += choices[i] != CHOICE_DROPPED;
    if (kept < 2)
        return TASK_FAIL(reading->task, "fewer than two variables of the matrix are left");
    if (kept == n)
        return true;
    double *next = square->values;
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; choices[i] != CHOICE_DROPPED && j < n; j++)
            if (choices[j] != CHOICE_DROPPED)
                *next++ = square->values[i * n + j];
    square->n = kept;
    return choice_keep_names(reading->task, choices, &reading->dataset->names);
}

/* Applies --columns and --drop, and leaves out what a constant variable leaves behind. */
static bool choose_nodes(const Reading *reading, Square *square)
{
    Choice *choices = choice_make(reading, &reading->dataset->names);
    if (!choices)
        return false;
    Mentions voids = {0};
    for (size_t i = 0; i < square->n; i++)
        if (choices[i] != CHOICE_DROPPED && is_void(square, i) &&
            (square->kind == KIND_COVARIANCE || isnan(square->values[i * square->n + (i == 0)]))) {
            choices[i] = CHOICE_DROPPED;
            mentions_add(&voids, name_of(reading, i));
        }
    const bool ok = mentions_note(reading, &voids, "left out, having no values", "") &&
                    keep_chosen(reading, square, choices);
    free(choices);
    return ok;
}

/* Divides entry (i, j) by sqrt(entry (i, i) * entry (j, j)). */
static bool standardise(const Reading *reading, Square *square)
{
    const size_t n = square->n;
    double *values = square->values;
    double *scales = memory_zeroed(reading->task, n, sizeof *scales);
    bool ok = scales;
    for (size_t i = 0; ok && i < n; i++) {
        scales[i] = 1 / sqrt(values[i * n + i]);
        ok = values[i * n + i] > 0 ||
             TASK_FAIL(reading->task,
                       "a %s matrix has a positive diagonal, but that of %.60s is %g (--as)",
                       KIND_NAMES[square->kind], name_of(reading, i), values[i * n + i]);
    }
    for (size_t i = 0; ok && i < n; i++)
        for (size_t j = i; j < n; j++)
            values[i * n + j] = i == j ? 1 : values[i * n + j] * scales[i] * scales[j];
    if (ok)
        matrix_mirror(n, values);
    free(scales);
    return ok;
}

/* Sets the diagonal to 1, and refuses an entry that is missing or beyond 1. */
static bool check_range(const Reading *reading, Square *square)
{
    const size_t n = square->n;
    const char *what = square->kind >= KIND_PARTIAL ? "partial correlation" : "correlation";
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++) {
            double *value = &square->values[i * n + j];
            if (i == j || (fabs(*value) > 1 && fabs(*value) <= 1 + CORRELATION_ROUNDING))
                *value = i == j ? 1 : copysign(1, *value);
            if (isnan(*value))
                return TASK_FAIL(reading->task,
                                 "the entry of %.60s and %.60s is missing; fill it in, leave one "
                                 "of them out with --drop, or say --as network",
                                 name_of(reading, i), name_of(reading, j));
            if (fabs(*value) > 1)
                return TASK_FAIL(reading->task,
                                 "the matrix gives %.60s and %.60s a %s of %.4g, outside -1 to 1; "
                                 "correct it or, for the weights of links, say --as network",
                                 name_of(reading, i), name_of(reading, j), what,
                                 square->kind == KIND_PRECISION ? -*value : *value);
        }
    return true;
}

/* The correlations are the standardised inverse of the precision matrix, which is I - R. */
static bool invert(const Reading *reading, Square *square)
{
    const size_t n = square->n;
    for (size_t i = 0; square->kind == KIND_PARTIAL && i < n; i++)
        for (size_t j = i + 1; j < n; j++)
            square->values[i * n + j] *= -1;
    if (!task_progress(reading->task, "solving", -1))
        return false;
    if (!matrix_invert(reading->task, n, square->values))
        return TASK_FAIL(reading->task,
                         "no data can have all of these partial correlations at once: together "
                         "they are too strong, as can happen after rounding or thresholding; --as "
                         "network scales them down until they can");
    return standardise(reading, square);
}

static bool read_correlations(const Reading *reading, Square *square)
{
    const bool inverse = square->kind >= KIND_PARTIAL;
    const bool scaled = square->kind == KIND_COVARIANCE || square->kind == KIND_PRECISION;
    const double corner = square->values[0];
    if (!scaled && !isnan(corner) && corner != 0 && fabs(fabs(corner) - 1) > CORRELATION_ROUNDING &&
        !READING_NOTE(reading, "ignored the diagonal, which is not 1"))
        return false;
    /* Leaving a variable out changes the others' partial correlations, so it comes last there. */
    if (!memory_fits_nodes(reading->task, (double)square->n, 1) ||
        (!inverse && !choose_nodes(reading, square)) || (scaled && !standardise(reading, square)) ||
        !check_range(reading, square) ||
        (inverse && !(invert(reading, square) && check_range(reading, square) &&
                      choose_nodes(reading, square))))
        return false;
    Dataset *dataset = reading->dataset;
    dataset->kind = square->kind;
    dataset->correlation = square->values;
    dataset->samples = square->samples;
    square->values = NULL;
    return isnan(dataset->samples) ||
           READING_NOTE(reading, "took the sample size, %.0f, from the file (--samples)",
                        dataset->samples);
}

bool square_interpret(const Reading *reading, Square *square)
{
    const bool asked_network = square->has_kind && square->kind == KIND_NETWORK;
    if (!choice_relabel(reading, &reading->dataset->names))
        return false;
    if ((asked_network || (reading->settings.directed && !square->has_kind)) &&
        square->balance.worst_gap > SYMMETRY_TOLERANCE)
        return read_links(reading, square, false);
    if (!symmetrise(reading, square) || (!square->has_kind && !judge_kind(reading, square)))
        return false;
    return square->kind == KIND_NETWORK ? read_links(reading, square, true)
                                        : read_correlations(reading, square);
}
