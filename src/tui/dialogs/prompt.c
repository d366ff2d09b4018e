/* A line typed on the bottom row: a command, a weight, or a node to find. */
#include "linklens/app/words.h"
#include "linklens/base/memory.h"
#include "linklens/tui/completion.h"
#include "linklens/tui/dialogs.h"
#include "linklens/tui/editor.h"
#include "linklens/tui/pane_parts.h"

#include <string.h>

enum { POPUP_ROWS = 8, NOT_CHOSEN = -1 };

typedef enum { FOR_COMMAND, FOR_WEIGHT, FOR_NODE } Purpose;

typedef struct {
    Dialog dialog;
    Purpose purpose;
    Editor editor;
    Completion completion;
    int chosen;      /* the candidate that Tab last put in */
    size_t recalled; /* lines back in the history; 0 for the one being typed */
    Text draft;      /* that one, while another is recalled */
} Prompt;

static void draw_candidates(Ui *ui, const Prompt *prompt)
{
    const Completion *completion = &prompt->completion;
    Rect room = dialog_room(ui);
    const int rows = smaller(smaller((int)completion->count, POPUP_ROWS), room.height - 2);
    const int top = larger(prompt->chosen - rows + 1, 0);
    int words = 0, summaries = 0;
    for (size_t i = 0; i < completion->count; i++) {
        words = larger(words, width_of(completion->items[i].word));
        summaries = larger(summaries, width_of(completion->items[i].summary));
    }
    if (rows < 1 || ui->layout.status.height == 0)
        return;
    Rect box = rect_cut_bottom(&room, rows + 2);
    box.width = dialog_width(room, words + summaries + (summaries ? 6 : 4));
    box.x = clamped((int)completion->start, 0, room.width - box.width);
    draw_frame(&ui->canvas, box, INK_ACCENT, NULL);
    for (int row = 0; row < rows; row++) {
        const Candidate *candidate = &completion->items[top + row];
        Pen pen = pen_at(&ui->canvas, rect_inset(box, 2, 1), row);
        pen_left(&pen, words + 2,
                 top + row == prompt->chosen ? STYLE_KEY | STYLE_REVERSE : INK_PLAIN,
                 candidate->word);
        pen_write(&pen, INK_DIM, candidate->summary);
    }
    draw_scrollbar(&ui->canvas, (Rect){box.x + box.width - 1, box.y + 1, 1, rows}, (size_t)top,
                   completion->count);
}

static void draw_range(Pen *pen, const WeightRange *range)
{
    if (range->refusal)
        pen_write(pen, INK_WARNING, range->refusal);
    else
        pen_format(pen, INK_DIM, "now %s; valid between %s and %s",
                   digits_of(range->weight, 4).text, digits_of(range->low, 4).text,
                   digits_of(range->high, 4).text);
}

static void draw_advice(const Ui *ui, const Prompt *prompt, Pen pen)
{
    const Command *command = prompt->completion.command;
    if (prompt->purpose == FOR_NODE) {
        pen_write(&pen, INK_DIM,
                  "a node's name, or part of one; Tab completes, Esc lists all again");
    } else if (prompt->purpose == FOR_WEIGHT) {
        if (ui->snapshot)
            draw_range(&pen, &ui->snapshot->pair.range);
    } else if (command) {
        pen_format(&pen, INK_ACCENT, "%s %s  ", command->name, command->arguments);
        pen_write(&pen, INK_DIM, command->summary);
    } else {
        pen_write(&pen, INK_DIM, "Tab completes; up and down recall earlier commands");
    }
}

static void draw(Ui *ui, Dialog *dialog)
{
    const Prompt *prompt = (Prompt *)dialog;
    if (prompt->purpose == FOR_COMMAND)
        draw_candidates(ui, prompt);
    draw_advice(ui, prompt, pen_at(&ui->canvas, rect_inset(ui->layout.status, 1, 0), 0));
    const Rect row = {0, ui->canvas.height - 1, ui->canvas.width, 1};
    Pen pen = pen_at(&ui->canvas, row, 0);
    pen_repeat(&pen, INK_PLAIN, ' ', row.width);
    pen.x = row.width > 8;
    Text label = {0};
    if (prompt->purpose == FOR_WEIGHT && ui->snapshot) {
        text_append(&label, "weight of ");
        append_selection(&label, ui->snapshot);
    }
    text_append(&label, prompt->purpose == FOR_COMMAND ? ":"
                        : prompt->purpose == FOR_NODE  ? "/"
                                                       : ": ");
    pen_left(&pen, smaller(width_of(text_string(&label)), row.width / 2), STYLE_KEY,
             text_string(&label));
    text_free(&label);
    editor_draw(ui, &pen, &prompt->editor);
}

static void find_candidates(Ui *ui, Prompt *prompt)
{
    Text line = {0};
    text_append_bytes(&line, editor_string(&prompt->editor), prompt->editor.cursor);
    if (prompt->purpose == FOR_COMMAND)
        completion_of_command(&ui->task, &prompt->completion, text_string(&line), ui->snapshot);
    else if (prompt->purpose == FOR_NODE)
        completion_of_node(&ui->task, &prompt->completion, text_string(&line), ui->snapshot);
    prompt->chosen = NOT_CHOSEN;
    text_free(&line);
}

/* A word that may go on keeps its quote open. */
static void put_word(Prompt *prompt, const char *word, size_t length, const char *ending)
{
    Text part = {0}, written = {0};
    text_append_bytes(&part, word, length);
    if (prompt->purpose == FOR_COMMAND)
        words_append(&written, text_string(&part));
    else
        text_append(&written, text_string(&part));
    if (!ending && written.length > length)
        written.bytes[--written.length] = '\0';
    text_append(&written, ending && prompt->purpose == FOR_COMMAND ? ending : "");
    editor_replace(&prompt->editor, prompt->completion.start, prompt->editor.cursor,
                   text_string(&written));
    text_free(&written);
    text_free(&part);
}

/* Tab adds what all candidates share, and where that is nothing, goes through them. */
static void complete(Ui *ui, Prompt *prompt, int direction)
{
    const Completion *completion = &prompt->completion;
    const int count = (int)completion->count;
    const size_t shared = completion_shared(completion);
    if (count == 0)
        return;
    if (count == 1 || (shared > completion->stem.length && prompt->chosen == NOT_CHOSEN)) {
        const char *word = completion->items[0].word;
        const bool whole = count == 1 && shared > 0 && !strchr("/:", word[shared - 1]);
        put_word(prompt, word, shared, whole ? " " : NULL);
        find_candidates(ui, prompt);
        return;
    }
    const int from = prompt->chosen == NOT_CHOSEN && direction < 0 ? 0 : prompt->chosen;
    prompt->chosen = (from + direction + count) % count;
    const char *word = completion->items[prompt->chosen].word;
    put_word(prompt, word, strlen(word), "");
}

static void recall(Ui *ui, Prompt *prompt, int older)
{
    const Notes *history = &ui->history;
    if (prompt->recalled == 0) {
        text_clear(&prompt->draft);
        text_append(&prompt->draft, editor_string(&prompt->editor));
    }
    prompt->recalled = (size_t)clamped((int)prompt->recalled + older, 0, (int)history->count);
    editor_set(&prompt->editor, prompt->recalled ? history->items[history->count - prompt->recalled]
                                                 : text_string(&prompt->draft));
    find_candidates(ui, prompt);
}

/* Quitting and lessons belong to the explorer, so the command table has neither. */
static void run_command(Ui *ui, const char *line)
{
    static const char *const QUITS[] = {"q", "quit", "exit", NULL};
    Notes *history = &ui->history;
    if (history->count == 0 || strcmp(history->items[history->count - 1], line) != 0)
        notes_add(&ui->task, history, "%s", line);
    if (text_choice(QUITS, line) >= 0)
        ui->quitting = true;
    else if (strcmp(line, "lesson") == 0)
        ui_show(ui, lesson_menu(ui));
    else if (strncmp(line, "lesson ", strlen("lesson ")) == 0)
        ui_submit(ui, (Job){.kind = JOB_OPEN_LESSON, .line = line + strlen("lesson ")});
    else
        ui_command(ui, "%s", line);
}

static void accept(Ui *ui, const Prompt *prompt)
{
    const char *line = editor_string(&prompt->editor);
    line += strspn(line, " ");
    ui_dismiss(ui);
    if (*line && prompt->purpose == FOR_COMMAND)
        run_command(ui, line);
    else if (*line && prompt->purpose == FOR_WEIGHT)
        ui_submit(ui, (Job){.kind = JOB_EDIT, .line = line});
}

static void handle(Ui *ui, Dialog *dialog, Event event)
{
    Prompt *prompt = (Prompt *)dialog;
    const uint32_t key = event.kind == EVENT_KEY ? event.key : 0;
    const int rows = (key == PRESS_DOWN) - (key == PRESS_UP);
    if (key == PRESS_ESCAPE || (key == PRESS_BACKSPACE && prompt->editor.text.length == 0)) {
        editor_set(&prompt->editor, "");
        ui_dismiss(ui);
    } else if (key == PRESS_ENTER) {
        accept(ui, prompt);
    } else if (key == PRESS_TAB || key == PRESS_BACK_TAB) {
        complete(ui, prompt, key == PRESS_TAB ? 1 : -1);
    } else if (rows && prompt->purpose == FOR_COMMAND) {
        recall(ui, prompt, -rows);
    } else if (rows && prompt->purpose == FOR_NODE) {
        links_move(ui, PANE_LINKS, 0, rows);
    } else if (editor_press(&prompt->editor, key)) {
        find_candidates(ui, prompt);
    }
    if (prompt->purpose == FOR_NODE)
        snprintf(ui->viewport.query.find, LIST_FIND_SIZE, "%s", editor_string(&prompt->editor));
}

static void destroy(Dialog *dialog)
{
    Prompt *prompt = (Prompt *)dialog;
    completion_free(&prompt->completion);
    text_free(&prompt->editor.text);
    text_free(&prompt->draft);
    free(prompt);
}

static Dialog *create(Ui *ui, Purpose purpose, const char *text)
{
    Prompt *prompt = memory_zeroed(&ui->task, 1, sizeof *prompt);
    if (!prompt)
        return NULL;
    prompt->dialog = (Dialog){.draw = draw, .handle = handle, .destroy = destroy};
    prompt->purpose = purpose;
    editor_set(&prompt->editor, text);
    prompt->editor.preset = purpose == FOR_NODE;
    find_candidates(ui, prompt);
    return &prompt->dialog;
}

Dialog *prompt_for_command(Ui *ui)
{
    return create(ui, FOR_COMMAND, "");
}

Dialog *prompt_starting_with(Ui *ui, const char *text)
{
    return create(ui, FOR_COMMAND, text);
}

Dialog *prompt_for_weight(Ui *ui)
{
    return create(ui, FOR_WEIGHT, "");
}

Dialog *prompt_for_node(Ui *ui)
{
    return create(ui, FOR_NODE, ui->viewport.query.find);
}
