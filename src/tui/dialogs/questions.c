/* Menus that ask for one choice. */
#include "linklens/app/lesson.h"
#include "linklens/app/words.h"
#include "linklens/tui/menu.h"

#include <string.h>

static void open_lesson(Ui *ui, Menu *menu, Item *item)
{
    (void)menu;
    ui_dismiss(ui);
    if (item)
        ui_submit(ui, (Job){.kind = JOB_OPEN_LESSON, .line = text_string(&item->payload)});
}

Dialog *lesson_menu(Ui *ui)
{
    static const MenuKind KIND = {"Lessons", "start", .width = 72, .choose = open_lesson};
    Menu *menu = menu_create(ui, &KIND);
    if (!menu)
        return NULL;
    text_append(&menu->lead, "Each takes a few minutes, over a scene that you can play with.");
    LessonEntry entry;
    for (size_t i = 0; lesson_entry(i, &entry); i++) {
        menu_add(menu, ITEM_PLAIN, entry.name, entry.title, entry.name);
        if (strcmp(entry.title, text_string(&ui->last_lesson)) == 0)
            menu->cursor = menu->count;
    }
    menu_move(menu, 0);
    return &menu->dialog;
}

static void run_payload(Ui *ui, Menu *menu, Item *item)
{
    (void)menu;
    ui_dismiss(ui);
    if (item)
        ui_command(ui, "%s", text_string(&item->payload));
}

static void offer_hiding(const Ui *ui, Menu *menu, uint32_t node, const char *remark)
{
    const char *name = snapshot_name(ui->snapshot, node);
    Text line = {0};
    text_append(&line, "hide");
    words_append(&line, name);
    if (strcasestr(name, editor_string(&menu->search)))
        menu_add(menu, ITEM_PLAIN, name, remark, text_string(&line));
    if (menu->count > 0 && strcmp(name, editor_string(&menu->search)) == 0)
        menu->cursor = menu->count - 1;
    text_free(&line);
}

static void search_nodes(Ui *ui, Menu *menu)
{
    if (!ui->snapshot)
        return;
    const Explanation *explanation = &ui->snapshot->pair.explanation;
    const bool explained = explanation->freshness != FRESHNESS_NONE && explanation->mediator_count;
    const uint32_t first = explained ? explanation->mediators[0].node : NO_NODE;
    if (ui->snapshot->scene.hidden && menu->search.text.length == 0)
        menu_add(menu, ITEM_PLAIN, "unhide", "observe all nodes again", "unhide");
    if (explained)
        offer_hiding(ui, menu, first, "carries most of the selected pair");
    for (uint32_t node = 0; node < ui->snapshot->scene.nodes; node++)
        if (node != first)
            offer_hiding(ui, menu, node, "");
}

Dialog *hiding_menu(Ui *ui)
{
    static const MenuKind KIND = {"Hide a node",         "choose",
                                  .width = 60,           .rows = 10,
                                  .choose = run_payload, .search = search_nodes};
    Menu *menu = menu_create(ui, &KIND);
    if (menu)
        text_append(&menu->lead, "A hidden node goes on acting on the others, unobserved.");
    return (Dialog *)menu;
}

static void load_as_answered(Ui *ui, Menu *menu, Item *item)
{
    if (!ui->asking || !item) {
        run_payload(ui, menu, item);
        return;
    }
    ui_dismiss(ui);
    ui_submit(ui, (Job){.kind = JOB_START, .line = text_string(&item->payload)});
}

static const char *meaning_of(const char *answer)
{
    static const char *const MEANINGS[][2] = {
        {"as network", "the links of a network"},
        {"as observations", "a row for each observation"},
        {"as correlation", "plain correlations"},
        {"as partial", "partial correlations"},
        {"header on", "the line holds names"},
        {"header off", "the line holds data"},
        {"decimal point", "1.234 is a little over one"},
        {"decimal comma", "1,234 is a little over one"},
        {"encoding windows-1252", "Windows, western Europe"},
        {"encoding utf-16", "Windows \"Unicode text\""},
        {"encoding macintosh", "older Macs"},
    };
    for (size_t i = 0; i < COUNT_OF(MEANINGS); i++)
        if (strcmp(answer, MEANINGS[i][0]) == 0)
            return MEANINGS[i][1];
    return "";
}

/* The answer goes after the other options, which it overrules, and before any "--". */
static void add_answer(Ui *ui, Menu *menu, const char *load, const char *answer)
{
    Words words;
    Text line = {0};
    size_t at = 0;
    const size_t count = words_split(&ui->task, load, &words) ? words.count : 0;
    for (; at < count && strcmp(words.items[at], "--") != 0; at++)
        words_append(&line, words.items[at]);
    text_format(&line, " --%s", answer);
    for (; at < count; at++)
        words_append(&line, words.items[at]);
    menu_add(menu, ITEM_PLAIN, answer, meaning_of(answer), text_string(&line));
    text_free(&line);
    words_free(&words);
}

Dialog *question_on_reading(Ui *ui, const Job *job)
{
    static const MenuKind KIND = {"How should this file be read?", "read", .width = 68,
                                  .choose = load_as_answered};
    Menu *menu = menu_create(ui, &KIND);
    if (!menu)
        return NULL;
    const char *message = text_string(&job->message), *options = strstr(message, "; say --");
    text_format(&menu->lead, "%.*s.", options ? (int)(options - message) : FAR, message);
    for (size_t i = 0; i < TASK_ANSWERS && job->answers[i]; i++)
        add_answer(ui, menu, job->line, job->answers[i]);
    return &menu->dialog;
}

static void replace_if_chosen(Ui *ui, Menu *menu, Item *item)
{
    (void)menu;
    ui_dismiss(ui);
    if (!item || item->payload.length == 0)
        return;
    if (ui->dialog && ui->dialog->reopens)
        ui_dismiss(ui);
    ui_submit(ui, (Job){.kind = JOB_COMMAND, .line = item->payload.bytes, .writes = true});
}

Dialog *question_on_replacing(Ui *ui, const char *line, const char *file)
{
    static const MenuKind KIND = {"Replace the file?", "choose", .width = 56,
                                  .choose = replace_if_chosen};
    Menu *menu = menu_create(ui, &KIND);
    if (!menu)
        return NULL;
    text_format(&menu->lead, "%s already exists.", file);
    menu_add(menu, ITEM_PLAIN, "Keep it", "", "");
    menu_add(menu, ITEM_PLAIN, "Replace it", "", line);
    return &menu->dialog;
}
