/* Saving into a game. */
#include "support/suite.h"

#include <sys/stat.h>
#include <unistd.h>

SCRATCH_SUITE(lumps);

static void assert_same_game(const char *path, const char *expected_path)
{
    SCOPED struct bytes expected = test_read_file(expected_path);
    cr_assert(test_file_holds(path, expected.data, expected.size));
}

static ReloadStatus save(ReloadNode root, const char *path)
{
    return Reload_SaveDocument(Reload_GetDocument(root), path, nullptr, nullptr);
}

static void write_both_games()
{
    write_game("game.rpg", "A", "a{x}", "B", "b{y}", nullptr);
    cr_assert_eq(mkdir("game.rpgdir", 0777), 0);
    sketch_write("game.rpgdir/a", "a{x}");
    sketch_write("game.rpgdir/b", "b{y}");
}

Test(lumps, one_is_replaced_in_its_place_or_added_last_and_the_others_keep_their_bytes)
{
    write_game("game.rpg", "first", "f=#200000", "Mid", "m{n}", "LAST", PARTY, nullptr);
    ReloadNode root = open_lazily("game.rpg/MID");
    assert_ok(Reload_SetString(root, "longer", 6));
    assert_ok(save(root, "game.rpg/mid"));
    assert_ok(save(root, "game.rpg/new.reld"));
    write_game("expected", "first", "f=#200000", "Mid", "m='longer'{n}", "LAST", PARTY, "NEW.RELD",
               "m='longer'{n}", nullptr);
    assert_same_game("game.rpg", "expected");
}

Test(lumps, each_document_saved_back_leaves_a_real_game_byte_for_byte)
{
    skip_without_data();
    SCOPED struct bytes game = test_read_file(data_path("corpus/games/test.rpg"));
    test_write_file("test.rpg", game.data, game.size);
    struct corpus_document listed;
    for (size_t i = 0; corpus_document(i, &listed); i++) {
        const char *path = strstr(listed.name, "/test.rpg/");
        if (path)
            assert_ok(Reload_SaveDocument(Reload_GetDocument(open_lazily(path + 1)), path + 1,
                                          &(ReloadSaveOptions){.no_sync = true}, nullptr));
    }
    cr_assert(Reload_Shutdown() > 0 && test_file_holds("test.rpg", game.data, game.size));
}

Test(lumps, in_a_folder_an_old_spelling_is_kept_and_a_new_one_is_lower_case)
{
    cr_assert_eq(mkdir("game.rpgdir", 0777), 0);
    sketch_write("game.rpgdir/Old.Reld", "old");
    ReloadNode root = Reload_DocumentRoot(sketch_load("r"));
    assert_ok(save(root, "game.rpgdir/OLD.RELD"));
    assert_ok(save(root, "game.rpgdir/NEW.RELD"));
    assert_text(test_list_folder("game.rpgdir"), "Old.Reld new.reld");
    assert_text(sketch_of_file("game.rpgdir/Old.Reld"), "r");
}

Test(lumps, only_a_change_to_the_same_lump_stops_a_save)
{
    write_both_games();
    static const char *const paths[][3] = {{"game.rpg", "game.rpg/a", "game.rpg/B"},
                                           {"game.rpgdir", "game.rpgdir/a", "game.rpgdir/B"}};
    for (size_t i = 0; i < 2; i++) {
        ReloadNode a = open_lazily(paths[i][1]);
        ReloadNode b = open_lazily(paths[i][2]);
        ReloadDoc rival =
            Reload_LoadLump(Reload_OpenArchive(paths[i][0], nullptr, nullptr), 1, nullptr, nullptr);
        for (int round = 1; round <= 2; round++) {
            assert_ok(Reload_SetInteger(a, round));
            assert_ok(Reload_SetInteger(b, round));
            assert_ok(save(a, paths[i][1]));
            assert_ok(save(b, paths[i][2]));
        }
        assert_status(Reload_SaveDocument(rival, paths[i][2], nullptr, nullptr),
                      RELOAD_ERROR_FILE_CHANGED);
        ReloadLumpChange change = {.name = "b", .document = rival};
        assert_status(Reload_SaveLumps(paths[i][0], &change, 1, nullptr, nullptr),
                      RELOAD_ERROR_FILE_CHANGED);
        assert_text(sketch_of_file(paths[i][1]), "a=2{x}");
        assert_text(sketch_of_file(paths[i][2]), "b=2{y}");
        assert_ok(Reload_SaveLumps(paths[i][0], &change, 1, &(ReloadSaveOptions){.force = true},
                                   nullptr));
        assert_text(sketch_of_file(paths[i][2]), "b{y}");
    }
}

Test(lumps, a_change_to_another_lump_does_not_stop_a_save_in_any_mode)
{
    for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++) {
        write_game("game.rpg", "A", "a", "B", PARTY, nullptr);
        ReloadDoc doc = load_in_mode(mode, "game.rpg/b", nullptr, nullptr);
        assert_tree(Reload_DocumentRoot(doc), PARTY);
        assert_ok(save(Reload_DocumentRoot(sketch_load("a{grown}")), "game.rpg/a"));
        assert_ok(Reload_SaveDocument(doc, "game.rpg/b", nullptr, nullptr));
        write_game("expected", "A", "a{grown}", "B", PARTY, nullptr);
        assert_same_game("game.rpg", "expected");
    }
}

Test(lumps, several_are_replaced_added_and_removed_in_one_call)
{
    write_both_games();
    SCOPED struct bytes bytes = sketch_build("from{bytes}");
    ReloadDoc doc = sketch_load("from{document}");
    const ReloadLumpChange changes[] = {
        {.name = "c", .action = RELOAD_LUMP_SAVE_BYTES, .bytes = bytes.data, .size = bytes.size},
        {.name = "B", .document = doc},
        {.name = "a", .action = RELOAD_LUMP_REMOVE},
        {.name = "D", .document = doc},
        {.name = "absent", .action = RELOAD_LUMP_REMOVE},
    };
    assert_ok(Reload_SetContent(Reload_DocumentRoot(doc), Reload_Null()));
    assert_ok(Reload_SaveLumps("game.rpg", changes, 0, nullptr, nullptr));
    assert_ok(Reload_SaveLumps("game.rpg", changes, 5, nullptr, nullptr));
    assert_ok(Reload_SaveLumps("game.rpgdir", changes, 5, nullptr, nullptr));
    cr_assert_not(Reload_HasUnsavedEdits(doc));
    write_game("expected", "B", "from{document}", "C", "from{bytes}", "D", "from{document}",
               nullptr);
    assert_same_game("game.rpg", "expected");
    assert_text(test_list_folder("game.rpgdir"), "b c d");
    assert_text(sketch_of_file("game.rpgdir/b"), "from{document}");
    assert_text(sketch_of_file("game.rpgdir/c"), "from{bytes}");
}

Test(lumps, one_bad_change_stops_them_all)
{
    write_both_games();
    write_game("expected", "A", "a{x}", "B", "b{y}", nullptr);
    ReloadDoc doc = sketch_load("new");
    const ReloadLumpChange bad[] = {
        {.name = "../escape", .document = doc},
        {.name = "", .document = doc},
        {.name = nullptr, .document = doc},
        {.name = "A", .document = doc},
        {.name = "z", .document = Reload_CreateDocument(nullptr, nullptr)},
        {.name = "z", .action = RELOAD_LUMP_SAVE_BYTES, .size = 1},
        {.name = "z", .action = (ReloadLumpAction)7},
    };
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        const ReloadLumpChange changes[] = {{.name = "a", .document = doc}, bad[i]};
        cr_assert_neq(Reload_SaveLumps("game.rpg", changes, 2, nullptr, nullptr), RELOAD_OK, "%zu",
                      i);
        cr_assert_neq(Reload_SaveLumps("game.rpgdir", changes, 2, nullptr, nullptr), RELOAD_OK,
                      "%zu", i);
        assert_same_game("game.rpg", "expected");
        assert_text(sketch_of_file("game.rpgdir/a"), "a{x}");
        assert_text(test_list_folder("game.rpgdir"), "a b");
        assert_text(test_list_folder("."), "expected game.rpg game.rpgdir");
    }
    assert_status(Reload_SaveLumps("absent.rpg", &bad[3], 1, nullptr, nullptr),
                  RELOAD_ERROR_NO_FILE);
}

Test(lumps, two_links_to_one_file_are_refused_rather_than_locked_twice)
{
    write_both_games();
    cr_assert_eq(symlink("a", "game.rpgdir/alias"), 0);
    const ReloadLumpChange changes[] = {{.name = "a", .document = sketch_load("one")},
                                        {.name = "alias", .document = sketch_load("two")}};
    assert_status(Reload_SaveLumps("game.rpgdir", changes, 2, nullptr, nullptr),
                  RELOAD_ERROR_ARGUMENT);
}

Test(lumps, of_two_with_one_name_a_save_reaches_the_last_and_a_removal_both)
{
    write_game("game.rpg", "A", "first", "B", "b", "A", "last", nullptr);
    assert_ok(save(Reload_DocumentRoot(sketch_load("new")), "game.rpg/a"));
    write_game("expected", "A", "first", "B", "b", "A", "new", nullptr);
    assert_same_game("game.rpg", "expected");
    assert_ok(Reload_SaveLumps("game.rpg",
                               &(ReloadLumpChange){.name = "a", .action = RELOAD_LUMP_REMOVE}, 1,
                               nullptr, nullptr));
    assert_status(Reload_SaveLumps("game.rpg",
                                   &(ReloadLumpChange){.name = "b", .action = RELOAD_LUMP_REMOVE},
                                   1, nullptr, nullptr),
                  RELOAD_ERROR_ARGUMENT);
    write_game("expected", "B", "b", nullptr);
    assert_same_game("game.rpg", "expected");
}

Test(lumps, a_damaged_archive_or_a_file_of_another_kind_is_left_alone)
{
    write_game("game.rpg", "A", "a", "B", "b", nullptr);
    cr_assert_eq(truncate("game.rpg", 50), 0);
    SCOPED struct bytes before = test_read_file("game.rpg");
    test_write_text("notes.txt", "notes\n");
    ReloadNode root = open_lazily("game.rpg/a");
    assert_status(save(root, "game.rpg/a"), RELOAD_ERROR_CORRUPT);
    assert_status(save(root, "notes.txt/a"), RELOAD_ERROR_NOT_RELOAD);
    assert_status(save(root, "game.rpg/a\tb"), RELOAD_ERROR_ARGUMENT);
    cr_assert(test_file_holds("game.rpg", before.data, before.size) &&
              test_file_holds("notes.txt", "notes\n", 6));
}

Test(lumps, removing_a_link_from_a_folder_leaves_what_it_points_to)
{
    write_both_games();
    sketch_write("shared", "kept");
    cr_assert(symlink("../shared", "game.rpgdir/link") == 0 &&
              symlink("absent", "game.rpgdir/dangling") == 0);
    const ReloadLumpChange changes[] = {{.name = "link", .action = RELOAD_LUMP_REMOVE},
                                        {.name = "dangling", .action = RELOAD_LUMP_REMOVE}};
    assert_ok(Reload_SaveLumps("game.rpgdir", changes, 2, nullptr, nullptr));
    assert_text(test_list_folder("game.rpgdir"), "a b");
    assert_text(sketch_of_file("shared"), "kept");
}

Test(lumps, a_folder_among_them_is_not_removed_and_a_loop_of_links_is_not_listed)
{
    write_both_games();
    cr_assert(mkdir("game.rpgdir/z", 0777) == 0 && symlink("loop", "game.rpgdir/loop") == 0);
    const ReloadLumpChange changes[] = {{.name = "a", .action = RELOAD_LUMP_REMOVE},
                                        {.name = "z", .action = RELOAD_LUMP_REMOVE}};
    assert_status(Reload_SaveLumps("game.rpgdir", changes, 2, nullptr, nullptr), RELOAD_ERROR_IO);
    cr_assert_eq(Reload_NumLumps(Reload_OpenArchive("game.rpgdir", nullptr, nullptr)), 2);
}

Test(lumps, a_name_that_could_not_be_read_back_is_refused)
{
    write_both_games();
    ReloadDoc doc = sketch_load("r");
    const ReloadLumpChange changes[] = {{.name = "a", .action = RELOAD_LUMP_REMOVE},
                                        {.name = "b", .action = RELOAD_LUMP_REMOVE},
                                        {.name = "reld", .document = doc},
                                        {.name = "notes.TMP", .document = doc}};
    assert_status(Reload_SaveLumps("game.rpg", changes, 3, nullptr, nullptr),
                  RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_SaveLumps("game.rpgdir", changes, 4, nullptr, nullptr),
                  RELOAD_ERROR_ARGUMENT);
    assert_text(sketch_of_file("game.rpg/a"), "a{x}");
    assert_text(test_list_folder("game.rpgdir"), "a b");
}
