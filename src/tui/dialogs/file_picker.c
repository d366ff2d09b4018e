/* Samples, recovered edits and files in one list. What is typed is a path, whose last part narrows
 * the list. */
#include "linklens/app/samples.h"
#include "linklens/io/file.h"
#include "linklens/tui/folder.h"
#include "linklens/tui/menu.h"
#include "linklens/tui/recovery.h"

#include <string.h>
#include <sys/stat.h>

enum { MOST_SIZED = 300 };

static const char *sample_remark(const char *name)
{
    static const char *const REMARKS[][2] = {
        {"fmri_timeseries.csv", "250 fMRI scans of 31 signals"},
        {"karate.graphml", "Zachary's karate club"},
        {"marks.csv", "88 students' marks in five subjects"},
    };
    for (size_t i = 0; i < COUNT_OF(REMARKS); i++)
        if (strcmp(name, REMARKS[i][0]) == 0)
            return REMARKS[i][1];
    return NULL;
}

/* A heading that nothing follows goes again. */
static void start_section(Menu *menu, const char *heading)
{
    if (menu->count > 0 && menu->items[menu->count - 1].kind == ITEM_HEADING)
        menu_truncate(menu, menu->count - 1);
    if (heading)
        menu_add(menu, ITEM_HEADING, heading, "", "");
}

static void add_samples(Menu *menu, bool real)
{
    Text source = {0};
    for (const Sample *sample = SAMPLES; sample->name; sample++) {
        const char *remark = sample_remark(sample->name);
        if (strchr(sample->name, '/') || real != (remark != NULL) ||
            !strcasestr(sample->name, editor_string(&menu->search)))
            continue;
        text_clear(&source);
        text_format(&source, SAMPLE_PREFIX "%s", sample->name);
        menu_add(menu, ITEM_PLAIN, sample->name, real ? remark : "", text_string(&source));
    }
    text_free(&source);
}

static void add_recoveries(Menu *menu)
{
    Text path = {0};
    time_t saved;
    for (unsigned number = 0; number < RECOVERY_FILES; number++) {
        struct tm local;
        char when[32];
        if (!recovery_find(number, &path, &saved) || !localtime_r(&saved, &local))
            continue;
        const char *name = path.bytes + folder_length(path.bytes);
        if (strftime(when, sizeof when, "%Y-%m-%d %H:%M", &local) &&
            strcasestr(name, editor_string(&menu->search)))
            menu_add(menu, ITEM_PLAIN, name, when, path.bytes);
    }
    text_free(&path);
}

static void append_size(Text *text, const char *typed)
{
    static const char *const UNITS[] = {"B", "kB", "MB", "GB", "TB"};
    Text path = {0};
    struct stat status;
    if (stat(folder_expand(typed, &path), &status) == 0 && S_ISREG(status.st_mode)) {
        double size = (double)status.st_size;
        size_t unit = 0;
        for (; size >= 999.5 && unit + 1 < COUNT_OF(UNITS); unit++)
            size /= 1000;
        text_format(text, "%3.0f %s", size, UNITS[unit]);
    }
    text_free(&path);
}

static void add_file(void *context, const char *path, const char *name)
{
    Menu *menu = context;
    Text size = {0};
    if (menu->count < MOST_SIZED)
        append_size(&size, path);
    menu_add(menu, ITEM_PLAIN, name, text_string(&size), path);
    text_free(&size);
}

static void search(Ui *ui, Menu *menu)
{
    (void)ui;
    const char *typed = editor_string(&menu->search);
    const bool here = folder_length(typed) == 0;
    if (here) {
        start_section(menu, "Samples");
        add_samples(menu, true);
        start_section(menu, "Unsaved edits");
        add_recoveries(menu);
        start_section(menu, "This folder");
    }
    if (!typed[folder_length(typed)]) {
        Text parent = {0};
        text_format(&parent, "%s../", typed);
        menu_add(menu, ITEM_PLAIN, "../", "", text_string(&parent));
        text_free(&parent);
    }
    folder_list(typed, true, add_file, menu);
    if (here) {
        start_section(menu, "One small network in each format");
        add_samples(menu, false);
    }
    start_section(menu, NULL);
    for (int i = 0; i < menu->count && *typed; i++)
        if (strcmp(text_string(&menu->items[i].payload), typed) == 0)
            menu->cursor = i;
}

/* "a/b/../" reads better as "a/". */
static void enter_folder(Ui *ui, Menu *menu, const char *folder)
{
    Editor *typed = &menu->search;
    const bool up = strcmp(folder + folder_length(editor_string(typed)), "../") == 0;
    const char *text = editor_string(typed), *end = text + folder_length(text);
    const char *slash = end > text ? memrchr(text, '/', (size_t)(end - text - 1)) : NULL;
    const char *last = slash ? slash + 1 : text;
    if (up && last < end && !strchr("./~", *last))
        editor_replace(typed, (size_t)(last - text), typed->text.length, "");
    else
        editor_set(typed, folder);
    menu_search(ui, menu);
}

/* With nothing listed, what was typed may still be a generator, and else gets its error. */
static void choose(Ui *ui, Menu *menu, Item *item)
{
    const char *source = item ? text_string(&item->payload) : editor_string(&menu->search);
    if (item && !source[folder_length(source)]) {
        enter_folder(ui, menu, source);
        return;
    }
    ui_dismiss(ui);
    Text path = {0};
    if (file_has_extension(source, ".lesson"))
        ui_submit(ui, (Job){.kind = JOB_OPEN_LESSON, .line = folder_expand(source, &path)});
    else
        ui_command_on(ui, "load --", source);
    text_free(&path);
}

Dialog *file_picker(Ui *ui)
{
    static const MenuKind KIND = {"Open",          "open",           .width = 68,     .rows = 24,
                                  .reopens = true, .choose = choose, .search = search};
    return (Dialog *)menu_create(ui, &KIND);
}
