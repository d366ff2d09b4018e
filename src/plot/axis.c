#include "linklens/plot/axis.h"

#include "linklens/base/task.h"

#include <math.h>
#include <stdio.h>

static const double SLACK = 1e-9;

static double stretched(const Axis *axis, double value)
{
    if (axis->scale == SCALE_LOG)
        return log10(fmax(value, axis->low / 10));
    return axis->scale == SCALE_COUNTS ? copysign(log1p(fabs(value)), value) : value;
}

double axis_fraction(const Axis *axis, double value)
{
    const double low = stretched(axis, axis->low);
    return (stretched(axis, value) - low) / (stretched(axis, axis->high) - low);
}

double axis_value(const Axis *axis, double fraction)
{
    return axis->low + fraction * (axis->high - axis->low);
}

/* The least of the rising `leads`, times a power of ten, that reaches `value`. */
static double round_up(double value, const double *leads, size_t count)
{
    const double power = pow(10, floor(log10(value)));
    for (size_t i = 0; i < count; i++)
        if (leads[i] * power >= value * (1 - SLACK))
            return leads[i] * power;
    return 10 * power;
}

static double round_step(double least)
{
    static const double LEADS[] = {1, 2, 5};
    return round_up(least, LEADS, COUNT_OF(LEADS));
}

static Tick tick_at(const Axis *axis, double value)
{
    Tick tick = {.value = value};
    const double size = fabs(value);
    const char *sign = value < 0 && !axis->mirrored ? "−" : "";
    if (size >= 1e9 || (size > 0 && size < 1e-3 * (1 - SLACK) && axis->scale == SCALE_LOG))
        snprintf(tick.digits, sizeof tick.digits, "%s%.3ge%.0f", sign,
                 size / pow(10, floor(log10(size) + SLACK)), floor(log10(size) + SLACK));
    else if (size >= 1e6)
        snprintf(tick.digits, sizeof tick.digits, "%s%gM", sign, size / 1e6);
    else if (size >= 1e4)
        snprintf(tick.digits, sizeof tick.digits, "%s%gk", sign, size / 1e3);
    else
        snprintf(tick.digits, sizeof tick.digits, "%s%g", sign, size);
    return tick;
}

static size_t linear_ticks(const Axis *axis, int intervals, Tick *ticks)
{
    double step = round_step((axis->high - axis->low) / intervals);
    if (axis->scale == SCALE_WHOLE)
        step = fmax(step, 1);
    const double first = ceil(axis->low / step - SLACK), last = floor(axis->high / step + SLACK);
    size_t count = 0;
    for (; count < AXIS_MAX_TICKS && first + (double)count <= last; count++)
        ticks[count] = tick_at(axis, (first + (double)count) * step);
    return count;
}

/* Every `stride`-th power of ten, on both sides of zero. */
static size_t decade_ticks(const Axis *axis, int intervals, Tick *ticks)
{
    const bool counts = axis->scale == SCALE_COUNTS;
    const double span = stretched(axis, axis->high) - stretched(axis, axis->low);
    const int stride = (int)fmax(1, ceil(span / (counts ? M_LN10 : 1) / intervals - SLACK));
    const int first = counts ? 1 : (int)ceil(log10(axis->low) - SLACK);
    size_t count = 0;
    if (axis->low < 0)
        for (int power = (int)log10(-axis->low); power >= 1 && count < AXIS_MAX_TICKS; power--)
            if ((power - 1) % stride == 0)
                ticks[count++] = tick_at(axis, -pow(10, power));
    for (int power = first; count < AXIS_MAX_TICKS; power += stride) {
        if (pow(10, power) > axis->high * (1 + SLACK))
            break;
        ticks[count++] = tick_at(axis, pow(10, power));
    }
    return count;
}

size_t axis_ticks(const Axis *axis, int intervals, Tick ticks[AXIS_MAX_TICKS])
{
    enum { MOST_INTERVALS = 12 };
    intervals = intervals < 1 ? 1 : intervals > MOST_INTERVALS ? MOST_INTERVALS : intervals;
    if (axis->scale == SCALE_LOG || axis->scale == SCALE_COUNTS)
        return decade_ticks(axis, intervals, ticks);
    if (axis->scale != SCALE_NAMED)
        return linear_ticks(axis, intervals, ticks);
    size_t count = 0;
    for (; count < AXIS_MAX_NAMES && axis->names[count]; count++)
        ticks[count] = (Tick){.value = (double)count, .name = axis->names[count]};
    return count;
}

Axis axis_around(double least, double most, const char *label)
{
    if (!isfinite(most - least) || least > most)
        return (Axis){.high = 1, .label = label};
    if (most - least <= fabs(most) * SLACK + 1e-100) {
        const double margin = fabs(most) > SLACK ? fabs(most) / 10 : 1;
        least -= least == 0 ? 0 : margin;
        most += margin;
    }
    const double step = round_step((most - least) / 10);
    return (Axis){.low = floor(least / step + SLACK) * step,
                  .high = ceil(most / step - SLACK) * step,
                  .label = label};
}

double axis_steady_end(double previous, double needed)
{
    static const double LEADS[] = {1, 1.5, 2, 3, 4, 5, 6, 8};
    if (!(needed > SLACK) || !isfinite(needed))
        return previous > 0 ? previous : 1;
    if (needed <= previous && needed > previous / 2)
        return previous;
    return round_up(needed, LEADS, COUNT_OF(LEADS));
}

Axis axis_steady(const Axis *previous, double least, double most, const char *label)
{
    const Axis fitted = axis_around(least, most, label);
    const double span = previous->high - previous->low;
    if (span > 0 && least >= previous->low && most <= previous->high &&
        fitted.high - fitted.low > span / 2)
        return (Axis){.low = previous->low, .high = previous->high, .label = label};
    return fitted;
}
