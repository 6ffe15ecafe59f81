#include "registry/fixture.h"

REGISTRY_SUITE(sharing);

Test(sharing, acquire_loads_on_first_use_and_the_last_release_frees)
{
    thing_write("a", 1, nullptr);
    ReloadResource a = acquire("a");
    cr_assert(same_resource(acquire("a"), a));
    cr_assert(things.reloads == 1 && info_of(a).references == 2);
    assert_ok(Reload_Release(a));
    cr_assert(Reload_IsResource(a));
    assert_ok(Reload_Release(a));
    cr_assert_not(Reload_IsResource(a));
}

Test(sharing, one_release_too_many_is_an_error)
{
    thing_write("a", 1, nullptr);
    ReloadResource a = acquire("a");
    assert_ok(Reload_Release(a));
    assert_status(Reload_Release(a), RELOAD_ERROR_STALE_HANDLE);
    a = acquire_with(&thing_type, "a", (ReloadResourceOptions){.cached = true});
    assert_ok(Reload_Release(a));
    assert_status(Reload_Release(a), RELOAD_ERROR_RANGE);
}

Test(sharing, a_failed_first_load_leaves_nothing_behind)
{
    thing_write("a", 0, "b");
    thing_write("b", 2, nullptr);
    assert_status(Reload_ResourceStatus(try_acquire(&thing_type, "a")), RELOAD_ERROR_RANGE);
    assert_contains(error.message, "/a: out of range");
    cr_assert(things.alive == 0 && things.dtors == 2);
    cr_assert_eq(Reload_CountResources(registry, nullptr), 0);
    thing_write("a", 1, nullptr);
    assert_text(sweep(), "");
    cr_assert_eq(value_of(acquire("a")), 1);
}

Test(sharing, a_cached_resource_outlives_its_last_release_until_a_purge)
{
    thing_write("a", 1, "b");
    thing_write("b", 2, nullptr);
    thing_write("c", 3, nullptr);
    ReloadResourceOptions cached = {.cached = true};
    ReloadResource b = acquire_with(&thing_type, "b", cached);
    ReloadResource a = acquire_with(&thing_type, "a", cached);
    ReloadResource held = acquire_with(&thing_type, "c", cached), added = add("d", 4);
    assert_ok(Reload_Release(a));
    assert_ok(Reload_Release(b));
    cr_assert_eq(Reload_CountResources(registry, nullptr), 4);
    assert_ok(Reload_PurgeRegistry(registry, RELOAD_KEEP_EDITS));
    cr_assert(!Reload_IsResource(a) && !Reload_IsResource(b));
    cr_assert(Reload_IsResource(held) && Reload_IsResource(added));
}

Test(sharing, identity_is_type_and_name_together)
{
    thing_write("a", 1, nullptr);
    ReloadResource thing = acquire("a"), document = acquire_document("a");
    cr_assert_not(same_resource(thing, document));
    assert_ok(Reload_Release(thing));
    cr_assert_eq(value_of(document), 1);
}

Test(sharing, registries_share_nothing)
{
    add("a", 1);
    ReloadRegistry other = Reload_CreateRegistry(nullptr, nullptr);
    ReloadResource a = Reload_Acquire(other, &thing_type, "a", nullptr, &error);
    assert_status(Reload_ResourceStatus(a), RELOAD_ERROR_NO_FILE);
    assert_contains(error.message, "nothing is mounted");
    assert_ok(Reload_FreeRegistry(other, nullptr));
    assert_status(Reload_FreeRegistry(other, nullptr), RELOAD_ERROR_STALE_HANDLE);
}

Test(sharing, every_document_of_the_corpus_can_be_held_at_once)
{
    skip_without_data();
    assert_ok(Reload_Mount(registry, data_path("corpus"), nullptr));
    int descriptors = test_count_descriptors();
    struct corpus_document document;
    for (size_t i = 0; corpus_document(i, &document); i++) {
        ReloadStatistics statistics;
        ReloadDoc doc = Reload_ResourceDocument(acquire_document(document.name));
        assert_ok(Reload_DocumentStatistics(doc, &statistics));
        cr_assert_eq(statistics.nodes, document.nodes, "%s", document.name);
    }
    cr_assert_leq(test_count_descriptors(), descriptors + 1);
    assert_text(sweep(), "");
}
