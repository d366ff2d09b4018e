/* A plot as an SVG picture in the shape of a slide. */
#ifndef LINKLENS_PLOT_SVG_H
#define LINKLENS_PLOT_SVG_H

#include "linklens/plot/plot.h"

#include <stdio.h>

void svg_print_plot(FILE *stream, const Plot *plot);
bool svg_write_plot(Task *task, const char *path, const Plot *plot);

/* Prints clean text (see text_clean) so that none of it is markup. */
void svg_print_text(FILE *stream, const char *text);

#endif
