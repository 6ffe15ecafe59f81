/* Sizes at which recursion would overflow the stack, and quadratic work would never end. */
#include "helpers.h"

TestSuite(scale, .fini = free_documents);

enum { DEEP = 100000, WIDE = 1000000, MANY = 100000 };

static ReloadNode chain()
{
    return tree_with(build_chain(DEEP), (ReloadOptions){.max_depth = DEEP + 1, .no_delay = true});
}

static ReloadNode bottom_of(ReloadNode node)
{
    while (Reload_NumChildren(node))
        node = Reload_GetFirstChild(node);
    return node;
}

Test(scale, many_any_depth_steps_visit_each_node_once)
{
    cr_assert_eq(count_matches(chain(), "**/link/**/link/**/link/**/*/**/link/**/link"), DEEP - 5);
}

Test(scale, a_deep_path_is_created_and_followed)
{
    struct bytes path = {};
    for (int i = 0; i < DEEP; i++)
        bytes_print(&path, "/link");
    ReloadNode root = tree_with(build_chain(DEEP / 3), (ReloadOptions){.max_depth = DEEP});
    ReloadNode made = Reload_CreateByPath(root, path.data, nullptr);
    cr_assert(Reload_SameNode(made, bottom_of(root)));
    cr_assert(Reload_SameNode(made, Reload_NodeByPath(root, path.data)));
    cr_assert(are_equal(root, chain(), nullptr));
    bytes_free(&path);
}

Test(scale, deep_chains_are_compared_diffed_and_merged)
{
    ReloadNode base = chain();
    ReloadNode ours = chain();
    ReloadNode theirs = chain();
    Reload_AppendChildNode(bottom_of(ours), "x", Reload_Null());
    Reload_AppendChildNode(bottom_of(theirs), "y", Reload_Null());
    cr_assert_not(are_equal(ours, theirs, &(ReloadCompareOptions){.ignore_order = true}));
    cr_assert_eq(count_changes(base, ours), 1);
    assert_tree(Reload_NodeParent(bottom_of(merge_cleanly(base, ours, theirs))), "link{x y}");

    ReloadNode merged;
    assert_status(
        Reload_MergeNodes(base, ours, theirs, nullptr, sketch_load("r"), &merged, nullptr),
        RELOAD_ERROR_LIMIT);
}

Test(scale, keys_and_positions_are_found_among_a_million_siblings)
{
    ReloadNode root = tree_with(build_list(WIDE), (ReloadOptions){});
    for (int i = 0; i < WIDE; i += 20) {
        char path[40];
        (void)snprintf(path, sizeof path, i % 40 ? "item[%d]" : "*[#%d]", i);
        REQUIRE(count_matches(root, path) == 1);
        REQUIRE(Reload_GetInteger(Reload_NodeByPath(root, path)) == i);
    }
}

Test(scale, a_million_siblings_are_diffed_and_merged)
{
    ReloadNode sides[3];
    for (size_t i = 0; i < 3; i++)
        sides[i] = tree_with(build_list(WIDE), (ReloadOptions){});
    assert_ok(Reload_AddChild(sides[1], Reload_GetFirstChild(sides[1])));
    assert_ok(Reload_FreeNode(Reload_ChildByIndex(sides[2], WIDE / 2)));
    cr_assert_eq(count_changes(sides[0], sides[1]), 1);

    ReloadNode merged = merge_cleanly(sides[0], sides[1], sides[2]);
    cr_assert_eq(Reload_NumChildren(merged), WIDE - 1);
    cr_assert_eq(Reload_GetInteger(Reload_GetFirstChild(merged)), 1);
}

Test(scale, edits_all_over_a_list_of_repeated_values_stay_single_changes)
{
    struct random random = {2};
    ReloadNode before = tree("r");
    ReloadNode after = tree("r");
    for (int i = 0; i < MANY; i++) {
        ReloadValue value = Reload_Integer((int64_t)random_below(&random, 4));
        if (i % 200 != 0)
            Reload_AppendChildNode(before, "int", value);
        if (i % 200 != 100)
            Reload_AppendChildNode(after, "int", value);
    }
    cr_assert_eq(count_changes(before, after), MANY / 100);
}

Test(scale, keyless_records_that_all_changed_and_shifted_are_recognised)
{
    ReloadNode sides[] = {tree("r"), tree("r")};
    for (int side = 0; side < 2; side++) {
        for (int i = -side; i < MANY; i++) {
            ReloadNode record = Reload_AppendChildNode(sides[side], "", Reload_Null());
            Reload_AppendChildNode(record, "type", Reload_String("Text"));
            Reload_AppendChildNode(record, "x", Reload_Integer(i));
            Reload_AppendChildNode(record, "version", Reload_Integer(side));
        }
    }
    cr_assert_eq(count_changes(sides[0], sides[1]), MANY + 1);
}
