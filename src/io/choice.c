#include "linklens/io/choice.h"

#include "linklens/base/memory.h"
#include "linklens/io/cells.h"
#include "linklens/io/decode.h"

#include <math.h>
#include <string.h>

/* By name, else by position from 1; NO_NODE if neither. */
static uint32_t find_column(const Names *names, const char *word, bool position_first)
{
    const uint32_t named = names_find(names, word);
    double position;
    const bool placed = text_to_number(word, &position) && position >= 1 &&
                        position <= names->count && position == floor(position);
    return placed && (position_first || named == NO_NODE) ? (uint32_t)position - 1 : named;
}

/* "2-26", "2:26", "2-" or "A1-O5". The word is changed and put back. */
static bool find_range(const Names *names, char *word, uint32_t *first, uint32_t *last)
{
    for (char *joint = strpbrk(word, "-:"); joint; joint = strpbrk(joint + 1, "-:")) {
        const char kept = *joint;
        *joint = '\0';
        *first = find_column(names, word, true);
        *last = joint[1] ? find_column(names, joint + 1, true) : names->count - 1;
        *joint = kept;
        if (*first <= *last && *last != NO_NODE)
            return true;
    }
    return false;
}

static bool mark(Task *task, const char *setting, const char *list, const Names *names,
                 Choice choice, Choice *choices)
{
    Cells cells = {span_of(list), ','};
    Text word = {0};
    bool ok = true;
    for (Cell cell; ok && cells_next(&cells, &cell);) {
        char *name = (char *)cell_name(cell, &word);
        uint32_t first = find_column(names, name, false), last = first;
        ok = text_complete(task, &word);
        if (!ok || !*name)
            continue;
        if (first == NO_NODE && !find_range(names, name, &first, &last))
            ok = TASK_FAIL(task,
                           "--%s: there is no column \"%.80s\"; give a name from %.40s to %.40s, a "
                           "position from 1 to %u, or a range",
                           setting, name, names->items[0], names->items[names->count - 1],
                           names->count);
        for (uint32_t i = first; ok && i <= last; i++)
            choices[i] = choice;
    }
    text_free(&word);
    return ok;
}

Choice *choice_make(const Reading *reading, const Names *names)
{
    const ReadSettings *settings = &reading->settings;
    Choice *choices = memory_zeroed(reading->task, names->count, sizeof *choices);
    if (!choices || names->count == 0)
        return choices;
    for (uint32_t i = 0; settings->columns && i < names->count; i++)
        choices[i] = CHOICE_DROPPED;
    if ((!settings->columns ||
         mark(reading->task, "columns", settings->columns, names, CHOICE_WANTED, choices)) &&
        (!settings->drop ||
         mark(reading->task, "drop", settings->drop, names, CHOICE_DROPPED, choices)))
        return choices;
    free(choices);
    return NULL;
}

bool choice_keep_names(Task *task, const Choice *choices, Names *names)
{
    Names kept = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < names->count; i++)
        ok = choices[i] == CHOICE_DROPPED || names_add(task, &kept, names->items[i]);
    names_free(names);
    *names = kept;
    return ok;
}

static char separator_of(Span line)
{
    for (const char *separator = "\t,;"; *separator; separator++)
        if (cells_filled(line, *separator) > 1)
            return *separator;
    return ' ';
}

static bool take_label_line(Span *rest, Span *line)
{
    while (rest->start < rest->end) {
        *line = span_take_line(rest);
        if (!cells_are_blank(*line) && !span_starts(*line, "# "))
            return true;
    }
    return false;
}

static bool starts_with_number(Span line)
{
    double number;
    const char separator = separator_of(line);
    return cells_filled(line, separator) > 1 &&
           cell_value(cells_at(line, separator, 0), '.', &number) == VALUE_NUMBER;
}

/* An atlas numbers its lines, as in "7 Left insula" or "7,Left insula,0.3". */
static Cell label_in(Span line, bool numbered)
{
    const char separator = separator_of(line);
    if (numbered && separator != ' ')
        return cells_at(line, separator, 1);
    Cells cells = {line, ' '};
    Cell number;
    if (numbered && cells_next(&cells, &number) && cells.rest.start)
        line = cells.rest;
    return cells_at(line, '\t', 0);
}

/* One a line, perhaps under a heading, or all on one line. */
static bool split_labels(const Reading *source, size_t count, Names *labels)
{
    size_t lines = 0, numbered = 0;
    Span rest = source->text, line = {0}, last = {0};
    for (; take_label_line(&rest, &line); lines++, last = line)
        numbered += starts_with_number(line);
    const size_t found = lines == 1 ? cells_filled(last, separator_of(last)) : lines;
    if (found != count && (lines == 1 || found != count + 1))
        return TASK_FAIL(source->task, "it holds %zu name%s for %zu nodes", found, plural(found),
                         count);
    rest = source->text;
    if (found > count)
        take_label_line(&rest, &line);
    Cells cells = {last, separator_of(last)};
    Text scratch = {0};
    bool ok =
        found == count || READING_NOTE(source, "took the first line of the labels for a heading");
    for (Cell cell; ok && labels->count < count &&
                    (lines == 1 ? cells_next(&cells, &cell) : take_label_line(&rest, &line));) {
        const char *name =
            cell_name(lines == 1 ? cell : label_in(line, numbered >= count), &scratch);
        ok = text_complete(source->task, &scratch) &&
             names_add(source->task, labels, *name ? name : "?");
    }
    text_free(&scratch);
    return ok;
}

bool choice_read_labels(const Reading *reading, size_t count, Names *labels)
{
    Reading source = {reading->task, reading->settings.labels, reading->settings,
                      .dataset = reading->dataset};
    if (!file_view_open(source.task, source.path, &source.view))
        return false;
    const bool ok = decode_check_format(&source) && decode_text(&source) &&
                    split_labels(&source, count, labels);
    if (!ok)
        task_prefix(source.task, "--labels %s: ", source.path);
    file_view_close(&source.view);
    return ok;
}

bool choice_relabel(const Reading *reading, Names *names)
{
    const size_t count = names->count;
    if (!reading->settings.labels)
        return true;
    names_free(names);
    return choice_read_labels(reading, count, names);
}
