#include "linklens/tui/pane_parts.h"
#include "linklens/tui/screen.h"

#include <string.h>

enum { LEAST_SOURCE = 32 };

static Chip fact(int rank, Style style)
{
    return (Chip){.rank = rank, .lead_style = INK_DIM, .tail_style = style};
}

static void add_observation_facts(Chips *chips, const SceneFacts *scene)
{
    if (scene->hidden)
        chips_add(chips, fact(1, INK_WARNING), "hidden", "%u", scene->hidden);
    if (!isnan(scene->samples))
        chips_add(chips, fact(2, INK_PLAIN), "samples", "%.0f", scene->samples);
    if (scene->estimated && scene->settings.estimate.measure != MEASURE_CORRELATION)
        chips_add(chips, fact(1, INK_PLAIN), "", "%s",
                  MEASURE_NAMES[scene->settings.estimate.measure]);
    if (scene->estimated && scene->settings.estimate.estimator == ESTIMATOR_GLASSO)
        chips_add(chips, fact(2, INK_PLAIN), "", "glasso");
    if (scene->shrinkage > 0)
        chips_add(chips, fact(1, INK_WARNING), "shrunk", "%s", digits_of(scene->shrinkage, 3).text);
    if (scene->tested)
        chips_add(chips, fact(5, INK_PLAIN), "alpha", "%g %s", scene->settings.level.alpha,
                  CORRECTION_NAMES[scene->settings.level.correction]);
    if (!isnan(scene->critical))
        chips_add(chips, fact(7, INK_PLAIN), "critical", "%s", digits_of(scene->critical, 3).text);
}

static Chips scene_facts(const SceneFacts *scene)
{
    const Settings *settings = &scene->settings;
    const bool diverges = !scene->directed && scene->radius >= 1;
    Chips chips = {0};
    if (scene->edited)
        chips_add(&chips, fact(0, INK_WARNING | STYLE_BOLD), "", "edited");
    chips_add(&chips, fact(scene->generated ? 8 : 4, INK_PLAIN), "nodes", "%u", scene->nodes);
    add_observation_facts(&chips, scene);
    if (scene->generated)
        chips_add(&chips, fact(4, INK_PLAIN), "seed", "%.0f", settings->seed);
    chips_add(&chips, fact(3, diverges ? INK_WARNING : INK_PLAIN), "radius", "%.4f", scene->radius);
    if (!isnan(settings->order))
        chips_add(&chips, fact(0, INK_WARNING | STYLE_BOLD), "order", "%.0f", settings->order);
    else if (!diverges)
        chips_add(&chips, fact(6, INK_PLAIN), "order", "exact");
    return chips;
}

static void draw_scene(Ui *ui, Pen pen)
{
    pen_write(&pen, STYLE_KEY, "linklens");
    if (!ui_has_scene(ui))
        return;
    pen.x += CHIP_GAP;
    const char *source = text_string(&ui->snapshot->source), *slash = strrchr(source, '/');
    Chips facts = scene_facts(&ui->snapshot->scene);
    if (slash && width_of(source) + CHIP_GAP + chips_width(&facts) > pen_room(&pen))
        source = slash + 1;
    const int kept = smaller(smaller(width_of(source), LEAST_SOURCE), pen_room(&pen) / 2);
    const int width = chips_fit(&facts, pen_room(&pen) - kept - CHIP_GAP);
    pen_left(&pen, pen_room(&pen) - width - CHIP_GAP, STYLE_STRONG, source);
    pen.x = pen.end - width;
    chips_draw(&pen, &facts, NULL);
}

/* The rule in force stands out among the three ways to state the threshold. */
static Chips threshold_facts(const Snapshot *snapshot, bool roomy)
{
    const SceneFacts *scene = &snapshot->scene;
    const Rule rule = scene->settings.rule;
    const Style ruling = INK_THRESHOLD | STYLE_BOLD;
    Chips chips = {0};
    chips_add(&chips, fact(0, rule == RULE_THRESHOLD || rule == RULE_BEST ? ruling : INK_PLAIN),
              rule == RULE_BEST ? "best" : "threshold", "%s", digits_of(scene->threshold, 3).text);
    chips_add(&chips, fact(1, rule == RULE_TOP || rule == RULE_MATCH ? ruling : INK_PLAIN),
              rule == RULE_MATCH && roomy ? "matching top" : "top", "%zu",
              snapshot->graphs[GRAPH_BIVARIATE].metrics.links);
    chips_add(&chips, fact(1, rule == RULE_DENSITY ? ruling : INK_PLAIN), roomy ? "density" : "",
              "%.3g%%", 100 * scene->density);
    return chips;
}

static Chips tally_facts(const Snapshot *snapshot, bool symbols)
{
    const Tally *tally = &snapshot->graphs[GRAPH_BIVARIATE].tally;
    const struct {
        size_t count;
        PairClass class;
        int rank;
    } counts[] = {{tally->found, CLASS_FOUND, 3},
                  {tally->indirect, CLASS_INDIRECT, 0},
                  {tally->unresolved, CLASS_UNRESOLVED, 2},
                  {tally->missed, CLASS_MISSED, 1}};
    Chips chips = {0};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const PairClass class = counts[i].class;
        const Style style = counts[i].count ? class_style(class) : INK_DIM;
        if (class != CLASS_UNRESOLVED || counts[i].count > 0)
            chips_add(
                &chips, (Chip){.rank = counts[i].rank, .lead_style = style, .tail_style = style},
                symbols ? class_symbol(class) : "", "%zu %s", counts[i].count, CLASS_NAMES[class]);
    }
    return chips;
}

static void draw_threshold(const Ui *ui, Pen pen)
{
    enum { ROOMY = 110 };
    Chips threshold = threshold_facts(ui->snapshot, pen_room(&pen) >= ROOMY);
    chips_draw(&pen, &threshold, NULL);
    pen.x += CHIP_GAP;
    Chips tally = tally_facts(ui->snapshot, true);
    if (chips_width(&tally) > pen_room(&pen))
        tally = tally_facts(ui->snapshot, false);
    pen.x = pen.end - chips_fit(&tally, pen_room(&pen));
    chips_draw(&pen, &tally, NULL);
}

void header_draw(Ui *ui)
{
    const Rect header = rect_inset(ui->layout.header, 1, 0);
    if (header.height > 1 || !ui_has_scene(ui))
        draw_scene(ui, pen_at(&ui->canvas, header, 0));
    if (ui_has_scene(ui))
        draw_threshold(ui, pen_at(&ui->canvas, header, header.height - 1));
}
