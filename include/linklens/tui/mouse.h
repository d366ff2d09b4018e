/* The mouse on the panes. */
#ifndef LINKLENS_TUI_MOUSE_H
#define LINKLENS_TUI_MOUSE_H

#include "linklens/tui/ui.h"

void mouse_handle(Ui *ui, Event event);

/* Acts on the latest place of a drag, once the worker has caught up with the one before. */
void mouse_follow_drag(Ui *ui);

#endif
