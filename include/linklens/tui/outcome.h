/* What the screen makes of the worker's news: messages, questions, reports and the new scene. */
#ifndef LINKLENS_TUI_OUTCOME_H
#define LINKLENS_TUI_OUTCOME_H

#include "linklens/tui/ui.h"

/* May take the job's output. */
void outcome_of_job(Ui *ui, Job *job);

/* Takes the snapshot. */
void outcome_of_snapshot(Ui *ui, Snapshot *snapshot);

#endif
