/* Keys and the mouse on the panes. Chain 1-2-3 with weights c and d has
 * r13 = cd / sqrt((1 - c^2)(1 - d^2)), and the ring's values are the paper's. */
#include "support/datasets.h"
#include "support/stage.h"

#include "linklens/app/lesson.h"
#include "linklens/tui/actions.h"

#define CHAIN "chain:n=3,w=0.5"
#define RING "ring:n=80,w=0.49"

TEST(a_weight_changes_every_pane_and_is_undone)
{
    Stage *stage = stage_open(80, 24, CHAIN);
    assert_contains(stage_screen(stage), "1–3     0      0.333 · none");
    const char *screen = stage_keys(stage, "++++++++++");
    assert_contains(screen, "1–2     0.600");
    assert_contains(screen, "1–3     0      0.433");
    assert_contains(screen, "edited");
    assert_contains(stage_keys(stage, "e0.8<Enter>"), "1–3     0      0.770");
    assert_contains(stage_keys(stage, "u"), "1–3     0      0.433");
    assert_contains(stage_keys(stage, "U"), "1–3     0      0.770");
    assert_contains(stage_keys(stage, "x"), "1–3     0      0     · none");
    stage_close(stage);
}

TEST(an_invalid_weight_names_the_range_and_changes_nothing)
{
    Stage *stage = stage_open(80, 24, CHAIN);
    assert_contains(stage_keys(stage, "e"), "valid between −0.8660 and 0.8660");
    assert_contains(stage_keys(stage, "0.9<Enter>"), "below 0.866025");
    assert_lacks(stage_screen(stage), "edited");
    assert_lacks(stage_keys(stage, "j"), "0.866025");
    stage_close(stage);
}

TEST(rows_stay_still_while_a_weight_changes)
{
    Stage *stage = stage_open(80, 24, DEFAULT_SOURCE);
    const ShownList *list = &stage->ui.snapshot->list;
    PairFacts before[6];
    assert_int_equal(list->count, COUNT_OF(before));
    memcpy(before, list->rows, sizeof before);
    stage_keys(stage, "e0.4<Enter>+++-");
    list = &stage->ui.snapshot->list;
    for (size_t i = 0; i < COUNT_OF(before); i++)
        assert_true(list->rows[i].a == before[i].a && list->rows[i].b == before[i].b);
    assert_near(list->rows[list->cursor - list->top].partial, 0.42, 1e-12);
    stage_close(stage);
}

TEST(the_threshold_and_the_order_step)
{
    Stage *stage = stage_open(80, 24, RING);
    assert_contains(stage_screen(stage), "threshold 0.817  top 80");
    assert_contains(stage_keys(stage, "["), "threshold 0.668  top 160");
    assert_contains(stage_screen(stage), "▲ 80 indirect");
    assert_contains(stage_keys(stage, "2<Left>"), "threshold 0.546  top 240");
    assert_contains(stage_keys(stage, "b"), "▲ 0 indirect");
    assert_contains(stage_keys(stage, "."), "0.490  0.490");
    assert_contains(stage_screen(stage), "order 1");
    assert_contains(stage_keys(stage, ","), "order exact");
    assert_contains(stage_keys(stage, "("), "radius 0.9600");
    stage_close(stage);
}

TEST(the_list_is_found_in_sorted_and_filtered)
{
    Stage *stage = stage_open(80, 24, RING " --top 160");
    assert_contains(stage_keys(stage, "/7"), "/7: 4 ");
    assert_contains(stage_keys(stage, "<Enter>f"), "/7: 2 indirect");
    assert_contains(stage_screen(stage), "▸  5–7     0      0.668");
    assert_contains(stage_keys(stage, "<Esc>"), " 80 indirect ╮");
    assert_contains(stage_keys(stage, "fff"), "3160 in all");
    assert_contains(stage_keys(stage, "sss<End>"), "▸ 79–80");
    assert_contains(stage_keys(stage, "/nobody"), "No such pair");
    stage_close(stage);
}

TEST(the_matrix_and_the_drawing_select_and_edit)
{
    Stage *stage = stage_open(80, 24, "chain:n=4,w=0.3");
    assert_contains(stage_keys(stage, ":select 1 2<Enter>6<Right><Right>+"), "1–4 weight 0.010");
    assert_contains(stage_keys(stage, "5<Right>-"), "1–2 weight 0.290");
    assert_contains(stage_keys(stage, "<Esc>"), "▸  1–2     0.290");
    stage_close(stage);
}

TEST(samples_double_and_three_networks_are_scored)
{
    Stage *stage = stage_open(120, 36, "ring:n=10,w=0.4");
    assert_lacks(stage_screen(stage), "true   partial");
    assert_contains(stage_keys(stage, ">>"), "samples 512");
    assert_contains(stage_screen(stage), "true  partial  thresh.");
    assert_contains(stage_keys(stage, "<"), "samples 256");
    assert_contains(stage_keys(stage, ":test bootstrap<Enter>z"), "95% interval      p stable");
    stage_close(stage);
}

TEST(the_band_moves_in_the_data_pane)
{
    Stage *stage = stage_open(120, 36,
                              "chain:n=3,w=0.4 --samples 2048 --dynamics ar --rate 64 "
                              "--measure coherence --segment 64 --band 8,12");
    assert_contains(stage_keys(stage, "9<Right>"), "9 to 13 Hz");
    assert_contains(stage_keys(stage, "v"), "10 to 12 Hz");
    stage_close(stage);
}

/* Hiding the middle of the chain leaves its ends with a partial value equal to their correlation.
 */
TEST(a_node_is_hidden_and_comes_back)
{
    Stage *stage = stage_open(80, 24, CHAIN);
    assert_contains(stage_keys(stage, "H2<Enter>"), "1–3     0.333  0.333");
    assert_contains(stage_screen(stage), "hidden 1");
    assert_contains(stage_keys(stage, "H<Enter>"), "1–3     0      0.333");
    stage_close(stage);
}

/* In a triangle of w = -0.6 the radius is 1.2, and the longer path adds w^2 / (1 - w^2). */
TEST(a_diverging_series_is_explained_by_paths)
{
    Stage *stage = stage_open(80, 24, "complete:n=3,w=-0.6");
    const char *screen = stage_screen(stage);
    assert_contains(screen, "radius 1.2000");
    assert_contains(screen, "diverges");
    assert_contains(screen, "1–3–2        █████████         0.56");
    assert_contains(stage_keys(stage, "."), "✗");
    assert_contains(stage_keys(stage, ":load sample:fmri_timeseries.csv<Enter>"), "given one node");
    stage_close(stage);
}

TEST(the_mouse_clicks_scrolls_and_drags)
{
    Stage *stage = stage_open(80, 24, CHAIN);
    assert_contains(stage_send(stage, stage_place(stage, EVENT_CLICK, "2–3", 0)), "▸  2–3");
    Event wheel = stage_place(stage, EVENT_WHEEL, "2–3", 0);
    wheel.key = PRESS_UP;
    assert_contains(stage_send(stage, wheel), "▸  1–2");

    stage_send(stage, stage_place(stage, EVENT_CLICK, "●─┤", 0));
    assert_contains(stage_send(stage, stage_place(stage, EVENT_DRAG, "−0.87 ├", 0)),
                    "weight −0.866");
    stage_send(stage, stage_place(stage, EVENT_CLICK, "┼─", 0));
    assert_contains(stage_screen(stage), "weight 0 ");

    stage_keys(stage, ":load " RING "<Enter>");
    Event drag = stage_place(stage, EVENT_CLICK, "2 Histogram", 30);
    drag.y += 2;
    stage_send(stage, drag);
    const double clicked = stage->ui.snapshot->scene.threshold;
    stage_send(stage, (Event){.kind = EVENT_DRAG, .x = drag.x - 15, .y = 0});
    assert_true(stage->ui.snapshot->scene.threshold < clicked - 0.2);
    assert_contains(stage_send(stage, stage_place(stage, EVENT_CLICK, "6 Matrix", 3)),
                    "╭ 6 Matrix");
    stage_close(stage);
}

TEST(a_lesson_asks_reveals_and_lets_the_learner_play)
{
    Stage *stage = stage_open(80, 24, DEFAULT_SOURCE);
    assert_contains(stage_keys(stage, "L<Enter>"), "Predict:");
    assert_contains(stage_screen(stage), "Space reveal");
    assert_contains(stage_keys(stage, "+"), "weight of 0.51");
    assert_contains(stage_keys(stage, "<Space>"), "correlation is 0.33");
    assert_contains(stage_keys(stage, "<Backspace>"), "weight of 0.50");
    assert_lacks(stage_keys(stage, "<Space><Space><Esc>"), "Predict:");
    assert_true(stage->ui.snapshot->scene.edited && !stage->ui.snapshot->unsaved);
    assert_contains(stage_keys(stage, "L"), "▸ indirect");
    stage_close(stage);
}

TEST(every_lesson_fits_a_small_screen)
{
    Stage *stage = stage_open(80, 24, CHAIN);
    LessonEntry lesson;
    for (size_t i = 0; lesson_entry(i, &lesson); i++) {
        assert_contains(stage_keys(stage, ":lesson %s<Enter>", lesson.name), " 1 of ");
        while (ui_in_lesson(&stage->ui)) {
            assert_lacks(stage_screen(stage), "J/K scroll");
            assert_lacks(stage_keys(stage, "<Space>"), "✗");
        }
    }
    stage_close(stage);
}

TEST(names_stay_text)
{
    Stage *stage = stage_open(
        80, 24, temporary_file("names.csv", "from,to,weight\n東京,大阪,0.5\n大阪,a\033[2Jb,0.3\n"));
    assert_contains(stage_screen(stage), "東京–大阪");
    assert_contains(stage_screen(stage), "a?[2Jb");
    for (const char *line = stage_screen(stage); *line; line = strchr(line, '\n') + 1) {
        char *copy = strndup(line, strcspn(line, "\n"));
        assert_true(!strstr(copy, "│") || text_width(copy) == 80);
        free(copy);
    }
    stage_close(stage);
}

TEST(ascii_glyphs_leave_nothing_else)
{
    Stage *stage = stage_open(200, 55, "ring:n=12,w=0.4 --samples 300");
    stage_keys(stage, "GG");
    for (const char *key = "18?"; *key; key++)
        for (const char *byte = stage_keys(stage, "%c", *key); *byte; byte++)
            assert_true((unsigned char)*byte < 0x80);
    stage_close(stage);
}

TEST(no_key_has_two_actions)
{
    static bool taken[PRESS_LIMIT];
    for (const Action *action = ACTIONS; action->summary; action++)
        for (size_t side = 0; side < COUNT_OF(action->keys); side++)
            for (const uint32_t *key = action->keys[side]; key && *key; key++) {
                assert_false(taken[*key]);
                taken[*key] = true;
            }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_weight_changes_every_pane_and_is_undone),
        cmocka_unit_test(an_invalid_weight_names_the_range_and_changes_nothing),
        cmocka_unit_test(rows_stay_still_while_a_weight_changes),
        cmocka_unit_test(the_threshold_and_the_order_step),
        cmocka_unit_test(the_list_is_found_in_sorted_and_filtered),
        cmocka_unit_test(the_matrix_and_the_drawing_select_and_edit),
        cmocka_unit_test(samples_double_and_three_networks_are_scored),
        cmocka_unit_test(the_band_moves_in_the_data_pane),
        cmocka_unit_test(a_node_is_hidden_and_comes_back),
        cmocka_unit_test(a_diverging_series_is_explained_by_paths),
        cmocka_unit_test(the_mouse_clicks_scrolls_and_drags),
        cmocka_unit_test(a_lesson_asks_reveals_and_lets_the_learner_play),
        cmocka_unit_test(every_lesson_fits_a_small_screen),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(ascii_glyphs_leave_nothing_else),
        cmocka_unit_test(no_key_has_two_actions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
