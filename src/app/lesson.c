#include "linklens/app/lesson.h"

#include "linklens/app/handlers.h"
#include "linklens/app/lesson_prose.h"
#include "linklens/app/options.h"
#include "linklens/app/samples.h"
#include "linklens/base/memory.h"
#include "linklens/io/file.h"

#include <string.h>

#define FOLDER "lessons/"
#define EXTENSION ".lesson"

enum { LARGEST_FILE = 1 << 20 };

typedef enum { LINE_TITLE, LINE_SAY, LINE_ASK, LINE_PAUSE, LINE_COMMAND } LineKind;
static const char *const PROSE_NAMES[] = {"title", "say", "ask", "pause", NULL};

typedef struct {
    LineKind kind;
    const char *text; /* a whole command, or prose */
    size_t step;
} Line;

struct Lesson {
    Text bytes; /* which the lines point into */
    const char *title;
    Line *lines;
    size_t count, capacity;
    size_t steps;
};

static void copy_until(char *copy, size_t size, const char *text, const char *stops)
{
    snprintf(copy, size, "%.*s", (int)strcspn(text, stops), text);
}

/* A built-in lesson is lessons/NN-name.lesson, and starts with its title. */
static const Sample *built_in(size_t index, LessonEntry *entry)
{
    for (const Sample *sample = SAMPLES; sample->name; sample++) {
        if (strncmp(sample->name, FOLDER, strlen(FOLDER)) != 0 ||
            !file_has_extension(sample->name, EXTENSION) || index-- > 0)
            continue;
        const char *name = sample->name + strlen(FOLDER);
        copy_until(entry->name, sizeof entry->name, name + strspn(name, "0123456789-"), ".");
        copy_until(entry->title, sizeof entry->title,
                   sample->bytes + strcspn(sample->bytes, " ") + 1, "\n");
        return sample;
    }
    return NULL;
}

bool lesson_entry(size_t index, LessonEntry *entry)
{
    return built_in(index, entry) != NULL;
}

static bool read_lesson(Task *task, const char *name, Text *bytes)
{
    LessonEntry entry;
    const Sample *sample;
    for (size_t i = 0; (sample = built_in(i, &entry)); i++)
        if (strcmp(entry.name, name) == 0) {
            text_append(bytes, sample->bytes);
            return text_complete(task, bytes);
        }
    if (!file_has_extension(name, EXTENSION))
        return TASK_FAIL(task,
                         "unknown lesson '%s'; `linklens lesson` lists them, and a file's name "
                         "must end in " EXTENSION,
                         name);
    FileView view;
    if (!file_view_open(task, name, &view))
        return false;
    const bool small = view.size <= LARGEST_FILE;
    text_append_bytes(bytes, view.size ? view.bytes : "", small ? view.size : 0);
    file_view_close(&view);
    return (small || TASK_FAIL(task, "%s: a lesson may be at most 1 MB", name)) &&
           text_complete(task, bytes) &&
           (strlen(text_string(bytes)) == bytes->length ||
            TASK_FAIL(task, "%s: a lesson must be UTF-8 text", name));
}

/* A lesson comes from someone else, so it may only set up scenes. */
static bool check_allowed(Task *task, const Command *command)
{
    const bool travels = command->run == run_undo || command->run == run_redo;
    return (command->changes_scene && !travels) || command->run == run_select ||
           command->run == run_show ||
           TASK_FAIL(task,
                     "`%s` has no place in a lesson, which only sets up scenes and shows them",
                     command->name);
}

/* The options of a `load` are commands too. */
static bool check_load(Task *task, const char *arguments)
{
    Words words;
    Options options = {0};
    bool ok = words_split(task, arguments, &words) &&
              options_parse(task, words.items, words.count, &options);
    for (size_t i = 0; ok && i < options.count; i++)
        ok = check_allowed(task, options.items[i].command);
    options_free(&options);
    words_free(&words);
    return ok;
}

static bool check_command(Task *task, const char *name, const char *arguments)
{
    const Command *command = command_find(name);
    if (!command)
        return TASK_FAIL(task, "unknown command '%s'; `help` lists them", name);
    return check_allowed(task, command) &&
           (command->run != run_load || check_load(task, arguments));
}

/* A wrong use of a command is the lesson's fault, not the command line's. */
static void blame_lesson(Task *task)
{
    if (task->failure == FAILURE_USAGE)
        task->failure = FAILURE_INPUT;
}

static void trim_end(char *text)
{
    for (size_t length = strlen(text); length > 0 && text[length - 1] == ' ';)
        text[--length] = '\0';
}

static bool add_line(Task *task, Lesson *lesson, char *text)
{
    text_clean(text);
    trim_end(text);
    text += strspn(text, " ");
    if (!*text || *text == '#')
        return true;
    char name[32];
    copy_until(name, sizeof name, text, " ");
    const int prose = text_choice(PROSE_NAMES, name);
    const char *rest = text + strlen(name) + strspn(text + strlen(name), " ");
    const Line line = {prose < 0 ? LINE_COMMAND : (LineKind)prose, prose < 0 ? text : rest,
                       lesson->steps};
    if (line.kind != LINE_PAUSE && !*line.text)
        return TASK_FAIL(task, "usage: %s TEXT", name);
    if (line.kind == LINE_TITLE) {
        lesson->title = rest;
        return true;
    }
    if (!(prose < 0 ? check_command(task, name, rest) : prose_check(task, rest)) ||
        !memory_reserve(task, &lesson->lines, &lesson->capacity, lesson->count + 1, sizeof line))
        return false;
    lesson->lines[lesson->count++] = line;
    lesson->steps += line.kind == LINE_ASK || line.kind == LINE_PAUSE;
    return true;
}

static bool parse(Task *task, const char *name, Lesson *lesson)
{
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    char *rest = lesson->bytes.bytes;
    rest += rest && strncmp(rest, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    for (size_t number = 1; rest; number++)
        if (!add_line(task, lesson, strsep(&rest, "\n"))) {
            task_prefix(task, "%s, line %zu: ", name, number);
            blame_lesson(task);
            return false;
        }
    lesson->steps += lesson->count && lesson->lines[lesson->count - 1].step == lesson->steps;
    return lesson->steps || TASK_FAIL(task, "%s: the lesson has no steps", name);
}

Lesson *lesson_open(Task *task, const char *name)
{
    Lesson *lesson = memory_zeroed(task, 1, sizeof *lesson);
    if (!lesson)
        return NULL;
    lesson->title = "Lesson";
    if (read_lesson(task, name, &lesson->bytes) && parse(task, name, lesson))
        return lesson;
    lesson_close(lesson);
    return NULL;
}

void lesson_close(Lesson *lesson)
{
    if (!lesson)
        return;
    text_free(&lesson->bytes);
    free(lesson->lines);
    free(lesson);
}

const char *lesson_title(const Lesson *lesson)
{
    return lesson->title;
}

size_t lesson_steps(const Lesson *lesson)
{
    return lesson->steps;
}

/* Every command so far runs again from the defaults, as one, so that one undo takes it back. */
bool lesson_enter(Task *task, const Lesson *lesson, Session *session, size_t step)
{
    const char **commands = memory_zeroed(task, lesson->count + 1, sizeof(char *));
    if (!commands)
        return false;
    size_t count = 0;
    commands[count++] = "reset";
    for (const Line *line = lesson->lines; line < lesson->lines + lesson->count; line++)
        if (line->kind == LINE_COMMAND && line->step <= step)
            commands[count++] = line->text;
    const bool ok = session_run_together(task, session, commands, count);
    free(commands);
    if (ok) /* a lesson's own edits are no work of the learner's to keep */
        call_mark_saved(&(Call){.session = session,
                                .draft = &session->history.scenes[session->history.present]});
    else
        task_prefix(task, "%s, step %zu: ", lesson->title, step + 1);
    blame_lesson(task);
    return ok;
}

bool lesson_text(Task *task, const Lesson *lesson, Session *session, size_t step, bool wait,
                 Text *text, Text *question)
{
    bool ok = true, first = true;
    for (const Line *line = lesson->lines; ok && line < lesson->lines + lesson->count; line++) {
        if (line->step != step || (line->kind != LINE_SAY && line->kind != LINE_ASK))
            continue;
        if (line->kind == LINE_SAY && !first)
            text_append(text, "\n");
        first = false;
        ok = prose_fill(task, session, line->text, wait, line->kind == LINE_SAY ? text : question);
    }
    return ok;
}

bool lesson_command(const Call *call)
{
    Text text = {0};
    call_results(call);
    const bool ok =
        prose_fill(call->task, call->session, call->count ? call->words[0] : "", true, &text);
    if (ok && text.length) {
        text_clean(text.bytes);
        trim_end(text.bytes);
    }
    if (ok && call->out)
        fprintf(call->out, "%s\n", text_string(&text));
    text_free(&text);
    return ok;
}
