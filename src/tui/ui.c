#include "linklens/tui/ui.h"

#include "linklens/app/command.h"
#include "linklens/app/words.h"
#include "linklens/tui/actions.h"
#include "linklens/tui/dialogs.h"
#include "linklens/tui/folder.h"
#include "linklens/tui/lesson_box.h"
#include "linklens/tui/mouse.h"
#include "linklens/tui/outcome.h"
#include "linklens/tui/pane.h"
#include "linklens/tui/recovery.h"

#include <string.h>
#include <sys/stat.h>

void ui_say(Ui *ui, Saying saying, const char *format, ...)
{
    text_clear(&ui->message);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&ui->message, format, arguments);
    va_end(arguments);
    ui->saying = saying;
}

bool ui_is_waiting(const Ui *ui)
{
    static const double NOTICEABLE_SECONDS = 0.15;
    return ui->status.work == WORK_PAUSED ||
           (ui->status.work != WORK_IDLE && ui->status.seconds > NOTICEABLE_SECONDS);
}

static void arrange(Ui *ui)
{
    layout_arrange(&ui->layout, ui->canvas.width, ui->canvas.height, lesson_box_rows(ui));
    for (PaneId pane = 0; pane < PANE_COUNT; pane++) {
        const Rect area = pane_content(ui, pane);
        ui->viewport.rooms[pane] =
            layout_shows(&ui->layout, pane) ? (Room){area.width, area.height} : (Room){0};
    }
    ui->viewport.settings = false;
    for (const Dialog *dialog = ui->dialog; dialog; dialog = dialog->below)
        ui->viewport.settings |= dialog->wants_settings;
}

static void expect_snapshot(Ui *ui)
{
    if (ui->status.work != WORK_URGENT)
        ui->status = (WorkerStatus){.work = WORK_URGENT};
}

void ui_submit(Ui *ui, Job request)
{
    arrange(ui);
    request.viewport = ui->viewport;
    if (!worker_submit(&ui->task, ui->worker, &request))
        return;
    expect_snapshot(ui);
    ui->status.has_jobs = true;
}

/* The file that a command line would write, or NULL. */
static const char *written_file(const Words *words)
{
    const bool writes = (words->count == 2 && strcmp(words->items[0], "save") == 0) ||
                        (words->count == 3 && strcmp(words->items[0], "export") == 0);
    return writes ? words->items[words->count - 1] : NULL;
}

/* No shell stands between the user and the command, so "~/" is ours to expand. */
static void expand_paths(const Words *words, Text *line)
{
    const Command *command = words->count ? command_find(words->items[0]) : NULL;
    if (!command || (command->takes != TAKES_FILE && command->takes != TAKES_SOURCE))
        return;
    text_clear(line);
    for (size_t i = 0; i < words->count; i++) {
        Text word = {0};
        folder_expand(words->items[i], &word);
        words_append(line, text_string(&word));
        line->failed |= word.failed;
        text_free(&word);
    }
}

void ui_command(Ui *ui, const char *format, ...)
{
    Text line = {0}, path = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&line, format, arguments);
    va_end(arguments);
    Task splitting = {0}; /* the session reports a line that does not split */
    Words words = {0};
    const char *file = NULL;
    if (words_split(&splitting, text_string(&line), &words)) {
        expand_paths(&words, &line);
        file = written_file(&words);
    }
    struct stat status;
    const bool replaces =
        file && stat(folder_expand(file, &path), &status) == 0 && S_ISREG(status.st_mode);
    if (text_complete(&ui->task, &line) && replaces)
        ui_show(ui, question_on_replacing(ui, line.bytes, file));
    else if (!line.failed)
        ui_submit(ui, (Job){.kind = JOB_COMMAND, .line = line.bytes, .writes = file != NULL});
    words_free(&words);
    text_free(&path);
    text_free(&line);
}

void ui_command_on(Ui *ui, const char *verb, const char *word)
{
    Text line = {0};
    text_append(&line, verb);
    words_append(&line, word);
    if (text_complete(&ui->task, &line))
        ui_command(ui, "%s", line.bytes);
    text_free(&line);
}

static void destroy_dialogs(Dialog **stack)
{
    for (Dialog *dialog; (dialog = *stack); dialog->destroy(dialog))
        *stack = dialog->below;
}

void ui_show(Ui *ui, Dialog *dialog)
{
    if (!dialog)
        return;
    dialog->below = ui->dialog;
    ui->dialog = dialog;
}

void ui_dismiss(Ui *ui)
{
    Dialog *dialog = ui->dialog;
    ui->dialog = dialog->below;
    dialog->below = ui->closed;
    ui->closed = dialog;
}

static void settle(Ui *ui)
{
    if (ui->task.failure != FAILURE_NONE)
        ui_say(ui, SAY_ERROR, "%s", ui->task.message);
    task_reset(&ui->task);
    arrange(ui);
    if (worker_view(ui->worker, &ui->viewport))
        expect_snapshot(ui);
}

static void offer_recovery(Ui *ui)
{
    Text path = {0};
    if (!recovery_find(0, &path, &ui->recovery))
        ui->recovery = 0;
    text_free(&path);
}

bool ui_open(Task *task, Ui *ui, Session *session, const ExplorerStart *start, bool threaded)
{
    *ui = (Ui){.layout = layout_initial(), .unicode = true};
    ui->worker = worker_create(task, session, threaded);
    if (!ui->worker)
        return false;
    offer_recovery(ui);
    ui_submit(ui, (Job){.kind = JOB_START, .line = start->load});
    if (start->lesson && *start->lesson)
        ui_submit(ui, (Job){.kind = JOB_OPEN_LESSON, .line = start->lesson});
    else if (start->lesson)
        ui_show(ui, lesson_menu(ui));
    return true;
}

bool ui_close(Ui *ui, double patience)
{
    destroy_dialogs(&ui->dialog);
    destroy_dialogs(&ui->closed);
    notes_free(&ui->history);
    text_free(&ui->message);
    text_free(&ui->last_lesson);
    text_free(&ui->asked);
    canvas_free(&ui->canvas);
    snapshot_destroy(ui->snapshot);
    return worker_destroy(ui->worker, patience);
}

void ui_resize(Ui *ui, int width, int height)
{
    canvas_resize(&ui->task, &ui->canvas, width, height);
    settle(ui);
}

void ui_handle(Ui *ui, Event event)
{
    if (event.kind != EVENT_DRAG && event.kind != EVENT_RELEASE) {
        text_clear(&ui->message);
        destroy_dialogs(&ui->closed);
    }
    if (event.kind == EVENT_CLICK && buttons_key(&ui->buttons, event.x, event.y))
        event = (Event){.key = buttons_key(&ui->buttons, event.x, event.y)};
    if (event.key == CONTROL('L'))
        ui->repaint = true;
    else if (ui->dialog)
        ui->dialog->handle(ui, ui->dialog, event);
    else if (event.kind == EVENT_KEY)
        actions_press(ui, event.key);
    else if (ui_has_scene(ui))
        mouse_handle(ui, event);
    settle(ui);
}

bool ui_collect(Ui *ui)
{
    const WorkerNews news = worker_collect(ui->worker);
    ui->status = news.status;
    for (Job *job = news.finished, *next; job; job = next) {
        next = job->next;
        outcome_of_job(ui, job);
        job_destroy(job);
    }
    if (news.snapshot)
        outcome_of_snapshot(ui, news.snapshot);
    mouse_follow_drag(ui);
    settle(ui);
    return news.snapshot != NULL;
}
