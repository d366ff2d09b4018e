#include "linklens/io/decode.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

enum { BLOCK = 1 << 16 };

#define AS_TABLE "save it as CSV"
#define AS_GRAPH "save it as GraphML, GML, Pajek or an edge list"
#define UNPACK "unpack it first, or pipe it in and give - as the file"

/* Known by its first bytes or by its extension. */
static const struct {
    const char *signature, *extension, *name, *way_out;
} FOREIGN[] = {
    {NULL, ".npz", "a NumPy archive (npz)", "save the one array with numpy.save"},
    {NULL, ".xlsx", "an Excel workbook (xlsx)", "save the sheet as CSV"},
    {NULL, ".ods", "a spreadsheet (ods)", "save the sheet as CSV"},
    {NULL, ".gephi", "a Gephi project", AS_GRAPH},
    {NULL, ".rds", "an R object (rds)", "save it with write.csv"},
    {"RDX3\n", ".rdata", "an R workspace", "save the table with write.csv"},
    {"PK\3\4", NULL, "a zip archive or a workbook (xlsx)", "unpack it, or save the sheet as CSV"},
    {"\xD0\xCF\x11\xE0", NULL, "an Excel workbook (xls)", "save the sheet as CSV"},
    {"MATLAB 5.0", NULL, "a MATLAB file (mat)", "save the matrix with writematrix or save -ascii"},
    {"MATLAB 7.3", NULL, "a MATLAB file (mat)", "save the matrix with writematrix or save -ascii"},
    {"\x1F\x8B", NULL, "compressed with gzip (gz)", UNPACK},
    {"BZh91AY", ".bz2", "compressed with bzip2", UNPACK},
    {"\xFD\x37zXZ", NULL, "compressed with xz", UNPACK},
    {"\x28\xB5\x2F\xFD", NULL, "compressed with zstd", UNPACK},
    {"\x89HDF", NULL, "an HDF5 file", AS_TABLE " or .npy"},
    {"PAR1\x15", ".parquet", "a Parquet file", AS_TABLE},
    {"$FL2", ".sav", "an SPSS file (sav)", AS_TABLE},
    {"<stata_dta>", ".dta", "a Stata file (dta)", AS_TABLE},
    {"\x80\x04\x95", ".pickle", "a Python pickle", AS_TABLE ", .npy or GraphML"},
    {"\x80\x05\x95", ".pkl", "a Python pickle", AS_TABLE ", .npy or GraphML"},
    {"%PDF-", NULL, "a PDF document", "save the table as CSV"},
    {"\x89PNG", NULL, "a picture (png)", "save the data as CSV"},
    {NULL, ".nii", "a NIfTI image", "extract the regions' series and save them as CSV"},
    {"{\"", ".json", "JSON", AS_TABLE " or GraphML; a workspace's name ends in .lens"},
    {"[{", NULL, "JSON", AS_TABLE " or GraphML"},
    {"[[", NULL, "a printed array, in brackets", "save it with numpy.savetxt or as CSV"},
    {NULL, ".gexf", "a GEXF graph", AS_GRAPH},
    {"digraph ", ".dot", "a Graphviz graph (dot)", AS_GRAPH},
    {"/* Created by igraph", ".gv", "a Graphviz graph (dot)", AS_GRAPH},
    {">>graph6<<", ".g6", "a graph6 graph", AS_GRAPH},
    {">>sparse6<<", ".s6", "a sparse6 graph", AS_GRAPH},
    {"LEDA.GRAPH", NULL, "a LEDA graph", AS_GRAPH},
    {"c created by igraph", ".dimacs", "a DIMACS graph", AS_GRAPH},
    {"nodedef>", NULL, "a GDF graph", AS_GRAPH},
    {"dl n=", ".dl", "a UCINET graph (dl)", AS_GRAPH},
    {"%%MatrixMarket matrix array", NULL, "a dense Matrix Market file", AS_TABLE " or .npy"},
};

bool decode_check_format(const Reading *reading)
{
    const FileView *view = &reading->view;
    for (size_t i = 0; i < COUNT_OF(FOREIGN); i++) {
        const char *signature = FOREIGN[i].signature, *extension = FOREIGN[i].extension;
        if ((signature && view->size >= strlen(signature) &&
             memcmp(view->bytes, signature, strlen(signature)) == 0) ||
            (extension && file_has_extension(reading->path, extension)))
            return TASK_FAIL(reading->task, "this is %s, which linklens does not read; %s",
                             FOREIGN[i].name, FOREIGN[i].way_out);
    }
    return true;
}

static bool is_plain_ascii(const char *bytes)
{
    unsigned char seen = 0;
    for (size_t i = 0; i < BLOCK; i++)
        seen |= (unsigned char)(bytes[i] | (bytes[i] - 1));
    return seen < 0x80;
}

static bool refuse_byte(const Reading *reading, const char *at)
{
    static const char *const ANSWERS[] = {"encoding windows-1252", "encoding utf-16",
                                          "encoding macintosh", NULL};
    const size_t offset = (size_t)(at - reading->view.bytes);
    if (reading->settings.encoding)
        return TASK_FAIL(reading->task, "byte %zu is not %s text; check --encoding", offset + 1,
                         reading->settings.encoding);
    return reading_ask(reading, ANSWERS,
                       "line %zu: byte 0x%02X is not UTF-8 text, so the file is binary or in "
                       "another encoding",
                       reading_line(reading, at), (unsigned char)*at);
}

/* With NULL for `copy` it only checks UTF-8, for which blocks of plain ASCII need no look. */
static bool convert(const Reading *reading, iconv_t converter, Text *copy)
{
    const FileView *view = &reading->view;
    const char *end = view->bytes + view->size;
    for (char *at = (char *)view->bytes; at < end;) {
        const char *start = at;
        char block[BLOCK], *out = block;
        size_t left = (size_t)(end - at), room = sizeof block;
        if (!copy && left >= BLOCK && is_plain_ascii(at))
            at += BLOCK;
        else if (iconv(converter, &at, &left, &out, &room) == (size_t)-1 && errno != E2BIG)
            return refuse_byte(reading, at);
        const char *zero = memchr(block, 0, sizeof block - room);
        if (zero)
            return refuse_byte(reading, copy ? start : start + (zero - block));
        if (copy)
            text_append_bytes(copy, block, sizeof block - room);
        file_view_release(view, start, at);
        if (!task_progress(reading->task, "reading", -1))
            return false;
    }
    return !copy || text_complete(reading->task, copy);
}

bool decode_text(Reading *reading)
{
    const char *encoding = reading->settings.encoding ? reading->settings.encoding : "UTF-8";
    const bool native = span_is(span_of(encoding), "UTF-8");
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return TASK_FAIL(reading->task, "--encoding %s is unknown; iconv -l lists the names",
                         encoding);
    Text copy = {0};
    text_append(&copy, "");
    reading->text = (Span){reading->view.bytes, reading->view.bytes + reading->view.size};
    const bool ok = convert(reading, converter, native ? NULL : &copy);
    iconv_close(converter);
    if (ok && !native) {
        file_view_close(&reading->view);
        reading->view = (FileView){.bytes = text_string(&copy), .size = copy.length, .copy = copy};
        reading->text = (Span){reading->view.bytes, reading->view.bytes + copy.length};
    } else {
        text_free(&copy);
    }
    while (span_starts(reading->text, "\xEF\xBB\xBF"))
        reading->text.start += 3;
    if (reading->text.start < reading->text.end && reading->text.end[-1] == '\x1A')
        reading->text.end--; /* the end mark of DOS */
    return ok;
}
