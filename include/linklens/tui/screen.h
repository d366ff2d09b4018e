/* The whole screen, drawn afresh from the latest snapshot. */
#ifndef LINKLENS_TUI_SCREEN_H
#define LINKLENS_TUI_SCREEN_H

#include "linklens/tui/ui.h"

void screen_draw(Ui *ui);

/* Its parts. The header tells the scene and its threshold. */
void header_draw(Ui *ui);

/* The tabs of the panes or a message, the progress of long work, and hints of keys. */
void status_bar_draw(Ui *ui);
void footer_draw(Ui *ui);

#endif
