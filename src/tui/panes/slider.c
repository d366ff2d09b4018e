#include "linklens/tui/pane_parts.h"

enum { BOUND_WIDTH = 5, WEIGHT_WIDTH = 6, LEAST_TRACK = 7, LONGEST_TRACK = 61 };

typedef struct {
    int label, bound, track; /* the widths of its parts */
    int start;               /* the track's first column */
} Slider;

static Slider slider_of(const Snapshot *snapshot, Rect row, bool named)
{
    const int names = named ? smaller(2 * (int)snapshot->shared->widest + 2, row.width / 4) : 0;
    Slider slider = {.label = names + width_of("weight") + WEIGHT_WIDTH + 2};
    const int rest = row.width - slider.label;
    slider.bound = rest >= LEAST_TRACK + 2 * (BOUND_WIDTH + 1) ? BOUND_WIDTH + 1 : 0;
    slider.track = smaller(rest - 2 * slider.bound + (slider.bound > 0), LONGEST_TRACK);
    slider.start = row.x + slider.label + slider.bound;
    return slider;
}

static int place_of(const Slider *slider, const WeightRange *range, double weight)
{
    return (int)lround((weight - range->low) / (range->high - range->low) * (slider->track - 1));
}

static void draw_track(Pen *pen, const Slider *slider, const WeightRange *range)
{
    const int knob = clamped(place_of(slider, range, range->weight), 0, slider->track - 1);
    const int zero = place_of(slider, range, fmin(fmax(0, range->low), range->high));
    for (int x = 0; x < slider->track; x++) {
        const uint32_t rail = x == 0                   ? U'├'
                              : x == slider->track - 1 ? U'┤'
                              : x == zero              ? U'┼'
                                                       : U'─';
        if (x == knob)
            pen_repeat(pen, STYLE_KEY, U'●', 1);
        else if ((x - zero) * (x - knob) < 0)
            pen_repeat(pen, INK_ACCENT, U'━', 1);
        else
            pen_repeat(pen, INK_FRAME, rail, 1);
    }
}

void slider_draw(Ui *ui, Rect row, bool named)
{
    const WeightRange *range = &ui->snapshot->pair.range;
    const Slider slider = slider_of(ui->snapshot, row, named);
    Pen pen = pen_at(&ui->canvas, row, 0);
    if (named) {
        Text names = {0};
        append_selection(&names, ui->snapshot);
        pen_right(&pen, slider.label - width_of("weight") - WEIGHT_WIDTH - 3, STYLE_KEY,
                  text_string(&names));
        pen.x++;
        text_free(&names);
    }
    if (range->refusal || !(range->high > range->low)) {
        pen_write(&pen, INK_DIM, "weights cannot be edited here");
        return;
    }
    pen_write(&pen, INK_DIM, "weight ");
    pen_left(&pen, WEIGHT_WIDTH + 1, STYLE_STRONG, digits_of(range->weight, 3).text);
    if (slider.track < 3)
        return;
    if (slider.bound)
        pen_right(&pen, BOUND_WIDTH, INK_DIM, digits_of(range->low, 2).text);
    pen.x = slider.start;
    draw_track(&pen, &slider, range);
    pen.x++;
    if (slider.bound)
        pen_write(&pen, INK_DIM, digits_of(range->high, 2).text);
}

/* It moves by the keys' steps, which stop inside the valid range. */
void slider_point(Ui *ui, Rect row, bool named, int x)
{
    const WeightRange *range = &ui->snapshot->pair.range;
    const Slider slider = slider_of(ui->snapshot, row, named);
    const bool on_track =
        ui->drag.start.x >= slider.start && ui->drag.start.x < slider.start + slider.track;
    if (range->refusal || slider.track < 3 || !on_track || !(range->high > range->low))
        return;
    const int place = clamped(x - slider.start, 0, slider.track - 1);
    if (place == place_of(&slider, range, range->weight))
        return;
    const double aim = range->low + (range->high - range->low) * place / (slider.track - 1);
    const int steps = (int)lround((aim - range->weight) * 100);
    if (range->low < 0 && range->high > 0 && place == place_of(&slider, range, 0))
        ui_submit(ui, (Job){.kind = JOB_CUT});
    else if (steps != 0)
        ui_submit(ui, (Job){.kind = JOB_NUDGE, .steps = steps});
}
