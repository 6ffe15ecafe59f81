#include "helpers.h"

TestSuite(path_syntax, .fini = free_documents);

Test(path_syntax, slashes_at_the_ends_and_spaces_are_optional)
{
    ReloadNode root = tree("r{a=1{b=2}}");
    const char *spellings[] = {"/a/b",         "a/b",     "a/b/", " / a [ 1 ] / b ",
                               "a[ b = 2 ]/b", "a[+01]/b"};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        assert_text(matches(root, spellings[i]), "b=2");
    cr_assert(Reload_SameNode(Reload_NodeByPath(root, "/"), root));
    cr_assert(Reload_SameNode(Reload_NodeByPath(root, ""), root));
}

Test(path_syntax, names_need_no_quotes_as_people_type_them)
{
    ReloadNode root = tree("r{%332bit_asset=1 %40id=2 caf%E9=3 two%20words=4 null=5 %37=6}");
    const char *names[] = {"32bit_asset", "@id", "café", "two words", "null", "7"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        cr_assert_eq(Reload_GetInteger(Reload_NodeByPath(root, names[i])), (int64_t)i + 1);
}

Test(path_syntax, quoted_names_are_latin1_unless_marked)
{
    ReloadNode root = tree("r{caf%E9=1 caf%C3%A9=2 _=3 a%2F%22%5C%0A%01=4 %2A=5}");
    const char *names[] = {"\"caf\\u{e9}\"", "(utf8)\"café\"", "\"\"", "\"a/\\\"\\\\\\n\\u{1}\"",
                           "\"*\""};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        cr_assert_eq(Reload_GetInteger(Reload_NodeByPath(root, names[i])), (int64_t)i + 1);
}

Test(path_syntax, a_fault_has_its_column_and_cause)
{
    static const struct {
        const char *path;
        uint32_t column;
        const char *cause;
    } faults[] = {
        {"a//b", 3, "a name is expected"},
        {"a[3", 4, "] is expected"},
        {"a[]", 3, "name=value is expected"},
        {"a[3x]", 3, "name=value is expected"},
        {"a[1.5]", 3, "name=value is expected"},
        {"a[b=]", 5, "a value is expected"},
        {"a[#-1]", 4, "a position"},
        {"a[#0][1]", 7, "last filter"},
        {"a[1][2]", 6, "only one key"},
        {"a[9223372036854775808]", 3, "64 bits"},
        {"a[b=1e999]", 5, "too large"},
        {"a[b=#true]", 5, "only keyword"},
        {"a[b='c']", 5, "quotes are written"},
        {"é[1]x", 5, "/ is expected"},
        {"a\\b", 2, "/ is expected"},
        {"he*", 3, "whole names"},
        {"*x", 2, "whole names"},
        {"***", 3, "whole names"},
        {"a/../b", 3, "only leads down"},
        {"a/\"b", 3, "never closed"},
        {"\"\\q\"", 2, "escapes"},
        {"\"\\", 2, "escapes"},
        {"\"\\u{d800}\"", 2, "escapes"},
        {"\"\\u{110000}\"", 2, "escapes"},
        {"\"\\u{}\"", 2, "escapes"},
        {"\"\\u{0}\"", 2, "NUL"},
        {"a\n", 2, "control character"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        ReloadError error;
        cr_assert_null(Reload_ParsePath(faults[i].path, nullptr, &error), "%s", faults[i].path);
        assert_status(error.status, RELOAD_ERROR_SYNTAX);
        cr_assert_eq(error.column, faults[i].column, "%s: %s", faults[i].path, error.message);
        assert_contains(error.message, faults[i].cause);
    }
}

Test(path_syntax, text_outside_latin1_is_named_with_the_way_out)
{
    ReloadError error;
    cr_assert_null(Reload_ParsePath("a[name=\"Zoë’s\"]", nullptr, &error));
    assert_status(error.status, RELOAD_ERROR_ENCODING);
    assert_contains(error.message, "column 12");
    assert_contains(error.message, "’");
    assert_contains(error.message, "(utf8)");

    cr_assert_null(Reload_ParsePath("caf\xE9", nullptr, &error));
    assert_contains(error.message, "not UTF-8");
}

Test(path_syntax, a_bad_path_is_not_mistaken_for_a_missing_node)
{
    assert_status(Reload_NodeStatus(Reload_NodeByPath(tree("r"), "a[")), RELOAD_ERROR_SYNTAX);
    assert_status(Reload_NodeStatus(Reload_NodeByPath(tree("r"), nullptr)), RELOAD_ERROR_ARGUMENT);
}

Test(path_syntax, a_path_past_the_limit_is_refused)
{
    struct bytes path = {};
    bytes_print(&path, "%*s", (16 << 20) + 1, "a");
    assert_status(Reload_NodeStatus(Reload_NodeByPath(tree("r"), path.data)), RELOAD_ERROR_LIMIT);
    bytes_free(&path);
}

static bool check_own_path(void *context, ReloadNode node)
{
    char path[2048];
    REQUIRE(Reload_GetNodePath(node, path, sizeof path) < sizeof path);
    ReloadNode root = *(ReloadNode *)context;
    if (!Reload_SameNode(Reload_NodeByPath(root, path), node) || count_matches(root, path) != 1)
        cr_assert_fail("%s does not select just its node", path);
    return true;
}

Test(path_syntax, the_path_of_a_node_selects_just_that_node_whatever_its_name)
{
    ReloadNode root = tree("r{a=1 a=1 a=-9223372036854775808 a _ _ true %E2%80%AE%01 %C3%A9}");
    for (int byte = 1; byte < 256; byte++)
        Reload_AppendChildNode(root, (char[]){(char)byte, '\0'}, Reload_Null());
    assert_ok(Reload_Select(root, "**", check_own_path, &root, nullptr));
}

Test(path_syntax, the_path_of_each_real_node_selects_just_that_node)
{
    skip_without_data();
    struct corpus_document document;
    for (size_t i = 0; corpus_document(i, &document); i += 7) {
        ReloadNode root = Reload_DocumentRoot(Reload_LoadDocument(document.path, nullptr, nullptr));
        cr_assert_eq(count_matches(root, "**"), document.nodes);
        assert_ok(Reload_Select(root, "**", check_own_path, &root, nullptr));
    }
}
