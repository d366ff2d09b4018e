/* The functions behind the command table, and what they share. */
#ifndef LINKLENS_APP_HANDLERS_H
#define LINKLENS_APP_HANDLERS_H

#include "linklens/app/command.h"
#include "linklens/app/commentary.h"
#include "linklens/app/history.h"
#include "linklens/io/records.h"

struct Session {
    History history;
    Results *results;
    Commentary *commentary; /* or NULL */
    bool loaded;            /* the source is no longer the one that it started with */
    /* What the running command asks of its commit. */
    int travel;        /* -1 to undo, 1 to redo */
    bool loading;      /* it replaces the source */
    bool needs_series; /* it chooses a measure, test or null that needs observations */
    EditList *saved;   /* the edits last loaded or saved */
    Format format;
    double threads;                 /* NAN: automatic */
    Edge selection;                 /* numbered as in the source */
    const Source *selection_source; /* only ever compared */
    Showing showing;
};

typedef bool Handler(const Call *call);

Handler run_setting, run_load, run_reset, run_loading_setting, run_seed, run_reference, run_save;
Handler run_weight, run_nudge, run_cut, run_strength, run_hide, run_unhide, run_undo, run_redo;
Handler run_threshold_rule, run_rule, run_best, run_step;
Handler run_format, run_threads, run_select, run_show, run_help;
Handler report_summary, report_links, report_pairs, report_orders, report_sizes, report_paths,
    report_given, report_explain, report_sweep, report_ensemble, report_simulate, report_export;

/* Steps of `step`, each beside the command that it repeats. */
bool step_threshold(const Call *call, double steps);
bool step_strength(const Call *call, double steps);

/* Runs another command on the same draft, checking its number of words. */
bool call_forward(const Call *call, const Command *command, const char *const *words, size_t count);

/* Records the draft's edits as safe on disk. */
void call_mark_saved(const Call *call);

/* The results, brought to the draft as it stands. */
Results *call_results(const Call *call);
const Overview *call_overview(const Call *call);

/* Word `index` as a node of the source, or as a visible node. */
bool call_source_node(const Call *call, size_t index, uint32_t *node);
bool call_node(const Call *call, const Overview *overview, size_t index, uint32_t *node);

/* The first two words as distinct nodes: visible ones or, with no overview, of the source. */
bool call_pair(const Call *call, const Overview *overview, Edge *pair);

/* Word `index` as a whole number in a range; *value stays if there is no such word. */
bool call_whole(const Call *call, size_t index, const char *name, double least, double most,
                double *value);

/* A report takes its stream from one of these, once its work is done. */
FILE *call_output(const Call *call);
Records *call_records(const Call *call, const Column *columns, size_t count);

/* The width of the widest name, for a text column. */
size_t names_width(const Names *names);

#endif
