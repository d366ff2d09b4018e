/* Plots made from a driven session, and the two ways of showing them. */
#ifndef LINKLENS_TESTS_PLOTS_H
#define LINKLENS_TESTS_PLOTS_H

#include "support/driver.h"

#include "linklens/app/figure.h"
#include "linklens/tui/canvas.h"

/* For the session's selection. Unless `finish` is set, no slow work is done first. */
Plot *plot_of(Driver *driver, Figures *figures, PaneId pane, int columns, int rows, bool finish);

/* NULL if the panel has no series of that name. */
const Series *series_named(const Panel *panel, const char *name);

/* The plot in cells, as lines of text that the caller frees. It must not draw outside its area. */
char *plot_as_text(const Plot *plot, int columns, int rows, Glyphs glyphs);

/* The plot as SVG, which the caller frees. Every number in it must be finite. */
char *plot_as_svg(const Plot *plot);

#endif
