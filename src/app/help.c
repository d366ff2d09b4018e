#include "linklens/app/help.h"

#include "linklens/app/field.h"
#include "linklens/app/handlers.h"
#include "linklens/app/lesson.h"
#include "linklens/app/options.h"
#include "linklens/app/samples.h"
#include "linklens/model/generator.h"

#include <string.h>

enum { LINE_WIDTH = 79, SUMMARY_COLUMN = 26 };

void help_print_wrapped(FILE *out, const char *lead, const char *text)
{
    const size_t indent = strlen(lead);
    size_t column = indent;
    fputs(lead, out);
    for (size_t length; (length = strcspn(text, " ")), *text;
         text += length + strspn(text + length, " ")) {
        if (column > indent && column + 1 + length > LINE_WIDTH) {
            fprintf(out, "\n%*s", (int)indent, "");
            column = indent;
        } else if (column > indent) {
            fputc(' ', out);
            column++;
        }
        fwrite(text, 1, length, out);
        column += length;
    }
    fputc('\n', out);
}

/* The summary, then the choices where the arguments do not spell them out, then the default. */
static void describe(const Command *command, Text *text)
{
    const Field *field = command->field;
    text_clear(text);
    text_append(text, command->summary);
    if (command->choices && !strchr(command->arguments, '|')) {
        text_append(text, ": ");
        text_append_choices(text, command->choices);
    }
    if (field && field->kind != FIELD_LOADING && field->kind != FIELD_RULE) {
        text_append(text, " (");
        field_print(command, &DEFAULT_SETTINGS, text);
        text_append(text, ")");
    }
}

static void print_entry(FILE *out, const char *name, const char *arguments, const char *description)
{
    char lead[2 * LINE_WIDTH];
    if (snprintf(lead, sizeof lead, "  %s %s", name, arguments) >= SUMMARY_COLUMN) {
        fprintf(out, "%s\n", lead);
        lead[0] = '\0';
    }
    const size_t length = strlen(lead);
    memset(lead + length, ' ', SUMMARY_COLUMN - length);
    lead[SUMMARY_COLUMN] = '\0';
    help_print_wrapped(out, lead, description);
}

static void print_roff_entry(FILE *out, const char *name, const char *arguments,
                             const char *description)
{
    fprintf(out, ".TP\n\\fB%s\\fR%s%s\n", name, *arguments ? " " : "", arguments);
    help_print_wrapped(out, "", description);
}

typedef struct {
    const char *before_heading, *after_heading;
    void (*entry)(FILE *out, const char *name, const char *arguments, const char *description);
} Layout;

static void print_generators(FILE *out, const Layout *layout)
{
    Text keys = {0}, text = {0};
    fprintf(out, "%sGenerators%s\n", layout->before_heading, layout->after_heading);
    for (const Generator *generator = GENERATORS; generator->name; generator++) {
        text_clear(&keys);
        text_clear(&text);
        text_format(&keys, "%s:", generator->name);
        text_append(&text, generator->summary);
        for (const GeneratorKey *key = generator->keys; key->name; key++) {
            text_format(&keys, "%s%s=", key == generator->keys ? "" : ",", key->name);
            text_format(&text, "; %s: %s", key->name, key->summary);
            if (!isnan(key->preset))
                text_format(&text, " (%g)", key->preset);
        }
        layout->entry(out, text_string(&keys), "", text_string(&text));
    }
    layout->entry(
        out, "weights=,w=,negative=", "",
        "for any generator: equal, uniform or incidence weights (equal); the equal weight "
        "(0.99 over the largest degree); the share of negative links (0)");
    text_free(&keys);
    text_free(&text);
}

static void print_commands(FILE *out, const Layout *layout)
{
    Text text = {0};
    for (CommandGroup group = 0; group < GROUP_COUNT; group++) {
        fprintf(out, "%s%s%s\n", layout->before_heading, GROUP_NAMES[group], layout->after_heading);
        for (const Command *command = COMMANDS; command->name; command++) {
            if (command->group != group)
                continue;
            describe(command, &text);
            layout->entry(out, command->name, command->arguments, text_string(&text));
        }
    }
    text_free(&text);
    print_generators(out, layout);
}

static const Layout PLAIN = {"\n", ":", print_entry};

bool run_help(const Call *call)
{
    const Command *command = call->count ? command_find(call->words[0]) : NULL;
    if (call->count == 0) {
        fputs("Commands, with defaults in parentheses.\n", call->out);
        print_commands(call->out, &PLAIN);
        return true;
    }
    if (!command)
        return TASK_FAIL(call->task, "unknown command '%s'; `help` lists them", call->words[0]);
    Text text = {0};
    describe(command, &text);
    print_entry(call->out, command->name, command->arguments, text_string(&text));
    text_free(&text);
    return true;
}

void help_print_usage(FILE *out)
{
    fputs("linklens shows how correlation networks mislead.\n\n"
          "  linklens [SOURCE] [--SETTING VALUE]...         the explorer\n"
          "  linklens lesson [NAME]                         a guided lesson\n"
          "  linklens REPORT SOURCE [ARG]... [--SETTING VALUE]...\n"
          "  linklens run SCRIPT [--SETTING VALUE]...       commands, one a line\n"
          "  linklens paper                                 the paper's results, recomputed\n"
          "  linklens --help | --version\n\n"
          "SOURCE is a file, - for standard input, sample:NAME, or a generator such as\n"
          "ring:n=80,w=0.49. Settings are the commands below: `band 8 12` in a script is\n"
          "--band 8,12 here. Defaults are in parentheses. See also `man linklens`.\n",
          out);
    print_commands(out, &PLAIN);
}

void help_print_roff(FILE *out)
{
    print_commands(out, &(Layout){".SS ", "", print_roff_entry});
}

static void print_value_cases(FILE *out)
{
    for (const Command *command = COMMANDS; command->name; command++) {
        if (!command->choices || !options_allow(command))
            continue;
        fprintf(out, "    --%s) words='", command->name);
        for (const char *const *choice = command->choices; *choice; choice++)
            fprintf(out, "%s ", *choice);
        fputs("' ;;\n", out);
    }
    fputs("    lesson) words='", out);
    LessonEntry lesson;
    for (size_t i = 0; lesson_entry(i, &lesson); i++)
        fprintf(out, "%s ", lesson.name);
    fputs("' ;;\n", out);
}

void help_print_bash_completion(FILE *out)
{
    fputs("# bash completion for linklens, made by `linklens --print-completion`\n"
          "_linklens() {\n"
          "    local word=${COMP_WORDS[COMP_CWORD]} words= files=\n"
          "    case ${COMP_WORDS[COMP_CWORD - 1]} in\n",
          out);
    print_value_cases(out);
    fputs("    :) [[ ${COMP_WORDS[COMP_CWORD - 2]} == sample ]] && words='", out);
    for (const Sample *sample = SAMPLES; sample->name; sample++)
        if (!strchr(sample->name, '/'))
            fprintf(out, "%s ", sample->name);
    fputs("' ;;\n    *) if [[ $word == -* ]]; then words='--help --version", out);
    for (const Command *command = COMMANDS; command->name; command++)
        if (options_allow(command))
            fprintf(out, " --%s", command->name);
    fputs("'\n       elif ((COMP_CWORD == 1)); then files=1 words='run lesson", out);
    for (const Command *command = COMMANDS; command->name; command++)
        if (command->group == GROUP_REPORT)
            fprintf(out, " %s", command->name);
    fputs("'\n       fi ;;\n"
          "    esac\n"
          "    mapfile -t COMPREPLY < <(compgen -W \"$words\" ${files:+-f} -- \"$word\")\n"
          "}\n"
          "complete -o default -o filenames -F _linklens linklens\n",
          out);
}
