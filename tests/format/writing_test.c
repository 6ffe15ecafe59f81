#include "base/compiler.h"
#include "support/suite.h"

SCRATCH_SUITE(writing);

static void assert_saves_as(ReloadNode root, const ReloadSaveOptions *options, const char *hex)
{
    SCOPED struct bytes expected = bytes_from_hex(hex);
    SCOPED struct bytes saved = saved_bytes(Reload_GetDocument(root), options);
    cr_assert(bytes_equal(saved, expected.data, expected.size), "not saved as %s", hex);
}

static void assert_written_as_by_the_builder(ReloadValue value, size_t child_count)
{
    ReloadNode root = Reload_DocumentRoot(sketch_load("r"));
    struct builder builder = {};
    assert_ok(Reload_SetContent(root, value));
    builder_add(&builder, "r", value, child_count);
    for (size_t i = 0; i < child_count; i++) {
        char name[24];
        (void)snprintf(name, sizeof name, "%zu", i % 100);
        Reload_AppendChildNode(root, name, Reload_Null());
        builder_add(&builder, name, Reload_Null(), 0);
    }
    SCOPED struct bytes expected = builder_finish(&builder);
    SCOPED struct bytes saved = saved_bytes(Reload_GetDocument(root), nullptr);
    cr_assert(bytes_equal(saved, expected.data, expected.size));
    ReloadDoc again = Reload_LoadDocumentFromMemory(saved.data, saved.size, nullptr, nullptr);
    cr_assert(tallies_match(tally_by_walking(Reload_DocumentRoot(again)), tally_by_walking(root)));
}

Test(writing, the_builder_that_judges_it_follows_the_specification)
{
    SCOPED struct bytes numbers = {};
    const int64_t examples[] = {63, 64, -1, -64, -65};
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        build_vli(&numbers, examples[i]);
    cr_assert(bytes_equal(numbers, "\x3F\x80\x01\x40\x7F\xC0\x01", 7));
    assert_saves_as(open_sketch("a"), nullptr,
                    "52454C44 01 0D000000 14000000  03000000 01 00 00  01 01 61");
}

Test(writing, an_integer_takes_the_narrowest_type)
{
    for (int bit = 0; bit < 63; bit++) {
        int64_t edge = INT64_C(1) << bit;
        const int64_t near[] = {edge - 1, edge, -edge, -edge - 1, edge - 1 + edge, -edge - edge};
        for (size_t i = 0; i < COUNT_OF(near); i++)
            assert_written_as_by_the_builder(Reload_Integer(near[i]), 0);
    }
}

Test(writing, a_float_keeps_every_bit)
{
    const int64_t patterns[] = {0, 1, INT64_MIN, -1, 0x7FF0000000000000, 0x7FF8000000000001};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        assert_written_as_by_the_builder(
            (ReloadValue){.type = RELOAD_FLOAT, .integer = patterns[i]}, 0);
}

Test(writing, lengths_counts_and_name_indices_take_the_shortest_form)
{
    const size_t sizes[] = {0, 63, 64, 8191, 8192, 1048575, 1048576};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        SCOPED struct bytes string = bytes_pattern(sizes[i]);
        assert_written_as_by_the_builder(Reload_Bytes(string.data, string.size), sizes[i] % 10000);
    }
}

Test(writing, the_name_table_is_kept_and_appended_to_unless_compacted)
{
    /* c{a{a}}, whose table is a, unused, c, a */
    SCOPED struct bytes stored =
        bytes_from_hex("52454C44 01 0D000000 22000000  11000000 03 00 01"
                       "0A000000 01 00 01  03000000 04 00 00  04 0161 0175 0163 0161");
    ReloadNode root = Reload_DocumentRoot(
        Reload_LoadDocumentFromMemory(stored.data, stored.size, nullptr, nullptr));
    assert_ok(Reload_RenameNode(root, "n"));
    assert_saves_as(root, nullptr,
                    "52454C44 01 0D000000 22000000  11000000 05 00 01  0A000000 01 00 01"
                    "03000000 04 00 00  05 0161 0175 0163 0161 016E");

    SCOPED struct bytes compact =
        saved_bytes(Reload_GetDocument(root), &(ReloadSaveOptions){.compact_names = true});
    ReloadDoc again = Reload_LoadDocumentFromMemory(compact.data, compact.size, nullptr, nullptr);
    assert_tree(Reload_DocumentRoot(again), "n{a{a}}");
    cr_assert(Reload_NumNames(again) == 2 && Reload_NumNames(Reload_GetDocument(root)) == 5);
}

Test(writing, compacting_leaves_out_the_names_of_nodes_that_are_not_saved)
{
    ReloadNode root = open_sketch("r{_ provisional detached{below} kept}");
    assert_ok(Reload_MarkProvisional(descend(root, "provisional")));
    assert_ok(Reload_DetachNode(descend(root, "detached")));
    SCOPED struct bytes compact =
        saved_bytes(Reload_GetDocument(root), &(ReloadSaveOptions){.compact_names = true});
    SCOPED struct bytes expected = sketch_build("r{_ kept}");
    cr_assert(bytes_equal(compact, expected.data, expected.size));
}

Test(writing, memory_gets_the_same_bytes_as_a_callback_loaded_or_not)
{
    static const char *const sketches[] = {"r{a=1 b{c='text'}}", PARTY};
    for (size_t way = 0; way < 4; way++) {
        SCOPED struct bytes expected = sketch_build(sketches[way / 2]);
        ReloadDoc doc = Reload_GetDocument(open_sketch(sketches[way / 2]));
        if (way % 2)
            assert_ok(Reload_LoadAllAndClose(doc));
        void *bytes = nullptr;
        size_t size = 0;
        assert_ok(Reload_SaveDocumentToMemory(doc, &bytes, &size, nullptr, nullptr));
        cr_assert(bytes_equal(expected, bytes, size));
        Reload_FreeBytes(bytes);
    }
}
