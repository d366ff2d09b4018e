/* Runs a program in a terminal emulator, and prints its settled screen as SVG. Lines, blocks and
 * dots become shapes, so that the picture does not depend on the viewer's fonts. */
#include "linklens/plot/svg.h"
#include "linklens/tui/canvas.h"

#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vterm.h>
#include <wchar.h>

enum { COLUMNS = 120, ROWS = 36, QUIET_MILLISECONDS = 3000 };
enum { WIDTH = 10, HEIGHT = 20, MARGIN = 14, PAPER = 0x16161A, INK = 0xD8D8D8 };

typedef struct {
    uint32_t code;
    unsigned ink, paper;
    bool bold;
} Glyph;

static bool watch(char **command, VTerm *terminal)
{
    int master;
    const pid_t child = forkpty(&master, NULL, NULL, &(struct winsize){ROWS, COLUMNS, 0, 0});
    if (child == 0) {
        char *environment[] = {(char[]){"TERM=xterm-256color"}, (char[]){"LANG=C.UTF-8"}, NULL};
        execve(command[0], command, environment);
        _exit(1);
    }
    ssize_t size = child > 0;
    while (size > 0 && poll(&(struct pollfd){master, POLLIN, 0}, 1, QUIET_MILLISECONDS) > 0) {
        char bytes[4096];
        size = read(master, bytes, sizeof bytes);
        vterm_input_write(terminal, bytes, size > 0 ? (size_t)size : 0);
    }
    if (child > 0) {
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
    }
    return size > 0;
}

/* By xterm's palette past the first 16: a cube of six levels, then 24 greys. */
static unsigned colour_of(VTermColor colour, unsigned usual)
{
    static const unsigned LEVELS[] = {0, 95, 135, 175, 215, 255};
    if (!VTERM_COLOR_IS_INDEXED(&colour) || colour.indexed.idx < 16)
        return usual;
    const unsigned index = colour.indexed.idx - 16U;
    if (index >= 216)
        return (8 + 10 * (index - 216)) * 0x010101;
    return LEVELS[index / 36] << 16 | LEVELS[index / 6 % 6] << 8 | LEVELS[index % 6];
}

static Glyph glyph_at(VTermScreen *screen, int x, int y)
{
    VTermScreenCell cell;
    vterm_screen_get_cell(screen, (VTermPos){y, x}, &cell);
    const unsigned ink = colour_of(cell.fg, INK), paper = colour_of(cell.bg, PAPER);
    return (Glyph){cell.chars[0] ? cell.chars[0] : ' ', cell.attrs.reverse ? paper : ink,
                   cell.attrs.reverse ? ink : paper, cell.attrs.bold};
}

static void add_box(Text *path, double x, double y, double width, double height)
{
    text_format(path, "M%g %gh%gv%gh%gz", x, y, width, height, -width);
}

static bool add_braille(Text *path, uint32_t code, int x, int y)
{
    static const int ACROSS[] = {0, 0, 0, 1, 1, 1, 0, 1}, DOWN[] = {0, 1, 2, 0, 1, 2, 3, 3};
    const bool braille = code >> 8 == 0x28;
    for (unsigned dot = 0; braille && dot < 8; dot++)
        if (code >> dot & 1)
            add_box(path, x + 1 + 5 * ACROSS[dot], y + 1 + 5 * DOWN[dot], 3, 3);
    return braille;
}

static bool add_block(Text *path, uint32_t code, int x, int y)
{
    if (code >= U'▁' && code <= U'█') {
        const double height = (code - U'▀') * HEIGHT / 8.0;
        add_box(path, x, y + HEIGHT - height, WIDTH, height);
    } else if (code >= U'▉' && code <= U'▏') {
        add_box(path, x, y, (U'▐' - code) * WIDTH / 8.0, HEIGHT);
    } else if (code == U'▀' || code == U'▔') {
        add_box(path, x, y, WIDTH, HEIGHT / (code == U'▀' ? 2.0 : 8.0));
    } else {
        return false;
    }
    return true;
}

static bool add_lines(Text *path, uint32_t code, int x, int y)
{
    /* The thickness of the arm to the left, to the right, upwards and downwards. */
    static const wchar_t CODES[] = L"─━│┃╭╮╰╯┌┐└┘├┤┬┴┼╂┸╴╶╸╺";
    static const char ARMS[][5] = {"1100", "3300", "0011", "0033", "0101", "1001", "0110", "1010",
                                   "0101", "1001", "0110", "1010", "0111", "1011", "1101", "1110",
                                   "1111", "1133", "1130", "1000", "0100", "3000", "0300"};
    const wchar_t *found = wcschr(CODES, (wchar_t)code);
    for (int arm = 0; found && arm < 4; arm++) {
        const double thickness = ARMS[found - CODES][arm] - '0';
        const double left = x + (WIDTH - thickness) / 2, top = y + (HEIGHT - thickness) / 2;
        if (thickness > 0 && arm < 2)
            add_box(path, x + arm * WIDTH / 2.0, top, WIDTH / 2.0, thickness);
        else if (thickness > 0)
            add_box(path, left, y + (arm - 2) * HEIGHT / 2.0, thickness, HEIGHT / 2.0);
    }
    return found != NULL;
}

/* A run of cells in one style. Each letter is placed on its own, whatever its width. */
static void print_run(const Glyph *glyphs, int count, int left, int top)
{
    Text path = {0}, letters = {0};
    for (int i = 0, x = left; i < count; i++, x += WIDTH) {
        const uint32_t code = glyphs[i].code;
        if (code == ' ' || add_braille(&path, code, x, top) || add_block(&path, code, x, top) ||
            add_lines(&path, code, x, top))
            continue;
        text_clear(&letters);
        cell_append(&(Cell){.code = code}, &letters);
        printf("<text x=\"%d\" y=\"%d\">", x + WIDTH / 2, top + 15);
        svg_print_text(stdout, text_string(&letters));
        fputs("</text>", stdout);
    }
    if (path.length)
        printf("<path d=\"%s\"/>", path.bytes);
    text_free(&path);
    text_free(&letters);
}

static void print_row(VTermScreen *screen, int y)
{
    Glyph row[COLUMNS];
    for (int x = 0; x < COLUMNS; x++)
        row[x] = glyph_at(screen, x, y);
    for (int x = 0, end = 0; x < COLUMNS; x = end) {
        while (end < COLUMNS && row[end].ink == row[x].ink && row[end].paper == row[x].paper &&
               row[end].bold == row[x].bold)
            end++;
        if (row[x].paper != PAPER)
            printf("<path fill=\"#%06x\" d=\"M%d %dh%dv%dH%dz\"/>", row[x].paper, x * WIDTH,
                   y * HEIGHT, (end - x) * WIDTH, HEIGHT, x * WIDTH);
        printf("<g fill=\"#%06x\"%s>", row[x].ink, row[x].bold ? " font-weight=\"bold\"" : "");
        print_run(row + x, end - x, x * WIDTH, y * HEIGHT);
        fputs("</g>", stdout);
    }
    putchar('\n');
}

int main(int count, char **arguments)
{
    VTerm *terminal = vterm_new(ROWS, COLUMNS);
    vterm_set_utf8(terminal, true);
    VTermScreen *screen = vterm_obtain_screen(terminal);
    vterm_screen_reset(screen, true);
    if (count < 2 || !watch(arguments + 1, terminal)) {
        fputs("picture: the program did not start, or did not stay\n", stderr);
        return 1;
    }
    const int width = COLUMNS * WIDTH + 2 * MARGIN, height = ROWS * HEIGHT + 2 * MARGIN;
    printf("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" font-size=\"16.5\" "
           "font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" text-anchor=\"middle\">\n"
           "<title>The linklens explorer</title>\n"
           "<rect width=\"100%%\" height=\"100%%\" rx=\"10\" fill=\"#%06x\"/>\n"
           "<g transform=\"translate(%d %d)\" shape-rendering=\"crispEdges\">\n",
           width, height, PAPER, MARGIN, MARGIN);
    for (int y = 0; y < ROWS; y++)
        print_row(screen, y);
    puts("</g>\n</svg>");
    vterm_free(terminal);
    return fflush(stdout) != 0;
}
