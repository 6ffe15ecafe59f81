#include "base/charset.h"
#include "base/compiler.h"
#include "support/suite.h"

Test(charset, every_code_point_but_a_surrogate_survives_utf8)
{
    for (uint32_t code_point = 0; code_point <= 0x10FFFF; code_point++) {
        char bytes[UTF8_MAX_SIZE];
        uint32_t decoded = 0;
        size_t size = utf8_encode(code_point, bytes);
        bool surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
        REQUIRE(utf8_decode(bytes, size, &decoded) == (surrogate ? 0 : size));
        REQUIRE(surrogate || decoded == code_point);
        REQUIRE(size == 1 || utf8_decode(bytes, size - 1, &decoded) == 0);
    }
    char bytes[UTF8_MAX_SIZE];
    cr_assert(utf8_encode(0x1F600, bytes) == 4 && memcmp(bytes, "\xF0\x9F\x98\x80", 4) == 0);
}

Test(charset, ill_formed_utf8_counts_as_latin1_at_any_alignment)
{
    static const char *const ill_formed[] = {
        "\x80",         "\xC0\x80",         "\xC1\xBF",         "\xE0\x9F\xBF", "\xF0\x8F\xBF\xBF",
        "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xF5\x80\x80\x80", "\xFF",         "\xC3",
        "\xC3(",        "\xC3\xAB\xEB"};
    for (int lead = 0; lead < 20; lead++) {
        char text[64];
        for (size_t i = 0; i < COUNT_OF(ill_formed); i++) {
            int size = snprintf(text, sizeof text, "%*s%s and more", lead, "", ill_formed[i]);
            cr_assert_eq(charset_of(text, (size_t)size), CHARSET_LATIN1, "case %zu", i);
        }
        int size = snprintf(text, sizeof text, "%*sZo\xC3\xAB and more", lead, "");
        cr_assert_eq(charset_of(text, (size_t)size), CHARSET_UTF8);
        cr_assert_eq(charset_of(text, (size_t)lead + 2), CHARSET_ASCII);
    }
}

Test(charset, every_latin1_byte_survives_utf8)
{
    char bytes[256];
    char text[2 * sizeof bytes];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (char)i;
    size_t size = latin1_to_utf8(bytes, sizeof bytes, text);
    cr_assert_eq(size, 128 + 2 * 128);
    assert_ok(utf8_to_latin1(text, &size, text, nullptr));
    cr_assert(size == sizeof bytes && memcmp(text, bytes, size) == 0);
}

Test(charset, names_what_latin1_cannot_hold)
{
    char text[] = "Zo\xC3\xAB\xE2\x80\x99s";
    size_t size = strlen(text);
    ReloadError error;
    assert_status(utf8_to_latin1(text, &size, text, &error), RELOAD_ERROR_ENCODING);
    assert_contains(error.message, "\xE2\x80\x99 (U+2019)");

    size = 3;
    assert_status(utf8_to_latin1("Zo\xEB", &size, text, &error), RELOAD_ERROR_ENCODING);
    assert_contains(error.message, "0xEB");
}

Test(charset, joins_a_letter_and_its_combining_accent_where_latin1_has_the_pair)
{
    char text[] = "A\u0300A\u030aC\u0327N\u0303O\u0308Y\u0301a\u0300c\u0327e\u0301i\u0302o\u0303u"
                  "\u0308y\u0308";
    size_t size = strlen(text);
    assert_ok(utf8_to_latin1(text, &size, text, nullptr));
    text[size] = '\0';
    assert_text(text, "\xC0\xC5\xC7\xD1\xD6\xDD\xE0\xE7\xE9\xEE\xF5\xFC\xFF");

    static const char *const others[] = {"\u0301", " \u0301", " \u0304", "Y\u0308",
                                         "e\u0301\u0301"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        size = strlen(others[i]);
        assert_status(utf8_to_latin1(others[i], &size, text, nullptr), RELOAD_ERROR_ENCODING);
    }
}
