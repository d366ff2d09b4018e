/* Users' text in CSV cells. An apostrophe keeps a spreadsheet from running it as a formula. */
#ifndef LINKLENS_IO_CSV_H
#define LINKLENS_IO_CSV_H

#include "linklens/base/text.h"

/* Appends a cell, guarded if it needs to be, and quoted if it holds any of `special`, a quote or
 * anything else that a reader would take for structure. */
void csv_append_cell(Text *line, const char *text, const char *special);

/* Skips the apostrophe that csv_append_cell would have added. */
const char *csv_unguarded(const char *cell);

#endif
