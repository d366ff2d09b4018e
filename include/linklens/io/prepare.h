/* The steps of the `prepare` setting, applied to one column at a time. */
#ifndef LINKLENS_IO_PREPARE_H
#define LINKLENS_IO_PREPARE_H

#include "linklens/base/task.h"

typedef enum { STEP_LOG, STEP_DIFF, STEP_RETURNS, STEP_DETREND, STEP_RANKS } Step;

/* NULL-terminated, in the order of the enum. */
extern const char *const STEP_NAMES[];

enum { MOST_STEPS = 16 };

typedef struct {
    Step steps[MOST_STEPS];
    size_t count;
    size_t rows_lost; /* at the top, one for each difference or return */
} Recipe;

/* Steps separated by commas or spaces; NULL or "none" is no step. */
bool prepare_parse(Task *task, const char *list, Recipe *recipe);

/* A value that a step cannot take. */
typedef struct {
    bool found;
    Step step;
    size_t row;
    double value;
} Obstacle;

/* Missing values stay NAN, as do the rows lost. False for an obstacle, or with a failure in the
 * task. Safe on the pool. */
bool prepare_column(Task *task, const Recipe *recipe, double *values, size_t rows,
                    Obstacle *obstacle);

#endif
