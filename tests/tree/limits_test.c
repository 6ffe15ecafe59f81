#include "support/suite.h"

SCRATCH_SUITE(limits);

enum { ABYSS = 100000 };

static void write_chain(size_t depth)
{
    SCOPED struct bytes chain = build_chain(depth);
    test_write_file("chain.reld", chain.data, chain.size);
}

static ReloadNode deepest(ReloadNode node)
{
    for (ReloadNode child = node; Reload_IsNode(child); child = Reload_GetFirstChild(child))
        node = child;
    return node;
}

static ReloadNode open_with_depth(const char *sketch, uint32_t max_depth)
{
    sketch_write("doc.reld", sketch);
    return Reload_DocumentRoot(
        Reload_LoadDocument("doc.reld", &(ReloadOptions){.max_depth = max_depth}, nullptr));
}

Test(limits, the_default_depth_is_1024_levels_below_the_root_in_every_mode)
{
    const size_t depths[] = {1024, 1025, ABYSS};
    for (size_t i = 0; i < 3; i++) {
        write_chain(depths[i]);
        ReloadStatus expected = i == 0 ? RELOAD_OK : RELOAD_ERROR_LIMIT;
        for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++) {
            ReloadError error = {};
            ReloadDoc doc = load_in_mode(mode, "chain.reld", nullptr, &error);
            assert_status(tally_by_visiting(Reload_DocumentRoot(doc)).status, expected);
            assert_status(tally_by_walking(Reload_DocumentRoot(doc)).status, expected);
            if (Reload_IsDocument(doc))
                assert_status(Reload_DocumentStatus(doc, &error), expected);
            assert_contains(error.message, i == 0 ? "" : "1024");
            Reload_FreeDocument(doc);
        }
    }
}

Test(limits, depth_counts_from_the_root_wherever_a_load_or_visit_starts)
{
    write_chain(1025);
    ReloadNode node = open_lazily("chain.reld");
    for (int level = 0; level < 1000; level++)
        node = Reload_GetFirstChild(node);
    assert_status(Reload_Visit(node, nullptr, nullptr), RELOAD_ERROR_LIMIT);
    assert_status(Reload_LoadBranch(node), RELOAD_ERROR_LIMIT);
}

Test(limits, an_unloaded_chain_that_is_too_deep_is_neither_saved_nor_cloned)
{
    write_chain(ABYSS);
    ReloadDoc doc = Reload_GetDocument(open_lazily("chain.reld"));
    assert_status(Reload_SaveDocument(doc, "out", nullptr, nullptr), RELOAD_ERROR_LIMIT);
    assert_status(Reload_NodeStatus(Reload_CloneNodeTree(Reload_DocumentRoot(doc), doc)),
                  RELOAD_ERROR_LIMIT);
    assert_text(test_list_folder("."), "chain.reld");
}

Test(limits, edits_stop_at_the_same_depth)
{
    ReloadNode root = open_sketch("link");
    ReloadNode node = root;
    for (int level = 0; level < ABYSS; level++)
        node = Reload_AppendChildNode(node, "link", Reload_Null());
    assert_status(Reload_NodeStatus(node), RELOAD_ERROR_LIMIT);
    SCOPED struct bytes expected = build_chain(1024);
    SCOPED struct bytes saved = saved_bytes(Reload_GetDocument(root), nullptr);
    cr_assert(bytes_equal(saved, expected.data, expected.size));
}

Test(limits, a_move_counts_the_levels_that_its_branch_has_not_loaded)
{
    ReloadNode root = open_with_depth("r{a{b{c}} x{y{z}} flat}", 4);
    ReloadNode x = descend(root, "x");
    assert_status(Reload_AddChild(descend(root, "a/b"), x), RELOAD_ERROR_LIMIT);
    assert_status(Reload_AddSiblingAfter(descend(root, "a/b/c"), x), RELOAD_ERROR_LIMIT);
    assert_ok(Reload_DocumentStatus(Reload_GetDocument(root), nullptr));
    assert_ok(Reload_AddChild(descend(root, "a"), x));
    assert_status(Reload_AddChild(deepest(x), descend(root, "flat")), RELOAD_ERROR_LIMIT);
    assert_status(Reload_NodeStatus(Reload_GetOrCreateChild(deepest(x), "n")), RELOAD_ERROR_LIMIT);
    assert_ok(Reload_AddChild(root, x));
    assert_ok(Reload_AddChild(deepest(x), descend(root, "flat")));
    assert_tree(root, "r{a{b{c}} x{y{z{flat}}}}");
}

Test(limits, a_clone_must_fit_the_depth_of_its_new_document)
{
    ReloadNode root = open_with_depth("r", 2);
    ReloadDoc doc = Reload_GetDocument(root);
    ReloadNode tall = Reload_DocumentRoot(sketch_load("a{b{c{d}}}"));
    assert_status(Reload_NodeStatus(Reload_CloneNodeTree(tall, doc)), RELOAD_ERROR_LIMIT);
    cr_assert_eq(statistics_of(root).nodes, 1);
    ReloadNode clone = Reload_CloneNodeTree(descend(tall, "b"), doc);
    assert_status(Reload_AddChild(root, clone), RELOAD_ERROR_LIMIT);
    assert_ok(Reload_SetRootNode(doc, clone));
}

Test(limits, a_raised_depth_limit_needs_no_stack)
{
    SCOPED struct bytes chain = build_chain(ABYSS);
    write_chain(ABYSS);
    for (const struct load_mode *mode = load_modes; mode < load_modes + 4; mode++) {
        ReloadDoc doc =
            load_in_mode(mode, "chain.reld", &(ReloadOptions){.max_depth = ABYSS}, nullptr);
        ReloadNode root = Reload_DocumentRoot(doc);
        cr_assert_eq(tally_by_visiting(root).nodes, ABYSS + 1);
        ReloadNode clone = Reload_CloneNodeTree(root, doc);
        cr_assert_eq(Reload_GetNodePath(deepest(root), nullptr, 0), ABYSS * strlen("/link"));
        cr_assert(Reload_NodeHasAncestor(deepest(root), root));
        assert_ok(Reload_FreeNode(root));
        assert_ok(Reload_SetRootNode(doc, clone));
        SCOPED struct bytes saved = saved_bytes(doc, nullptr);
        cr_assert(bytes_equal(saved, chain.data, chain.size), "%s", mode->name);
        assert_ok(Reload_FreeDocument(doc));
    }
}

Test(limits, a_raised_depth_limit_holds_for_a_chain_built_by_edits)
{
    ReloadNode root = open_with_depth("link", ABYSS);
    ReloadNode node = root;
    for (int level = 0; level < ABYSS; level++)
        node = Reload_AppendChildNode(node, "link", Reload_Null());
    assert_ok(Reload_NodeStatus(node));
    assert_status(Reload_NodeStatus(Reload_GetOrCreateChild(node, "link")), RELOAD_ERROR_LIMIT);
    cr_assert_eq(tally_by_visiting(root).nodes, ABYSS + 1);
}

Test(limits, a_32768th_name_is_refused_and_the_others_still_serve)
{
    ReloadNode root = open_sketch("0");
    ReloadDoc doc = Reload_GetDocument(root);
    for (int i = 1; i < RELOAD_MAX_NAMES; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "%d", i);
        REQUIRE(Reload_IsNode(Reload_AppendChildNode(root, name, Reload_Integer(i))));
    }
    assert_status(Reload_RenameNode(root, "more"), RELOAD_ERROR_LIMIT);
    assert_status(Reload_AppendName(doc, "0"), RELOAD_ERROR_LIMIT);
    assert_status(Reload_NodeStatus(Reload_GetOrCreateChild(root, "more")), RELOAD_ERROR_LIMIT);
    assert_status(
        Reload_NodeStatus(Reload_CloneNodeTree(Reload_DocumentRoot(sketch_load("1{more}")), doc)),
        RELOAD_ERROR_LIMIT);
    assert_ok(Reload_RenameNode(root, "32766"));
    assert_ok(Reload_SaveDocument(doc, "out", nullptr, nullptr));
    ReloadNode again =
        Reload_CloneNodeTree(open_lazily("out"), Reload_CreateDocument(nullptr, nullptr));
    cr_assert(tallies_match(tally_by_walking(again), tally_by_walking(root)));
    cr_assert_eq(Reload_GetChildNodeInt(again, "32766", 0), 32766);
}

Test(limits, a_string_that_no_document_can_hold_is_refused_unread)
{
    ReloadNode root = open_sketch("r='kept'");
    assert_status(Reload_SetString(root, "", (size_t)1 << 31), RELOAD_ERROR_LIMIT);
    assert_status(Reload_ResizeZString(root, SIZE_MAX - 1, nullptr), RELOAD_ERROR_LIMIT);
    assert_tree(root, "r='kept'");
}

/* A root "r" with one child "r", whose string of zeros brings the document to 2 GiB - 1. */
static ReloadStatus read_largest_document(void *context, uint64_t offset, void *buffer, size_t size)
{
    SCOPED struct bytes head = bytes_from_hex("52454C44 01 0D000000 FCFFFF7F  EBFFFF7F 01 00 01"
                                              "E4FFFF7F 01 06 9CFFFFFF0F");
    (void)context;
    memset(buffer, 0, size);
    for (uint64_t at = offset; at < offset + size && at < head.size; at++)
        ((char *)buffer)[at - offset] = head.data[at];
    for (uint64_t at = INT32_MAX - 3; at < offset + size; at++)
        if (at >= offset)
            ((char *)buffer)[at - offset] = "\1\1r"[at - (INT32_MAX - 3)];
    return RELOAD_OK;
}

Test(limits, a_document_does_not_grow_past_2_gibibytes)
{
    ReloadReader reader = {.read = read_largest_document, .size = INT32_MAX};
    ReloadDoc doc = Reload_LoadDocumentFromReader(&reader, nullptr, nullptr);
    ReloadNode root = Reload_DocumentRoot(doc);
    cr_assert_eq(Reload_StringSize(Reload_GetFirstChild(root)), INT32_MAX - 35);
    ReloadStatus status = Reload_SetInteger(root, 1);
    if (status == RELOAD_OK)
        status = Reload_SaveDocument(doc, "out", nullptr, nullptr);
    assert_status(status, RELOAD_ERROR_LIMIT);
    assert_text(test_list_folder("."), "");
}

Test(limits, a_memory_budget_is_never_passed_and_says_so)
{
    SCOPED struct bytes list = build_list(20000);
    test_write_file("list.reld", list.data, list.size);
    for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++) {
        for (size_t budget = 1; budget < 400000; budget *= 3) {
            struct test_heap heap = {};
            ReloadOptions options = {.memory_budget = budget, .allocator = test_allocator(&heap)};
            ReloadError error = {};
            ReloadDoc doc = load_in_mode(mode, "list.reld", &options, &error);
            assert_status(tally_by_walking(Reload_DocumentRoot(doc)).status, RELOAD_ERROR_LIMIT);
            if (Reload_IsDocument(doc))
                Reload_DocumentStatus(doc, &error);
            assert_contains(error.message, "budget");
            Reload_FreeDocument(doc);
            /* The record of an open file can be shared, and belongs to no one document. */
            cr_assert(heap.peak_size <= budget + 256 && heap.blocks == 0, "%s: %zu of %zu",
                      mode->name, heap.peak_size, budget);
        }
    }
}

static size_t depth_of(ReloadNode node)
{
    size_t depth = 0;
    while (Reload_IsNode(node = Reload_NodeParent(node)))
        depth++;
    return depth;
}

Test(limits, the_depth_stays_exact_as_long_branches_are_moved_up_and_down)
{
    enum { LIMIT = 600 };
    struct random random = {1};
    for (int round = 0; round < 200; round++) {
        SCOPED struct bytes chain = build_chain(random_below(&random, LIMIT) + 1);
        ReloadDoc doc = Reload_LoadDocumentFromMemory(
            chain.data, chain.size, &(ReloadOptions){.max_depth = LIMIT}, nullptr);
        ReloadNode root = Reload_DocumentRoot(doc);
        ReloadNode side = root;
        for (size_t level = random_below(&random, LIMIT); level > 0; level--)
            side = Reload_AppendChildNode(side, "side", Reload_Null());
        ReloadNode cut = Reload_GetFirstChild(root);
        for (size_t level = random_below(&random, 400); level > 0 && Reload_NumChildren(cut);
             level--)
            cut = Reload_GetFirstChild(cut);

        size_t bottom = depth_of(side) + tally_by_visiting(cut).nodes;
        assert_status(Reload_AddChild(side, cut), bottom > LIMIT ? RELOAD_ERROR_LIMIT : RELOAD_OK);
        ReloadNode node = deepest(cut);
        while (Reload_IsNode(node))
            node = Reload_AppendChildNode(node, "link", Reload_Null());
        cr_assert_eq(depth_of(deepest(cut)), LIMIT);
        assert_ok(Reload_DocumentStatus(doc, nullptr));
    }
}
