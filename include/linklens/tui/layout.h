/* Where everything goes. Panes 1 to 4 keep their places; the larger figures take turns in as many
 * slots as the room allows, and the focused pane is always in view. */
#ifndef LINKLENS_TUI_LAYOUT_H
#define LINKLENS_TUI_LAYOUT_H

#include "linklens/app/session.h"
#include "linklens/tui/canvas.h"

enum { FIGURE_PANES = PANE_COUNT - PANE_NETWORK };

typedef struct {
    PaneId focus;
    bool zoomed;
    PaneId slots[FIGURE_PANES];
    unsigned long focused_at[PANE_COUNT], clock;
    Showing chosen; /* by `show`; it holds until the focus leaves those panes */

    Rect header, body, lesson, status, footer;
    Rect boxes[PANE_COUNT]; /* empty when out of view */
    bool framed;
} Layout;

Layout layout_initial(void);
void layout_focus(Layout *layout, PaneId pane);

/* The columns that a lesson's box gets on a screen of this size. */
int layout_lesson_width(int width, int height);

/* `lesson_rows` is the height of the lesson's box, or 0. */
void layout_arrange(Layout *layout, int width, int height, int lesson_rows);

static inline bool layout_shows(const Layout *layout, PaneId pane)
{
    return layout->boxes[pane].width > 0 && layout->boxes[pane].height > 0;
}

/* Inside the frame. */
Rect layout_area(const Layout *layout, PaneId pane);

#endif
