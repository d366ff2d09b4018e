#include "linklens/io/file.h"

#include "linklens/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    BLOCK = 1 << 16,
    MAPPED_FROM = 16 << 20,
    ALWAYS_KEPT = 24 << 20,
    POLL_MILLISECONDS = 100,
    MOST_LINKS = 40
};

static bool fail_on(Task *task, const char *action, const char *path)
{
    const bool system = errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO ||
                        errno == ENOMEM || errno == EPIPE;
    return TASK_FAIL_AS(task, system ? FAILURE_SYSTEM : FAILURE_INPUT, "cannot %s %s: %s", action,
                        path, strerror(errno));
}

/* Waits in short spells, so that a silent pipe can be cancelled. `size` is 0 when unknown. */
static bool read_all(Task *task, int descriptor, const char *path, double size, Text *bytes)
{
    char block[BLOCK];
    if (!memory_fits(task, size, path))
        return false;
    text_append(bytes, "");
    while (text_complete(task, bytes) &&
           task_progress(task, "reading", size > 0 ? (double)bytes->length / size : -1)) {
        struct pollfd source = {.fd = descriptor, .events = POLLIN};
        if (size == 0 && poll(&source, 1, POLL_MILLISECONDS) <= 0)
            continue;
        const ssize_t count = read(descriptor, block, sizeof block);
        if (count == 0)
            return true;
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            return fail_on(task, "read", path);
        if (count > 0)
            text_append_bytes(bytes, block, (size_t)count);
        if (size == 0 && !memory_fits(task, 4 * (double)bytes->length, path))
            return false;
    }
    return false;
}

static bool load(Task *task, const char *path, size_t mapped_from, FileView *view)
{
    const bool standard = strcmp(path, "-") == 0;
    const int descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        return fail_on(task, "read", path);
    const size_t size = S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    const void *map = !standard && size >= mapped_from
                          ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0)
                          : MAP_FAILED;
    view->mapped = map != MAP_FAILED;
    const bool ok = view->mapped || read_all(task, descriptor, path, (double)size, &view->copy);
    view->bytes = view->mapped ? map : view->copy.bytes;
    view->size = view->mapped ? size : view->copy.length;
    if (!standard)
        close(descriptor);
    if (!ok)
        file_view_close(view);
    return ok;
}

bool file_read(Task *task, const char *path, Text *bytes)
{
    FileView view = {.copy = *bytes};
    const bool ok = load(task, path, SIZE_MAX, &view);
    *bytes = view.copy;
    return ok;
}

bool file_view_open(Task *task, const char *path, FileView *view)
{
    *view = (FileView){0};
    return load(task, path, MAPPED_FROM, view);
}

void file_view_release(const FileView *view, const char *start, const char *end)
{
    if (!view->mapped || end - view->bytes < ALWAYS_KEPT)
        return;
    start -= (size_t)(start - view->bytes) % (size_t)sysconf(_SC_PAGESIZE);
    madvise((void *)start, (size_t)(end - start), MADV_DONTNEED);
}

void file_view_close(FileView *view)
{
    if (view->mapped)
        munmap((void *)view->bytes, view->size);
    text_free(&view->copy);
    *view = (FileView){0};
}

bool file_is_stream(const char *path)
{
    struct stat status;
    return strcmp(path, "-") == 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

bool file_has_extension(const char *path, const char *extension)
{
    const size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}

/* Takes over the descriptor. */
static bool write_through(Task *task, int descriptor, const char *path, FileWriter *write,
                          const void *context)
{
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!stream) {
        fail_on(task, "write", path);
        if (descriptor >= 0)
            close(descriptor);
        return false;
    }
    bool ok = write(task, stream, context) && task_alive(task);
    if (ok && (fflush(stream) != 0 || ferror(stream)))
        ok = fail_on(task, "write", path);
    if (ok && fsync(descriptor) != 0 && errno != EINVAL && errno != EROFS && errno != ENOTSUP)
        ok = fail_on(task, "write", path);
    if (fclose(stream) != 0 && ok)
        ok = fail_on(task, "write", path);
    return ok;
}

static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* Not realpath: the last link may lead to a file that does not exist yet. */
static bool follow_links(const char *path, char target[PATH_MAX])
{
    char next[PATH_MAX];
    size_t kept = 0, length = strlen(path);
    for (int links = 0; links < MOST_LINKS && kept + length < PATH_MAX; links++) {
        memcpy(target + kept, links ? next : path, length);
        target[kept + length] = '\0';
        const ssize_t found = readlink(target, next, sizeof next);
        if (found <= 0)
            return true;
        kept = next[0] == '/' ? 0 : folder_length(target);
        length = (size_t)found;
    }
    errno = kept + length < PATH_MAX ? ELOOP : ENAMETOOLONG;
    return false;
}

/* Not mkstemp: a new file takes its permissions from the umask. */
static int create_beside(const char *target, mode_t mode, char *name, size_t size)
{
    for (unsigned attempt = 0;; attempt++) {
        snprintf(name, size, "%.*s.linklens-%ld-%u.tmp", (int)folder_length(target), target,
                 (long)getpid(), attempt);
        const int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

bool file_write(Task *task, const char *path, FileWriter *write, const void *context)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && (!S_ISREG(old.st_mode) || strcmp(path, "/dev/stdout") == 0))
        return write_through(task, open(path, O_WRONLY | O_APPEND | O_CLOEXEC), path, write,
                             context);
    char target[PATH_MAX], temporary[PATH_MAX + 64];
    if (!follow_links(path, target) || (exists && access(target, W_OK) != 0))
        return fail_on(task, "write", path);
    const int descriptor = create_beside(target, exists ? 0600 : 0666, temporary, sizeof temporary);
    if (descriptor < 0)
        return fail_on(task, "write", path);
    if (exists)
        fchmod(descriptor, old.st_mode & 0777);
    const bool ok = write_through(task, descriptor, path, write, context) &&
                    (rename(temporary, target) == 0 || fail_on(task, "write", path));
    if (!ok)
        unlink(temporary);
    return ok;
}
