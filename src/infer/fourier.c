/* GSL takes time in proportion to a length's prime factors. Lengths with large ones become a
 * convolution of a quick length, by jk = (j^2 + k^2 - (k - j)^2) / 2 (Bluestein 1970). */
#include "linklens/infer/fourier.h"

#include "linklens/base/memory.h"
#include "linklens/infer/gsl_guard.h"

#include <complex.h>
#include <gsl/gsl_fft_complex.h>
#include <gsl/gsl_fft_halfcomplex.h>
#include <gsl/gsl_fft_real.h>
#include <math.h>
#include <string.h>

enum { LARGEST_DIRECT_FACTOR = 13 };

struct Fourier {
    size_t length;
    gsl_fft_real_wavetable *forward_table;
    gsl_fft_halfcomplex_wavetable *backward_table;
    gsl_fft_real_workspace *real_space;

    size_t padded;          /* the convolution's length, or 0 for a direct transform */
    double complex *chirp;  /* exp(-i pi k^2 / length) */
    double complex *kernel; /* the transform of its conjugate, over `padded` */
    double complex *signal;
    gsl_fft_complex_wavetable *complex_table;
    gsl_fft_complex_workspace *complex_space;
};

static bool factors_within(size_t length, size_t largest)
{
    for (size_t factor = 2; factor <= largest; factor++)
        while (length % factor == 0)
            length /= factor;
    return length == 1;
}

size_t fourier_quick_length(size_t least)
{
    while (!factors_within(least, 5))
        least++;
    return least;
}

/* The * operator would check every product for infinities. */
static double complex times(double complex a, double complex b)
{
    const double real = creal(a) * creal(b) - cimag(a) * cimag(b);
    const double imaginary = creal(a) * cimag(b) + cimag(a) * creal(b);
    return real + imaginary * I;
}

static void transform_padded(Fourier *fourier, double complex *data, gsl_fft_direction direction)
{
    gsl_fft_complex_transform((double *)data, 1, fourier->padded, fourier->complex_table,
                              fourier->complex_space, direction);
}

static bool prepare_direct(Fourier *fourier)
{
    fourier->forward_table = gsl_fft_real_wavetable_alloc(fourier->length);
    fourier->backward_table = gsl_fft_halfcomplex_wavetable_alloc(fourier->length);
    fourier->real_space = gsl_fft_real_workspace_alloc(fourier->length);
    return fourier->forward_table && fourier->backward_table && fourier->real_space;
}

/* Only bins up to n / 2 are wanted, so the kernel spans lags from 1 - n to n / 2. */
static bool prepare_convolution(Task *task, Fourier *fourier)
{
    const size_t n = fourier->length, padded = fourier_quick_length(n + n / 2);
    fourier->padded = padded;
    fourier->chirp = memory_zeroed(task, n, sizeof(double complex));
    fourier->kernel = memory_zeroed(task, padded, sizeof(double complex));
    fourier->signal = memory_zeroed(task, padded, sizeof(double complex));
    fourier->complex_table = gsl_fft_complex_wavetable_alloc(padded);
    fourier->complex_space = gsl_fft_complex_workspace_alloc(padded);
    if (!fourier->chirp || !fourier->kernel || !fourier->signal || !fourier->complex_table ||
        !fourier->complex_space)
        return false;
    for (size_t k = 0; k < n; k++) {
        fourier->chirp[k] = cexp(-M_PI * (double)(k * k % (2 * n)) / (double)n * I);
        const double complex tap = conj(fourier->chirp[k]) / (double)padded;
        fourier->kernel[k ? padded - k : 0] = tap;
        if (k <= n / 2)
            fourier->kernel[k] = tap;
    }
    transform_padded(fourier, fourier->kernel, gsl_fft_forward);
    return true;
}

Fourier *fourier_create(Task *task, size_t length)
{
    gsl_guard();
    Fourier *fourier = memory_zeroed(task, 1, sizeof *fourier);
    if (!fourier)
        return NULL;
    fourier->length = length;
    if (factors_within(length, LARGEST_DIRECT_FACTOR) ? prepare_direct(fourier)
                                                      : prepare_convolution(task, fourier))
        return fourier;
    task_report(task, FAILURE_SYSTEM, "out of memory for a transform of %zu samples", length);
    fourier_destroy(fourier);
    return NULL;
}

void fourier_destroy(Fourier *fourier)
{
    if (!fourier)
        return;
    gsl_fft_real_wavetable_free(fourier->forward_table);
    gsl_fft_halfcomplex_wavetable_free(fourier->backward_table);
    gsl_fft_real_workspace_free(fourier->real_space);
    gsl_fft_complex_wavetable_free(fourier->complex_table);
    gsl_fft_complex_workspace_free(fourier->complex_space);
    free(fourier->chirp);
    free(fourier->kernel);
    free(fourier->signal);
    free(fourier);
}

/* signal[k] becomes the sum over j < inputs of signal[j] exp(-2 pi i jk / n), for k < outputs.
 * Starting with a backward transform mirrors the kernel, which swaps the two ranges. */
static void convolve(Fourier *fourier, size_t inputs, size_t outputs)
{
    double complex *signal = fourier->signal;
    const bool mirrored = inputs < outputs;
    for (size_t j = 0; j < inputs; j++)
        signal[j] = times(signal[j], fourier->chirp[j]);
    memset(signal + inputs, 0, (fourier->padded - inputs) * sizeof *signal);
    transform_padded(fourier, signal, mirrored ? gsl_fft_backward : gsl_fft_forward);
    for (size_t k = 0; k < fourier->padded; k++)
        signal[k] = times(signal[k], fourier->kernel[k]);
    transform_padded(fourier, signal, mirrored ? gsl_fft_forward : gsl_fft_backward);
    for (size_t k = 0; k < outputs; k++)
        signal[k] = times(signal[k], fourier->chirp[k]);
}

void fourier_forward(Fourier *fourier, double *data)
{
    const size_t n = fourier->length;
    if (!fourier->padded) {
        gsl_fft_real_transform(data, 1, n, fourier->forward_table, fourier->real_space);
        return;
    }
    for (size_t t = 0; t < n; t++)
        fourier->signal[t] = data[t];
    convolve(fourier, n, n / 2 + 1);
    data[0] = creal(fourier->signal[0]);
    memcpy(data + 1, fourier->signal + 1, (n - 1) * sizeof *data);
}

void fourier_backward(Fourier *fourier, double *data)
{
    const size_t n = fourier->length;
    if (!fourier->padded) {
        gsl_fft_halfcomplex_backward(data, 1, n, fourier->backward_table, fourier->real_space);
        return;
    }
    fourier->signal[0] = data[0];
    fourier->signal[n / 2] = data[n - 1];
    for (size_t k = 1; 2 * k < n; k++)
        fourier->signal[k] = 2 * (data[2 * k - 1] - data[2 * k] * I);
    convolve(fourier, n / 2 + 1, n);
    for (size_t t = 0; t < n; t++)
        data[t] = creal(fourier->signal[t]);
}
