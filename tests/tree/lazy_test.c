#include "support/suite.h"

SCRATCH_SUITE(lazy);

/* 500 records of two small fields and 100 KB of pixels. */
static struct bytes build_50_megabytes()
{
    SCOPED struct bytes pixels = bytes_pattern(100000);
    struct builder builder = {};
    builder_add(&builder, "sprites", Reload_Null(), 500);
    for (int i = 0; i < 500; i++) {
        builder_add(&builder, "sprite", Reload_Integer(i), 3);
        builder_add(&builder, "w", Reload_Integer(400), 0);
        builder_add(&builder, "image", Reload_Bytes(pixels.data, pixels.size), 0);
        builder_add(&builder, "h", Reload_Integer(250), 0);
    }
    return builder_finish(&builder);
}

Test(lazy, a_50_megabyte_document_is_read_only_where_it_is_touched)
{
    SCOPED struct bytes stored = build_50_megabytes();
    struct test_input input = {.data = stored.data, .size = stored.size};
    ReloadReader reader = test_reader(&input);
    ReloadNode root = Reload_DocumentRoot(Reload_LoadDocumentFromReader(&reader, nullptr, nullptr));
    cr_assert_gt(stored.size, 50000000);
    cr_assert_lt(input.bytes_read, 16384);
    cr_assert_eq(statistics_of(root).nodes, 1);

    ReloadNode sprite = Reload_ChildByIndex(root, 250);
    cr_assert_eq(statistics_of(root).nodes, 1 + 500);
    ReloadNode image = Reload_NextSibling(Reload_GetFirstChild(sprite));
    cr_assert_eq(statistics_of(root).nodes, 1 + 500 + 3);
    cr_assert_lt(input.bytes_read, stored.size / 10);

    size_t before = input.bytes_read;
    assert_tree(image, "image=#100000");
    cr_assert_leq(input.bytes_read - before, 100000 + RELOAD_DEFAULT_WINDOW_SIZE);
    cr_assert_eq(statistics_of(root).bytes_read, input.bytes_read);
    cr_assert_eq(statistics_of(root).reads, input.fault.calls);
    assert_ok(Reload_FreeDocument(Reload_GetDocument(root)));
}

Test(lazy, a_50_megabyte_file_opens_in_16_kilobytes_and_saves_in_little_memory)
{
    SCOPED struct bytes stored = build_50_megabytes();
    test_write_file("big.reld", stored.data, stored.size);
    ReloadDoc doc =
        Reload_LoadDocument("big.reld", &(ReloadOptions){.memory_budget = 2 << 20}, nullptr);
    ReloadNode root = Reload_DocumentRoot(doc);
    cr_assert(statistics_of(root).bytes_read < 16384 && statistics_of(root).nodes == 1);

    assert_ok(Reload_SetInteger(descend(Reload_GetLastChild(root), "h"), 251));
    assert_ok(Reload_SaveDocument(doc, "big.reld", &(ReloadSaveOptions){.no_sync = true}, nullptr));
    cr_assert_eq(statistics_of(root).nodes, 1 + 500 + 3);
    struct tally saved = tally_by_visiting(open_lazily("big.reld"));
    cr_assert_eq(saved.checksum, tally_by_decoding(stored.data, stored.size).checksum + 1);
}

Test(lazy, a_visit_reads_a_run_of_images_once_and_in_large_pieces)
{
    enum { COUNT = 500 };
    SCOPED struct bytes pixels = bytes_pattern(3000);
    struct builder builder = {};
    builder_add(&builder, "sprites", Reload_Null(), COUNT);
    for (int i = 0; i < COUNT; i++)
        builder_add(&builder, "image", Reload_Bytes(pixels.data, pixels.size), 0);
    SCOPED struct bytes stored = builder_finish(&builder);
    test_write_file("doc.reld", stored.data, stored.size);
    ReloadNode root = Reload_DocumentRoot(Reload_LoadDocument("doc.reld", nullptr, nullptr));
    cr_assert(tallies_match(tally_by_visiting(root), tally_by_decoding(stored.data, stored.size)));
    cr_assert_lt(statistics_of(root).reads, 25);
    cr_assert_lt(statistics_of(root).bytes_read, stored.size + stored.size / 10);
}

Test(lazy, the_first_child_brings_all_its_siblings_and_nothing_below_them)
{
    ReloadNode root = open_sketch("r{a{x y} b{z} c}");
    cr_assert(!Reload_ChildrenLoaded(root) && Reload_NumChildren(root) == 3);
    ReloadNode a = Reload_GetFirstChild(root);
    cr_assert(Reload_ChildrenLoaded(root) && statistics_of(root).nodes == 4);

    uint64_t reads = statistics_of(root).reads;
    ReloadNode b = Reload_NextSibling(a);
    cr_assert(!Reload_ChildrenLoaded(b) && Reload_ChildrenLoaded(Reload_NextSibling(b)));
    cr_assert(Reload_SameNode(Reload_PrevSibling(b), a) && Reload_NumChildren(a) == 2);
    cr_assert(Reload_SameNode(Reload_GetFirstChild(root), a));
    cr_assert(statistics_of(root).reads == reads && statistics_of(root).nodes == 4);
}

Test(lazy, a_branch_load_reaches_under_levels_that_are_already_loaded_and_no_further)
{
    ReloadNode root = open_sketch("r{a{x{deep{s=#4000}} y} b{z}}");
    ReloadNode a = descend(root, "a");
    ReloadNode x = Reload_GetFirstChildEx(a, RELOAD_LOAD_CHILDREN);
    cr_assert_not(Reload_ChildrenLoaded(x));
    cr_assert(Reload_SameNode(Reload_GetFirstChildEx(a, RELOAD_LOAD_BRANCH), x));
    cr_assert_not(Reload_ChildrenLoaded(descend(root, "b")));

    uint64_t reads = statistics_of(root).reads;
    assert_tree(a, "a{x{deep{s=#4000}} y}");
    assert_ok(Reload_LoadBranch(a));
    cr_assert_eq(statistics_of(root).reads, reads);
}

Test(lazy, a_large_string_is_read_when_first_asked_for_and_once_only)
{
    ReloadNode root = open_sketch("r{big=#50000 after=1}");
    ReloadNode big = Reload_GetFirstChild(root);
    cr_assert(Reload_NodeType(big) == RELOAD_STRING && Reload_StringSize(big) == 50000);
    cr_assert_lt(statistics_of(root).bytes_read, 5000);
    const char *bytes = Reload_GetString(big, nullptr);
    uint64_t read = statistics_of(root).bytes_read;
    cr_assert_geq(read, 50000);
    cr_assert_eq(Reload_GetZString(big, nullptr), bytes);
    cr_assert_eq(statistics_of(root).bytes_read, read);
}

Test(lazy, a_small_file_is_read_in_one_call_and_still_decoded_on_demand)
{
    sketch_write("small.reld", PARTY);
    int descriptors = test_count_descriptors();
    ReloadNode root = Reload_DocumentRoot(Reload_LoadDocument("small.reld", nullptr, nullptr));
    cr_assert_eq(test_count_descriptors(), descriptors);
    cr_assert(statistics_of(root).nodes == 1 && !statistics_of(root).holds_file);
    assert_tree(root, PARTY);
    cr_assert_eq(statistics_of(root).reads, 1);
}

Test(lazy, loading_everything_lets_go_of_the_file_and_moves_nothing)
{
    int descriptors = test_count_descriptors();
    ReloadNode root = open_sketch(PARTY);
    ReloadNode name = descend(root, "hero/name");
    const char *small = Reload_GetString(name, nullptr);
    const char *large = Reload_GetString(descend(root, "map"), nullptr);
    ReloadNode detached = descend(root, "hero/stats");
    assert_ok(Reload_DetachNode(detached));
    cr_assert(statistics_of(root).holds_file);

    assert_ok(Reload_LoadAllAndClose(Reload_GetDocument(root)));
    assert_ok(Reload_LoadAllAndClose(Reload_GetDocument(root)));
    cr_assert(!statistics_of(root).holds_file && test_count_descriptors() == descriptors);
    test_write_text("doc.reld", "gone");
    cr_assert_eq(Reload_GetString(name, nullptr), small);
    cr_assert_eq(Reload_GetString(descend(root, "map"), nullptr), large);
    assert_tree(detached, "stats{hp=40 mp=-300 rate=0.25}");
    assert_tree(descend(root, "hero"), "hero=0{name='Zo%EB' portrait=#3000}");
}

Test(lazy, closing_the_file_does_not_hold_again_what_is_loaded)
{
    ReloadNode root = open_sketch("r{a=#300000 b{c=#2000}}");
    ReloadDoc doc = Reload_GetDocument(root);
    assert_tree(descend(root, "a"), "a=#300000");
    assert_ok(Reload_LoadAllAndClose(doc));
    cr_assert(Reload_DocumentMemoryUsage(doc) < 320000 && !statistics_of(root).holds_file);
    cr_assert(tallies_match(tally_by_visiting(root), tally_by_walking(root)));
    SCOPED struct bytes saved = saved_bytes(doc, nullptr);
    cr_assert(test_file_holds("doc.reld", saved.data, saved.size));
}

Test(lazy, small_nodes_ahead_of_a_huge_string_are_not_taken_for_the_rule)
{
    enum { SMALL = 5000, HUGE_SIZE = 20 << 20 };
    SCOPED struct bytes huge = bytes_pattern(HUGE_SIZE);
    struct builder builder = {};
    builder_add(&builder, "r", Reload_Null(), SMALL + 1);
    for (int i = 0; i < SMALL; i++) {
        builder_add(&builder, "a", Reload_Null(), 1);
        builder_add(&builder, "b", Reload_Null(), 0);
    }
    builder_add(&builder, "huge", Reload_Bytes(huge.data, huge.size), 0);
    SCOPED struct bytes stored = builder_finish(&builder);
    ReloadDoc doc = Reload_LoadDocumentFromMemory(stored.data, stored.size, nullptr, nullptr);
    assert_ok(Reload_LoadBranch(Reload_DocumentRoot(doc)));
    cr_assert_lt(Reload_DocumentMemoryUsage(doc), HUGE_SIZE + HUGE_SIZE / 20);
}

Test(lazy, a_search_for_a_name_that_the_document_lacks_loads_nothing)
{
    ReloadNode root = open_sketch(PARTY);
    assert_status(Reload_NodeStatus(Reload_FindDescendentByName(root, "absent")), RELOAD_NOT_FOUND);
    cr_assert_eq(statistics_of(root).nodes, 1);
}

Test(lazy, no_delay_leaves_nothing_to_read)
{
    sketch_write("doc.reld", PARTY);
    ReloadOptions options = {TINY_WINDOW_OPTIONS, .no_delay = true};
    ReloadNode root = Reload_DocumentRoot(Reload_LoadDocument("doc.reld", &options, nullptr));
    cr_assert(statistics_of(root).nodes == 15 && !statistics_of(root).holds_file);
    test_write_text("doc.reld", "gone");
    assert_tree(root, PARTY);
}

Test(lazy, any_window_size_gives_the_same_tree)
{
    sketch_write("doc.reld", PARTY);
    for (size_t window = 1; window < 12000; window += 1 + window / 16) {
        ReloadOptions options = {.whole_read_limit = RELOAD_NO_WHOLE_READS, .window_size = window};
        ReloadNode root = Reload_DocumentRoot(Reload_LoadDocument("doc.reld", &options, nullptr));
        struct tally visited = tally_by_visiting(root);
        assert_tree(root, PARTY);
        cr_assert(tallies_match(visited, tally_by_walking(root)), "window of %zu", window);
    }
}

Test(lazy, a_deferred_root_string_is_read_in_every_mode)
{
    sketch_write("doc.reld", "r=#200000");
    for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++)
        assert_tree(Reload_DocumentRoot(load_in_mode(mode, "doc.reld", nullptr, nullptr)),
                    "r=#200000");
}

Test(lazy, memory_usage_is_what_the_allocator_holds)
{
    sketch_write("doc.reld", PARTY);
    for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++) {
        struct test_heap heap = {};
        ReloadOptions options = {.allocator = test_allocator(&heap)};
        ReloadDoc doc = load_in_mode(mode, "doc.reld", &options, nullptr);
        assert_tree(Reload_DocumentRoot(doc), PARTY);
        /* The record of an open file can be shared, and belongs to no one document. */
        cr_assert_lt(heap.size - Reload_DocumentMemoryUsage(doc), 256, "%s", mode->name);
        assert_ok(Reload_LoadAllAndClose(doc));
        cr_assert_eq(Reload_DocumentMemoryUsage(doc), heap.size, "%s", mode->name);
        cr_assert_gt(heap.size, 8000);
        assert_ok(Reload_FreeDocument(doc));
        cr_assert_eq(heap.blocks, 0);
    }
}
