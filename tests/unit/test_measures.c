/* The four measures and their analytic tests against NumPy, SciPy and pandas. */
#include "linklens/base/matrix.h"
#include "linklens/base/random.h"
#include "linklens/infer/fourier.h"
#include "linklens/infer/spectra.h"
#include "support/analysis.h"

enum { NODES = 4, PAIRS = 6 };

static void assert_measure(Analysis *analysis, const char *name)
{
    analysis_run(analysis);
    const Estimate *estimate = &analysis->estimate;
    assert_pairs_equal_fixture(estimate->bivariate, NODES, SCIPY_FIXTURE, name, "", 1e-11);
    assert_pairs_equal_fixture(estimate->partial, NODES, SCIPY_FIXTURE, name, "_partial", 1e-11);
    assert_near(estimate->bivariate[NODES + 1], 1, 0);
    assert_near(estimate->partial[NODES + 1], 0, 0);
    if (!estimate->complex_bivariate)
        return;
    double imaginary[PAIRS];
    fixture_read(SCIPY_FIXTURE, name, "_imaginary", PAIRS, imaginary);
    assert_near(cimag(estimate->complex_bivariate[1]), imaginary[0], 1e-11);
    assert_near(cimag(estimate->complex_bivariate[NODES]), -imaginary[0], 1e-11);
}

static void assert_p_values(const Analysis *analysis, const char *name, const char *suffix)
{
    double expected[PAIRS];
    fixture_read(SCIPY_FIXTURE, name, suffix, PAIRS, expected);
    for (uint32_t a = 0; a < NODES; a++)
        for (uint32_t b = a + 1; b < NODES; b++)
            assert_near(analysis_p(analysis, b, a) / expected[pair_index(NODES, a, b)], 1, 1e-8);
}

TEST(fourier_equals_its_definition_at_every_length)
{
    enum { LONGEST = 110 };
    Task task = {0};
    Random random = random_seeded(1, STREAM_NOISE, 0);
    for (size_t n = 1; n <= LONGEST; n++) {
        double series[LONGEST], data[LONGEST];
        for (size_t t = 0; t < n; t++)
            series[t] = data[t] = 2 * random_uniform(&random) - 1;
        Fourier *fourier = fourier_create(&task, n);
        assert_done(&task, fourier);
        fourier_forward(fourier, data);
        for (size_t at = 0; at < n; at++) {
            const size_t bin = (at + 1) / 2;
            double complex sum = 0;
            for (size_t t = 0; t < n; t++)
                sum += series[t] * cexp(-2 * M_PI * I * (double)(bin * t) / (double)n);
            assert_near(data[at], at && at % 2 == 0 ? cimag(sum) : creal(sum), 1e-11);
        }
        fourier_backward(fourier, data);
        for (size_t t = 0; t < n; t++)
            assert_near(data[t] / (double)n, series[t], 1e-13);
        fourier_destroy(fourier);
    }
}

TEST(correlation_and_its_t_tests)
{
    Analysis *analysis = analysis_of_series();
    assert_measure(analysis, "correlation");
    assert_int_equal(analysis->decision.rows, ROWS_SERIES);
    assert_true(analysis_noted(analysis, "count as a time series"));
    assert_p_values(analysis, "p_series", "");
    analysis->test.rows = ROWS_INDEPENDENT;
    analysis_run(analysis);
    assert_p_values(analysis, "p_independent", "");
    assert_near(
        significance_given_p(analysis->significance, 0, 3, analysis->estimate.bivariate[3], 0),
        fixture_number(SCIPY_FIXTURE, "p_given_nothing", ""), 1e-10);
    analysis_destroy(analysis);
}

TEST(pairwise_correlation)
{
    Analysis *analysis = analysis_of_series();
    analysis->observations.incomplete = true;
    for (size_t column = 0; column < NODES; column++)
        for (size_t t = column + 2; t < analysis->observations.rows; t += column + 3)
            analysis_column(analysis, column)[t] = NAN;
    assert_measure(analysis, "pairwise");
    assert_near(analysis->estimate.samples, fixture_number(SCIPY_FIXTURE, "pairwise_samples", ""),
                1e-9);
    analysis->test.test = TEST_BOOTSTRAP;
    assert_refused(analysis->task, analysis_try(analysis), "--missing listwise");
    for (size_t t = 0; t < analysis->observations.rows; t++)
        analysis_column(analysis, 1)[t] = isnan(analysis_column(analysis, 0)[t]) ? (double)t : 1;
    assert_refused(analysis->task, analysis_try(analysis),
                   "2 is constant on the rows that it shares with 1");
    for (size_t t = 2; t < analysis->observations.rows; t++)
        analysis_column(analysis, 0)[t] = NAN;
    assert_refused(analysis->task, analysis_try(analysis), "1 and 2 share only 2");
    analysis_destroy(analysis);
}

TEST(coherence_and_its_test)
{
    static const struct {
        const char *name;
        double segment, rate, low, high;
    } CASES[] = {{"coherence", NAN, 1, NAN, NAN},
                 {"coherence_band", 34, 68, 8, 12},
                 {"coherence_whole", 20, 1, 0, 0.5},
                 {"coherence_odd", 25, 1, 0.1, 0.5}};
    Analysis *analysis = analysis_of_series();
    for (size_t at = 0; at < COUNT_OF(CASES); at++) {
        analysis->options = (EstimateOptions){MEASURE_COHERENCE,
                                              ESTIMATOR_INVERSE,
                                              NAN,
                                              CASES[at].rate,
                                              {CASES[at].low, CASES[at].high},
                                              CASES[at].segment};
        assert_measure(analysis, CASES[at].name);
        assert_p_values(analysis, CASES[at].name, "_p");
    }
    analysis_destroy(analysis);
}

TEST(spectra_of_a_pair)
{
    enum { BINS = 15 };
    Analysis *analysis = analysis_of_series();
    analysis->options.rate = 8;
    Spectra *spectra = spectra_create(analysis->task, &analysis->observations, &analysis->options);
    assert_done(analysis->task, spectra);
    assert_int_equal(spectra_bins(spectra), BINS);
    SpectrumBin bins[BINS];
    double coherence[BINS], power[BINS], partial[BINS];
    fixture_read(SCIPY_FIXTURE, "spectrum_coherence", "", BINS, coherence);
    fixture_read(SCIPY_FIXTURE, "spectrum_power", "", BINS, power);
    fixture_read(SCIPY_FIXTURE, "spectrum_partial", "", BINS, partial);
    assert_done(analysis->task, spectra_of_pair(analysis->task, spectra, 2, 0, bins));
    for (size_t bin = 0; bin < BINS; bin++) {
        assert_near(bins[bin].frequency, 0.25 * (double)(bin + 1), 1e-15);
        assert_near(bins[bin].coherence, coherence[bin], 1e-11);
        assert_near(bins[bin].power[0], power[bin], 1e-11);
        assert_near(bins[bin].partial, partial[bin], 1e-7);
    }
    spectra_destroy(spectra);
    analysis_destroy(analysis);
}

TEST(phase_and_recurrence)
{
    Analysis *analysis = analysis_of_series();
    analysis->options.measure = MEASURE_RECURRENCE;
    assert_measure(analysis, "recurrence");
    assert_false(analysis->decision.tested);
    assert_near(analysis->decision.critical, 0.3, 0);
    analysis->options.measure = MEASURE_PHASE;
    assert_measure(analysis, "phase");
    assert_true(analysis_noted(analysis, "200 surrogates with independently circularly shifted"));
    analysis->options.band[0] = 0.05;
    analysis->options.band[1] = 0.2;
    assert_measure(analysis, "phase_band");
    analysis_destroy(analysis);
}

TEST(unusable_series_are_refused)
{
    Analysis *analysis = analysis_of_series();
    EstimateOptions *options = &analysis->options;
    Task *task = analysis->task;
    options->measure = MEASURE_COHERENCE;
    options->segment = 256;
    assert_refused(task, analysis_try(analysis), "too few segments for coherence: 401 rows hold 2");
    options->segment = 1e30;
    assert_refused(task, analysis_try(analysis), "a --segment of at most 200");
    options->segment = 200;
    options->band[0] = options->band[1] = 0.1;
    assert_refused(task, analysis_try(analysis), "too few segments for partial coherence");
    options->segment = 16;
    assert_refused(task, analysis_try(analysis), "holds no frequency bin");
    for (options->measure = MEASURE_COHERENCE; options->measure <= MEASURE_PHASE;
         options->measure++) {
        options->band[1] = 0.6;
        assert_refused(task, analysis_try(analysis), "beyond the Nyquist frequency, 0.5 Hz");
        options->band[1] = 0.3;
        options->estimator = ESTIMATOR_GLASSO;
        assert_refused(task, analysis_try(analysis), "needs a real matrix");
        options->estimator = ESTIMATOR_INVERSE;
    }
    analysis->test.test = TEST_ANALYTIC;
    assert_refused(task, analysis_try(analysis), "recurrence has no analytic test");
    analysis->observations.rows = 31;
    assert_refused(task, analysis_try(analysis), "at least 32 rows");
    analysis->observations.gaps = 2;
    assert_refused(task, analysis_try(analysis), "without gaps, and 2 rows were dropped");
    analysis_destroy(analysis);
}

TEST(a_bare_matrix_has_no_series)
{
    Analysis *analysis = analysis_of_matrix(3, NAN);
    analysis->options.measure = MEASURE_PHASE;
    assert_refused(analysis->task, analysis_try(analysis), "--measure phase needs time series");
    analysis->options.measure = MEASURE_CORRELATION;
    analysis->test.test = TEST_SURROGATE;
    assert_refused(analysis->task, analysis_try(analysis), "--test surrogate needs observations");
    analysis->options.estimator = ESTIMATOR_GLASSO;
    assert_refused(analysis->task, analysis_try(analysis), "needs the sample size");
    analysis_destroy(analysis);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fourier_equals_its_definition_at_every_length),
        cmocka_unit_test(correlation_and_its_t_tests),
        cmocka_unit_test(pairwise_correlation),
        cmocka_unit_test(coherence_and_its_test),
        cmocka_unit_test(spectra_of_a_pair),
        cmocka_unit_test(phase_and_recurrence),
        cmocka_unit_test(unusable_series_are_refused),
        cmocka_unit_test(a_bare_matrix_has_no_series),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
