/* The one table of keys. It also makes the help, the hints on the screen and the manual's list. */
#ifndef LINKLENS_TUI_ACTIONS_H
#define LINKLENS_TUI_ACTIONS_H

#include "linklens/tui/ui.h"

typedef struct Action Action;

/* `keys[0]` run an action upwards and `keys[1]` downwards. An entry without `run` is carried out
 * elsewhere, and one without a label heads a group. */
struct Action {
    const char *label;
    const char *summary;
    const uint32_t *keys[2]; /* each ended by 0, or NULL */
    void (*run)(Ui *ui, const Action *action, uint32_t key, int direction);
    const char *line;              /* a command, for actions that are one */
    int steps;                     /* 1 if not given */
    Dialog *(*open)(Ui *ui);       /* for actions that open one */
    const char *hint;              /* a word for the footer or a pane's border */
    int rank;                      /* the footer drops higher ranks first; 0 stays out of it */
    unsigned panes;                /* a bit for each pane whose border shows the hint */
    bool (*applies)(const Ui *ui); /* whether to show the hint now; NULL for always */
};

/* Ended by a NULL summary. */
extern const Action ACTIONS[];

void actions_press(Ui *ui, uint32_t key);

/* Unless the action does not apply to the scene. */
void actions_add_hint(Chips *chips, const Ui *ui, const Action *action);

#endif
