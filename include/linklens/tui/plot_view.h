/* A plot drawn in cells, with its axes and legend, in any room down to none. */
#ifndef LINKLENS_TUI_PLOT_VIEW_H
#define LINKLENS_TUI_PLOT_VIEW_H

#include "linklens/plot/plot.h"
#include "linklens/tui/canvas.h"

void plot_view_draw(Canvas *canvas, Rect area, const Plot *plot);

typedef enum { HIT_NOTHING, HIT_THRESHOLD, HIT_FREQUENCY, HIT_PAIR, HIT_NODE } HitKind;

typedef struct {
    HitKind kind;
    double value;  /* a threshold or a frequency */
    uint32_t a, b; /* a pair, or a node in `a` */
} PlotHit;

/* What lies under the mouse at cell (x, y) of a plot drawn in `area`. */
PlotHit plot_view_hit(Rect area, const Plot *plot, int x, int y);

#endif
