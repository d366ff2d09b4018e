#include "linklens/tui/lesson_box.h"

#include "linklens/tui/prose.h"

#include <stdio.h>
#include <string.h>

enum { MARGIN = 2, WIDEST_TEXT = 100, AIRY_SCREEN = 30 };

static int text_width_in(int box_width)
{
    return clamped(box_width - 2 * MARGIN, 1, WIDEST_TEXT);
}

static bool is_beside(const Ui *ui)
{
    return layout_lesson_width(ui->canvas.width, ui->canvas.height) < ui->canvas.width;
}

/* With NULL for the canvas it only counts rows. A tall screen has gaps between paragraphs, and
 * repeats the question that the step answers. */
static int draw_text(const Ui *ui, Canvas *canvas, Rect area, int row)
{
    const ShownLesson *lesson = &ui->snapshot->lesson;
    const bool airy = ui->canvas.height >= AIRY_SCREEN;
    if (is_beside(ui))
        row = prose_draw(canvas, area, row + 1, STYLE_STRONG, text_string(&lesson->title)) + 1;
    if (airy && ui->asked.length > 0)
        row = prose_draw(canvas, area, row, INK_DIM, ui->asked.bytes) + 1;
    Text text = {0};
    for (const char *rest = text_string(&lesson->text); *rest; rest += strspn(rest, "\n")) {
        const size_t length = strcspn(rest, "\n");
        text_append(&text, !text.length ? "" : airy ? "\n\n" : "\n");
        text_append_bytes(&text, rest, length);
        rest += length;
    }
    row = prose_draw(canvas, area, row, INK_PLAIN, text_string(&text));
    const bool gap = airy && text.length > 0;
    text_clear(&text);
    if (lesson->question.length > 0) {
        text_format(&text, "Predict: %s", lesson->question.bytes);
        row = prose_draw(canvas, area, row + gap, INK_THRESHOLD | STYLE_BOLD, text_string(&text));
    }
    text_free(&text);
    return row;
}

int lesson_box_rows(Ui *ui)
{
    LessonBox *box = &ui->lesson;
    if (!ui_in_lesson(ui)) {
        *box = (LessonBox){0};
        return 0;
    }
    const int width = layout_lesson_width(ui->canvas.width, ui->canvas.height);
    if (box->step != ui->snapshot->lesson.step || box->width != width)
        *box = (LessonBox){.step = ui->snapshot->lesson.step, .width = width};
    box->rows =
        larger(box->rows, 2 + draw_text(ui, NULL, (Rect){.width = text_width_in(width)}, 0));
    return box->rows;
}

static void draw_steps(Pen *pen, const ShownLesson *lesson)
{
    char count[48];
    snprintf(count, sizeof count, " %zu of %zu ", lesson->step + 1, lesson->steps);
    pen_flush_right(pen, INK_DIM, count);
}

void lesson_box_draw(Ui *ui)
{
    const ShownLesson *lesson = &ui->snapshot->lesson;
    const Rect box = ui->layout.lesson;
    Pen border = draw_frame(&ui->canvas, box, INK_THRESHOLD, NULL);
    draw_steps(&border, lesson);
    pen_format(&border, STYLE_STRONG, " %s ",
               is_beside(ui) ? "Lesson" : text_string(&lesson->title));

    Rect area = rect_inset(box, MARGIN, 1);
    area.width = smaller(area.width, text_width_in(box.width));
    const int rows = draw_text(ui, NULL, area, 0);
    int *scroll = &ui->lesson.scroll;
    *scroll = clamped(*scroll, 0, rows - area.height);
    draw_text(ui, &ui->canvas, area, -*scroll);
    draw_scrollbar(&ui->canvas, (Rect){box.x + box.width - 1, area.y, 1, area.height},
                   (size_t)*scroll, (size_t)rows);

    Chips chips = {0};
    if (rows > area.height)
        chips_add_hint(&chips, 1, 'J', "J/K", "scroll");
    chips_add_hint(&chips, 0, ' ', "Space",
                   lesson->step + 1 == lesson->steps ? "finish"
                   : lesson->question.length > 0     ? "reveal"
                                                     : "next");
    if (lesson->step > 0)
        chips_add_hint(&chips, 3, PRESS_BACKSPACE, "Backspace", "back");
    chips_add_hint(&chips, 2, PRESS_ESCAPE, "Esc", "leave");
    chips_draw_on_border(&ui->canvas, box, &chips, &ui->buttons);
}
