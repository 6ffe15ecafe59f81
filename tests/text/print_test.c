#include "fixture.h"

#include <math.h>

static void assert_prints(const char *sketch, const ReloadPrintOptions *options, const char *text)
{
    ReloadDoc doc = sketch_load(sketch);
    assert_text(text_of(Reload_DocumentRoot(doc), options), text);
    assert_ok(Reload_LoadAllAndClose(doc));
    assert_text(text_of(Reload_DocumentRoot(doc), options), text);
    Reload_FreeDocument(doc);
}

static void assert_spelled(ReloadValue value, const char *expected)
{
    struct bytes text = {};
    ReloadWriter writer = bytes_writer(&text);
    assert_ok(Reload_PrintValue(value, &writer, nullptr));
    assert_text(text.data, expected);
    bytes_free(&text);
}

static ReloadValue float_of_bits(uint64_t bits)
{
    return (ReloadValue){.type = RELOAD_FLOAT, .integer = (int64_t)bits};
}

Test(print, gives_one_node_a_line_and_two_spaces_a_level)
{
    assert_prints("heroes{hero=0{name='Zo%EB' exp_mult=0.2 hidden face='%00%01%02%03'} hero=1}",
                  nullptr,
                  "heroes {\n  hero 0 {\n    name \"Zoë\"\n    exp_mult 0.2\n    hidden\n"
                  "    face (base64)\"AAECAw==\"\n  }\n  hero 1\n}\n");
}

Test(print, quotes_a_name_unless_it_is_a_plain_word)
{
    static const char *const names[][2] = {
        {"_a.b-9", "_a.b-9"}, {"", "\"\""},           {"32bit", "\"32bit\""},
        {"null", "\"null\""}, {"nullx", "nullx"},     {"a b", "\"a b\""},
        {"\xE9", "\"é\""},    {"日", "(utf8)\"日\""}, {"\x1B[", "\"\\u{1b}[\""}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct bytes text = {};
        ReloadWriter writer = bytes_writer(&text);
        assert_ok(Reload_PrintName(names[i][0], &writer, nullptr));
        assert_text(text.data, names[i][1]);
        bytes_free(&text);
    }
}

Test(print, gives_a_float_the_fewest_digits_that_read_back_and_never_those_of_an_integer)
{
    assert_spelled(Reload_Integer(INT64_MIN), "-9223372036854775808");
    assert_spelled(Reload_Float(10), "10.0");
    assert_spelled(Reload_Float(-0.0), "-0.0");
    assert_spelled(Reload_Float(1e15), "1e+15");
    assert_spelled(float_of_bits(0x3FD3333333333334), "0.30000000000000004");
    assert_spelled(Reload_Float(INFINITY), "#inf");
    assert_spelled(Reload_Float(-INFINITY), "#-inf");
    assert_spelled(float_of_bits(0x7FF8000000000000), "#nan");
    assert_spelled(float_of_bits(0xFFF8000000000000), "(f64bits)0xfff8000000000000");
    assert_spelled(float_of_bits(0x7FF0000000000001), "(f64bits)0x7ff0000000000001");
}

Test(print, chooses_the_spelling_of_a_string_by_its_bytes)
{
    assert_spelled(Reload_Null(), "#null");
    assert_spelled(Reload_Bytes(nullptr, 0), "\"\"");
    assert_spelled(Reload_Bytes("a\0b", 3), "(base64)\"YQBi\"");
    assert_spelled(Reload_String("\"\\\n\r\t"), "\"\\\"\\\\\\n\\r\\t\"");
    assert_spelled(Reload_String("\x7F\x8A\xA0\xA1"), "\"\\u{7f}\\u{8a}\\u{a0}¡\"");
    assert_spelled(Reload_String("é\xEF\xBB\xBF"), "(utf8)\"é\\u{feff}\"");
    assert_spelled(Reload_String("é\xE9"), "\"Ã©é\"");
}

Test(print, ascii_escapes_names_and_values)
{
    assert_prints("%E9='%F0%9F%98%80'", &(ReloadPrintOptions){.ascii = true},
                  "\"\\u{e9}\" (utf8)\"\\u{1f600}\"\n");
}

Test(print, exact_starts_with_the_name_table)
{
    assert_prints("b{a %C3%A9}", &(ReloadPrintOptions){.exact = true},
                  "(reload)names \"b\" \"a\" (utf8)\"é\"\nb {\n  a\n  (utf8)\"é\"\n}\n");
}

Test(print, marks_the_children_that_a_depth_leaves_out)
{
    assert_prints("a{b=1{c d} e{f} g}", &(ReloadPrintOptions){.levels = 2},
                  "a {\n  b 1 (omitted)\"2 children\"\n  e (omitted)\"1 child\"\n  g\n}\n");
    assert_prints("a{b}", &(ReloadPrintOptions){.levels = 1}, "a (omitted)\"1 child\"\n");
}

Test(print, shortens_only_long_strings_to_their_size_and_crc)
{
    char long_string[RELOAD_SHORT_STRING + 1];
    memset(long_string, 'x', sizeof long_string);
    ReloadDoc doc = sketch_load("a");
    ReloadNode root = Reload_DocumentRoot(doc);
    const ReloadPrintOptions options = {.shorten = true};
    assert_ok(Reload_SetString(root, long_string, RELOAD_SHORT_STRING));
    cr_assert_eq(strlen(text_of(root, &options)), RELOAD_SHORT_STRING + strlen("a \"\"\n"));
    assert_ok(Reload_SetString(root, long_string, sizeof long_string));
    assert_text(text_of(root, &options), "a (omitted)\"301 bytes, CRC-32 08791470\"\n");
    Reload_FreeDocument(doc);
}

Test(print, a_branch_says_where_it_belongs_unless_it_is_printed_as_a_root)
{
    ReloadDoc doc = sketch_load("a{hero=0 hero=7{x}}");
    ReloadNode hero = Reload_GetLastChild(Reload_DocumentRoot(doc));
    assert_text(text_of(hero, nullptr), "(reload)branch \"/hero[7]\"\nhero 7 {\n  x\n}\n");
    assert_text(text_of(hero, &(ReloadPrintOptions){.as_root = true}), "hero 7 {\n  x\n}\n");
    Reload_FreeDocument(doc);
}

Test(print, keeps_no_nodes_and_reads_only_the_levels_that_it_prints)
{
    struct bytes list = build_list(100000);
    struct test_input input = {.data = list.data, .size = list.size};
    ReloadReader reader = test_reader(&input);
    ReloadDoc doc = Reload_LoadDocumentFromReader(&reader, nullptr, nullptr);
    text_of(Reload_DocumentRoot(doc), &(ReloadPrintOptions){.levels = 1});
    cr_assert_lt(input.bytes_read, 16 << 10);

    assert_contains(text_of(Reload_DocumentRoot(doc), nullptr), "\n  item 99999\n}\n");
    ReloadStatistics statistics;
    assert_ok(Reload_DocumentStatistics(doc, &statistics));
    cr_assert_eq(statistics.nodes, 1);
    Reload_FreeDocument(doc);
    bytes_free(&list);
}

Test(print, what_precedes_a_failed_read_does_not_parse_as_a_document)
{
    struct bytes list = build_list(100000);
    struct test_input input = {.data = list.data, .size = list.size};
    ReloadReader reader = test_reader(&input);
    ReloadDoc doc =
        Reload_LoadDocumentFromReader(&reader, &(ReloadOptions){.name = "list"}, nullptr);
    input.fault.at = input.fault.calls + 3;

    struct bytes text = {};
    ReloadWriter writer = bytes_writer(&text);
    ReloadError error;
    assert_status(Reload_PrintText(Reload_DocumentRoot(doc), &writer, nullptr, &error),
                  RELOAD_ERROR_IO);
    assert_contains(error.message, "list: ");
    assert_refused(text.data, RELOAD_ERROR_SYNTAX, "never closed");
    Reload_FreeDocument(doc);
    bytes_free(&text);
    bytes_free(&list);
}

static ReloadStatus write_until_fault(void *fault, const void *, size_t)
{
    return fault_strikes(fault) ? RELOAD_ERROR_CANCELLED : RELOAD_OK;
}

Test(print, stops_at_the_first_write_that_fails)
{
    ReloadDoc doc = sketch_load("a{b=#40000 c=#40000 d}");
    for (size_t at = 1;; at++) {
        struct fault fault = {.at = at};
        ReloadWriter writer = {write_until_fault, &fault};
        ReloadStatus status = Reload_PrintText(Reload_DocumentRoot(doc), &writer, nullptr, nullptr);
        if (!fault.failures) {
            cr_assert(status == RELOAD_OK && at > 2);
            break;
        }
        assert_status(status, RELOAD_ERROR_CANCELLED);
        cr_assert_eq(fault.calls, at);
    }
    assert_ok(Reload_DocumentStatus(doc, nullptr));
    Reload_FreeDocument(doc);
}

Test(print, refuses_a_chain_past_the_depth_limit)
{
    struct bytes chain = build_chain(100000);
    ReloadDoc doc = Reload_LoadDocumentFromMemory(chain.data, chain.size, nullptr, nullptr);
    ReloadWriter writer = {write_until_fault, &(struct fault){}};
    assert_status(Reload_PrintText(Reload_DocumentRoot(doc), &writer, nullptr, nullptr),
                  RELOAD_ERROR_LIMIT);
    Reload_FreeDocument(doc);
    bytes_free(&chain);
}

Test(print, passes_on_a_bad_handle_and_refuses_a_missing_writer)
{
    ReloadDoc doc = sketch_load("a");
    ReloadNode root = Reload_DocumentRoot(doc);
    ReloadWriter writer = {write_until_fault, &(struct fault){}};
    assert_status(Reload_PrintText(root, nullptr, nullptr, nullptr), RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_PrintName(nullptr, &writer, nullptr), RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_PrintValue(Reload_Bytes(nullptr, 1), &writer, nullptr),
                  RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_PrintText(Reload_GetFirstChild(root), &writer, nullptr, nullptr),
                  RELOAD_NOT_FOUND);
    Reload_FreeDocument(doc);
    assert_status(Reload_PrintText(root, &writer, nullptr, nullptr), RELOAD_ERROR_STALE_HANDLE);
}
