#include "linklens/app/command.h"

#include "linklens/app/field.h"
#include "linklens/app/handlers.h"
#include "linklens/app/lesson.h"
#include "linklens/app/paper.h"

#include <string.h>

const char *const GROUP_NAMES[] = {"Source",  "Model",   "Inference", "Threshold", "Small world",
                                   "General", "Reports", "Lessons",   NULL};

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ANY SIZE_MAX
#define FIELD(...) .field = (&(const Field){__VA_ARGS__})
#define AT(member) offsetof(Settings, member)

/* What each kind of row has in common. */
#define CHANGE(handler, fewest, most_words) \
    .changes_scene = true, .run = (handler), .least = (fewest), .most = (most_words)
#define ACTION(handler, fewest, most_words) \
    .run = (handler), .least = (fewest), .most = (most_words)
#define SETTING(handler) CHANGE(handler, 1, 1), .is_setting = true
#define CHOICE(member, names) \
    SETTING(run_setting), .choices = (names), FIELD(FIELD_CHOICE, AT(member), 0, 0)
#define NUMBER(kind, member, least, most) SETTING(run_setting), FIELD(kind, AT(member), least, most)
#define RULE(rule, most) SETTING(run_threshold_rule), FIELD(FIELD_RULE, rule, 0, most)
#define LOADING(option, fewest, most_words)                              \
    CHANGE(run_loading_setting, fewest, most_words), .is_setting = true, \
                                                     FIELD(FIELD_LOADING, option, 0, 0)
#define PROSE(fewest) GROUP_LESSON, ACTION(lesson_command, fewest, 1), .takes = TAKES_TEXT

/* clang-format off */
const Command COMMANDS[] = {
    {"load", "SOURCE [--SETTING VALUE]...", "open a file, a workspace, sample:NAME or a generator",
     GROUP_SOURCE, CHANGE(run_load, 1, ANY), .takes = TAKES_SOURCE},
    {"reset", "", "go back to the opening network, with every setting at its default",
     GROUP_SOURCE, CHANGE(run_reset, 0, 0)},
    {"seed", "N", "seed of everything random; draws a generator again",
     GROUP_SOURCE, SETTING(run_seed), FIELD(FIELD_WHOLE, AT(seed), 0, 1e15)},
    {"as", "KIND", "what the file holds",
     GROUP_SOURCE, LOADING(READ_AS, 1, 1), .choices = WORDS("auto", "network", "observations",
     "correlation", "covariance", "partial", "precision")},
    {"encoding", "NAME", "the file's character set, if not UTF-8",
     GROUP_SOURCE, LOADING(READ_ENCODING, 1, 1)},
    {"separator", "NAME", "what separates a table's cells",
     GROUP_SOURCE, LOADING(READ_SEPARATOR, 1, 1),
     .choices = WORDS("auto", "comma", "semicolon", "tab", "space", "bar")},
    {"decimal", "MARK", "the decimal mark",
     GROUP_SOURCE, LOADING(READ_DECIMAL, 1, 1), .choices = WORDS("auto", "point", "comma")},
    {"skip", "LINES", "lines to ignore at the top of the file",
     GROUP_SOURCE, LOADING(READ_SKIP, 1, 1)},
    {"header", "[on|off]", "whether the first row holds names",
     GROUP_SOURCE, LOADING(READ_HEADER, 0, 1), .choices = WORDS("auto", "on", "off")},
    {"transpose", "[on|off]", "each observation is a column, not a row",
     GROUP_SOURCE, LOADING(READ_TRANSPOSE, 0, 1), .choices = WORDS("off", "on")},
    {"labels", "FILE", "name the nodes from a file",
     GROUP_SOURCE, LOADING(READ_LABELS, 1, 1), .takes = TAKES_FILE},
    {"columns", "COLUMN...", "use only these names, positions or ranges (2-26)",
     GROUP_SOURCE, LOADING(READ_COLUMNS, 1, ANY), .takes = TAKES_NODES},
    {"drop", "COLUMN...", "leave out these names, positions or ranges",
     GROUP_SOURCE, LOADING(READ_DROP, 1, ANY), .takes = TAKES_NODES},
    {"prepare", "STEP...", "transform each column, step by step",
     GROUP_SOURCE, LOADING(READ_PREPARE, 1, ANY),
     .choices = WORDS("off", "log", "diff", "returns", "detrend", "ranks")},
    {"missing", "RULE", "drop incomplete rows, or correlate each pair on its own",
     GROUP_SOURCE, LOADING(READ_MISSING, 1, 1), .choices = WORDS("listwise", "pairwise")},
    {"directed", "[on|off]", "keep the directions of an acyclic network",
     GROUP_SOURCE, LOADING(READ_DIRECTED, 0, 1), .choices = WORDS("off", "on")},
    {"reference", "FILE|off", "score against a known network, matching nodes by name",
     GROUP_SOURCE, SETTING(run_reference), .takes = TAKES_SOURCE},

    {"samples", "T|off", "draw T observations from a model; a matrix's sample size",
     GROUP_MODEL, NUMBER(FIELD_WHOLE, samples, 3, 1e9), .choices = WORDS("off")},
    {"dynamics", "NAME", "how the samples are drawn",
     GROUP_MODEL, CHOICE(dynamics, DYNAMICS_NAMES)},
    {"memory", "PHI", "lag-1 autocorrelation of the ar dynamics",
     GROUP_MODEL, NUMBER(FIELD_OPEN, memory, -1, 1)},
    {"hide", "NODE...", "leave nodes unobserved",
     GROUP_MODEL, CHANGE(run_hide, 1, ANY), .takes = TAKES_NODES},
    {"unhide", "[NODE]...", "observe these nodes again, or all",
     GROUP_MODEL, CHANGE(run_unhide, 0, ANY), .takes = TAKES_NODES},

    {"measure", "NAME", "the measure of dependence",
     GROUP_INFERENCE, CHOICE(estimate.measure, MEASURE_NAMES)},
    {"rate", "HZ", "samples a second",
     GROUP_INFERENCE, NUMBER(FIELD_OPEN, estimate.rate, 0, HUGE_VAL)},
    {"band", "LOW HIGH|auto", "frequencies for coherence and phase, in Hz",
     GROUP_INFERENCE, CHANGE(run_setting, 1, 2), .is_setting = true, .choices = WORDS("auto"),
     FIELD(FIELD_RANGE, AT(estimate.band), 0, HUGE_VAL)},
    {"segment", "SAMPLES|auto", "length of the segments of Welch's spectra",
     GROUP_INFERENCE, NUMBER(FIELD_WHOLE, estimate.segment, 4, 1e9), .choices = WORDS("auto")},
    {"shrink", "S|auto|off", "shrink the matrix towards the identity before inverting",
     GROUP_INFERENCE, NUMBER(FIELD_CLOSED, estimate.shrink, 0, 1), .choices = WORDS("auto", "off")},
    {"estimator", "NAME", "plain inversion, or the graphical lasso chosen by EBIC",
     GROUP_INFERENCE, CHOICE(estimate.estimator, ESTIMATOR_NAMES)},
    {"rows", "KIND", "whether the rows are independent or a time series",
     GROUP_INFERENCE, CHOICE(rows, ROWS_NAMES)},
    {"test", "NAME", "the test of a partial value",
     GROUP_INFERENCE, CHOICE(test, TEST_NAMES)},
    {"resamples", "N", "surrogates or bootstrap resamples",
     GROUP_INFERENCE, NUMBER(FIELD_WHOLE, resamples, 10, 1e6)},
    {"alpha", "LEVEL", "the significance level",
     GROUP_INFERENCE, NUMBER(FIELD_OPEN, level.alpha, 0, 1)},
    {"correction", "NAME", "the correction for testing many pairs",
     GROUP_INFERENCE, CHOICE(level.correction, CORRECTION_NAMES)},
    {"direct-min", "X|auto", "without a test, the least partial value of a direct link",
     GROUP_INFERENCE, NUMBER(FIELD_CLOSED, level.direct_min, 0, 1), .choices = WORDS("auto")},

    {"strength", "RADIUS", "scale all weights to this spectral radius",
     GROUP_MODEL, CHANGE(run_strength, 1, 1)},
    {"weight", "A B W", "set a link's weight, which is its partial correlation",
     GROUP_MODEL, CHANGE(run_weight, 3, 3), .takes = TAKES_NODES},
    {"nudge", "A B STEPS", "change a weight by steps of 0.01, stopping at its limit",
     GROUP_MODEL, CHANGE(run_nudge, 3, 3), .takes = TAKES_NODES},
    {"cut", "A B", "remove a link",
     GROUP_MODEL, CHANGE(run_cut, 2, 2), .takes = TAKES_NODES},
    {"order", "K|exact", "end the Taylor series at this order",
     GROUP_MODEL, NUMBER(FIELD_WHOLE, order, 1, MAX_ORDER), .choices = WORDS("exact")},
    {"undo", "", "take back the last change",
     GROUP_MODEL, CHANGE(run_undo, 0, 0)},
    {"redo", "", "make it again",
     GROUP_MODEL, CHANGE(run_redo, 0, 0)},

    {"rank", "HOW", "rank pairs by magnitude, or keep positive values only",
     GROUP_THRESHOLD, CHOICE(rank, WORDS("magnitude", "positive"))},
    {"threshold", "X", "keep the pairs whose value is at least X",
     GROUP_THRESHOLD, RULE(RULE_THRESHOLD, HUGE_VAL)},
    {"top", "D", "keep the D strongest pairs",
     GROUP_THRESHOLD, RULE(RULE_TOP, HUGE_VAL)},
    {"density", "P", "keep this share of all pairs",
     GROUP_THRESHOLD, RULE(RULE_DENSITY, 1)},
    {"best", "", "follow the threshold with the fewest wrongly classed pairs",
     GROUP_THRESHOLD, CHANGE(run_best, 0, 0)},
    {"rule", "NAME", "restate the threshold; match follows the direct link count",
     GROUP_THRESHOLD, CHANGE(run_rule, 1, 1),
     .choices = WORDS("match", "threshold", "top", "density", "next")},

    {"null", "MODEL", "the random graphs to compare with",
     GROUP_SMALL_WORLD, CHOICE(null_model, WORDS("er", "rewire", "pipeline"))},
    {"nulls", "N", "how many of them; 0 turns them off",
     GROUP_SMALL_WORLD, NUMBER(FIELD_WHOLE, nulls, 0, 1e6)},
    {"runs", "N", "realisations in an ensemble",
     GROUP_SMALL_WORLD, NUMBER(FIELD_WHOLE, runs, 1, 1e6)},

    {"step", "WHAT STEPS", "move a setting up or down, as the keys do",
     GROUP_GENERAL, CHANGE(run_step, 2, 2),
     .choices = WORDS("threshold", "strength", "order", "samples", "seed", "band", "band-width")},
    {"format", "NAME", "the format of reports",
     GROUP_GENERAL, ACTION(run_format, 1, 1), .is_setting = true, .choices = FORMAT_NAMES},
    {"threads", "N|auto", "threads to compute on; auto is one a core, at most 8",
     GROUP_GENERAL, ACTION(run_threads, 1, 1), .is_setting = true, .choices = WORDS("auto")},
    {"select", "A B", "choose the pair that panes and SVG plots show",
     GROUP_GENERAL, ACTION(run_select, 2, 2), .takes = TAKES_NODES},
    {"show", "PANE...", "bring panes into view",
     GROUP_GENERAL, ACTION(run_show, 1, PANE_COUNT), .choices = PANE_NAMES},
    {"save", "FILE", "write the scene, with its data, as a .lens workspace",
     GROUP_GENERAL, ACTION(run_save, 1, 1), .takes = TAKES_FILE},
    {"help", "[COMMAND]", "list the commands, or explain one",
     GROUP_GENERAL, ACTION(run_help, 0, 1)},

    {"summary", "", "the threshold, link classes, small-world metrics and methods",
     GROUP_REPORT, ACTION(report_summary, 0, 0)},
    {"links", "", "the pairs that are direct or kept, strongest first",
     GROUP_REPORT, ACTION(report_links, 0, 0)},
    {"pairs", "", "all pairs",
     GROUP_REPORT, ACTION(report_pairs, 0, 0)},
    {"orders", "A B [K]", "a pair's Taylor orders 1 to K (20)",
     GROUP_REPORT, ACTION(report_orders, 2, 3), .takes = TAKES_NODES},
    {"sizes", "[K]", "the size of each order (to 10) on direct and on other pairs",
     GROUP_REPORT, ACTION(report_sizes, 0, 1)},
    {"paths", "A B [N]", "a pair's N strongest paths (20) and the remainder",
     GROUP_REPORT, ACTION(report_paths, 2, 3), .takes = TAKES_NODES},
    {"given", "A B [NODE]...", "a pair's partial value given only these nodes",
     GROUP_REPORT, ACTION(report_given, 2, ANY), .takes = TAKES_NODES},
    {"explain", "A B [N]", "the N nodes (10) that each account for most of a pair's value",
     GROUP_REPORT, ACTION(report_explain, 2, 3), .takes = TAKES_NODES},
    {"sweep", "[STEPS [DENSITY]]", "errors and small-world metrics over a range of thresholds",
     GROUP_REPORT, ACTION(report_sweep, 0, 2)},
    {"ensemble", "", "the small-world verdict over successive seeds",
     GROUP_REPORT, ACTION(report_ensemble, 0, 0)},
    {"simulate", "", "the observations, a column a node",
     GROUP_REPORT, ACTION(report_simulate, 0, 0)},
    {"export", "WHAT FILE", "write a graph, a matrix, or a pane as SVG",
     GROUP_REPORT, ACTION(report_export, 2, 2), .takes = TAKES_FILE,
     .choices = WORDS("truth", "partial", "bivariate", "correlation-matrix", "partial-matrix",
     "histogram", "orders", "small-world", "network", "matrix", "sweep", "ensemble", "data")},
    {"paper", "", "recompute the paper's results beside its claims",
     GROUP_REPORT, ACTION(report_paper, 0, 0)},

    {"title", "TEXT", "name a lesson", PROSE(1)},
    {"say", "TEXT", "a paragraph, with {figures} from the scene", PROSE(1)},
    {"ask", "TEXT", "ask for a prediction, and end the step", PROSE(1)},
    {"pause", "", "end the step", PROSE(0)},
    {0}};
/* clang-format on */

const Command *command_find(const char *name)
{
    for (const Command *command = COMMANDS; command->name; command++)
        if (command->name[0] == name[0] && strcmp(command->name, name) == 0)
            return command;
    return NULL;
}
