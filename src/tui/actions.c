#include "linklens/tui/actions.h"

#include "linklens/tui/dialogs.h"
#include "linklens/tui/pane.h"
#include "linklens/tui/recovery.h"

#define KEYS(...) ((const uint32_t[]){__VA_ARGS__, 0})
#define ON(pane) (1U << (pane))

/* Declares an action, which need not use all that it is given. */
#define ACTION(name)                                                       \
    static void name(Ui *ui, __attribute__((unused)) const Action *action, \
                     __attribute__((unused)) uint32_t key, __attribute__((unused)) int direction)

ACTION(run_command)
{
    ui_command(ui, "%s", action->line);
}

ACTION(run_step)
{
    const int steps = direction * larger(action->steps, 1);
    ui_submit(ui, (Job){.kind = JOB_STEP, .line = action->line, .steps = steps});
}

ACTION(open_dialog)
{
    ui_show(ui, action->open(ui));
}

ACTION(nudge_weight)
{
    ui_submit(ui, (Job){.kind = JOB_NUDGE, .steps = direction});
}

ACTION(cut_link)
{
    ui_submit(ui, (Job){.kind = JOB_CUT});
}

ACTION(retrace)
{
    ui_command(ui, "%s", direction > 0 ? "undo" : "redo");
}

ACTION(move_cursor)
{
    const PaneId pane = ui->layout.focus;
    const uint32_t arrow = key_as_arrow(key);
    const int across = (arrow == PRESS_RIGHT) - (arrow == PRESS_LEFT);
    PANES[pane].move(ui, pane, across, key_rows(arrow, pane_content(ui, pane).height));
}

ACTION(cycle_pane)
{
    layout_focus(&ui->layout,
                 (PaneId)((int)ui->layout.focus + PANE_COUNT + direction) % PANE_COUNT);
}

ACTION(show_pane)
{
    layout_focus(&ui->layout, key - '1');
}

ACTION(zoom)
{
    ui->layout.zoomed = !ui->layout.zoomed;
}

static void reveal(Ui *ui, PaneId pane)
{
    if (!layout_shows(&ui->layout, pane))
        layout_focus(&ui->layout, pane);
}

static bool is_tested(const Ui *ui)
{
    return ui->snapshot && ui->snapshot->scene.tested;
}

ACTION(cycle_sort)
{
    ListQuery *query = &ui->viewport.query;
    query->sort = (query->sort + 1) % (is_tested(ui) ? SORT_COUNT : SORT_P);
    reveal(ui, PANE_LINKS);
}

ACTION(cycle_filter)
{
    ListQuery *query = &ui->viewport.query;
    query->filter = (query->filter + 1) % FILTER_COUNT;
    if (query->filter == FILTER_UNRESOLVED && !is_tested(ui))
        query->filter++;
    reveal(ui, PANE_LINKS);
}

ACTION(find_node)
{
    reveal(ui, PANE_LINKS);
    ui_show(ui, prompt_for_node(ui));
}

ACTION(toggle_order_sizes)
{
    ui->viewport.order_sizes = !ui->viewport.order_sizes;
    reveal(ui, PANE_ORDERS);
}

ACTION(step_lesson)
{
    ui_submit(ui, (Job){.kind = JOB_STEP_LESSON, .steps = direction});
}

ACTION(scroll_lesson)
{
    ui->lesson.scroll += direction;
}

ACTION(recover)
{
    Text path = {0};
    time_t saved;
    ui->recovered = true;
    if (recovery_find(0, &path, &saved))
        ui_command_on(ui, "load", path.bytes);
    else
        ui_say(ui, SAY_PLAIN, "no edits wait to be recovered; o lists any earlier ones");
    text_free(&path);
}

ACTION(toggle_mouse)
{
    ui->mouse = !ui->mouse;
    ui_say(ui, SAY_PLAIN, "%s",
           ui->mouse ? "mouse on: click, scroll, and drag the threshold or the weight"
                     : "mouse off");
}

ACTION(cycle_glyphs)
{
    static const char *const NAMES[] = {"braille", "block", "ASCII"};
    if (ui->unicode)
        ui->canvas.glyphs = (Glyphs)((ui->canvas.glyphs + 1) % COUNT_OF(NAMES));
    ui_say(ui, SAY_PLAIN, "%s glyphs%s", NAMES[ui->canvas.glyphs],
           ui->unicode ? "" : ": the others need a UTF-8 locale");
}

/* Slow work that has only just begun is not what the user means to escape from. */
ACTION(escape)
{
    if (ui->status.has_jobs || (ui->status.work >= WORK_SLOW && ui_is_waiting(ui))) {
        worker_cancel(ui->worker);
        ui->quitting = false;
    } else if (ui->viewport.query.find[0]) {
        ui->viewport.query.find[0] = '\0';
    } else if (ui->layout.zoomed) {
        ui->layout.zoomed = false;
    } else if (ui_in_lesson(ui)) {
        ui_submit(ui, (Job){.kind = JOB_CLOSE_LESSON});
    } else {
        ui->layout.chosen.count = 0;
        if (!layout_shows(&ui->layout, PANE_LINKS))
            layout_focus(&ui->layout, PANE_LINKS);
    }
}

ACTION(quit)
{
    ui->quitting = true;
}

static bool is_generated(const Ui *ui)
{
    return ui->snapshot && ui->snapshot->scene.generated;
}

static bool is_simulated(const Ui *ui)
{
    return ui->snapshot && ui->snapshot->scene.kind == KIND_NETWORK && ui->snapshot->scene.observed;
}

static bool converges(const Ui *ui)
{
    return ui->snapshot && !(ui->snapshot->scene.radius >= 1);
}

static bool has_band(const Ui *ui)
{
    return ui->snapshot && !isnan(ui->snapshot->scene.band[0]);
}

static bool has_recovery(const Ui *ui)
{
    return ui->recovery != 0 && !ui->recovered;
}

// clang-format off
const Action ACTIONS[] = {
    {.summary = "Weights"},
    {"+/-", "raise or lower the selected pair's weight by 0.01; raising a zero makes a link",
     {KEYS('+', '='), KEYS('-', '_')}, nudge_weight, .hint = "weight", .rank = 2},
    {"e", "type its weight", {KEYS('e')}, open_dialog, .open = prompt_for_weight,
     .hint = "edit", .panes = ON(PANE_NETWORK) | ON(PANE_MATRIX)},
    {"x", "cut its link", {KEYS('x')}, cut_link,
     .hint = "cut", .panes = ON(PANE_NETWORK) | ON(PANE_MATRIX)},
    {"(/)", "scale all weights down or up", {KEYS(')'), KEYS('(')}, run_step, "step strength",
     .hint = "strength", .rank = 9},

    {.summary = "Threshold and orders"},
    {"[/]", "lower or raise the threshold by a step that changes the graph",
     {KEYS(']'), KEYS('[')}, run_step, "step threshold", .hint = "threshold", .rank = 2},
    {"{/}", "the same by ten steps", {KEYS('}'), KEYS('{')}, run_step, "step threshold",
     .steps = 10},
    {"t", "change the threshold's rule and keep the graph", {KEYS('t')}, run_command, "rule next",
     .hint = "rule", .panes = ON(PANE_HISTOGRAM) | ON(PANE_SWEEP)},
    {"b", "jump to the threshold with the fewest errors", {KEYS('b')}, run_command, "best",
     .hint = "best", .panes = ON(PANE_HISTOGRAM) | ON(PANE_SWEEP)},
    {",/.", "stop the Taylor series at a lower or higher order", {KEYS('.'), KEYS(',')}, run_step,
     "step order", .hint = "order", .rank = 5, .applies = converges},
    {"a", "show the orders of the whole network, or of the pair again", {KEYS('a')},
     toggle_order_sizes, .hint = "pair/network", .panes = ON(PANE_ORDERS)},

    {.summary = "Networks and data"},
    {"o", "open a file or a sample", {KEYS('o')}, open_dialog, .open = file_picker,
     .hint = "open", .rank = 3},
    {"g", "generate a network", {KEYS('g')}, open_dialog, .open = generator_form,
     .hint = "generate", .rank = 6},
    {"n", "draw it again with the next seed", {KEYS('n')}, run_step, "step seed",
     .hint = "next seed", .rank = 10, .panes = ON(PANE_SMALL_WORLD), .applies = is_generated},
    {"</>", "halve or double the samples drawn from a model", {KEYS('>'), KEYS('<')}, run_step,
     "step samples", .hint = "samples", .rank = 4, .applies = is_simulated},
    {"v/V", "narrow or widen the frequency band; left and right move it in the Data pane",
     {KEYS('V'), KEYS('v')}, run_step, "step band-width",
     .hint = "band width", .panes = ON(PANE_DATA), .applies = has_band},
    {"H", "hide a node, or observe hidden ones again", {KEYS('H')}, open_dialog,
     .open = hiding_menu, .hint = "hide", .panes = ON(PANE_NETWORK)},
    {"S", "list the settings and change them", {KEYS('S')}, open_dialog, .open = settings_form,
     .hint = "settings", .rank = 6},
    {"N", "read the notes on what was assumed", {KEYS('N')}, open_dialog, .open = pager_of_notes},
    {"w", "write a workspace, a graph, a matrix or a figure", {KEYS('w')}, open_dialog,
     .open = write_form, .hint = "write", .rank = 8},
    {"r", "recover the unsaved edits of the last run", {KEYS('r')}, recover,
     .hint = "recover", .rank = 2, .applies = has_recovery},
    {"u/U", "undo or redo", {KEYS('u'), KEYS('U', CONTROL('R'))}, retrace,
     .hint = "undo/redo", .rank = 7},

    {.summary = "Moving about"},
    {"arrows hjkl", "move in the focused pane; all panes share the selected pair",
     {KEYS(PRESS_UP, PRESS_DOWN, PRESS_LEFT, PRESS_RIGHT, 'h', 'j', 'k', 'l')}, .run = move_cursor},
    {"PgUp PgDn", "move by a page; Home and End go all the way",
     {KEYS(PRESS_PAGE_UP, PRESS_PAGE_DOWN, PRESS_HOME, PRESS_END)}, .run = move_cursor},
    {"1-9", "show a pane", {KEYS('1', '2', '3', '4', '5', '6', '7', '8', '9')}, .run = show_pane},
    {"Tab", "go to the next pane; Shift-Tab goes back", {KEYS(PRESS_TAB), KEYS(PRESS_BACK_TAB)},
     .run = cycle_pane},
    {"z", "give the focused pane the whole screen, or undo that", {KEYS('z')}, zoom,
     .hint = "zoom", .rank = 8},
    {"/", "list only the pairs of a node", {KEYS('/')}, find_node,
     .hint = "find", .panes = ON(PANE_LINKS)},
    {"s", "sort the list another way", {KEYS('s')}, cycle_sort,
     .hint = "sort", .panes = ON(PANE_LINKS)},
    {"f", "filter the list by class", {KEYS('f')}, cycle_filter,
     .hint = "filter", .panes = ON(PANE_LINKS)},

    {.summary = "Lessons"},
    {"L", "choose a lesson; o also opens a .lesson file of your own", {KEYS('L')}, open_dialog, .open = lesson_menu,
     .hint = "lessons", .rank = 3},
    {"Space", "go to its next step, as Enter does; Backspace goes back",
     {KEYS(' ', PRESS_ENTER), KEYS(PRESS_BACKSPACE)}, .run = step_lesson},
    {"J/K", "scroll its text", {KEYS('J'), KEYS('K')}, .run = scroll_lesson},

    {.summary = "General"},
    {":", "type a command; Tab completes, and up and down recall", {KEYS(':')}, open_dialog,
     .open = prompt_for_command, .hint = "command", .rank = 7},
    {"m", "turn the mouse on or off", {KEYS('m')}, toggle_mouse, .hint = "mouse", .rank = 11},
    {"G", "draw with braille, block or ASCII glyphs", {KEYS('G')}, .run = cycle_glyphs},
    {"Esc", "cancel running work; otherwise leave a search, a zoom or a lesson",
     {KEYS(PRESS_ESCAPE)}, .run = escape},
    {.label = "Ctrl-L", .summary = "repaint the screen"},
    {.label = "Ctrl-Z", .summary = "suspend"},
    {"?", "explain the focused pane and list the keys", {KEYS('?', PRESS_HELP)}, open_dialog,
     .open = pager_of_help, .hint = "help", .rank = 1},
    {"q", "quit; unsaved edits are kept for the next start", {KEYS('q')}, quit,
     .hint = "quit", .rank = 1},
    {0},
};
// clang-format on

static bool is_among(uint32_t key, const uint32_t *keys)
{
    while (keys && *keys && *keys != key)
        keys++;
    return keys && *keys;
}

void actions_press(Ui *ui, uint32_t key)
{
    for (const Action *action = ACTIONS; action->summary; action++)
        for (int side = 0; side < 2; side++)
            if (is_among(key, action->keys[side]))
                action->run(ui, action, key, side == 0 ? 1 : -1);
}

void actions_add_hint(Chips *chips, const Ui *ui, const Action *action)
{
    if (action->applies && !action->applies(ui))
        return;
    /* The keys of an action with two directions get no button. */
    const uint32_t key = action->keys[1] ? 0 : action->keys[0][0];
    chips_add_hint(chips, action->rank, key, action->label, action->hint);
}

/* In lines short enough for mandoc's lint. */
static void print_roff(FILE *out, const char *text)
{
    enum { BREAK_AFTER = 60 };
    fputs("\\&", out);
    for (const char *line = text; *text; text++) {
        if (*text == ' ' && text - line > BREAK_AFTER) {
            fputc('\n', out);
            line = text;
        } else {
            fprintf(out, "%s%c", *text == '-' ? "\\" : "", *text);
        }
    }
    fputc('\n', out);
}

void explorer_print_keys(FILE *out)
{
    for (const Action *action = ACTIONS; action->summary; action++) {
        if (!action->label) {
            fprintf(out, ".SS %s\n", action->summary);
            continue;
        }
        fputs(".TP\n.B ", out);
        print_roff(out, action->label);
        print_roff(out, action->summary);
    }
}
