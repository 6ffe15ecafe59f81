#include "base/compiler.h"
#include "support/suite.h"

#include <locale.h>
#include <math.h>

SCRATCH_SUITE(values);

static ReloadNode node_holding(ReloadValue value)
{
    struct builder builder = {};
    builder_add(&builder, "r", value, 0);
    SCOPED struct bytes stored = builder_finish(&builder);
    return Reload_DocumentRoot(
        Reload_LoadDocumentFromMemory(stored.data, stored.size, nullptr, nullptr));
}

Test(values, a_float_becomes_an_integer_by_rounding_half_to_even)
{
    static const struct {
        double real;
        int64_t integer;
    } cases[] = {
        {0.5, 0},
        {1.5, 2},
        {2.5, 2},
        {-0.5, 0},
        {-1.5, -2},
        {-2.5, -2},
        {2.51, 3},
        {-2.51, -3},
        {0.49999999999999994, 0},
        {4503599627370497.0, 4503599627370497},
        {0x1p63 - 1024, INT64_MAX - 1023},
        {0x1p63, INT64_MIN},
        {-0x1p63, INT64_MIN},
        {-1e300, INT64_MIN},
        {INFINITY, INT64_MIN},
        {NAN, INT64_MIN},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_eq(Reload_GetInteger(node_holding(Reload_Float(cases[i].real))), cases[i].integer,
                     "%.17g", cases[i].real);
}

Test(values, a_string_gives_its_leading_integer)
{
    static const struct {
        const char *text;
        int64_t integer;
    } cases[] = {
        {"", 0},
        {" 12", 12},
        {"\t12abc", 12},
        {"1.9", 1},
        {"abc", 0},
        {"-7", -7},
        {"+7", 7},
        {"-", 0},
        {"010", 10},
        {"0x10", 0},
        {"1e3", 1},
        {"&h10", 16},
        {"&HfF", 255},
        {"&o17", 15},
        {"&b1012", 5},
        {"&", 0},
        {"&h", 0},
        {"&x1", 0},
        {"9223372036854775807", INT64_MAX},
        {"-9223372036854775807", -INT64_MAX},
        {"-9223372036854775808", INT64_MIN},
        {"9223372036854775808", INT64_MIN},
        {"18446744073709551617", INT64_MIN},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_eq(Reload_GetInteger(node_holding(Reload_String(cases[i].text))),
                     cases[i].integer, "%s", cases[i].text);
}

Test(values, anything_gives_a_float)
{
    cr_assert_eq(Reload_GetFloat(node_holding(Reload_Null())), 0);
    cr_assert_eq(Reload_GetFloat(node_holding(Reload_Integer(-3))), -3);
    cr_assert_eq(Reload_GetFloat(node_holding(Reload_Float(0.1))), 0.1);
    cr_assert_eq(Reload_GetFloat(node_holding(Reload_String(" -1.5e2 apples"))), -150);
    cr_assert_eq(Reload_GetFloat(node_holding(Reload_String("apples"))), 0);
    cr_assert_eq(Reload_GetFloat(node_holding(Reload_String("&h10"))), 16);
}

Test(values, a_number_is_text_for_get_string_but_not_for_get_zstring)
{
    ReloadNode root = open_sketch("r{i=-42 f=0.25 n e=''}");
    size_t size = 99;
    const char *integer = Reload_GetString(descend(root, "i"), &size);
    cr_assert_eq(size, 3);
    assert_text(Reload_GetString(descend(root, "f"), nullptr), "0.25");
    assert_text(Reload_GetText(descend(root, "f"), nullptr), "0.25");
    assert_text(Reload_GetString(descend(root, "n"), &size), "");
    cr_assert_eq(size, 0);
    assert_text(integer, "-42");
    cr_assert(!Reload_GetZString(descend(root, "i"), nullptr) &&
              !Reload_GetZString(descend(root, "n"), nullptr));
    assert_text(Reload_GetZString(descend(root, "e"), nullptr), "");
    cr_assert_eq(Reload_StringSize(descend(root, "i")), 0);
    assert_tree(root, "r{i=-42 f=0.25 n e=''}");
}

Test(values, a_nul_inside_a_string_survives_every_getter_in_every_mode)
{
    sketch_write("doc.reld", "r='a%00b'{child}");
    for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++) {
        ReloadDoc doc = load_in_mode(mode, "doc.reld", nullptr, nullptr);
        ReloadNode root = Reload_DocumentRoot(doc);
        const char *(*const getters[])(ReloadNode, size_t *) = {Reload_GetString, Reload_GetZString,
                                                                Reload_GetText};
        for (size_t i = 0; i < COUNT_OF(getters); i++) {
            size_t size = 0;
            cr_assert(memcmp(getters[i](root, &size), "a\0b", 4) == 0 && size == 3, "%s",
                      mode->name);
        }
        assert_tree(Reload_CloneNodeTree(root, doc), "r='a%00b'{child}");
    }
}

Test(values, text_is_utf8_whichever_way_it_was_stored)
{
    ReloadNode root = open_sketch("r{latin='Zo%EB' utf='Zo%C3%AB' mixed='%C3%AB%EB'}");
    size_t size = 0;
    assert_text(Reload_GetText(descend(root, "latin"), &size), "Zo\xC3\xAB");
    cr_assert_eq(size, 4);
    assert_text(Reload_GetChildNodeText(root, "utf", "?"), "Zo\xC3\xAB");
    assert_text(Reload_GetChildNodeText(root, "mixed", "?"), "\xC3\x83\xC2\xAB\xC3\xAB");
    assert_text(Reload_GetChildNodeStr(root, "latin", "?"), "Zo\xEB");
}

Test(values, a_missing_child_gives_the_fallback_and_a_null_one_does_not)
{
    ReloadNode root = open_sketch("r{null on=-1 off=0 wide=4294967296}");
    cr_assert(Reload_GetChildNodeInt(root, "absent", 7) == 7 &&
              Reload_GetChildNodeInt(root, "null", 7) == 0);
    cr_assert(Reload_GetChildNodeFloat(root, "absent", 7) == 7 &&
              Reload_GetChildNodeFloat(root, "null", 7) == 0);
    cr_assert(Reload_GetChildNodeBool(root, "absent", true) &&
              !Reload_GetChildNodeBool(root, "null", true));
    cr_assert(Reload_GetChildNodeBool(root, "on", false) &&
              !Reload_GetChildNodeBool(root, "off", true));
    cr_assert(Reload_GetChildNodeBool(root, "wide", false));
    cr_assert(Reload_GetChildNodeExists(root, "null") &&
              !Reload_GetChildNodeExists(root, "absent"));
    assert_text(Reload_GetChildNodeStr(root, "absent", "?"), "?");
    assert_text(Reload_GetChildNodeText(root, "absent", "?"), "?");
    assert_text(Reload_GetChildNodeStr(root, "null", "?"), "");
    cr_assert_null(Reload_GetChildNodeStr(root, "absent", nullptr));
}

Test(values, strings_and_names_stay_put_through_loads_edits_and_saves)
{
    sketch_write("doc.reld", PARTY);
    for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++) {
        ReloadDoc doc = load_in_mode(mode, "doc.reld", nullptr, nullptr);
        ReloadNode root = Reload_DocumentRoot(doc);
        ReloadNode hero = descend(root, "hero");
        const char *name = Reload_NodeName(hero);
        const char *stored = Reload_GetChildNodeStr(hero, "name", "");
        const char *text = Reload_GetChildNodeText(hero, "name", "");
        const char *number = Reload_GetChildNodeStr(root, "gold", "");
        for (int i = 0; i < 1000; i++) {
            char fresh[16];
            (void)snprintf(fresh, sizeof fresh, "name%d", i);
            assert_text(
                Reload_GetString(Reload_AppendChildNode(root, fresh, Reload_Integer(i)), nullptr),
                fresh + 4);
        }
        assert_ok(Reload_AddChild(descend(root, "map"), hero));
        assert_ok(Reload_RenameNode(descend(root, "gold"), "silver"));
        assert_ok(Reload_SaveDocument(doc, "out", &(ReloadSaveOptions){.no_sync = true}, nullptr));
        assert_ok(Reload_LoadAllAndClose(doc));
        assert_text(name, "hero");
        assert_text(stored, "Zo\xEB");
        assert_text(text, "Zo\xC3\xAB");
        cr_assert_eq(Reload_GetChildNodeStr(root, "silver", ""), number);
        assert_text(number, "5000000000");
    }
}

Test(values, the_text_of_a_value_follows_its_changes)
{
    ReloadNode root = open_sketch("r=1{a=2}");
    assert_text(Reload_GetString(root, nullptr), "1");
    assert_ok(Reload_SetFloat(root, 2.5));
    assert_text(Reload_GetString(root, nullptr), "2.5");
    assert_ok(Reload_SetString(root, "\xEB\xEB", 2));
    assert_text(Reload_GetText(root, nullptr), "\xC3\xAB\xC3\xAB");
    assert_ok(Reload_ResizeZString(root, 1, nullptr));
    assert_text(Reload_GetText(root, nullptr), "\xC3\xAB");

    assert_text(Reload_GetChildNodeStr(root, "a", ""), "2");
    assert_ok(Reload_FreeChildren(root));
    assert_text(Reload_GetString(Reload_AppendChildNode(root, "a", Reload_Integer(3)), nullptr),
                "3");
}

Test(values, a_decimal_comma_locale_changes_nothing)
{
    ReloadNode root = open_sketch("r{f=1234.5 point='1234.5' comma='1,5'}");
    if (!use_decimal_comma())
        cr_skip_test("localedef cannot make a locale here");
    assert_text(Reload_GetChildNodeStr(root, "f", ""), "1234.5");
    cr_assert_eq(Reload_GetChildNodeFloat(root, "point", 0), 1234.5);
    cr_assert_eq(Reload_GetChildNodeFloat(root, "comma", 0), 1);
    assert_text(setlocale(LC_NUMERIC, nullptr), "comma");
}
