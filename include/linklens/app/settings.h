/* The scene's plain settings. The command table names, parses and prints them. */
#ifndef LINKLENS_APP_SETTINGS_H
#define LINKLENS_APP_SETTINGS_H

#include "linklens/infer/dynamics.h"
#include "linklens/infer/significance.h"

typedef enum {
    RULE_MATCH, /* as many pairs as the direct network has links */
    RULE_THRESHOLD,
    RULE_TOP,
    RULE_DENSITY,
    RULE_BEST
} Rule;

typedef enum { RANK_MAGNITUDE, RANK_POSITIVE } Rank;
typedef enum { NULL_ER, NULL_REWIRE, NULL_PIPELINE } NullModel;

/* Numbers are all doubles, so that one parser serves them. NAN is "auto", "off" or "exact". */
typedef struct {
    double seed;
    double samples;
    Dynamics dynamics;
    double memory;
    EstimateOptions estimate;
    Rows rows;
    Test test;
    double resamples;
    Level level;
    double order;
    Rank rank;
    Rule rule;
    double rule_value;
    NullModel null_model;
    double nulls;
    double runs;
} Settings;

extern const Settings DEFAULT_SETTINGS;

#endif
