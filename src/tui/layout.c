#include "linklens/tui/layout.h"

#include "linklens/tui/pen.h"

#include <string.h>

enum { PANE_WIDTH = 36, PANE_HEIGHT = 8, PLAN_ROWS = 10, LESSON_WIDTH = 50 };

/* A picture of the body in equal cells: 1 to 4 are those panes, and letters are slots. */
typedef struct {
    int width, height; /* the least that it needs */
    size_t slots;
    const char *rows[PLAN_ROWS + 1];
} Plan;

static const Plan PLANS[] = {
    {180, 46, 4, {"124d", "124d", "124d", "1aab", "1aab", "3aab", "3aab", "3ccb", "3ccb", "3ccb"}},
    {150, 40, 3, {"124", "1aa", "3bc"}},
    {114, 26, 1, {"124", "124", "124", "3aa", "3aa", "3aa", "3aa"}},
    {2 * PANE_WIDTH, 38, 1, {"12", "12", "34", "34", "aa", "aa", "aa"}},
    {2 * PANE_WIDTH, 2 * PANE_HEIGHT, 0, {"12", "34"}},
};

/* For panes chosen by hand, most of them first. */
static const Plan CHOICES[] = {
    {3 * PANE_WIDTH, 3 * PANE_HEIGHT, 6, {"abc", "def"}},
    {3 * PANE_WIDTH, 3 * PANE_HEIGHT, 5, {"abc", "ade"}},
    {2 * PANE_WIDTH, 2 * PANE_HEIGHT, 4, {"ab", "cd"}},
    {2 * PANE_WIDTH, 2 * PANE_HEIGHT, 3, {"ab", "ac"}},
    {3 * PANE_WIDTH, 0, 3, {"abc"}},
    {0, 5 * PANE_HEIGHT, 2, {"a", "b"}},
    {2 * PANE_WIDTH, 0, 2, {"ab"}},
    {0, 2 * PANE_HEIGHT, 2, {"a", "b"}},
    {0, 0, 1, {"a"}},
};

Layout layout_initial(void)
{
    return (Layout){.focus = PANE_LINKS,
                    .slots = {PANE_NETWORK, PANE_MATRIX, PANE_SWEEP, PANE_DATA, PANE_ENSEMBLE}};
}

void layout_focus(Layout *layout, PaneId pane)
{
    layout->focus = pane;
    layout->focused_at[pane] = ++layout->clock;
}

static size_t position_of(PaneId pane, const PaneId *panes, size_t count)
{
    size_t position = 0;
    while (position < count && panes[position] != pane)
        position++;
    return position;
}

/* Swaps the focused pane into the first `room` places, for the one longest out of focus. */
static void bring_focus(const Layout *layout, PaneId *panes, size_t count, size_t room)
{
    const size_t from = position_of(layout->focus, panes, count);
    if (from < room || from == count)
        return;
    size_t to = 0;
    for (size_t place = 1; place < room; place++)
        if (layout->focused_at[panes[place]] <= layout->focused_at[panes[to]])
            to = place;
    panes[from] = panes[to];
    panes[to] = layout->focus;
}

static void follow_plan(Layout *layout, const Plan *plan, const PaneId *slots)
{
    const Rect body = layout->body;
    const int columns = (int)strlen(plan->rows[0]);
    int rows = 0;
    while (plan->rows[rows])
        rows++;
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            const char mark = plan->rows[row][column];
            Rect *box = &layout->boxes[mark >= 'a' ? slots[mark - 'a'] : (PaneId)(mark - '1')];
            if (box->width == 0) {
                box->x = body.x + body.width * column / columns;
                box->y = body.y + body.height * row / rows;
            }
            box->width = body.x + body.width * (column + 1) / columns - box->x;
            box->height = body.y + body.height * (row + 1) / rows - box->y;
        }
}

static bool fits(const Plan *plan, Rect body)
{
    return body.width >= plan->width && body.height >= plan->height;
}

static void place_chosen(Layout *layout, PaneId *panes, size_t count)
{
    const Plan *plan = CHOICES;
    while (plan->slots > count || !fits(plan, layout->body))
        plan++;
    bring_focus(layout, panes, count, plan->slots);
    follow_plan(layout, plan, panes);
}

/* `spare` is room under a lesson's text, where the list keeps the chosen panes company. */
static void place_panes(Layout *layout, Rect spare)
{
    Showing *chosen = &layout->chosen;
    const bool list_aside = spare.height >= PANE_HEIGHT &&
                            position_of(PANE_LINKS, chosen->panes, chosen->count) == chosen->count;
    if (position_of(layout->focus, chosen->panes, chosen->count) == chosen->count &&
        !(list_aside && layout->focus == PANE_LINKS))
        chosen->count = 0;
    const Plan *plan = PLANS;
    while (plan < PLANS + COUNT_OF(PLANS) && !fits(plan, layout->body))
        plan++;
    const bool cramped = plan == PLANS + COUNT_OF(PLANS);
    const bool alone = layout->focus >= PANE_NETWORK && (cramped || plan->slots == 0);
    if (layout->zoomed || (alone && chosen->count == 0)) {
        layout->boxes[layout->focus] = layout->body;
    } else if (chosen->count > 0) {
        place_chosen(layout, chosen->panes, chosen->count);
        if (list_aside) {
            layout->boxes[PANE_LINKS] = spare;
            layout->lesson.height -= spare.height;
        }
    } else if (cramped) {
        PaneId pair[] = {PANE_LINKS, layout->focus == PANE_LINKS ? PANE_ORDERS : layout->focus};
        place_chosen(layout, pair, COUNT_OF(pair));
    } else {
        bring_focus(layout, layout->slots, FIGURE_PANES, plan->slots);
        follow_plan(layout, plan, layout->slots);
    }
}

int layout_lesson_width(int width, int height)
{
    return width >= 3 * PANE_WIDTH + LESSON_WIDTH && height >= 30 ? LESSON_WIDTH : width;
}

static Rect cut_lesson(Rect *body, int height, int rows)
{
    const int width = layout_lesson_width(body->width, height);
    if (rows == 0 || width == body->width)
        return rect_cut_bottom(body, smaller(rows, larger(body->height * 3 / 5, 4)));
    body->x += width;
    body->width -= width;
    return (Rect){0, body->y, width, body->height};
}

void layout_arrange(Layout *layout, int width, int height, int lesson_rows)
{
    Rect rest = {0, 0, width, height};
    layout->footer = rect_cut_bottom(&rest, height >= 3);
    layout->header = rect_cut_top(&rest, (height >= 6) + (height >= 12));
    layout->status = rect_cut_bottom(&rest, height >= 16);
    layout->lesson = cut_lesson(&rest, height, lesson_rows);
    layout->body = rest;
    layout->framed = rest.width >= 12 && rest.height >= 4;
    memset(layout->boxes, 0, sizeof layout->boxes);
    Rect spare = layout->lesson;
    rect_cut_top(&spare, larger(lesson_rows, rest.height / 2));
    place_panes(layout, rest.x > 0 ? spare : (Rect){0});
}

Rect layout_area(const Layout *layout, PaneId pane)
{
    return layout->framed ? rect_inset(layout->boxes[pane], 1, 1) : layout->boxes[pane];
}
