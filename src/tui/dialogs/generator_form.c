/* The first item chooses the generator; each of the others is a key=value of its description. */
#include "linklens/model/generator.h"
#include "linklens/model/weighting.h"
#include "linklens/tui/menu.h"

#include <string.h>

enum { WHOLE = 1 }; /* the tag of a key that counts */

static const char *const WEIGHTING_SUMMARIES[] = {"every link has the same weight",
                                                  "drawn evenly, then scaled to strength 0.8",
                                                  "the paper's random weights"};

static void add_key(Menu *menu, ItemKind kind, const char *name, const char *value,
                    const char *summary, int tag)
{
    Item *item = menu_add(menu, kind, name, value, "");
    if (item) {
        item->summary = summary;
        item->tag = tag;
    }
}

static void add_keys(Menu *menu, const Generator *generator)
{
    menu_truncate(menu, 0);
    add_key(menu, ITEM_CHOICE, "network", generator->name, generator->summary,
            (int)(generator - GENERATORS));
    for (const GeneratorKey *key = generator->keys; key->name; key++) {
        char digits[TEXT_NUMBER_SIZE];
        add_key(menu, ITEM_NUMBER, key->name,
                isnan(key->preset) ? "" : text_from_number(key->preset, digits), key->summary,
                key->whole ? WHOLE : 0);
    }
    add_key(menu, ITEM_CHOICE, "weights", WEIGHTING_NAMES[0], WEIGHTING_SUMMARIES[0], 0);
    add_key(menu, ITEM_NUMBER, "w", "", "equal weights' size; else 0.99 / largest degree", 0);
    add_key(menu, ITEM_NUMBER, "negative", "", "the share of links whose weight is negative", 0);
}

/* Starts from the scene's own description, so that one key of it is quick to change. */
static void take_description(Menu *menu, const char *description)
{
    for (const char *at = description; (at = strpbrk(at, ":,")) && *++at;) {
        const int name = (int)strcspn(at, "=,"), value = (int)strcspn(at, ",") - name - 1;
        for (Item *item = menu->items; value > 0 && item < menu->items + menu->count; item++) {
            char digits[TEXT_NUMBER_SIZE];
            snprintf(digits, sizeof digits, "%.*s", value, at + name + 1);
            if (item->label.length == (size_t)name && !strncmp(item->label.bytes, at, (size_t)name))
                editor_set(&item->value, digits);
        }
    }
}

static void step_number(Item *item, int direction)
{
    double value = 0;
    char digits[TEXT_NUMBER_SIZE];
    text_to_number(editor_string(&item->value), &value);
    value = item->tag == WHOLE ? fmax(value + direction, 0) : round(value * 20 + direction) / 20;
    editor_set(&item->value, text_from_number(value + 0, digits));
    item->value.preset = true;
}

static void adjust(Ui *ui, Menu *menu, Item *item, int direction)
{
    (void)ui;
    if (item == menu->items) {
        int count = 1;
        while (GENERATORS[count].name)
            count++;
        add_keys(menu, &GENERATORS[(item->tag + direction + count) % count]);
    } else if (item->kind == ITEM_CHOICE) {
        item_cycle(item, WEIGHTING_NAMES, direction);
    } else {
        step_number(item, direction);
    }
}

static void describe(const Menu *menu, Text *description)
{
    const char *joint = ":";
    for (const Item *item = menu->items; item < menu->items + menu->count; item++) {
        const char *value = editor_string(&item->value);
        if (item == menu->items) {
            text_append(description, value);
        } else if (*value && strcmp(value, WEIGHTING_NAMES[WEIGHTS_EQUAL]) != 0) {
            text_format(description, "%s%s=%s", joint, text_string(&item->label), value);
            joint = ",";
        }
    }
}

static void refresh(Ui *ui, Menu *menu)
{
    (void)ui;
    for (Item *item = menu->items; item < menu->items + menu->count; item++) {
        const int weighting = text_choice(WEIGHTING_NAMES, editor_string(&item->value));
        if (weighting >= 0)
            item->summary = WEIGHTING_SUMMARIES[weighting];
    }
    text_clear(&menu->lead);
    describe(menu, &menu->lead);
}

static void choose(Ui *ui, Menu *menu, Item *item)
{
    (void)item;
    Text description = {0};
    describe(menu, &description);
    ui_dismiss(ui);
    ui_command_on(ui, "load", text_string(&description));
    text_free(&description);
}

Dialog *generator_form(Ui *ui)
{
    static const MenuKind KIND = {
        "Generate a network",       "generate",      .width = 78,      .annotated = true,
        .rows = GENERATOR_KEYS + 4, .reopens = true, .choose = choose, .adjust = adjust,
        .refresh = refresh};
    Menu *menu = menu_create(ui, &KIND);
    if (!menu)
        return NULL;
    const bool generated = ui->snapshot && ui->snapshot->scene.generated;
    const char *description = generated ? text_string(&ui->snapshot->source) : DEFAULT_SOURCE;
    const Generator *generator = generator_named(description);
    add_keys(menu, generator ? generator : GENERATORS);
    take_description(menu, description);
    return &menu->dialog;
}
