#include "support/stage.h"

#include "support/datasets.h"

#include "linklens/tui/recovery.h"
#include "linklens/tui/screen.h"

#include <locale.h>

Stage *stage_open(int width, int height, const char *source)
{
    Stage *stage = calloc(1, sizeof *stage);
    if (!stage || !setlocale(LC_CTYPE, "C.UTF-8"))
        check_failed("cannot set the stage", __FILE__, __LINE__);
    setenv("XDG_STATE_HOME", temporary_path(""), true);
    setenv("HOME", temporary_path(""), true);
    text_format(&stage->load, "load %s", source);
    const ExplorerStart start = {.load = stage->load.bytes};
    stage->session = session_create(&stage->task);
    assert_done(&stage->task,
                stage->session && ui_open(&stage->task, &stage->ui, stage->session, &start, false));
    stage->ui.canvas.colours = 256;
    ui_resize(&stage->ui, width, height);
    stage_screen(stage);
    return stage;
}

void stage_close(Stage *stage)
{
    assert_true(ui_close(&stage->ui, 0));
    session_destroy(stage->session);
    text_free(&stage->load);
    text_free(&stage->screen);
    free(stage);
}

void stage_remove_recoveries(void)
{
    Text path = {0};
    time_t saved;
    setenv("XDG_STATE_HOME", temporary_path(""), true);
    for (unsigned number = 0; number < RECOVERY_FILES; number++)
        if (recovery_find(number, &path, &saved))
            remove(path.bytes);
    remove(temporary_path("linklens"));
    text_free(&path);
}

const char *stage_screen(Stage *stage)
{
    do {
        worker_pump(stage->ui.worker);
        ui_collect(&stage->ui);
    } while (stage->ui.status.work >= WORK_SLOW);
    screen_draw(&stage->ui);
    text_clear(&stage->screen);
    canvas_dump(&stage->ui.canvas, &stage->screen);
    return text_string(&stage->screen);
}

const char *stage_send(Stage *stage, Event event)
{
    ui_handle(&stage->ui, event);
    return stage_screen(stage);
}

static uint32_t next_key(const char **keys)
{
    static const struct {
        const char *name;
        uint32_t key;
    } NAMED[] = {{"<Tab>", PRESS_TAB},     {"<BackTab>", PRESS_BACK_TAB},
                 {"<Enter>", PRESS_ENTER}, {"<Esc>", PRESS_ESCAPE},
                 {"<Up>", PRESS_UP},       {"<Down>", PRESS_DOWN},
                 {"<Left>", PRESS_LEFT},   {"<Right>", PRESS_RIGHT},
                 {"<Home>", PRESS_HOME},   {"<End>", PRESS_END},
                 {"<Space>", ' '},         {"<Backspace>", PRESS_BACKSPACE}};
    for (size_t i = 0; i < COUNT_OF(NAMED); i++)
        if (strncmp(*keys, NAMED[i].name, strlen(NAMED[i].name)) == 0) {
            *keys += strlen(NAMED[i].name);
            return NAMED[i].key;
        }
    return text_next(keys);
}

const char *stage_keys(Stage *stage, const char *format, ...)
{
    Text keys = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&keys, format, arguments);
    va_end(arguments);
    for (const char *rest = text_string(&keys); *rest;)
        stage_send(stage, (Event){.key = next_key(&rest)});
    text_free(&keys);
    return text_string(&stage->screen);
}

Event stage_place(Stage *stage, EventKind kind, const char *text, int right)
{
    const char *screen = text_string(&stage->screen);
    assert_contains(screen, text);
    Event event = {.kind = kind};
    for (const char *found = strstr(screen, text); screen < found;) {
        const bool line_end = text_next(&screen) == '\n';
        event.x = line_end ? 0 : event.x + 1;
        event.y += line_end;
    }
    event.x += right;
    return event;
}
