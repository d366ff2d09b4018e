#include "linklens/tui/folder.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *folder_expand(const char *word, Text *path)
{
    const char *home = getenv("HOME");
    const bool at_home = home && strncmp(word, "~/", 2) == 0;
    text_clear(path);
    text_format(path, "%s%s", at_home ? home : "", word + at_home);
    return text_string(path);
}

size_t folder_length(const char *typed)
{
    const char *slash = strrchr(typed, '/');
    return slash ? (size_t)(slash + 1 - typed) : 0;
}

static bool matches(const char *name, const char *part, bool anywhere)
{
    if (strcmp(name, ".") == 0 || (*name == '.' && *part != '.'))
        return false;
    return anywhere ? strcasestr(name, part) != NULL : strncmp(name, part, strlen(part)) == 0;
}

static bool is_folder(const struct dirent *entry, const char *typed)
{
    if (entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN)
        return entry->d_type == DT_DIR;
    Text path = {0};
    struct stat status;
    const bool folder = stat(folder_expand(typed, &path), &status) == 0 && S_ISDIR(status.st_mode);
    text_free(&path);
    return folder;
}

void folder_list(const char *typed, bool anywhere, FolderVisit *visit, void *context)
{
    const size_t length = folder_length(typed);
    Text path = {0}, folder = {0};
    text_format(&path, "%.*s.", (int)length, typed);
    struct dirent **entries = NULL;
    const int count =
        scandir(folder_expand(text_string(&path), &folder), &entries, NULL, versionsort);
    for (int i = 0; i < count; i++) {
        if (matches(entries[i]->d_name, typed + length, anywhere)) {
            text_clear(&path);
            text_format(&path, "%.*s%s", (int)length, typed, entries[i]->d_name);
            text_append(&path, is_folder(entries[i], text_string(&path)) ? "/" : "");
            if (!path.failed)
                visit(context, path.bytes, path.bytes + length);
        }
        free(entries[i]);
    }
    free(entries);
    text_free(&folder);
    text_free(&path);
}
