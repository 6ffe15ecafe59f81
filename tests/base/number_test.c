#include "base/compiler.h"
#include "base/number.h"
#include "support/suite.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

static bool same_bits(double a, double b)
{
    return Reload_Float(a).integer == Reload_Float(b).integer;
}

static void assert_parsed_as_by_strtod(const char *text)
{
    char *end = nullptr;
    double expected = strtod(text, &end);
    double parsed = 1;
    cr_assert_eq(number_parse_float(text, strlen(text), &parsed), (size_t)(end - text), "%s", text);
    cr_assert(same_bits(parsed, expected), "%s gave %a", text, parsed);
}

Test(number, integers_print_as_by_printf)
{
    for (uint64_t power = 1, i = 0; i < 19; i++, power *= 10) {
        const int64_t near[] = {(int64_t)power, (int64_t)power - 1, -(int64_t)power, INT64_MIN,
                                INT64_MAX};
        for (size_t j = 0; j < COUNT_OF(near); j++) {
            char text[NUMBER_TEXT_CAPACITY];
            char expected[NUMBER_TEXT_CAPACITY];
            size_t size = (size_t)snprintf(expected, sizeof expected, "%" PRId64, near[j]);
            cr_assert_eq(number_format_integer(near[j], text), size);
            assert_text(text, expected);
        }
    }
}

Test(number, floats_print_with_no_more_digits_than_reading_back_needs)
{
    static const struct {
        double real;
        const char *text;
    } cases[] = {
        {0.0, "0"},
        {-0.0, "-0"},
        {9.3, "9.3"},
        {1e15, "1e+15"},
        {1e-5, "1e-05"},
        {1.0 / 3, "0.3333333333333333"},
        {0.30000000000000004, "0.30000000000000004"},
        {-DBL_MIN, "-2.2250738585072014e-308"},
        {DBL_MAX, "1.7976931348623157e+308"},
        {INFINITY, "inf"},
        {-INFINITY, "-inf"},
        {NAN, "nan"},
        {-NAN, "nan"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[NUMBER_TEXT_CAPACITY];
        cr_assert_eq(number_format_float(cases[i].real, text), strlen(cases[i].text));
        assert_text(text, cases[i].text);
    }
}

Test(number, any_finite_float_reads_back_exactly)
{
    struct random random = {1};
    for (int i = 0; i < 5000; i++) {
        ReloadValue value = Reload_Integer((int64_t)random_next(&random));
        char text[NUMBER_TEXT_CAPACITY];
        number_format_float(value.real, text);
        if (isfinite(value.real)) {
            cr_assert(same_bits(strtod(text, nullptr), value.real), "%s", text);
            assert_parsed_as_by_strtod(text);
        }
    }
}

Test(number, a_leading_float_is_read_and_the_rest_left)
{
    static const char *const texts[] = {"",
                                        "-",
                                        ".",
                                        "+.e5",
                                        "abc",
                                        "1.",
                                        ".5",
                                        "-.5x",
                                        "+7",
                                        "-0",
                                        "1e",
                                        "1e+",
                                        "1E-2z",
                                        "1,5",
                                        "1.2.3",
                                        "1e999",
                                        "-1e999",
                                        "1e-999",
                                        "4.9e-324",
                                        "0e99999999999999999999",
                                        "1e-99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_parsed_as_by_strtod(texts[i]);
    double real = 0;
    cr_assert(number_parse_float("125", 2, &real) == 2 && real == 12);
    cr_assert(number_parse_float("0x10", 4, &real) == 1 && real == 0);
}

Test(number, a_digit_thousands_of_places_away_still_decides_the_rounding)
{
    static const char *const ends[][2] = {{"9007199254740993.", "0"},
                                          {"9007199254740993.", "1"},
                                          {"9007199254740993", "1e-3001"},
                                          {"0.", "25e3001"},
                                          {"", "1.5"}};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        struct bytes text = {};
        bytes_print(&text, "%s%03000d%s", ends[i][0], 0, ends[i][1]);
        assert_parsed_as_by_strtod(text.data);
        bytes_free(&text);
    }
}
