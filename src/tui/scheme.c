#include "linklens/tui/scheme.h"

enum { RED = 1, GREEN, YELLOW, BLUE, MAGENTA, CYAN };

/* Found and indirect, which matter most, are teal and orange: far apart for the colour-blind. */
static const struct {
    short of_256, of_8;
    bool stressed; /* bold where there is no colour */
} INKS[INK_POSITIVE] = {
    [INK_PLAIN] = {DEFAULT_COLOUR, DEFAULT_COLOUR, false},
    [INK_DIM] = {244, DEFAULT_COLOUR, false},
    [INK_FRAME] = {242, DEFAULT_COLOUR, false},
    [INK_ACCENT] = {33, CYAN, true},
    [INK_FOUND] = {36, GREEN, false},
    [INK_INDIRECT] = {202, RED, true},
    [INK_MISSED] = {135, MAGENTA, false},
    [INK_UNRESOLVED] = {136, YELLOW, false},
    [INK_THRESHOLD] = {169, YELLOW, true},
    [INK_SELECTED] = {33, CYAN, true},
    [INK_WARNING] = {166, RED, true},
};

/* From grey to full colour, so that weak values recede on either background. */
static const short WARM[HEAT_LEVELS] = {243, 138, 137, 173, 167, 166, 202, 196};
static const short COOL[HEAT_LEVELS] = {243, 103, 67, 68, 74, 32, 33, 27};

static Look heat_look(Ink ink, int colours)
{
    const bool warm = ink < INK_NEGATIVE;
    const unsigned level = ink - (warm ? INK_POSITIVE : INK_NEGATIVE);
    if (colours == 256)
        return (Look){.colour = (warm ? WARM : COOL)[level]};
    return (Look){.colour = (short)(colours == 0 ? DEFAULT_COLOUR
                                    : warm       ? RED
                                                 : BLUE),
                  .bold = level >= HEAT_LEVELS - 2,
                  .faint = level < 2};
}

Look scheme_look(Ink ink, int colours)
{
    if (ink >= INK_POSITIVE)
        return heat_look(ink, colours);
    if (colours == 256)
        return (Look){.colour = INKS[ink].of_256};
    return (Look){.colour = (short)(colours == 0 ? DEFAULT_COLOUR : INKS[ink].of_8),
                  .bold = colours == 0 && INKS[ink].stressed,
                  .faint = ink == INK_DIM || ink == INK_FRAME};
}
