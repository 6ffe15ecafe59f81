/* Work that would take hours if anything in it were quadratic, and memory that must stay flat. */
#include "support/suite.h"

SCRATCH_SUITE(scale);

enum { MILLION = 1000000 };

static ReloadNode open_list(size_t count)
{
    SCOPED struct bytes list = build_list(count);
    return Reload_DocumentRoot(
        Reload_LoadDocumentFromMemory(list.data, list.size, nullptr, nullptr));
}

static size_t memory_of(ReloadNode node)
{
    return Reload_DocumentMemoryUsage(Reload_GetDocument(node));
}

Test(scale, a_million_loaded_siblings_are_found_by_index_name_and_key)
{
    ReloadNode list = open_list(MILLION);
    for (size_t i = 0; i < MILLION; i++) {
        ReloadNode item = Reload_ChildByIndex(list, i);
        REQUIRE(Reload_GetInteger(item) == (int64_t)i);
        REQUIRE(Reload_SameNode(Reload_GetChildByContent(list, (int64_t)i, "item"), item));
        REQUIRE(Reload_SameNode(Reload_NamedChildByIndex(list, "item", i), item));
        REQUIRE(Reload_CountChildren(list, "item") == MILLION);
        REQUIRE(!Reload_GetChildNodeExists(list, "list"));
    }
    cr_assert_eq(Reload_GetInteger(Reload_GetLastChild(list)), MILLION - 1);
}

Test(scale, a_million_siblings_are_appended_each_after_a_look_up_that_misses)
{
    ReloadNode list = open_sketch("list");
    for (int64_t i = 0; i < MILLION; i++) {
        REQUIRE(!Reload_IsNode(Reload_GetChildByContent(list, i, "item")));
        ReloadNode item = Reload_AppendChildNode(list, "item", Reload_Integer(i));
        REQUIRE(Reload_SameNode(Reload_ChildByIndex(list, (size_t)i), item));
    }
    SCOPED struct bytes saved = saved_bytes(Reload_GetDocument(list), nullptr);
    SCOPED struct bytes expected = build_list(MILLION);
    cr_assert(bytes_equal(saved, expected.data, expected.size));
}

Test(scale, siblings_are_found_by_key_while_they_are_changed_moved_and_freed)
{
    enum { COUNT = MILLION, STRIDE = 7 };
    ReloadNode list = open_list(COUNT);
    for (int64_t key = 0; key + 3 < COUNT; key += STRIDE) {
        ReloadNode changed = Reload_GetChildByContent(list, key, "item");
        REQUIRE(Reload_SetInteger(changed, -1 - key) == RELOAD_OK);
        REQUIRE(Reload_SameNode(Reload_GetChildByContent(list, -1 - key, "item"), changed));
        REQUIRE(Reload_FreeNode(Reload_GetChildByContent(list, key + 1, "item")) == RELOAD_OK);
        REQUIRE(Reload_AddChild(list, Reload_GetChildByContent(list, key + 2, "item")) ==
                RELOAD_OK);
        REQUIRE(Reload_AddSiblingBefore(changed, Reload_GetChildByContent(list, key + 3, "item")) ==
                RELOAD_OK);
    }
    cr_assert_eq(Reload_CountChildren(list, "item"), COUNT - COUNT / STRIDE);
    size_t index = 0;
    for (ReloadNode item = Reload_GetFirstChild(list); Reload_IsNode(item);
         item = Reload_NextSibling(item))
        REQUIRE(Reload_SameNode(Reload_ChildByIndex(list, index++), item));
}

Test(scale, a_long_list_is_emptied_by_look_ups_from_either_end)
{
    enum { COUNT = 300000 };
    ReloadNode list = open_list(COUNT);
    for (size_t left = COUNT; left > 0; left -= 3) {
        REQUIRE(Reload_FreeChildNode(list, "item") == RELOAD_OK);
        REQUIRE(Reload_FreeNode(Reload_ChildByIndex(list, left - 2)) == RELOAD_OK);
        REQUIRE(Reload_FreeNode(Reload_ChildByIndex(list, 0)) == RELOAD_OK);
    }
    assert_tree(list, "list");
}

Test(scale, a_long_list_is_filtered_by_position)
{
    static const char *const names[] = {nullptr, "item"};
    for (size_t i = 0; i < 2; i++) {
        ReloadNode list = open_list(MILLION);
        ReloadNode item;
        for (size_t at = 0; Reload_IsNode(item = Reload_NamedChildByIndex(list, names[i], at));) {
            if (Reload_GetInteger(item) % 3)
                REQUIRE(Reload_FreeNode(item) == RELOAD_OK);
            else
                REQUIRE(Reload_GetInteger(item) == 3 * (int64_t)at++);
        }
        cr_assert_eq(Reload_NumChildren(list), MILLION / 3 + 1);
    }
}

Test(scale, each_appended_sibling_is_asked_for_its_path)
{
    ReloadNode list = open_sketch("list{item}");
    for (int i = 1; i < 200000; i++) {
        char path[32], expected[32];
        Reload_GetNodePath(Reload_AppendChildNode(list, "item", Reload_Null()), path, sizeof path);
        (void)snprintf(expected, sizeof expected, "/item[#%d]", i);
        REQUIRE(strcmp(path, expected) == 0);
    }
    cr_assert_eq(Reload_CountChildren(list, "item"), 200000);
}

Test(scale, strings_that_grow_side_by_side_leave_little_behind)
{
    enum { COUNT = 1000, SIZE = 1000 };
    ReloadNode list = open_list(COUNT);
    for (size_t size = 0; size <= SIZE; size += 4) {
        for (size_t i = 0; i < COUNT; i++) {
            ReloadNode item = Reload_ChildByIndex(list, i);
            REQUIRE((size ? Reload_ResizeZString(item, size, nullptr)
                          : Reload_SetString(item, "", 0)) == RELOAD_OK);
        }
    }
    cr_assert_lt(memory_of(list), 7 * COUNT * SIZE);
}

Test(scale, ten_million_edits_run_in_flat_memory)
{
    static const char text[] = "a string of any length up to that of this one, which is not short";
    ReloadNode root = open_sketch("r{first last}");
    size_t settled = 0;
    for (size_t cycle = 0; cycle < 10 * MILLION; cycle++) {
        ReloadNode node = Reload_AppendChildNode(root, "node", Reload_Integer(1));
        REQUIRE(Reload_SetString(node, text, cycle % sizeof text) == RELOAD_OK);
        REQUIRE(Reload_FreeNode(node) == RELOAD_OK);
        if (cycle == 1000)
            settled = memory_of(root);
    }
    cr_assert_eq(memory_of(root), settled);
    assert_tree(root, "r{first last}");
}

Test(scale, texts_indexes_clones_and_large_strings_are_given_back_too)
{
    SCOPED struct bytes large = bytes_pattern(20000);
    ReloadNode list = open_list(200);
    size_t settled = 0;
    for (int64_t cycle = 0; cycle < 2000; cycle++) {
        ReloadNode clone = Reload_CloneNodeTree(list, Reload_GetDocument(list));
        for (int64_t key = 180; key < 190; key++)
            REQUIRE(*Reload_GetString(Reload_GetChildByContent(clone, key, "item"), nullptr) ==
                    '1');
        REQUIRE(Reload_SetString(clone, large.data, large.size) == RELOAD_OK &&
                *Reload_GetText(clone, nullptr));
        REQUIRE(Reload_FreeNode(clone) == RELOAD_OK);
        ReloadNode last = Reload_GetChildByContent(list, 199 + cycle, "item");
        REQUIRE(*Reload_GetString(last, nullptr) &&
                Reload_SetInteger(last, 200 + cycle) == RELOAD_OK);
        if (cycle == 500)
            settled = memory_of(list);
    }
    cr_assert_leq(memory_of(list), settled);
}

Test(scale, a_string_grows_byte_by_byte_in_few_allocations)
{
    struct test_heap heap = {};
    ReloadDoc doc =
        Reload_CreateDocument(&(ReloadOptions){.allocator = test_allocator(&heap)}, nullptr);
    ReloadNode node = Reload_CreateNode(doc, "bits");
    for (size_t size = 1; size <= MILLION; size++)
        REQUIRE(Reload_ResizeZString(node, size, nullptr) == RELOAD_OK);
    cr_expect_lt(heap.fault.calls, 1000);
    assert_ok(Reload_FreeDocument(doc));
}

Test(scale, a_64_megabyte_string_is_set_saved_and_read_back)
{
    ReloadNode root = open_sketch("r{after}");
    char *bytes = nullptr;
    assert_ok(Reload_ResizeZString(root, 64 << 20, &bytes));
    bytes[(64 << 20) - 1] = 'z';
    assert_ok(Reload_SaveDocument(Reload_GetDocument(root), "out",
                                  &(ReloadSaveOptions){.no_sync = true}, nullptr));
    cr_assert(tallies_match(tally_by_walking(open_lazily("out")), tally_by_walking(root)));
}
