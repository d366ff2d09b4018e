/* The plots of the panes, described from the results. The terminal and SVG draw the same ones. */
#ifndef LINKLENS_APP_FIGURE_H
#define LINKLENS_APP_FIGURE_H

#include "linklens/app/command.h"
#include "linklens/plot/plot.h"

/* What figures keep between steps: layouts, sweeps, ensembles, spectra. One for each session. */
typedef struct Figures Figures;

typedef struct {
    PaneId pane;       /* any but the links; orders and small-world are slow, and meant for SVG */
    int columns, rows; /* the room, in terminal cells, which sets how much detail is wanted */
    Edge selection;
} FigureRequest;

Figures *figures_create(Task *task);
void figures_destroy(Figures *figures);

/* Quick enough for every key. Where slow work is outstanding, the plot shows what there is and is
 * marked as stale. The overview must be current. The plot owns all its data. */
Plot *figure_describe(Task *task, Figures *figures, Results *results, const Overview *overview,
                      const FigureRequest *request);

/* Does the next piece of a figure's slow work, and says in *advanced whether there was any. Call
 * figure_describe after each piece to show it filling. Cancelling loses only that piece. */
bool figure_advance(Task *task, Figures *figures, Results *results, const Overview *overview,
                    const FigureRequest *request, bool *advanced);

/* Writes a pane's finished plot, for the session's selection, as SVG. */
bool figure_export(Task *task, Session *session, PaneId pane, const char *path);

#endif
