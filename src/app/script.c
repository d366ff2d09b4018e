#include "linklens/app/cli.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

typedef struct {
    int descriptor;
    FILE *out;
} Script;

/* A program at the other end may wait for the replies so far before it writes more. */
static ssize_t reply_and_read(void *context, char *bytes, size_t size)
{
    const Script *script = context;
    return fflush(script->out) == 0 ? read(script->descriptor, bytes, size) : 0;
}

static bool run_lines(Task *task, Session *session, char *lines, FILE *out)
{
    bool ok = true;
    char *rest = NULL;
    for (char *line = strtok_r(lines, "\r\n", &rest); ok && line;
         line = strtok_r(NULL, "\r\n", &rest))
        ok = session_run(task, session, line, out);
    return ok;
}

static bool run_stream(Task *task, Session *session, const char *name, FILE *script, FILE *out)
{
    char *line = NULL;
    size_t capacity = 0, number = 0;
    bool ok = true;
    for (ssize_t length; ok && (length = getline(&line, &capacity, script)) >= 0 && !ferror(out);) {
        const size_t mark = number++ == 0 && strncmp(line, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
        ok = (strlen(line) == (size_t)length || TASK_FAIL(task, "a script must be UTF-8 text")) &&
             run_lines(task, session, line + mark, out);
    }
    if (ok && !feof(script) && !ferror(out))
        ok = TASK_FAIL(task, "%s: %s", name, strerror(errno));
    else if (!ok)
        task_prefix(task, "%s, line %zu: ", name, number);
    if (task->failure == FAILURE_USAGE)
        task->failure = FAILURE_INPUT; /* the script is at fault, not the command line */
    free(line);
    return ok;
}

bool script_run(Task *task, Session *session, const char *path, FILE *out)
{
    const bool standard = strcmp(path, "-") == 0;
    Script script = {standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC), out};
    FILE *stream = script.descriptor < 0
                       ? NULL
                       : fopencookie(&script, "r", (cookie_io_functions_t){.read = reply_and_read});
    const bool ok = stream
                        ? run_stream(task, session, standard ? "standard input" : path, stream, out)
                        : TASK_FAIL(task, "%s: %s", path, strerror(errno));
    if (stream)
        fclose(stream);
    if (!standard && script.descriptor >= 0)
        close(script.descriptor);
    return ok;
}
