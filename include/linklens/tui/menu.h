/* A box of rows to choose from or to fill in. Each use gives its own MenuKind. */
#ifndef LINKLENS_TUI_MENU_H
#define LINKLENS_TUI_MENU_H

#include "linklens/tui/dialogs.h"
#include "linklens/tui/editor.h"

typedef enum {
    ITEM_PLAIN, /* its value is a remark */
    ITEM_HEADING,
    ITEM_CHOICE, /* left and right adjust it */
    ITEM_NUMBER, /* so too, and digits are typed into it */
    ITEM_TEXT    /* typed */
} ItemKind;

typedef struct {
    ItemKind kind;
    Text label;
    Editor value;
    Text payload;        /* what choosing it acts on */
    const char *summary; /* static; shown below the rows while the cursor is on it */
    int tag;
} Item;

typedef struct Menu Menu;

typedef struct {
    const char *title;
    const char *verb; /* what Enter does */
    int width;
    int rows;       /* kept for the items whatever their number, or 0 */
    bool live;      /* it stands aside, so that the panes show what it changes */
    bool annotated; /* every summary stands beside its item */
    bool reopens;   /* as for a dialog */
    void (*choose)(Ui *ui, Menu *menu, Item *item); /* the item is NULL if there is none */
    void (*adjust)(Ui *ui, Menu *menu, Item *item, int direction);
    void (*search)(Ui *ui, Menu *menu);  /* fills it for the text typed; NULL for no search */
    void (*refresh)(Ui *ui, Menu *menu); /* before each drawing; may be NULL */
} MenuKind;

struct Menu {
    Dialog dialog;
    const MenuKind *kind;
    Task *task;
    Text lead; /* a paragraph above the rows */
    Editor search;
    Item *items;
    size_t capacity;
    int count, cursor, top;
    Rect box, list;
};

/* An empty menu, or one filled by its kind's `search`. */
Menu *menu_create(Ui *ui, const MenuKind *kind);

/* NULL on failure. The pointer lasts until the next item is added. */
Item *menu_add(Menu *menu, ItemKind kind, const char *label, const char *value,
               const char *payload);

/* Drops the items from `count` on. */
void menu_truncate(Menu *menu, int count);

/* Moves the cursor, past headings. */
void menu_move(Menu *menu, int rows);

/* Empties the menu and fills it for the text typed. */
void menu_search(Ui *ui, Menu *menu);

/* Gives a choice item the next or the previous word of a NULL-terminated list, and returns its
 * position. */
int item_cycle(Item *item, const char *const *choices, int direction);

void menu_draw(Ui *ui, Dialog *dialog);

#endif
