#include "linklens/tui/terminal.h"

#include "linklens/base/memory.h"
#include "linklens/tui/scheme.h"
#include "linklens/tui/streams.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <langinfo.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

enum { ESCAPE_MILLISECONDS = 50, LARGEST_SIDE = 2000 };

/* Presses, and motion with a button held. We read the reports ourselves: getmouse knows no drags,
 * and the order in which it hands out a burst differs between versions of ncurses. */
static const char MOUSE_ON[] = "\033[?1000h\033[?1002h\033[?1006h";
static const char MOUSE_OFF[] = "\033[?1006l\033[?1002l\033[?1000l";

struct Terminal {
    SCREEN *screen;
    Streams streams;
    Abilities abilities;
    attr_t attributes[INK_COUNT];
    Canvas shown; /* as curses has it; empty to paint afresh */
};

/* What terminal_rescue needs. A signal handler can reach nothing but static storage. */
static struct {
    char codes[256];
    size_t length;
    int descriptor;
    struct termios modes;
    atomic_bool armed, mouse;
} rescue;

static void send_codes(const char *codes, size_t length)
{
    (void)!write(rescue.descriptor, codes, length);
}

void terminal_rescue(void)
{
    if (!atomic_exchange(&rescue.armed, false))
        return;
    if (rescue.mouse)
        send_codes(MOUSE_OFF, sizeof MOUSE_OFF - 1);
    send_codes(rescue.codes, rescue.length);
    tcsetattr(rescue.descriptor, TCSANOW, &rescue.modes);
    streams_replay();
}

static int keep_rescue_code(int code)
{
    if (rescue.length < sizeof rescue.codes)
        rescue.codes[rescue.length++] = (char)code;
    return code;
}

static void prepare_rescue(void)
{
    const char *const codes[] = {exit_attribute_mode, cursor_normal, keypad_local, exit_ca_mode};
    rescue.length = 0;
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        if (codes[i])
            tputs(codes[i], 1, keep_rescue_code);
    rescue.armed = true;
    atexit(terminal_rescue); /* OpenBLAS exits where it has no memory */
}

/* A server often lacks the entry of a new terminal, and nearly all of those imitate xterm. Unlike
 * newterm, setupterm tries an entry without touching the terminal. */
static const char *choose_type(Task *task, int descriptor)
{
    const char *const types[] = {getenv("TERM"), "xterm-256color", "xterm", "vt100"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        int reason;
        if (!types[i] || !*types[i] || setupterm(types[i], descriptor, &reason) != OK)
            continue;
        const bool moves = cursor_address != NULL;
        del_curterm(cur_term);
        if (!moves)
            task_report(task, FAILURE_INPUT,
                        "this terminal (TERM=%s) cannot move its cursor; try `linklens summary "
                        "SOURCE`",
                        types[i]);
        return moves ? types[i] : NULL;
    }
    task_report(task, FAILURE_INPUT, "no description of this terminal is installed; check TERM");
    return NULL;
}

static bool start_curses(Task *task, Terminal *terminal)
{
    rescue.descriptor = fileno(terminal->streams.screen);
    tcgetattr(rescue.descriptor, &rescue.modes);
    const char *type = choose_type(task, rescue.descriptor);
    if (!type)
        return false;
    terminal->screen = newterm(type, terminal->streams.screen, terminal->streams.keys);
    if (!terminal->screen)
        return TASK_FAIL_AS(task, FAILURE_SYSTEM, "cannot set up the terminal");
    cbreak();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    typeahead(-1);
    keyok(KEY_MOUSE, FALSE);
    if (!getenv("ESCDELAY"))
        set_escdelay(ESCAPE_MILLISECONDS);
    /* Until it has once come back from endwin, ncurses flushes after every move of the cursor,
     * and a frame goes out in dozens of packets. */
    endwin();
    doupdate();
    return true;
}

/* Direct-colour entries take a colour's number as its red, green and blue, but for the first 8. */
static int start_colours(void)
{
    const char *refused = getenv("NO_COLOR");
    if ((refused && *refused) || !has_colors() || start_color() == ERR ||
        use_default_colors() == ERR || COLORS < 8 || COLOR_PAIRS <= INK_COUNT)
        return 0;
    return COLORS == 256 ? 256 : 8;
}

static void learn_abilities(Terminal *terminal)
{
    Abilities *abilities = &terminal->abilities;
    abilities->colours = start_colours();
    abilities->unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    abilities->mouse = key_mouse != NULL;
    const bool console = strncmp(termname(), "linux", strlen("linux")) == 0;
    abilities->glyphs = !abilities->unicode ? GLYPHS_ASCII
                        : console           ? GLYPHS_BLOCK
                                            : GLYPHS_BRAILLE;
    for (Ink ink = 0; ink < INK_COUNT; ink++) {
        const Look look = scheme_look(ink, abilities->colours);
        terminal->attributes[ink] = (look.bold ? A_BOLD : 0) | (look.faint ? A_DIM : 0);
        if (abilities->colours && ink != INK_PLAIN)
            init_pair((short)ink, look.colour, DEFAULT_COLOUR);
    }
}

Terminal *terminal_open(Task *task)
{
    Terminal *terminal = memory_zeroed(task, 1, sizeof *terminal);
    if (!terminal)
        return NULL;
    if (!streams_borrow(task, &terminal->streams) || !start_curses(task, terminal)) {
        terminal_close(terminal);
        return NULL;
    }
    learn_abilities(terminal);
    prepare_rescue();
    return terminal;
}

void terminal_leave(Terminal *terminal)
{
    terminal_use_mouse(terminal, false);
    if (!isendwin())
        endwin();
    rescue.armed = false;
}

void terminal_close(Terminal *terminal)
{
    if (terminal->screen) {
        terminal_leave(terminal);
        delscreen(terminal->screen);
    }
    streams_return(&terminal->streams);
    canvas_free(&terminal->shown);
    free(terminal);
}

Abilities terminal_abilities(const Terminal *terminal)
{
    return terminal->abilities;
}

void terminal_measure(Terminal *terminal, int *width, int *height)
{
    struct winsize size;
    if (ioctl(rescue.descriptor, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(size.ws_row < LARGEST_SIDE ? size.ws_row : LARGEST_SIDE,
                    size.ws_col < LARGEST_SIDE ? size.ws_col : LARGEST_SIDE);
    getmaxyx(stdscr, *height, *width);
    canvas_free(&terminal->shown);
}

static wchar_t sendable(const Terminal *terminal, uint32_t code)
{
    return (wchar_t)(code < 0x80 || terminal->abilities.unicode ? code : '?');
}

/* A plain blank has no colour, so that curses can skip or erase runs of them. */
static void convert(const Terminal *terminal, const Cell *cell, cchar_t *converted)
{
    const bool blank = cell->code == ' ' && !(cell->style & (STYLE_REVERSE | STYLE_UNDERLINE));
    const Style style = blank ? INK_PLAIN : cell->style;
    const Ink ink = style & STYLE_INK;
    attr_t attributes = terminal->attributes[ink];
    if (style & STYLE_BOLD)
        attributes = A_BOLD;
    attributes |=
        (style & STYLE_REVERSE ? A_REVERSE : 0) | (style & STYLE_UNDERLINE ? A_UNDERLINE : 0);
    const wchar_t codes[] = {sendable(terminal, cell->code),
                             terminal->abilities.unicode ? (wchar_t)cell->mark : 0, 0};
    setcchar(converted, codes, attributes, (short)(terminal->abilities.colours ? ink : 0), NULL);
}

static bool same_cell(const Cell *one, const Cell *other)
{
    return one->code == other->code && one->mark == other->mark && one->style == other->style;
}

/* Unlike add_wch, add_wchnstr neither wraps nor scrolls at the last cell. */
static void update_row(Terminal *terminal, const Canvas *canvas, int y)
{
    const Cell *row = &canvas->cells[(size_t)y * (size_t)canvas->width];
    Cell *shown = &terminal->shown.cells[(size_t)y * (size_t)canvas->width];
    for (int x = 0; x < canvas->width; x++) {
        if (row[x].code != 0 && !same_cell(&row[x], &shown[x])) {
            cchar_t converted;
            convert(terminal, &row[x], &converted);
            mvadd_wchnstr(y, x, &converted, 1);
        }
        shown[x] = row[x];
    }
}

bool terminal_show(Task *task, Terminal *terminal, const Canvas *canvas, int cursor_x, int cursor_y)
{
    if (canvas->width != terminal->shown.width || canvas->height != terminal->shown.height) {
        if (!canvas_resize(task, &terminal->shown, canvas->width, canvas->height))
            return false;
        clear();
    }
    for (int y = 0; y < canvas->height; y++)
        update_row(terminal, canvas, y);
    rescue.armed = true;
    leaveok(stdscr, cursor_x < 0);
    if (cursor_x >= 0)
        move(cursor_y, cursor_x);
    else if (!isendwin())
        curs_set(0);
    refresh();
    curs_set(cursor_x >= 0);
    return true;
}

void terminal_use_mouse(Terminal *terminal, bool on)
{
    if (on == rescue.mouse || !terminal->abilities.mouse)
        return;
    rescue.mouse = on;
    send_codes(on ? MOUSE_ON : MOUSE_OFF, strlen(on ? MOUSE_ON : MOUSE_OFF));
}

int terminal_descriptor(const Terminal *terminal)
{
    return fileno(terminal->streams.keys);
}

static uint32_t translate_function_key(wint_t code)
{
    static const struct {
        wint_t code;
        uint32_t key;
    } KEYS[] = {
        {KEY_UP, PRESS_UP},         {KEY_DOWN, PRESS_DOWN},     {KEY_LEFT, PRESS_LEFT},
        {KEY_RIGHT, PRESS_RIGHT},   {KEY_PPAGE, PRESS_PAGE_UP}, {KEY_NPAGE, PRESS_PAGE_DOWN},
        {KEY_HOME, PRESS_HOME},     {KEY_END, PRESS_END},       {KEY_DC, PRESS_DELETE},
        {KEY_BTAB, PRESS_BACK_TAB}, {KEY_ENTER, PRESS_ENTER},   {KEY_BACKSPACE, PRESS_BACKSPACE},
        {KEY_F(1), PRESS_HELP}};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        if (KEYS[i].code == code)
            return KEYS[i].key;
    return 0;
}

static uint32_t translate_character(wint_t code)
{
    return code == '\r' ? PRESS_ENTER : code == '\b' ? PRESS_BACKSPACE : code;
}

/* A sequence that the terminal's entry lacks must not arrive as keys: its "[" and digits would move
 * the threshold and change the pane. False if it means nothing here. */
static bool read_sequence(Event *event)
{
    enum { OLD_REPORT = 4 };
    char sequence[32] = "";
    size_t length = 0;
    timeout(ESCAPE_MILLISECONDS);
    for (bool more = true; more && length + 1 < sizeof sequence;) {
        const int code = getch();
        sequence[length++] = (char)(code == ERR ? 0 : code);
        more = code != ERR && (*sequence == 'M' ? length < OLD_REPORT : code < '@');
    }
    timeout(0);
    return event_of_sequence(sequence, event);
}

static bool read_after_escape(Event *event)
{
    const int code = getch();
    if (code == '[' || code == 'O')
        return read_sequence(event);
    if (code != ERR)
        ungetch(code);
    *event = (Event){.key = PRESS_ESCAPE};
    return true;
}

bool terminal_read(Event *event)
{
    wint_t code;
    for (int kind; (kind = get_wch(&code)) != ERR;) {
        *event = (Event){.key = kind == KEY_CODE_YES ? translate_function_key(code)
                                                     : translate_character(code)};
        if (event->key == PRESS_ESCAPE ? read_after_escape(event) : event->key != 0)
            return true;
    }
    return false;
}
