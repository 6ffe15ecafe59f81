#include "base/quote.h"
#include "support/suite.h"

Test(quote, only_plain_words_that_are_no_keywords_are_bare)
{
    static const char *const bare[] = {"a", "_", "Z9", "a.b-c_d", "nulls", "True", "in"};
    static const char *const quoted[] = {"",   "9a",   "-a",   ".a",    "a b",  "@a",  "a[", "`",
                                         "a{", "\xEB", "true", "false", "null", "inf", "nan"};
    for (size_t i = 0; i < COUNT_OF(bare); i++)
        cr_assert(is_bare_name(bare[i], strlen(bare[i])), "%s", bare[i]);
    for (size_t i = 0; i < COUNT_OF(quoted); i++)
        cr_assert_not(is_bare_name(quoted[i], strlen(quoted[i])), "%s", quoted[i]);
}

Test(quote, escapes_what_a_terminal_or_parser_would_misread)
{
    static const struct {
        const char *bytes;
        bool ascii;
        const char *quoted;
    } cases[] = {
        {"", false, "\"\""},
        {"a\"b\\c\n\r\t", false, "\"a\\\"b\\\\c\\n\\r\\t\""},
        {"\x1B\x7F\xA0\xA1", false, "\"\\u{1b}\\u{7f}\\u{a0}\xC2\xA1\""},
        {"Zo\xEB", true, "\"Zo\\u{eb}\""},
        {"Zo\xC3\xAB", false, "(utf8)\"Zo\xC3\xAB\""},
        {"\xF0\x9F\x98\x80", true, "(utf8)\"\\u{1f600}\""},
        {"\xE2\x80\x8E\xE2\x80\x8F\xE2\x80\xA8\xE2\x81\xA9\xEF\xBB\xBF", false,
         "(utf8)\"\\u{200e}\\u{200f}\\u{2028}\\u{2069}\\u{feff}\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct memory memory = {};
        struct buffer buffer = {.memory = &memory};
        append_quoted(&buffer, cases[i].bytes, strlen(cases[i].bytes), cases[i].ascii);
        assert_text(buffer_string(&buffer), cases[i].quoted);
        buffer_free(&buffer);
    }
}

Test(quote, finds_a_special_byte_at_any_place_in_a_long_string)
{
    static const char *const cases[][2] = {{"\"", "\\\""},
                                           {"\\", "\\\\"},
                                           {"\x1F", "\\u{1f}"},
                                           {"\x7F", "\\u{7f}"},
                                           {"\xEB", "\xC3\xAB"}};
    for (int place = 0; place < 40; place++) {
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            SCOPED struct bytes text = {};
            SCOPED struct bytes expected = {};
            bytes_print(&text, "%*s%s%20s", place, "", cases[i][0], "~");
            bytes_print(&expected, "\"%*s%s%20s\"", place, "", cases[i][1], "~");
            struct memory memory = {};
            struct buffer buffer = {.memory = &memory};
            append_quoted(&buffer, text.data, text.size, false);
            assert_text(buffer_string(&buffer), expected.data);
            buffer_free(&buffer);
        }
    }
}
