/* The items write plain memory, so ThreadSanitizer sees any ordering that the pool fails to give.
 */
#include "linklens/base/pool.h"
#include "support/check.h"

#include <pthread.h>
#include <sched.h>
#include <time.h>
#include <unistd.h>

enum { ITEMS = 100, PATIENCE_SECONDS = 60 };

typedef struct {
    Pool *pool;
    unsigned visits[ITEMS];
    unsigned by_lane[POOL_MAX_LANES];
} Tally;

static void count_visit(void *context, size_t item, unsigned lane)
{
    Tally *tally = context;
    tally->visits[item]++;
    tally->by_lane[lane]++;
}

static void assert_runs_each_item_once(Pool *pool, size_t count)
{
    Tally tally = {0};
    pool_run(pool, count, count_visit, &tally);
    for (size_t item = 0; item < ITEMS; item++)
        assert_int_equal(tally.visits[item], item < count);
    size_t total = 0;
    for (unsigned lane = 0; lane < pool_lanes(pool); lane++)
        total += tally.by_lane[lane];
    assert_int_equal(total, count);
}

TEST(loops_back_to_back_run_each_item_once)
{
    for (unsigned lanes = 0; lanes <= 4; lanes++) {
        Pool *pool = pool_create(lanes);
        for (size_t loop = 0; loop < 2000; loop++)
            assert_runs_each_item_once(pool, loop % ITEMS);
        pool_destroy(pool);
    }
}

TEST(no_pool_is_a_serial_pool)
{
    pool_resize(NULL, 4);
    assert_int_equal(pool_lanes(NULL), 1);
    assert_runs_each_item_once(NULL, ITEMS);
    pool_destroy(NULL);
}

typedef struct {
    atomic_uint missing;
    clockid_t clocks[POOL_MAX_LANES]; /* of each lane's processor time */
} Meeting;

static void meet_the_others(void *context, size_t item, unsigned lane)
{
    (void)item;
    Meeting *meeting = context;
    pthread_getcpuclockid(pthread_self(), &meeting->clocks[lane]);
    meeting->missing--;
    while (meeting->missing > 0)
        sched_yield();
}

/* Returns, with the last lane's clock, only if every lane holds an item at the same time. */
static clockid_t gather_lanes(Pool *pool)
{
    Meeting meeting = {.missing = pool_lanes(pool)};
    pool_run(pool, pool_lanes(pool), meet_the_others, &meeting);
    assert_int_equal(meeting.missing, 0);
    return meeting.clocks[pool_lanes(pool) - 1];
}

static double seconds_on(clockid_t clock)
{
    struct timespec time;
    assert_int_equal(clock_gettime(clock, &time), 0);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

TEST(resizing_changes_the_lanes_that_work)
{
    Pool *pool = pool_create(0);
    assert_between(pool_lanes(pool), 1, 8);
    for (unsigned round = 0; round < 20; round++) {
        const unsigned lanes = round * 3 % 4 + 1;
        pool_resize(pool, lanes);
        assert_int_equal(pool_lanes(pool), lanes);
        gather_lanes(pool);
    }
    pool_resize(pool, 1000);
    assert_between(pool_lanes(pool), 1, POOL_MAX_LANES);
    pool_destroy(pool);
}

TEST(an_idle_pool_sleeps_and_wakes)
{
    Pool *pool = pool_create(3);
    const clockid_t helper = gather_lanes(pool);
    const double before = seconds_on(helper);
    usleep(200000);
    assert_near(seconds_on(helper), before, 0.02);
    gather_lanes(pool);
    pool_destroy(pool);
}

static void run_inner_loop(void *context, size_t item, unsigned lane)
{
    (void)lane;
    Tally *outer = context, inner = {0};
    pool_run(outer->pool, 7, count_visit, &inner);
    outer->visits[item] = inner.by_lane[0] * pool_lanes(outer->pool);
}

TEST(a_loop_inside_a_loop_runs_as_lane_zero)
{
    Tally tally = {.pool = pool_create(3)};
    pool_run(tally.pool, ITEMS, run_inner_loop, &tally);
    for (size_t item = 0; item < ITEMS; item++)
        assert_int_equal(tally.visits[item], 7);
    assert_int_equal(pool_lanes(tally.pool), 3);
    pool_destroy(tally.pool);
}

typedef struct {
    Pool *pool;
    atomic_size_t items;
    size_t second_runs;
} Jobs;

static void count_job_item(void *context, size_t item, unsigned lane)
{
    (void)lane;
    ((Jobs *)context)->items += item;
}

static void start_loop(void *context)
{
    pool_run(((Jobs *)context)->pool, 10, count_job_item, context);
}

static void note_and_start_loop(void *context)
{
    ((Jobs *)context)->second_runs++;
    start_loop(context);
}

TEST(both_jobs_run_once_and_may_start_loops)
{
    for (unsigned lanes = 1; lanes <= 3; lanes++) {
        Jobs jobs = {.pool = pool_create(lanes)};
        for (size_t round = 1; round <= 2000; round++) {
            pool_run_both(jobs.pool, start_loop, note_and_start_loop, &jobs);
            assert_int_equal(jobs.second_runs, round);
            assert_int_equal(jobs.items, round * 2 * 45);
        }
        pool_destroy(jobs.pool);
    }
}

int main(void)
{
    alarm(PATIENCE_SECONDS); /* a lost wake-up would hang */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_back_to_back_run_each_item_once),
        cmocka_unit_test(no_pool_is_a_serial_pool),
        cmocka_unit_test(resizing_changes_the_lanes_that_work),
        cmocka_unit_test(an_idle_pool_sleeps_and_wakes),
        cmocka_unit_test(a_loop_inside_a_loop_runs_as_lane_zero),
        cmocka_unit_test(both_jobs_run_once_and_may_start_loops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
