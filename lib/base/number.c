#include "base/number.h"

#include "base/bytes.h"
#include "base/compiler.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A point halfway between two doubles has at most 768 digits; past those, only "not 0" matters. */
enum { DECIDING_DIGITS = 800 };
constexpr int64_t EXPONENT_CAP = 1'000'000'000'000;

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* The eight digits of a number below 10^8, first digit in the lowest byte: halved three times. */
static uint64_t eight_digits(uint64_t number)
{
    uint64_t lanes = number / 10000 | number % 10000 << 32;
    uint64_t high = (lanes * 10486 >> 20) & UINT64_C(0x0000007F0000007F);
    lanes = high | (lanes - 100 * high) << 16;
    high = (lanes * 103 >> 10) & UINT64_C(0x000F000F000F000F);
    return high | (lanes - 10 * high) << 8;
}

/* Without a loop over digits, whose length the processor could not predict. */
size_t number_format_integer(int64_t integer, char text[NUMBER_TEXT_CAPACITY])
{
    constexpr uint64_t group = 100'000'000;
    const uint64_t zeros = UINT64_C(0x3030303030303030);
    uint64_t magnitude = integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer;
    uint64_t lower[2];
    size_t count = 0;
    for (; UNLIKELY(magnitude >= group) && count < COUNT_OF(lower); magnitude /= group)
        lower[count++] = magnitude % group;

    uint64_t digits = eight_digits(magnitude);
    size_t leading = (size_t)__builtin_ctzll(digits | UINT64_C(1) << 56) / 8;
    size_t size = integer < 0;
    text[0] = '-';
    store_64(text + size, (digits | zeros) >> 8 * leading);
    for (size += 8 - leading; count; size += 8)
        store_64(text + size, eight_digits(lower[--count]) | zeros);
    text[size] = '\0';
    return size;
}

/* Whatever printf wrote that is no part of a plain number is the locale's decimal point. */
static size_t print_digits(double real, int digits, char text[NUMBER_TEXT_CAPACITY])
{
    char local[2 * NUMBER_TEXT_CAPACITY];
    (void)snprintf(local, sizeof local, "%.*g", digits, real);
    size_t size = 0;
    for (const char *next = local; *next; next++) {
        if (is_digit(*next) || *next == 'e' || *next == '+' || *next == '-')
            text[size++] = *next;
        else if (size && text[size - 1] != '.')
            text[size++] = '.';
    }
    text[size] = '\0';
    return size;
}

size_t number_format_float(double real, char text[NUMBER_TEXT_CAPACITY])
{
    if (isnan(real))
        return (size_t)snprintf(text, NUMBER_TEXT_CAPACITY, "nan");
    if (isinf(real))
        return (size_t)snprintf(text, NUMBER_TEXT_CAPACITY, "%sinf", real < 0 ? "-" : "");
    for (int digits = 15; digits < 17; digits++) {
        size_t size = print_digits(real, digits, text);
        double again = 0;
        number_parse_float(text, size, &again);
        if (again == real)
            return size;
    }
    return print_digits(real, 17, text);
}

/* A number as whole digits times a power of ten. Without a point, strtod needs no locale. */
struct decimal {
    char text[DECIDING_DIGITS + 2 * NUMBER_TEXT_CAPACITY];
    size_t size;
    int64_t exponent;
};

static void add_digit(struct decimal *decimal, char digit)
{
    if (decimal->size == 1 && digit == '0')
        return;
    if (decimal->size < DECIDING_DIGITS) {
        decimal->text[decimal->size++] = digit;
        return;
    }
    decimal->exponent++;
    if (digit != '0')
        decimal->text[DECIDING_DIGITS - 1] = '1';
}

static size_t parse_exponent(const char *text, size_t size, int64_t *exponent)
{
    if (size < 2 || (text[0] != 'e' && text[0] != 'E'))
        return 0;
    size_t first_digit = text[1] == '-' || text[1] == '+' ? 2 : 1;
    size_t used = first_digit;
    int64_t magnitude = 0;
    for (; used < size && is_digit(text[used]); used++)
        magnitude = MINIMUM(magnitude * 10 + (text[used] - '0'), EXPONENT_CAP);
    *exponent += text[1] == '-' ? -magnitude : magnitude;
    return used > first_digit ? used : 0;
}

size_t number_parse_float(const char *text, size_t size, double *real)
{
    struct decimal decimal;
    decimal.text[0] = '0';
    decimal.size = 1;
    decimal.exponent = 0;

    bool negative = size && text[0] == '-';
    size_t used = negative || (size && text[0] == '+') ? 1 : 0;
    size_t digits = 0;
    for (; used < size && is_digit(text[used]); used++, digits++)
        add_digit(&decimal, text[used]);
    if (used < size && text[used] == '.') {
        for (used++; used < size && is_digit(text[used]); used++, digits++) {
            add_digit(&decimal, text[used]);
            decimal.exponent--;
        }
    }
    *real = 0;
    if (!digits)
        return 0;
    used += parse_exponent(text + used, size - used, &decimal.exponent);

    decimal.text[decimal.size++] = 'e';
    number_format_integer(decimal.exponent, decimal.text + decimal.size);
    double magnitude = strtod(decimal.text, nullptr);
    *real = negative ? -magnitude : magnitude;
    return used;
}
