#include "linklens/io/export.h"

#include "linklens/base/memory.h"
#include "linklens/io/csv.h"
#include "linklens/io/npy.h"
#include "linklens/io/number.h"

#include <math.h>

typedef struct {
    const NamedMatrix *matrix;
    bool binary;
} Export;

static void append_caption(Text *line, const NamedMatrix *matrix)
{
    text_append(line, KIND_NAMES[matrix->kind]);
    if (matrix->samples >= 3)
        text_format(line, " N=%.0f", matrix->samples);
}

static void append_header(Text *line, const NamedMatrix *matrix)
{
    append_caption(line, matrix);
    for (uint32_t i = 0; i < matrix->names->count; i++) {
        text_append(line, ",");
        csv_append_cell(line, matrix->names->items[i], ",;|");
    }
    text_append(line, "\n");
}

/* Not in the array's header: NumPy refuses a long one, and other readers an unknown key. */
static void append_trailer(Text *line, const NamedMatrix *matrix)
{
    text_append(line, NPY_TRAILER);
    append_caption(line, matrix);
    for (uint32_t i = 0; i < matrix->names->count; i++)
        text_format(line, "\n%s", matrix->names->items[i]);
    text_append(line, "\n");
}

static void append_row(Text *line, const char *name, const double *values, size_t count)
{
    csv_append_cell(line, name, ",;|");
    for (size_t i = 0; i < count; i++) {
        char cell[1 + TEXT_NUMBER_SIZE] = ",";
        text_append_bytes(line, cell,
                          1 + (isfinite(values[i]) ? number_write(values[i], cell + 1) : 0));
    }
    text_append(line, "\n");
}

/* Partial correlations have a zero diagonal, so that they cannot pass for a correlation matrix
 * once another program has dropped the caption. */
static bool write_matrix(Task *task, FILE *stream, const void *context)
{
    const Export *export = context;
    const NamedMatrix *matrix = export->matrix;
    const uint32_t n = matrix->names->count;
    double *values = memory_zeroed(task, n, sizeof *values);
    Text line = {0};
    if (export->binary)
        npy_write_header(stream, n);
    else
        append_header(&line, matrix);
    for (uint32_t row = 0; values && row < n && task_progress(task, "writing", (double)row / n);
         row++) {
        matrix->row(matrix->context, row, values);
        values[row] = matrix->kind == KIND_CORRELATION;
        if (export->binary)
            text_append_bytes(&line, (const char *)values, n * sizeof *values);
        else
            append_row(&line, matrix->names->items[row], values, n);
        if (export->binary && row + 1 == n)
            append_trailer(&line, matrix);
        fwrite(text_string(&line), 1, line.length, stream);
        line.length = 0;
    }
    const bool ok = text_complete(task, &line) && task_alive(task);
    text_free(&line);
    free(values);
    return ok;
}

bool export_named_matrix(Task *task, const char *path, const NamedMatrix *matrix)
{
    const Export export = {matrix, file_has_extension(path, ".npy")};
    if (!export.binary && !file_has_extension(path, ".csv"))
        return TASK_FAIL(task, "%s: a matrix's file ends in .csv or .npy", path);
    return file_write(task, path, write_matrix, &export);
}
