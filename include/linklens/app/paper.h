/* The results of Mader et al. (2015), recomputed and printed beside the paper's claims. */
#ifndef LINKLENS_APP_PAPER_H
#define LINKLENS_APP_PAPER_H

#include "linklens/app/command.h"

/* Uses the scene's seed and runs, and leaves the scene alone. */
bool report_paper(const Call *call);

#endif
