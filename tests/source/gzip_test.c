#include "support/suite.h"

#include <sys/stat.h>

SCRATCH_SUITE(gzip);

static void compress_file(const char *path)
{
    SCOPED struct bytes plain = test_read_file(path);
    SCOPED struct bytes gzip = build_gzip(plain.data, plain.size);
    test_write_file(path, gzip.data, gzip.size);
}

#ifdef HAVE_ZLIB

static bool is_gzip(const char *path)
{
    SCOPED struct bytes stored = test_read_file_or_lump(path);
    return strncmp(stored.data, "\x1F\x8B", 2) == 0;
}

static ReloadStatus load_status(struct bytes stored, size_t limit, ReloadError *error)
{
    ReloadOptions options = {.max_inflated = limit};
    ReloadDoc doc = Reload_LoadDocumentFromMemory(stored.data, stored.size, &options, error);
    return Reload_FreeDocument(doc);
}

Test(gzip, is_recognised_by_its_magic_in_every_mode)
{
    ReloadFileKind kind = 0;
    sketch_write("doc.reld", "r{a=#200000 b}");
    compress_file("doc.reld");
    for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++)
        assert_tree(Reload_DocumentRoot(load_in_mode(mode, "doc.reld", nullptr, nullptr)),
                    "r{a=#200000 b}");
    assert_ok(Reload_IdentifyFile("doc.reld", &kind, nullptr));
    cr_assert_eq(kind, RELOAD_FILE_DOCUMENT);
}

Test(gzip, an_archive_is_read_through_it_and_stays_compressed_when_a_lump_is_saved)
{
    ReloadFileKind kind = 0;
    write_game("game.rpg", "A", PARTY, "B", "b", nullptr);
    compress_file("game.rpg");
    assert_ok(Reload_IdentifyFile("game.rpg", &kind, nullptr));
    cr_assert(kind == RELOAD_FILE_ARCHIVE &&
              Reload_NumLumps(Reload_OpenArchive("game.rpg", nullptr, nullptr)) == 2);

    ReloadNode root = open_lazily("game.rpg/b");
    assert_ok(Reload_SetInteger(root, 1));
    assert_ok(Reload_SaveDocument(Reload_GetDocument(root), "game.rpg/b", nullptr, nullptr));
    cr_assert(is_gzip("game.rpg"));
    assert_text(sketch_of_file("game.rpg/a"), PARTY);
    assert_text(sketch_of_file("game.rpg/b"), "b=1");
}

Test(gzip, a_damaged_game_behind_it_is_not_replaced_by_a_document)
{
    write_game("game.rpg", "A", "a=#100000", nullptr);
    compress_file("game.rpg");
    SCOPED struct bytes stored = test_read_file("game.rpg");
    test_write_file("game.rpg", stored.data, stored.size - 10);
    assert_status(Reload_SaveDocument(sketch_load("r"), "game.rpg", nullptr, nullptr),
                  RELOAD_ERROR_ARGUMENT);
}

Test(gzip, a_large_lump_does_not_keep_the_whole_game_in_memory)
{
    write_game("game.rpg", "A", "a=#200000", "B", "b=#2000000", nullptr);
    compress_file("game.rpg");
    struct test_heap heap = {};
    ReloadDoc doc = Reload_LoadDocument(
        "game.rpg/a", &(ReloadOptions){.allocator = test_allocator(&heap)}, nullptr);
    assert_tree(Reload_DocumentRoot(doc), "a=#200000");
    cr_expect_lt(heap.size, 250000);
    assert_ok(Reload_FreeDocument(doc));
}

Test(gzip, may_be_padded_with_zeros)
{
    SCOPED struct bytes plain = sketch_build(PARTY);
    SCOPED struct bytes stored = build_gzip(plain.data, plain.size);
    bytes_append(&stored, (char[500]){}, 500);
    assert_ok(load_status(stored, 0, nullptr));
    bytes_append(&stored, "more", 4);
    assert_status(load_status(stored, 0, nullptr), RELOAD_ERROR_CORRUPT);
}

Test(gzip, members_follow_one_another)
{
    SCOPED struct bytes plain = sketch_build(PARTY);
    SCOPED struct bytes first = build_gzip(plain.data, 3);
    SCOPED struct bytes second = build_gzip(plain.data + 3, plain.size - 3);
    SCOPED struct bytes empty = build_gzip("", 0);
    bytes_append(&first, second.data, second.size);
    bytes_append(&first, empty.data, empty.size);
    test_write_file("doc.gz", first.data, first.size);
    assert_text(sketch_of_file("doc.gz"), PARTY);
    assert_status(load_status(empty, 0, nullptr), RELOAD_ERROR_NOT_RELOAD);
}

Test(gzip, every_prefix_and_every_changed_byte_after_the_header_is_refused)
{
    SCOPED struct bytes plain = sketch_build("r{a=1 b='text'}");
    SCOPED struct bytes gzip = build_gzip(plain.data, plain.size);
    ReloadError error;
    for (size_t size = 2; size < gzip.size; size++) {
        assert_status(load_status((struct bytes){gzip.data, size, 0}, 0, &error),
                      RELOAD_ERROR_CORRUPT);
        assert_contains(error.message, "cut short");
    }
    for (size_t i = 10; i < gzip.size; i++) {
        gzip.data[i] ^= 2;
        assert_status(load_status(gzip, 0, &error), RELOAD_ERROR_CORRUPT);
        assert_contains(error.message, "gzip");
        gzip.data[i] ^= 2;
    }
}

Test(gzip, inflates_up_to_the_limit_and_not_a_byte_further)
{
    SCOPED struct bytes plain = sketch_build("r=#70000");
    SCOPED struct bytes gzip = build_gzip(plain.data, plain.size);
    ReloadError error;
    assert_ok(load_status(gzip, plain.size, nullptr));
    assert_ok(load_status(gzip, SIZE_MAX, nullptr));
    assert_status(load_status(gzip, plain.size - 1, &error), RELOAD_ERROR_LIMIT);
    assert_contains(error.message, "limit");
}

Test(gzip, a_bomb_is_refused_in_a_gigabyte_of_address_space)
{
    cap_memory();
    ReloadNode root = open_sketch("r");
    assert_ok(Reload_ResizeZString(root, 4 << 20, nullptr));
    SCOPED struct bytes member =
        saved_bytes(Reload_GetDocument(root), &(ReloadSaveOptions){.gzip = true});
    SCOPED struct bytes bomb = {};
    for (int i = 0; i < 1024; i++)
        bytes_append(&bomb, member.data, member.size);
    ReloadError error;
    assert_status(load_status(bomb, 0, &error), RELOAD_ERROR_LIMIT);
    assert_contains(error.message, "536870912");
}

Test(gzip, a_save_is_compressed_if_asked_if_so_named_or_if_the_old_file_was)
{
    ReloadDoc doc = Reload_GetDocument(open_sketch("r{a=#200000 b}"));
    assert_ok(Reload_SaveDocument(doc, "asked", &(ReloadSaveOptions){.gzip = true}, nullptr));
    assert_ok(Reload_SaveDocument(doc, "named.GZ", nullptr, nullptr));
    cr_assert(is_gzip("asked") && is_gzip("named.GZ"));
    doc = Reload_LoadDocument("named.GZ", nullptr, nullptr);
    assert_ok(Reload_SaveDocument(doc, "asked", nullptr, nullptr));
    assert_ok(Reload_SaveDocument(doc, "plain", nullptr, nullptr));
    assert_ok(Reload_SaveDocument(doc, "named.GZ", nullptr, nullptr));
    assert_ok(Reload_SaveDocument(doc, "named.GZ", nullptr, nullptr));
    cr_assert(is_gzip("asked") && !is_gzip("plain"));
    assert_text(sketch_of_file("asked"), "r{a=#200000 b}");

    void *bytes = nullptr;
    size_t size = 0;
    assert_ok(Reload_SaveDocumentToMemory(doc, &bytes, &size, &(ReloadSaveOptions){.gzip = true},
                                          nullptr));
    cr_assert(test_file_holds("asked", bytes, size));
    Reload_FreeBytes(bytes);
}

Test(gzip, a_lump_is_never_compressed)
{
    write_game("game.rpg", "A", "a", nullptr);
    cr_assert_eq(mkdir("game.rpgdir", 0777), 0);
    ReloadSaveOptions options = {.gzip = true};
    assert_ok(Reload_SaveDocument(sketch_load("r"), "game.rpg/b.gz", &options, nullptr));
    assert_ok(Reload_SaveDocument(sketch_load("r"), "game.rpgdir/b.gz", &options, nullptr));
    cr_assert(!is_gzip("game.rpg") && !is_gzip("game.rpg/b.gz") && !is_gzip("game.rpgdir/b.gz"));
}

#else

Test(gzip, is_refused_by_name_in_a_build_without_zlib)
{
    sketch_write("doc.reld", "r");
    compress_file("doc.reld");
    ReloadError error;
    assert_status(Reload_DocumentStatus(Reload_LoadDocument("doc.reld", nullptr, &error), nullptr),
                  RELOAD_ERROR_UNSUPPORTED);
    assert_contains(error.message, "zlib");
    assert_status(Reload_SaveDocument(sketch_load("r"), "out.gz", nullptr, nullptr),
                  RELOAD_ERROR_UNSUPPORTED);
    assert_text(test_list_folder("."), "doc.reld");
}

#endif
