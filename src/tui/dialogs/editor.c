#include "linklens/tui/editor.h"

#include <string.h>

enum { LONGEST_LINE = 4000 };

void editor_replace(Editor *editor, size_t start, size_t end, const char *text)
{
    const char *old = editor_string(editor);
    Text line = {0};
    text_append_bytes(&line, old, start);
    text_append(&line, text);
    const size_t cursor = line.length;
    text_append(&line, old + end);
    if (line.failed || line.length > LONGEST_LINE) {
        text_free(&line);
        return;
    }
    text_free(&editor->text);
    *editor = (Editor){.text = line, .cursor = cursor};
}

void editor_set(Editor *editor, const char *text)
{
    editor_replace(editor, 0, editor->text.length, text);
}

static bool continues(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static size_t before(const char *text, size_t at)
{
    while (at > 0 && continues(text[--at]))
        ;
    return at;
}

static size_t after(const char *text, size_t at)
{
    while (text[at] && continues(text[++at]))
        ;
    return at;
}

static size_t word_before(const char *text, size_t at)
{
    while (at > 0 && strchr(" /", text[at - 1]))
        at--;
    while (at > 0 && !strchr(" /", text[at - 1]))
        at--;
    return at;
}

static void type(Editor *editor, uint32_t key)
{
    Text character = {0};
    cell_append(&(Cell){.code = key}, &character);
    if (editor->preset)
        editor_set(editor, text_string(&character));
    else
        editor_replace(editor, editor->cursor, editor->cursor, text_string(&character));
    text_free(&character);
}

bool editor_press(Editor *editor, uint32_t key)
{
    const char *text = editor_string(editor);
    const size_t at = editor->cursor, end = editor->text.length;
    if (key_is_printable(key))
        type(editor, key);
    else if (key == PRESS_BACKSPACE)
        editor_replace(editor, before(text, at), at, "");
    else if (key == PRESS_DELETE || key == CONTROL('K'))
        editor_replace(editor, at, key == PRESS_DELETE ? after(text, at) : end, "");
    else if (key == CONTROL('U') || key == CONTROL('W'))
        editor_replace(editor, key == CONTROL('U') ? 0 : word_before(text, at), at, "");
    else if (key == PRESS_LEFT || key == PRESS_RIGHT)
        editor->cursor = key == PRESS_LEFT ? before(text, at) : after(text, at);
    else if (key == PRESS_HOME || key == CONTROL('A'))
        editor->cursor = 0;
    else if (key == PRESS_END || key == CONTROL('E'))
        editor->cursor = end;
    else
        return false;
    editor->preset = false;
    return true;
}

void editor_draw(Ui *ui, Pen *pen, const Editor *editor)
{
    const char *text = editor_string(editor);
    const int tail = width_of(text + editor->cursor), room = pen_room(pen);
    size_t start = 0;
    while (start < editor->cursor && width_of(text + start) - tail >= room)
        start = after(text, start);
    if (room > 0) {
        ui->cursor_x = clamped(pen->x + width_of(text + start) - tail, pen->x, pen->end - 1);
        ui->cursor_y = pen->y;
    }
    pen_write(pen, editor->preset ? INK_SELECTED | STYLE_REVERSE : INK_PLAIN, text + start);
}
