#include "registry/fixture.h"

REGISTRY_SUITE(edits);

static ReloadResource edited_thing()
{
    thing_write("a", 1, nullptr);
    ReloadResource a = acquire("a");
    edit(a, 99);
    return a;
}

static ReloadResource edited_document(const char *name)
{
    ReloadResource resource = acquire_document(name);
    assert_ok(Reload_SetInteger(root_of(resource), 99));
    return resource;
}

Test(edits, a_reload_does_not_discard_them_unless_forced)
{
    ReloadResource thing = edited_thing(), document = edited_document("a");
    thing_write("a", 2, nullptr);
    assert_text(sweep(), "failed a, failed a");
    assert_contains(error.message, "the document \"a\" has unsaved edits");
    assert_text(sweep(), "");
    assert_status(Reload_RefreshResource(thing, RELOAD_KEEP_EDITS, nullptr), RELOAD_ERROR_UNSAVED);
    cr_assert(value_of(thing) == 99 && value_of(document) == 99);
    assert_ok(Reload_RefreshResource(document, RELOAD_DISCARD_EDITS, nullptr));
    cr_assert(value_of(document) == 2 && !info_of(document).unsaved);
}

Test(edits, a_release_does_not_discard_them_unless_forced)
{
    ReloadResource a = edited_thing();
    assert_ok(Reload_Release(a));
    cr_assert_eq(value_of(acquire("a")), 99);
    assert_ok(Reload_ReleaseEx(a, RELOAD_DISCARD_EDITS));
    cr_assert_not(Reload_IsResource(a));
}

Test(edits, the_release_of_a_dependent_does_not_discard_them)
{
    ReloadResource a = edited_thing();
    thing_write("b", 1, "a");
    ReloadResource b = acquire("b");
    assert_ok(Reload_Release(a));
    assert_ok(Reload_ReleaseEx(b, RELOAD_DISCARD_EDITS));
    cr_assert_eq(value_of(a), 99);
}

Test(edits, a_purge_does_not_discard_them_unless_forced)
{
    ReloadResource a = edited_thing();
    assert_ok(Reload_Release(a));
    assert_ok(Reload_PurgeRegistry(registry, RELOAD_KEEP_EDITS));
    cr_assert_eq(value_of(a), 99);
    assert_ok(Reload_PurgeRegistry(registry, RELOAD_DISCARD_EDITS));
    cr_assert_not(Reload_IsResource(a));
}

Test(edits, a_removal_does_not_discard_them_unless_forced)
{
    ReloadResource a = edited_thing();
    assert_status(Reload_RemoveResource(a, RELOAD_KEEP_EDITS, nullptr), RELOAD_ERROR_UNSAVED);
    assert_ok(Reload_RemoveResource(a, RELOAD_DISCARD_EDITS, nullptr));
}

Test(edits, a_clear_does_not_discard_them_or_anything_else_unless_forced)
{
    ReloadResource other = add("other", 1), a = edited_thing();
    assert_status(Reload_ClearRegistry(registry, RELOAD_KEEP_EDITS, nullptr), RELOAD_ERROR_UNSAVED);
    cr_assert(value_of(a) == 99 && Reload_IsResource(other));
    cr_assert_eq(Reload_RegistryEpoch(registry), 1);
    assert_ok(Reload_ClearRegistry(registry, RELOAD_DISCARD_EDITS, nullptr));
    cr_assert_not(Reload_IsResource(a));
}

Test(edits, an_addition_does_not_discard_them_unless_forced)
{
    ReloadResource a = edited_thing();
    ReloadResourceOptions options = {};
    assert_status(Reload_ResourceStatus(
                      Reload_AddResource(registry, &thing_type, "a", nullptr, &options, nullptr)),
                  RELOAD_ERROR_UNSAVED);
    options.edits = RELOAD_DISCARD_EDITS;
    Reload_AddResource(registry, &thing_type, "a", nullptr, &options, nullptr);
    cr_assert_eq(value_of(a), 0);
}

Test(edits, the_programs_own_save_causes_no_reload)
{
    ReloadResource thing = edited_thing();
    thing_write("a", 99, nullptr);
    assert_ok(Reload_MarkResourceSaved(thing));

    game_write("game.rpg", 1, 2);
    ReloadResource first = edited_document("game.rpg/a"), second = edited_document("game.rpg/b");
    ReloadNode root = root_of(first);
    assert_ok(Reload_SaveResource(first, nullptr, nullptr));
    assert_ok(Reload_SaveResource(second, nullptr, nullptr));
    assert_text(sweep(), "");
    cr_assert(Reload_IsNode(root) && !info_of(first).unsaved && !info_of(thing).unsaved);
    struct bytes expected = game_build(99, 99);
    cr_assert(test_file_holds("game.rpg", expected.data, expected.size));
    bytes_free(&expected);
}

Test(edits, a_save_does_not_overwrite_someone_elses_unless_forced)
{
    game_write("game.rpg", 1, 2);
    ReloadResource a = edited_document("game.rpg/a");
    game_write("game.rpg", 1000, 2);
    assert_text(sweep(), "failed game.rpg/a");
    assert_status(Reload_SaveResource(a, nullptr, nullptr), RELOAD_ERROR_FILE_CHANGED);
    assert_ok(Reload_SaveResource(a, &(ReloadSaveOptions){.force = true}, nullptr));
    assert_ok(Reload_ResourceStatus(a));
    assert_text(sweep(), "");
}

static void swap_in(ReloadResource resource, const char *sketch)
{
    ReloadDoc doc = sketch_load(sketch);
    assert_ok(Reload_SwapResourceContents(resource, Reload_DocumentType(), &doc));
    assert_ok(Reload_FreeDocument(doc));
}

Test(edits, a_document_that_is_swapped_in_counts_as_one_until_it_is_saved)
{
    thing_write("a", 1, nullptr);
    ReloadResource a = acquire_document("a");
    swap_in(a, "thing=99");
    assert_ok(Reload_Release(a));
    cr_assert_eq(value_of(a), 99);
    assert_ok(Reload_SaveResource(a, nullptr, nullptr));
    cr_assert(!info_of(a).unsaved && value_of(acquire("a")) == 99);
}

Test(edits, a_document_that_is_swapped_in_does_not_overwrite_someone_elses_save)
{
    thing_write("a", 1, nullptr);
    ReloadResource a = acquire_document("a");
    swap_in(a, "thing=99");
    thing_write("a", 2, nullptr);
    assert_text(sweep(), "failed a");
    assert_status(Reload_SaveResource(a, nullptr, nullptr), RELOAD_ERROR_FILE_CHANGED);
    assert_ok(Reload_SaveResource(a, &(ReloadSaveOptions){.force = true}, nullptr));
    cr_assert_eq(remove("a"), 0);
    assert_ok(Reload_SaveResource(a, nullptr, nullptr));
    cr_assert_eq(value_of(acquire("a")), 99);
}

static ReloadResource acquire_listed_hero()
{
    thing_write("a", 1, nullptr);
    test_write_text("manifest.kdl", "manifest { hero \"a\" }");
    assert_ok(Reload_UseManifest(registry, "manifest.kdl", nullptr));
    return acquire_document("hero");
}

Test(edits, a_save_goes_to_the_file_that_was_loaded_whatever_the_manifest_names_now)
{
    ReloadResource hero = acquire_listed_hero();
    test_write_text("b", "half a day's work");
    test_write_text("manifest.kdl", "manifest { hero \"b\" }");
    assert_contains(sweep(), "failed hero");
    assert_ok(Reload_SetInteger(root_of(hero), 99));
    assert_ok(Reload_SaveResource(hero, nullptr, nullptr));
    cr_assert(test_file_holds("b", "half a day's work", 17));
    assert_text(sketch_of_file("a"), "thing=99");
    thing_write("b", 2, nullptr);
    assert_text(sweep(), "reloaded hero");
    cr_assert_eq(value_of(hero), 2);
}

Test(edits, they_outlast_a_slip_in_the_manifest)
{
    ReloadResource hero = acquire_listed_hero();
    test_write_text("manifest.kdl", "manifest { hero \"slip\" }");
    assert_contains(sweep(), "failed hero");
    assert_ok(Reload_SetInteger(root_of(hero), 99));
    test_write_text("manifest.kdl", "manifest { hero \"a\" }");
    assert_contains(sweep(), "recovered hero");
    assert_ok(Reload_SaveResource(hero, nullptr, nullptr));
    assert_text(sketch_of_file("a"), "thing=99");
    cr_assert_not(test_file_exists("slip"));
}

Test(edits, a_resource_follows_the_manifest_once_they_are_saved_or_discarded)
{
    ReloadResource hero = acquire_listed_hero();
    thing_write("b", 2, nullptr);
    assert_ok(Reload_SetInteger(root_of(hero), 99));
    test_write_text("manifest.kdl", "manifest { hero \"b\" }");
    sweep();
    cr_assert_eq(value_of(hero), 99);
    assert_ok(Reload_RefreshResource(hero, RELOAD_DISCARD_EDITS, nullptr));
    cr_assert_eq(value_of(hero), 2);

    assert_ok(Reload_SetInteger(root_of(hero), 99));
    test_write_text("manifest.kdl", "manifest { hero \"a\" }");
    sweep();
    assert_ok(Reload_SaveResource(hero, nullptr, nullptr));
    assert_text(sweep(), "reloaded hero");
    assert_text(sketch_of_file("b"), "thing=99");
    cr_assert_eq(value_of(hero), 1);
}

Test(edits, saving_a_copy_does_not_count_as_saving_them)
{
    thing_write("a", 1, nullptr);
    ReloadResource a = edited_document("a");
    for (int round = 0; round < 2; round++)
        assert_ok(Reload_SaveDocument(Reload_ResourceDocument(a), "copy", nullptr, nullptr));
    cr_assert(info_of(a).unsaved);
    assert_ok(Reload_SaveDocument(Reload_ResourceDocument(a), "a", nullptr, nullptr));
    cr_assert_not(info_of(a).unsaved);
}

Test(edits, a_registry_with_unsaved_edits_refuses_an_exit)
{
    ReloadExit exit = Reload_CreateExit(nullptr, nullptr);
    ReloadRegistry gone = Reload_CreateRegistry(&(ReloadRegistryOptions){.exit = exit}, nullptr);
    assert_ok(Reload_FreeRegistry(gone, nullptr));
    fixture_restart((ReloadRegistryOptions){.exit = exit});
    ReloadResource a = edited_thing();
    assert_status(Reload_RequestExit(exit, &error), RELOAD_ERROR_UNSAVED);
    assert_text(error.message, "the registry refuses to exit: the thing \"a\" has unsaved edits");
    assert_ok(Reload_MarkResourceSaved(a));
    assert_ok(Reload_RequestExit(exit, nullptr));
    assert_ok(Reload_WaitForExit(exit, 0, nullptr));
    assert_ok(Reload_FreeExit(exit));
}
