#include "fixture.h"

#include "text/plain_line.h"

Test(syntax, layout_and_comments_do_not_change_the_tree)
{
    static const char *const texts[] = {
        "a {\n  b 1\n  c \"x\" {\n    d\n  }\n}\n",
        "\xEF\xBB\xBF"
        "a {\r\n\tb 1\r\n\r\n\tc \"x\" {\r\n\t\td\r\n\t}\r\n}\r\n",
        "a {\rb 1\rc \"x\" {\rd\r}\r}",
        "a{b 1;c x{d}}",
        "a {  \n\xC2\xA0 b\xE3\x80\x80+1 \xE2\x80\xA8 c #\"x\"# { d; }; }; ",
        "// é\na /* /* nested */ */ {\n  b 1 // one\n  c \\ // more\n \"x\" {\n d #null\n}\n}",
        "/- kdl-version 2\na {\n /-e {\n f 1\n }\n b /-2 1 /-k=v\n c x /-{\n g\n } {\n d\n } "
        "/-{}\n}",
        "a {\n  /-\n  z 1\n  b 1 /- (any)1e999\n  c x {\n d\n }\n}\n/-second root\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_parses_as(texts[i], "a{b=1 c='x'{d}}");
}

/* Lines that stand alone and far from the end take a short cut, which a final ';' rules out. */
Test(syntax, a_line_means_the_same_on_the_short_cut)
{
    static const char *const names[] = {"b",
                                        "\"\"",
                                        "true",
                                        "-1",
                                        "b;c",
                                        "é",
                                        "eight_ch",
                                        "bé",
                                        "sixteen_letters_",
                                        "a_name_of_thirty_two_characters_",
                                        "a_name_of_thirty_three_characters",
                                        "\x01",
                                        "}"};
    static const char *const values[] = {"",
                                         " ",
                                         " 7",
                                         " -0",
                                         " -",
                                         " 1.5",
                                         " 1x",
                                         " 999999999999999999",
                                         " 9999999999999999999",
                                         " \"\"",
                                         " \"x\\n\"",
                                         " \"\"\"",
                                         " \"x",
                                         " (base64)\"YQ==\"",
                                         " (base64)\"\"",
                                         " (base64)\"YQ\n\n\n\n==\"",
                                         " (base64)\"Y Q==\"",
                                         " (base64)\"Y\"",
                                         " {\nc 1\n}",
                                         " 1 {\r\n}"};
    for (size_t i = 0; i < COUNT_OF(names) * COUNT_OF(values); i++) {
        struct bytes results[2] = {{}};
        for (size_t general = 0; general < 2; general++) {
            struct bytes text = {};
            bytes_print(&text, "a {\n%s%s%s\nz\n}%*s", names[i % COUNT_OF(names)],
                        values[i / COUNT_OF(names)], general ? ";" : "", PLAIN_LINE_MARGIN, "");
            ReloadDoc doc = parse_exactly(text.data, text.size, nullptr, nullptr);
            sketch_append(&results[general], Reload_DocumentRoot(doc));
            bytes_print(&results[general], " with %zu names", Reload_NumNames(doc));
            Reload_FreeDocument(doc);
            bytes_free(&text);
        }
        assert_text(results[0].data, results[1].data);
        bytes_free(&results[0]);
        bytes_free(&results[1]);
    }
}

Test(syntax, names_that_start_alike_are_told_apart_at_any_indent)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz0123456789";
    struct random random = {1};
    SCOPED struct bytes text = {};
    SCOPED struct bytes sketch = {};
    int depth = 0;
    for (int line = 0; line < 5000; line++) {
        int size = (int)random_below(&random, sizeof letters);
        char last = "xy"[random_below(&random, 2)];
        bool opens = depth < 25 && !(line % 200);
        int indent = random_below(&random, 4) ? 2 * depth : (int)random_below(&random, 70);
        bytes_print(&text, "%*s%.*s%c%s\n", indent, "", size, letters, last, opens ? " {" : "");
        bytes_print(&sketch, "%.*s%c%s", size, letters, last, opens ? "{" : " ");
        depth += opens;
    }
    for (sketch.size--; depth; depth--) {
        bytes_print(&text, "%*s}\n", 2 * depth - 2, "");
        bytes_print(&sketch, "}");
    }
    assert_parses_as(text.data, sketch.data);
}

static void assert_string(const char *text, const char *expected)
{
    ReloadDoc doc = parse(text);
    assert_text(Reload_GetZString(Reload_DocumentRoot(doc), nullptr), expected);
    Reload_FreeDocument(doc);
}

Test(syntax, reads_every_escape)
{
    assert_string("a \"\\\"\\\\\\b\\f\\n\\r\\s\\t\\u{E9}\\u{00007f}\"", "\"\\\b\f\n\r \t\xE9\x7F");
    assert_string("a \"one \\\n    two\"", "one two");
}

Test(syntax, a_combining_accent_joins_its_letter)
{
    assert_string("a \"Zoe\u0308\"", "Zo\xEB");
    assert_string("a Zoe\u0308", "Zo\xEB");
    assert_string("a (utf8)\"e\u0308\"", "e\u0308");
    assert_refused("a \"\u0308\"", RELOAD_ERROR_ENCODING, "U+0308");
}

Test(syntax, a_raw_string_has_no_escapes)
{
    assert_string("a #\"C:\\new\"#", "C:\\new");
    assert_string("a ##\"say \"#1\"\"##", "say \"#1\"");
    assert_string("a #\"\"#", "");
}

Test(syntax, a_multi_line_string_loses_its_indent_and_has_lf_line_ends)
{
    assert_string("a \"\"\"\r\n    one\r\n \r\n      \"two\"\r\n    \"\"\"", "one\n\n  \"two\"");
    assert_string("a \"\"\"\n  one \\\ntwo\\r\n  \\ \"\"\"", "one two\r");
    assert_string("a #\"\"\"\n\t\"\"\"\\n\n\t\"\"\"#", "\"\"\"\\n");
    assert_string("a \"\"\"\n\"\"\"", "");
    assert_string("a \"\"\"\n\n\n\"\"\"", "\n");
}

Test(syntax, a_fault_has_its_line_column_and_cause)
{
    static const char *const cases[][2] = {
        {"a {\n  b 9,999\n}", "2:5: syntax error: 9,999 is not a number"},
        {"a {\r\n  b 12abc\r\n}", "2:5: syntax error: 12abc is not a number"},
        {"a {\r\r  b .5\r}", "3:5: syntax error: .5 is not a number"},
        {"a {\n  b 1.\n}", "2:5: syntax error: 1. is not a number"},
        {"a {\n  b true\n}", "2:5: syntax error: write #true for the value"},
        {"a {\n  null 1\n}", "2:3: syntax error: write #null for the value, or \"null\""},
        {"a {\n  32bit 1\n}", "2:3: syntax error: 32bit is not a number"},
        {"a {\n  1\n}", "2:3: syntax error: a node starts with its name"},
        {"# note\na", "1:1: syntax error: # is none of"},
        {"\xEF\xBB\xBFéé \"x\ny\"", "1:4: syntax error: this string is not closed on its line"},
        {"a \"x", "1:3: syntax error: this string is not closed"},
        {"a \"C:\\games\"", "1:6: syntax error: unknown escape"},
        {"a \"\\u00e9\"", "1:4: syntax error: \\u needs"},
        {"a \"\\u{d800}\"", "1:4: syntax error: \\u needs"},
        {"a \"\x1B[2J\"", "1:4: syntax error: U+001B is allowed only in quotes, as \\u{1b}"},
        {"a \"x\"\"y\"", "1:6: syntax error: expected a space, not '\"'"},
        {"a [1]", "1:3: syntax error: expected a value, not '['"},
        {"a k=\n", "1:5: syntax error: expected a value, but the line ends"},
        {"a 1=2", "1:3: syntax error: the key before '='"},
        {"a {\n  b {\n}", "1:3: syntax error: this '{' is never closed"},
        {"a {\n  b\n  }\n  c\n}", "5:1: syntax error: this '}' closes nothing; the root was "
                                  "closed on line 3"},
        {"a\n{\n}", "2:1: syntax error: a '{' must be on the same line"},
        {"a {} {}", "1:6: syntax error: expected ';' or a new line"},
        {"a /* b", "1:3: syntax error: this comment is never closed"},
        {"a \\ b", "1:3: syntax error: outside quotes, a backslash"},
        {"a \"\"\"\n  b\n c\n  \"\"\"", "3:1: syntax error: each line of this string"},
        {"a \"\"\"\n  b\"\"\"", "2:4: syntax error: the closing"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(cases[i][0], RELOAD_ERROR_SYNTAX, cases[i][1]);
}

Test(syntax, a_message_starts_with_the_name_of_the_text)
{
    ReloadError error;
    Reload_ParseText("a\nb", RELOAD_TERMINATED, &(ReloadParseOptions){.name = "two.kdl"}, &error);
    assert_text(error.message, "two.kdl:2:1: a second root starts here, but a document has one");
    cr_assert(error.line == 2 && error.column == 1 && error.offset == 2);
}

Test(syntax, bytes_that_are_not_utf8_are_refused_even_in_a_comment)
{
    assert_refused("a \"Zo\xEB\"", RELOAD_ERROR_ENCODING, "1:6: byte 0xEB is not UTF-8");
    assert_refused("Zo\xEB", RELOAD_ERROR_ENCODING, "1:3: byte 0xEB is not UTF-8");
    assert_refused("a // \xED\xA0\x80", RELOAD_ERROR_ENCODING, "1:6: byte 0xED is not UTF-8");
}

Test(syntax, a_dump_that_is_cut_short_is_refused)
{
    static const char text[] = "a {\n  b -12 {\n    c \"x\\u{e9}é\"\n  }\n  d (base64)\"AA==\"\n"
                               "  e #\"\"\"\n  f\n  \"\"\"# /* g */\n}";
    for (size_t size = strlen("a {"); size < strlen(text); size++)
        cr_assert_not(Reload_IsDocument(parse_exactly(text, size, nullptr, nullptr)), "%zu bytes",
                      size);
    Reload_FreeDocument(parse(text));
}

/* The expected file is the same tree, so it must give the same result or the same refusal. */
static void check_kdl_test(const char *path)
{
    const ReloadParseOptions options = {.utf8 = true};
    struct bytes input = test_read_file(path);
    ReloadError error = {};
    ReloadDoc doc = parse_exactly(input.data, input.size, &options, &error);
    bool must_fail = strstr(path, "_fail.kdl") != nullptr;
    cr_assert_eq(error.status == RELOAD_ERROR_SYNTAX, must_fail, "%s: %s", path, error.message);
    if (!must_fail) {
        struct bytes text =
            test_read_file(data_path("kdl-tests/expected_kdl%s", strrchr(path, '/')));
        ReloadDoc expected = parse_exactly(text.data, text.size, &options, nullptr);
        cr_assert_eq(Reload_DocumentStatus(expected, nullptr), error.status, "%s", path);
        struct bytes sketch = {};
        sketch_append(&sketch, Reload_DocumentRoot(expected));
        assert_tree(Reload_DocumentRoot(doc), sketch.data);
        Reload_FreeDocument(expected);
        bytes_free(&sketch);
        bytes_free(&text);
    }
    Reload_FreeDocument(doc);
    bytes_free(&input);
}

Test(syntax, passes_the_test_suite_of_kdl)
{
    skip_without_data();
    cr_assert_gt(for_each_data_file("kdl-tests/input/*.kdl", check_kdl_test), 300);
}
