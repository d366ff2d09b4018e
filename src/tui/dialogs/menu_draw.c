#include "linklens/tui/menu.h"
#include "linklens/tui/prose.h"

enum { MARGIN = 2, SUMMARY_ROWS = 2, LEAST_LIST = 2, VALUE_WIDTH = 14 };

typedef struct {
    int label;    /* the width of the labels */
    bool summary; /* some item has one */
} Survey;

static Survey survey_of(const Menu *menu)
{
    Survey survey = {0};
    for (const Item *item = menu->items; item < menu->items + menu->count; item++) {
        if (item->kind != ITEM_HEADING)
            survey.label = larger(survey.label, width_of(text_string(&item->label)));
        survey.summary |= item->summary && !menu->kind->annotated;
    }
    return survey;
}

static void draw_value(Ui *ui, Pen *pen, const Item *item, bool current)
{
    const char *value = editor_string(&item->value);
    if (item->kind == ITEM_PLAIN) {
        pen_write(pen, current ? INK_SELECTED : INK_DIM, value);
        return;
    }
    const bool arrows = current && item->kind != ITEM_TEXT;
    pen_write(pen, INK_ACCENT, arrows ? "‹ " : "  ");
    if (current && item->kind != ITEM_CHOICE)
        editor_draw(ui, pen, &item->value);
    else
        pen_write(pen,
                  current  ? INK_SELECTED | STYLE_BOLD
                  : *value ? INK_PLAIN
                           : INK_DIM,
                  *value ? value : "–");
    pen_write(pen, INK_ACCENT, arrows ? " ›" : "");
}

static void draw_items(Ui *ui, Menu *menu, int label)
{
    const Rect list = menu->list;
    const int above = menu->cursor > 0 && menu->items[menu->cursor - 1].kind == ITEM_HEADING;
    menu->top = clamped(menu->top, menu->cursor - list.height + 1, menu->cursor - above);
    menu->top = clamped(menu->top, 0, menu->count - list.height);
    for (int row = 0; row < list.height && menu->top + row < menu->count; row++) {
        const Item *item = &menu->items[menu->top + row];
        const bool current = menu->top + row == menu->cursor;
        Pen pen = pen_at(&ui->canvas, list, row);
        if (item->kind == ITEM_HEADING) {
            pen_write(&pen, STYLE_STRONG, text_string(&item->label));
            continue;
        }
        const Style style = current ? INK_SELECTED | STYLE_BOLD : INK_PLAIN;
        pen_write(&pen, style, current ? "▸ " : "  ");
        const bool alone = item->kind == ITEM_PLAIN && item->value.text.length == 0;
        pen_left(&pen, alone ? pen_room(&pen) : smaller(label, list.width / 2), style,
                 text_string(&item->label));
        pen.x += 2;
        const int remark = pen.x + VALUE_WIDTH;
        draw_value(ui, &pen, item, current);
        pen.x = larger(pen.x + 1, remark);
        if (menu->kind->annotated && item->summary)
            pen_write(&pen, INK_DIM, item->summary);
    }
    if (menu->count == 0)
        prose_draw_notice(&ui->canvas, list, INK_DIM, "Nothing matches.");
    draw_scrollbar(&ui->canvas, (Rect){menu->box.x + menu->box.width - 1, list.y, 1, list.height},
                   (size_t)menu->top, (size_t)menu->count);
}

static void draw_search(Ui *ui, const Menu *menu, Rect row)
{
    Pen pen = pen_at(&ui->canvas, row, 0);
    pen_write(&pen, STYLE_KEY, "❯ ");
    editor_draw(ui, &pen, &menu->search);
    if (menu->search.text.length == 0)
        pen_write(&pen, INK_DIM, " type to search");
}

static void draw_hints(Ui *ui, const Menu *menu)
{
    const ItemKind kind = menu->count ? menu->items[menu->cursor].kind : ITEM_PLAIN;
    Chips chips = {0};
    chips_add_hint(&chips, 3, 0, "↑↓", "move");
    if (kind == ITEM_CHOICE || kind == ITEM_NUMBER)
        chips_add_hint(&chips, 1, PRESS_RIGHT, "←→", "change");
    chips_add_hint(&chips, 0, PRESS_ENTER, "Enter", menu->kind->verb);
    chips_add_hint(&chips, 2, PRESS_ESCAPE, "Esc", ui->asking ? "quit" : "close");
    chips_draw_on_border(&ui->canvas, menu->box, &chips, &ui->buttons);
}

/* Takes rows for a part beside the list, with a blank one if there is plenty of room. */
static Rect cut_part(Rect *area, int rows, Rect (*cut)(Rect *, int))
{
    const Rect part = cut(area, smaller(rows, area->height - LEAST_LIST));
    cut(area, rows > 0 && area->height > LEAST_LIST);
    return part;
}

void menu_draw(Ui *ui, Dialog *dialog)
{
    Menu *menu = (Menu *)dialog;
    const MenuKind *kind = menu->kind;
    if (kind->refresh)
        kind->refresh(ui, menu);
    const Survey survey = survey_of(menu);
    const Rect room = dialog_room(ui);
    const int width = dialog_width(room, kind->width);
    const int lead = prose_rows(width - 2 * MARGIN, text_string(&menu->lead));
    const int wanted = 2 + lead + (lead > 0) + (kind->search ? 2 : 0) +
                       (kind->rows ? kind->rows : menu->count) +
                       (survey.summary ? SUMMARY_ROWS + 1 : 0);
    const int height = smaller(wanted, room.height);
    menu->box = kind->live ? (Rect){0, room.y, width, room.height}
                           : (Rect){(room.width - width) / 2, room.y + (room.height - height) / 2,
                                    width, height};
    draw_frame(&ui->canvas, menu->box, INK_ACCENT, kind->title);
    Rect area = rect_inset(menu->box, MARGIN, 1);
    prose_draw(&ui->canvas, cut_part(&area, lead, rect_cut_top), 0, INK_PLAIN,
               text_string(&menu->lead));
    if (kind->search)
        draw_search(ui, menu, cut_part(&area, 1, rect_cut_top));
    const Rect summary = cut_part(&area, survey.summary ? SUMMARY_ROWS : 0, rect_cut_bottom);
    if (summary.height > 0 && menu->items[menu->cursor].summary)
        prose_draw(&ui->canvas, summary, 0, INK_DIM, menu->items[menu->cursor].summary);
    menu->list = area;
    draw_items(ui, menu, survey.label);
    draw_hints(ui, menu);
}
