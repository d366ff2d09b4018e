/* One line of text being typed. */
#ifndef LINKLENS_TUI_EDITOR_H
#define LINKLENS_TUI_EDITOR_H

#include "linklens/tui/ui.h"

/* `Editor editor = {0}` is empty. Free its text. */
typedef struct {
    Text text;
    size_t cursor; /* in bytes */
    bool preset;   /* the first character typed replaces it all */
} Editor;

static inline const char *editor_string(const Editor *editor)
{
    return text_string(&editor->text);
}

void editor_set(Editor *editor, const char *text);

/* Replaces the bytes from `start` to `end`, and leaves the cursor after the new ones. */
void editor_replace(Editor *editor, size_t start, size_t end, const char *text);

/* Characters, Backspace, Delete, left, right, Home, End, and Ctrl-A, E, K, U and W. False for any
 * other key. */
bool editor_press(Editor *editor, uint32_t key);

/* Scrolls to keep the cursor in view, and puts the terminal's cursor there. */
void editor_draw(Ui *ui, Pen *pen, const Editor *editor);

#endif
