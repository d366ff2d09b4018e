/* Plots built by hand, as cells and as SVG. */
#include "support/plots.h"

#include "linklens/tui/plot_view.h"

#include <locale.h>

static Task task;

static void assert_drawn(const Plot *plot, int columns, int rows, Glyphs glyphs,
                         const char *expected)
{
    char *text = plot_as_text(plot, columns, rows, glyphs);
    assert_string_equal(text, expected);
    free(text);
}

/* Bars of 1, 2 and 3.5 of 4, and a rule in the last of four bins. */
static Plot *bar_chart(void)
{
    Plot *plot = plot_create(&task);
    Panel *panel = plot_add_panel(plot, PANEL_CHART);
    panel->x = panel->y = (Axis){.high = 4};
    panel->control = CONTROL_THRESHOLD;
    Series *bars = plot_add_series(plot, panel, (Series){MARK_BARS, .width = 1}, 3);
    series_add(bars, 0.5, 0.99);
    series_add(bars, 1.5, 1.99);
    series_add(bars, 2.5, 3.49);
    plot_add_mark(plot, panel, (Series){MARK_RULE, .tone = TONE_THRESHOLD}, 3.2, 0);
    return plot_finish(plot);
}

static Plot *two_nodes(Dash dash, const char *name)
{
    Plot *plot = plot_create(&task);
    Panel *panel = plot_add_panel(plot, PANEL_DRAWING);
    Spot *spots = plot_allocate(plot, 2, sizeof *spots);
    spots[0] = (Spot){{0, 0.5}, 7, plot_text(plot, "%s", name), false};
    spots[1] = (Spot){{1, 0.5}, 9, "b", false};
    panel->drawing = (Drawing){.spots = spots, .count = 2};
    Series *links = plot_add_series(plot, panel, (Series){MARK_LINKS, .dash = dash}, 1);
    links->strokes[links->count++] = (Stroke){0, 1, 0.5};
    plot->title = spots[0].name;
    return plot_finish(plot);
}

static Plot *heat_map(void)
{
    static const char *names[] = {"a", "b"};
    static double values[] = {NAN, 0.75, -0.25, NAN};
    Plot *plot = plot_create(&task);
    plot_add_panel(plot, PANEL_HEAT)->heat =
        (Heat){{4, 4}, {2, 2}, {4, 5}, {names, names}, values, 1, 2, "up", "down"};
    return plot_finish(plot);
}

TEST(bars_rise_by_eighths_of_a_cell)
{
    Plot *plot = bar_chart();
    assert_drawn(plot, 8, 5, GLYPHS_BRAILLE,
                 "    ▄▄┃ \n"
                 "    ██┃ \n"
                 "  ████┃ \n"
                 "██████┃ \n"
                 "0── 2─┸4\n");
    plot_destroy(plot);
}

TEST(every_dash_looks_different_in_every_set_of_glyphs)
{
    for (Glyphs glyphs = GLYPHS_BRAILLE; glyphs <= GLYPHS_ASCII; glyphs++) {
        char *texts[DASH_COUNT];
        for (Dash dash = 0; dash < DASH_COUNT; dash++) {
            Plot *plot = two_nodes(dash, "a");
            texts[dash] = plot_as_text(plot, 20, 6, glyphs);
            for (Dash other = 0; other < dash; other++)
                assert_string_not_equal(texts[dash], texts[other]);
            plot_destroy(plot);
        }
        for (Dash dash = 0; dash < DASH_COUNT; dash++)
            free(texts[dash]);
    }
}

TEST(a_legend_names_each_series_once_and_data_before_marks)
{
    Plot *plot = plot_create(&task);
    for (int i = 0; i < 2; i++) {
        Panel *panel = plot_add_panel(plot, PANEL_CHART);
        plot_add_mark(plot, panel, (Series){MARK_RULE, .name = "rule"}, 0.5, 0);
        plot_add_mark(plot, panel, (Series){MARK_LINE, .name = "line"}, 0.5, 0.5);
        plot_add_mark(plot, panel, (Series){MARK_PIN, .name = "undefined"}, NAN, 0);
    }
    char *text = plot_as_text(plot, 30, 9, GLYPHS_BRAILLE);
    assert_contains(text, "       ── line  ┃ rule        \n");
    free(text);
    plot_destroy(plot);
}

TEST(a_message_is_wrapped_and_centred)
{
    Plot *plot = plot_create(&task);
    plot->message = "nothing to plot";
    assert_drawn(plot, 12, 4, GLYPHS_ASCII,
                 "            \n"
                 " nothing to \n"
                 "    plot    \n"
                 "            \n");
    plot_destroy(plot);
}

TEST(the_mouse_finds_thresholds_nodes_and_pairs)
{
    Plot *chart = bar_chart(), *drawing = two_nodes(DASH_SOLID, "a"), *heat = heat_map();
    PlotHit hit =
        plot_view_hit((Rect){10, 10, PLOT_GUTTER + 20, 6}, chart, 10 + PLOT_GUTTER + 7, 11);
    assert_int_equal(hit.kind, HIT_THRESHOLD);
    assert_near(hit.value, 4 * 7.5 / 20, 1e-12);
    assert_int_equal(plot_view_hit((Rect){10, 10, 26, 6}, chart, 9, 11).kind, HIT_NOTHING);

    assert_drawn(drawing, 11, 3, GLYPHS_ASCII, "           \na---------b\n           \n");
    hit = plot_view_hit((Rect){0, 0, 11, 3}, drawing, 10, 1);
    assert_true(hit.kind == HIT_NODE && hit.a == 9);
    hit = plot_view_hit((Rect){0, 0, 11, 3}, drawing, 5, 1);
    assert_true(hit.kind == HIT_PAIR && hit.a == 7 && hit.b == 9);

    hit = plot_view_hit((Rect){0, 0, 14, 4}, heat, 9, 1);
    assert_true(hit.kind == HIT_PAIR && hit.a == 4 && hit.b == 5);
    assert_int_equal(plot_view_hit((Rect){0, 0, 14, 4}, heat, 3, 1).kind, HIT_NOTHING);
    plot_destroy(chart);
    plot_destroy(drawing);
    plot_destroy(heat);
}

TEST(a_heat_map_writes_its_numbers_where_there_is_room)
{
    Plot *plot = heat_map();
    char *text = plot_as_text(plot, 30, 6, GLYPHS_BRAILLE), *svg = plot_as_svg(plot);
    assert_true(strstr(text, "0.75") && strstr(text, "0.75") < strstr(text, "−0.25"));
    assert_contains(svg, ">0.75<");
    assert_contains(svg, ">−0.25<");
    free(text);
    free(svg);
    plot_destroy(plot);
}

TEST(any_room_down_to_none_is_respected)
{
    Plot *plots[] = {bar_chart(), two_nodes(DASH_THICK, "東京都"), heat_map()};
    for (size_t i = 0; i < COUNT_OF(plots); i++) {
        for (int columns = 0; columns < 24; columns++)
            for (int rows = 0; rows < 13; rows++)
                free(plot_as_text(plots[i], columns, rows, (Glyphs)((columns + rows) % 3)));
        plot_destroy(plots[i]);
    }
}

TEST(svg_bars_are_as_tall_as_their_values)
{
    Plot *plot = bar_chart();
    char *svg = plot_as_svg(plot);
    double heights[3] = {0};
    size_t count = 0;
    for (char *line = strtok(svg, "\n"); line; line = strtok(NULL, "\n"))
        if (strncmp(line, "<rect", 5) == 0 && strstr(line, "#22272e") && count++ < 3)
            heights[count - 1] = strtod(strstr(line, "height=\"") + strlen("height=\""), NULL);
    assert_int_equal(count, 3);
    assert_near(heights[1] / heights[0], 1.99 / 0.99, 0.005);
    assert_near(heights[2] / heights[0], 3.49 / 0.99, 0.005);
    free(svg);
    plot_destroy(plot);
}

TEST(markup_in_a_name_stays_text)
{
    Plot *plot = two_nodes(DASH_SOLID, "<b>&\"\033");
    char *svg = plot_as_svg(plot);
    assert_contains(svg, "<title>&#60;b&#62;&#38;&#34;?</title>");
    assert_contains(svg, ">&#60;b&#62;&#38;&#34;?</text>");
    assert_null(strstr(svg, "<b>"));
    free(svg);
    plot_destroy(plot);
}

int main(void)
{
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bars_rise_by_eighths_of_a_cell),
        cmocka_unit_test(every_dash_looks_different_in_every_set_of_glyphs),
        cmocka_unit_test(a_legend_names_each_series_once_and_data_before_marks),
        cmocka_unit_test(a_message_is_wrapped_and_centred),
        cmocka_unit_test(the_mouse_finds_thresholds_nodes_and_pairs),
        cmocka_unit_test(a_heat_map_writes_its_numbers_where_there_is_room),
        cmocka_unit_test(any_room_down_to_none_is_respected),
        cmocka_unit_test(svg_bars_are_as_tall_as_their_values),
        cmocka_unit_test(markup_in_a_name_stays_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
