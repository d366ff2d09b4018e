/* Axes: where a value falls, and round numbers to mark. */
#ifndef LINKLENS_PLOT_AXIS_H
#define LINKLENS_PLOT_AXIS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    SCALE_LINEAR,
    SCALE_WHOLE,  /* linear, with ticks at whole numbers */
    SCALE_LOG,    /* both ends are positive */
    SCALE_COUNTS, /* log(1 + |count|) on either side of zero, so that a count of one shows */
    SCALE_NAMED   /* names[k] stands at k */
} Scale;

enum { AXIS_MAX_NAMES = 4, AXIS_MAX_TICKS = 16, TICK_LABEL_SIZE = 24 };

typedef struct {
    double low, high; /* low < high */
    Scale scale;
    bool mirrored;                     /* below zero lies a second set of positive amounts */
    const char *label;                 /* may be NULL */
    const char *names[AXIS_MAX_NAMES]; /* or, if mirrored, of the sets above and below */
} Axis;

typedef struct {
    double value;
    const char *name; /* on a named axis, else NULL */
    char digits[TICK_LABEL_SIZE];
} Tick;

/* 0 at the low end and 1 at the high end. */
double axis_fraction(const Axis *axis, double value);

/* The inverse, for a linear axis. */
double axis_value(const Axis *axis, double fraction);

/* Fills ticks in rising order that part the axis into at most about `intervals`. Returns their
 * number. */
size_t axis_ticks(const Axis *axis, int intervals, Tick ticks[AXIS_MAX_TICKS]);

static inline const char *tick_label(const Tick *tick)
{
    return tick->name ? tick->name : tick->digits;
}

/* A linear axis with round ends that holds both values, even if they are equal or undefined. */
Axis axis_around(double least, double most, const char *label);

/* A round end for an axis from zero to `needed`. It stays at `previous` while that serves, so that
 * the picture holds still under a held key. */
double axis_steady_end(double previous, double needed);

/* Likewise for both ends: `previous` while it serves, and otherwise as axis_around. */
Axis axis_steady(const Axis *previous, double least, double most, const char *label);

#endif
