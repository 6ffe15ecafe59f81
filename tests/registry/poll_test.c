#include "registry/fixture.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

REGISTRY_SUITE(poll);

static size_t poll_once()
{
    size_t reloaded;
    assert_ok(Reload_PollRegistry(registry, &reloaded));
    return reloaded;
}

static void compare_with_previous(const ReloadEvent *event)
{
    cr_assert_eq(((const struct thing *)event->previous)->value, 1);
    cr_assert_eq(value_of(event->resource), 1000);
    cr_assert_eq(things.dtors, 0);
}

Test(poll, a_poll_keeps_the_handle_raises_the_version_and_calls_the_listener)
{
    thing_write("a", 1, nullptr);
    ReloadResource a = acquire("a");
    uint64_t uid = info_of(a).uid;
    cr_assert_eq(poll_once(), 0);
    on_event = compare_with_previous;
    thing_write("a", 1000, nullptr);
    cr_assert_eq(poll_once(), 1);
    assert_text(events(), "reloaded a");
    cr_assert(Reload_ResourceVersion(a) == 2 && info_of(a).uid == uid && things.dtors == 1);
    cr_assert_eq(poll_once(), 0);
}

static void write_ten(int value)
{
    for (char name[] = "0"; *name <= '9'; ++*name) {
        thing_write(name, value, nullptr);
        acquire(name);
    }
}

Test(poll, a_poll_looks_at_a_bounded_number_of_files_in_rotation_and_a_sweep_at_all)
{
    fixture_restart((ReloadRegistryOptions){.files_per_poll = 4});
    write_ten(1);
    write_ten(2);
    cr_assert_eq(poll_once(), 4);
    cr_assert_eq(poll_once(), 4);
    cr_assert_eq(poll_once(), 2);
    write_ten(3);
    size_t reloaded;
    assert_ok(Reload_SweepRegistry(registry, &reloaded));
    cr_assert_eq(reloaded, 10);
}

Test(poll, node_handles_into_the_replaced_document_go_stale)
{
    thing_write("a", 1, nullptr);
    ReloadResource a = acquire_document("a");
    ReloadNode old = root_of(a);
    thing_write("a", 2, nullptr);
    assert_text(sweep(), "reloaded a");
    assert_status(Reload_NodeStatus(old), RELOAD_ERROR_STALE_HANDLE);
    assert_tree(root_of(a), "thing=2");
}

Test(poll, it_sees_a_rename_over_the_file_with_the_same_size_and_time)
{
    thing_write("a", 1, nullptr);
    thing_write("a.tmp", 2, nullptr);
    set_age("a", 100);
    set_age("a.tmp", 100);
    acquire("a");
    cr_assert_eq(rename("a.tmp", "a"), 0);
    cr_assert_eq(poll_once(), 1);
}

/* `file` holds the document `name`, and `next` takes its place under the name `renamed`. */
static void delete_then_rename(const char *name, const char *file, const char *renamed)
{
    ReloadResource resource = acquire_document(name);
    cr_assert_eq(unlink(file), 0);
    assert_contains(sweep(), "failed");
    assert_text(sweep(), "");
    cr_assert_eq(value_of(resource), 1);
    cr_assert_eq(rename("next", renamed), 0);
    cr_assert(poll_once() == 1 && value_of(resource) == 2);
}

Test(poll, it_sees_the_engines_delete_then_rename_also_with_polls_in_between)
{
    thing_write("a", 1, nullptr);
    thing_write("next", 2, nullptr);
    delete_then_rename("a", "a", "a");

    game_write("game.rpg", 1, 1);
    game_write("next", 2, 1);
    delete_then_rename("game.rpg/a", "game.rpg", "game.rpg");

    cr_assert_eq(mkdir("game.rpgdir", 0777), 0);
    thing_write("game.rpgdir/lump", 1, nullptr);
    thing_write("next", 2, nullptr);
    delete_then_rename("game.rpgdir/Lump", "game.rpgdir/lump", "game.rpgdir/LUMP");
}

Test(poll, it_sees_a_rewrite_of_the_same_size_whose_time_is_put_back)
{
    thing_write("a", 1, nullptr);
    set_age("a", 100);
    acquire("a");
    thing_write("a", 2, nullptr);
    set_age("a", 100);
    cr_assert_eq(poll_once(), 1);
}

/*
 * Acquires a document on what looks like a file system with coarse ticks, and changes the root's
 * value as a second write within the tick would: a page that is dirty already moves no time.
 */
static ReloadResource acquire_then_change_unseen(const char *sketch)
{
    enum { ROOT_VALUE = 19 };
    sketch_write("a", sketch);
    int file = open("a", O_RDWR);
    char *bytes = mmap(nullptr, ROOT_VALUE + 1, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    cr_assert(bytes != MAP_FAILED && close(file) == 0);
    bytes[ROOT_VALUE] = 1;
    set_age("a", 0);
    ReloadResource a = acquire_document("a");
    bytes[ROOT_VALUE] = 2;
    munmap(bytes, ROOT_VALUE + 1);
    return a;
}

Test(poll, it_sees_a_rewrite_within_one_tick_of_the_file_systems_clock)
{
    ReloadResource a = acquire_then_change_unseen("a=1");
    cr_assert(poll_once() == 1 && value_of(a) == 2);
}

Test(poll, in_a_large_file_it_sees_that_once_the_tick_has_passed)
{
    ReloadResource a = acquire_then_change_unseen("a=1{b=#100000}");
    for (int i = 0; i < 1000 && !poll_once(); i++)
        usleep(20000);
    cr_assert_eq(value_of(a), 2);
}

Test(poll, a_file_that_is_saved_again_unchanged_is_not_reloaded)
{
    thing_write("a", 1, nullptr);
    set_age("a", 100);
    acquire("a");
    thing_write("a", 1, nullptr);
    assert_text(sweep(), "");
}

Test(poll, in_a_rewritten_archive_only_changed_lumps_are_reloaded)
{
    game_write("game.rpg", 1, 2);
    assert_ok(Reload_Mount(registry, "game.rpg", nullptr));
    ReloadResource a = acquire_document("a"), b = acquire_document("b");
    ReloadNode kept = root_of(b);
    game_write("game.rpg", 100000, 2); /* which moves the second lump */
    assert_text(sweep(), "reloaded a");
    cr_assert(value_of(a) == 100000 && Reload_IsNode(kept) && Reload_ResourceVersion(b) == 1);
}

Test(poll, a_load_between_polls_does_not_hide_a_change_from_the_other_lumps)
{
    game_write("game.rpg", 1, 2);
    set_age("game.rpg", 200);
    acquire("game.rpg/a");
    game_write("game.rpg", 3, 4);
    set_age("game.rpg", 100);
    cr_assert_eq(value_of(acquire("game.rpg/b")), 4);
    assert_text(sweep(), "reloaded game.rpg/a");
}

Test(poll, a_half_written_file_keeps_the_last_good_contents_and_reports_once)
{
    sketch_write("a", "a{b{c=1}}");
    ReloadResource a = acquire_document("a");
    struct bytes next = sketch_build("a{b{c=2}}");
    for (size_t size = 0; size < next.size; size++) {
        test_write_file("a", next.data, size);
        assert_text(sweep(), "failed a");
        assert_text(sweep(), "");
        assert_tree(root_of(a), "a{b{c=1}}");
        assert_status(Reload_ResourceStatus(a), error.status);
    }
    test_write_file("a", next.data, next.size);
    assert_text(sweep(), "reloaded a");
    assert_ok(Reload_ResourceStatus(a));
    cr_assert_eq(Reload_ResourceVersion(a), 2);
    bytes_free(&next);
}

Test(poll, a_half_written_archive_reloads_no_lump_that_comes_back_the_same)
{
    struct bytes game = game_build(1, 2);
    test_write_file("game.rpg", game.data, game.size);
    assert_ok(Reload_Mount(registry, "game.rpg", nullptr));
    acquire("a");
    acquire("b");
    test_write_file("game.rpg", game.data, game.size - 1);
    assert_text(sweep(), "failed b");
    assert_status(error.status, RELOAD_ERROR_CORRUPT);
    test_write_file("game.rpg", game.data, game.size);
    assert_text(sweep(), "recovered b");
    cr_assert_eq(things.reloads, 2);
    bytes_free(&game);
}

Test(poll, a_reload_fills_a_fresh_block_and_a_failed_one_is_thrown_away)
{
    thing_write("a", 1, nullptr);
    ReloadResource a = acquire("a");
    const struct thing *block = thing_of(a);
    thing_write("a", 0, nullptr);
    assert_text(sweep(), "failed a");
    assert_text(sweep(), "");
    cr_assert(thing_of(a) == block && block->value == 1);
    cr_assert(things.reloads == 2 && things.dtors == 1);
}

Test(poll, a_reload_that_ran_out_of_memory_is_tried_again_unprompted)
{
    static struct test_heap heap;
    fixture_restart((ReloadRegistryOptions){.document.allocator = test_allocator(&heap)});
    thing_write("a", 1, nullptr);
    acquire("a");
    thing_write("a", 2, nullptr);
    set_age("a", 100);
    heap.fault = (struct fault){.at = 1, .sticky = true};
    assert_text(sweep(), "failed a");
    assert_text(sweep(), "");
    heap.fault = (struct fault){};
    assert_text(sweep(), "reloaded a");
}

static void remove_both(const ReloadEvent *event)
{
    assert_status(Reload_PollRegistry(registry, nullptr), RELOAD_ERROR_BUSY);
    assert_status(Reload_ClearRegistry(registry, RELOAD_KEEP_EDITS, nullptr), RELOAD_ERROR_BUSY);
    assert_status(Reload_FreeRegistry(registry, nullptr), RELOAD_ERROR_BUSY);
    assert_ok(Reload_Release(event->resource));
    assert_ok(Reload_Release(Reload_FindResource(registry, &thing_type, "game.rpg/b")));
    acquire("other");
}

Test(poll, the_listener_can_free_and_load_resources)
{
    game_write("game.rpg", 1, 2);
    thing_write("other", 1, nullptr);
    acquire("game.rpg/a");
    acquire("game.rpg/b");
    on_event = remove_both;
    game_write("game.rpg", 3, 4);
    assert_text(sweep(), "reloaded game.rpg/a");
    cr_assert_eq(things.alive, 1);
}
