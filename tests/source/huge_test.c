/*
 * Files of gibibytes, which are mostly holes, and input past a limit with little memory to
 * spare.
 */
#include "base/compiler.h"
#include "support/suite.h"

SCRATCH_SUITE(huge);

constexpr uint64_t GIBIBYTE = UINT64_C(1) << 30;

static void write_hex_at(const char *path, uint64_t offset, const char *hex)
{
    SCOPED struct bytes bytes = bytes_from_hex(hex);
    test_write_at(path, offset, bytes.data, bytes.size);
}

static void assert_refused(const char *path, ReloadStatus expected, const char *cause)
{
    for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++) {
        if (mode->source != FROM_PATH)
            continue;
        ReloadError error = {};
        ReloadDoc doc = load_in_mode(mode, path, nullptr, &error);
        assert_status(tally_by_walking(Reload_DocumentRoot(doc)).status, expected);
        if (Reload_IsDocument(doc))
            Reload_DocumentStatus(doc, &error);
        assert_contains(error.message, cause);
        Reload_FreeDocument(doc);
    }
}

/* Lumps A and B of 2 GiB - 1, each ending in "Z"; then PARTY, from 4 GiB + 10 on. */
static uint64_t write_long_archive()
{
    uint64_t end = 0;
    for (const char *const *header =
             (const char *[]){"41 00 FF7F FFFF", "42 00 FF7F FFFF", nullptr};
         *header; header++) {
        write_hex_at("game.rpg", end, *header);
        end += 6 + (uint64_t)INT32_MAX;
        test_write_at("game.rpg", end - 1, "Z", 1);
    }
    SCOPED struct bytes party = sketch_build(PARTY);
    SCOPED struct bytes lump = {};
    build_lump(&lump, "PARTY", party.data, party.size);
    test_write_at("game.rpg", end, lump.data, lump.size);
    return end + lump.size;
}

Test(huge, a_lump_past_4_gibibytes_opens_by_its_path)
{
    cr_assert_gt(write_long_archive(), 4 * GIBIBYTE);
    for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++) {
        if (mode->source == FROM_PATH)
            assert_tree(Reload_DocumentRoot(load_in_mode(mode, "game.rpg/party", nullptr, nullptr)),
                        PARTY);
    }
}

Test(huge, an_archive_past_4_gibibytes_is_listed_and_read_to_its_last_byte)
{
    write_long_archive();
    ReloadArchive archive = Reload_OpenArchive("game.rpg", nullptr, nullptr);
    cr_assert_eq(Reload_NumLumps(archive), 3);
    for (size_t index = 0; index < 2; index++) {
        char last[3] = "";
        assert_ok(Reload_ReadLump(archive, index, INT32_MAX - 2, last, 2, nullptr));
        cr_assert_arr_eq(last, "\0Z", 2);
        assert_status(Reload_ReadLump(archive, index, INT32_MAX - 2, last, 3, nullptr),
                      RELOAD_ERROR_RANGE);
    }
    assert_status(Reload_ReadLump(archive, 2, 4 * GIBIBYTE, (char[1]){}, 1, nullptr),
                  RELOAD_ERROR_RANGE);
    ReloadDoc doc = Reload_LoadLump(archive, 2, &(ReloadOptions){TINY_WINDOW_OPTIONS}, nullptr);
    assert_ok(Reload_SaveDocument(doc, "copy", nullptr, nullptr));
    assert_text(sketch_of_file("copy"), PARTY);
}

Test(huge, damage_past_4_gibibytes_is_reported_at_its_byte)
{
    uint64_t end = write_long_archive();
    test_write_at("game.rpg", end, "CUT", 3);
    ReloadError error;
    cr_assert_not(Reload_IsArchive(Reload_OpenArchive("game.rpg", nullptr, &error)));
    assert_contains(error.message, "ends inside a lump header");
    cr_assert_eq(error.offset, (int64_t)end);
}

Test(huge, a_file_or_lump_too_long_for_a_document_is_refused_in_a_gigabyte)
{
    cap_memory();
    SCOPED struct bytes start = sketch_build("a");
    /* Cut to 32 bits, the second size is that of the sound document at its start. */
    const uint64_t sizes[] = {2 * GIBIBYTE, 4 * GIBIBYTE + start.size};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        test_write_file("doc.reld", start.data, start.size);
        test_write_at("doc.reld", sizes[i] - 1, "", 1);
        assert_refused("doc.reld", RELOAD_ERROR_LIMIT, "2 GiB");
    }
    write_hex_at("game.rpg", 0, "41 00 0080 0000");
    test_write_at("game.rpg", 6, start.data, start.size);
    test_write_at("game.rpg", 6 + 2 * GIBIBYTE - 1, "", 1);
    assert_refused("game.rpg/a", RELOAD_ERROR_LIMIT, "2 GiB");
}

Test(huge, a_billion_names_are_refused_in_a_gigabyte)
{
    cap_memory();
    write_hex_at("doc.reld", 0, "52454C44 01 0D000000 14000000  03000000 01 00 00  8080808008");
    test_write_at("doc.reld", GIBIBYTE + 100, "", 1);
    assert_refused("doc.reld", RELOAD_ERROR_LIMIT, "1073741824 names");
}

Test(huge, billions_of_children_that_cannot_be_there_are_refused_in_a_gigabyte)
{
    cap_memory();
    write_hex_at("doc.reld", 0, "52454C44 01 0D000000 00000060  EFFFFF5F 00 00 BFFFFFFF0F");
    test_write_at("doc.reld", 0x60000000, "", 1);
    assert_refused("doc.reld", RELOAD_ERROR_CORRUPT, "child count of 2147483647");
}

Test(huge, a_chain_of_a_million_levels_is_refused_in_a_gigabyte)
{
    cap_memory();
    SCOPED struct bytes chain = build_chain(1000000);
    test_write_file("doc.reld", chain.data, chain.size);
    assert_refused("doc.reld", RELOAD_ERROR_LIMIT, "1024 levels");
}

Test(huge, a_device_that_never_ends_is_refused_in_a_gigabyte)
{
    cap_memory();
    ReloadError error;
    cr_assert_not(Reload_IsDocument(Reload_LoadDocument("/dev/zero", nullptr, &error)));
    assert_status(error.status, RELOAD_ERROR_LIMIT);
    assert_contains(error.message, "536870912");
}
