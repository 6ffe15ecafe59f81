#include "base/compiler.h"
#include "support/suite.h"

#include <glob.h>

SCRATCH_SUITE(reading);

#define HEADER "52454C44 01 0D000000"

static void assert_reads_in_every_mode(const char *path, struct tally expected)
{
    for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++) {
        ReloadNode root = Reload_DocumentRoot(load_in_mode(mode, path, nullptr, nullptr));
        cr_assert(tallies_match(tally_by_visiting(root), expected), "%s, %s", path, mode->name);
        SCOPED struct bytes saved = saved_bytes(Reload_GetDocument(root), nullptr);
        cr_assert(tallies_match(tally_by_decoding(saved.data, saved.size), expected), "%s, %s",
                  path, mode->name);
        cr_assert(tallies_match(tally_by_walking(root), expected), "%s, %s", path, mode->name);
    }
}

static ReloadNode open_hex(const char *hex, const char *sketch)
{
    SCOPED struct bytes stored = bytes_from_hex(hex);
    SCOPED struct bytes plain = sketch_build(sketch);
    test_write_file("doc.reld", stored.data, stored.size);
    assert_reads_in_every_mode("doc.reld", tally_by_decoding(plain.data, plain.size));
    return open_lazily("doc.reld");
}

Test(reading, takes_the_smallest_documents)
{
    assert_tree(open_hex(HEADER "14000000  03000000 01 00 00  01 01 61", "a"), "a");
    assert_tree(open_hex(HEADER "14000000  03000000 00 00 00  00", "_"), "_");
}

Test(reading, extends_the_sign_of_every_width)
{
    open_hex(HEADER "3F000000  2E000000 00 00 04  04000000 00 01 FF 00  05000000 00 02 00 80 00"
                    "07000000 00 03 FEFFFFFF 00  0B000000 00 04 0000000000000080 00  00",
             "_{_=-1 _=-32768 _=-2 _=-9223372036854775808}");
}

Test(reading, takes_numbers_that_are_wider_than_needed)
{
    open_hex(HEADER "1E000000  0D000000 8100 04 0500000000000000 8000  8100 8100 61", "a=5");
    open_hex(HEADER "38000000  27000000 81808080808080808000 06 81808080808080808000 78"
                    "81808080808080808000  03000000 00 00 00  01 01 61",
             "a='x'{_}");
}

Test(reading, takes_a_gap_before_the_table_and_bytes_after_it)
{
    open_hex(HEADER "17000000  03000000 01 00 00  FFFFFF  01 01 61  FFFF", "a");
}

Test(reading, takes_repeated_and_empty_table_entries_as_the_same_name)
{
    ReloadNode root =
        open_hex(HEADER "34000000  23000000 01 00 04  04000000 03 01 01 00  04000000 01 01 02 00"
                        "04000000 02 01 03 00  04000000 00 01 04 00  03 0161 00 0161",
                 "a{a=1 a=2 _=3 _=4}");
    cr_assert(Reload_CountChildren(root, "a") == 2 && Reload_CountChildren(root, "") == 2);
    assert_tree(Reload_GetChildByName(root, "a"), "a=1");
    assert_tree(Reload_NextSiblingByName(Reload_GetFirstChild(root), "a"), "a=2");
    cr_assert_eq(Reload_NumNames(Reload_GetDocument(root)), 3);
}

Test(reading, takes_long_names_and_strings_round_each_threshold)
{
    static const size_t sizes[] = {0,    1,    15,   16,   17,   63,   64,    1023,
                                   1024, 1025, 4095, 4096, 8191, 8192, 140000};
    struct builder builder = {};
    builder_add(&builder, "r", Reload_Null(), COUNT_OF(sizes));
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        SCOPED struct bytes string = bytes_pattern(sizes[i]);
        SCOPED struct bytes name = {};
        bytes_print(&name, "%*s", (int)sizes[i], "");
        builder_add(&builder, name.data, Reload_Bytes(string.data, string.size), 1);
        builder_add(&builder, "below", Reload_Bytes(string.data, string.size), 0);
    }
    SCOPED struct bytes stored = builder_finish(&builder);
    test_write_file("doc.reld", stored.data, stored.size);
    assert_reads_in_every_mode("doc.reld", tally_by_decoding(stored.data, stored.size));
}

Test(reading, takes_each_shared_edge_case)
{
    skip_without_data();
    glob_t cases;
    cr_assert_eq(glob(data_path("cases/good/*.reld"), 0, nullptr, &cases), 0);
    for (size_t i = 0; i < cases.gl_pathc; i++) {
        SCOPED struct bytes stored = test_read_file(cases.gl_pathv[i]);
        assert_reads_in_every_mode(cases.gl_pathv[i], tally_by_decoding(stored.data, stored.size));
    }
    globfree(&cases);
}
