/* What takes the keys from the panes for a while: prompts, menus and pages of text. A constructor
 * gives NULL, with the reason in the Ui's task or message, if there is nothing to show. */
#ifndef LINKLENS_TUI_DIALOGS_H
#define LINKLENS_TUI_DIALOGS_H

#include "linklens/tui/ui.h"

/* The first member of each kind of dialog. */
struct Dialog {
    void (*draw)(Ui *ui, Dialog *dialog);
    void (*handle)(Ui *ui, Dialog *dialog, Event event);
    void (*destroy)(Dialog *dialog);
    bool dims;           /* the screen behind it */
    bool reopens;        /* if the command that closed it fails */
    bool wants_settings; /* in the snapshot */
    Dialog *below;
};

Dialog *prompt_for_command(Ui *ui);
Dialog *prompt_starting_with(Ui *ui, const char *text);
Dialog *prompt_for_weight(Ui *ui);
Dialog *prompt_for_node(Ui *ui);

Dialog *file_picker(Ui *ui);
Dialog *generator_form(Ui *ui);
Dialog *settings_form(Ui *ui);
Dialog *write_form(Ui *ui);
Dialog *lesson_menu(Ui *ui);
Dialog *hiding_menu(Ui *ui);

/* For a load that failed as ambiguous. */
Dialog *question_on_reading(Ui *ui, const Job *job);
Dialog *question_on_replacing(Ui *ui, const char *line, const char *file);

Dialog *pager_of_help(Ui *ui);
Dialog *pager_of_notes(Ui *ui);

/* Takes the text. */
Dialog *pager_of_report(Ui *ui, const char *title, Text *text);

/* The part of the screen that a dialog's box may cover. */
static inline Rect dialog_room(const Ui *ui)
{
    const int top = ui->layout.header.height > 1 ? ui->layout.header.height : 0;
    const int bottom = ui->layout.status.height > 0 ? ui->layout.status.y : ui->canvas.height;
    return (Rect){0, top, ui->canvas.width, bottom - top};
}

/* A box within a few columns of the room's width takes it all, to leave no slivers beside it. */
static inline int dialog_width(Rect room, int wanted)
{
    return wanted + 8 > room.width ? room.width : wanted;
}

#endif
