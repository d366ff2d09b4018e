/* Observations taken through an estimate and its test, and the reference values to compare with. */
#ifndef LINKLENS_TESTS_ANALYSIS_H
#define LINKLENS_TESTS_ANALYSIS_H

#include "linklens/infer/dynamics.h"
#include "linklens/infer/significance.h"
#include "support/check.h"

#define SCIPY_FIXTURE "tests/fixtures/inference_scipy.txt"
#define R_FIXTURE "tests/fixtures/inference_r.txt"

typedef struct {
    Task *task;
    Names names;
    Network network;           /* if simulated */
    Observations observations; /* or else */
    double *matrix;            /* with `samples` */
    double samples;
    EstimateOptions options;
    TestOptions test;
    Level level;
    Estimate estimate;
    Significance *significance;
    Decision decision;
    Notes notes;
} Analysis;

/* These start with the program's default settings. A table or a matrix is all zeros but for the
 * matrix's diagonal. */
Analysis *analysis_of_table(size_t rows, uint32_t columns);
Analysis *analysis_of_matrix(uint32_t nodes, double samples);
Analysis *analysis_of_model(const char *generator, Dynamics dynamics, size_t samples,
                            uint64_t seed);
Analysis *analysis_of_series(void); /* SciPy's fixture: 401 rows of 4 columns */
void analysis_destroy(Analysis *analysis);

/* Estimates, tests and decides afresh. analysis_run fails the test where this returns false. */
bool analysis_try(Analysis *analysis);
void analysis_run(Analysis *analysis);

double *analysis_column(const Analysis *analysis, size_t column);
void analysis_set_pair(const Analysis *analysis, size_t a, size_t b, double correlation);
double analysis_p(const Analysis *analysis, uint32_t a, uint32_t b);
bool analysis_noted(const Analysis *analysis, const char *part);

/* Reads the line `name` + `suffix`, which must hold exactly `count` numbers. */
void fixture_read(const char *path, const char *name, const char *suffix, size_t count,
                  double *values);
double fixture_number(const char *path, const char *name, const char *suffix);

/* Both triangles of a whole matrix equal that line's pairs. */
void assert_pairs_equal_fixture(const double *matrix, size_t n, const char *path, const char *name,
                                const char *suffix, double tolerance);

#endif
