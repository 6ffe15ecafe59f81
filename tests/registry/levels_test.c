#include "registry/fixture.h"

#include <sys/stat.h>

REGISTRY_SUITE(levels);

static ReloadResource find(ReloadRegistry where, const char *name)
{
    return Reload_FindResource(where, &thing_type, name);
}

static ReloadResource stage(ReloadRegistry staging, const char *name)
{
    return Reload_Acquire(staging, &thing_type, name, nullptr, nullptr);
}

Test(levels, a_clear_raises_the_epoch_and_old_handles_never_resolve_again)
{
    thing_write("a", 1, nullptr);
    ReloadResource old = acquire("a");
    assert_ok(Reload_ClearRegistry(registry, RELOAD_KEEP_EDITS, nullptr));
    cr_assert_eq(Reload_RegistryEpoch(registry), 2);
    cr_assert_eq(value_of(acquire("a")), 1);
    cr_assert_null(thing_of(old));
}

Test(levels, persistent_types_stay_through_a_clear_with_what_they_depend_on)
{
    thing_write("font", 1, "glyphs");
    thing_write("glyphs", 2, nullptr);
    ReloadResource font = try_acquire(&lasting_type, "font"), level = add("level", 3);
    assert_ok(Reload_ClearRegistry(registry, RELOAD_KEEP_EDITS, nullptr));
    cr_assert(value_of(font) == 1 && value_of(find(registry, "glyphs")) == 2);
    cr_assert_not(Reload_IsResource(level));
}

Test(levels, a_swap_exchanges_levels_and_handles_follow_their_resources)
{
    thing_write("map", 1, nullptr);
    ReloadResource old = acquire("map"), font = try_acquire(&lasting_type, "map");
    cr_assert_eq(mkdir("next", 0777), 0);
    thing_write("next/map", 2, nullptr);
    ReloadRegistry staging = Reload_CreateStagingRegistry(registry, nullptr);
    assert_ok(Reload_Mount(staging, "next", nullptr));
    ReloadResource next = stage(staging, "map");
    cr_assert(same_resource(Reload_FindResource(staging, &lasting_type, "map"), font));
    cr_assert(same_resource(find(registry, "map"), old));

    assert_ok(Reload_SwapRegistries(registry, staging));
    cr_assert(Reload_RegistryEpoch(registry) == 2 && Reload_RegistryEpoch(staging) == 2);
    cr_assert(same_resource(find(registry, "map"), next) && value_of(old) == 1);
    assert_ok(Reload_FreeRegistry(staging, nullptr));
    assert_text(events(), "held map");
    cr_assert(!Reload_IsResource(old) && Reload_IsResource(font));

    thing_write("next/map", 3, nullptr);
    assert_text(sweep(), "reloaded map");
    cr_assert_eq(value_of(next), 3);
}

Test(levels, a_level_that_fails_to_load_leaves_the_running_one_alone)
{
    thing_write("a", 1, nullptr);
    ReloadResource a = acquire("a");
    ReloadRegistry staging = Reload_CreateStagingRegistry(registry, nullptr);
    cr_assert(Reload_IsResource(stage(staging, "a")) && !Reload_IsResource(stage(staging, "b")));
    assert_ok(Reload_FreeRegistry(staging, nullptr));
    cr_assert(info_of(a).references == 1 && things.alive == 1);
    cr_assert_eq(Reload_RegistryEpoch(registry), 1);
}

Test(levels, what_stays_for_a_persistent_resource_yields_its_name_to_the_new_level)
{
    thing_write("font", 1, "glyphs");
    thing_write("glyphs", 2, nullptr);
    try_acquire(&lasting_type, "font");
    ReloadResource stays = find(registry, "glyphs");
    ReloadRegistry staging = Reload_CreateStagingRegistry(registry, nullptr);
    ReloadResource comes = stage(staging, "glyphs");
    assert_ok(Reload_SwapRegistries(registry, staging));
    assert_ok(Reload_FreeRegistry(staging, nullptr));
    cr_assert(same_resource(find(registry, "glyphs"), comes) && Reload_IsResource(stays));
}

static void need_font(struct thing *thing, const ReloadSource *source)
{
    things.on_reload = nullptr;
    thing->needed = Reload_Acquire(source->registry, &lasting_type, "font", nullptr, nullptr);
}

Test(levels, a_staged_resource_keeps_its_persistent_dependency_after_the_swap)
{
    thing_write("font", 1, nullptr);
    thing_write("map", 2, nullptr);
    ReloadRegistry staging = Reload_CreateStagingRegistry(registry, nullptr);
    things.on_reload = need_font;
    ReloadResource map = stage(staging, "map");
    assert_ok(Reload_SwapRegistries(registry, staging));
    assert_ok(Reload_FreeRegistry(staging, nullptr));
    cr_assert_eq(value_of(thing_of(map)->needed), 1);
}

Test(levels, only_a_registry_and_its_own_staging_can_be_swapped)
{
    ReloadRegistry other = Reload_CreateRegistry(nullptr, nullptr);
    ReloadRegistry staging = Reload_CreateStagingRegistry(other, nullptr);
    assert_status(Reload_SwapRegistries(registry, staging), RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_SwapRegistries(other, other), RELOAD_ERROR_ARGUMENT);
    cr_assert_not(Reload_IsRegistry(Reload_CreateStagingRegistry(staging, nullptr)));
    assert_ok(Reload_FreeRegistry(other, nullptr));
    cr_assert_not(Reload_IsRegistry(staging));
}

static struct bytes order;

static void log_dtor(struct thing *thing)
{
    bytes_print(&order, "%d", (int)thing->value);
}

Test(levels, freeing_runs_every_dtor_dependents_first_and_reports_what_was_held)
{
    /* The oldest comes to depend on the newest, so the order of loading is no guide. */
    thing_write("a", 9, nullptr);
    thing_write("b", 2, "c");
    thing_write("c", 3, nullptr);
    acquire("a");
    thing_write("a", 1, "b");
    assert_text(sweep(), "reloaded a");
    acquire("c");
    edit(add("d", 0), 4);
    add("e", 5);

    size_t held;
    things.on_dtor = log_dtor;
    assert_ok(Reload_FreeRegistry(registry, &held));
    assert_text(order.data, "54123");
    assert_text(events(), "held a, held c, held d");
    cr_assert_eq(held, 3);
    bytes_free(&order);
}

Test(levels, shutdown_frees_a_registry_and_all_that_it_holds)
{
    game_write("game.rpg", 1, 2);
    ReloadResource document = acquire_document("game.rpg/a");
    acquire("game.rpg/b");
    cr_assert_eq(Reload_Shutdown(), 1);
    cr_assert(!Reload_IsResource(document) && things.alive == 0);
}
