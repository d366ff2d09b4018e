#include "linklens/model/select.h"

#include "linklens/base/memory.h"
#include "linklens/base/vector.h"

#include <string.h>

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

static inline int64_t key_of(double value)
{
    int64_t key;
    memcpy(&key, &value, sizeof key);
    return key & INT64_MAX;
}

VECTOR_CLONES static void find_key_range(const double *values, size_t count, int64_t range[2])
{
    int64_t least = INT64_MAX, most = 0;
    for (size_t i = 0; i < count; i++) {
        const int64_t key = key_of(values[i]);
        least = key < least ? key : least;
        most = key > most ? key : most;
    }
    range[0] = least;
    range[1] = most;
}

/* Each round counts the values in equal bins over their range, and keeps the bin of the rank. */
double select_largest(const double *values, size_t count, size_t rank, double *scratch)
{
    for (;;) {
        int64_t range[2];
        find_key_range(values, count, range);
        if (range[0] == range[1])
            return values[0];
        const int width = 64 - __builtin_clzll((uint64_t)(range[1] - range[0]));
        const int shift = width > DIGIT_BITS ? width - DIGIT_BITS : 0;
        uint32_t counts[DIGITS] = {0};
        for (size_t i = 0; i < count; i++)
            counts[(range[1] - key_of(values[i])) >> shift]++;
        int64_t bin = 0;
        while (rank > counts[bin])
            rank -= counts[bin++];
        size_t kept = 0;
        for (size_t i = 0; i < count; i++)
            if ((range[1] - key_of(values[i])) >> shift == bin)
                scratch[kept++] = values[i];
        values = scratch;
        count = kept;
    }
}

static size_t digit_of(double value, int shift)
{
    return (size_t)(~key_of(value) >> shift) & (DIGITS - 1);
}

static void sort_by_digit(const double *values, const Edge *pairs, size_t count, int shift,
                          double *sorted_values, Edge *sorted_pairs)
{
    size_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[digit_of(values[i], shift) + 1]++;
    for (size_t digit = 0; digit < DIGITS; digit++)
        starts[digit + 1] += starts[digit];
    for (size_t i = 0; i < count; i++) {
        const size_t at = starts[digit_of(values[i], shift)]++;
        sorted_values[at] = values[i];
        sorted_pairs[at] = pairs[i];
    }
}

bool select_sort(Task *task, double *values, Edge *pairs, size_t count)
{
    double *spare_values = memory_zeroed(task, count, sizeof *values);
    Edge *spare_pairs = memory_zeroed(task, count, sizeof *pairs);
    bool ok = spare_values && spare_pairs;
    for (int shift = 0; ok && shift < 64; shift += 2 * DIGIT_BITS) {
        sort_by_digit(values, pairs, count, shift, spare_values, spare_pairs);
        sort_by_digit(spare_values, spare_pairs, count, shift + DIGIT_BITS, values, pairs);
        ok = task_alive(task);
    }
    free(spare_values);
    free(spare_pairs);
    return ok;
}
