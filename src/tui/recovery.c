#include "linklens/tui/recovery.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The XDG specification has a relative path ignored. */
static bool locate(unsigned number, Text *path)
{
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    text_clear(path);
    if (state && *state == '/')
        text_append(path, state);
    else if (home && *home)
        text_format(path, "%s/.local/state", home);
    else
        return false;
    text_append(path, "/linklens/recovery");
    if (number > 0)
        text_format(path, "-%u", number);
    text_append(path, ".lens");
    return !path->failed;
}

bool recovery_find(unsigned number, Text *path, time_t *saved)
{
    struct stat status;
    if (!locate(number, path) || stat(path->bytes, &status) != 0)
        return false;
    *saved = status.st_mtime;
    return true;
}

static void shift_files(void)
{
    Text from = {0}, to = {0};
    for (unsigned number = RECOVERY_FILES - 1; number > 0; number--)
        if (locate(number - 1, &from) && locate(number, &to))
            rename(from.bytes, to.bytes);
    text_free(&from);
    text_free(&to);
}

void recovery_retire(time_t saved)
{
    Text path = {0};
    time_t found;
    if (recovery_find(0, &path, &found) && found == saved)
        shift_files();
    text_free(&path);
}

/* A folder that cannot be made shows when the file is written. */
static void make_folders(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, S_IRWXU);
    }
}

bool recovery_keep(Task *task, const Scene *scene, Text *path)
{
    time_t saved;
    if (recovery_find(0, path, &saved))
        shift_files();
    if (!locate(0, path))
        return TASK_FAIL(task, "neither XDG_STATE_HOME nor HOME names a folder for them");
    make_folders(path->bytes);
    return session_save_scene(task, scene, path->bytes);
}
