/* Whole files in and out. */
#ifndef LINKLENS_IO_FILE_H
#define LINKLENS_IO_FILE_H

#include "linklens/base/text.h"

#include <stdio.h>

/* Reads a file, or standard input for "-". */
bool file_read(Task *task, const char *path, Text *bytes);

/* A file's bytes, not terminated. Those of a large file are mapped, and need not stay in memory. */
typedef struct {
    const char *bytes;
    size_t size;
    bool mapped;
    Text copy;
} FileView;

bool file_view_open(Task *task, const char *path, FileView *view);

/* Gives back the memory behind a part of a mapped file. The part can still be read. */
void file_view_release(const FileView *view, const char *start, const char *end);
void file_view_close(FileView *view);

/* Whether the path can be read only once: "-", a pipe or a device. */
bool file_is_stream(const char *path);

/* Whether the name ends in `extension`, such as ".csv", in any case. */
bool file_has_extension(const char *path, const char *extension);

/* Need not check each write: file_write checks the stream. */
typedef bool FileWriter(Task *task, FILE *stream, const void *context);

/* Writes under a temporary name and renames, so that a failure leaves the old file whole. The old
 * file's permissions and a symbolic link to it survive. A device or pipe is written directly. */
bool file_write(Task *task, const char *path, FileWriter *write, const void *context);

#endif
