#include "linklens/app/job.h"

#include "linklens/app/viewer.h"
#include "linklens/app/words.h"
#include "linklens/base/memory.h"
#include "linklens/io/file.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

Job *job_create(Task *task, const Job *request)
{
    const char *line = request->line ? request->line : "";
    const size_t size = strlen(line) + 1;
    Job *job = memory_zeroed(task, 1, sizeof *job + size);
    if (job) {
        *job = *request;
        job->line = memcpy(job + 1, line, size);
    }
    return job;
}

void job_destroy(Job *job)
{
    if (!job)
        return;
    text_free(&job->message);
    text_free(&job->output);
    free(job);
}

bool job_absorb(Job *job, const Job *later)
{
    enum { MOST_STEPS = 1000 };
    if ((job->kind != JOB_STEP && job->kind != JOB_NUDGE) || job->kind != later->kind ||
        (job->steps > 0) != (later->steps > 0) || abs(job->steps) > MOST_STEPS ||
        strcmp(job->line, later->line) != 0 ||
        !listing_same_query(&job->viewport.query, &later->viewport.query))
        return false;
    job->steps += later->steps;
    return true;
}

void job_conclude(Task *task, Job *job)
{
    job->failure = task->failure;
    if (job->failure != FAILURE_NONE)
        text_append(&job->message, task->message);
    memcpy(job->answers, task->answers, sizeof job->answers);
    task_reset(task);
}

typedef struct {
    Task *task;
    Job *job;
} Capture;

/* Past the limit it cancels the report, which may have millions of rows to go. */
static ssize_t capture_output(void *cookie, const char *bytes, size_t size)
{
    const Capture *capture = cookie;
    Job *job = capture->job;
    if (job->output.length < JOB_OUTPUT_LIMIT)
        text_append_bytes(&job->output, bytes, size);
    else
        capture->task->cancelled = job->truncated = true;
    return (ssize_t)size;
}

/* A scene's slow results, such as a bootstrap, come after its command has succeeded. To cancel
 * them is to take the command back. */
static void complete_or_take_back(Task *task, Viewer *viewer, const char *line)
{
    Words words;
    const Command *command =
        words_split(task, line, &words) && words.count ? command_find(words.items[0]) : NULL;
    words_free(&words);
    task_reset(task);
    if (!command || !command->changes_scene || viewer_refresh(task, viewer))
        return;
    Task retracing = {.pool = task->pool};
    session_run(&retracing, viewer->session, strcmp(command->name, "undo") ? "undo" : "redo", NULL);
}

static void run_line(Task *task, Viewer *viewer, Job *job, const char *line)
{
    Capture capture = {task, job};
    FILE *out = fopencookie(&capture, "w", (cookie_io_functions_t){.write = capture_output});
    if (!out) {
        task_report(task, FAILURE_SYSTEM, "out of memory");
        return;
    }
    const bool done = session_run(task, viewer->session, line, out);
    fclose(out);
    if (job->truncated)
        task_reset(task);
    else if (done)
        complete_or_take_back(task, viewer, line);
}

/* A question about standard input has it read a second time, which a pipe does not allow. */
static bool rewind_input(Task *task, const char *load)
{
    const size_t length = strlen(load);
    if (length < 2 || strcmp(load + length - 2, " -") != 0 || lseek(STDIN_FILENO, 0, SEEK_SET) == 0)
        return true;
    Text bytes = {0};
    const int copy = file_read(task, "-", &bytes) ? memfd_create("input", MFD_CLOEXEC) : -1;
    const bool copied = copy >= 0 &&
                        pwrite(copy, bytes.bytes, bytes.length, 0) == (ssize_t)bytes.length &&
                        dup2(copy, STDIN_FILENO) >= 0;
    if (copy >= 0)
        close(copy);
    text_free(&bytes);
    return copied || TASK_FAIL_AS(task, FAILURE_SYSTEM, "cannot keep standard input");
}

static void run_start(Task *task, Viewer *viewer, const Job *job)
{
    if (rewind_input(task, job->line))
        session_run_together(task, viewer->session, &job->line, 1);
}

static void append_selection(Text *line, const Viewer *viewer)
{
    const Edge selection = viewer_selection(viewer);
    const PairFacts pair = results_pair(session_results(viewer->session), selection.a, selection.b);
    words_append(line, viewer->overview->names->items[pair.a]);
    words_append(line, viewer->overview->names->items[pair.b]);
}

static void run_composed(Task *task, Viewer *viewer, Job *job, const char *verb)
{
    Text line = {0};
    text_append(&line, verb);
    if (job->kind != JOB_STEP)
        append_selection(&line, viewer);
    if (job->kind == JOB_EDIT)
        words_append(&line, job->line);
    else if (job->kind != JOB_CUT)
        text_format(&line, " %d", job->steps);
    if (text_complete(task, &line))
        run_line(task, viewer, job, line.bytes);
    text_free(&line);
}

static size_t moved(size_t position, int steps, size_t count)
{
    const long long target = (long long)position + steps;
    return target < 0 ? 0 : (size_t)target < count ? (size_t)target : count - 1;
}

static void move_in_list(Viewer *viewer, int steps)
{
    Listing *list = &viewer->list;
    if (list->count == 0)
        return;
    list->cursor = moved(list->cursor, steps, list->count);
    viewer_select(viewer, list->rows[list->cursor].pair.a, list->rows[list->cursor].pair.b);
}

/* The cursor hops over the diagonal, or stops before it at the matrix's edge. */
static uint32_t moved_node(uint32_t node, uint32_t other, int steps, uint32_t nodes)
{
    const int onwards = steps > 0 ? 1 : -1;
    size_t target = moved(node, steps, nodes);
    if (target == other)
        target = moved(other, onwards, nodes);
    return (uint32_t)(target == other ? moved(other, -onwards, nodes) : target);
}

static void turn(Viewer *viewer, int steps)
{
    const uint32_t nodes = viewer->overview->nodes, pivot = viewer->cursor.a;
    uint32_t node = viewer->cursor.b;
    for (uint32_t tried = 1; tried < nodes; tried++) {
        node = (node + (steps > 0 ? 1 : nodes - 1)) % nodes;
        if (node != pivot &&
            results_class(session_results(viewer->session), pivot, node) != CLASS_NONE) {
            viewer_select(viewer, pivot, node);
            return;
        }
    }
}

static void run_on_selection(Task *task, Viewer *viewer, Job *job)
{
    if (!viewer_refresh(task, viewer) || !viewer_list(task, viewer) || viewer->overview->nodes < 2)
        return;
    const Edge cursor = viewer->cursor;
    const uint32_t nodes = viewer->overview->nodes;
    switch (job->kind) {
    case JOB_SELECT:
        viewer_select(viewer, job->pair.a, job->pair.b);
        break;
    case JOB_PICK_NODE:
        viewer_select(viewer, job->pair.a, job->pair.a == cursor.a ? cursor.b : cursor.a);
        break;
    case JOB_MOVE_LIST:
        move_in_list(viewer, job->steps);
        break;
    case JOB_MOVE_ROW:
        viewer_select(viewer, moved_node(cursor.a, cursor.b, job->steps, nodes), cursor.b);
        break;
    case JOB_MOVE_COLUMN:
        viewer_select(viewer, cursor.a, moved_node(cursor.b, cursor.a, job->steps, nodes));
        break;
    case JOB_TURN:
        turn(viewer, job->steps);
        break;
    default:
        run_composed(task, viewer, job,
                     job->kind == JOB_NUDGE ? "nudge"
                     : job->kind == JOB_CUT ? "cut"
                                            : "weight");
    }
}

static void set_lesson(Viewer *viewer, Lesson *lesson, size_t step)
{
    if (viewer->lesson && viewer->lesson != lesson)
        lesson_close(viewer->lesson);
    viewer->lesson = lesson;
    viewer->lesson_step = step;
    viewer->lesson_complete = false;
}

static bool enter_step(Task *task, Viewer *viewer, Lesson *lesson, size_t step)
{
    if (!lesson_enter(task, lesson, viewer->session, step) || !viewer_refresh(task, viewer))
        return false;
    set_lesson(viewer, lesson, step);
    viewer->lesson_scene = viewer->versions.scene;
    return true;
}

static void open_lesson(Task *task, Viewer *viewer, const char *name)
{
    Lesson *lesson = lesson_open(task, name);
    if (lesson && !enter_step(task, viewer, lesson, 0))
        lesson_close(lesson);
}

static void step_lesson(Task *task, Viewer *viewer, int steps)
{
    if (!viewer->lesson)
        return;
    const size_t count = lesson_steps(viewer->lesson);
    const size_t step = moved(viewer->lesson_step, steps, count + 1);
    if (step == count)
        set_lesson(viewer, NULL, 0);
    else
        enter_step(task, viewer, viewer->lesson, step);
}

void job_run(Task *task, Viewer *viewer, Job *job)
{
    viewer->viewport = job->viewport;
    switch (job->kind) {
    case JOB_COMMAND:
        run_line(task, viewer, job, job->line);
        break;
    case JOB_START:
        run_start(task, viewer, job);
        break;
    case JOB_STEP:
        run_composed(task, viewer, job, job->line);
        break;
    case JOB_OPEN_LESSON:
        open_lesson(task, viewer, job->line);
        break;
    case JOB_STEP_LESSON:
        step_lesson(task, viewer, job->steps);
        break;
    case JOB_CLOSE_LESSON:
        set_lesson(viewer, NULL, 0);
        break;
    default:
        run_on_selection(task, viewer, job);
    }
    job_conclude(task, job);
}
