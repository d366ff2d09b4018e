#include "linklens/tui/menu.h"

#include "linklens/base/memory.h"

#include <string.h>

Item *menu_add(Menu *menu, ItemKind kind, const char *label, const char *value, const char *payload)
{
    if (!memory_reserve(menu->task, &menu->items, &menu->capacity, (size_t)menu->count + 1,
                        sizeof *menu->items))
        return NULL;
    Item *item = &menu->items[menu->count++];
    *item = (Item){.kind = kind};
    text_append(&item->label, label);
    if (item->label.bytes)
        text_clean(item->label.bytes);
    editor_set(&item->value, value);
    text_append(&item->payload, payload);
    return item;
}

void menu_truncate(Menu *menu, int count)
{
    while (menu->count > count) {
        Item *item = &menu->items[--menu->count];
        text_free(&item->label);
        text_free(&item->value.text);
        text_free(&item->payload);
    }
    menu->cursor = clamped(menu->cursor, 0, menu->count - 1);
}

static Item *current(Menu *menu)
{
    Item *item = menu->count > 0 ? &menu->items[menu->cursor] : NULL;
    return item && item->kind != ITEM_HEADING ? item : NULL;
}

void menu_move(Menu *menu, int rows)
{
    menu->cursor = clamped(menu->cursor + rows, 0, menu->count - 1);
    const int onwards = rows < 0 && menu->cursor > 0 ? -1 : 1;
    if (!current(menu))
        menu->cursor = clamped(menu->cursor + onwards, 0, menu->count - 1);
    Item *item = current(menu);
    if (item)
        item->value.preset = item->kind == ITEM_NUMBER || item->kind == ITEM_TEXT;
}

void menu_search(Ui *ui, Menu *menu)
{
    menu_truncate(menu, 0);
    menu->kind->search(ui, menu);
    menu_move(menu, 0);
}

int item_cycle(Item *item, const char *const *choices, int direction)
{
    int count = 1;
    while (choices[count])
        count++;
    const int next =
        (larger(text_choice(choices, editor_string(&item->value)), 0) + direction + count) % count;
    editor_set(&item->value, choices[next]);
    return next;
}

static void click(Ui *ui, Menu *menu, Event event)
{
    const int row = menu->top + event.y - menu->list.y;
    if (!rect_holds(menu->box, event.x, event.y))
        menu->dialog.handle(ui, &menu->dialog, (Event){.key = PRESS_ESCAPE});
    if (!rect_holds(menu->list, event.x, event.y) || row >= menu->count ||
        menu->items[row].kind == ITEM_HEADING)
        return;
    const bool again = row == menu->cursor;
    menu_move(menu, row - menu->cursor);
    if (menu->items[row].kind == ITEM_PLAIN)
        menu->kind->choose(ui, menu, &menu->items[row]);
    else if (menu->items[row].kind == ITEM_CHOICE && again)
        menu->kind->adjust(ui, menu, &menu->items[row], 1);
}

/* Says whether the key went into the search or the item's value. */
static bool type(Ui *ui, Menu *menu, Item *item, uint32_t key)
{
    if (menu->kind->search) {
        const size_t length = menu->search.text.length;
        const bool typed =
            key != PRESS_HOME && key != PRESS_END && editor_press(&menu->search, key);
        if (menu->search.text.length != length)
            menu_search(ui, menu);
        return typed;
    }
    const bool numeric = (key > 0 && key < 0x80 && strchr("0123456789.-", (int)key)) ||
                         key == PRESS_BACKSPACE || key == CONTROL('U');
    return item && (item->kind == ITEM_TEXT || (item->kind == ITEM_NUMBER && numeric)) &&
           editor_press(&item->value, key);
}

static void press(Ui *ui, Menu *menu, uint32_t key)
{
    Item *item = current(menu);
    if (type(ui, menu, item, key))
        return;
    key = key == PRESS_TAB ? PRESS_DOWN : key == PRESS_BACK_TAB ? PRESS_UP : key_as_arrow(key);
    const int across = (key == PRESS_RIGHT || key == ' ') - (key == PRESS_LEFT);
    if (key == PRESS_ESCAPE || key == 'q') {
        ui_dismiss(ui);
        /* The first load has no other way on than an answer. */
        ui->quitting |= ui->asking;
    } else if (key == PRESS_ENTER) {
        menu->kind->choose(ui, menu, item);
    } else if (across && item && item->kind != ITEM_PLAIN) {
        menu->kind->adjust(ui, menu, item, across);
    } else if (key_rows(key, 1)) {
        menu_move(menu, key_rows(key, menu->list.height));
    }
}

static void handle(Ui *ui, Dialog *dialog, Event event)
{
    Menu *menu = (Menu *)dialog;
    if (event.kind == EVENT_CLICK)
        click(ui, menu, event);
    else if (event.key)
        press(ui, menu, event.key);
}

static void destroy(Dialog *dialog)
{
    Menu *menu = (Menu *)dialog;
    menu_truncate(menu, 0);
    free(menu->items);
    text_free(&menu->search.text);
    text_free(&menu->lead);
    free(menu);
}

Menu *menu_create(Ui *ui, const MenuKind *kind)
{
    Menu *menu = memory_zeroed(&ui->task, 1, sizeof *menu);
    if (!menu)
        return NULL;
    menu->dialog = (Dialog){.draw = menu_draw,
                            .handle = handle,
                            .destroy = destroy,
                            .dims = !kind->live,
                            .reopens = kind->reopens};
    menu->kind = kind;
    menu->task = &ui->task;
    if (kind->search)
        menu_search(ui, menu);
    return menu;
}
