/* The prompt, menus and pages of text. */
#include "support/datasets.h"
#include "support/stage.h"

#include "linklens/tui/recovery.h"

#include <unistd.h>

#define CHAIN "chain:n=3,w=0.5"
#define AMBIGUOUS "a,b,c\n0,0.2,0.3\n0.2,0,0.1\n0.3,0.1,0\n"

TEST(the_prompt_completes_commands_choices_and_nodes)
{
    Stage *stage = stage_open(80, 24, "sample:marks.csv");
    assert_contains(stage_keys(stage, ":corr<Tab>"), "correction NAME");
    assert_contains(stage_keys(stage, "b<Tab>"), ":correction bonferroni\n");
    assert_contains(stage_keys(stage, "<Enter>"), "top 3 ");
    assert_contains(stage_keys(stage, ":select me<Tab>a<Tab><Tab>"),
                    ":select mechanics analysis\n");
    assert_contains(stage_keys(stage, "<Enter>z"), "weight −0.002");
    stage_close(stage);
}

TEST(the_prompt_completes_files_with_spaces)
{
    temporary_file("my links.csv", "from,to,weight\nx,y,0.25\n");
    Stage *stage = stage_open(80, 24, CHAIN);
    assert_contains(stage_keys(stage, ":load ~/my<Tab>"), "/my links.csv");
    assert_contains(stage_keys(stage, "<Enter>"), "x–y     0.250");
    stage_close(stage);
}

TEST(the_prompt_edits_and_recalls)
{
    Stage *stage = stage_open(80, 24, CHAIN);
    stage_keys(stage, ":top 1<Enter>:top 3<Enter>");
    assert_contains(stage_keys(stage, ":dra<Up><Up>"), ":top 1\n");
    assert_contains(stage_keys(stage, "<Down><Down>"), ":dra\n");
    assert_contains(stage_keys(stage, "é<Left><Backspace><Home>x"), ":xdré\n");
    assert_contains(stage_keys(stage, "<Enter>"), "unknown command 'xdré'");
    assert_contains(stage_keys(stage, ":top 2<Esc>"), "top 3");
    stage_close(stage);
}

TEST(a_report_opens_in_a_pager)
{
    Stage *stage = stage_open(80, 24, "ring:n=80,w=0.49");
    assert_contains(stage_keys(stage, ":summary<Enter>"), "0.9800, so the Taylor series converges");
    assert_contains(stage_keys(stage, "<End>"), "Reproduce with");
    assert_lacks(stage_keys(stage, "q"), "Reproduce with");
    assert_false(stage->ui.quitting);
    assert_contains(stage_keys(stage, ":load er:n=300<Enter>:pairs<Enter><End>"), "cut here");
    stage_close(stage);
}

TEST(help_explains_the_focused_pane_then_keys_and_commands)
{
    Stage *stage = stage_open(80, 24, CHAIN);
    assert_contains(stage_keys(stage, "4?"), "mean local clustering");
    assert_contains(stage_keys(stage, "<Tab>"), "type its weight");
    assert_contains(stage_keys(stage, "<Tab>"), ":load SOURCE");
    assert_contains(stage_keys(stage, "<Esc>3?"), "walks of k links");
    stage_close(stage);
}

TEST(the_picker_opens_samples_and_files)
{
    Stage *stage = stage_open(80, 24, CHAIN);
    assert_contains(stage_keys(stage, "okara<Enter>"), "nodes 34");
    temporary_file("picked.csv", "from,to,weight\np,q,0.125\n");
    temporary_file("broken.csv", "");
    assert_contains(stage_keys(stage, "o%sBROK<Enter>", temporary_path("")), "✗");
    assert_contains(stage_screen(stage), "▸ broken.csv");
    assert_contains(stage_screen(stage), "nodes 34");
    assert_contains(stage_keys(stage, "<Esc>o~/pick<Enter>"), "p–q     0.125");
    stage_close(stage);
}

TEST(the_picker_walks_folders)
{
    Stage *stage = stage_open(80, 24, CHAIN);
    assert_contains(stage_keys(stage, "otests<Enter>screens<Enter>"), "test_dialogs.c");
    assert_contains(stage_keys(stage, "<Enter>"), "❯ tests/ ");
    stage_close(stage);
}

TEST(the_generator_form_starts_from_the_scene_and_comes_back_on_an_error)
{
    Stage *stage = stage_open(80, 24, "ring:n=80,w=0.49");
    assert_contains(stage_keys(stage, "gj12j<Right>"), "ring:n=12,k=2,w=0.49");
    assert_contains(stage_keys(stage, "<Enter>"), "✗");
    assert_contains(stage_screen(stage), "Generate a network");
    assert_contains(stage_keys(stage, "jj0.2<Enter>"), "radius 0.8000");
    assert_lacks(stage_screen(stage), "Generate a network");
    stage_close(stage);
}

/* The marks have 6, 5 and 3 direct links with no correction, fdr and Bonferroni's. */
TEST(settings_act_at_once)
{
    Stage *stage = stage_open(80, 24, "sample:marks.csv");
    assert_contains(stage_keys(stage, "Sjjjjjjjjjj"), "‹ fdr ›");
    assert_contains(stage_screen(stage), "top 5 ");
    assert_contains(stage_keys(stage, "<Left>"), "top 6 ");
    assert_contains(stage_keys(stage, "<Left>"), "top 3 ");
    assert_contains(stage_keys(stage, "k<Left>"), "‹ 0.02 ›");
    assert_contains(stage_keys(stage, "<Enter>0.003<Enter>"), "‹ 0.003 ›");
    assert_contains(stage_keys(stage, "<Right>"), "‹ 0.005 ›");
    stage_close(stage);
}

TEST(writing_asks_before_it_replaces)
{
    Stage *stage = stage_open(80, 24, CHAIN);
    assert_contains(stage_keys(stage, "w<Right>j<Left>"), "chain-bivariate.csv");
    temporary_file("old.csv", "precious");
    assert_contains(stage_keys(stage, "j~/old<Enter>"), "already exists");
    assert_contains(stage_keys(stage, "<Enter>"), "╭ Write");
    assert_file_holds(temporary_path("old.csv"), "precious");
    assert_contains(stage_keys(stage, "<Enter>j<Enter>"), "✓ wrote");
    assert_contains(stage_keys(stage, ":load ~/old.csv<Enter>"), "1–2     0.577");
    assert_contains(stage_keys(stage, "2wjj~/figure<Enter>"), "✓ wrote");
    assert_int_equal(access(temporary_path("figure.svg"), R_OK), 0);
    stage_close(stage);
}

TEST(an_ambiguous_file_gets_a_question)
{
    Stage *stage = stage_open(80, 24, temporary_file("square.csv", AMBIGUOUS));
    assert_contains(stage_screen(stage), "How should this file be read?");
    assert_lacks(stage_screen(stage), "Links");
    assert_contains(stage_keys(stage, "j<Enter>"), "a–c     0.300");
    assert_contains(stage_keys(stage, "o~/square<Enter>"), "as correlation");
    assert_contains(stage_keys(stage, "<Enter>"), "  0.300 ●");
    assert_contains(stage_keys(stage, "o~/square<Enter><Esc>"), "  0.300 ●");
    assert_false(stage->ui.quitting);
    stage_close(stage);
}

TEST(kept_edits_are_offered_and_earlier_ones_listed)
{
    Stage *stage = stage_open(80, 24, CHAIN);
    Text path = {0};
    assert_null(stage->ui.snapshot->unsaved);
    for (int run = 0; run < 2; run++) {
        stage_keys(stage, "+");
        assert_done(&stage->task, recovery_keep(&stage->task, stage->ui.snapshot->unsaved, &path));
    }
    stage_close(stage);
    stage = stage_open(80, 24, "star:n=5");
    assert_contains(stage_screen(stage), "press r to recover");
    assert_contains(stage_keys(stage, "r"), "1–2     0.520");
    assert_contains(stage_keys(stage, "orecovery-1<Enter>"), "1–2     0.510");
    stage_close(stage);
    text_free(&path);
    stage_remove_recoveries();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_prompt_completes_commands_choices_and_nodes),
        cmocka_unit_test(the_prompt_completes_files_with_spaces),
        cmocka_unit_test(the_prompt_edits_and_recalls),
        cmocka_unit_test(a_report_opens_in_a_pager),
        cmocka_unit_test(help_explains_the_focused_pane_then_keys_and_commands),
        cmocka_unit_test(the_picker_opens_samples_and_files),
        cmocka_unit_test(the_picker_walks_folders),
        cmocka_unit_test(the_generator_form_starts_from_the_scene_and_comes_back_on_an_error),
        cmocka_unit_test(settings_act_at_once),
        cmocka_unit_test(writing_asks_before_it_replaces),
        cmocka_unit_test(an_ambiguous_file_gets_a_question),
        cmocka_unit_test(kept_edits_are_offered_and_earlier_ones_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
