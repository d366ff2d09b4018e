#include "linklens/tui/screen.h"

#include "linklens/tui/dialogs.h"
#include "linklens/tui/lesson_box.h"
#include "linklens/tui/pane.h"
#include "linklens/tui/prose.h"

/* What lies under a dialog recedes, unless the dialog is there to change it. */
static void dim(Canvas *canvas)
{
    for (int i = 0; i < canvas->width * canvas->height; i++)
        canvas->cells[i].style = INK_FRAME;
}

static void draw_dialogs(Ui *ui)
{
    Dialog *top = ui->dialog;
    if (top->dims)
        dim(&ui->canvas);
    if (top->below && !top->dims)
        top->below->draw(ui, top->below);
    ui->buttons.count = 0;
    ui->cursor_x = -1;
    top->draw(ui, top);
}

void screen_draw(Ui *ui)
{
    if (!canvas_resize(&ui->task, &ui->canvas, ui->canvas.width, ui->canvas.height))
        return;
    ui->buttons.count = 0;
    ui->cursor_x = -1;
    header_draw(ui);
    for (PaneId pane = 0; pane < PANE_COUNT && ui_has_scene(ui); pane++)
        if (layout_shows(&ui->layout, pane))
            pane_draw(ui, pane);
    if (!ui_has_scene(ui))
        prose_draw_notice(&ui->canvas, ui->layout.body, INK_DIM, "Opening…");
    if (ui_in_lesson(ui))
        lesson_box_draw(ui);
    if (ui->dialog)
        draw_dialogs(ui);
    else
        footer_draw(ui);
    status_bar_draw(ui);
}
