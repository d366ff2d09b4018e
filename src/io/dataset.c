#include "linklens/io/dataset.h"

#include "linklens/base/memory.h"
#include "linklens/io/columns.h"
#include "linklens/io/decode.h"
#include "linklens/io/edge_list.h"
#include "linklens/io/graph_file.h"
#include "linklens/io/links.h"
#include "linklens/io/npy.h"
#include "linklens/io/prepare.h"
#include "linklens/io/square.h"

#include <math.h>
#include <string.h>

const char *const KIND_NAMES[] = {"network", "observations", "correlation", "covariance",
                                  "partial", "precision",    NULL};

static bool read_grid(const Reading *reading, Grid *grid)
{
    Square square = {0};
    bool ok = square_find(reading, grid, &square);
    if (ok && square.values) {
        ok = square_interpret(reading, &square);
    } else if (ok) {
        size_t origin = 0;
        Choice *choices = columns_choose(reading, grid, &origin);
        ok = choices && columns_clean(reading, grid, choices, origin);
        free(choices);
    }
    free(square.values);
    return ok;
}

static bool read_array(const Reading *reading)
{
    Grid grid = {0};
    const bool ok = npy_read(reading, &grid) && read_grid(reading, &grid);
    grid_free(&grid);
    return ok;
}

static bool interpret_list(const Reading *reading)
{
    Square square = {0};
    const bool ok = square_gather(reading, &square) &&
                    (square.values ? square_interpret(reading, &square)
                                   : links_finish(reading, DIRECTIONS_POSSIBLE) &&
                                         choice_relabel(reading, &reading->dataset->names));
    free(square.values);
    return ok;
}

static bool read_table(const Reading *reading)
{
    Layout layout;
    EdgeColumns columns;
    bool lists_links;
    if (!layout_find(reading, &layout) ||
        !edge_list_recognise(reading, &layout, &columns, &lists_links))
        return false;
    if (lists_links)
        return edge_list_read(reading, &layout, &columns) && interpret_list(reading);
    Grid grid = {0};
    const bool ok = grid_read(reading, &layout, &grid) && read_grid(reading, &grid);
    grid_free(&grid);
    return ok;
}

static bool read_any(Reading *reading)
{
    if (npy_recognise(&reading->view))
        return read_array(reading);
    reading->text = (Span){reading->view.bytes, reading->view.bytes + reading->view.size};
    /* XML declares its own encoding. */
    const bool declared = !reading->settings.encoding && span_starts(reading->text, "<?xml");
    if (!decode_check_format(reading) || (!declared && !decode_text(reading)))
        return false;
    const GraphFormat format = graph_file_format(reading);
    if (format == GRAPH_NONE && !adjacency_list_recognise(reading))
        return read_table(reading);
    if (reading->settings.has_kind && !reading_asks(reading, KIND_NETWORK))
        return TASK_FAIL(reading->task, "this is a network, and cannot be read --as %s",
                         KIND_NAMES[reading->settings.kind]);
    if (format == GRAPH_NONE)
        return adjacency_list_read(reading) && interpret_list(reading);
    return graph_file_read(reading, format) && choice_relabel(reading, &reading->dataset->names);
}

/* A setting that had no effect must not seem to have had one. */
static bool check_settings_apply(const Reading *reading, const Recipe *recipe)
{
    const ReadSettings *settings = &reading->settings;
    const DatasetKind kind = reading->dataset->kind;
    if (kind != KIND_OBSERVATIONS && recipe->count)
        return TASK_FAIL(reading->task, "--prepare needs observations, and this is a %s",
                         kind == KIND_NETWORK ? "network" : "matrix");
    if (kind == KIND_NETWORK && (settings->columns || settings->drop))
        return TASK_FAIL(reading->task,
                         "--columns and --drop choose among variables, and this is a network");
    return kind == KIND_NETWORK || !settings->directed ||
           TASK_FAIL(reading->task, "--directed needs a network");
}

bool dataset_read(Task *task, const Input *input, const ReadOptions *options, Dataset *dataset)
{
    *dataset = (Dataset){.samples = NAN};
    Reading reading = {.task = task,
                       .path = input->path,
                       .view = {.bytes = input->bytes, .size = input->size},
                       .dataset = dataset};
    Recipe recipe;
    if (!reading_settings(task, options, &reading.settings) ||
        !prepare_parse(task, reading.settings.prepare, &recipe) ||
        (!input->bytes && !file_view_open(task, input->path, &reading.view)))
        return false;
    const bool ok =
        read_any(&reading) && check_settings_apply(&reading, &recipe) && task_alive(task);
    file_view_close(&reading.view);
    if (ok)
        return true;
    if (task->failure != FAILURE_CANCELLED)
        task_prefix(task, "%s: ", strcmp(input->path, "-") == 0 ? "standard input" : input->path);
    dataset_free(dataset);
    return false;
}

void dataset_free(Dataset *dataset)
{
    names_free(&dataset->names);
    network_free(&dataset->network);
    free(dataset->observations.values);
    free(dataset->correlation);
    notes_free(&dataset->notes);
    *dataset = (Dataset){0};
}
