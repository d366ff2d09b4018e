/* Lanczos's recurrence from a fixed start. Only the extreme eigenvalues are wanted, and those
 * survive the loss of orthogonality (Paige 1980), so no basis is kept.
 *
 * An estimate can rest for many steps on the second eigenvalue, so standing still proves nothing.
 * But with p_k the recurrence's polynomials, an eigenvector beyond x can make up at most
 * 1 / sum of p_k(x)^2 of the start (Christoffel's bound). It ends once that is less than the start
 * must hold: 1 / N if no weight is negative, by Perron's theorem, and otherwise so small a share
 * that a random start would almost never have less. */
#include "linklens/model/spectrum.h"

#include "linklens/base/memory.h"
#include "linklens/base/random.h"

#include <cblas.h>
#include <math.h>

enum { FIRST_CHECK = 8, ROOT_STEPS = 200 };
static const double QUICK_ERROR = 9e-5, PRECISE_ERROR = 1e-13, UNLUCKY_SHARE = 1e-7;

/* The tridiagonal matrix so far. beside[k] joins rows k - 1 and k, up to k = size. */
typedef struct {
    double *diagonal, *beside;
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
            const double shift = x - side * matrix->diagonal[k],
                         square = matrix->beside[k] * matrix->beside[k];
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

/* The polynomials of side x T at a point just past its largest eigenvalue. They stay positive for
 * as long as that is so. */
typedef struct {
    double side, point, before, now, squares;
    size_t steps;
} Probe;

static Probe probe_past(double side, double estimate)
{
    return (Probe){side, estimate + QUICK_ERROR * fmin(1, estimate), 0, 1, 1, 0};
}

static bool is_overtaken(const Probe *probe)
{
    return !(probe->now > 0);
}

static bool rules_out_more(Probe *probe, const Tridiagonal *matrix, double share)
{
    for (size_t k = probe->steps;
         k < matrix->size && !is_overtaken(probe) && probe->squares * share < 1;
         k = ++probe->steps) {
        const double shift = probe->point - probe->side * matrix->diagonal[k];
        const double next =
            (shift * probe->now - matrix->beside[k] * probe->before) / matrix->beside[k + 1];
        probe->before = probe->now;
        probe->now = next;
        probe->squares += next > 0 ? next * next : 0;
    }
    return probe->squares * share >= 1;
}

typedef struct {
    const Operator *weights;
    bool precise, signed_weights;
    double *before, *now, *next;
    Tridiagonal matrix;
    Probe probes[2]; /* above and below */
} Lanczos;

static bool has_negative(const Operator *weights)
{
    for (uint32_t node = 0; node < weights->size; node++) {
        const OperatorRow row = operator_row(weights, node);
        const double *end = row.values + row.count;
        for (const double *value = row.values; value < end; value++)
            if (*value < 0)
                return true;
    }
    return false;
}

static void draw_start(const Lanczos *lanczos)
{
    const int size = (int)lanczos->weights->size;
    Random random = random_seeded(0, STREAM_START, 0);
    for (int i = 0; i < size; i++)
        lanczos->now[i] = lanczos->signed_weights ? random_uniform(&random) - 0.4 : 1;
    cblas_dscal(size, 1 / sqrt(cblas_ddot(size, lanczos->now, 1, lanczos->now, 1)), lanczos->now,
                1);
}

/* False once the start's whole space has been explored. */
static bool take_step(Lanczos *lanczos)
{
    const int size = (int)lanczos->weights->size;
    Tridiagonal *matrix = &lanczos->matrix;
    double *before = lanczos->before, *now = lanczos->now, *next = lanczos->next;
    const double beside = matrix->beside[matrix->size];
    operator_apply(lanczos->weights, now, next);
    cblas_daxpy(size, -beside, before, 1, next, 1);
    const double diagonal = cblas_ddot(size, now, 1, next, 1);
    cblas_daxpy(size, -diagonal, now, 1, next, 1);
    const double norm = sqrt(cblas_ddot(size, next, 1, next, 1));
    matrix->diagonal[matrix->size++] = diagonal;
    matrix->beside[matrix->size] = norm;
    matrix->bound = fmax(matrix->bound, fabs(diagonal) + beside + norm);
    if (!(norm > PRECISE_ERROR * matrix->bound))
        return false;
    cblas_dscal(size, 1 / norm, next, 1);
    lanczos->before = now;
    lanczos->now = next;
    lanczos->next = before;
    return true;
}

/* Estimates afresh, and says whether that changed nothing. */
static bool estimate(Lanczos *lanczos, Spectrum *spectrum)
{
    const Spectrum before = *spectrum;
    const double tolerance = lanczos->precise ? PRECISE_ERROR : QUICK_ERROR / 10;
    spectrum->radius = spectrum->largest = largest_root(&lanczos->matrix, 1, tolerance);
    if (lanczos->signed_weights)
        spectrum->radius = fmax(spectrum->largest, largest_root(&lanczos->matrix, -1, tolerance));
    lanczos->probes[0] = probe_past(1, lanczos->precise ? spectrum->largest : spectrum->radius);
    lanczos->probes[1] = probe_past(-1, spectrum->radius);
    return fmax(fabs(spectrum->radius - before.radius), fabs(spectrum->largest - before.largest)) <=
           PRECISE_ERROR * spectrum->radius;
}

static bool is_certain(Lanczos *lanczos)
{
    const double share = (lanczos->signed_weights ? UNLUCKY_SHARE : 1) / lanczos->weights->size;
    const bool above = rules_out_more(&lanczos->probes[0], &lanczos->matrix, share);
    const bool below =
        !lanczos->signed_weights || rules_out_more(&lanczos->probes[1], &lanczos->matrix, share);
    return above && below;
}

static bool iterate(Task *task, Lanczos *lanczos, size_t most, Spectrum *spectrum)
{
    const Tridiagonal *matrix = &lanczos->matrix;
    draw_start(lanczos);
    for (size_t check = lanczos->signed_weights ? 2 * FIRST_CHECK : FIRST_CHECK;
         take_step(lanczos) && matrix->size < most && task_alive(task);) {
        const bool stale = lanczos->precise || is_overtaken(&lanczos->probes[0]) ||
                           (lanczos->signed_weights && is_overtaken(&lanczos->probes[1]));
        bool settled = !lanczos->precise;
        if (stale && matrix->size >= check) {
            settled |= estimate(lanczos, spectrum);
            check = matrix->size + matrix->size / 3 + 2;
        }
        if (is_certain(lanczos) && settled)
            break;
    }
    estimate(lanczos, spectrum);
    return task_alive(task);
}

bool spectrum_of_operator(Task *task, const Operator *weights, Precision precision,
                          Spectrum *spectrum)
{
    const size_t size = weights->size, most = 2 * size + 50;
    double *memory = memory_zeroed(task, 3 * size + 2 * most + 1, sizeof(double));
    *spectrum = (Spectrum){0, 0};
    if (!memory)
        return false;
    Lanczos lanczos = {.weights = weights,
                       .precise = precision == SPECTRUM_PRECISE,
                       .signed_weights = has_negative(weights),
                       .before = memory,
                       .now = memory + size,
                       .next = memory + 2 * size,
                       .matrix = {memory + 3 * size, memory + 3 * size + most, 0, 0}};
    const bool ok = iterate(task, &lanczos, most, spectrum);
    free(memory);
    return ok;
}

bool spectrum_of_network(Task *task, const Network *network, Precision precision,
                         Spectrum *spectrum)
{
    Operator weights;
    if (!operator_from_network(task, network, true, &weights))
        return false;
    const bool ok = spectrum_of_operator(task, &weights, precision, spectrum);
    operator_free(&weights);
    return ok;
}
