/* What the summary report shows. */
#ifndef LINKLENS_APP_SUMMARY_H
#define LINKLENS_APP_SUMMARY_H

#include "linklens/app/command.h"

typedef struct {
    const Overview *overview;
    SmallWorld judged[GRAPH_ROLES];
} Summary;

bool summary_write_text(const Call *call, const Summary *summary);

#endif
