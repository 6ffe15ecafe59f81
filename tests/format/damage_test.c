#include "base/compiler.h"
#include "support/suite.h"

SCRATCH_SUITE(damage);

#define HEADER "52454C44 01 0D000000"
#define NULL_A "03000000 01 00 00"
#define TABLE_A "01 01 61"

/* The first group is named as the shared cases with the same faults are. */
static const struct damage {
    const char *name, *cause, *hex;
    ReloadStatus status; /* if not RELOAD_ERROR_CORRUPT */
} damages[] = {
    {"empty", "is empty", "", RELOAD_ERROR_NOT_RELOAD},
    {"not-reload", "not a RELOAD document", "3C 61 2F 3E 0A", RELOAD_ERROR_NOT_RELOAD},
    {"version-2", "version 2", "52454C44 02 0D000000 14000000" NULL_A TABLE_A,
     RELOAD_ERROR_UNSUPPORTED},
    {"header-size-12", "header size is 12", "52454C44 01 0C000000 14000000" NULL_A TABLE_A, 0},
    {"table-offset-negative", "offset, -1, is negative", HEADER "FFFFFFFF" NULL_A TABLE_A, 0},
    {"table-past-end", "past the end of the file", HEADER "17000000" NULL_A TABLE_A, 0},
    {"table-count-huge", "table's count", HEADER "14000000" NULL_A "BFFFFFFF0F 01 61", 0},
    {"table-cut-short", "table is cut short", HEADER "14000000" NULL_A "01 02 61", 0},
    {"name-with-nul", "NUL", HEADER "14000000" NULL_A "01 02 61 00", 0},
    {"name-index-one-past-table", "name index 2 is past",
     HEADER "14000000 03000000 02 00 00" TABLE_A, 0},
    {"unknown-type", "unknown type 7", HEADER "14000000 03000000 01 07 00" TABLE_A, 0},
    {"string-length-negative", "length is negative", HEADER "15000000 04000000 01 06 40 00" TABLE_A,
     0},
    {"string-past-node", "runs past its node", HEADER "16000000 05000000 01 06 03 61 00" TABLE_A,
     0},
    {"vli-eleven-bytes", "more than 10 bytes",
     HEADER "1E000000 0D000000 8180808080808080808000 00 00" TABLE_A, 0},
    {"child-count-huge", "cannot fit", HEADER "1F000000 0E000000 01 00 BFFFFFFF0F" NULL_A TABLE_A,
     0},
    {"child-count-too-small", "count is too small",
     HEADER "22000000 11000000 01 00 01" NULL_A NULL_A TABLE_A, 0},
    {"child-overruns-parent", "past its parent",
     HEADER "1B000000 0A000000 01 00 01 04000000 01 00 00" TABLE_A, 0},
    {"node-size-negative", "is negative",
     HEADER "1B000000 0A000000 01 00 01 FFFFFFFF 01 00 00" TABLE_A, 0},
    {"leaf-with-spare-bytes", "spare byte", HEADER "15000000 04000000 01 00 00 00" TABLE_A, 0},
    {"damage-in-second-branch", "unknown type 9",
     HEADER "29000000 18000000 01 00 02" NULL_A "0A000000 01 00 01 03000000 01 09 00" TABLE_A, 0},

    {nullptr, "inside the header", HEADER "05000000" NULL_A TABLE_A, 0},
    {nullptr, "no room for the root", HEADER "0D000000" TABLE_A, 0},
    {nullptr, "into the name table", HEADER "13000000 03000000 01 00" TABLE_A, 0},
    {nullptr, "size is too small", HEADER "14000000 03000000 01 04 00" TABLE_A, 0},
    {nullptr, "count is negative", HEADER "14000000 03000000 01 00 40" TABLE_A, 0},
    {nullptr, "count is negative", HEADER "14000000" NULL_A "40", 0},
    {nullptr, "index is negative", HEADER "14000000 03000000 41 00 00" TABLE_A, 0},
    {nullptr, "index is larger", HEADER "18000000 07000000 8180808020 00 00" TABLE_A, 0},
    {nullptr, "index is larger", HEADER "1D000000 0C000000 81808080808080808004 00 00" TABLE_A, 0},
    {nullptr, "before all the children",
     HEADER "22000000 11000000 01 00 02 0A000000 01 00 01" NULL_A TABLE_A, 0},
};

static void assert_refused_in_every_mode(const char *path, const struct damage *damage)
{
    ReloadStatus expected = damage->status ? damage->status : RELOAD_ERROR_CORRUPT;
    for (size_t way = 0; way < 3 * LOAD_MODES; way++) {
        struct test_heap heap = {};
        ReloadError error = {};
        ReloadDoc doc = load_in_mode(&load_modes[way / 3], path,
                                     &(ReloadOptions){.allocator = test_allocator(&heap)}, &error);
        ReloadNode root = Reload_DocumentRoot(doc);
        ReloadStatus status =
            way % 3 == 0   ? tally_by_walking(root).status
            : way % 3 == 1 ? Reload_Visit(root, nullptr, nullptr)
                           : Reload_SaveDocument(doc, "out", &(ReloadSaveOptions){.force = true},
                                                 Reload_IsDocument(doc) ? &error : nullptr);
        if (Reload_IsDocument(doc) && way % 3 != 2)
            Reload_DocumentStatus(doc, &error);
        Reload_FreeDocument(doc);
        cr_assert(status == expected && error.status == expected, "%s, way %zu: %d", damage->cause,
                  way, status);
        assert_contains(error.message, damage->cause);
        assert_contains(error.message, ".reld: byte ");
        cr_assert(error.offset >= 0 && heap.blocks == 0 && heap.peak_size < 1 << 20 &&
                  !test_file_exists("out"));
    }
}

Test(damage, each_kind_is_refused_with_its_own_cause_however_it_is_read)
{
    for (const struct damage *damage = damages; damage < damages + COUNT_OF(damages); damage++) {
        SCOPED struct bytes stored = bytes_from_hex(damage->hex);
        test_write_file("doc.reld", stored.data, stored.size);
        assert_status(tally_by_decoding(stored.data, stored.size).status, RELOAD_ERROR_CORRUPT);
        assert_refused_in_every_mode("doc.reld", damage);
    }
}

Test(damage, each_shared_case_is_refused_with_its_own_cause)
{
    skip_without_data();
    for (const struct damage *damage = damages; damage->name; damage++)
        assert_refused_in_every_mode(data_path("cases/bad/%s.reld", damage->name), damage);
    assert_tree(
        descend(open_lazily(data_path("cases/bad/damage-in-second-branch.reld")), "sound/x"),
        "x=7");
}

Test(damage, a_32768th_name_is_past_the_limit)
{
    SCOPED struct bytes stored = bytes_from_hex(HEADER "14000000" NULL_A);
    build_vli(&stored, RELOAD_MAX_NAMES + 1);
    for (int i = 0; i <= RELOAD_MAX_NAMES; i++)
        build_vli(&stored, 0);
    test_write_file("doc.reld", stored.data, stored.size);
    assert_refused_in_every_mode("doc.reld",
                                 &(struct damage){.cause = "32,767", .status = RELOAD_ERROR_LIMIT});
}

Test(damage, child_counts_that_each_fit_but_add_up_to_billions_cost_little_memory)
{
    enum { LEVELS = 1000, HEAD = 9, FILLING = 4 << 20, TABLE_AT = 13 + LEVELS * HEAD + FILLING };
    SCOPED struct bytes stored = bytes_from_hex(HEADER);
    build_number(&stored, TABLE_AT, 4);
    for (int level = 0; level < LEVELS; level++) {
        build_number(&stored, TABLE_AT - stored.size - 4, 4);
        build_number(&stored, 0, 2);
        build_vli(&stored, FILLING / 7);
    }
    while (stored.size <= TABLE_AT)
        build_number(&stored, 0, 1);

    for (int no_delay = 0; no_delay < 2; no_delay++) {
        struct test_heap heap = {};
        ReloadOptions options = {.no_delay = no_delay, .allocator = test_allocator(&heap)};
        ReloadDoc doc = Reload_LoadDocumentFromMemory(stored.data, stored.size, &options, nullptr);
        assert_status(tally_by_walking(Reload_DocumentRoot(doc)).status, RELOAD_ERROR_CORRUPT);
        Reload_FreeDocument(doc);
        cr_assert_lt(heap.peak_size, 10 * stored.size);
    }
}

static ReloadStatus read_endless_document(void *context, uint64_t offset, void *buffer, size_t size)
{
    cr_assert(offset == 0 && size < 1 << 20);
    const struct bytes *start = context;
    memcpy(memset(buffer, 0, size), start->data, size < start->size ? size : start->size);
    return RELOAD_OK;
}

Test(damage, a_document_of_2_gibibytes_is_refused_unread)
{
    SCOPED struct bytes start = sketch_build("a");
    ReloadReader reader = {read_endless_document, nullptr, &start, UINT64_C(1) << 31};
    ReloadDoc doc =
        Reload_LoadDocumentFromReader(&reader, &(ReloadOptions){.no_delay = true}, nullptr);
    assert_status(Reload_DocumentStatus(doc, nullptr), RELOAD_ERROR_LIMIT);
}
