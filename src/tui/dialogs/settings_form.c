/* Every setting of the command table with its value. Each change is a command, run at once. */
#include "linklens/app/field.h"
#include "linklens/tui/menu.h"

#include <string.h>

static const Command *command_of(const Item *item)
{
    return &COMMANDS[item->tag];
}

static bool is_choice(const Command *command)
{
    return command->choices && command->choices[1] &&
           (!command->field || command->field->kind == FIELD_CHOICE || command_is_loading(command));
}

/* A choice that was refused stays in the payload, so that the next key gets past it. */
static void cycle(Ui *ui, Item *item, int direction)
{
    const Command *command = command_of(item);
    if (item->payload.length > 0)
        editor_set(&item->value, item->payload.bytes);
    const char *word = command->choices[item_cycle(item, command->choices, direction)];
    text_clear(&item->payload);
    text_append(&item->payload, word);
    ui_command(ui, "%s %s", command->name, word);
}

/* The next of ... 0.1, 0.2, 0.5, 1, 2, 5 ... */
static double next_round_number(double value, int direction)
{
    static const double NOTCHES[] = {0.5, 1, 2, 5, 10, 20};
    const double power = pow(10, floor(log10(value) + 1e-9));
    size_t notch = 1;
    while (NOTCHES[notch + 1] * power <= value * (1 + 1e-9))
        notch++;
    const bool on_notch = NOTCHES[notch] * power >= value * (1 - 1e-9);
    return power * NOTCHES[direction > 0 ? notch + 1 : notch - on_notch];
}

static void type_value(Ui *ui, Menu *menu, Item *item)
{
    (void)menu;
    Text line = {0};
    text_format(&line, "%s ", command_of(item)->name);
    text_clear(&item->payload);
    ui_show(ui, prompt_starting_with(ui, text_string(&line)));
    text_free(&line);
}

static void adjust(Ui *ui, Menu *menu, Item *item, int direction)
{
    const Command *command = command_of(item);
    const Field *field = command->field;
    double value = 0;
    const bool known = text_to_number(editor_string(&item->value), &value);
    if (is_choice(command))
        cycle(ui, item, direction);
    else if (field && field->kind == FIELD_RULE)
        ui_command(ui, "step threshold %d",
                   field->offset == RULE_THRESHOLD ? direction : -direction);
    else if (text_choice(command_find("step")->choices, command->name) >= 0)
        ui_command(ui, "step %s %d", command->name, direction);
    else if (known && field && field->most == 1 &&
             (field->least < 0 || field->kind == FIELD_CLOSED))
        ui_command(ui, "%s %g", command->name, round(value * 10 + direction) / 10);
    else if (known && value > 0 && !command_is_loading(command))
        ui_command(ui, "%s %g", command->name, next_round_number(value, direction));
    else
        type_value(ui, menu, item);
}

static void refresh(Ui *ui, Menu *menu)
{
    if (!ui->snapshot)
        return;
    const Notes *values = &ui->snapshot->settings;
    for (Item *item = menu->items; item < menu->items + menu->count; item++)
        if (item->kind != ITEM_HEADING && (size_t)item->tag < values->count)
            editor_set(&item->value, values->items[item->tag]);
}

static void add_group(Menu *menu, CommandGroup group, bool generated)
{
    menu_add(menu, ITEM_HEADING, GROUP_NAMES[group], "", "");
    for (const Command *command = COMMANDS; command->name; command++) {
        if (command->group != group || !command->is_setting ||
            (generated && command_is_loading(command)))
            continue;
        Item *item = menu_add(menu, ITEM_CHOICE, command->name, "", "");
        if (item) {
            item->summary = command->summary;
            item->tag = (int)(command - COMMANDS);
        }
    }
}

Dialog *settings_form(Ui *ui)
{
    static const MenuKind KIND = {
        "Settings",           "type",           .width = 40,       .live = true,
        .choose = type_value, .adjust = adjust, .refresh = refresh};
    static const CommandGroup ORDERS[2][6] = {{GROUP_MODEL, GROUP_THRESHOLD, GROUP_SMALL_WORLD,
                                               GROUP_INFERENCE, GROUP_SOURCE, GROUP_GENERAL},
                                              {GROUP_INFERENCE, GROUP_THRESHOLD, GROUP_SMALL_WORLD,
                                               GROUP_SOURCE, GROUP_MODEL, GROUP_GENERAL}};
    Menu *menu = menu_create(ui, &KIND);
    if (!menu)
        return NULL;
    const SceneFacts *scene = ui->snapshot ? &ui->snapshot->scene : &(SceneFacts){0};
    for (size_t i = 0; i < COUNT_OF(*ORDERS); i++)
        add_group(menu, ORDERS[scene->kind != KIND_NETWORK][i], scene->generated);
    menu->dialog.wants_settings = true;
    menu_move(menu, 0);
    return &menu->dialog;
}
