#include "linklens/app/figure_parts.h"

#include "linklens/base/memory.h"
#include "linklens/io/file.h"
#include "linklens/plot/svg.h"

static const FigureMethod *const METHODS[PANE_COUNT] = {
    [PANE_HISTOGRAM] = &HISTOGRAM_FIGURE,     [PANE_ORDERS] = &ORDERS_FIGURE,
    [PANE_SMALL_WORLD] = &SMALL_WORLD_FIGURE, [PANE_NETWORK] = &NETWORK_FIGURE,
    [PANE_MATRIX] = &MATRIX_FIGURE,           [PANE_SWEEP] = &SWEEP_FIGURE,
    [PANE_ENSEMBLE] = &ENSEMBLE_FIGURE,       [PANE_DATA] = &DATA_FIGURE,
};

struct Figures {
    void *states[PANE_COUNT];
};

Figures *figures_create(Task *task)
{
    Figures *figures = memory_zeroed(task, 1, sizeof *figures);
    for (size_t pane = 0; figures && pane < PANE_COUNT; pane++) {
        if (!METHODS[pane])
            continue;
        figures->states[pane] = memory_zeroed(task, METHODS[pane]->state_size, 1);
        if (!figures->states[pane]) {
            figures_destroy(figures);
            return NULL;
        }
    }
    return figures;
}

void figures_destroy(Figures *figures)
{
    for (size_t pane = 0; figures && pane < PANE_COUNT; pane++) {
        if (METHODS[pane] && METHODS[pane]->release && figures->states[pane])
            METHODS[pane]->release(figures->states[pane]);
        free(figures->states[pane]);
    }
    free(figures);
}

static Subject subject_of(Task *task, Results *results, const Overview *overview,
                          const FigureRequest *request)
{
    return (Subject){.task = task,
                     .results = results,
                     .overview = overview,
                     .columns = request->columns > 1 ? request->columns : 1,
                     .rows = request->rows > 1 ? request->rows : 1,
                     .pair = edge_between(request->selection.a, request->selection.b)};
}

static Plot *describe(const Subject *subject, Figures *figures, PaneId pane)
{
    Plot *plot = plot_create(subject->task);
    if (!plot)
        return NULL;
    if (METHODS[pane])
        METHODS[pane]->describe(subject, figures->states[pane], plot);
    else
        plot->message = "this pane has no plot";
    return plot_finish(plot);
}

static bool advance(const Subject *subject, Figures *figures, PaneId pane)
{
    return METHODS[pane] && METHODS[pane]->advance &&
           METHODS[pane]->advance(subject, figures->states[pane]);
}

Plot *figure_describe(Task *task, Figures *figures, Results *results, const Overview *overview,
                      const FigureRequest *request)
{
    const Subject subject = subject_of(task, results, overview, request);
    return describe(&subject, figures, request->pane);
}

bool figure_advance(Task *task, Figures *figures, Results *results, const Overview *overview,
                    const FigureRequest *request, bool *advanced)
{
    const Subject subject = subject_of(task, results, overview, request);
    *advanced = advance(&subject, figures, request->pane);
    return task->failure == FAILURE_NONE;
}

static Plot *finished_slide(Task *task, Session *session, const Overview *overview, PaneId pane)
{
    const Subject subject = {task,
                             session_results(session),
                             overview,
                             METHODS[pane]->slide_columns,
                             METHODS[pane]->slide_rows,
                             session_selection(session, overview),
                             .slide = true};
    Figures *figures = figures_create(task);
    while (figures && task_alive(task) && advance(&subject, figures, pane))
        continue;
    Plot *plot = figures && task_alive(task) ? describe(&subject, figures, pane) : NULL;
    figures_destroy(figures);
    return plot;
}

bool figure_export(Task *task, Session *session, PaneId pane, const char *path)
{
    if (!METHODS[pane])
        return TASK_FAIL(task, "the %s pane has no plot", PANE_NAMES[pane]);
    if (!file_is_stream(path) && !file_has_extension(path, ".svg"))
        return TASK_FAIL(task, "%s: a plot's name must end in .svg", path);
    const Overview *overview = results_overview(task, session_results(session));
    Plot *plot = overview ? finished_slide(task, session, overview, pane) : NULL;
    const bool ok = plot && (plot->panel_count || TASK_FAIL(task, "%s", plot->message)) &&
                    svg_write_plot(task, path, plot);
    plot_destroy(plot);
    return ok;
}
