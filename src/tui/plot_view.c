/* Shares the room among the panels and the legend. Panels that would be too small are left out. */
#include "linklens/tui/plot_view_parts.h"

#include <string.h>

enum { LEAST_ROWS = 3, LEAST_COLUMNS = 14, SWATCH = 2, PANEL_GAP = 1 };

typedef struct {
    size_t count;
    Rect panels[PLOT_MAX_PANELS];
    Rect legend;
} Page;

Style tone_style(Tone tone)
{
    static const Style STYLES[TONE_COUNT] = {
        [TONE_PLAIN] = INK_PLAIN,           [TONE_DIM] = INK_DIM,
        [TONE_ACCENT] = INK_ACCENT,         [TONE_DIRECT] = INK_FOUND,
        [TONE_INDIRECT] = INK_INDIRECT,     [TONE_MISSED] = INK_MISSED,
        [TONE_UNRESOLVED] = INK_UNRESOLVED, [TONE_THRESHOLD] = INK_THRESHOLD,
        [TONE_SELECTED] = INK_SELECTED,
    };
    return STYLES[tone];
}

void centre_text(Canvas *canvas, int x, int y, int room, const char *text, Style style)
{
    const int spare = room - (int)text_width(text);
    canvas_text(canvas, x + (spare > 0 ? spare / 2 : 0), y, room, text, style);
}

static bool is_line(const Series *key)
{
    return key->mark == MARK_LINE || key->mark == MARK_LEVEL || key->mark == MARK_LINKS;
}

static int key_width(const Series *key)
{
    return (is_line(key) ? SWATCH : 1) + 1 + (int)text_width(key->name);
}

/* Without the gaps between its keys. */
static int legend_width(const Series *const *keys, size_t count)
{
    int width = 0;
    for (size_t i = 0; i < count; i++)
        width += key_width(keys[i]);
    return width;
}

static Page lay_out(Rect area, const Plot *plot)
{
    const Series *keys[PLOT_MAX_KEYS];
    const size_t key_count = plot_legend(plot, plot->panel_count, keys);
    const bool wraps =
        area.height >= 14 && legend_width(keys, key_count) + (int)key_count > area.width;
    const int legend = key_count && area.height >= 5 ? 1 + wraps : 0;
    const int height = area.height - legend;
    const int length = plot->side_by_side ? area.width + PANEL_GAP : height;
    const int room = length / (plot->side_by_side ? LEAST_COLUMNS : LEAST_ROWS);
    const int count = room < 1 ? 1 : room < (int)plot->panel_count ? room : (int)plot->panel_count;
    Page page = {(size_t)count, .legend = {area.x, area.y + height, area.width, legend}};
    for (int i = 0, start = 0; i < count; i++) {
        const int size = (length + count - 1 - i) / count;
        page.panels[i] = plot->side_by_side
                             ? (Rect){area.x + start, area.y, length / count - PANEL_GAP, height}
                             : (Rect){area.x, area.y + start, area.width, size};
        start += size;
    }
    return page;
}

static void draw_key(Canvas *canvas, int x, int y, const Series *key)
{
    const int width = (int)text_width(key->name);
    if (is_line(key)) {
        static const uint32_t LINES[DASH_COUNT] = {U'─', U'╌', U'┈', U'━', U'╍'};
        Dots dots = dots_over(canvas, (Rect){x, y, SWATCH, 1});
        for (int i = 0; i < SWATCH; i++)
            canvas_put(canvas, x + i, y, LINES[key->dash], tone_style(key->tone));
        if (canvas->glyphs == GLYPHS_ASCII)
            dots_line(&dots, key, (Point){0, 0}, (Point){1, 0});
    } else {
        canvas_put(canvas, x, y, chart_symbol(canvas, key), tone_style(key->tone));
    }
    canvas_text(canvas, x + key_width(key) - width, y, width, key->name, tone_style(key->tone));
}

/* As many keys as fit. */
static void draw_legend(Canvas *canvas, Rect area, const Plot *plot, size_t panels)
{
    const Series *keys[PLOT_MAX_KEYS];
    const size_t count = plot_legend(plot, panels, keys);
    const int spare = area.width - legend_width(keys, count);
    const int gap = area.width >= 48 || spare >= 2 * (int)count ? 2 : 1;
    const int indent = spare - gap * ((int)count - 1);
    int x = indent > 0 ? indent / 2 : 0, y = 0;
    for (size_t i = 0; i < count; i++) {
        if (x + key_width(keys[i]) > area.width) {
            x = 0;
            y++;
        }
        if (y >= area.height || key_width(keys[i]) > area.width)
            return;
        draw_key(canvas, area.x + x, area.y + y, keys[i]);
        x += key_width(keys[i]) + gap;
    }
}

/* The longest run of whole words from `text` that fits, and at least one word. */
static size_t line_length(const char *text, int width)
{
    size_t length = strcspn(text, " ");
    const char *cursor = text;
    for (int used = 0; used <= width; used++) {
        if (*cursor == ' ' || !*cursor)
            length = (size_t)(cursor - text);
        if (!text_next(&cursor))
            break;
    }
    return length;
}

static void draw_message(Canvas *canvas, Rect area, const char *message)
{
    const int width = area.width > 60 ? 60 : area.width;
    const int spare = area.height - (int)text_width(message) / width - 1;
    Text line = {0};
    for (int y = spare > 0 ? spare / 2 : 0; y < area.height && *message; y++) {
        const size_t length = line_length(message, width);
        text_clear(&line);
        text_append_bytes(&line, message, length);
        centre_text(canvas, area.x, area.y + y, area.width, text_string(&line), INK_DIM);
        message += length + strspn(message + length, " ");
    }
    text_free(&line);
}

static void draw_panels(Canvas *canvas, Rect area, const Plot *plot)
{
    const Rect clip = canvas->clip;
    Page page = lay_out(area, plot);
    for (size_t i = 0; i < page.count; i++) {
        const Panel *panel = &plot->panels[i];
        const bool hands_on = i + 1 == page.count && page.legend.height &&
                              chart_hands_on_label(page.panels[i], panel);
        canvas->clip = rect_intersect(clip, page.panels[i]);
        if (panel->kind == PANEL_CHART)
            chart_draw(canvas, page.panels[i], panel, !hands_on);
        else if (panel->kind == PANEL_DRAWING)
            drawing_draw(canvas, page.panels[i], panel);
        else
            heat_draw(canvas, page.panels[i], &panel->heat);
        canvas->clip = clip;
        if (hands_on) {
            const int width = (int)text_width(panel->x.label);
            const int left = area.width > width ? area.width - width : 0;
            canvas_text(canvas, area.x + left, page.legend.y, area.width, panel->x.label, INK_DIM);
            page.legend.width = left - 1;
        }
    }
    draw_legend(canvas, page.legend, plot, page.count);
}

void plot_view_draw(Canvas *canvas, Rect area, const Plot *plot)
{
    if (area.width < 1 || area.height < 1)
        return;
    const Rect clip = canvas->clip;
    canvas->clip = rect_intersect(clip, area);
    if (plot->panel_count)
        draw_panels(canvas, area, plot);
    else
        draw_message(canvas, area, plot->message);
    canvas->clip = clip;
}

PlotHit plot_view_hit(Rect area, const Plot *plot, int x, int y)
{
    if (!plot->panel_count || !rect_holds(area, x, y))
        return (PlotHit){.kind = HIT_NOTHING};
    const Page page = lay_out(area, plot);
    for (size_t i = 0; i < page.count; i++) {
        const Panel *panel = &plot->panels[i];
        if (!rect_holds(page.panels[i], x, y))
            continue;
        if (panel->kind == PANEL_CHART)
            return chart_hit(page.panels[i], panel, x);
        return panel->kind == PANEL_DRAWING ? drawing_hit(page.panels[i], panel, x, y)
                                            : heat_hit(page.panels[i], &panel->heat, x, y);
    }
    return (PlotHit){.kind = HIT_NOTHING};
}
