/* What the figures share. To add one, write its FigureMethod and list it in figure.c. */
#ifndef LINKLENS_APP_FIGURE_PARTS_H
#define LINKLENS_APP_FIGURE_PARTS_H

#include "linklens/app/figure.h"

/* What a figure is made from. */
typedef struct {
    Task *task;
    Results *results;
    const Overview *overview;
    int columns, rows; /* at least 1 */
    Edge pair;
    bool slide; /* for SVG, whose lines are much finer than cells */
} Subject;

/* `state` is the figure's own, zeroed at first. Failures go into the subject's task. */
typedef struct {
    size_t state_size;
    int slide_columns, slide_rows; /* the detail that suits a slide */
    void (*describe)(const Subject *subject, void *state, Plot *plot);

    /* Says whether there was slow work, and did a piece of it. May be NULL, like `release`. */
    bool (*advance)(const Subject *subject, void *state);
    void (*release)(void *state);
} FigureMethod;

extern const FigureMethod HISTOGRAM_FIGURE, ORDERS_FIGURE, SMALL_WORLD_FIGURE, NETWORK_FIGURE,
    MATRIX_FIGURE, SWEEP_FIGURE, ENSEMBLE_FIGURE, DATA_FIGURE;

/* The one threshold marker. Pointing along the panel's x axis then moves it. */
void figure_mark_threshold(Plot *plot, Panel *panel, const Overview *overview);

/* What a threshold is compared with, such as "|correlation|". */
const char *figure_strength_label(Plot *plot, const Overview *overview);

/* The greatest strength of any pair, and at least 0. */
double figure_greatest_strength(const Overview *overview);

/* The selected pair, as "a–b". */
const char *figure_pair_name(Plot *plot, const Subject *subject);

/* How many bars of one column each fill a chart so many columns wide. */
size_t figure_bins(int columns, size_t most);

/* Moves a refusal of bad input from the task into `reason`. Other failures stay. */
void figure_keep_refusal(Task *task, char reason[TASK_MESSAGE_SIZE]);

#endif
