#include "linklens/model/taylor.h"

#include "linklens/base/memory.h"
#include "linklens/base/pool.h"
#include "linklens/base/vector.h"

#include <cblas.h>
#include <string.h>

/* Columns `first` onwards of R^order: `size` rows of OPERATOR_BLOCK entries. */
typedef struct {
    size_t first, width, order;
    const double *power;
    double *sum; /* of the powers so far, from R^0 */
} Block;

typedef struct Walk Walk;

/* Runs through the powers of R a block of columns at a time, so that they stay in cache. */
struct Walk {
    Task *task;
    const System *system;
    size_t orders;
    void (*each_order)(const Walk *walk, const Block *block);
    void (*at_end)(const Walk *walk, const Block *block);
    double *memory;
    atomic_size_t done;
    const Graph *direct;
    OrderSize *sizes; /* for each block and order */
    double *values, *scale;
};

static bool is_complex(const System *system)
{
    return system->weights.size != system->weights.nodes;
}

Projection taylor_projection(const System *system, uint32_t a, uint32_t b)
{
    const double complex total = system_correlation(system, a, b);
    if (!is_complex(system) || total == 0)
        return (Projection){creal(total), 1};
    return (Projection){cabs(total), conj(total) / cabs(total)};
}

bool taylor_pair(Task *task, const System *system, uint32_t a, uint32_t b, size_t count,
                 double *terms)
{
    const size_t size = system->weights.size;
    double *vectors = memory_zeroed(task, 2 * size, sizeof *vectors);
    if (!vectors)
        return false;
    const double complex along =
        taylor_projection(system, a, b).along * system->scale[a] * system->scale[b];
    vectors[b] = 1;
    const unsigned mode = vector_flush_denormals();
    for (size_t k = 0; k < count && task_alive(task); k++) {
        double *power = vectors + (k + 1) % 2 * size;
        operator_apply(&system->weights, vectors + k % 2 * size, power);
        const double imaginary = is_complex(system) ? power[system->weights.nodes + a] : 0;
        const double term = power[a] * creal(along) - imaginary * cimag(along);
        terms[k] = isfinite(term) ? term : NAN;
    }
    vector_restore_denormals(mode);
    free(vectors);
    return task_alive(task);
}

static size_t block_count(const System *system)
{
    return ((size_t)system->weights.nodes + OPERATOR_BLOCK - 1) / OPERATOR_BLOCK;
}

static void walk_block(void *context, size_t item, unsigned lane)
{
    Walk *walk = context;
    const Operator *weights = &walk->system->weights;
    const size_t entries = (size_t)weights->size * OPERATOR_BLOCK;
    double *sum = walk->memory + 3 * entries * lane, *powers = sum + entries;
    Block block = {.first = item * OPERATOR_BLOCK, .width = OPERATOR_BLOCK, .sum = sum};
    if (block.first + block.width > weights->nodes)
        block.width = weights->nodes - block.first;
    memset(sum, 0, 2 * entries * sizeof *sum);
    for (size_t k = 0; k < block.width; k++)
        sum[(block.first + k) * OPERATOR_BLOCK + k] =
            powers[(block.first + k) * OPERATOR_BLOCK + k] = 1;
    const unsigned mode = vector_flush_denormals();
    for (block.order = 1; block.order <= walk->orders && task_alive(walk->task); block.order++) {
        double *power = powers + block.order % 2 * entries;
        operator_apply_block(weights, powers + (block.order + 1) % 2 * entries, power);
        block.power = power;
        walk->each_order(walk, &block);
    }
    if (walk->at_end)
        walk->at_end(walk, &block);
    vector_restore_denormals(mode);
    task_progress(walk->task, "summing orders",
                  (double)++walk->done / (double)block_count(walk->system));
}

static bool walk_powers(Walk *walk)
{
    const size_t entries = (size_t)walk->system->weights.size * OPERATOR_BLOCK;
    walk->memory =
        memory_aligned(walk->task, 3 * entries * pool_lanes(walk->task->pool), sizeof(double));
    if (walk->memory)
        pool_run(walk->task->pool, block_count(walk->system), walk_block, walk);
    free(walk->memory);
    return task_alive(walk->task);
}

/* Each pair once: rows before the column, and in a directed system those after it too. */
static size_t rows_to_visit(const System *system, const Block *block)
{
    return system->order ? system->weights.nodes : block->first + block->width;
}

static void add_sizes(const Walk *walk, const Block *block)
{
    const System *system = walk->system;
    const double *imaginary = block->power + (size_t)system->weights.nodes * OPERATOR_BLOCK;
    double sums[2] = {0, 0};
    for (uint32_t a = 0; a < rows_to_visit(system, block); a++) {
        for (size_t k = 0; k < block->width; k++) {
            const uint32_t b = (uint32_t)(block->first + k);
            if (a == b || (a > b && !system->order))
                continue;
            double term = block->power[(size_t)a * OPERATOR_BLOCK + k];
            if (is_complex(system))
                term = creal((term + I * imaginary[(size_t)a * OPERATOR_BLOCK + k]) *
                             taylor_projection(system, a, b).along);
            sums[graph_has(walk->direct, a, b)] += fabs(term) * system->scale[a] * system->scale[b];
        }
    }
    walk->sizes[block->first / OPERATOR_BLOCK * walk->orders + block->order - 1] =
        (OrderSize){.direct = sums[1], .indirect = sums[0]};
}

bool taylor_sizes(Task *task, const System *system, const Graph *direct, size_t count,
                  OrderSize *sizes)
{
    Walk walk = {
        .task = task, .system = system, .orders = count, .each_order = add_sizes, .direct = direct};
    walk.sizes = memory_zeroed(task, block_count(system) * count, sizeof *sizes);
    const bool ok = walk.sizes && walk_powers(&walk);
    for (size_t k = 0; ok && k < count; k++) {
        OrderSize size = {0};
        for (size_t block = 0; block < block_count(system); block++) {
            size.direct += walk.sizes[block * count + k].direct;
            size.indirect += walk.sizes[block * count + k].indirect;
        }
        sizes[k] = isfinite(size.direct + size.indirect) ? size : (OrderSize){NAN, NAN};
    }
    free(walk.sizes);
    return ok;
}

static void add_power(const Walk *walk, const Block *block)
{
    cblas_daxpy((int)walk->system->weights.size * OPERATOR_BLOCK, 1, block->power, 1, block->sum,
                1);
}

static void store_sum(const Walk *walk, const Block *block)
{
    const System *system = walk->system;
    const size_t nodes = system->weights.nodes;
    for (size_t a = 0; a < rows_to_visit(system, block); a++) {
        for (size_t k = 0; k < block->width; k++) {
            const size_t b = block->first + k;
            double value = block->sum[a * OPERATOR_BLOCK + k];
            if (is_complex(system))
                value = hypot(value, block->sum[(nodes + a) * OPERATOR_BLOCK + k]);
            if (a == b)
                walk->scale[a] = 1 / sqrt(value);
            if (system->order ? system->place[a] <= system->place[b] : a <= b)
                walk->values[a < b ? a * nodes + b : b * nodes + a] = value;
        }
    }
}

bool taylor_truncate(Task *task, const System *system, size_t order, double *values, double *scale)
{
    Walk walk = {.task = task,
                 .system = system,
                 .orders = order,
                 .each_order = add_power,
                 .at_end = store_sum};
    walk.values = values;
    walk.scale = scale;
    return walk_powers(&walk);
}
