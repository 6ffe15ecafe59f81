#include "support/suite.h"

#include <errno.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

SCRATCH_SUITE(open);

static void assert_refused(const char *path, ReloadStatus status, const char *cause)
{
    ReloadError error = {};
    assert_status(Reload_DocumentStatus(Reload_LoadDocument(path, nullptr, &error), nullptr),
                  status);
    assert_status(error.status, status);
    assert_contains(error.message, cause);
}

static int kind_of(const char *path)
{
    ReloadFileKind kind = 0;
    ReloadStatus status = Reload_IdentifyFile(path, &kind, nullptr);
    return status == RELOAD_OK ? (int)kind : (int)status;
}

Test(open, a_lump_opens_in_any_letter_case_from_an_archive_or_a_folder)
{
    write_game("game.rpg", "FIRST", "first", "HEROES.RELD", PARTY, "LAST", "last", nullptr);
    cr_assert_eq(mkdir("game.RPGDIR", 0777), 0);
    sketch_write("game.RPGDIR/heroes.reld", PARTY);
    assert_text(sketch_of_file("game.RPGDIR/Heroes.Reld"), PARTY);
    assert_text(sketch_of_file("./game.rpg//Heroes.Reld"), PARTY);
    for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++)
        assert_tree(
            Reload_DocumentRoot(load_in_mode(mode, "game.rpg/heroes.reld", nullptr, nullptr)),
            PARTY);
}

Test(open, what_is_missing_or_of_another_kind_is_named)
{
    write_game("game.rpg", "A", "a", nullptr);
    sketch_write("doc.reld", "r");
    cr_assert_eq(mkdir("game.rpgdir", 0777), 0);
    assert_refused("absent.reld", RELOAD_ERROR_NO_FILE, "absent.reld: ");
    assert_refused("", RELOAD_ERROR_NO_FILE, "cannot open");
    assert_refused("absent.rpg/a", RELOAD_ERROR_NO_FILE, "absent.rpg/a: ");
    assert_refused("game.rpg/other", RELOAD_ERROR_NO_FILE, "no lump named other");
    assert_refused("game.rpg/a/b", RELOAD_ERROR_NO_FILE, "game.rpg/a/b: ");
    assert_refused("game.rpgdir/other", RELOAD_ERROR_NO_FILE, "game.rpgdir/other: ");
    assert_refused("game.rpg", RELOAD_ERROR_NOT_RELOAD, "lump");
    assert_refused("game.rpgdir", RELOAD_ERROR_NOT_RELOAD, "folder");
    assert_refused("doc.reld/a", RELOAD_ERROR_NOT_RELOAD, "not an archive");
    assert_status(Reload_ArchiveStatus(Reload_OpenArchive("doc.reld", nullptr, nullptr), nullptr),
                  RELOAD_ERROR_NOT_RELOAD);

    SCOPED struct bytes path = {};
    bytes_print(&path, "game.rpg/%05000d", 0);
    assert_refused(path.data, RELOAD_ERROR_IO, strerror(ENAMETOOLONG));
}

Test(open, success_leaves_the_error_alone)
{
    write_game("game.rpg", "A", "a{b}", nullptr);
    ReloadError error;
    ReloadError before;
    memset(&error, 0x5A, sizeof error);
    memcpy(&before, &error, sizeof error);
    ReloadDoc doc = Reload_LoadDocument("game.rpg/a", nullptr, &error);
    assert_ok(Reload_DocumentStatus(doc, &error));
    assert_ok(Reload_SaveDocument(doc, "game.rpg/b", nullptr, &error));
    assert_ok(Reload_ArchiveStatus(Reload_OpenArchive("game.rpg", nullptr, &error), &error));
    cr_assert_arr_eq(&error, &before, sizeof error);
}

Test(open, a_file_is_identified_by_its_first_bytes_and_not_its_name)
{
    write_game("game.reld", "RELD", "a", nullptr);
    write_game("game", "RELDA", "a", nullptr);
    sketch_write("doc.rpg", "r");
    test_write_text("empty", "");
    test_write_text("text", "just\ntext\n");
    cr_assert_eq(kind_of("game"), RELOAD_FILE_ARCHIVE);
    cr_assert_eq(kind_of("game.reld"), RELOAD_FILE_DOCUMENT);
    cr_assert_eq(kind_of("game/relda"), RELOAD_FILE_DOCUMENT);
    cr_assert_eq(kind_of("doc.rpg"), RELOAD_FILE_DOCUMENT);
    cr_assert_eq(kind_of("."), RELOAD_FILE_ARCHIVE);
    cr_assert_eq(kind_of("empty"), RELOAD_ERROR_NOT_RELOAD);
    cr_assert_eq(kind_of("text"), RELOAD_ERROR_NOT_RELOAD);
    cr_assert_eq(kind_of("absent"), RELOAD_ERROR_NO_FILE);
}

Test(open, callbacks_are_closed_once_when_nothing_more_is_needed_of_them)
{
    SCOPED struct bytes stored = sketch_build(PARTY);
    struct test_input input = {.data = stored.data, .size = stored.size};
    ReloadReader reader = test_reader(&input);
    ReloadFileKind kind = 0;
    assert_ok(Reload_IdentifyReader(&reader, nullptr, &kind, nullptr));
    char name[] = "network";
    ReloadDoc doc = Reload_LoadDocumentFromReader(
        &reader, &(ReloadOptions){TINY_WINDOW_OPTIONS, .name = name}, nullptr);
    memset(&reader, 0, sizeof reader);
    name[0] = '\0';
    cr_assert(kind == RELOAD_FILE_DOCUMENT && input.closes == 0);
    assert_ok(Reload_LoadAllAndClose(doc));
    cr_assert_eq(input.closes, 1);
    assert_text(Reload_DocumentName(doc), "network");
    assert_ok(Reload_FreeDocument(doc));
    cr_assert_eq(input.closes, 1);
}

static ReloadStatus answer_not_found(void *, uint64_t, void *, size_t)
{
    return RELOAD_NOT_FOUND;
}

Test(open, a_callback_cannot_pass_a_failure_off_as_a_missing_node)
{
    ReloadReader reader = {.read = answer_not_found, .size = 100};
    assert_tree(Reload_DocumentRoot(Reload_LoadDocumentFromReader(&reader, nullptr, nullptr)),
                "!31");
}

Test(open, null_arguments_are_refused)
{
    write_game("game.rpg", "A", "a", nullptr);
    ReloadArchive archive = Reload_OpenArchive("game.rpg", nullptr, nullptr);
    ReloadDoc doc = sketch_load("r");
    struct test_input input = {};
    ReloadReader reader = test_reader(&input);
    reader.read = nullptr;
    const ReloadStatus statuses[] = {
        Reload_DocumentStatus(Reload_LoadDocument(nullptr, nullptr, nullptr), nullptr),
        Reload_DocumentStatus(Reload_LoadDocumentFromMemory(nullptr, 5, nullptr, nullptr), nullptr),
        Reload_DocumentStatus(Reload_LoadDocumentFromReader(nullptr, nullptr, nullptr), nullptr),
        Reload_DocumentStatus(Reload_LoadDocumentFromReader(&reader, nullptr, nullptr), nullptr),
        Reload_ArchiveStatus(Reload_OpenArchive(nullptr, nullptr, nullptr), nullptr),
        Reload_ArchiveStatus(Reload_OpenArchiveFromMemory(nullptr, 5, nullptr, nullptr), nullptr),
        Reload_ArchiveStatus(Reload_OpenArchiveFromReader(nullptr, nullptr, nullptr), nullptr),
        Reload_IdentifyFile(nullptr, &(ReloadFileKind){}, nullptr),
        Reload_IdentifyFile("game.rpg", nullptr, nullptr),
        Reload_IdentifyReader(nullptr, nullptr, &(ReloadFileKind){}, nullptr),
        Reload_IdentifyReader(&reader, nullptr, &(ReloadFileKind){}, nullptr),
        Reload_GetLump(archive, 0, nullptr),
        Reload_FindLump(archive, nullptr, nullptr),
        Reload_ReadLump(archive, 0, 0, nullptr, 1, nullptr),
        Reload_CopyLump(archive, 0, nullptr, nullptr),
        Reload_CopyLump(archive, 0, &(ReloadWriter){}, nullptr),
        Reload_IsDocumentLump(archive, 0, nullptr, nullptr),
        Reload_WriteLumpHeader(nullptr, "A", 0, nullptr),
        Reload_WriteFile(nullptr, nullptr, nullptr, nullptr, nullptr),
        Reload_WriteFile("out", nullptr, nullptr, nullptr, nullptr),
        Reload_DocumentStatistics(doc, nullptr),
        Reload_GetValue(Reload_DocumentRoot(doc), nullptr),
        Reload_SaveDocument(doc, nullptr, nullptr, nullptr),
        Reload_SaveDocumentToMemory(doc, nullptr, nullptr, nullptr, nullptr),
        Reload_SaveDocumentToWriter(doc, nullptr, nullptr, nullptr),
        Reload_SaveDocumentToWriter(doc, &(ReloadWriter){}, nullptr, nullptr),
        Reload_SaveLumps(nullptr, &(ReloadLumpChange){.name = "A", .document = doc}, 1, nullptr,
                         nullptr),
        Reload_SaveLumps("game.rpg", nullptr, 1, nullptr, nullptr),
    };
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        cr_expect_eq(statuses[i], RELOAD_ERROR_ARGUMENT, "call %zu gave %d", i, statuses[i]);
    cr_assert_eq(input.closes, 1);
}

static ReloadDoc load_through_pipe(struct bytes stored, size_t limit)
{
    int ends[2];
    char path[32];
    cr_assert(pipe(ends) == 0 && write(ends[1], stored.data, stored.size) == (ssize_t)stored.size);
    close(ends[1]);
    (void)snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    ReloadDoc doc = Reload_LoadDocument(path, &(ReloadOptions){.max_inflated = limit}, nullptr);
    close(ends[0]);
    return doc;
}

Test(open, a_pipe_is_read_to_its_end_or_to_the_limit)
{
    SCOPED struct bytes stored = sketch_build("r{s=#40000}");
    assert_tree(Reload_DocumentRoot(load_through_pipe(stored, 0)), "r{s=#40000}");
    assert_tree(Reload_DocumentRoot(load_through_pipe(stored, stored.size)), "r{s=#40000}");
    assert_status(Reload_DocumentStatus(load_through_pipe(stored, stored.size - 1), nullptr),
                  RELOAD_ERROR_LIMIT);
}

Test(open, good_and_bad_files_leave_no_descriptor_behind)
{
    static const char *const paths[] = {"game.rpg/a", "game.rpg/absent", "game.rpg",
                                        "cut",        "cut/a",           "."};
    write_game("game.rpg", "A", "r{a}", nullptr);
    test_write_text("cut", "RELD\1");
    int descriptors = test_count_descriptors();
    for (int round = 0; round < 2000; round++) {
        ReloadOptions options = {.whole_read_limit = (size_t)round % 2, .no_delay = round % 4 > 1};
        for (size_t i = 0; i < 6; i++) {
            ReloadDoc doc = Reload_LoadDocument(paths[i], &options, nullptr);
            ReloadArchive archive = Reload_OpenArchive(paths[i], &options, nullptr);
            REQUIRE((Reload_FreeDocument(doc) == RELOAD_OK) == (i == 0));
            REQUIRE((Reload_CloseArchive(archive) == RELOAD_OK) == (i == 2 || i == 5));
        }
    }
    cr_assert_eq(test_count_descriptors(), descriptors);
}

Test(open, thousands_of_documents_are_held_with_256_descriptors)
{
    write_game("game.rpg", "A", "r{a}", nullptr);
    sketch_write("doc.reld", "r{a}");
    cr_assert_eq(setrlimit(RLIMIT_NOFILE, &(struct rlimit){256, 256}), 0);
    ReloadArchive archive = Reload_OpenArchive("game.rpg", nullptr, nullptr);
    for (int i = 0; i < 5000; i++) {
        REQUIRE(Reload_IsDocument(
            Reload_LoadDocument(i % 2 ? "doc.reld" : "game.rpg/a", nullptr, nullptr)));
        REQUIRE(Reload_IsDocument(
            Reload_LoadLump(archive, 0, &(ReloadOptions){TINY_WINDOW_OPTIONS}, nullptr)));
    }
    cr_assert_eq(Reload_Shutdown(), 10001);
}
