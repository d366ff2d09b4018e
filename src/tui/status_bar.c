#include "linklens/tui/actions.h"
#include "linklens/tui/dialogs.h"
#include "linklens/tui/pane.h"
#include "linklens/tui/prose.h"
#include "linklens/tui/screen.h"

enum { PROGRESS_BAR = 12, PROGRESS_ROOM = 52, MESSAGE_ROWS = 5 };

typedef enum { TABS_FULL, TABS_SHORT, TABS_TIGHT, TABS_NUMBERS, TABS_FORMS } TabForm;

static Chips tabs_of(const Ui *ui, TabForm form)
{
    Chips chips = {.tight = form >= TABS_TIGHT};
    for (PaneId pane = 0; pane < PANE_COUNT; pane++) {
        const bool focused = pane == ui->layout.focus;
        const char number[] = {(char)('1' + pane), '\0'};
        const Chip style = {.lead_style = focused ? STYLE_KEY : INK_ACCENT,
                            .tail_style = focused                           ? STYLE_KEY
                                          : layout_shows(&ui->layout, pane) ? INK_PLAIN
                                                                            : INK_DIM,
                            .key = (uint32_t)*number};
        chips_add(&chips, style, number, "%s",
                  form == TABS_FULL                ? PANES[pane].title
                  : form < TABS_NUMBERS || focused ? PANES[pane].short_title
                                                   : "");
    }
    return chips;
}

static void draw_tabs(Ui *ui, Pen *pen)
{
    for (TabForm form = 0; form < TABS_FORMS; form++) {
        Chips tabs = tabs_of(ui, form);
        if (chips_width(&tabs) <= pen_room(pen)) {
            chips_draw(pen, &tabs, &ui->buttons);
            return;
        }
    }
}

static void draw_progress(const Ui *ui, Pen *pen)
{
    static const char *const SPINNER[] = {"◐", "◓", "◑", "◒"};
    const WorkerStatus *status = &ui->status;
    if (status->work == WORK_PAUSED) {
        pen_write(pen, INK_WARNING, "stopped");
        pen_write(pen, INK_DIM, ": the next change starts it again");
        return;
    }
    const char *stage = status->cancelling ? "cancelling" : status->stage;
    pen_format(pen, INK_ACCENT, "%s ", SPINNER[(size_t)(status->seconds * 5) % COUNT_OF(SPINNER)]);
    pen_format(pen, INK_PLAIN, "%s ", stage ? stage : "working");
    if (status->cancelling)
        return;
    if (stage && status->progress >= 0) {
        const int done = (int)lround(fmin(status->progress, 1) * PROGRESS_BAR);
        pen_repeat(pen, INK_ACCENT, U'━', done);
        pen_repeat(pen, INK_FRAME, U'─', PROGRESS_BAR - done);
    } else {
        pen_format(pen, INK_DIM, "%.0f s", status->seconds);
    }
    pen->x += CHIP_GAP;
    Chips chips = {0};
    chips_add_hint(&chips, 0, 0, "Esc", "cancels");
    chips_draw(pen, &chips, NULL);
}

static void blank(Canvas *canvas, Rect area)
{
    for (int row = 0; row < area.height; row++) {
        Pen pen = pen_at(canvas, area, row);
        pen_repeat(&pen, INK_PLAIN, ' ', area.width);
    }
}

/* A long message grows upwards over the panes, since its end often holds the way out. */
static void draw_message(Ui *ui, Rect row)
{
    static const Style STYLES[] = {INK_PLAIN, INK_UNRESOLVED, INK_WARNING | STYLE_BOLD};
    static const char *const SIGNS[] = {"", "", "✗ "};
    Text text = {0};
    text_format(&text, "%s%s", SIGNS[ui->saying], text_string(&ui->message));
    const int rows = prose_rows(row.width - 2, text_string(&text));
    if (ui->saying == SAY_NOTE) {
        Pen pen = pen_at(&ui->canvas, rect_inset(row, 1, 0), 0);
        blank(&ui->canvas, row);
        pen_flush_right(&pen, INK_DIM, " notes");
        pen_flush_right(&pen, STYLE_KEY, "  N");
        pen_write(&pen, STYLES[SAY_NOTE], text_string(&text));
    } else {
        Rect area = {row.x, 0, row.width, row.y + 1};
        area = rect_cut_bottom(&area, smaller(rows, MESSAGE_ROWS));
        blank(&ui->canvas, area);
        prose_draw(&ui->canvas, rect_inset(area, area.width > 2, 0), 0, STYLES[ui->saying],
                   text_string(&text));
    }
    text_free(&text);
}

/* A small screen has no row for it, so it borrows the footer's when it has something to say. */
void status_bar_draw(Ui *ui)
{
    const bool own_row = ui->layout.status.height > 0;
    Rect row = own_row ? ui->layout.status : (Rect){0, ui->canvas.height - 1, ui->canvas.width, 1};
    if (!own_row && ui->cursor_x >= 0 && ui->cursor_y == row.y)
        return;
    if (ui_is_waiting(ui) && !(ui->message.length > 0 && ui->saying == SAY_ERROR)) {
        Rect progress = row;
        row = rect_cut_left(&progress, row.width - PROGRESS_ROOM);
        blank(&ui->canvas, progress);
        Pen pen = pen_at(&ui->canvas, rect_inset(progress, 1, 0), 0);
        draw_progress(ui, &pen);
    }
    Pen pen = pen_at(&ui->canvas, rect_inset(row, 1, 0), 0);
    if (ui->message.length > 0 && (row.width == ui->canvas.width || row.width >= PROGRESS_ROOM / 2))
        draw_message(ui, row);
    else if (own_row && !ui->dialog && ui_has_scene(ui))
        draw_tabs(ui, &pen);
}

void footer_draw(Ui *ui)
{
    Chips chips = {0};
    for (const Action *action = ACTIONS; action->summary; action++)
        if (action->rank > 0)
            actions_add_hint(&chips, ui, action);
    Pen pen = pen_at(&ui->canvas, rect_inset(ui->layout.footer, 1, 0), 0);
    chips_draw(&pen, &chips, &ui->buttons);
}
