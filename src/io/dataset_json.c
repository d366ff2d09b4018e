/* A table or a matrix is one base64 string of little-endian doubles. As an array of JSON numbers
 * it would take ten times the time and memory, and could not hold missing values. */
#include "linklens/io/dataset_json.h"

#include "linklens/base/memory.h"
#include "linklens/base/text.h"

#include <math.h>
#include <string.h>

static const char BASE64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* From a byte's place in the file to its place in memory. */
static const size_t BYTE_SWAP = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 0 : sizeof(double) - 1;

static size_t encoded_length(size_t count)
{
    return (count * sizeof(double) + 2) / 3 * 4;
}

static json_t *encode_values(Task *task, const double *values, size_t count)
{
    const unsigned char *bytes = (const unsigned char *)values;
    const size_t size = count * sizeof *values, length = encoded_length(count);
    char *text = memory_aligned(task, length, 1), *next = text;
    for (size_t at = 0; text && at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? bytes[(at + i) ^ BYTE_SWAP] : 0U);
        for (size_t i = 0; i < 4; i++)
            *next++ = (at + i <= size ? &BASE64[group >> (18 - 6 * i) & 63] : "=")[0];
    }
    json_t *json = text ? json_stringn_nocheck(text, length) : NULL;
    free(text);
    return json;
}

static bool damaged(Task *task, const char *part)
{
    return TASK_FAIL(task, "the data's %s are damaged", part);
}

static double *decode_values(Task *task, const json_t *json, double count)
{
    const char *text = json_string_value(json);
    const size_t length = json_string_length(json);
    const bool sized = text && count <= (double)length && encoded_length((size_t)count) == length;
    const size_t size = sized ? (size_t)count * sizeof(double) : 0;
    unsigned char *bytes = sized || damaged(task, "values") ? memory_aligned(task, size, 1) : NULL;
    unsigned char digits[256], invalid = 0;
    memset(digits, 0xFF, sizeof digits);
    for (unsigned char i = 0; BASE64[i]; i++)
        digits[(size_t)BASE64[i]] = i;
    for (size_t at = 0; bytes && at < size; at += 3, text += 4) {
        uint32_t group = 0;
        for (size_t i = 0; i < 4; i++) {
            const unsigned char digit = at + i <= size ? digits[(unsigned char)text[i]] : 0;
            invalid |= digit;
            group = group << 6 | digit;
        }
        for (size_t i = 0; i < 3 && at + i < size; i++)
            bytes[(at + i) ^ BYTE_SWAP] = (unsigned char)(group >> (16 - 8 * i));
    }
    if (invalid < 64 || damaged(task, "values"))
        return (double *)(void *)bytes;
    free(bytes);
    return NULL;
}

/* Takes over the item. The array is released, and becomes NULL, on failure. */
static json_t *extended(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static json_t *strings_to_json(char *const *strings, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; array && i < count; i++)
        array = extended(array, json_string(strings[i]));
    return array;
}

static json_t *contents_to_json(Task *task, const Dataset *dataset)
{
    const size_t n = dataset->names.count;
    const Observations *observations = &dataset->observations;
    if (dataset->kind == KIND_OBSERVATIONS)
        return json_pack("{sIsIso}", "rows", (json_int_t)observations->rows, "gaps",
                         (json_int_t)observations->gaps, "values",
                         encode_values(task, observations->values, observations->rows * n));
    if (dataset->kind != KIND_NETWORK)
        return json_pack("{so}", "values", encode_values(task, dataset->correlation, n * n));
    json_t *links = json_array();
    for (size_t i = 0; links && i < dataset->network.count; i++) {
        const Link link = dataset->network.links[i];
        links = extended(links, json_pack("[iif]", (int)link.a, (int)link.b, link.weight));
    }
    return json_pack("{sbso}", "directed", dataset->network.directed, "links", links);
}

json_t *dataset_to_json(Task *task, const Dataset *dataset)
{
    json_t *json = json_pack("{sssososo}", "kind", KIND_NAMES[dataset->kind], "names",
                             strings_to_json(dataset->names.items, dataset->names.count), "samples",
                             isfinite(dataset->samples) ? json_real(dataset->samples) : json_null(),
                             "notes", strings_to_json(dataset->notes.items, dataset->notes.count));
    json_t *contents = contents_to_json(task, dataset);
    const bool ok = json_object_update(json, contents) == 0 ||
                    TASK_FAIL_AS(task, FAILURE_SYSTEM, "out of memory");
    json_decref(contents);
    if (ok)
        return json;
    json_decref(json);
    return NULL;
}

static bool read_words(Task *task, const json_t *json, Dataset *dataset)
{
    const json_t *names = json_object_get(json, "names"), *notes = json_object_get(json, "notes");
    if (json_array_size(names) < 1)
        return damaged(task, "names");
    bool ok = memory_fits_nodes(task, (double)json_array_size(names), 1);
    for (size_t i = 0; ok && i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        ok = (name && names_intern(task, &dataset->names, name) == i) || damaged(task, "names");
    }
    for (size_t i = 0; ok && i < json_array_size(notes); i++) {
        const char *note = json_string_value(json_array_get(notes, i));
        ok = note ? notes_add(task, &dataset->notes, "%s", note) : damaged(task, "notes");
    }
    return ok;
}

static bool read_network(Task *task, const json_t *json, Dataset *dataset)
{
    Network *network = &dataset->network;
    const json_t *links = json_object_get(json, "links");
    network->nodes = dataset->names.count;
    network->directed = json_is_true(json_object_get(json, "directed"));
    bool ok = json_is_array(links);
    json_int_t last = -1;
    for (size_t i = 0; ok && i < json_array_size(links); i++) {
        json_int_t a = 0, b = 0, n = network->nodes;
        double weight = 0;
        ok = json_unpack(json_array_get(links, i), "[IIF!]", &a, &b, &weight) == 0 && weight != 0 &&
             a >= 0 && a < n && b >= 0 && b < n && (a < b || (a > b && network->directed)) &&
             a * n + b > last && network_append(task, network, (uint32_t)a, (uint32_t)b, weight);
        last = ok ? a * n + b : last;
    }
    uint32_t *order =
        ok && network->directed ? memory_zeroed(task, network->nodes, sizeof *order) : NULL;
    bool acyclic = !network->directed;
    ok = ok && (!order || network_order(task, network, order, &acyclic)) && acyclic;
    free(order);
    return ok || damaged(task, "links");
}

static bool read_observations(Task *task, const json_t *json, Dataset *dataset)
{
    Observations *observations = &dataset->observations;
    const json_int_t rows = json_integer_value(json_object_get(json, "rows"));
    const json_int_t gaps = json_integer_value(json_object_get(json, "gaps"));
    if (rows < 3 || gaps < 0 || dataset->names.count < 2)
        return damaged(task, "counts of rows and columns");
    *observations = (Observations){(size_t)rows, dataset->names.count, .gaps = (size_t)gaps};
    observations->values =
        decode_values(task, json_object_get(json, "values"), (double)rows * observations->columns);
    for (size_t column = 0; observations->values && column < observations->columns; column++) {
        const double *values = observations->values + column * observations->rows;
        double least = INFINITY, most = -INFINITY;
        for (size_t row = 0; row < observations->rows; row++) {
            observations->incomplete |= isnan(values[row]) != 0;
            least = values[row] < least ? values[row] : least;
            most = values[row] > most ? values[row] : most;
        }
        if (!(least < most) || isinf(least) || isinf(most))
            return damaged(task, "values");
    }
    return observations->values;
}

static bool read_correlation(Task *task, const json_t *json, Dataset *dataset)
{
    const size_t n = dataset->names.count;
    const double *values = dataset->correlation =
        decode_values(task, json_object_get(json, "values"), (double)(n * n));
    for (size_t i = 0; values && i < n; i++)
        for (size_t j = i; j < n; j++) {
            const double value = values[i * n + j];
            if (n < 2 || value != values[j * n + i] || (i == j ? value != 1 : fabs(value) > 1))
                return damaged(task, "correlations");
        }
    return values;
}

bool dataset_from_json(Task *task, const json_t *json, Dataset *dataset)
{
    const char *word = json_string_value(json_object_get(json, "kind"));
    const json_t *samples = json_object_get(json, "samples");
    const int kind = word ? text_choice(KIND_NAMES, word) : -1;
    *dataset = (Dataset){.kind = (DatasetKind)kind,
                         .samples = json_is_number(samples) ? json_number_value(samples) : NAN};
    /* A table or a network may leave its sample size at zero. */
    const bool sized = kind < KIND_CORRELATION || !(dataset->samples < 3);
    const bool ok = ((kind >= 0 && sized) || damaged(task, "kind and sample size")) &&
                    read_words(task, json, dataset) &&
                    (kind == KIND_NETWORK        ? read_network
                     : kind == KIND_OBSERVATIONS ? read_observations
                                                 : read_correlation)(task, json, dataset);
    if (!ok)
        dataset_free(dataset);
    return ok;
}
