#include "linklens/io/reading.h"

#include <math.h>
#include <string.h>

enum { NAMES_MENTIONED = 6, RELEASE_STEP = 1 << 22 };

static const char *given(const ReadOptions *options, ReadOption option)
{
    const char *value = options->values[option];
    return value && *value ? value : NULL;
}

static const char *unless_auto(const char *value)
{
    return value && strcmp(value, "auto") != 0 ? value : NULL;
}

/* The value's position among the choices: 0 if there is none, and after a failure. */
static int choose(Task *task, const char *name, const char *value, const char *const *choices)
{
    const int choice = value ? text_choice(choices, value) : 0;
    if (choice >= 0)
        return choice;
    Text list = {0};
    text_append_choices(&list, choices);
    task_report(task, FAILURE_INPUT, "--%s takes %s, not \"%s\"", name, text_string(&list), value);
    text_free(&list);
    return 0;
}

bool reading_settings(Task *task, const ReadOptions *options, ReadSettings *settings)
{
    static const char *const SEPARATORS[] = {"auto",  "comma", "semicolon", "tab",
                                             "space", "bar",   NULL};
    static const char *const MARKS[] = {"auto", "point", "comma", NULL};
    static const char *const SWITCHES[] = {"auto", "on", "off", NULL};
    static const char *const FLAGS[] = {"off", "on", NULL};
    static const char *const DELETIONS[] = {"listwise", "pairwise", NULL};
    const char *kind = unless_auto(given(options, READ_AS));
    const char *skip = unless_auto(given(options, READ_SKIP));
    double lines = 0;
    if (skip &&
        !(text_to_number(skip, &lines) && lines >= 0 && lines < 1e15 && lines == floor(lines)))
        return TASK_FAIL(task, "--skip takes auto or a number of lines, not \"%s\"", skip);
    *settings = (ReadSettings){
        .has_kind = kind,
        .kind = (DatasetKind)choose(task, "as", kind, KIND_NAMES),
        .has_skip = skip,
        .skip = (size_t)lines,
        .separator =
            "\0,;\t |"[choose(task, "separator", given(options, READ_SEPARATOR), SEPARATORS)],
        .mark = "\0.,"[choose(task, "decimal", given(options, READ_DECIMAL), MARKS)],
        .header = (Switch)choose(task, "header", given(options, READ_HEADER), SWITCHES),
        .transpose = choose(task, "transpose", given(options, READ_TRANSPOSE), FLAGS),
        .pairwise = choose(task, "missing", given(options, READ_MISSING), DELETIONS),
        .directed = choose(task, "directed", given(options, READ_DIRECTED), FLAGS),
        .encoding = given(options, READ_ENCODING),
        .labels = given(options, READ_LABELS),
        .columns = given(options, READ_COLUMNS),
        .drop = given(options, READ_DROP),
        .prepare = given(options, READ_PREPARE)};
    return task_alive(task);
}

bool reading_asks(const Reading *reading, DatasetKind kind)
{
    return reading->settings.has_kind && reading->settings.kind == kind;
}

size_t reading_line(const Reading *reading, const char *at)
{
    size_t line = 1;
    for (const char *byte = reading->text.start; byte < at; byte++) {
        line += *byte == '\n' || (*byte == '\r' && (byte + 1 == at || byte[1] != '\n'));
        if ((byte - reading->text.start + 1) % RELEASE_STEP == 0)
            file_view_release(&reading->view, byte + 1 - RELEASE_STEP, byte);
    }
    return line;
}

void reading_report(const Reading *reading, const char *at, size_t column, const char *format, ...)
{
    char cause[TASK_MESSAGE_SIZE], place[TEXT_NUMBER_SIZE] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (column)
        snprintf(place, sizeof place, ", column %zu", column);
    task_report(reading->task, FAILURE_INPUT, "line %zu%s: %s", reading_line(reading, at), place,
                cause);
}

bool reading_ask(const Reading *reading, const char *const *answers, const char *format, ...)
{
    Text question = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&question, format, arguments);
    va_end(arguments);
    for (size_t i = 0; answers[i]; i++) {
        const char *joint = i == 0 ? "; say" : answers[i + 1] ? "," : " or";
        text_format(&question, "%s --%s", joint, answers[i]);
        reading->task->answers[i] = answers[i];
    }
    task_report(reading->task, FAILURE_AMBIGUOUS, "%s", text_string(&question));
    text_free(&question);
    return false;
}

void mentions_add(Mentions *mentions, const char *name)
{
    if (mentions->count < NAMES_MENTIONED)
        text_format(&mentions->text, "%s%.80s", mentions->count ? ", " : "", name);
    mentions->count++;
}

bool mentions_note(const Reading *reading, Mentions *mentions, const char *before,
                   const char *after)
{
    if (mentions->count > NAMES_MENTIONED)
        text_format(&mentions->text, " and %zu more", mentions->count - NAMES_MENTIONED);
    const bool ok = mentions->count == 0 ||
                    (text_complete(reading->task, &mentions->text) &&
                     READING_NOTE(reading, "%s: %s%s", before, mentions->text.bytes, after));
    text_free(&mentions->text);
    mentions->count = 0;
    return ok;
}

bool span_starts(Span span, const char *prefix)
{
    /* Not strncasecmp: in a Turkish locale, I is not the capital of i. */
    for (; *prefix; prefix++, span.start++) {
        const bool letter = (*prefix | 0x20) >= 'a' && (*prefix | 0x20) <= 'z';
        if (span.start == span.end || ((*span.start ^ *prefix) & (letter ? ~0x20 : ~0)))
            return false;
    }
    return true;
}

bool span_is(Span span, const char *word)
{
    return span_starts(span, word) && span_length(span) == strlen(word);
}

bool span_is_any(Span span, const char *const *words)
{
    while (*words && !span_is(span, *words))
        words++;
    return *words;
}

bool span_equal(Span a, Span b)
{
    return span_length(a) == span_length(b) &&
           (a.start == a.end || memcmp(a.start, b.start, span_length(a)) == 0);
}

bool span_contains(Span span, const char *part)
{
    return span.start && memmem(span.start, span_length(span), part, strlen(part));
}

Span span_of(const char *string)
{
    return (Span){string, string + strlen(string)};
}

static size_t blank_length(const char *one, const char *two)
{
    return *one == ' ' || *one == '\t' ? 1 : two && two[0] == '\xC2' && two[1] == '\xA0' ? 2 : 0;
}

Span span_trimmed(Span span)
{
    for (size_t cut = 1; cut && span.start < span.end; span.start += cut)
        cut = blank_length(span.start, span_length(span) > 1 ? span.start : NULL);
    for (size_t cut = 1; cut && span.start < span.end; span.end -= cut)
        cut = blank_length(span.end - 1, span_length(span) > 1 ? span.end - 2 : NULL);
    return span;
}

Span span_skip_space(Span span)
{
    while (span.start < span.end && (*span.start == ' ' || *span.start == '\t' ||
                                     *span.start == '\n' || *span.start == '\r'))
        span.start++;
    return span;
}

Span span_take_line(Span *rest)
{
    Span line = {rest->start, rest->start};
    while (line.end < rest->end && *line.end != '\n' && *line.end != '\r')
        line.end++;
    rest->start = line.end;
    rest->start += span_starts(*rest, "\r\n") ? 2 : line.end < rest->end;
    return line;
}
