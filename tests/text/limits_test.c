#include "fixture.h"

SCRATCH_SUITE(limits);

static struct bytes nested_text(const char *prefix, size_t depth)
{
    struct bytes text = {};
    bytes_print(&text, "root {\n%s", prefix);
    for (size_t i = 0; i < depth; i++)
        bytes_print(&text, "a {\n");
    for (size_t i = 0; i <= depth; i++)
        bytes_print(&text, "}\n");
    return text;
}

Test(limits, nesting_stops_at_the_depth_limit_which_can_be_raised)
{
    struct bytes text = nested_text("", 100000);
    assert_refused(text.data, RELOAD_ERROR_LIMIT,
                   "1026:1: nodes are nested deeper than the limit of 1024");
    const ReloadParseOptions deep = {.document = &(ReloadOptions){.max_depth = 100000}};
    assert_ok(Reload_FreeDocument(Reload_ParseText(text.data, text.size, &deep, nullptr)));
    bytes_free(&text);
}

Test(limits, deep_nesting_in_a_comment_needs_no_stack)
{
    struct bytes text = nested_text("/-", 100000);
    assert_parses_as(text.data, "root");
    bytes_free(&text);
}

Test(limits, more_names_than_the_engine_reads_are_refused)
{
    struct bytes text = {};
    bytes_print(&text, "root {\n");
    for (int i = 0; i < RELOAD_MAX_NAMES; i++)
        bytes_print(&text, "n%d\n", i);
    bytes_print(&text, "}\n");
    assert_refused(text.data, RELOAD_ERROR_LIMIT, "32768:1: there are more names than the limit");
    bytes_free(&text);
}

Test(limits, the_memory_budget_covers_parsing)
{
    struct bytes text = nested_text("/-", 100000);
    const ReloadParseOptions small = {.document = &(ReloadOptions){.memory_budget = 100000}};
    ReloadError error;
    Reload_ParseText(text.data, text.size, &small, &error);
    assert_status(error.status, RELOAD_ERROR_LIMIT);
    bytes_free(&text);
}

#define BRANCH "b k=é {\n c 0.5\n d (base64)\"YQBi\"\n e \"a string of some length\" {\n f\n }\n}\n"

static ReloadStatus parse_on(const ReloadOptions *heap)
{
    const ReloadParseOptions options = {.document = heap};
    ReloadDoc doc =
        Reload_ParseText("(reload)names z\n" BRANCH, RELOAD_TERMINATED, &options, nullptr);
    return Reload_FreeDocument(doc);
}

static ReloadStatus apply_on(const ReloadOptions *heap)
{
    struct bytes bytes = sketch_build("a{b{x} c d{y}}");
    ReloadDoc doc = Reload_LoadDocumentFromMemory(bytes.data, bytes.size, heap, nullptr);
    ReloadStatus status = Reload_LoadAllAndClose(doc);
    if (status == RELOAD_OK) {
        status =
            Reload_ApplyText(doc, "(reload)branch b\n" BRANCH "(reload)branch \"d/y\"\ny 1",
                             RELOAD_TERMINATED, &(ReloadParseOptions){.document = heap}, nullptr);
        ReloadNode root = Reload_DocumentRoot(doc);
        if (status == RELOAD_OK)
            assert_contains(sketch_of(root), "{f}} c d{y=1}}");
        else
            assert_tree(root, "a{b{x} c d{y}}");
    }
    Reload_FreeDocument(doc);
    bytes_free(&bytes);
    return status;
}

static void fail_each_allocation(ReloadStatus (*work)(const ReloadOptions *heap))
{
    for (size_t at = 1;; at++) {
        struct test_heap heap = {.fault = {.at = at, .sticky = true}};
        ReloadStatus status = work(&(ReloadOptions){.allocator = test_allocator(&heap)});
        cr_assert_eq(heap.blocks, 0, "allocation %zu", at);
        if (!heap.fault.failures) {
            cr_assert(status == RELOAD_OK && at > 5);
            return;
        }
        cr_assert(status == RELOAD_ERROR_NO_MEMORY || status == RELOAD_OK, "allocation %zu", at);
    }
}

Test(limits, parsing_leaks_nothing_whichever_allocation_fails)
{
    fail_each_allocation(parse_on);
}

Test(limits, applying_is_all_or_nothing_whichever_allocation_fails)
{
    fail_each_allocation(apply_on);
}

Test(limits, a_decimal_comma_in_the_locale_changes_nothing)
{
    if (!use_decimal_comma())
        cr_skip_test("localedef cannot make a locale here");
    static const char text[] = "a {\n  b 1234.5\n  b 0.30000000000000004\n  b 1.5e-300\n}\n";
    ReloadDoc doc = parse(text);
    cr_assert(Reload_GetChildNodeFloat(Reload_DocumentRoot(doc), "b", 0) == 1234.5);
    assert_text(text_of(Reload_DocumentRoot(doc), nullptr), text);
    Reload_FreeDocument(doc);
}
