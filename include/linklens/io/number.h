/* Decimal numbers in bulk: the results of strtod and printf at a fraction of their cost. */
#ifndef LINKLENS_IO_NUMBER_H
#define LINKLENS_IO_NUMBER_H

#include "linklens/base/text.h"

/* Reads the number at `start`, whose decimal mark is `mark`, correctly rounded. Takes the Unicode
 * minus and Fortran's 1D-3. Returns the byte after the number, or NULL if none starts there. */
const char *number_scan(const char *start, const char *end, char mark, double *value);

/* Each fills `out` without a terminator and returns the length. */

/* Text that reads back as exactly `value`: 15 significant digits if they do, else 16 or 17. */
size_t number_write(double value, char out[TEXT_NUMBER_SIZE]);

/* As printf's %.*g, for 1 to 15 digits. */
size_t number_write_rounded(double value, int digits, char out[TEXT_NUMBER_SIZE]);

/* As printf's %.*f, but never as a negative zero. At most 15 digits in all. */
size_t number_write_fixed(double value, int decimals, char out[TEXT_NUMBER_SIZE]);

#endif
