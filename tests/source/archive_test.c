#include "base/compiler.h"
#include "support/suite.h"

#include <sys/stat.h>
#include <unistd.h>

SCRATCH_SUITE(archive);

#define FIFTY "NNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNNN"

static ReloadLump lump_at(ReloadArchive archive, size_t index)
{
    ReloadLump lump;
    assert_ok(Reload_GetLump(archive, index, &lump));
    return lump;
}

static size_t index_of(ReloadArchive archive, const char *name)
{
    size_t index = 0;
    assert_ok(Reload_FindLump(archive, name, &index));
    return index;
}

static struct bytes copy_of(ReloadArchive archive, size_t index)
{
    struct bytes copy = {};
    ReloadWriter writer = bytes_writer(&copy);
    assert_ok(Reload_CopyLump(archive, index, &writer, nullptr));
    return copy;
}

Test(archive, the_corpus_has_the_listed_lumps_in_order)
{
    skip_without_data();
    SCOPED struct bytes listed = test_read_file(data_path("corpus/lumps.tsv"));
    SCOPED struct bytes found = {};
    bytes_print(&found, "archive\tlump\tbytes\tis_reload\n");
    while (found.size < listed.size) {
        const char *game = listed.data + found.size;
        int game_size = (int)strcspn(game, "\t");
        ReloadArchive archive =
            Reload_OpenArchive(data_path("corpus/%.*s", game_size, game), nullptr, nullptr);
        cr_assert_gt(Reload_NumLumps(archive), 0);
        for (size_t i = 0; i < Reload_NumLumps(archive); i++) {
            bool is_document = false;
            assert_ok(Reload_IsDocumentLump(archive, i, &is_document, nullptr));
            ReloadLump lump = lump_at(archive, i);
            bytes_print(&found, "%.*s\t%s\t%zu\t%d\n", game_size, game, lump.name,
                        (size_t)lump.size, is_document);
            cr_assert_eq(index_of(archive, lump.name), i);
        }
    }
    cr_assert(strcasecmp(found.data, listed.data) == 0);
}

Test(archive, the_shared_case_of_odd_names_has_seven_lumps)
{
    skip_without_data();
    ReloadArchive archive =
        Reload_OpenArchive(data_path("cases/good/odd-lump-names.rpg"), nullptr, nullptr);
    cr_assert_eq(Reload_NumLumps(archive), 7);
    assert_text(lump_at(archive, index_of(archive, "mIXED.rELD")).name, "Mixed.Reld");
    assert_text(sketch_of_file(data_path("cases/good/odd-lump-names.rpg/MIXED.RELD")), "a");
}

Test(archive, odd_names_and_sizes_read_back_from_every_source)
{
    static const char *const names[] = {"RELDATA.BIN", "A B.HSS", "CAMP~.GEN", "Mixed",
                                        "..",          FIFTY,     "\xEB"};
    static const size_t sizes[] = {4, 0, 0x10203, 1, 300000, 65535, 0};
    SCOPED struct bytes stored = {};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        SCOPED struct bytes data = bytes_pattern(sizes[i]);
        build_lump(&stored, names[i], data.data, data.size);
    }
    test_write_file("game.rpg", stored.data, stored.size);
    struct test_input input = {.data = stored.data, .size = stored.size};
    ReloadReader reader = test_reader(&input);
    const ReloadArchive archives[] = {
        Reload_OpenArchive("game.rpg", nullptr, nullptr),
        Reload_OpenArchiveFromMemory(stored.data, stored.size, nullptr, nullptr),
        Reload_OpenArchiveFromReader(&reader, nullptr, nullptr)};
    cr_assert_lt(input.bytes_read, stored.size / 10);
    for (const ReloadArchive *archive = archives; archive < archives + 3; archive++) {
        assert_ok(Reload_ArchiveStatus(*archive, nullptr));
        cr_assert_eq(Reload_NumLumps(*archive), COUNT_OF(names));
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            SCOPED struct bytes expected = bytes_pattern(sizes[i]);
            SCOPED struct bytes copy = copy_of(*archive, i);
            assert_text(lump_at(*archive, i).name, names[i]);
            cr_assert(bytes_equal(copy, expected.data, expected.size));
        }
        cr_assert_eq(index_of(*archive, "a b.hss"), 1);
        assert_status(Reload_FindLump(*archive, FIFTY "N", nullptr), RELOAD_ERROR_NO_FILE);
        assert_status(Reload_FindLump(*archive, "CAMP^.GEN", nullptr), RELOAD_ERROR_NO_FILE);
        assert_ok(Reload_CloseArchive(*archive));
    }
    cr_assert_eq(input.closes, 1);
}

Test(archive, a_read_stays_inside_its_lump)
{
    SCOPED struct bytes stored = {};
    build_lump(&stored, "A", "0123456789", 10);
    build_lump(&stored, "B", "RELD", 4);
    ReloadArchive archive =
        Reload_OpenArchiveFromMemory(stored.data, stored.size, nullptr, nullptr);
    memset(stored.data, 0, stored.size);
    char buffer[16] = "";
    assert_ok(Reload_ReadLump(archive, 0, 7, buffer, 3, nullptr));
    assert_ok(Reload_ReadLump(archive, 0, 10, nullptr, 0, nullptr));
    assert_status(Reload_ReadLump(archive, 0, 7, buffer, 4, nullptr), RELOAD_ERROR_RANGE);
    assert_status(Reload_ReadLump(archive, 0, UINT64_MAX, buffer, 2, nullptr), RELOAD_ERROR_RANGE);
    assert_status(Reload_ReadLump(archive, 2, 0, buffer, 1, nullptr), RELOAD_ERROR_NO_FILE);
    assert_status(Reload_GetLump(archive, 2, &(ReloadLump){}), RELOAD_ERROR_NO_FILE);
    assert_text(buffer, "789");
    bool is_document = true;
    assert_ok(Reload_IsDocumentLump(archive, 1, &is_document, nullptr));
    cr_assert_not(is_document);
}

Test(archive, a_document_cannot_reach_into_the_next_lump)
{
    SCOPED struct bytes document = sketch_build("r{a}");
    SCOPED struct bytes stored = {};
    build_lump(&stored, "CUT", document.data, document.size - 1);
    build_lump(&stored, "a", "", 0);
    test_write_file("game.rpg", stored.data, stored.size);
    for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++)
        assert_status(
            Reload_DocumentStatus(load_in_mode(mode, "game.rpg/cut", nullptr, nullptr), nullptr),
            RELOAD_ERROR_CORRUPT);
}

Test(archive, of_two_lumps_with_one_name_the_last_counts)
{
    write_game("game.rpg", "A.RELD", "first", "B", "b", "a.reld", "last", nullptr);
    cr_assert_eq(index_of(Reload_OpenArchive("game.rpg", nullptr, nullptr), "A.RELD"), 2);
    assert_text(sketch_of_file("game.rpg/A.RELD"), "last");
}

Test(archive, documents_share_its_descriptor_and_outlive_it)
{
    write_game("game.rpg", "A", PARTY, "B", "b{c}", nullptr);
    int descriptors = test_count_descriptors();
    ReloadArchive archive = Reload_OpenArchive("game.rpg", nullptr, nullptr);
    ReloadDoc a = Reload_LoadLump(archive, 0, &(ReloadOptions){TINY_WINDOW_OPTIONS}, nullptr);
    ReloadDoc b = Reload_LoadLump(archive, 1, &(ReloadOptions){TINY_WINDOW_OPTIONS}, nullptr);
    assert_ok(Reload_CloseArchive(archive));
    assert_ok(Reload_FreeDocument(b));
    cr_assert_eq(test_count_descriptors(), descriptors + 1);
    assert_text(Reload_DocumentName(a), "game.rpg/A");
    assert_tree(Reload_DocumentRoot(a), PARTY);
    assert_ok(Reload_FreeDocument(a));
    cr_assert_eq(test_count_descriptors(), descriptors);
}

Test(archive, a_folder_lists_its_files_by_name_and_notices_one_that_changes)
{
    cr_assert(mkdir("game", 0777) == 0 && mkdir("game/folder", 0777) == 0 &&
              symlink("nowhere", "game/dangling") == 0);
    ReloadArchive empty = Reload_OpenArchive("game", nullptr, nullptr);
    cr_assert(Reload_IsArchive(empty) && Reload_NumLumps(empty) == 0);
    assert_status(Reload_FindLump(empty, "a", nullptr), RELOAD_ERROR_NO_FILE);

    test_write_text("game/c.txt", "text");
    test_write_text("game/half-saved.tmp", "");
    sketch_write("game/a.reld", "lower");
    sketch_write("game/A.RELD", "upper");
    ReloadArchive archive = Reload_OpenArchive("game/", nullptr, nullptr);
    cr_assert_eq(Reload_NumLumps(archive), 3);
    cr_assert(index_of(archive, "A.RELD") == 0 && index_of(archive, "a.reld") == 1 &&
              index_of(archive, "C.TXT") == 2);

    test_write_text("game/c.txt", "longer text");
    cr_assert(remove("game/A.RELD") == 0 && chdir("game/folder") == 0);
    char buffer[4];
    assert_status(Reload_ReadLump(archive, 2, 0, buffer, 4, nullptr), RELOAD_ERROR_FILE_CHANGED);
    assert_status(Reload_ReadLump(archive, 0, 0, buffer, 4, nullptr), RELOAD_ERROR_NO_FILE);
    assert_tree(Reload_DocumentRoot(Reload_LoadLump(archive, 1, nullptr, nullptr)), "lower");
}

Test(archive, damage_is_refused_with_its_cause_or_salvaged_up_to_it)
{
    static const struct {
        const char *hex, *cause;
    } endings[] = {
        {"42", "ends inside a lump header"},
        {"42 00 0000 01", "ends inside a lump header"},
        {"42 00 0000 0200 78", "claims 2 bytes"},
        {"42 00 FFFF FFFF", "claims 4294967295 bytes"},
        {"00 0000 0000", "is empty"},
        {"2E2E2F58 00 0000 0000", "slash"},
        {"2E2E5C58 00 0000 0000", "slash"},
        {"420A 00 0000 0000", "control code"},
    };
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        SCOPED struct bytes ending = bytes_from_hex(endings[i].hex);
        write_game("game.rpg", "A", "a", nullptr);
        SCOPED struct bytes stored = test_read_file("game.rpg");
        bytes_append(&stored, ending.data, ending.size);
        test_write_file("game.rpg", stored.data, stored.size);

        ReloadError error;
        ReloadArchive archive = Reload_OpenArchive("game.rpg", nullptr, &error);
        assert_status(Reload_ArchiveStatus(archive, nullptr), RELOAD_ERROR_CORRUPT);
        assert_contains(error.message, "game.rpg: byte 29: ");
        assert_contains(error.message, endings[i].cause);

        archive = Reload_OpenArchive("game.rpg", &(ReloadOptions){.salvage = true}, nullptr);
        assert_status(Reload_ArchiveStatus(archive, &error), RELOAD_ERROR_CORRUPT);
        assert_contains(error.message, endings[i].cause);
        cr_assert_eq(Reload_NumLumps(archive), 1);
        assert_text(sketch_of_file("game.rpg/a"), "a");
        assert_text(sketch_of_file("game.rpg/b"), "!41");
    }
}

Test(archive, each_damaged_shared_case_is_refused_with_its_own_cause)
{
    skip_without_data();
    static const char *const cases[][2] = {{"last-lump-cut-short", "claims 23 bytes"},
                                           {"lump-length-huge", "claims 2147483647 bytes"},
                                           {"lump-name-with-slash", "slash"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ReloadError error;
        cr_assert_not(Reload_IsArchive(
            Reload_OpenArchive(data_path("cases/bad/%s.rpg", cases[i][0]), nullptr, &error)));
        assert_contains(error.message, cases[i][1]);
    }
    assert_text(sketch_of_file(data_path("cases/bad/last-lump-cut-short.rpg/first.reld")), "a");
}

Test(archive, a_lump_header_has_the_high_word_first_and_refuses_what_cannot_be_read_back)
{
    SCOPED struct bytes written = {};
    ReloadWriter writer = bytes_writer(&written);
    static const char *const bad_names[] = {"", "a/b", "a\\b", "a\tb", (FIFTY "N"), nullptr};
    for (size_t i = 0; i < COUNT_OF(bad_names); i++)
        assert_status(Reload_WriteLumpHeader(&writer, bad_names[i], 0, nullptr),
                      RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_WriteLumpHeader(&writer, "A", UINT64_C(1) << 31, nullptr),
                  RELOAD_ERROR_LIMIT);
    assert_ok(Reload_WriteLumpHeader(&writer, "A", 0x0A0B0C0D, nullptr));
    cr_assert(bytes_equal(written, "A\0\x0B\x0A\x0D\x0C", 6));
}
