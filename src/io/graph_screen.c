#include "linklens/io/graph_screen.h"

enum { DEEPEST = 100, LONGEST_TEXT = 1 << 20 };

bool graph_check_depth(const Reading *reading, const char *at, int depth)
{
    return depth <= DEEPEST ||
           READING_FAIL(reading, at, 0, "the nesting is deeper than the limit of %d", DEEPEST);
}

bool graph_check_length(const Reading *reading, Span text)
{
    return span_length(text) <= LONGEST_TEXT ||
           READING_FAIL(reading, text.start, 0, "this text is longer than the limit of %d bytes",
                        LONGEST_TEXT);
}
