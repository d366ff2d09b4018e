/* What the files of the plot view share. */
#ifndef LINKLENS_TUI_PLOT_VIEW_PARTS_H
#define LINKLENS_TUI_PLOT_VIEW_PARTS_H

#include "linklens/tui/plot_view.h"

Style tone_style(Tone tone);

/* Cells as a grid of dots: 2 by 4 in braille, 2 by 2 in blocks, and 1 by 1 in ASCII. */
typedef struct {
    Canvas *canvas;
    Rect area;
    int across, down; /* dots in a cell */
    unsigned phase;   /* dots drawn so far, which keeps dashes even along a curve */
} Dots;

Dots dots_over(Canvas *canvas, Rect area);

/* Both ends are fractions of the area, y downwards, and stop at its edge. */
void dots_line(Dots *dots, const Series *style, Point from, Point to);

/* Which of `count` equal parts holds a fraction; the nearest one for a fraction beyond them. */
int part_at(double fraction, int count);

/* The character on the screen, or 0 outside it. */
uint32_t code_at(const Canvas *canvas, int x, int y);

/* Centres text in `room` columns from x. */
void centre_text(Canvas *canvas, int x, int y, int room, const char *text, Style style);

/* The one character that stands for a series other than a line. */
uint32_t chart_symbol(const Canvas *canvas, const Series *series);

/* Whether a chart in this area leaves its x label to the legend's row, if there is one. */
bool chart_hands_on_label(Rect area, const Panel *panel);

void chart_draw(Canvas *canvas, Rect area, const Panel *panel, bool with_x_label);
void drawing_draw(Canvas *canvas, Rect area, const Panel *panel);
void heat_draw(Canvas *canvas, Rect area, const Heat *heat);

PlotHit chart_hit(Rect area, const Panel *panel, int x);
PlotHit drawing_hit(Rect area, const Panel *panel, int x, int y);
PlotHit heat_hit(Rect area, const Heat *heat, int x, int y);

#endif
