#include "registry/fixture.h"

#include <sys/stat.h>
#include <unistd.h>

REGISTRY_SUITE(mount);

static void make_folder(const char *path)
{
    cr_assert_eq(mkdir(path, 0777), 0);
}

Test(mount, names_resolve_under_a_folder_wherever_the_program_goes)
{
    make_folder("data");
    make_folder("data/maps");
    thing_write("data/maps/a..b", 1, nullptr);
    game_write("data/game.rpg", 2, 3);
    assert_ok(Reload_Mount(registry, "data/", nullptr));
    cr_assert_eq(chdir("data/maps"), 0);
    cr_assert_eq(value_of(acquire("maps/a..b")), 1);
    cr_assert_eq(value_of(acquire("game.rpg/b")), 3);
    cr_assert_eq(chdir("../.."), 0);
}

Test(mount, names_resolve_to_the_lumps_of_a_game_in_any_letter_case)
{
    game_write("game.rpg", 1, 2);
    assert_ok(Reload_Mount(registry, "game.rpg", nullptr));
    cr_assert_eq(value_of(acquire_document("b")), 2);
    assert_status(Reload_ResourceStatus(try_acquire(&thing_type, "c")), RELOAD_ERROR_NO_FILE);
    assert_contains(error.message, "game.rpg/c: no such file or lump");

    make_folder("game.rpgdir");
    thing_write("game.rpgdir/c", 3, nullptr);
    assert_ok(Reload_Mount(registry, "game.rpgdir", nullptr));
    cr_assert_eq(value_of(acquire("C")), 3);
}

Test(mount, only_a_folder_or_a_game_can_be_mounted)
{
    thing_write("a", 1, nullptr);
    assert_status(Reload_Mount(registry, "a", nullptr), RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_Mount(registry, "missing", &error), RELOAD_ERROR_NO_FILE);
    assert_contains(error.message, "missing: cannot mount");
    acquire("a");
}

Test(mount, names_cannot_reach_outside_it)
{
    make_folder("data");
    make_folder("data/sub");
    make_folder("data2");
    thing_write("secret", 1, nullptr);
    thing_write("data2/secret", 1, nullptr);
    game_write("secret.rpg", 1, 2);
    cr_assert_eq(symlink("../secret", "data/file"), 0);
    cr_assert_eq(symlink("../data2", "data/folder"), 0);
    cr_assert_eq(symlink("../secret.rpg", "data/game.rpg"), 0);
    cr_assert_eq(mkfifo("data/pipe", 0666), 0);
    char *absolute = realpath("secret", nullptr);
    assert_ok(Reload_Mount(registry, "data", nullptr));

    const char *names[] = {"../secret", "sub/../../secret", "..",         absolute,
                           "C:secret",  "C:/secret",        "..\\secret", "\\secret",
                           "file",      "folder/secret",    "game.rpg/a", "pipe",
                           "sub"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++)
        cr_assert_eq(Reload_ResourceStatus(try_acquire(&thing_type, names[i])),
                     RELOAD_ERROR_ARGUMENT, "%s", names[i]);
    cr_assert_eq(things.reloads, 0);
    free(absolute);
}

Test(mount, links_that_stay_inside_are_followed_and_checked_at_each_reload_and_save)
{
    make_folder("data");
    thing_write("data/real", 1, nullptr);
    thing_write("secret", 2, nullptr);
    cr_assert(symlink("real", "data/a") == 0 && symlink("data", "mounted") == 0);
    assert_ok(Reload_Mount(registry, "mounted", nullptr));
    ReloadResource a = acquire_document("a");

    cr_assert(unlink("data/a") == 0 && symlink("../secret", "data/a") == 0);
    assert_text(sweep(), "failed a");
    assert_contains(error.message, "a symbolic link leads outside");
    cr_assert_eq(value_of(a), 1);
    assert_status(Reload_SaveResource(a, &(ReloadSaveOptions){.force = true}, nullptr),
                  RELOAD_ERROR_ARGUMENT);
}

Test(mount, a_name_that_is_too_long_is_an_error)
{
    char name[5000] = {};
    memset(name, 'a', sizeof name - 1);
    assert_status(Reload_ResourceStatus(try_acquire(&thing_type, name)), RELOAD_ERROR_IO);
}

Test(mount, the_program_can_give_a_path_of_its_own)
{
    make_folder("data");
    thing_write("a", 1, nullptr);
    assert_ok(Reload_Mount(registry, "data", nullptr));
    ReloadResourceOptions options = {.path = "data/../a"};
    cr_assert_eq(value_of(acquire_with(&thing_type, "any name", options)), 1);
}

static const char manifest_text[] = "\xEF\xBB\xBFmanifest {\r\n"
                                    "  hero \"game.rpg/b\" // a lump\r\n"
                                    "  \"Zoë's map\" \"./é\"\r\n"
                                    "}\r\n";

static void check_manifest(const char *path)
{
    game_write("data/game.rpg", 1, 2);
    thing_write("data/é", 3, nullptr);
    thing_write("hero", 4, nullptr);
    thing_write("other", 5, nullptr);
    assert_ok(Reload_UseManifest(registry, path, nullptr));
    cr_assert_eq(value_of(acquire("hero")), 2);
    cr_assert_eq(value_of(acquire("Zoë's map")), 3);
    cr_assert_eq(value_of(acquire("other")), 5);
    cr_assert_eq(Reload_CountResources(registry, nullptr), 3);
}

Test(mount, a_manifest_in_text_form_comes_before_the_mount)
{
    make_folder("data");
    test_write_text("data/manifest.kdl", manifest_text);
    check_manifest("data/manifest.kdl");
}

Test(mount, so_does_one_that_is_a_document)
{
    make_folder("data");
    sketch_write("data/manifest.reld", "manifest{hero='game.rpg/b' Zo%EB%27s%20map='%E9'}");
    check_manifest("data/manifest.reld");
}

Test(mount, a_manifest_that_is_a_lump_names_the_lumps_beside_it)
{
    static const char text[] = "manifest { hero b }";
    struct bytes game = game_build(1, 2);
    build_lump(&game, "MANIFEST.KDL", text, strlen(text));
    test_write_file("game.rpg", game.data, game.size);
    bytes_free(&game);
    assert_ok(Reload_UseManifest(registry, "game.rpg/manifest.kdl", nullptr));
    cr_assert_eq(value_of(acquire("hero")), 2);
}

Test(mount, a_bad_manifest_is_refused_with_place_and_cause)
{
    static const char *const cases[][2] = {
        {"heroes { a b }", "the root of a manifest"},
        {"manifest { a 1 }", "in /a"},
        {"manifest { a }", "an entry is a name and a path"},
        {"manifest { a b { c } }", "an entry is a name and a path"},
        {"manifest { a b; a c }", "listed twice"},
        {"manifest { a \"../b\" }", "must not climb"},
        {"manifest { a \"/b\" }", "must be relative"},
        {"manifest { a #\"b\\c\"# }", "must use /"},
        {"manifest { a \"b\\u{0}\" }", "NUL"},
        {"manifest {\n a \"b", "manifest.kdl:2:"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        test_write_text("manifest.kdl", cases[i][0]);
        cr_assert_neq(Reload_UseManifest(registry, "manifest.kdl", &error), RELOAD_OK);
        assert_contains(error.message, "manifest.kdl");
        assert_contains(error.message, cases[i][1]);
    }
}

Test(mount, an_edit_to_the_manifest_takes_effect_and_a_broken_one_does_not)
{
    game_write("game.rpg", 1, 2);
    test_write_text("manifest.kdl", "manifest { hero \"game.rpg/a\" }");
    assert_ok(Reload_UseManifest(registry, "manifest.kdl", nullptr));
    ReloadResource hero = acquire("hero");

    test_write_text("manifest.kdl", "manifest { hero \"game.rpg/b\"; new \"game.rpg/a\" }");
    assert_contains(sweep(), "manifest.kdl, reloaded hero");
    cr_assert_eq(value_of(hero), 2);

    test_write_text("manifest.kdl", "manifest {");
    assert_contains(sweep(), "failed");
    cr_assert_eq(value_of(acquire("new")), 1);
}

Test(mount, each_allocation_for_a_manifest_can_fail)
{
    thing_write("é", 1, nullptr);
    sketch_write("manifest.reld", "manifest{%EB='%E9'}");
    for (size_t at = 1;; at++) {
        struct test_heap heap = {.fault.at = at};
        ReloadRegistryOptions options = {.document.allocator = test_allocator(&heap)};
        ReloadRegistry own = Reload_CreateRegistry(&options, nullptr);
        ReloadStatus status = Reload_UseManifest(own, "manifest.reld", nullptr);
        if (status == RELOAD_OK)
            status = Reload_ResourceStatus(Reload_Acquire(own, &thing_type, "ë", nullptr, nullptr));
        Reload_FreeRegistry(own, nullptr);
        cr_assert_eq(heap.blocks, 0);
        cr_assert(status == RELOAD_OK || (status == RELOAD_ERROR_NO_MEMORY && heap.fault.failures));
        if (!heap.fault.failures)
            break;
    }
}
