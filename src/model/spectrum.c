/* Lanczos's recurrence from a fixed random start. Only the extreme eigenvalues are wanted, and
 * those survive the loss of orthogonality (Paige 1980), so no basis is kept. */
#include "linklens/model/spectrum.h"

#include "linklens/base/memory.h"
#include "linklens/base/random.h"

#include <cblas.h>
#include <math.h>

enum { FIRST_CHECK = 8, ROOT_STEPS = 200 };

/* The tridiagonal matrix so far: its diagonal, and the squares of the entries beside it. */
typedef struct {
    double *diagonal, *beside_squared;
    size_t size;
    double bound; /* on the magnitude of its eigenvalues, by Gershgorin's discs */
} Tridiagonal;

/* The largest eigenvalue of side x T, by Laguerre's method on the characteristic polynomial. With
 * real roots only, it descends on the largest from any point above. */
static double largest_root(const Tridiagonal *matrix, double side, double tolerance)
{
    const double degree = (double)matrix->size;
    double x = matrix->bound * 1.001;
    for (int step = 0; step < ROOT_STEPS; step++) {
        double now[3] = {1, 0, 0}, before[3] = {0, 0, 0}; /* p, p' and p'' */
        for (size_t k = 0; k < matrix->size; k++) {
            const double shift = x - side * matrix->diagonal[k], square = matrix->beside_squared[k];
            const double next[3] = {shift * now[0] - square * before[0],
                                    shift * now[1] - square * before[1] + now[0],
                                    shift * now[2] - square * before[2] + 2 * now[1]};
            const double rescale = k % 8 == 7 && next[1] > 0 ? 1 / next[1] : 1;
            for (int i = 0; i < 3; i++) {
                before[i] = now[i] * rescale;
                now[i] = next[i] * rescale;
            }
        }
        if (!(now[0] > 0))
            break;
        const double slope = now[1] / now[0], bend = slope * slope - now[2] / now[0];
        const double move =
            degree / (slope + sqrt(fmax(0, (degree - 1) * (degree * bend - slope * slope))));
        x -= move > 0 ? move : 0;
        if (!(move > 0.01 * tolerance * matrix->bound))
            break;
    }
    return x;
}

static bool settled(const Tridiagonal *matrix, double tolerance, Spectrum *spectrum)
{
    const Spectrum before = *spectrum;
    spectrum->largest = largest_root(matrix, 1, tolerance);
    spectrum->radius = fmax(spectrum->largest, largest_root(matrix, -1, tolerance));
    const double allowed = tolerance * spectrum->radius;
    return fabs(spectrum->radius - before.radius) <= allowed &&
           (tolerance > SPECTRUM_PRECISE || fabs(spectrum->largest - before.largest) <= allowed);
}

static void draw_start(int size, double *vector)
{
    Random random = random_seeded(0, STREAM_START, 0);
    for (int i = 0; i < size; i++)
        vector[i] = random_uniform(&random) - 0.4;
    cblas_dscal(size, 1 / sqrt(cblas_ddot(size, vector, 1, vector, 1)), vector, 1);
}

static bool iterate(Task *task, const Operator *weights, double tolerance, size_t most,
                    double *memory, Spectrum *spectrum)
{
    const int size = (int)weights->size;
    double *before = memory, *now = before + size, *next = now + size;
    Tridiagonal matrix = {.diagonal = next + size, .beside_squared = next + size + most};
    double beside = 0;
    draw_start(size, now);
    for (size_t check = FIRST_CHECK;;) {
        operator_apply(weights, now, next);
        cblas_daxpy(size, -beside, before, 1, next, 1);
        const double diagonal = cblas_ddot(size, now, 1, next, 1);
        cblas_daxpy(size, -diagonal, now, 1, next, 1);
        const double norm = sqrt(cblas_ddot(size, next, 1, next, 1));
        matrix.diagonal[matrix.size] = diagonal;
        matrix.beside_squared[matrix.size++] = beside * beside;
        matrix.bound = fmax(matrix.bound, fabs(diagonal) + beside + norm);
        const bool exhausted = !(norm > 1e-13 * matrix.bound) || matrix.size == most;
        if (exhausted || matrix.size == check) {
            if (settled(&matrix, tolerance, spectrum) || exhausted)
                return true;
            if (!task_alive(task))
                return false;
            check += check / 4 + 2;
        }
        beside = norm;
        cblas_dscal(size, 1 / norm, next, 1);
        double *spare = before;
        before = now;
        now = next;
        next = spare;
    }
}

bool spectrum_of_operator(Task *task, const Operator *weights, double tolerance, Spectrum *spectrum)
{
    const size_t most = 2 * (size_t)weights->size + 50;
    double *memory = memory_zeroed(task, 3 * (size_t)weights->size + 2 * most, sizeof(double));
    *spectrum = (Spectrum){NAN, NAN};
    const bool ok = memory && iterate(task, weights, tolerance, most, memory, spectrum);
    free(memory);
    return ok;
}

bool spectrum_of_network(Task *task, const Network *network, double tolerance, Spectrum *spectrum)
{
    Operator weights;
    if (!operator_from_network(task, network, true, &weights))
        return false;
    const bool ok = spectrum_of_operator(task, &weights, tolerance, spectrum);
    operator_free(&weights);
    return ok;
}
