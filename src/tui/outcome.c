#include "linklens/tui/outcome.h"

#include "linklens/app/words.h"
#include "linklens/tui/dialogs.h"

#include <string.h>

static void show_output(Ui *ui, Job *job)
{
    Text *output = &job->output;
    if (job->truncated)
        text_append(output, "\n… cut here: `linklens REPORT SOURCE` in a shell prints it all\n");
    const size_t first_line = strcspn(output->bytes, "\n");
    if (first_line + 1 >= output->length && width_of(output->bytes) < ui->canvas.width)
        ui_say(ui, SAY_PLAIN, "%.*s", (int)first_line, output->bytes);
    else
        ui_show(ui, pager_of_report(ui, job->line, output));
}

static bool is_load(const Job *job)
{
    return job->kind == JOB_START || strncmp(job->line, "load ", strlen("load ")) == 0;
}

static void show_failure(Ui *ui, const Job *job)
{
    const bool first_lesson = job->kind == JOB_OPEN_LESSON && !ui->snapshot;
    if (job->failure == FAILURE_CANCELLED) {
        ui_say(ui, SAY_PLAIN, "cancelled");
    } else if (job->failure == FAILURE_AMBIGUOUS && is_load(job)) {
        ui_show(ui, question_on_reading(ui, job));
    } else if (!ui->failed) {
        ui_say(ui, SAY_ERROR, "%s", text_string(&job->message));
        if (job->kind == JOB_START || first_lesson)
            ui->failed = job->failure;
        if (!ui->dialog && ui->closed && ui->closed->reopens) {
            Dialog *dialog = ui->closed;
            ui->closed = dialog->below;
            ui_show(ui, dialog);
        }
    }
}

static void announce_file(Ui *ui, const char *line)
{
    Words words;
    if (words_split(&ui->task, line, &words))
        ui_say(ui, SAY_PLAIN, "✓ wrote %s", words.items[words.count - 1]);
    words_free(&words);
}

void outcome_of_job(Ui *ui, Job *job)
{
    if (job->kind == JOB_START)
        ui->asking = job->failure == FAILURE_AMBIGUOUS;
    if (job->failure != FAILURE_NONE)
        show_failure(ui, job);
    else if (job->output.length > 0)
        show_output(ui, job);
    else if (job->writes)
        announce_file(ui, job->line);
}

static bool has_note(const Snapshot *snapshot, const char *note)
{
    for (size_t i = 0; snapshot && i < snapshot->notes.count; i++)
        if (strcmp(snapshot->notes.items[i], note) == 0)
            return true;
    return false;
}

static void announce_notes(Ui *ui, const Snapshot *before, const Snapshot *now)
{
    const char *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < now->notes.count; i++)
        if (!has_note(before, now->notes.items[i]) && count++ == 0)
            first = now->notes.items[i];
    if (count == 0 || ui->message.length > 0)
        return;
    if (count == 1)
        ui_say(ui, SAY_NOTE, "note: %s", first);
    else
        ui_say(ui, SAY_NOTE, "note 1 of %zu: %s", count, first);
}

/* The header cannot show that these two rules move the threshold by themselves. */
static void announce_rule(Ui *ui, const SceneFacts *before, const SceneFacts *now)
{
    const Rule rule = now->settings.rule;
    if (rule == before->settings.rule || now->versions.nodes != before->versions.nodes ||
        ui->message.length > 0 || (rule != RULE_MATCH && rule != RULE_BEST))
        return;
    ui_say(ui, SAY_PLAIN, "the threshold now follows %s",
           rule == RULE_BEST ? "the fewest errors" : "the number of direct links");
}

static void follow_lesson(Ui *ui, const ShownLesson *before, const ShownLesson *now)
{
    if (now->step != before->step)
        text_clear(&ui->asked);
    if (now->step == before->step + 1)
        text_append(&ui->asked, text_string(&before->question));
    if (before->steps == 0 || now->steps > 0)
        return;
    ui->layout.chosen.count = 0;
    layout_focus(&ui->layout, PANE_LINKS);
    text_clear(&ui->last_lesson);
    text_append(&ui->last_lesson, text_string(&before->title));
    ui_say(ui, SAY_PLAIN, "the scene is yours to play with; L goes on to the next lesson");
}

static void follow_showing(Ui *ui, const Snapshot *before, const Snapshot *now)
{
    const Showing *showing = &now->showing;
    if (showing->count == 0 || (before && showing->version == before->showing.version))
        return;
    ui->layout.chosen = *showing;
    ui->layout.zoomed = false;
    layout_focus(&ui->layout, showing->panes[0]);
}

void outcome_of_snapshot(Ui *ui, Snapshot *snapshot)
{
    Snapshot *before = ui->snapshot;
    ui->snapshot = snapshot;
    if (!before && ui->recovery && ui->message.length == 0)
        ui_say(ui, SAY_PLAIN,
               "unsaved edits were kept from an earlier run: press r to recover them");
    if (!ui_in_lesson(ui))
        announce_notes(ui, before, snapshot);
    if (!ui_in_lesson(ui) && before)
        announce_rule(ui, &before->scene, &snapshot->scene);
    if (before)
        follow_lesson(ui, &before->lesson, &snapshot->lesson);
    follow_showing(ui, before, snapshot);
    snapshot_destroy(before);
}
