#include "helpers.h"

TestSuite(select, .fini = free_documents);

Test(select, a_key_matches_that_integer_only)
{
    ReloadNode root = tree("map{npc=10{x=1} npc=1{x=2} npc{x=3} npc=0{x=4} npc='1' npc=1.0 b=1}");
    assert_text(matches(root, "/npc[10]/x"), "x=1");
    assert_text(matches(root, "/npc[1]"), "npc=1{x=2}");
    assert_text(matches(root, "/npc[0]/x"), "x=4");
    assert_text(matches(root, "*[1]"), "npc=1{x=2} b=1");
    assert_text(matches(root, "npc[2]"), "");
}

Test(select, a_repeated_key_matches_each_time)
{
    ReloadNode root = tree("r{a=1 a=2 a=1{x=5}}");
    assert_text(matches(root, "a[1]"), "a=1 a=1{x=5}");
    assert_tree(Reload_NodeByPath(root, "a[1]/x"), "x=5");

    root = tree_with(build_list(1000), (ReloadOptions){});
    for (size_t count = 1; count < 20; count++) {
        cr_assert_eq(count_matches(root, "item[7]"), count);
        cr_assert_eq(count_matches(root, "*[7]"), 2 * count - 1);
        Reload_AppendChildNode(root, "item", Reload_Integer(7));
        Reload_AppendChildNode(root, "other", Reload_Integer(7));
    }
}

Test(select, a_position_counts_what_the_rest_of_its_step_leaves)
{
    ReloadNode root = tree("r{a=1{k=0} b a=2{k=1} a=1{k=1} a=4{a=5 a=6}}");
    assert_text(matches(root, "a[#1]"), "a=2{k=1}");
    assert_text(matches(root, "*[#1]"), "b");
    assert_text(matches(root, "a[k=1][#1]"), "a=1{k=1}");
    assert_text(matches(root, "a[1][#1]"), "a=1{k=1}");
    assert_text(matches(root, "**/a[#1]"), "a=2{k=1} a=6");
    assert_text(matches(root, "a[#4]"), "");
    assert_text(matches(root, "a[#4294967296]"), "");
}

Test(select, a_condition_wants_a_child_of_that_type_and_value)
{
    ReloadNode root =
        tree("r{n=0{v=8} n=1{v='8'} n=2{v=8.0} n=3{v} n=4{v='' v='a%00b' w='Zo%EB'}}");
    const char *paths[] = {"n[v=8]", "n[v=\"8\"]", "n[v=8.0]", "n[v=#null]",
                           "*[v=\"a\\u{0}b\"][w=Zoë]"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        cr_assert_eq(count_matches(root, paths[i]), 1);
        cr_assert_eq(Reload_GetInteger(Reload_NodeByPath(root, paths[i])), (int64_t)i);
    }
    assert_text(matches(root, "n[v=a]"), "");
    assert_text(matches(root, "n[v=8][w=Zoë]"), "");
}

Test(select, any_depth_gives_each_match_once_in_document_order)
{
    ReloadNode root = tree("r{a{a{b=1} b=2 c{b=3}} b=4}");
    assert_text(matches(root, "**/b"), "b=1 b=2 b=3 b=4");
    assert_text(matches(root, "**/a/b"), "b=1 b=2");
    assert_text(matches(root, "**/a/**/**/b"), "b=1 b=2 b=3");
    assert_text(matches(root, "a/c/**"), "c{b=3} b=3");
    assert_text(matches(root, "**[b=3]"), "c{b=3}");
    cr_assert_eq(count_matches(root, "**"), 8);
}

/* The definition, one step at a time, for paths of the steps a, b, * and **. */
static bool fits(const char *steps, const char *names)
{
    if (*steps == 'd')
        return fits(steps + 1, names) || (*names && fits(steps, names + 1));
    if (!*steps || !*names)
        return !*steps && !*names;
    return (*steps == '*' || *steps == *names) && fits(steps + 1, names + 1);
}

static void expect_matches(ReloadNode node, const char *steps, char *names, struct bytes *expected)
{
    if (fits(steps, names))
        bytes_print(expected, "%s%s", expected->size ? " " : "", sketch_of(node));
    size_t depth = strlen(names);
    for (node = Reload_GetFirstChild(node); Reload_IsNode(node); node = Reload_NextSibling(node)) {
        names[depth] = *Reload_NodeName(node);
        expect_matches(node, steps, names, expected);
    }
    names[depth] = '\0';
}

Test(select, random_paths_agree_with_their_definition)
{
    static const char sketch[] =
        "r{a{a{b a{b{a b}}} b=1} b{b{a{a=2} a} a{b{b=3}}} a=4 b{a{a{a{b}}}}}";
    struct random random = {1};
    for (int round = 0; round < 3000; round++, free_documents()) {
        char steps[8] = "";
        char names[8] = "";
        struct bytes path = {};
        struct bytes expected = {};
        for (size_t i = 0, count = 1 + random_below(&random, 7); i < count; i++) {
            steps[i] = "ab*d"[random_below(&random, 4)];
            bytes_print(&path, steps[i] == 'd' ? "/**" : "/%c", steps[i]);
        }
        expect_matches(tree(sketch), steps, names, &expected);
        assert_text(matches(tree(sketch), path.data), expected.size ? expected.data : "");
        bytes_free(&path);
        bytes_free(&expected);
    }
}

Test(select, only_the_levels_on_the_way_are_loaded)
{
    ReloadNode root = tree("r{a=0{x{y}} a=1{x{y} z{y}} b{x}}");
    ReloadNode x = Reload_NodeByPath(root, "a[1]/x");
    cr_assert(Reload_IsNode(x));
    ReloadStatistics statistics;
    assert_ok(Reload_DocumentStatistics(Reload_GetDocument(root), &statistics));
    cr_assert_eq(statistics.nodes, 6);

    cr_assert(Reload_IsNode(Reload_NodeByPath(root, "**/y")));
    cr_assert_not(Reload_ChildrenLoaded(x));
}

static bool free_match(void *context, ReloadNode match)
{
    ++*(int *)context;
    return Reload_FreeNode(match) == RELOAD_OK;
}

Test(select, the_callback_may_free_its_match)
{
    ReloadNode root = tree("r{a{a} a b{a c} a}");
    int count = 0;
    assert_ok(Reload_Select(root, "**/a", free_match, &count, nullptr));
    cr_assert_eq(count, 4);
    assert_tree(root, "r{b{c}}");
}

static bool free_document(void *, ReloadNode match)
{
    return Reload_FreeDocument(Reload_GetDocument(match)) == RELOAD_OK;
}

Test(select, freeing_the_document_ends_the_search_with_an_error)
{
    ReloadError error;
    assert_status(Reload_Select(tree("r{a a}"), "a", free_document, nullptr, &error),
                  RELOAD_ERROR_STALE_HANDLE);
    assert_contains(error.message, "freed");
}

Test(select, a_missing_or_failed_node_is_passed_on)
{
    ReloadNode missing = Reload_NodeByPath(tree("r"), "a");
    assert_status(Reload_NodeStatus(Reload_NodeByPath(missing, "/")), RELOAD_NOT_FOUND);
    assert_status(Reload_NodeStatus(Reload_NodeByPath((ReloadNode){}, "a")),
                  RELOAD_ERROR_INVALID_HANDLE);
}

Test(select, a_parsed_path_serves_many_documents)
{
    struct test_heap heap = {};
    ReloadAllocator allocator = test_allocator(&heap);
    ReloadPath *path = Reload_ParsePath("a[k=\"x\"]/b", &allocator, nullptr);
    assert_tree(Reload_NodeByParsedPath(tree("r{a{k='x' b=1}}"), path), "b=1");
    assert_tree(Reload_NodeByParsedPath(tree("s{a{b=1} a{b=2 k='x'}}"), path), "b=2");
    cr_assert_eq(heap.blocks, 1);
    Reload_FreePath(path);
    cr_assert_eq(heap.blocks, 0);
}
