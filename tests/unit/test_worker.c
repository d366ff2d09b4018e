/* The worker on its own thread, as the screen uses it. */
#include "support/check.h"

#include "linklens/app/worker.h"
#include "linklens/base/pool.h"

#include <poll.h>
#include <pthread.h>

enum { PATIENCE_SECONDS = 120 };

typedef struct {
    Task task;
    Session *session;
    Worker *worker;
    Viewport viewport;
    Snapshot *snapshot;
    WorkerStatus status;
    size_t finished, failed, cancelled;
} Bench;

static void open_bench(Bench *bench)
{
    *bench = (Bench){.task.pool = pool_create(2)};
    bench->session = session_create(&bench->task);
    assert_done(&bench->task, bench->session);
    bench->worker = worker_create(&bench->task, bench->session, true);
    assert_done(&bench->task, bench->worker);
    for (PaneId pane = 0; pane <= PANE_MATRIX; pane++)
        bench->viewport.rooms[pane] = (Room){38, 8};
}

static void close_bench(Bench *bench)
{
    assert_true(worker_destroy(bench->worker, PATIENCE_SECONDS));
    snapshot_destroy(bench->snapshot);
    session_destroy(bench->session);
    pool_destroy(bench->task.pool);
}

static void submit(Bench *bench, Job job)
{
    job.viewport = bench->viewport;
    assert_done(&bench->task, worker_submit(&bench->task, bench->worker, &job));
}

static void command(Bench *bench, const char *line)
{
    submit(bench, (Job){.kind = JOB_COMMAND, .line = line});
}

static void collect(Bench *bench)
{
    const WorkerNews news = worker_collect(bench->worker);
    bench->status = news.status;
    for (Job *job = news.finished, *next; job; job = next) {
        next = job->next;
        bench->finished++;
        bench->failed += job->failure == FAILURE_INPUT;
        bench->cancelled += job->failure == FAILURE_CANCELLED;
        job_destroy(job);
    }
    if (news.snapshot) {
        snapshot_destroy(bench->snapshot);
        bench->snapshot = news.snapshot;
    }
}

/* It sleeps on the descriptor alone, so a lost wake-up fails the test. */
static void await(Bench *bench, Work most)
{
    for (collect(bench); bench->status.work > most; collect(bench)) {
        struct pollfd news = {worker_descriptor(bench->worker), POLLIN, 0};
        if (!worker_pump(bench->worker))
            assert_int_equal(poll(&news, 1, 1000 * PATIENCE_SECONDS), 1);
    }
}

static void await_stage(Bench *bench, const char *stage)
{
    for (int waited = 0; !bench->status.stage || !strstr(bench->status.stage, stage); waited++) {
        assert_true(waited < 1000 * PATIENCE_SECONDS);
        poll(NULL, 0, 1);
        collect(bench);
    }
}

static void edit_a_chain(Bench *bench)
{
    command(bench, "load chain:n=3,w=0.5");
    for (int i = 0; i < 210; i++) {
        submit(bench, (Job){.kind = JOB_NUDGE, .steps = i % 21 < 11 ? 1 : -1});
        if (i % 7 == 0)
            collect(bench);
    }
    command(bench, "weight 1 2 5");
    submit(bench, (Job){.kind = JOB_SELECT, .pair = {0, 2}});
    await(bench, WORK_IDLE);
    assert_int_equal(bench->failed, 1);
    const ShownPair *pair = &bench->snapshot->pair;
    assert_near(pair->facts.bivariate, 0.6 * 0.5 / sqrt((1 - 0.36) * (1 - 0.25)), 1e-12);
    assert_int_equal(pair->explanation.freshness, FRESHNESS_CURRENT);
    assert_near(pair->explanation.paths[0].weight, pair->facts.bivariate, 1e-12);
}

TEST(jobs_run_in_order_and_slow_results_follow)
{
    Bench bench;
    open_bench(&bench);
    edit_a_chain(&bench);
    close_bench(&bench);
}

TEST(it_works_where_no_thread_can_start)
{
    pthread_attr_t usual, impossible;
    pthread_getattr_default_np(&usual);
    pthread_attr_init(&impossible);
    pthread_attr_setstacksize(&impossible, SIZE_MAX / 4 + 1);
    assert_int_equal(pthread_setattr_default_np(&impossible), 0);
    Bench bench;
    open_bench(&bench);
    pthread_setattr_default_np(&usual);
    pthread_attr_destroy(&usual);
    pthread_attr_destroy(&impossible);
    command(&bench, "seed 2");
    assert_true(worker_pump(bench.worker));
    edit_a_chain(&bench);
    close_bench(&bench);
}

TEST(a_job_interrupts_slow_work_and_cancelling_pauses_it)
{
    Bench bench;
    open_bench(&bench);
    command(&bench, "nulls 1000000");
    await_stage(&bench, "nulls");
    command(&bench, "top 100");
    await(&bench, WORK_SLOW);
    assert_int_equal(bench.snapshot->graphs[GRAPH_BIVARIATE].metrics.links, 100);
    assert_int_not_equal(bench.snapshot->graphs[GRAPH_BIVARIATE].judgement.freshness,
                         FRESHNESS_CURRENT);
    worker_cancel(bench.worker);
    await(&bench, WORK_PAUSED);
    assert_int_equal(bench.status.work, WORK_PAUSED);
    command(&bench, "nulls 5");
    await(&bench, WORK_IDLE);
    assert_int_equal(bench.snapshot->graphs[GRAPH_BIVARIATE].judgement.freshness,
                     FRESHNESS_CURRENT);
    close_bench(&bench);
}

TEST(cancelling_takes_back_a_slow_setting_and_drops_the_jobs_behind_it)
{
    Bench bench;
    open_bench(&bench);
    command(&bench, "load sample:fmri_timeseries.csv --resamples 20000");
    command(&bench, "test bootstrap");
    command(&bench, "top 7");
    await_stage(&bench, "bootstrap");
    worker_cancel(bench.worker);
    await(&bench, WORK_IDLE);
    assert_int_equal(bench.finished, 2);
    assert_int_equal(bench.cancelled, 1);
    assert_int_equal(bench.snapshot->scene.nodes, 31);
    assert_int_equal(bench.snapshot->scene.settings.test, TEST_AUTO);
    assert_int_equal(bench.snapshot->scene.settings.rule, RULE_MATCH);
    close_bench(&bench);
}

TEST(views_edits_and_cancels_may_come_at_any_moment)
{
    Bench bench;
    open_bench(&bench);
    for (int i = 0; i < 150; i++) {
        bench.viewport.rooms[PANE_SWEEP + i % 3].columns = i % 2 ? 60 : 0;
        bench.viewport.rooms[PANE_SWEEP + i % 3].rows = 12;
        worker_view(bench.worker, &bench.viewport);
        submit(&bench, (Job){.kind = i % 2 ? JOB_NUDGE : JOB_MOVE_LIST, .steps = 1});
        poll(NULL, 0, i % 8);
        if (i % 5 == 0)
            worker_cancel(bench.worker);
        collect(&bench);
    }
    command(&bench, "load ring:n=80,w=0.49");
    await(&bench, WORK_SLOW);
    assert_near(bench.snapshot->scene.threshold, 0.81734954, 1e-8);
    close_bench(&bench);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jobs_run_in_order_and_slow_results_follow),
        cmocka_unit_test(it_works_where_no_thread_can_start),
        cmocka_unit_test(a_job_interrupts_slow_work_and_cancelling_pauses_it),
        cmocka_unit_test(cancelling_takes_back_a_slow_setting_and_drops_the_jobs_behind_it),
        cmocka_unit_test(views_edits_and_cancels_may_come_at_any_moment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
