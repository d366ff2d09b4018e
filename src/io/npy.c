#include "linklens/io/npy.h"

#include "linklens/base/memory.h"
#include "linklens/io/number.h"

#include <math.h>
#include <string.h>

static const char MAGIC[] = "\x93NUMPY";
static const char NATIVE_ORDER = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '<' : '>';

enum { MAGIC_SIZE = sizeof MAGIC - 1, ALIGNMENT = 64, TILE = 16, BATCH = 1 << 16 };

typedef struct {
    char type; /* f, i, u or b */
    size_t item_size;
    bool big_endian, by_column;
    double rows, columns;
    const char *items;
} Array;

bool npy_recognise(const FileView *view)
{
    return view->size >= MAGIC_SIZE && memcmp(view->bytes, MAGIC, MAGIC_SIZE) == 0;
}

static uint64_t read_bits(const char *bytes, size_t size, bool big_endian)
{
    uint64_t bits = 0;
    if (size == sizeof bits && big_endian == (NATIVE_ORDER == '>')) {
        memcpy(&bits, bytes, sizeof bits);
        return bits;
    }
    for (size_t i = 0; i < size; i++)
        bits = bits << 8 | (unsigned char)bytes[big_endian ? i : size - 1 - i];
    return bits;
}

/* The header from the value of `key` onwards; empty without that key. */
static Span value_of(Span header, const char *key)
{
    const char *at = memmem(header.start, span_length(header), key, strlen(key));
    at = at ? memchr(at, ':', (size_t)(header.end - at)) : NULL;
    return span_trimmed((Span){at ? at + 1 : header.end, header.end});
}

static bool read_type(Task *task, Span text, Array *array)
{
    static const char *const TYPES[] = {"f2", "f4", "f8", "i1", "i2", "i4", "i8",
                                        "u1", "u2", "u4", "u8", "b1", NULL};
    char code[3] = "";
    if (span_length(text) >= strlen("'<f8'") && text.start[4] == text.start[0])
        memcpy(code, text.start + 2, 2);
    if (text_choice(TYPES, code) < 0)
        return TASK_FAIL(task, "the array holds objects, text, records or complex numbers; save it "
                               "with .astype(float)");
    array->type = code[0];
    array->item_size = (size_t)(code[1] - '0');
    array->big_endian = (text.start[1] == '=' ? NATIVE_ORDER : text.start[1]) == '>';
    return true;
}

static bool read_shape(Task *task, Span text, Array *array)
{
    double sizes[2] = {0};
    size_t dimensions = 0;
    const char *at = text.start;
    while (at < text.end && *at != ')') {
        double size;
        const char *after = *at >= '0' && *at <= '9' ? number_scan(at, text.end, '.', &size) : NULL;
        if (after && dimensions++ < COUNT_OF(sizes))
            sizes[dimensions - 1] = floor(size);
        at = after ? after : at + 1;
    }
    array->rows = sizes[0];
    array->columns = sizes[1];
    if (dimensions != 2)
        return TASK_FAIL(task, "the array has %zu dimension%s; save one with two", dimensions,
                         plural(dimensions));
    return (sizes[0] > 0 && sizes[1] > 0) || TASK_FAIL(task, "the array is empty");
}

static bool read_header(Task *task, const FileView *view, Array *array)
{
    const size_t length_size = view->size > MAGIC_SIZE && view->bytes[MAGIC_SIZE] == 1 ? 2 : 4;
    const size_t start = MAGIC_SIZE + 2 + length_size;
    const uint64_t length =
        view->size < start ? 0 : read_bits(view->bytes + start - length_size, length_size, false);
    if (start + length > view->size)
        return TASK_FAIL(task,
                         "the .npy header is longer than the file, which is cut short or damaged");
    const Span header = {view->bytes + start, view->bytes + start + length};
    const Span order = value_of(header, "fortran_order");
    array->items = header.end;
    array->by_column = span_starts(order, "True");
    if (!array->by_column && !span_starts(order, "False"))
        return TASK_FAIL(task, "the .npy header is damaged");
    if (!read_type(task, value_of(header, "descr"), array) ||
        !read_shape(task, value_of(header, "shape"), array))
        return false;
    const double needed = array->rows * array->columns * (double)array->item_size;
    const size_t held = view->size - start - length;
    return needed <= (double)held ||
           TASK_FAIL(task,
                     "the header promises %.15g x %.15g values in %.15g bytes, but the file holds "
                     "%zu; it is cut short or damaged",
                     array->rows, array->columns, needed, held);
}

static double from_half(uint64_t bits)
{
    const int exponent = (int)(bits >> 10 & 31);
    const double fraction = (double)(bits & 1023);
    const double special = fraction > 0 ? NAN : INFINITY;
    const double size = exponent == 31 ? special
                        : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                       : ldexp(fraction, -24);
    return bits >> 15 ? -size : size;
}

static inline double read_item(const Array *array, size_t index)
{
    const size_t size = array->item_size;
    const uint64_t bits = read_bits(array->items + index * size, size, array->big_endian);
    const union {
        uint64_t bits;
        double value;
    } wide = {bits};
    const union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    if (array->type == 'f')
        return size == 8 ? wide.value : size == 4 ? narrow.value : from_half(bits);
    const uint64_t sign = array->type == 'i' ? bits & 1ULL << (8 * size - 1) : 0;
    return sign ? (double)(int64_t)(bits | -sign) : (double)bits;
}

/* Goes through the file in order, in strips of rows that fill whole cache lines of the columns. */
static bool read_items(const Reading *reading, const Array *array, Grid *grid)
{
    const size_t total = grid->rows * grid->columns;
    const size_t width = array->by_column ? 1 : grid->columns, height = total / width;
    const size_t strip = TILE + BATCH / width;
    for (size_t top = 0; top < height; top += strip) {
        const size_t bottom = top + strip < height ? top + strip : height;
        for (size_t column = 0; column < width; column++)
            for (size_t row = top; row < bottom; row++)
                grid->values[column * height + row] = read_item(array, row * width + column);
        file_view_release(&reading->view, array->items + top * width * array->item_size,
                          array->items + bottom * width * array->item_size);
        if (!task_progress(reading->task, "reading", (double)bottom / (double)height))
            return false;
    }
    return true;
}

bool npy_read(const Reading *reading, Grid *grid)
{
    Array array;
    if (!read_header(reading->task, &reading->view, &array) ||
        !grid_fits(reading, array.rows, array.columns))
        return false;
    *grid = (Grid){.rows = (size_t)array.rows, .columns = (size_t)array.columns};
    const Span rest = {array.items + grid->rows * grid->columns * array.item_size,
                       reading->view.bytes + reading->view.size};
    if (span_starts(rest, NPY_TRAILER))
        grid->trailer = (Span){rest.start + strlen(NPY_TRAILER), rest.end};
    grid->values = memory_aligned(reading->task, grid->rows * grid->columns, sizeof(double));
    return grid->values && read_items(reading, &array, grid);
}

void npy_write_header(FILE *stream, size_t n)
{
    enum { LENGTH = 2 * ALIGNMENT - MAGIC_SIZE - 4 };
    char header[LENGTH];
    snprintf(header, sizeof header,
             "{'descr': '%cf8', 'fortran_order': False, 'shape': (%zu, %zu), }", NATIVE_ORDER, n,
             n);
    fprintf(stream, "%s%c%c%c%c%-*s\n", MAGIC, 1, 0, LENGTH, 0, LENGTH - 1, header);
}
