/* The open lesson's text, under or beside the panes. */
#ifndef LINKLENS_TUI_LESSON_BOX_H
#define LINKLENS_TUI_LESSON_BOX_H

#include "linklens/tui/ui.h"

/* The height that it asks for; 0 without a lesson. */
int lesson_box_rows(Ui *ui);

void lesson_box_draw(Ui *ui);

#endif
