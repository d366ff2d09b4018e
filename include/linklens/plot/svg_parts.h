/* What the files of the SVG writer share. Lengths are in pixels, y downwards. */
#ifndef LINKLENS_PLOT_SVG_PARTS_H
#define LINKLENS_PLOT_SVG_PARTS_H

#include "linklens/plot/svg.h"

typedef struct {
    double x, y, width, height;
} Box;

typedef struct {
    double size;
    const char *anchor; /* "start", "middle" or "end" */
    Tone tone;
    bool bold;
    bool haloed;  /* in white, to stand out from lines */
    bool upright; /* reads from bottom to top */
    double room;  /* longer text is cut; 0 for no limit */
} Font;

extern const char *const SVG_COLOURS[TONE_COUNT];

/* The text is centred vertically on `at`. */
void svg_label(FILE *stream, Point at, Font font, const char *text);

void svg_box(FILE *stream, Box box, const char *colour, double opacity);

/* Opens a path in the series' style, up to its data, which svg_end_path closes. */
void svg_begin_path(FILE *stream, const Series *style, double width);
void svg_end_path(FILE *stream);
void svg_line(FILE *stream, const Series *style, double width, Point from, Point to);
void svg_pin(FILE *stream, const Series *style, Point at);

void svg_chart(FILE *stream, Box box, const Panel *panel);
void svg_drawing(FILE *stream, Box box, const Panel *panel);
void svg_heat(FILE *stream, Box box, const Heat *heat);

#endif
