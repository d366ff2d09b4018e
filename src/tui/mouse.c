#include "linklens/tui/mouse.h"

#include "linklens/tui/pane.h"

void mouse_follow_drag(Ui *ui)
{
    Drag *drag = &ui->drag;
    if (!drag->waiting || ui->status.work == WORK_URGENT)
        return;
    drag->waiting = false;
    if (PANES[drag->pane].point && layout_shows(&ui->layout, drag->pane))
        PANES[drag->pane].point(ui, drag->pane, drag->start, drag->latest);
}

static void press_on_pane(Ui *ui, PaneId pane, Event event)
{
    if (event.kind == EVENT_WHEEL) {
        const int rows = pane == PANE_LINKS || pane == PANE_DATA ? WHEEL_ROWS : 1;
        PANES[pane].move(ui, pane, 0, key_rows(event.key, 1) * rows);
        return;
    }
    layout_focus(&ui->layout, pane);
    if (!rect_holds(layout_area(&ui->layout, pane), event.x, event.y))
        return;
    ui->drag = (Drag){.pane = pane, .start = event, .latest = event, .active = true};
    if (PANES[pane].point)
        PANES[pane].point(ui, pane, event, event);
}

void mouse_handle(Ui *ui, Event event)
{
    if (event.kind == EVENT_DRAG && ui->drag.active) {
        ui->drag.latest = event;
        ui->drag.waiting = true;
        mouse_follow_drag(ui);
        return;
    }
    ui->drag.active = false;
    if (event.kind != EVENT_CLICK && event.kind != EVENT_WHEEL)
        return;
    if (rect_holds(ui->layout.lesson, event.x, event.y))
        ui->lesson.scroll += key_rows(event.key, 1);
    for (PaneId pane = 0; pane < PANE_COUNT; pane++)
        if (rect_holds(ui->layout.boxes[pane], event.x, event.y)) {
            press_on_pane(ui, pane, event);
            return;
        }
}
