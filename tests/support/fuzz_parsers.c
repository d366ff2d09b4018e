#include "support/fuzz_targets.h"

#include "linklens/base/memory.h"
#include "linklens/base/text.h"
#include "linklens/io/dataset_json.h"
#include "linklens/model/generator.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const struct {
    ReadOption option;
    const char *value;
} SETTINGS[] = {
    {READ_AS, "network"},       {READ_AS, "observations"},  {READ_AS, "correlation"},
    {READ_AS, "covariance"},    {READ_AS, "partial"},       {READ_AS, "precision"},
    {READ_ENCODING, "utf-16"},  {READ_SEPARATOR, "space"},  {READ_SEPARATOR, "comma"},
    {READ_DECIMAL, "comma"},    {READ_SKIP, "1"},           {READ_HEADER, "on"},
    {READ_HEADER, "off"},       {READ_TRANSPOSE, "on"},     {READ_COLUMNS, "2-"},
    {READ_DROP, "1,a-b"},       {READ_PREPARE, "log,diff"}, {READ_PREPARE, "returns,detrend,ranks"},
    {READ_MISSING, "pairwise"}, {READ_DIRECTED, "on"}};

void fuzz_require(bool holds, const char *promise, const Task *task)
{
    if (holds)
        return;
    fprintf(stderr, "broken promise: %s (%s)\n", promise, task->message);
    abort();
}

/* A last line of the form "@ABC" chooses loading settings, one for each letter. */
static ReadOptions take_options(const char *bytes, size_t *size)
{
    ReadOptions options = {0};
    for (size_t length = 1; length <= 4 && length <= *size; length++) {
        if (bytes[*size - length] != '@')
            continue;
        for (size_t i = *size - length + 1; i < *size; i++) {
            const size_t choice = (unsigned char)(bytes[i] - 'A') % COUNT_OF(SETTINGS);
            options.values[SETTINGS[choice].option] = SETTINGS[choice].value;
        }
        *size -= length;
        break;
    }
    return options;
}

/* dataset_from_json checks all that a dataset promises. */
static bool read_checked(const char *path, const char *bytes, size_t size)
{
    Task task = {0};
    const ReadOptions options = take_options(bytes, &size);
    Dataset dataset, copy;
    if (!dataset_read(&task, &(Input){path, bytes, size}, &options, &dataset)) {
        fuzz_require(task.failure != FAILURE_NONE && strlen(task.message) > strlen(path) + 2,
                     "a refusal gives its reason", &task);
        return false;
    }
    json_t *json = dataset_to_json(&task, &dataset);
    fuzz_require(json && dataset_from_json(&task, json, &copy), "the dataset is sound", &task);
    json_decref(json);
    dataset_free(&copy);
    dataset_free(&dataset);
    return true;
}

bool fuzz_table(const char *bytes, size_t size)
{
    return read_checked("table", bytes, size);
}

bool fuzz_npy(const char *bytes, size_t size)
{
    static const char MAGIC[] = "\x93NUMPY";
    return size >= strlen(MAGIC) && memcmp(bytes, MAGIC, strlen(MAGIC)) == 0 &&
           read_checked("array", bytes, size);
}

bool fuzz_is_small(const char *text, double limit)
{
    for (char *end; *(text += strcspn(text, "0123456789.")); text = end > text ? end : text + 1) {
        const double number = strtod(text, &end);
        if (number > limit && number < 1e10)
            return false;
    }
    return true;
}

bool fuzz_generator(const char *bytes, size_t size)
{
    Task task = {0};
    Network network;
    Notes notes = {0};
    char *description = strndup(bytes, size);
    const bool small =
        description && fuzz_is_small(description, strstr(description, "grid") ? 20 : 150);
    const bool drawn = small && generator_draw(&task, description, size, &network, &notes);
    fuzz_require(!small || drawn == !task.message[0], "a refusal gives its reason", &task);
    for (size_t i = 0; drawn && i < network.count; i++) {
        const Link link = network.links[i];
        fuzz_require(link.a != link.b && link.a < network.nodes && link.b < network.nodes &&
                         isfinite(link.weight) && link.weight != 0 &&
                         network_weight(&network, link.a, link.b) == link.weight,
                     "links are distinct, sorted and not zero", &task);
    }
    if (drawn)
        network_free(&network);
    notes_free(&notes);
    free(description);
    return drawn;
}
