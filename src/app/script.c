#include "linklens/app/cli.h"

#include "linklens/io/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static bool run_lines(Task *task, Session *session, char *lines, FILE *out)
{
    bool ok = true;
    char *rest = NULL;
    for (char *line = strtok_r(lines, "\r\n", &rest); ok && line;
         line = strtok_r(NULL, "\r\n", &rest))
        ok = session_run(task, session, line, out);
    return ok;
}

bool script_run(Task *task, Session *session, const char *path, FILE *out)
{
    const bool standard = strcmp(path, "-") == 0, answering = file_is_stream(path);
    FILE *script = standard ? stdin : fopen(path, "r");
    if (!script)
        return TASK_FAIL(task, "%s: %s", path, strerror(errno));
    char *line = NULL;
    size_t capacity = 0, number = 0;
    bool ok = true;
    for (ssize_t length; ok && !ferror(out) && (length = getline(&line, &capacity, script)) >= 0;) {
        const size_t mark = number++ == 0 && strncmp(line, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
        ok = (strlen(line) == (size_t)length || TASK_FAIL(task, "a script must be UTF-8 text")) &&
             run_lines(task, session, line + mark, out);
        if (answering) /* a program at the other end may be waiting for the reply */
            fflush(out);
    }
    if (ok && ferror(script))
        ok = TASK_FAIL(task, "%s: %s", path, strerror(errno));
    else if (!ok)
        task_prefix(task, "%s, line %zu: ", standard ? "standard input" : path, number);
    if (task->failure == FAILURE_USAGE)
        task->failure = FAILURE_INPUT; /* the script is at fault, not the command line */
    free(line);
    if (!standard)
        fclose(script);
    return ok;
}
