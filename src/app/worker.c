#include "linklens/app/worker.h"

#include "linklens/app/viewer.h"
#include "linklens/base/clock.h"
#include "linklens/base/memory.h"

#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* During a run of jobs or of slow work, the screen still gets a snapshot this often. */
static const double FRAME_SECONDS = 0.08;

/* Slow work would take the cores from the repaint, so it starts this much later. */
static const double REPAINT_SECONDS = 0.004;

static const double LAG_SECONDS = 0.25;

typedef struct {
    Job *first, *last;
} Queue;

struct Worker {
    Task task;
    Viewer viewer;
    double published_at;
    bool unpublished; /* slow work has advanced since */
    pthread_t thread;
    bool threaded;
    int pipe[2];

    pthread_mutex_t mutex; /* guards all below */
    pthread_cond_t wake;
    Queue waiting, finished;
    const Job *running;
    Snapshot *snapshot;
    Viewport viewport;
    Work work;
    bool outdated; /* a snapshot is owed */
    bool signalled, stopping;
    double busy_since;
};

static struct timespec deadline_after(double seconds)
{
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    const long long nanoseconds = time.tv_nsec + (long long)(seconds * 1e9);
    return (struct timespec){time.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
}

static void enqueue(Queue *queue, Job *job)
{
    job->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = job;
    queue->last = job;
}

static void drop_jobs(Queue *queue)
{
    for (Job *job; (job = queue->first); job_destroy(job))
        queue->first = job->next;
}

static void signal_screen(Worker *worker)
{
    if (!worker->signalled)
        worker->signalled = write(worker->pipe[1], "", 1) == 1;
}

/* Steps merge only when the worker lags, where a held key would otherwise run on after its release.
 * Elsewhere each key stays one step to undo.
 *
 * The functions from here to take_turn are entered and left with the mutex held. */
static Job *next_job(Worker *worker)
{
    Job *job = worker->waiting.first, *later = job->next;
    const bool lagging = worker->threaded && clock_seconds() - worker->busy_since > LAG_SECONDS;
    while (lagging && later && job_absorb(job, later)) {
        Job *absorbed = later;
        later = later->next;
        job_destroy(absorbed);
    }
    worker->waiting.first = later;
    return job;
}

static void run_job(Worker *worker)
{
    Job *job = next_job(worker);
    worker->running = job;
    pthread_mutex_unlock(&worker->mutex);
    job_run(&worker->task, &worker->viewer, job);
    pthread_mutex_lock(&worker->mutex);
    worker->running = NULL;
    worker->outdated = true;
    enqueue(&worker->finished, job);
    if (job->failure != FAILURE_NONE)
        signal_screen(worker);
}

static void report_failed_snapshot(Worker *worker)
{
    Job *job = job_create(&worker->task, &(Job){.kind = JOB_COMMAND});
    if (job) {
        job_conclude(&worker->task, job);
        enqueue(&worker->finished, job);
    }
}

/* The list's query must be that of the next job, which acts on the row that the user saw. */
static void publish(Worker *worker)
{
    const Job *next = worker->waiting.first;
    worker->viewer.viewport = next ? next->viewport : worker->viewport;
    worker->outdated = worker->unpublished = false;
    pthread_mutex_unlock(&worker->mutex);
    Snapshot *snapshot = snapshot_take(&worker->task, &worker->viewer);
    worker->published_at = clock_seconds();
    pthread_mutex_lock(&worker->mutex);
    if (snapshot) {
        snapshot_destroy(worker->snapshot);
        worker->snapshot = snapshot;
    } else if (worker->task.failure != FAILURE_CANCELLED) {
        report_failed_snapshot(worker);
    }
    if (!worker->waiting.first && !worker->outdated && worker->work != WORK_PAUSED) {
        if (worker->work == WORK_URGENT)
            worker->busy_since = worker->published_at;
        worker->work = snapshot ? WORK_SLOW : WORK_PAUSED;
    }
    signal_screen(worker);
}

static void advance(Worker *worker)
{
    pthread_mutex_unlock(&worker->mutex);
    bool advanced;
    const bool alive = viewer_advance(&worker->task, &worker->viewer, &advanced);
    pthread_mutex_lock(&worker->mutex);
    if (!alive || worker->work != WORK_SLOW)
        return;
    if (advanced) {
        worker->unpublished = true;
    } else if (worker->unpublished) {
        publish(worker);
    } else {
        worker->work = WORK_IDLE;
        signal_screen(worker);
    }
}

static void take_turn(Worker *worker)
{
    worker->task.cancelled = false;
    task_reset(&worker->task);
    const double now = clock_seconds();
    const bool overdue = now - fmax(worker->published_at, worker->busy_since) > FRAME_SECONDS;
    if (worker->outdated ? !worker->waiting.first || overdue
                         : worker->unpublished && overdue && worker->work == WORK_SLOW)
        publish(worker);
    else if (worker->waiting.first)
        run_job(worker);
    else
        advance(worker);
}

static void *work(void *argument)
{
    Worker *worker = argument;
    pthread_mutex_lock(&worker->mutex);
    while (!worker->stopping) {
        const Work before = worker->work;
        if (before == WORK_IDLE || before == WORK_PAUSED)
            pthread_cond_wait(&worker->wake, &worker->mutex);
        else
            take_turn(worker);
        if (before == WORK_URGENT && worker->work == WORK_SLOW && !worker->stopping) {
            const struct timespec deadline = deadline_after(REPAINT_SECONDS);
            pthread_cond_timedwait(&worker->wake, &worker->mutex, &deadline);
        }
    }
    pthread_mutex_unlock(&worker->mutex);
    return NULL;
}

Worker *worker_create(Task *task, Session *session, bool threaded)
{
    Worker *worker = memory_zeroed(task, 1, sizeof *worker);
    if (!worker)
        return NULL;
    if (pipe2(worker->pipe, O_CLOEXEC | O_NONBLOCK) != 0) {
        task_report(task, FAILURE_SYSTEM, "cannot open a pipe: too many files are open");
        free(worker);
        return NULL;
    }
    worker->task.pool = task->pool;
    pthread_mutex_init(&worker->mutex, NULL);
    pthread_cond_init(&worker->wake, NULL);
    if (!viewer_open(task, &worker->viewer, session)) {
        worker_destroy(worker, 0);
        return NULL;
    }
    worker->threaded = threaded && pthread_create(&worker->thread, NULL, work, worker) == 0;
    return worker;
}

bool worker_destroy(Worker *worker, double patience)
{
    pthread_mutex_lock(&worker->mutex);
    worker->stopping = true;
    worker->task.cancelled = true;
    pthread_cond_signal(&worker->wake);
    pthread_mutex_unlock(&worker->mutex);
    const struct timespec deadline = deadline_after(patience);
    if (worker->threaded && pthread_timedjoin_np(worker->thread, NULL, &deadline) != 0)
        return false;
    drop_jobs(&worker->waiting);
    drop_jobs(&worker->finished);
    snapshot_destroy(worker->snapshot);
    viewer_close(&worker->viewer);
    pthread_cond_destroy(&worker->wake);
    pthread_mutex_destroy(&worker->mutex);
    close(worker->pipe[0]);
    close(worker->pipe[1]);
    free(worker);
    return true;
}

int worker_descriptor(const Worker *worker)
{
    return worker->pipe[0];
}

static void make_urgent(Worker *worker)
{
    if (worker->work == WORK_SLOW)
        worker->task.cancelled = true;
    if (worker->work != WORK_URGENT)
        worker->busy_since = clock_seconds();
    worker->work = WORK_URGENT;
    pthread_cond_signal(&worker->wake);
}

static bool same_viewport(const Viewport *one, const Viewport *other)
{
    return memcmp(one->rooms, other->rooms, sizeof one->rooms) == 0 &&
           listing_same_query(&one->query, &other->query) &&
           one->order_sizes == other->order_sizes && one->settings == other->settings;
}

bool worker_view(Worker *worker, const Viewport *viewport)
{
    pthread_mutex_lock(&worker->mutex);
    const bool differs = !same_viewport(&worker->viewport, viewport);
    if (differs) {
        worker->viewport = *viewport;
        worker->outdated |= !worker->waiting.first;
        make_urgent(worker);
    }
    pthread_mutex_unlock(&worker->mutex);
    return differs;
}

bool worker_submit(Task *task, Worker *worker, const Job *request)
{
    Job *job = job_create(task, request);
    if (!job)
        return false;
    pthread_mutex_lock(&worker->mutex);
    worker->viewport = job->viewport;
    enqueue(&worker->waiting, job);
    make_urgent(worker);
    pthread_mutex_unlock(&worker->mutex);
    return true;
}

void worker_cancel(Worker *worker)
{
    pthread_mutex_lock(&worker->mutex);
    Job *first = worker->waiting.first;
    if (first && !worker->running) {
        worker->waiting.first = first->next;
        first->failure = FAILURE_CANCELLED;
        enqueue(&worker->finished, first);
        worker->outdated = true;
    }
    drop_jobs(&worker->waiting);
    worker->task.cancelled = true;
    if (worker->work == WORK_SLOW)
        worker->work = WORK_PAUSED;
    pthread_mutex_unlock(&worker->mutex);
}

bool worker_pump(Worker *worker)
{
    if (worker->threaded || worker->work < WORK_SLOW)
        return false;
    pthread_mutex_lock(&worker->mutex);
    take_turn(worker);
    pthread_mutex_unlock(&worker->mutex);
    return worker->work >= WORK_SLOW;
}

WorkerNews worker_collect(Worker *worker)
{
    pthread_mutex_lock(&worker->mutex);
    char byte;
    if (worker->signalled)
        worker->signalled = read(worker->pipe[0], &byte, 1) != 1;
    WorkerNews news = {.snapshot = worker->snapshot,
                       .finished = worker->finished.first,
                       .status = {.work = worker->work,
                                  .has_jobs = worker->running || worker->waiting.first,
                                  .cancelling = worker->running && worker->task.cancelled,
                                  .writing = worker->running && worker->running->writes,
                                  .seconds = clock_seconds() - worker->busy_since,
                                  .stage = worker->task.stage,
                                  .progress = worker->task.progress}};
    for (const Job *job = worker->waiting.first; job; job = job->next)
        news.status.writing |= job->writes;
    worker->snapshot = NULL;
    worker->finished.first = NULL;
    pthread_mutex_unlock(&worker->mutex);
    return news;
}
