#include "linklens/app/listing.h"

#include "linklens/base/matrix.h"
#include "linklens/base/memory.h"
#include "linklens/graph/bits.h"

#include <string.h>

typedef struct {
    Task *task;
    Listing *list;
    const Results *results;
    const Overview *overview;
} Gathering;

/* Single precision makes values that differ by rounding tie, and ties keep the order of nodes. */
static uint32_t ascending(double value)
{
    const float rounded = (float)value;
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}

static uint32_t sort_key(const Gathering *gathering, Edge pair)
{
    switch (gathering->list->query.sort) {
    case SORT_VALUE:
        return ~ascending(scores_strength(&gathering->overview->scores, pair.a, pair.b));
    case SORT_PARTIAL:
        return ~ascending(fabs(results_partial(gathering->results, pair.a, pair.b)));
    case SORT_CLASS:
        return ~(uint32_t)results_class(gathering->results, pair.a, pair.b);
    case SORT_P:
        return ascending(fabs(results_pair(gathering->results, pair.a, pair.b).evidence.p));
    default:
        return 0;
    }
}

static bool passes_filter(const Gathering *gathering, Edge pair)
{
    static const PairClass CLASSES[FILTER_COUNT] = {[FILTER_INDIRECT] = CLASS_INDIRECT,
                                                    [FILTER_MISSED] = CLASS_MISSED,
                                                    [FILTER_FOUND] = CLASS_FOUND,
                                                    [FILTER_UNRESOLVED] = CLASS_UNRESOLVED};
    const PairClass class = CLASSES[gathering->list->filter];
    return class == CLASS_NONE || results_class(gathering->results, pair.a, pair.b) == class;
}

static bool offer(const Gathering *gathering, Edge pair)
{
    Listing *list = gathering->list;
    const size_t index = pair_index(gathering->overview->nodes, pair.a, pair.b);
    if (bit_test(list->listed, index) || !(list->wanted[pair.a] || list->wanted[pair.b]) ||
        !passes_filter(gathering, pair))
        return true;
    if (list->count == list->capacity &&
        !memory_reserve(gathering->task, &list->rows, &list->capacity, list->count + 1,
                        sizeof *list->rows))
        return false;
    bit_set(list->listed, index);
    list->rows[list->count++] = (ListRow){.pair = pair};
    return true;
}

static bool precedes(Edge one, Edge other)
{
    return one.a != other.a ? one.a < other.a : one.b < other.b;
}

/* Merges the direct and the kept links, so that they arrive in the order of nodes. */
static bool gather_links(const Gathering *gathering)
{
    const Graph *direct = gathering->overview->direct;
    const Graph *kept = gathering->overview->graphs[GRAPH_BIVARIATE].graph;
    for (size_t d = 0, k = 0; d < direct->edge_count || k < kept->edge_count;) {
        const bool direct_next =
            k == kept->edge_count ||
            (d < direct->edge_count && precedes(direct->edges[d], kept->edges[k]));
        if (!offer(gathering, direct_next ? direct->edges[d++] : kept->edges[k++]))
            return false;
    }
    return true;
}

static bool gather_pairs(const Gathering *gathering)
{
    const uint32_t nodes = gathering->overview->nodes;
    const bool *wanted = gathering->list->wanted;
    for (uint32_t a = 0; a < nodes; a++)
        for (uint32_t b = a + 1; b < nodes; b++)
            if ((wanted[a] || wanted[b]) && !offer(gathering, (Edge){a, b}))
                return false;
    return true;
}

/* A stable radix sort: a step of the threshold sorts the list again, so it must take linear time.
 */
static bool sort_rows(Task *task, Listing *list)
{
    ListRow *spare = memory_aligned(task, list->count, sizeof *spare);
    if (!spare)
        return false;
    for (unsigned pass = 0; pass < 4; pass++) {
        const ListRow *from = pass % 2 ? spare : list->rows;
        ListRow *to = pass % 2 ? list->rows : spare;
        size_t starts[257] = {0};
        for (size_t i = 0; i < list->count; i++)
            starts[(from[i].key >> 8 * pass & 255) + 1]++;
        for (size_t digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < list->count; i++)
            to[starts[from[i].key >> 8 * pass & 255]++] = from[i];
    }
    free(spare);
    return true;
}

/* The values lie all over a large matrix, so each is asked for well before it is needed. */
static void give_keys(const Gathering *gathering)
{
    enum { AHEAD = 24 };
    Listing *list = gathering->list;
    const Scores *scores = &gathering->overview->scores;
    double largest = 0;
    for (size_t i = 0; i < list->count; i++) {
        const Edge pair = list->rows[i].pair;
        const Edge later = list->rows[i + AHEAD < list->count ? i + AHEAD : i].pair;
        __builtin_prefetch(&scores->values[(size_t)later.a * scores->nodes + later.b]);
        const double size = fabs(scores_value(scores, pair.a, pair.b));
        largest = size > largest ? size : largest;
        list->rows[i].key = sort_key(gathering, pair);
    }
    list->largest = largest;
}

static size_t mark_wanted(Listing *list, const Names *names)
{
    const char *find = list->query.find;
    const uint32_t exact = names_find(names, find);
    size_t count = 0;
    for (uint32_t node = 0; node < names->count; node++) {
        list->wanted[node] =
            !*find || (exact == NO_NODE ? !!strcasestr(names->items[node], find) : node == exact);
        count += list->wanted[node];
    }
    return count;
}

static bool rebuild(const Gathering *gathering)
{
    Listing *list = gathering->list;
    const size_t nodes = gathering->overview->nodes;
    free(list->listed);
    free(list->wanted);
    list->count = 0;
    list->listed = memory_zeroed(gathering->task, pair_count(nodes) / 64 + 1, sizeof(uint64_t));
    list->wanted = memory_zeroed(gathering->task, nodes, sizeof(bool));
    if (!list->listed || !list->wanted)
        return false;
    const size_t others = nodes - mark_wanted(list, gathering->overview->names);
    list->filter = list->query.filter;
    if (list->filter == FILTER_LINKS && nodes <= LIST_FEW_NODES)
        list->filter = FILTER_ALL;
    if (list->filter == FILTER_ALL && pair_count(nodes) - pair_count(others) > LIST_ALL_LIMIT)
        list->filter = FILTER_LINKS;
    if (!(list->filter == FILTER_ALL ? gather_pairs(gathering) : gather_links(gathering)))
        return false;
    give_keys(gathering);
    return sort_rows(gathering->task, list);
}

/* A class can change with the values alone, but which pairs are links cannot. */
static bool may_bring_pairs(const Listing *list, const Versions *before, const Versions *now)
{
    if (list->filter == FILTER_LINKS)
        return before->kept != now->kept || before->direct != now->direct;
    return list->filter != FILTER_ALL;
}

bool listing_same_query(const ListQuery *one, const ListQuery *other)
{
    return one->sort == other->sort && one->filter == other->filter &&
           strcmp(one->find, other->find) == 0;
}

bool listing_update(Task *task, Listing *list, const Results *results, const Overview *overview,
                    const ListQuery *query)
{
    const Gathering gathering = {task, list, results, overview};
    const Versions before = list->versions, now = overview->versions;
    const bool afresh = !list->built || before.setup != now.setup || before.nodes != now.nodes ||
                        !listing_same_query(&list->query, query);
    list->query = *query;
    list->versions = now;
    if (afresh)
        list->built = rebuild(&gathering);
    else if (before.scene != now.scene && may_bring_pairs(list, &before, &now))
        list->built = gather_links(&gathering);
    if (list->cursor >= list->count)
        list->cursor = list->count ? list->count - 1 : 0;
    return list->built;
}

static bool holds(const Listing *list, size_t row, Edge pair)
{
    return row < list->count && list->rows[row].pair.a == pair.a &&
           list->rows[row].pair.b == pair.b;
}

bool listing_locate(Listing *list, Edge pair)
{
    if (holds(list, list->cursor, pair))
        return true;
    for (size_t row = 0; row < list->count; row++)
        if (holds(list, row, pair)) {
            list->cursor = row;
            return true;
        }
    return false;
}

void listing_scroll(Listing *list, size_t height)
{
    if (height == 0)
        return;
    const bool far = list->cursor + height < list->top || list->cursor >= list->top + 2 * height;
    if (far)
        list->top = list->cursor > height / 2 ? list->cursor - height / 2 : 0;
    else if (list->cursor < list->top)
        list->top = list->cursor;
    else if (list->cursor >= list->top + height)
        list->top = list->cursor - height + 1;
    if (list->top + height > list->count)
        list->top = list->count > height ? list->count - height : 0;
}

void listing_free(Listing *list)
{
    free(list->rows);
    free(list->listed);
    free(list->wanted);
    *list = (Listing){0};
}
