/* How a scene's results were obtained, for a paper and for a shell. */
#ifndef LINKLENS_APP_METHODS_H
#define LINKLENS_APP_METHODS_H

#include "linklens/app/results.h"
#include "linklens/app/scene.h"

/* Appends one paragraph. The overview must be current. */
void methods_paragraph(const Results *results, const Overview *overview, Text *text);

/* Appends a shell command that prints the scene's summary. */
bool methods_command(Task *task, const Scene *scene, Text *text);

#endif
