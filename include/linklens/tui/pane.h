/* Every pane is the same few callbacks. They need a snapshot, except `content` and `move`. */
#ifndef LINKLENS_TUI_PANE_H
#define LINKLENS_TUI_PANE_H

#include "linklens/tui/ui.h"

typedef void PaneDraw(Ui *ui, PaneId pane, Rect area, Text *caption);
typedef Rect PaneContent(const Ui *ui, Rect area);
typedef void PaneMove(Ui *ui, PaneId pane, int across, int down);
typedef void PanePoint(Ui *ui, PaneId pane, Event start, Event now);

typedef struct {
    const char *title, *short_title;
    PaneDraw *draw;       /* inside the frame; the caption goes on it */
    PaneMove *move;       /* by arrows or the wheel */
    PanePoint *point;     /* a click, or a drag from `start`; may be NULL */
    PaneContent *content; /* the part of the area that the worker fills; NULL for all */
} Pane;

extern const Pane PANES[PANE_COUNT];

/* What each pane's numbers mean, as prose. */
extern const char *const PANE_HELP[PANE_COUNT];

void pane_draw(Ui *ui, PaneId pane);
Rect pane_content(const Ui *ui, PaneId pane);

#endif
