/* The loop: apply all waiting keys, take the worker's news, draw once, and sleep until a key, a
 * signal or more news arrives. */
#include "linklens/tui/explorer.h"

#include "linklens/base/clock.h"
#include "linklens/tui/priority.h"
#include "linklens/tui/recovery.h"
#include "linklens/tui/screen.h"
#include "linklens/tui/signals.h"
#include "linklens/tui/terminal.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>

/* A frame waits this long for the snapshot that its keys asked for. */
static const double SNAPSHOT_SECONDS = 0.04;
static const double PROGRESS_SECONDS = 0.1;

/* After q, a write is finished, and other jobs until they are this old. A cancelled call gets less.
 */
static const double PARTING_SECONDS = 2, CANCELLING_SECONDS = 0.5;

typedef struct {
    Task *task;
    Terminal *terminal;
    Ui ui;
    int signal;     /* that ended the run, or 0 */
    double draw_at; /* INFINITY while the screen is as it should be */
} Explorer;

static void measure(Explorer *explorer)
{
    int width, height;
    terminal_measure(explorer->terminal, &width, &height);
    ui_resize(&explorer->ui, width, height);
    explorer->ui.repaint = false;
}

static bool heed_signals(Explorer *explorer)
{
    const Signals signals = signals_take();
    if (signals.fatal)
        explorer->signal = signals.fatal;
    /* After a SIGSTOP the shell has had the terminal, so its modes must be set afresh as well. */
    if (signals.suspended || signals.continued)
        terminal_leave(explorer->terminal);
    if (signals.suspended && !signals.fatal)
        signals_stop();
    const bool disturbed = signals.resized || signals.suspended || signals.continued;
    explorer->ui.repaint |= disturbed;
    if (disturbed)
        explorer->draw_at = 0;
    return signals.suspended;
}

/* After q only Esc counts, to call off a long write and stay. */
static bool heed_keys(Explorer *explorer)
{
    bool any = false;
    for (Event event; terminal_read(&event); any = true)
        if (!explorer->ui.quitting || event.key == PRESS_ESCAPE)
            ui_handle(&explorer->ui, event);
    return any;
}

static bool draw(Explorer *explorer)
{
    Ui *ui = &explorer->ui;
    screen_draw(ui);
    if (!terminal_show(explorer->task, explorer->terminal, &ui->canvas, ui->cursor_x, ui->cursor_y))
        return false;
    terminal_use_mouse(explorer->terminal, ui->mouse);
    explorer->draw_at =
        ui->status.work >= WORK_SLOW ? clock_seconds() + PROGRESS_SECONDS : INFINITY;
    return true;
}

static void plan_drawing(Explorer *explorer, bool touched)
{
    Ui *ui = &explorer->ui;
    const Work before = ui->status.work;
    const bool fresh = ui_collect(ui);
    if (!fresh && !touched && before == ui->status.work)
        return;
    const bool expecting = ui->status.work == WORK_URGENT && !ui_is_waiting(ui);
    explorer->draw_at = fmin(explorer->draw_at, expecting ? clock_seconds() + SNAPSHOT_SECONDS : 0);
}

static bool is_over(const Explorer *explorer)
{
    const Ui *ui = &explorer->ui;
    const bool finishing = ui->status.work == WORK_URGENT &&
                           (ui->status.writing || ui->status.seconds < PARTING_SECONDS);
    return explorer->signal || ui->failed || (ui->quitting && !finishing);
}

/* Says whether keys are waiting. */
static bool await_news(Explorer *explorer)
{
    struct pollfd watched[] = {{terminal_descriptor(explorer->terminal), POLLIN, 0},
                               {worker_descriptor(explorer->ui.worker), POLLIN, 0},
                               {signals_descriptor(), POLLIN, 0}};
    const double seconds = fmax(explorer->draw_at - clock_seconds(), 0);
    const bool pumping = worker_pump(explorer->ui.worker);
    const int timeout = pumping ? 0 : isinf(seconds) ? -1 : (int)ceil(1000 * seconds);
    if (poll(watched, COUNT_OF(watched), timeout) <= 0 || !watched[0].revents)
        return false;
    if (watched[0].revents & (POLLHUP | POLLERR | POLLNVAL))
        explorer->signal = SIGHUP;
    return !explorer->signal;
}

static bool run(Explorer *explorer)
{
    for (bool typed = false;; typed = await_news(explorer)) {
        const bool suspended = heed_signals(explorer);
        const bool touched = typed && !suspended && heed_keys(explorer);
        if (explorer->ui.repaint)
            measure(explorer);
        plan_drawing(explorer, touched);
        if (is_over(explorer))
            return true;
        if (clock_seconds() >= explorer->draw_at && !draw(explorer))
            return false;
    }
}

static bool keep_edits(Task *task, const Ui *ui)
{
    if (ui->failed || !ui->snapshot)
        return true;
    if (!ui->snapshot->unsaved) {
        recovery_retire(ui->recovery);
        return true;
    }
    Task saving = {0};
    Text path = {0};
    const bool kept = recovery_keep(&saving, ui->snapshot->unsaved, &path);
    if (kept)
        fprintf(stderr, "linklens: unsaved edits are kept in %s\n", path.bytes);
    else
        task_report(task, saving.failure, "unsaved edits were lost: %s", saving.message);
    text_free(&path);
    return kept;
}

static bool explore(Explorer *explorer)
{
    Ui *ui = &explorer->ui;
    const Abilities abilities = terminal_abilities(explorer->terminal);
    ui->unicode = abilities.unicode;
    ui->canvas.glyphs = abilities.glyphs;
    ui->canvas.colours = abilities.colours;
    priority_favour_wakeups();
    measure(explorer);
    explorer->draw_at = clock_seconds() + PROGRESS_SECONDS;
    return run(explorer) && (!ui->failed || TASK_FAIL_AS(explorer->task, ui->failed, "%s",
                                                         text_string(&ui->message)));
}

/* A worker stuck in a library call still has the session, which the caller would free. */
static bool take_leave(Explorer *explorer, bool done)
{
    worker_cancel(explorer->ui.worker);
    done = keep_edits(explorer->task, &explorer->ui) && done;
    if (!explorer->signal && ui_close(&explorer->ui, CANCELLING_SECONDS))
        return done;
    if (!done)
        fprintf(stderr, "linklens: %s\n", explorer->task->message);
    signals_release();
    if (explorer->signal)
        raise(explorer->signal);
    _Exit(done ? EXIT_SUCCESS : EXIT_FAILURE);
}

bool explorer_run(Task *task, Session *session, const ExplorerStart *start)
{
    if (!signals_catch(task, terminal_rescue))
        return false;
    Explorer explorer = {.task = task, .terminal = terminal_open(task)};
    const bool opened = explorer.terminal && ui_open(task, &explorer.ui, session, start, true);
    bool done = opened && explore(&explorer);
    if (explorer.terminal)
        terminal_close(explorer.terminal);
    done = opened && take_leave(&explorer, done);
    signals_release();
    return done;
}
