/* A long double carries 11 bits more than a double. Scaling by a power of ten spoils at most the
 * last three, so the rounding to a double, or to 17 digits, is nearly always beyond doubt. The
 * doubtful cases go to the C library. */
#include "linklens/io/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXACT_DIGITS = 19, MOST_DIGITS = 17, LONGEST_NUMBER = 400, LARGEST_POWER = 335 };

static const bool HAS_SPARE_BITS = LDBL_MANT_DIG >= 64 && LDBL_MAX_10_EXP > LARGEST_POWER;

static const double POWERS[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* value * 10^exponent, within three roundings. */
static inline long double scaled(long double value, int exponent)
{
    static const long double STRIDES[] = {1e0L,   1e23L,  1e46L,  1e69L,  1e92L,
                                          1e115L, 1e138L, 1e161L, 1e184L, 1e207L,
                                          1e230L, 1e253L, 1e276L, 1e299L, 1e322L};
    const unsigned size = (unsigned)abs(exponent), stride = COUNT_OF(POWERS);
    const long double power =
        size < stride ? POWERS[size] : POWERS[size % stride] * STRIDES[size / stride];
    return exponent < 0 ? value / power : value * power;
}

static inline bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline const char *scan_digits(const char *at, const char *end, uint64_t *digits)
{
    for (; at < end && is_digit(*at); at++)
        *digits = *digits * 10 + (uint64_t)(*at - '0');
    return at;
}

/* Takes up to eight digits in one word, without a branch on their count (Lemire 2021). */
static inline const char *scan_decimals(const char *at, const char *end, uint64_t *digits)
{
    static const uint64_t SHIFTS[] = {1,      10,      100,      1000,     10000,
                                      100000, 1000000, 10000000, 100000000};
    const uint64_t each = 0x0101010101010101;
    while (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && end - at >= 8) {
        uint64_t word;
        memcpy(&word, at, sizeof word);
        word ^= '0' * each;
        const uint64_t others = ((word + 0x76 * each) | word) & 0x80 * each;
        const int count = others ? __builtin_ctzll(others) / 8 : 8;
        if (count == 0)
            return at;
        word <<= 64 - 8 * count;
        word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
        word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
        *digits = *digits * SHIFTS[count] + ((word * 10000 + (word >> 32)) & 0xFFFFFFFF);
        at += count;
        if (count < 8)
            return at;
    }
    return scan_digits(at, end, digits);
}

static inline const char *scan_sign(const char *at, const char *end, bool *negative)
{
    static const char MINUS[] = "−";
    *negative = false;
    if (at == end)
        return at;
    if (*at == MINUS[0] && end - at >= 3 && at[1] == MINUS[1] && at[2] == MINUS[2]) {
        *negative = true;
        return at + 3;
    }
    *negative = *at == '-';
    return at + ((*at == '-') | (*at == '+'));
}

static inline const char *scan_exponent(const char *start, const char *end, int *exponent)
{
    if (start == end || ((*start | 0x20) != 'e' && (*start | 0x20) != 'd'))
        return start;
    bool negative;
    const char *first = scan_sign(start + 1, end, &negative), *at = first;
    int size = 0;
    for (; at < end && is_digit(*at); at++)
        size = size < 100000 ? size * 10 + (*at - '0') : size;
    if (at == first || ((*start | 0x20) == 'd' && first == start + 1))
        return start;
    *exponent += negative ? -size : size;
    return at;
}

static double convert_slowly(const char *first, const char *last, int exponent)
{
    char plain[LONGEST_NUMBER + TEXT_NUMBER_SIZE];
    size_t length = 0;
    for (; first < last; first++)
        if (is_digit(*first))
            plain[length++] = *first;
    snprintf(plain + length, TEXT_NUMBER_SIZE, "e%d", exponent);
    return strtod(plain, NULL);
}

static inline bool convert_quickly(uint64_t digits, int exponent, double *value)
{
    if (digits <= 1ULL << DBL_MANT_DIG && abs(exponent) < (int)COUNT_OF(POWERS)) {
        const double exact = (double)(int64_t)digits;
        *value = exponent < 0 ? exact / POWERS[-exponent] : exact * POWERS[exponent];
        return true;
    }
    if (!HAS_SPARE_BITS || abs(exponent) > LARGEST_POWER)
        return false;
    const long double near = scaled((long double)digits, exponent), doubt = near * 0x1p-61L;
    *value = (double)(near - doubt);
    return *value == (double)(near + doubt);
}

const char *number_scan(const char *start, const char *end, char mark, double *value)
{
    bool negative;
    uint64_t digits = 0;
    const char *first = scan_sign(start, end, &negative);
    const char *last = scan_digits(first, end, &digits);
    ptrdiff_t count = last - first, decimals = 0;
    if (last < end && *last == mark) {
        const char *fraction = last + 1;
        last = scan_decimals(fraction, end, &digits);
        decimals = last - fraction;
        count += decimals;
    }
    if (count == 0 || count > LONGEST_NUMBER)
        return NULL;
    int exponent = -(int)decimals;
    const char *after = scan_exponent(last, end, &exponent);
    for (const char *at = first; count > EXACT_DIGITS && (*at == '0' || *at == mark); at++)
        count -= *at == '0';
    double size;
    if (count > EXACT_DIGITS || !convert_quickly(digits, exponent, &size))
        size = convert_slowly(first, last, exponent);
    *value = copysign(size, 0.5 - negative);
    return after;
}

/* Writes at least `least` digits. */
static size_t write_digits(uint64_t digits, size_t least, char *out)
{
    char backwards[TEXT_NUMBER_SIZE];
    char *first = backwards + sizeof backwards;
    size_t count = 0;
    for (; digits || count < least; count++, digits /= 10)
        *--first = (char)('0' + digits % 10);
    memcpy(out, first, count);
    return count;
}

static size_t write_decimal(uint64_t digits, size_t decimals, char *out)
{
    const size_t length = write_digits(digits, decimals + 1, out);
    if (decimals == 0)
        return length;
    char *mark = out + length - decimals;
    memmove(mark + 1, mark, decimals);
    *mark = '.';
    return length + 1;
}

/* Lays out `count` digits, the first of which stands for 10^exponent, as %g does. */
static size_t write_general(bool negative, uint64_t digits, int count, int exponent, char *out)
{
    exponent += digits >= (uint64_t)POWERS[count];
    digits /= digits >= (uint64_t)POWERS[count] ? 10 : 1;
    const bool plain = exponent >= -4 && exponent < count;
    size_t decimals = (size_t)(count - 1 - (plain ? exponent : 0)), length = negative;
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    out[0] = '-';
    length += write_decimal(digits, decimals, out + length);
    if (plain)
        return length;
    out[length++] = 'e';
    out[length++] = exponent < 0 ? '-' : '+';
    return length + write_digits((uint64_t)abs(exponent), 2, out + length);
}

/* Scales a positive number to `count` digits before the mark. */
static long double spread(double size, int count, int *exponent)
{
    *exponent = (int)floor(ilogb(size) * M_LN2 / M_LN10);
    const long double wide = scaled(size, count - 1 - *exponent);
    return wide < POWERS[count] ? wide : scaled(size, count - 1 - ++*exponent);
}

static bool is_ordinary(double value)
{
    return HAS_SPARE_BITS && isnormal(value);
}

size_t number_write(double value, char out[TEXT_NUMBER_SIZE])
{
    if (value == 0)
        return write_digits(0, 1, out);
    if (!is_ordinary(value))
        return strlen(text_from_number(value, out));
    int exponent;
    const double size = fabs(value);
    const long double wide = spread(size, MOST_DIGITS, &exponent);
    const uint64_t nearest = (uint64_t)llrintl(wide);
    const double excess = (double)(wide - (long double)nearest);
    /* Half the gap to the next double down, in units of the last digit, less our own error. */
    const double reach = (double)nearest * ((size - nextafter(size, 0)) / size / 2 - 0x1p-61);
    for (uint64_t unit = 100, count = DBL_DIG; unit > 1; unit /= 10, count++) {
        const uint64_t digits = (nearest + unit / 2) / unit;
        if (fabs((double)((int64_t)(digits * unit) - (int64_t)nearest) - excess) < reach)
            return write_general(value < 0, digits, (int)count, exponent, out);
    }
    return write_general(value < 0, nearest, MOST_DIGITS, exponent, out);
}

size_t number_write_rounded(double value, int digits, char out[TEXT_NUMBER_SIZE])
{
    if (value == 0)
        return write_digits(0, 1, out);
    if (!is_ordinary(value))
        return (size_t)snprintf(out, TEXT_NUMBER_SIZE, "%.*g", digits, value);
    int exponent;
    const long double wide = spread(fabs(value), digits, &exponent);
    return write_general(value < 0, (uint64_t)llrintl(wide), digits, exponent, out);
}

size_t number_write_fixed(double value, int decimals, char out[TEXT_NUMBER_SIZE])
{
    const uint64_t digits = (uint64_t)llrintl(scaled(fabs(value), decimals));
    const size_t sign = value < 0 && digits > 0;
    out[0] = '-';
    return sign + write_decimal(digits, (size_t)decimals, out + sign);
}
