/* A description of a plot, free of any device. */
#ifndef LINKLENS_PLOT_PLOT_H
#define LINKLENS_PLOT_PLOT_H

#include <stdbool.h>

typedef struct Plot Plot;

/* A few words for the pane's frame, such as "no threshold fits"; may be empty. */
const char *plot_caption(const Plot *plot);
bool plot_is_stale(const Plot *plot);

void plot_destroy(Plot *plot);

#endif
