/* What to write, in which format, and where. */
#include "linklens/app/words.h"
#include "linklens/app/workspace.h"
#include "linklens/tui/folder.h"
#include "linklens/tui/menu.h"

#include <string.h>

enum { ROW_WHAT, ROW_FORMAT, ROW_FILE };

static const char *const WORKSPACES[] = {WORKSPACE_EXTENSION, NULL};
static const char *const GRAPHS[] = {".graphml", ".gml", ".net", ".csv", NULL};
static const char *const MATRICES[] = {".csv", ".npy", NULL};
static const char *const FIGURES[] = {".svg", NULL};

/* All but the first are words of `export`. */
static const struct {
    const char *name, *summary;
    const char *const *formats;
} SUBJECTS[] = {
    {"workspace", "the whole scene with its data and edits, to open again", WORKSPACES},
    {"bivariate", "the thresholded network, with the class of each link", GRAPHS},
    {"partial", "the network of partial correlations that count as direct", GRAPHS},
    {"truth", "the model's own network, or the reference", GRAPHS},
    {"correlation-matrix", "the bivariate value of every pair", MATRICES},
    {"partial-matrix", "the partial value of every pair", MATRICES},
    {"histogram", "pane 2 as a figure", FIGURES},
    {"orders", "pane 3 as a figure", FIGURES},
    {"small-world", "pane 4 as a figure", FIGURES},
    {"network", "pane 5 as a figure", FIGURES},
    {"matrix", "pane 6 as a figure", FIGURES},
    {"sweep", "pane 7 as a figure", FIGURES},
    {"ensemble", "pane 8 as a figure", FIGURES},
    {"data", "pane 9 as a figure", FIGURES},
};

/* Where a path's extension starts, or its end. */
static size_t stem_length(const char *path)
{
    const char *dot = strrchr(path + folder_length(path), '.');
    return dot ? (size_t)(dot - path) : strlen(path);
}

static void apply_format(Menu *menu)
{
    Editor *file = &menu->items[ROW_FILE].value;
    editor_replace(file, stem_length(editor_string(file)), file->text.length,
                   editor_string(&menu->items[ROW_FORMAT].value));
}

static void propose_name(const Ui *ui, Menu *menu, int subject)
{
    const char *source = ui->snapshot ? text_string(&ui->snapshot->source) : "-";
    const char *colon = strchr(source, ':');
    const bool generated = ui->snapshot && ui->snapshot->scene.generated;
    source = colon && !generated ? colon + 1 : source;
    source = strcmp(source, "-") == 0 ? "input" : source + folder_length(source);
    Text name = {0};
    text_append_bytes(&name, source, generated ? strcspn(source, ":") : stem_length(source));
    if (subject > 0)
        text_format(&name, "-%s", SUBJECTS[subject].name);
    text_append(&name, SUBJECTS[subject].formats[0]);
    editor_set(&menu->items[ROW_FILE].value, text_string(&name));
    text_free(&name);
}

static void set_subject(const Ui *ui, Menu *menu, int subject)
{
    Item *what = &menu->items[ROW_WHAT];
    what->tag = subject;
    what->summary = SUBJECTS[subject].summary;
    editor_set(&what->value, SUBJECTS[subject].name);
    editor_set(&menu->items[ROW_FORMAT].value, SUBJECTS[subject].formats[0]);
    propose_name(ui, menu, subject);
}

static void adjust(Ui *ui, Menu *menu, Item *item, int direction)
{
    const int count = COUNT_OF(SUBJECTS), subject = menu->items[ROW_WHAT].tag;
    if (item == &menu->items[ROW_WHAT]) {
        set_subject(ui, menu, (subject + direction + count) % count);
    } else {
        item_cycle(item, SUBJECTS[subject].formats, direction);
        apply_format(menu);
    }
}

/* The form stays under a question about replacing the file, so that "no" comes back to it. */
static void choose(Ui *ui, Menu *menu, Item *item)
{
    (void)item;
    const int subject = menu->items[ROW_WHAT].tag;
    const Editor *file = &menu->items[ROW_FILE].value;
    if (file->text.length == 0) {
        ui_say(ui, SAY_ERROR, "the file needs a name");
        return;
    }
    if (stem_length(editor_string(file)) == file->text.length)
        apply_format(menu);
    Text verb = {0};
    text_append(&verb, subject == 0 ? "save" : "export");
    if (subject > 0)
        words_append(&verb, SUBJECTS[subject].name);
    ui_command_on(ui, text_string(&verb), editor_string(file));
    text_free(&verb);
    if (ui->dialog == &menu->dialog)
        ui_dismiss(ui);
}

Dialog *write_form(Ui *ui)
{
    static const MenuKind KIND = {"Write",         "write",          .width = 64,
                                  .reopens = true, .choose = choose, .adjust = adjust};
    Menu *menu = menu_create(ui, &KIND);
    if (!menu)
        return NULL;
    if (!menu_add(menu, ITEM_CHOICE, "what", "", "") ||
        !menu_add(menu, ITEM_CHOICE, "format", "", "") ||
        !menu_add(menu, ITEM_TEXT, "file", "", "")) {
        menu->dialog.destroy(&menu->dialog);
        return NULL;
    }
    menu->items[ROW_FORMAT].summary = "the file's ending decides its format";
    menu->items[ROW_FILE].summary = "a name in this folder, or a path";
    int subject = 0;
    for (int i = 0; i < (int)COUNT_OF(SUBJECTS); i++)
        if (strcmp(SUBJECTS[i].name, PANE_NAMES[ui->layout.focus]) == 0)
            subject = i;
    set_subject(ui, menu, subject);
    return &menu->dialog;
}
