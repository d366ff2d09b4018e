#include "linklens/app/source.h"

#include "linklens/app/samples.h"
#include "linklens/base/memory.h"
#include "linklens/io/file.h"
#include "linklens/model/generator.h"
#include "linklens/model/weighting.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

Source *source_create(Task *task, const char *name, const ReadOptions *options)
{
    Source *source = memory_zeroed(task, 1, sizeof *source);
    if (!source)
        return NULL;
    source->references = 1;
    source->data.samples = NAN;
    source->name = memory_string(task, name);
    source->label = memory_string(task, name);
    bool ok = source->name && source->label;
    for (size_t i = 0; ok && i < READ_OPTION_COUNT; i++)
        if (options->values[i])
            ok = (source->options.values[i] = memory_string(task, options->values[i])) != NULL;
    if (!ok) {
        source_release(source);
        return NULL;
    }
    text_clean(source->label);
    return source;
}

Source *source_retain(Source *source)
{
    if (source)
        source->references++;
    return source;
}

void source_release(Source *source)
{
    if (!source || --source->references > 0)
        return;
    for (size_t i = 0; i < READ_OPTION_COUNT; i++)
        free((char *)source->options.values[i]);
    free(source->name);
    free(source->label);
    text_free(&source->piped);
    dataset_free(&source->data);
    free(source);
}

static Source *finished(Source *source, bool ok)
{
    if (ok)
        return source;
    source_release(source);
    return NULL;
}

static bool refuse_loading_settings(Task *task, const Source *source)
{
    if (source->generated)
        return TASK_FAIL(task, "loading settings are for files, and %s is a generator",
                         source->name);
    return TASK_FAIL(task,
                     "a workspace holds its data as already read; load %s to read it "
                     "differently",
                     source->name);
}

static bool generate(Task *task, Source *source, uint64_t seed)
{
    Dataset *data = &source->data;
    source->generated = true;
    for (size_t i = 0; i < READ_OPTION_COUNT; i++)
        if (source->options.values[i])
            return refuse_loading_settings(task, source);
    return generator_draw(task, source->name, seed, &data->network, &data->notes) &&
           names_number(task, &data->names, data->network.nodes);
}

static bool find_sample(Task *task, const char *name, Input *input)
{
    Text known = {0};
    for (const Sample *sample = SAMPLES; sample->name; sample++) {
        if (strchr(sample->name, '/'))
            continue;
        if (strcmp(sample->name, name) == 0)
            *input = (Input){sample->name, sample->bytes, sample->size};
        text_format(&known, "%s%s", known.length ? ", " : "", sample->name);
    }
    if (!input->bytes)
        task_report(task, FAILURE_INPUT, "there is no sample '%s'; the samples are %s", name,
                    text_string(&known));
    text_free(&known);
    return input->bytes != NULL;
}

static bool read_data(Task *task, Source *source)
{
    Input input = {source->name, source->piped.bytes, source->piped.length};
    Dataset *data = &source->data;
    const size_t prefix = strlen(SAMPLE_PREFIX);
    if (strncmp(source->name, SAMPLE_PREFIX, prefix) == 0 &&
        !find_sample(task, source->name + prefix, &input))
        return false;
    if (!dataset_read(task, &input, &source->options, data))
        return false;
    if (data->names.count < 2)
        return TASK_FAIL(task, "%s: a network needs at least 2 nodes", source->name);
    return memory_fits_nodes(task, data->names.count, data->kind == KIND_NETWORK ? 2 : 5) &&
           (data->kind != KIND_NETWORK || weighting_admit(task, &data->network, &data->notes));
}

static bool refuse_generator(Task *task, const char *name)
{
    Text known = {0};
    for (const Generator *generator = GENERATORS; generator->name; generator++)
        text_format(&known, "%s%s", known.length ? ", " : "", generator->name);
    task_report(task, FAILURE_INPUT, "%s: no such file or generator; the generators are %s", name,
                text_string(&known));
    text_free(&known);
    return false;
}

/* A file may be called "ring". */
static bool names_generator(const char *name)
{
    return generator_named(name) && (strchr(name, ':') || access(name, F_OK) != 0);
}

static bool fill(Task *task, Source *source, uint64_t seed)
{
    const char *name = source->name, *colon = strchr(name, ':');
    if (names_generator(name))
        return generate(task, source, seed);
    if (colon && strchr(colon, '=') && access(name, F_OK) != 0)
        return refuse_generator(task, name);
    if (file_is_stream(name)) {
        text_append(&source->piped, "");
        if (!file_read(task, name, &source->piped))
            return false;
    }
    return read_data(task, source);
}

Source *source_open(Task *task, const char *name, const ReadOptions *options, uint64_t seed)
{
    Source *source = source_create(task, name, options);
    return finished(source, source && fill(task, source, seed));
}

Source *source_open_network(Task *task, const char *name, uint64_t seed)
{
    ReadOptions options = {0};
    if (!names_generator(name))
        options.values[READ_AS] = KIND_NAMES[KIND_NETWORK];
    return source_open(task, name, &options, seed);
}

Source *source_reread(Task *task, const Source *source, const ReadOptions *options)
{
    if (source->restored || source->generated) {
        refuse_loading_settings(task, source);
        return NULL;
    }
    Source *again = source_create(task, source->name, options);
    if (again && source->piped.bytes)
        text_append_bytes(&again->piped, source->piped.bytes, source->piped.length);
    return finished(again, again && text_complete(task, &again->piped) && read_data(task, again));
}

static bool reweigh(Task *task, const Network *links, uint64_t seed, Dataset *data)
{
    const Weighting incidence = {.kind = WEIGHTS_INCIDENCE, .weight = NAN};
    return network_copy(task, links, &data->network) &&
           weighting_draw(task, &incidence, seed, &data->network, NULL) &&
           names_number(task, &data->names, links->nodes);
}

Source *source_redraw(Task *task, const Source *source, uint64_t seed)
{
    Source *again = source_create(task, source->name, &source->options);
    return finished(again, again && (source->generated ? generate(task, again, seed)
                                                       : reweigh(task, &source->data.network, seed,
                                                                 &again->data)));
}

size_t source_bytes(const Source *source)
{
    enum { BYTES_PER_NAME = 64 };
    const Dataset *data = &source->data;
    const size_t nodes = data->names.count;
    const size_t numbers = (data->correlation ? nodes : data->observations.rows) * nodes;
    return source->piped.capacity + data->network.capacity * sizeof(Link) +
           numbers * sizeof(double) + nodes * BYTES_PER_NAME;
}
