/* The page, its legend, and the shapes that all panels use. */
#include "linklens/plot/svg_parts.h"

#include "linklens/io/file.h"

#include <math.h>

enum { WIDTH = 1280, HEIGHT = 720, MARGIN = 48, LEGEND_SIZE = 20, SWATCH = 30 };

/* After Okabe and Ito's palette, which the colour-blind can tell apart. */
const char *const SVG_COLOURS[TONE_COUNT] = {
    [TONE_PLAIN] = "#22272e",      [TONE_DIM] = "#9aa3ad",       [TONE_ACCENT] = "#009e73",
    [TONE_DIRECT] = "#0072b2",     [TONE_INDIRECT] = "#e06c00",  [TONE_MISSED] = "#cc79a7",
    [TONE_UNRESOLVED] = "#b59a00", [TONE_THRESHOLD] = "#22272e", [TONE_SELECTED] = "#009e73",
};

static void print_escaped(FILE *stream, const char *text, const char *end)
{
    for (; *text && text != end; text++) {
        if (*text == '<' || *text == '>' || *text == '&' || *text == '"')
            fprintf(stream, "&#%d;", *text);
        else
            fputc(*text, stream);
    }
}

void svg_print_text(FILE *stream, const char *text)
{
    print_escaped(stream, text, NULL);
}

static const double LETTER_WIDTH = 0.56;

/* An estimate, since the viewer chooses the font. */
static double svg_text_width(const char *text, double size)
{
    return (double)text_width(text) * size * LETTER_WIDTH;
}

void svg_label(FILE *stream, Point at, Font font, const char *text)
{
    if (!text || !*text)
        return;
    fprintf(stream, "<text x=\"%.1f\" y=\"%.1f\" font-size=\"%.0f\" text-anchor=\"%s\" fill=\"%s\"",
            at.x, at.y + 0.35 * font.size, font.size, font.anchor,
            font.tone == TONE_DIM ? "#5c6670" : SVG_COLOURS[font.tone]);
    if (font.haloed)
        fputs(" stroke=\"#fff\" stroke-width=\"4\" paint-order=\"stroke\"", stream);
    if (font.upright)
        fprintf(stream, " transform=\"rotate(-90 %.1f %.1f)\"", at.x, at.y);
    fputs(font.bold ? " font-weight=\"bold\">" : ">", stream);
    const char *end = NULL;
    if (font.room > 0 && svg_text_width(text, font.size) > font.room) {
        end = text;
        for (int left = (int)(font.room / (font.size * LETTER_WIDTH)); left > 1; left--)
            text_next(&end);
    }
    print_escaped(stream, text, end);
    fputs(end ? "…</text>\n" : "</text>\n", stream);
}

void svg_box(FILE *stream, Box box, const char *colour, double opacity)
{
    fprintf(stream,
            "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\" "
            "fill-opacity=\"%.2f\"/>\n",
            box.x, box.y, box.width, box.height, colour, opacity);
}

void svg_begin_path(FILE *stream, const Series *style, double width)
{
    fprintf(stream, "<path fill=\"none\" stroke=\"%s\" stroke-width=\"%.1f\"",
            SVG_COLOURS[style->tone],
            style->dash == DASH_THICK    ? 1.5 * width + 1.5
            : style->dash == DASH_DOTTED ? width + 0.8
                                         : width);
    if (style->dash == DASH_DASHED)
        fprintf(stream, " stroke-dasharray=\"%.1f %.1f\"", 2 * width + 3, 2 * width + 1);
    if (style->dash == DASH_LONG)
        fprintf(stream, " stroke-dasharray=\"%.1f %.1f\"", 5 * width + 6, 2 * width);
    if (style->dash == DASH_DOTTED)
        fprintf(stream, " stroke-dasharray=\"0.1 %.1f\"", 2 * width + 2);
    fputs(" d=\"", stream);
}

void svg_end_path(FILE *stream)
{
    fputs("\"/>\n", stream);
}

void svg_line(FILE *stream, const Series *style, double width, Point from, Point to)
{
    svg_begin_path(stream, style, width);
    fprintf(stream, "M%.1f %.1fL%.1f %.1f", from.x, from.y, to.x, to.y);
    svg_end_path(stream);
}

void svg_pin(FILE *stream, const Series *style, Point at)
{
    const char *colour = SVG_COLOURS[style->tone];
    const bool hollow = style->dash == DASH_DOTTED;
    fprintf(stream, "<path fill=\"%s\" stroke=\"%s\" stroke-width=\"2\" d=\"M%.1f %.1f%s\"/>\n",
            hollow ? "#fff" : colour, hollow ? colour : "#fff", at.x, at.y,
            style->dash == DASH_THICK ? "m0-11l10 11l-10 11l-10-11z" : "m0-10l10 18h-20z");
}

static void print_swatch(FILE *stream, const Series *key, Point left)
{
    const Point middle = {left.x + SWATCH / 2.0, left.y};
    const Box patch = {left.x + 8, left.y - 9, SWATCH - 12, 18};
    if (key->mark == MARK_PIN)
        svg_pin(stream, key, middle);
    else if (key->mark == MARK_RULE)
        svg_line(stream, key, 2.5, (Point){middle.x, left.y - 11}, (Point){middle.x, left.y + 11});
    else if (key->mark == MARK_LINE || key->mark == MARK_LEVEL || key->mark == MARK_LINKS)
        svg_line(stream, key, 3, left, (Point){left.x + SWATCH, left.y});
    else
        svg_box(stream, patch, SVG_COLOURS[key->tone], key->mark == MARK_BAND ? 0.15 : 1);
}

static void print_legend(FILE *stream, const Plot *plot, double y)
{
    enum { GAP = 8, BETWEEN = 26, LONGEST = 220 };
    const Series *keys[PLOT_MAX_KEYS];
    double starts[PLOT_MAX_KEYS + 1] = {0};
    const size_t count = plot_legend(plot, plot->panel_count, keys);
    for (size_t i = 0; i < count; i++)
        starts[i + 1] = starts[i] + SWATCH + GAP + BETWEEN +
                        fmin(svg_text_width(keys[i]->name, LEGEND_SIZE), LONGEST);
    const double left = (WIDTH - starts[count] + BETWEEN) / 2;
    for (size_t i = 0; i < count; i++) {
        print_swatch(stream, keys[i], (Point){left + starts[i], y});
        svg_label(stream, (Point){left + starts[i] + SWATCH + GAP, y},
                  (Font){.size = LEGEND_SIZE, .anchor = "start", .room = LONGEST}, keys[i]->name);
    }
}

static void print_panels(FILE *stream, const Plot *plot, Box whole)
{
    const double count = (double)plot->panel_count;
    for (size_t i = 0; i < plot->panel_count; i++) {
        Box box = whole;
        if (plot->side_by_side) {
            box.width /= count;
            box.x += box.width * (double)i;
        } else {
            box.height /= count;
            box.y += box.height * (double)i;
        }
        const Panel *panel = &plot->panels[i];
        if (panel->kind == PANEL_CHART)
            svg_chart(stream, box, panel);
        else if (panel->kind == PANEL_DRAWING)
            svg_drawing(stream, box, panel);
        else
            svg_heat(stream, box, &panel->heat);
    }
}

void svg_print_plot(FILE *stream, const Plot *plot)
{
    const double room = WIDTH - 2 * MARGIN;
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"Helvetica, Arial, sans-serif\" "
            "stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>",
            WIDTH, HEIGHT, WIDTH, HEIGHT);
    svg_print_text(stream, plot->title);
    fputs("</title>\n", stream);
    svg_box(stream, (Box){0, 0, WIDTH, HEIGHT}, "#fff", 1);
    svg_label(stream, (Point){MARGIN, 46},
              (Font){.size = 30, .anchor = "start", .bold = true, .room = room}, plot->title);
    svg_label(stream, (Point){MARGIN, 82},
              (Font){.size = 18, .anchor = "start", .tone = TONE_DIM, .room = room},
              plot->subtitle);
    svg_label(stream, (Point){WIDTH / 2.0, HEIGHT / 2.0},
              (Font){.size = 20, .anchor = "middle", .room = room}, plot->message);
    print_panels(stream, plot, (Box){MARGIN, 110, room, HEIGHT - 170});
    print_legend(stream, plot, HEIGHT - 34);
    fputs("</svg>\n", stream);
}

static bool write_plot(Task *task, FILE *stream, const void *plot)
{
    svg_print_plot(stream, plot);
    return task_alive(task);
}

bool svg_write_plot(Task *task, const char *path, const Plot *plot)
{
    return file_write(task, path, write_plot, plot);
}
