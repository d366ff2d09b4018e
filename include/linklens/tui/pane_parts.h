/* The callbacks of the panes, and what they share. */
#ifndef LINKLENS_TUI_PANE_PARTS_H
#define LINKLENS_TUI_PANE_PARTS_H

#include "linklens/tui/pane.h"
#include "linklens/tui/prose.h"

PaneDraw links_draw, orders_draw, small_world_draw, figure_draw, figure_with_slider_draw, data_draw;
PaneMove links_move, threshold_move, network_move, matrix_move, data_move;
PanePoint links_point, figure_point, figure_with_slider_point;
PaneContent links_content, figure_with_slider_content, data_content;

/* Each class has a shape as well as a colour. */
Style class_style(PairClass class);
const char *class_symbol(PairClass class);

/* What stands between the names of a pair. */
const char *pair_joint(const Snapshot *snapshot);

/* Appends the selected pair's names. */
void append_selection(Text *text, const Snapshot *snapshot);

/* `style`, or dim once a result has been out of date for long enough to notice. */
Style fresh_style(const Ui *ui, Freshness freshness, Style style);

/* The selected pair's weight within its valid range, on one row. */
void slider_draw(Ui *ui, Rect row, bool named);
void slider_point(Ui *ui, Rect row, bool named, int x);

/* The selected pair's strongest paths, and the nodes that account for its value. */
void paths_draw(Ui *ui, Rect area);
void paths_draw_strongest(Ui *ui, Rect row);
void mediators_draw(Ui *ui, Rect area);

/* The rows that each would fill. */
int paths_rows(const Snapshot *snapshot);
int mediators_rows(const Snapshot *snapshot);

#endif
