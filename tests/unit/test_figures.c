#include "support/datasets.h"
#include "support/plots.h"

#include <locale.h>

enum { COLUMNS = 78, ROWS = 18 };

static Driver *driver;
static Figures *figures;
static Plot *plot;

static int open_scene(__attribute__((unused)) void **state)
{
    driver = driver_open("nulls 10");
    figures = figures_create(&driver->task);
    return !figures;
}

static int close_scene(__attribute__((unused)) void **state)
{
    plot_destroy(plot);
    plot = NULL;
    figures_destroy(figures);
    driver_close(driver);
    return 0;
}

/* Runs the commands, and makes `plot` the pane's finished one. Returns its panels. */
static const Panel *show(PaneId pane, const char *commands)
{
    driver_run(driver, "%s", commands);
    plot_destroy(plot);
    plot = plot_of(driver, figures, pane, COLUMNS, ROWS, true);
    return plot->panels;
}

static size_t count_of(const Panel *panel, const char *name)
{
    const Series *series = series_named(panel, name);
    return series ? series->count : 0;
}

static double sum_of(const Panel *panel, const char *name)
{
    double sum = 0;
    for (size_t i = 0; i < count_of(panel, name); i++)
        sum += series_named(panel, name)->points[i].y;
    return sum;
}

static Point first_of(const Panel *panel, const char *name)
{
    assert_true(count_of(panel, name) > 0);
    return series_named(panel, name)->points[0];
}

TEST(the_histogram_counts_every_pair_of_the_ring_once)
{
    const Panel *panel = show(PANE_HISTOGRAM, "load ring:n=300,w=0.49\nthreshold 0.6");
    assert_near(sum_of(panel, "found"), 300, 0);
    assert_near(sum_of(panel, "indirect"), 300, 0);
    assert_near(sum_of(panel, "none"), 300 * 299 / 2.0 - 600, 0);
    assert_near(first_of(panel, "found").x, 0.81734954, 0.5 / (COLUMNS - PLOT_GUTTER));
    assert_near(first_of(panel, "indirect").x, 0.66806029, 0.5 / (COLUMNS - PLOT_GUTTER));
    assert_string_equal(plot_caption(plot), "0.668 to 0.817 fits");
    assert_near(sum_of(show(PANE_HISTOGRAM, "threshold 0.9"), "missed"), 300, 0);
}

TEST(a_large_histogram_catches_up_after_an_edit)
{
    show(PANE_HISTOGRAM, "load ring:n=1600,w=0.3");
    driver_run(driver, "weight 1 2 0.31");
    Plot *quick = plot_of(driver, figures, PANE_HISTOGRAM, COLUMNS, ROWS, false);
    assert_true(plot_is_stale(quick));
    plot_destroy(quick);
    assert_near(sum_of(show(PANE_HISTOGRAM, ""), "none"), 1600 * 1599 / 2.0 - 1600, 0);
}

TEST(the_histogram_and_the_sweep_share_the_threshold_marker)
{
    const Panel *panel = show(PANE_HISTOGRAM, "threshold 0.125");
    const Series marker = *series_named(panel, "threshold");
    assert_near(marker.points[0].x, 0.125, 0);
    for (panel = show(PANE_SWEEP, ""); panel < plot->panels + plot->panel_count; panel++) {
        const Series *other = series_named(panel, "threshold");
        assert_true(other->mark == marker.mark && other->tone == marker.tone);
        assert_near(other->points[0].x, 0.125, 0);
        assert_int_equal(panel->control, CONTROL_THRESHOLD);
    }
}

TEST(the_sweep_of_a_ring_climbs_a_shell_at_a_time)
{
    const Panel *panel = show(PANE_SWEEP, "load ring:n=80,w=0.49");
    const Series *indirect = series_named(panel, "indirect");
    size_t shells = 0;
    for (const Point *at = indirect->points; at + 1 < indirect->points + indirect->count; at += 2) {
        const double distance = round(log(at->x) / log(0.81734954));
        assert_near(at->y, 80 * (distance - 1), 0);
        shells = (size_t)distance;
    }
    assert_int_equal(shells, 5);
    assert_near(first_of(panel, "best").x, (0.81734954 + 0.66806029) / 2, 1e-7);
    assert_near(first_of(panel, "connects").x, 0.81734954, 1e-7);

    driver_run(driver, "top 160");
    Plot *quick = plot_of(driver, figures, PANE_SWEEP, COLUMNS, ROWS, false);
    assert_false(plot_is_stale(quick));
    plot_destroy(quick);
}

TEST(the_open_triangle_is_closed_by_a_dashed_link)
{
    const Panel *panels = show(PANE_NETWORK, "load chain:n=3,w=0.5\ntop 3\nselect 1 3");
    assert_int_equal(plot->panel_count, 2);
    assert_int_equal(count_of(&panels[0], "paths"), 2);
    assert_int_equal(count_of(&panels[1], "direct"), 2);
    const Series *indirect = series_named(&panels[1], "indirect");
    assert_int_equal(indirect->count, 1);
    assert_int_equal(indirect->dash, DASH_DASHED);
    assert_near(indirect->strokes[0].value, 0.25 / 0.75, 1e-12);
    assert_int_equal(count_of(&show(PANE_NETWORK, "top 0")[1], "missed"), 2);
}

TEST(arrows_follow_a_directed_link)
{
    const Panel *panel = show(PANE_NETWORK, "load empty:n=2");
    assert_int_equal(panel->series_count, 0);
    driver_run(driver, "load %s --directed",
               temporary_file("links.csv", "from,to,weight\nb,c,0.5\na,b,0.5\n"));
    const Series *lit = series_named(show(PANE_NETWORK, "select a b"), "paths");
    assert_string_equal(plot->panels[0].drawing.spots[lit->strokes[0].from].name, "a");
    assert_true(plot->panels[0].drawing.directed);
}

TEST(samples_put_three_scored_networks_side_by_side)
{
    const Panel *panels =
        show(PANE_NETWORK, "load chain:n=4,w=0.45\nsamples 5000\nalpha 0.001\ntop 5");
    assert_int_equal(plot->panel_count, 3);
    assert_string_equal(panels[0].title, "true: 3 links");
    assert_string_equal(panels[1].title, "correlation +2 −0");
    assert_string_equal(panels[2].title, "partial +0 −0");
}

TEST(nodes_and_axes_stay_still_while_a_weight_changes)
{
    static const char *const SOURCES[] = {"load grid:rows=3,cols=4", "load er:n=400"};
    for (size_t i = 0; i < COUNT_OF(SOURCES); i++) {
        driver_run(driver, "%s\nselect 1 7", SOURCES[i]);
        const double end = show(PANE_HISTOGRAM, "")->x.high;
        Plot *before = plot_of(driver, figures, PANE_NETWORK, COLUMNS, ROWS, true);
        const Drawing *was = &before->panels[0].drawing;
        const Drawing *now = &show(PANE_NETWORK, "nudge 1 7 3")->drawing;
        assert_int_equal(now->count, was->count);
        for (size_t k = 0; k < now->count; k++) {
            assert_int_equal(now->spots[k].node, was->spots[k].node);
            assert_near(now->spots[k].place.x, was->spots[k].place.x, 0);
            assert_near(now->spots[k].place.y, was->spots[k].place.y, 0);
        }
        assert_string_equal(plot_caption(plot), i ? "around 1–7" : "");
        assert_near(show(PANE_HISTOGRAM, "")->x.high, end, 0);
        plot_destroy(before);
    }
}

TEST(the_matrix_has_correlations_above_and_weights_below)
{
    const Heat *heat = &show(PANE_MATRIX, "load chain:n=3,w=0.5")->heat;
    assert_near(heat->values[0 * 3 + 2], 1 / 3.0, 1e-12);
    assert_near(heat->values[2 * 3 + 0], 0, 0);
    assert_near(heat->values[1 * 3 + 0], 0.5, 0);
    heat = &show(PANE_MATRIX, "load ring:n=500\nselect 250 499")->heat;
    assert_in_range(249, heat->first[0], heat->first[0] + heat->count[0] - 1);
    assert_int_equal(heat->first[1] + heat->count[1], 500);
    const uint32_t first = heat->first[0];
    assert_int_equal(show(PANE_MATRIX, "select 251 499")->heat.first[0], first);
}

TEST(the_ensemble_fills_in_pieces_and_survives_a_cancel)
{
    driver_run(driver, "runs 50");
    Results *results = session_results(driver->session);
    const Overview *overview = driver_overview(driver);
    const FigureRequest request = {PANE_ENSEMBLE, COLUMNS, ROWS, {0, 1}};
    bool advanced;
    assert_true(figure_advance(&driver->task, figures, results, overview, &request, &advanced));
    driver->task.cancelled = true;
    assert_false(figure_advance(&driver->task, figures, results, overview, &request, &advanced));
    driver->task.cancelled = false;
    task_reset(&driver->task);
    plot = plot_of(driver, figures, PANE_ENSEMBLE, COLUMNS, ROWS, false);
    assert_true(plot_is_stale(plot));
    assert_between(sum_of(plot->panels, "true"), 1, 49);

    const Panel *panels = show(PANE_ENSEMBLE, "");
    assert_near(sum_of(&panels[0], "true"), 50, 0);
    assert_near(sum_of(&panels[1], "correlation"), 50, 0);
    assert_string_equal(plot_caption(plot), "50 of 50 small world");
}

TEST(coherence_is_the_correlation_at_every_frequency_under_one_filter)
{
    const Panel *panel =
        show(PANE_DATA, "load chain:n=3,w=0.5\ndynamics ar\nsamples 20000\nrate 100\n"
                        "measure coherence\nsegment 32\nband 8 12\nselect 1 3");
    const double bins = (double)count_of(panel, "coherence");
    assert_near(sum_of(panel, "coherence") / bins, 1 / 3.0, 0.03);
    assert_between(sum_of(panel, "partial") / bins, 0, 0.06);
    assert_near(first_of(panel, "band").x, 8, 0);
    assert_near(first_of(panel, "band").y, 12, 0);
    assert_int_equal(panel->control, CONTROL_FREQUENCY);
    assert_near(sum_of(show(PANE_DATA, "select 1 2"), "partial") / bins, 0.5, 0.03);
}

TEST(independent_rows_are_plotted_against_each_other)
{
    const Panel *panel = show(PANE_DATA, "load sample:marks.csv\nselect mechanics vectors");
    assert_int_equal(panel->series[0].count, 88);
    assert_near(panel->series[0].points[0].x, 77, 0);
    assert_near(panel->series[0].points[0].y, 82, 0);
    assert_string_equal(panel->y.label, "vectors");
}

TEST(every_figure_copes_with_every_kind_of_scene)
{
    static const char *const SCENES[] = {
        "load empty:n=2",
        "load chain:n=2",
        "load empty:n=12",
        "load complete:n=9\ntop 1",
        "load dchain:n=12,w=0.9",
        "load star:n=5\nhide 1",
        "load sbm:n=40,blocks=4,pin=0.5,pout=0",
        "load er:n=20,negative=1\nrank positive",
        "load ring:n=30\norder 2\nthreshold 1",
        "load chain:n=3\nsamples 8\ndynamics ar\nrows series",
        "load sample:meadow_correlation.csv",
        "load sample:marks.csv\nestimator glasso",
        "load sample:fmri_timeseries.csv\nnulls 0",
        "load sample:fmri_timeseries.csv\nmeasure coherence",
        "load ring:n=5\nsamples 400\ndynamics ar\nresamples 20\nmeasure phase\nnull pipeline",
        "load ring:n=5\nsamples 400\ndynamics ar\nmeasure recurrence\nnull rewire"};
    static const int ROOMS[][2] = {{0, 0}, {1, 1}, {15, 3}, {38, 8}, {98, 27}};
    for (size_t scene = 0; scene < COUNT_OF(SCENES); scene++) {
        driver_run(driver, "reset\nnulls 5\nruns 3\n%s", SCENES[scene]);
        for (PaneId pane = PANE_HISTOGRAM; pane < PANE_COUNT; pane++)
            for (size_t room = 0; room < COUNT_OF(ROOMS); room++) {
                const int *size = ROOMS[room];
                Plot *made = plot_of(driver, figures, pane, size[0], size[1], room > 0);
                assert_true(made->panel_count > 0 || *made->message);
                free(plot_as_text(made, size[0], size[1], (Glyphs)(scene % 3)));
                free(plot_as_svg(made));
                plot_destroy(made);
            }
    }
}

TEST(panes_are_exported_as_slides)
{
    const ShellResult result = shell_run(
        "printf '<a>,b&c,d\\n1,2,4\\n2,5,3\\n3,4,9\\n5,9,7\\n8,8,8\\n9,12,9\\n' >odd.csv\n"
        "for pane in histogram orders small-world network matrix sweep data; do\n"
        "  linklens export odd.csv $pane $pane.svg && tail -n 1 $pane.svg | tr -d '\\n'\n"
        "done; grep -l '&#60;a&#62;' network.svg matrix.svg; grep -l '<a>' *.svg");
    assert_string_equal(result.out,
                        "</svg></svg></svg></svg></svg></svg></svg>network.svg\nmatrix.svg\n");
    driver_refuse(driver, "export histogram plot.png", "must end in .svg");
    driver_refuse(driver, "export data data.svg", "has no observations");
    driver_run(driver, "load sample:marks.csv");
    driver_refuse(driver, "export ensemble ensemble.svg", "needs a network");
}

#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, open_scene, close_scene)

int main(void)
{
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        return 1;
    const struct CMUnitTest tests[] = {
        SCENE_TEST(the_histogram_counts_every_pair_of_the_ring_once),
        SCENE_TEST(a_large_histogram_catches_up_after_an_edit),
        SCENE_TEST(the_histogram_and_the_sweep_share_the_threshold_marker),
        SCENE_TEST(the_sweep_of_a_ring_climbs_a_shell_at_a_time),
        SCENE_TEST(the_open_triangle_is_closed_by_a_dashed_link),
        SCENE_TEST(arrows_follow_a_directed_link),
        SCENE_TEST(samples_put_three_scored_networks_side_by_side),
        SCENE_TEST(nodes_and_axes_stay_still_while_a_weight_changes),
        SCENE_TEST(the_matrix_has_correlations_above_and_weights_below),
        SCENE_TEST(the_ensemble_fills_in_pieces_and_survives_a_cancel),
        SCENE_TEST(coherence_is_the_correlation_at_every_frequency_under_one_filter),
        SCENE_TEST(independent_rows_are_plotted_against_each_other),
        SCENE_TEST(every_figure_copes_with_every_kind_of_scene),
        SCENE_TEST(panes_are_exported_as_slides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
