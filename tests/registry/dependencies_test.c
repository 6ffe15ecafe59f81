#include "registry/fixture.h"

REGISTRY_SUITE(dependencies);

Test(dependencies, what_a_reload_acquires_is_held_for_as_long_as_its_block)
{
    thing_write("a", 1, "b");
    thing_write("b", 2, nullptr);
    thing_write("c", 3, nullptr);
    ReloadResource a = acquire("a"), b = thing_of(a)->needed;
    cr_assert_eq(value_of(b), 2);
    assert_status(Reload_Release(b), RELOAD_ERROR_RANGE);
    assert_status(Reload_RemoveResource(b, RELOAD_DISCARD_EDITS, nullptr), RELOAD_ERROR_BUSY);

    thing_write("a", 1, "c");
    assert_text(sweep(), "reloaded a");
    cr_assert_not(Reload_IsResource(b));
    assert_ok(Reload_Release(a));
    cr_assert_eq(things.alive, 0);
}

static void release_needed(struct thing *thing)
{
    if (Reload_IsResource(thing->needed))
        assert_ok(Reload_Release(thing->needed));
}

Test(dependencies, a_dtor_that_releases_them_itself_takes_nobody_elses_reference)
{
    thing_write("a", 1, "b");
    thing_write("b", 2, nullptr);
    things.on_dtor = release_needed;
    ReloadResource b = acquire("b");
    assert_ok(Reload_Release(acquire("a")));
    cr_assert(info_of(b).references == 1 && info_of(b).dependents == 0);
}

Test(dependencies, a_cycle_is_an_error_that_shows_its_way)
{
    thing_write("a", 1, "b");
    thing_write("b", 1, "a");
    assert_status(Reload_ResourceStatus(try_acquire(&thing_type, "a")), RELOAD_ERROR_CYCLE);
    assert_contains(error.message, "/b: a cycle: the thing \"a\" would depend on itself");
    cr_assert_eq(things.alive, 0);
}

Test(dependencies, a_cycle_that_an_edit_would_close_is_refused)
{
    thing_write("a", 1, "b");
    thing_write("b", 2, "c");
    thing_write("c", 3, nullptr);
    acquire("a");
    thing_write("c", 4, "a");
    assert_text(sweep(), "failed c");
    assert_status(error.status, RELOAD_ERROR_CYCLE);
    cr_assert_eq(value_of(acquire("c")), 3);
}

Test(dependencies, one_can_be_turned_round_whichever_file_is_looked_at_first)
{
    thing_write("a", 1, "b");
    thing_write("b", 2, nullptr);
    ReloadResource b = acquire("b"), a = acquire("a");
    thing_write("a", 3, nullptr);
    thing_write("b", 4, "a");
    sweep();
    cr_assert(value_of(a) == 3 && value_of(b) == 4 && Reload_ResourceStatus(b) == RELOAD_OK);
}

Test(dependencies, a_reload_that_lacked_a_name_is_tried_again_when_the_manifest_has_it)
{
    thing_write("a", 1, nullptr);
    thing_write("b", 2, nullptr);
    test_write_text("manifest.kdl", "manifest { level \"a\" }");
    assert_ok(Reload_UseManifest(registry, "manifest.kdl", nullptr));
    ReloadResource level = acquire("level");
    thing_write("a", 3, "sword");
    assert_text(sweep(), "failed level");
    test_write_text("manifest.kdl", "manifest { level \"a\"; sword \"b\" }");
    assert_contains(sweep(), "reloaded level");
    cr_assert_eq(value_of(thing_of(level)->needed), 2);
}

Test(dependencies, a_reload_that_failed_on_what_it_acquired_is_tried_again_when_that_changes)
{
    thing_write("a", 1, nullptr);
    thing_write("b", -2, nullptr);
    ReloadResource a = acquire_with(&follower_type, "a", (ReloadResourceOptions){});
    thing_write("a", 2, "b");
    assert_text(sweep(), "failed a");
    assert_text(sweep(), "");
    thing_write("b", 5, nullptr);
    assert_text(sweep(), "reloaded a");
    cr_assert_eq(value_of(a), 7);
}

static const char *link_name(int number)
{
    static char names[2][16];
    (void)snprintf(names[number % 2], sizeof names[0], "%d", number);
    return names[number % 2];
}

/* Mounts a game in which each lump but "0" needs the one before. */
static void mount_chain(int length, int first_value)
{
    struct bytes game = {};
    for (int i = 0; i < length; i++) {
        struct bytes link = thing_build(i ? 1 : first_value, i ? link_name(i - 1) : nullptr);
        build_lump(&game, link_name(i), link.data, link.size);
        bytes_free(&link);
    }
    test_write_file("chain.rpg", game.data, game.size);
    bytes_free(&game);
    assert_ok(Reload_Mount(registry, "chain.rpg", nullptr));
}

Test(dependencies, loads_within_loads_stop_at_a_limit)
{
    mount_chain(RELOAD_DEFAULT_MAX_NESTING + 1, 1);
    assert_status(
        Reload_ResourceStatus(try_acquire(&thing_type, link_name(RELOAD_DEFAULT_MAX_NESTING))),
        RELOAD_ERROR_LIMIT);
    assert_contains(error.message, "within 64 other loads");
    cr_assert_eq(things.alive, 0);
    acquire(link_name(RELOAD_DEFAULT_MAX_NESTING - 1));
}

Test(dependencies, a_very_long_chain_is_followed_marked_and_freed_without_recursion)
{
    enum { LENGTH = 50000 };
    mount_chain(LENGTH, 1);
    ReloadResource last = {{}};
    for (int i = 0; i < LENGTH; i++) {
        ReloadResource next = try_acquire(&follower_type, link_name(i));
        Reload_Release(last);
        last = next;
    }
    cr_assert_eq(value_of(last), LENGTH);

    size_t reloaded;
    mount_chain(LENGTH, 2);
    assert_ok(Reload_SweepRegistry(registry, &reloaded));
    cr_assert(reloaded == LENGTH && value_of(last) == LENGTH + 1);

    things.on_dtor = release_needed;
    assert_ok(Reload_Release(last));
    cr_assert_eq(things.alive, 0);
}

Test(dependencies, only_a_type_that_asks_follows_its_dependencies)
{
    thing_write("a", 10, "b");
    thing_write("b", 1, nullptr);
    ReloadResource plain = acquire("a"), follower = try_acquire(&follower_type, "a");
    thing_write("b", 2, nullptr);
    assert_text(sweep(), "reloaded b, reloaded b, reloaded a");
    cr_assert(Reload_ResourceVersion(plain) == 1 && value_of(follower) == 12);

    ReloadResource b = Reload_FindResource(registry, &follower_type, "b");
    ((struct thing *)Reload_EditResource(b, &follower_type))->value = 5;
    assert_ok(Reload_CommitResource(b));
    assert_text(sweep(), "reloaded a");
    cr_assert_eq(value_of(follower), 15);
}

Test(dependencies, a_reload_that_lacked_a_dependency_is_tried_again_when_that_is_mended)
{
    thing_write("a", 1, nullptr);
    ReloadResource a = acquire("a");
    thing_write("a", 2, "b");
    assert_text(sweep(), "failed a");
    test_write_text("b", "half written");
    assert_text(sweep(), "failed a");
    assert_text(sweep(), "");
    thing_write("b", 3, nullptr);
    assert_text(sweep(), "reloaded a");
    cr_assert_eq(value_of(thing_of(a)->needed), 3);
}
