/* Seeded runs of random keys, mouse events and sizes, with the worker sometimes behind. They run in
 * the temporary folder, since they write files. SEEDS in the environment asks for more runs. */
#include "support/datasets.h"
#include "support/stage.h"

#include "linklens/base/random.h"
#include "linklens/tui/actions.h"
#include "linklens/tui/dialogs.h"
#include "linklens/tui/screen.h"

#include <unistd.h>

enum { EVENTS = 400, USUAL_SEEDS = 14 };

static const char *const SOURCES[] = {
    "chain:n=2",
    "dchain:n=4,w=0.5",
    "empty:n=5",
    "er:n=24,weights=incidence,negative=0.3",
    "sample:marks.csv --test bootstrap --resamples 20",
    "sample:meadow_correlation.csv",
    "star:n=4,w=0.3 --samples 512 --dynamics ar --measure coherence",
};

static int below(Random *random, int limit)
{
    return (int)random_below(random, (uint32_t)limit);
}

/* Any bound key but the one that opens the lessons, which are slow and have their own test. */
static uint32_t any_key(Random *random)
{
    static const uint32_t OTHERS[] = {PRESS_ENTER, PRESS_ESCAPE, PRESS_DELETE, PRESS_DOWN,   U'é',
                                      U'東',       0x301,        '"',          CONTROL('W'), '0'};
    int count = 0;
    while (ACTIONS[count].summary)
        count++;
    const uint32_t *keys = ACTIONS[below(random, count)].keys[below(random, 3) == 0];
    if (!keys || *keys == 'L')
        return OTHERS[below(random, COUNT_OF(OTHERS))];
    for (count = 1; keys[count];)
        count++;
    return keys[below(random, count)];
}

static void resize(Ui *ui, Random *random)
{
    const int scale = 1 << below(random, 4);
    ui_resize(ui, 1 + below(random, 28 * scale), 1 + below(random, 8 * scale));
}

/* A text of its own could name a file anywhere, so no slash is typed and no folder entered. */
static bool stays_in_folder(const Ui *ui, Event event)
{
    return event.key != 'o' && (!ui->dialog || event.key != '/');
}

static void act(Ui *ui, Random *random)
{
    const int choice = below(random, 20);
    Event event = {.key = any_key(random)};
    if (choice < 5) {
        event.kind = (EventKind)(EVENT_CLICK + below(random, EVENT_WHEEL));
        event.key = event.kind == EVENT_WHEEL ? PRESS_UP + (uint32_t)below(random, 2) : 0;
        event.x = below(random, ui->canvas.width + 2) - 1;
        event.y = below(random, ui->canvas.height + 2) - 1;
    }
    const uint32_t clicked =
        event.kind == EVENT_CLICK ? buttons_key(&ui->buttons, event.x, event.y) : 0;
    if (choice == 5)
        resize(ui, random);
    else if (stays_in_folder(ui, event) && clicked != 'o' && clicked != 'L')
        ui_handle(ui, choice == 6 && ui->dialog ? (Event){.key = PRESS_ESCAPE} : event);
}

static void assert_sound(const Ui *ui)
{
    const Canvas *canvas = &ui->canvas;
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        const Cell *cell = &canvas->cells[i];
        assert_true(cell->code >= ' ' || (cell->code == 0 && i % canvas->width > 0));
        assert_true((cell->style & STYLE_INK) < INK_COUNT);
    }
    assert_true(ui->cursor_x < 0 || rect_holds((Rect){0, 0, canvas->width, canvas->height},
                                               ui->cursor_x, ui->cursor_y));
    assert_true(ui->layout.body.height == 0 || layout_shows(&ui->layout, ui->layout.focus));
}

static void use_at_random(uint64_t seed)
{
    Random random = random_seeded(seed, STREAM_LINKS, 0);
    Stage *stage = stage_open(80, 24, SOURCES[seed % COUNT_OF(SOURCES)]);
    Ui *ui = &stage->ui;
    stage_keys(stage, ":nulls 3<Enter>:runs 3<Enter>%s", seed % 5 ? "" : ":lesson triangle<Enter>");
    for (int event = 0; event < EVENTS; event++) {
        act(ui, &random);
        for (int turns = below(&random, 5); turns > 0; turns--)
            worker_pump(ui->worker);
        ui_collect(ui);
        screen_draw(ui);
        assert_sound(ui);
    }
    worker_cancel(ui->worker);
    while (ui->dialog)
        ui_dismiss(ui);
    ui_resize(ui, 80, 24);
    ui_command(ui, "reset");
    assert_contains(stage_keys(stage, "1"), "er:n=80,m=351,weights=incidence");
    stage_close(stage);
}

TEST(random_use_leaves_a_sound_screen)
{
    const char *asked = getenv("SEEDS");
    const uint64_t seeds = asked ? strtoull(asked, NULL, 10) : USUAL_SEEDS;
    for (uint64_t seed = 0; seed < seeds; seed++)
        use_at_random(seed);
}

TEST(every_pane_and_dialog_draws_at_every_small_size)
{
    static const char *const VIEWS[] = {"1", "2", "3", "4", "5", "6", "7", "8", "9",
                                        "o", "g", "S", "w", "H", "L", "?", ":", "e"};
    static const int WIDTHS[] = {1, 2, 3, 5, 9, 13, 24, 37}, HEIGHTS[] = {1, 2, 3, 4, 6, 8, 12, 17};
    Stage *stage = stage_open(80, 24, "star:n=4,w=0.3 --samples 100 --nulls 3 --runs 3");
    for (size_t view = 0; view < COUNT_OF(VIEWS); view++) {
        stage_keys(stage, "%s", VIEWS[view]);
        for (size_t i = 0; i < COUNT_OF(WIDTHS) * COUNT_OF(HEIGHTS); i++) {
            ui_resize(&stage->ui, WIDTHS[i % COUNT_OF(WIDTHS)], HEIGHTS[i / COUNT_OF(WIDTHS)]);
            stage_screen(stage);
            assert_sound(&stage->ui);
        }
        stage_keys(stage, "<Esc>");
    }
    stage_close(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_use_leaves_a_sound_screen),
        cmocka_unit_test(every_pane_and_dialog_draws_at_every_small_size),
    };
    return chdir(temporary_path("")) != 0 || cmocka_run_group_tests(tests, NULL, NULL);
}
