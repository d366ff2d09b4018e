#include "linklens/app/cli.h"

#include "linklens/app/handlers.h"
#include "linklens/app/lesson.h"
#include "linklens/app/options.h"
#include "linklens/base/memory.h"

#include <string.h>

typedef struct {
    Task *task;
    Session *session;
    const Options *options;
    FILE *out;
} Invocation;

static bool refuse_usage(Task *task, const char *form)
{
    return TASK_FAIL_AS(task, FAILURE_USAGE, "usage: linklens %s [--SETTING VALUE]...", form);
}

static void append_words(Text *line, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        words_append(line, words[i]);
}

/* The options join the load, so that the source is read and estimated once. */
static bool compose_load(const Invocation *invocation, const char *source, Text *line)
{
    Text option = {0};
    text_append(line, "load");
    for (size_t i = 0; i < invocation->options->count; i++) {
        const Option *item = &invocation->options->items[i];
        text_clear(&option);
        text_format(&option, "--%s", item->command->name);
        for (size_t k = 0; k < item->words.count; k++)
            text_format(&option, "%c%s", k ? ',' : '=', item->words.items[k]);
        line->failed |= option.failed;
        words_append(line, text_string(&option));
    }
    text_free(&option);
    words_append(line, "--");
    words_append(line, source);
    return text_complete(invocation->task, line);
}

static bool apply_options(const Invocation *invocation)
{
    Text line = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < invocation->options->count; i++) {
        const Option *item = &invocation->options->items[i];
        text_clear(&line);
        text_append(&line, item->command->name);
        append_words(&line, item->words.items, item->words.count);
        ok = text_complete(invocation->task, &line) &&
             session_run(invocation->task, invocation->session, line.bytes, invocation->out);
    }
    text_free(&line);
    return ok;
}

static bool run_report(const Invocation *invocation, const Command *report, const char *source,
                       const char *const *words, size_t count)
{
    if (count < report->least || count > report->most)
        return TASK_FAIL_AS(invocation->task, FAILURE_USAGE, "usage: linklens %s SOURCE %s",
                            report->name, report->arguments);
    Text load = {0}, line = {0};
    text_append(&line, report->name);
    append_words(&line, words, count);
    const bool ok =
        compose_load(invocation, source, &load) && text_complete(invocation->task, &line) &&
        session_run(invocation->task, invocation->session, load.bytes, invocation->out) &&
        session_run(invocation->task, invocation->session, line.bytes, invocation->out);
    text_free(&load);
    text_free(&line);
    return ok;
}

static bool print_lesson(const Invocation *invocation, const char *name)
{
    Task *task = invocation->task;
    Lesson *lesson = apply_options(invocation) ? lesson_open(task, name) : NULL;
    Text text = {0}, question = {0};
    bool ok = lesson != NULL;
    if (ok)
        fprintf(invocation->out, "%s\n", lesson_title(lesson));
    for (size_t step = 0; ok && step < lesson_steps(lesson); step++) {
        text_clear(&text);
        text_clear(&question);
        ok = lesson_enter(task, lesson, invocation->session, step) &&
             lesson_text(task, lesson, invocation->session, step, true, &text, &question);
        if (ok)
            fprintf(invocation->out, "\n%s\n%s%s", text_string(&text), text_string(&question),
                    question.length ? "\n" : "");
    }
    text_free(&text);
    text_free(&question);
    if (lesson)
        lesson_close(lesson);
    return ok;
}

static bool list_lessons(FILE *out)
{
    LessonEntry lesson;
    for (size_t i = 0; lesson_entry(i, &lesson); i++)
        fprintf(out, "%-16s%s\n", lesson.name, lesson.title);
    return true;
}

static bool explore(const Invocation *invocation, const char *source, const char *lesson,
                    Exploration *exploration)
{
    exploration->wanted = true;
    exploration->lesson = lesson;
    return compose_load(invocation, source, &exploration->load);
}

static bool dispatch(const Invocation *invocation, bool interactive, Exploration *exploration)
{
    Task *task = invocation->task;
    const char *const *plain = invocation->options->plain;
    const size_t count = invocation->options->plain_count;
    const char *first = count ? plain[0] : DEFAULT_SOURCE;
    const Command *report = command_find(first);
    if (strcmp(first, "run") == 0)
        return count != 2 ? refuse_usage(task, "run SCRIPT")
                          : apply_options(invocation) &&
                                script_run(task, invocation->session, plain[1], invocation->out);
    if (strcmp(first, "lesson") == 0) {
        if (count > 2)
            return refuse_usage(task, "lesson [NAME]");
        if (interactive)
            return explore(invocation, DEFAULT_SOURCE, count == 2 ? plain[1] : "", exploration);
        return count == 2 ? print_lesson(invocation, plain[1]) : list_lessons(invocation->out);
    }
    if (strcmp(first, "paper") == 0)
        return count == 1 ? run_report(invocation, report, DEFAULT_SOURCE, NULL, 0)
                          : refuse_usage(task, "paper");
    if (report && report->group == GROUP_REPORT)
        return count >= 2 ? run_report(invocation, report, plain[1], plain + 2, count - 2)
                          : TASK_FAIL_AS(task, FAILURE_USAGE, "usage: linklens %s SOURCE %s",
                                         report->name, report->arguments);
    if (count > 1 || (first[0] == '-' && first[1]))
        return TASK_FAIL_AS(task, FAILURE_USAGE, "unknown %s '%s'; linklens --help lists them",
                            first[0] == '-' ? "option" : "report", first);
    return interactive ? explore(invocation, first, NULL, exploration)
                       : run_report(invocation, command_find("summary"), first, NULL, 0);
}

bool cli_run(Task *task, Session *session, const char *const *arguments, size_t count,
             bool interactive, FILE *out, Exploration *exploration)
{
    Options options;
    const Invocation invocation = {task, session, &options, out};
    *exploration = (Exploration){0};
    const bool ok = options_parse(task, arguments, count, &options) &&
                    (session->commentary = commentary_create(task, stderr)) != NULL &&
                    dispatch(&invocation, interactive, exploration);
    commentary_destroy(session->commentary);
    session->commentary = NULL;
    options_free(&options);
    return ok;
}
