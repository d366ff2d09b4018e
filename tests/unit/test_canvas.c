#include "support/check.h"

#include "linklens/tui/canvas.h"

#include <locale.h>

static Canvas row_of(int width, Glyphs glyphs)
{
    Task task = {0};
    Canvas canvas = {.glyphs = glyphs};
    assert_done(&task, canvas_resize(&task, &canvas, width, 1));
    return canvas;
}

static void assert_shows(Canvas *canvas, const char *expected)
{
    Text text = {0};
    canvas_dump(canvas, &text);
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
    canvas_free(canvas);
}

TEST(long_text_ends_in_an_ellipsis)
{
    Canvas canvas = row_of(20, GLYPHS_BRAILLE);
    assert_int_equal(canvas_text(&canvas, 0, 0, 4, "four", INK_PLAIN), 4);
    assert_int_equal(canvas_text(&canvas, 5, 0, 4, "seven", INK_PLAIN), 4);
    assert_int_equal(canvas_text(&canvas, 10, 0, 4, "東京都", INK_PLAIN), 3);
    assert_int_equal(canvas_text(&canvas, 15, 0, 0, "none", INK_PLAIN), 0);
    assert_shows(&canvas, "four sev… 東…\n");
}

TEST(half_a_wide_character_is_never_left)
{
    Canvas canvas = row_of(7, GLYPHS_BRAILLE);
    canvas_text(&canvas, 0, 0, 8, "東京都府", INK_PLAIN);
    canvas_put(&canvas, 1, 0, 'a', INK_PLAIN);
    canvas_put(&canvas, 2, 0, 'b', INK_PLAIN);
    assert_shows(&canvas, " ab 都\n");
}

TEST(marks_join_the_character_before)
{
    Canvas canvas = row_of(5, GLYPHS_BRAILLE);
    assert_int_equal(canvas_text(&canvas, 0, 0, 4, "\u0301e\u0301か\u3099!", INK_PLAIN), 4);
    assert_shows(&canvas, "e\u0301か\u3099!\n");
}

TEST(drawing_is_clipped)
{
    Canvas canvas = row_of(6, GLYPHS_BRAILLE);
    canvas.clip = (Rect){2, -5, 100, 100};
    canvas_text(&canvas, -1, 0, 20, "abcdefghij", INK_PLAIN);
    canvas_text(&canvas, 0, 1, 20, "below", INK_PLAIN);
    assert_shows(&canvas, "  defg\n");
}

TEST(symbols_have_ascii_look_alikes)
{
    Canvas canvas = row_of(30, GLYPHS_ASCII);
    canvas_text(&canvas, 0, 0, 30, "┌─┐│ −1–2 γλσ R² █▸→ ⣿ \033", INK_PLAIN);
    assert_shows(&canvas, "+-+| -1-2 gls R2 #>> : ?\n");
}

int main(void)
{
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_text_ends_in_an_ellipsis),
        cmocka_unit_test(half_a_wide_character_is_never_left),
        cmocka_unit_test(marks_join_the_character_before),
        cmocka_unit_test(drawing_is_clipped),
        cmocka_unit_test(symbols_have_ascii_look_alikes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
