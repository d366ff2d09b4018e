/* A description of a plot, free of any device: panels of charts, drawings or heat maps over one
 * legend. A plot owns everything that it points to, except static strings. */
#ifndef LINKLENS_PLOT_PLOT_H
#define LINKLENS_PLOT_PLOT_H

#include "linklens/base/task.h"
#include "linklens/plot/axis.h"

#include <stdint.h>

enum {
    PLOT_MAX_PANELS = 4,
    PANEL_MAX_SERIES = 8,
    PLOT_MAX_KEYS = PLOT_MAX_PANELS * PANEL_MAX_SERIES,
    PLOT_GUTTER = 6 /* terminal columns left of a chart's data */
};

/* A very narrow chart does without. */
static inline int plot_gutter(int columns)
{
    return columns >= 16 ? PLOT_GUTTER : 0;
}

/* Colours by role. */
typedef enum {
    TONE_PLAIN,
    TONE_DIM,
    TONE_ACCENT,
    TONE_DIRECT,
    TONE_INDIRECT,
    TONE_MISSED,
    TONE_UNRESOLVED,
    TONE_THRESHOLD,
    TONE_SELECTED,
    TONE_COUNT
} Tone;

/* Series that share a place differ in this as well as in tone. */
typedef enum { DASH_SOLID, DASH_DASHED, DASH_DOTTED, DASH_THICK, DASH_LONG, DASH_COUNT } Dash;

typedef enum {
    MARK_BARS,       /* from zero up to y, centred on x */
    MARK_BARS_BELOW, /* from zero down to -y */
    MARK_LINE,       /* broken where y is NAN */
    MARK_DOTS,
    MARK_LEVEL, /* a horizontal line at y */
    MARK_RULE,  /* a vertical line at x */
    MARK_BAND,  /* from x to y, both on the x axis */
    MARK_PIN,   /* a symbol on the x axis, whose shape follows the dash */
    MARK_LINKS  /* of a drawing */
} Mark;

typedef struct {
    double x, y;
} Point;

typedef struct {
    uint32_t from, to; /* among the drawing's nodes */
    double value;
} Stroke;

typedef struct {
    Mark mark;
    Tone tone;
    Dash dash;
    const char *name; /* in the legend, or NULL */
    double width;     /* of a bar */
    size_t count;
    Point *points;
    Stroke *strokes; /* instead, for MARK_LINKS */
} Series;

typedef struct {
    Point place; /* both from 0 to 1, y downwards */
    uint32_t node;
    const char *name;
    bool selected;
} Spot;

typedef struct {
    Spot *spots;
    size_t count;
    bool directed;
    bool valued; /* few enough links to write their values on them */
    bool round;  /* must not be stretched much */
} Drawing;

/* A window on a square matrix. Index 0 is for rows and 1 for columns. */
typedef struct {
    uint32_t first[2], count[2], cursor[2];
    const char **names[2];     /* of those in the window */
    double *values;            /* row by row; NAN on the diagonal */
    double limit;              /* the magnitude of the fullest colour */
    int gutter;                /* terminal columns for the rows' names */
    const char *above, *below; /* what the two triangles hold */
} Heat;

typedef enum { PANEL_CHART, PANEL_DRAWING, PANEL_HEAT } PanelKind;

/* What pointing along a chart's x axis chooses. */
typedef enum { CONTROL_NONE, CONTROL_THRESHOLD, CONTROL_FREQUENCY } Control;

typedef struct {
    PanelKind kind;
    const char *title; /* of a drawing */
    Axis x, y;
    Control control;
    Series series[PANEL_MAX_SERIES]; /* later ones lie on top */
    size_t series_count;
    Drawing drawing;
    Heat heat;
} Panel;

typedef struct PlotBlock PlotBlock;

typedef struct Plot {
    const char *title, *subtitle; /* for a slide */
    const char *caption;
    const char *message; /* says why there are no panels */
    bool stale;
    bool side_by_side;             /* else the panels are stacked */
    Panel panels[PLOT_MAX_PANELS]; /* the most important first */
    size_t panel_count;
    PlotBlock *blocks;
    Task *task; /* while it is being built */
} Plot;

/* A few words for the pane's frame, such as "no threshold fits"; may be empty. */
const char *plot_caption(const Plot *plot);
bool plot_is_stale(const Plot *plot);

void plot_destroy(Plot *plot);

/* Building. A failure is recorded in the task given here, and plot_finish then answers NULL,
 * having destroyed the plot; so only pointers that are written through need a check. */
Plot *plot_create(Task *task);
Plot *plot_finish(Plot *plot);

/* Zeroed items that last as long as the plot. */
void *plot_allocate(Plot *plot, size_t count, size_t size);

/* Cleaned as by text_clean. Empty after a failure. */
const char *plot_text(Plot *plot, const char *format, ...) PRINTF_LIKE(2, 3);

Panel *plot_add_panel(Plot *plot, PanelKind kind);

/* Adds an empty series in the given style, with room for `capacity` items. NULL on failure. */
Series *plot_add_series(Plot *plot, Panel *panel, Series style, size_t capacity);

static inline void series_add(Series *series, double x, double y)
{
    series->points[series->count++] = (Point){x, y};
}

/* Adds a series of one point, unless that is undefined. */
void plot_add_mark(Plot *plot, Panel *panel, Series style, double x, double y);

/* The named series of the first `panels` panels, each name once. Returns their number. */
size_t plot_legend(const Plot *plot, size_t panels, const Series *keys[PLOT_MAX_KEYS]);

/* Writes a value to two decimals, with a true minus sign. Returns `digits`. */
const char *plot_number(double value, char digits[TICK_LABEL_SIZE]);

#endif
