/* Paths as they are typed. */
#ifndef LINKLENS_TUI_FOLDER_H
#define LINKLENS_TUI_FOLDER_H

#include "linklens/base/text.h"

/* Sets *path to the word, with a leading "~/" as the home folder, and returns its string. */
const char *folder_expand(const char *word, Text *path);

/* Where a path's last part starts. */
size_t folder_length(const char *typed);

/* `path` is the entry as it would be typed; a folder's ends in a slash. */
typedef void FolderVisit(void *context, const char *path, const char *name);

/* Visits, by name, the entries beside the typed path whose names hold its last part (`anywhere`, in
 * any case) or start with it. Hidden ones need a typed dot. */
void folder_list(const char *typed, bool anywhere, FolderVisit *visit, void *context);

#endif
