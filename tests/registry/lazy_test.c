/* Lazy resources whose sources are too large to be read for a fingerprint. */
#include "registry/fixture.h"

REGISTRY_SUITE(lazy);

#define LARGE "map{tiles{row=#300000} width=1}"
#define OTHER_LARGE "map{tiles{row=#300000} width=2}"

static ReloadResource acquire_lazily(const char *name)
{
    return acquire_with(Reload_DocumentType(), name, (ReloadResourceOptions){.lazy = true});
}

static void replace_game(const char *first, const char *second)
{
    write_game("new.rpg", "FIRST", first, "SECOND", second, nullptr);
    cr_assert_eq(rename("new.rpg", "game.rpg"), 0);
}

Test(lazy, a_lump_is_reloaded_only_if_it_differs_in_the_archive_that_replaces_its_own)
{
    replace_game("a=1", LARGE);
    ReloadResource map = acquire_lazily("game.rpg/second");
    ReloadNode root = root_of(map);
    replace_game("a=100000", LARGE);
    assert_text(sweep(), "");
    replace_game("a=2", LARGE);
    assert_text(sweep(), "");
    assert_tree(root, LARGE);

    replace_game("a=2", OTHER_LARGE);
    assert_text(sweep(), "reloaded game.rpg/second");
    assert_tree(root_of(map), OTHER_LARGE);
}

Test(lazy, one_whose_archive_is_written_over_is_reloaded_unless_it_was_read_whole)
{
    replace_game("a{b=1}", LARGE);
    ReloadResource small = acquire_lazily("game.rpg/first"),
                   map = acquire_lazily("game.rpg/second");
    write_game("game.rpg", "NEW", "n", "FIRST", "a{b=1}", "SECOND", LARGE, nullptr);
    assert_text(sweep(), "reloaded game.rpg/second");
    assert_tree(root_of(small), "a{b=1}");
    assert_tree(root_of(map), LARGE);
}

Test(lazy, saving_one_lump_does_not_disturb_the_edits_of_another)
{
    replace_game(LARGE, LARGE);
    ReloadResource maps[] = {acquire_lazily("game.rpg/first"), acquire_lazily("game.rpg/second")};
    for (size_t i = 0; i < 2; i++)
        assert_ok(Reload_SetInteger(Reload_GetChildByName(root_of(maps[i]), "width"), 2));
    for (size_t i = 0; i < 2; i++) {
        assert_ok(Reload_SaveResource(maps[i], nullptr, nullptr));
        assert_text(sweep(), "");
    }
    assert_ok(Reload_RefreshResource(maps[0], RELOAD_KEEP_EDITS, nullptr));
    assert_tree(root_of(maps[0]), OTHER_LARGE);
}

Test(lazy, once_it_is_needed_whole_it_is_judged_by_its_bytes)
{
    sketch_write("map", LARGE);
    acquire_lazily("map");
    acquire_document("map");
    sketch_write("map", LARGE);
    assert_text(sweep(), "");
}

Test(lazy, needing_it_whole_does_not_hide_a_change)
{
    replace_game("a", LARGE);
    ReloadResource map = acquire_lazily("game.rpg/second");
    replace_game("a", OTHER_LARGE);
    acquire_document("game.rpg/second");
    assert_text(sweep(), "reloaded game.rpg/second");
    assert_tree(root_of(map), OTHER_LARGE);
}
