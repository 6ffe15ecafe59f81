#include "fixture.h"

static ReloadValue value_of(const char *text)
{
    static char storage[64];
    ReloadValue value;
    assert_ok(Reload_ParseValue(text, RELOAD_TERMINATED, nullptr, &value, storage, nullptr));
    return value;
}

static void assert_number(const char *text, ReloadType type, uint64_t bits)
{
    ReloadValue value = value_of(text);
    cr_assert(value.type == type && (uint64_t)value.integer == bits, "%s", text);
}

Test(meaning, reads_integers_in_every_base_up_to_their_limits)
{
    assert_parses_as("a {\nb 007\nb -0x1F\nb 0o17\nb +0b1_01\nb 1_000_\nb #true\nb #false\n}",
                     "a{b=7 b=-31 b=15 b=5 b=1000 b=1 b=0}");
    assert_parses_as("a {\nb 9223372036854775807\nb -9223372036854775808\nb -999999999999999999\n}",
                     "a{b=9223372036854775807 b=-9223372036854775808 b=-999999999999999999}");
}

Test(meaning, a_point_or_an_exponent_makes_a_float)
{
    assert_number("1.0", RELOAD_FLOAT, 0x3FF0000000000000);
    assert_number("1_0E-0_1", RELOAD_FLOAT, 0x3FF0000000000000);
    assert_number("-0.0e999", RELOAD_FLOAT, 0x8000000000000000);
    assert_number("5e-324", RELOAD_FLOAT, 1);
    assert_number("#-inf", RELOAD_FLOAT, 0xFFF0000000000000);
    assert_number("#nan", RELOAD_FLOAT, 0x7FF8000000000000);
    assert_number("(f64bits)0xfff0000000000001", RELOAD_FLOAT, 0xFFF0000000000001);
    assert_number("0x1e5", RELOAD_INTEGER, 0x1E5);
}

Test(meaning, what_does_not_fit_is_a_range_error)
{
    static const char *const texts[] = {"a {\nb 9223372036854775808\n}",
                                        "a -9223372036854775809",
                                        "a 0x10000000000000000",
                                        "a 1e309",
                                        "a -0.1e-323",
                                        "a (f64bits)-1",
                                        "\"a\\u{0}\"",
                                        "a \"\\u{0}\"=1"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_refused(texts[i], RELOAD_ERROR_RANGE, "is out of range");
}

Test(meaning, text_is_stored_as_latin1_unless_it_is_marked)
{
    assert_parses_as("é Zoë", "%E9='Zo%EB'");
    assert_parses_as("(utf8)é (\"ut\\u{66}8\")\"Zoë\"", "%C3%A9='Zo%C3%AB'");
    assert_parses_as("a \"a\\u{0}b\"", "a='a%00b'");
    assert_refused("a {\n  name \"Zoë’s\"\n}", RELOAD_ERROR_ENCODING,
                   "2:12: Latin-1, the game's encoding, cannot hold ’ (U+2019); replace it, or "
                   "mark the string (utf8)");
    assert_refused("日 1", RELOAD_ERROR_ENCODING, "cannot hold 日");
}

Test(meaning, the_utf8_option_marks_every_name_and_string)
{
    ReloadDoc doc = Reload_ParseText("é ë ï=ö", RELOAD_TERMINATED,
                                     &(ReloadParseOptions){.utf8 = true}, nullptr);
    ReloadNode root = Reload_DocumentRoot(doc);
    assert_text(Reload_NodeName(root), "é");
    assert_text(Reload_GetString(root, nullptr), "ë");
    assert_text(Reload_GetChildNodeStr(root, "@ï", nullptr), "ö");
    Reload_FreeDocument(doc);
}

Test(meaning, base64_may_be_wrapped_but_not_cut)
{
    assert_parses_as("a (base64)\"\"\"\n  YQ\n  Bi\n  \"\"\"", "a='a%00b'");
    assert_refused("a (base64)\"YQB\"", RELOAD_ERROR_STRUCTURE, "1:11: this is not base64");
}

Test(meaning, a_property_is_a_child_and_the_last_of_a_key_counts)
{
    ReloadDoc doc = parse("a k=1 j=x 5 k = 2.5 {\n  \"@k\" 3\n}");
    assert_text(text_of(Reload_DocumentRoot(doc), nullptr),
                "a 5 {\n  \"@k\" 2.5\n  \"@j\" \"x\"\n  \"@k\" 3\n}\n");
    Reload_FreeDocument(doc);
}

Test(meaning, kdl_that_is_no_reload_tree_is_refused)
{
    static const char *const cases[][2] = {
        {"", "1:1: there is no root"},
        {"/-a\n(reload)names a\n", "3:1: there is no root"},
        {"a\nb", "2:1: a second root"},
        {"a {\n  name Zo Smith\n}", "2:11: a second value"},
        {"a #null 1", "1:9: a second value"},
        {"a (u8)1", "1:3: unknown annotation (u8)"},
        {"(hero)a", "1:1: unknown annotation (hero)"},
        {"a (utf8)1", "1:3: (utf8) can only mark a string"},
        {"a (f64bits)1.0", "1:3: (f64bits) can only mark an integer"},
        {"(base64)YQBi", "1:1: (base64) can only mark a string value"},
        {"a { (reload)names b }", "1:5: (reload) can only mark a line before the root"},
        {"(reload)other\na", "1:1: the only (reload) lines"},
        {"a\n(reload)names a", "2:1: (reload)names can come only once, before the root"},
        {"(reload)names 1\na", "1:15: (reload)names takes only strings"},
        {"(reload)names k=v\na", "1:15: a (reload) line has no properties"},
        {"(reload)names { b }\na", "1:15: a (reload) line has no children"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(cases[i][0], RELOAD_ERROR_STRUCTURE, cases[i][1]);
}

Test(meaning, the_mark_of_a_shortened_dump_is_refused_wherever_it_is)
{
    assert_refused("a {\n  b 1 (omitted)\"2 children\"\n}", RELOAD_ERROR_INCOMPLETE,
                   "2:7: (omitted)");
    assert_refused("a (omitted)\"400 bytes\"", RELOAD_ERROR_INCOMPLETE, "1:3: (omitted)");
    assert_refused("a { (omitted)b }", RELOAD_ERROR_INCOMPLETE, "1:5: (omitted)");
}

Test(meaning, the_names_line_sets_the_table_and_new_names_follow_it)
{
    ReloadDoc doc = parse("(reload)names unused \"b\" \"\" b\na {\n  b\n}");
    static const char *const names[] = {"unused", "b", "", "b", "a"};
    cr_assert_eq(Reload_NumNames(doc), 5);
    for (size_t i = 0; i < 5; i++)
        assert_text(Reload_GetName(doc, i), names[i]);
    cr_assert_not(Reload_HasUnsavedEdits(doc));
    Reload_FreeDocument(doc);
}

Test(meaning, one_value_can_be_read_alone)
{
    assert_text(value_of(" word ").string, "word");
    assert_text(value_of("\"Zoë\"\n").string, "Zo\xEB");
    cr_assert_eq(value_of("(base64)\"YQBi\"").size, 3);
    cr_assert_eq(value_of("#null").type, RELOAD_NULL);

    char storage[8];
    ReloadValue value = Reload_Integer(5);
    assert_status(Reload_ParseValue("1 2", 3, nullptr, &value, storage, nullptr),
                  RELOAD_ERROR_SYNTAX);
    assert_status(Reload_ParseValue("1 /*", 4, nullptr, &value, storage, nullptr),
                  RELOAD_ERROR_SYNTAX);
    assert_status(Reload_ParseValue("", 0, nullptr, &value, storage, nullptr), RELOAD_ERROR_SYNTAX);
    assert_status(Reload_ParseValue(nullptr, 1, nullptr, &value, storage, nullptr),
                  RELOAD_ERROR_ARGUMENT);
    cr_assert_eq(value.integer, 5);
}
