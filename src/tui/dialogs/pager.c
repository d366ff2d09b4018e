/* Pages of text: the help, the notes, and what a report printed. */
#include "linklens/app/command.h"
#include "linklens/base/memory.h"
#include "linklens/tui/actions.h"
#include "linklens/tui/dialogs.h"
#include "linklens/tui/pane.h"
#include "linklens/tui/prose.h"

#include <string.h>

enum { PROSE_WIDTH = 88, MARGIN = 2, SIDE_STEP = 8, LEAST_WIDTH = 30, PARTS = 2 };

typedef struct {
    Dialog dialog;
    Text title, text;
    bool verbatim;     /* a table, which scrolls sideways and is not wrapped */
    int rows, columns; /* of a verbatim text */
    int top, left;
    size_t parts[PARTS]; /* where the help's later parts start in the text */
    Rect box;
} Pager;

static const char *next_line(const char *line)
{
    const char *end = strchrnul(line, '\n');
    return end + (*end == '\n');
}

static void draw_verbatim(Ui *ui, Pager *pager, Rect area)
{
    pager->top = clamped(pager->top, 0, pager->rows - area.height);
    pager->left = clamped(pager->left, 0, pager->columns - area.width);
    const char *line = text_string(&pager->text);
    for (int row = -pager->top; row < area.height && *line; row++, line = next_line(line)) {
        const char *end = strchrnul(line, '\n');
        for (int skipped = 0; row >= 0 && skipped < pager->left && line < end; skipped++)
            text_next(&line);
        Pen pen = pen_at(&ui->canvas, area, row);
        pen_bytes(&pen, INK_PLAIN, line, (size_t)(end - line));
    }
    draw_scrollbar(&ui->canvas, (Rect){area.x + area.width + MARGIN - 1, area.y, 1, area.height},
                   (size_t)pager->top, (size_t)pager->rows);
}

/* The row at which the next part starts, or 0 after the last; *name is that part's. */
static int next_part(const Pager *pager, const char **name)
{
    static const char *const NAMES[PARTS] = {"keys", "commands"};
    const int width = pager->box.width - 2 * MARGIN,
              rows = prose_rows(width, text_string(&pager->text));
    for (size_t part = 0; part < PARTS; part++) {
        const int row = rows - prose_rows(width, text_string(&pager->text) + pager->parts[part]);
        *name = NAMES[part];
        if (row > pager->top && pager->top + pager->box.height - 2 < rows)
            return row;
    }
    *name = "this pane";
    return 0;
}

/* Returns the rows of the text. */
static int place(const Ui *ui, Pager *pager)
{
    const Rect room = dialog_room(ui);
    const int wanted = pager->verbatim ? larger(pager->columns, LEAST_WIDTH) : PROSE_WIDTH;
    const int width = dialog_width(room, wanted + 2 * MARGIN);
    const int rows =
        pager->verbatim ? pager->rows : prose_rows(width - 2 * MARGIN, text_string(&pager->text));
    const int height = smaller(rows + 2, room.height);
    pager->box =
        (Rect){(room.width - width) / 2, room.y + (room.height - height) / 2, width, height};
    return rows;
}

static void draw(Ui *ui, Dialog *dialog)
{
    Pager *pager = (Pager *)dialog;
    const int rows = place(ui, pager);
    draw_frame(&ui->canvas, pager->box, INK_ACCENT, text_string(&pager->title));
    const Rect area = rect_inset(pager->box, MARGIN, 1);
    if (pager->verbatim)
        draw_verbatim(ui, pager, area);
    else
        prose_draw_scrolled(&ui->canvas, area, pager->box.x + pager->box.width - 1, &pager->top,
                            text_string(&pager->text));
    Chips chips = {0};
    if (pager->parts[0]) {
        const char *name;
        next_part(pager, &name);
        chips_add_hint(&chips, 1, PRESS_TAB, "Tab", name);
    }
    if (pager->top + area.height < rows)
        chips_add_hint(&chips, 1, ' ', "Space", "more");
    if (rows > area.height || pager->columns > area.width)
        chips_add_hint(&chips, 2, 0, pager->columns > area.width ? "←↑↓→" : "↑↓", "scroll");
    chips_add_hint(&chips, 0, PRESS_ESCAPE, "Esc", "close");
    chips_draw_on_border(&ui->canvas, pager->box, &chips, &ui->buttons);
}

static void handle(Ui *ui, Dialog *dialog, Event event)
{
    Pager *pager = (Pager *)dialog;
    const uint32_t key = event.key == ' ' ? PRESS_PAGE_DOWN : key_as_arrow(event.key);
    const int rows = key_rows(key, dialog_room(ui).height - 3);
    place(ui, pager);
    pager->top = clamped(pager->top + rows * (event.kind == EVENT_WHEEL ? WHEEL_ROWS : 1), 0, FAR);
    const char *name;
    if (key == PRESS_TAB && pager->parts[0])
        pager->top = next_part(pager, &name);
    pager->left += SIDE_STEP * ((key == PRESS_RIGHT) - (key == PRESS_LEFT));
    if (key == PRESS_ESCAPE || key == PRESS_ENTER || key == 'q' || key == '?' || key == ':' ||
        (event.kind == EVENT_CLICK && !rect_holds(pager->box, event.x, event.y)))
        ui_dismiss(ui);
    if (key == ':')
        ui_show(ui, prompt_for_command(ui));
}

static void destroy(Dialog *dialog)
{
    Pager *pager = (Pager *)dialog;
    text_free(&pager->title);
    text_free(&pager->text);
    free(pager);
}

/* Takes the text. */
static Pager *create(Ui *ui, const char *title, Text *text)
{
    Pager *pager = memory_zeroed(&ui->task, 1, sizeof *pager);
    if (!pager) {
        text_free(text);
        return NULL;
    }
    pager->dialog = (Dialog){.draw = draw, .handle = handle, .destroy = destroy, .dims = true};
    text_append(&pager->title, title);
    pager->text = *text;
    *text = (Text){0};
    return pager;
}

Dialog *pager_of_report(Ui *ui, const char *title, Text *text)
{
    Pager *pager = create(ui, title, text);
    if (!pager)
        return NULL;
    pager->verbatim = true;
    Text copy = {0};
    for (const char *line = text_string(&pager->text); *line; line = next_line(line)) {
        text_clear(&copy);
        text_append_bytes(&copy, line, strcspn(line, "\n"));
        pager->columns = larger(pager->columns, width_of(text_string(&copy)));
        pager->rows++;
    }
    text_free(&copy);
    return &pager->dialog;
}

Dialog *pager_of_notes(Ui *ui)
{
    Text text = {0};
    for (size_t i = 0; ui->snapshot && i < ui->snapshot->notes.count; i++)
        text_format(&text, "•\t%s\n", ui->snapshot->notes.items[i]);
    if (text.length > 0)
        return (Dialog *)create(ui, "Notes", &text);
    ui_say(ui, SAY_PLAIN, "there are no notes: nothing had to be assumed");
    return NULL;
}

static void append_commands(Text *text)
{
    for (CommandGroup group = 0; group < GROUP_LESSON; group++) {
        text_format(text, "\n" HEADING "Commands: %s\n", GROUP_NAMES[group]);
        for (const Command *command = COMMANDS; command->name; command++)
            if (command->group == group)
                text_format(text, ":%s %s\t%s\n", command->name, command->arguments,
                            command->summary);
    }
}

Dialog *pager_of_help(Ui *ui)
{
    const PaneId pane = ui->layout.focus;
    Text text = {0};
    text_format(&text, HEADING "%d %s\n%s", (int)pane + 1, PANES[pane].title, PANE_HELP[pane]);
    const size_t keys = text.length + 1;
    for (const Action *action = ACTIONS; action->summary; action++)
        if (action->label)
            text_format(&text, "%-11s\t%s\n", action->label, action->summary);
        else
            text_format(&text, "\n" HEADING "Keys: %s\n", action->summary);
    const size_t commands = text.length + 1;
    append_commands(&text);
    Pager *pager = create(ui, "Help", &text);
    if (pager && !pager->text.failed)
        memcpy(pager->parts, (size_t[]){keys, commands}, sizeof pager->parts);
    return (Dialog *)pager;
}
