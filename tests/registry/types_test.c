#include "registry/fixture.h"

REGISTRY_SUITE(types);

Test(types, a_block_starts_zeroed_and_goes_through_init_reload_and_dtor)
{
    thing_write("a", 7, nullptr);
    ReloadResource a = acquire("a");
    cr_assert(things.alive == 1 && things.reloads == 1 && things.dtors == 0);
    cr_assert_eq(thing_of(a)->value, 7);
    cr_assert_eq((uintptr_t)thing_of(a) % alignof(max_align_t), 0);
    assert_ok(Reload_Release(a));
    cr_assert(things.alive == 0 && things.dtors == 1);
}

Test(types, the_arguments_are_copied_and_kept_for_each_reload)
{
    int argument = 42;
    thing_write("a", 1, nullptr);
    ReloadResource a = acquire_with(
        &thing_type, "a",
        (ReloadResourceOptions){.arguments = &argument, .arguments_size = sizeof argument});
    argument = 0;
    thing_write("a", 2, nullptr);
    assert_text(sweep(), "reloaded a");
    cr_assert_eq(thing_of(a)->argument, 42);
}

static void check_source(struct thing *thing, const ReloadSource *source)
{
    thing->argument = 1;
    assert_text(source->name, "a");
    cr_assert(test_file_holds(source->path, source->bytes, source->size));
    cr_assert_eq(((const char *)source->bytes)[source->size], '\0');
}

Test(types, reload_is_given_the_name_the_path_and_the_bytes)
{
    things.on_reload = check_source;
    thing_write("a", 1, nullptr);
    cr_assert_eq(thing_of(acquire("a"))->argument, 1);
}

Test(types, a_handle_of_one_type_cannot_be_used_as_another)
{
    ReloadResource a = add("a", 1);
    cr_assert_not_null(Reload_GetResource(a, &thing_type));
    cr_assert_null(Reload_GetResource(a, &lasting_type));
    cr_assert_null(Reload_EditResource(a, &lasting_type));
    assert_status(Reload_SwapResourceContents(a, &lasting_type, &(struct thing){}),
                  RELOAD_ERROR_TYPE);
    assert_status(Reload_DocumentStatus(Reload_ResourceDocument(a), nullptr), RELOAD_ERROR_TYPE);
    assert_status(Reload_SaveResource(a, nullptr, nullptr), RELOAD_ERROR_TYPE);
}

Test(types, is_alive_and_get_tolerate_any_handle)
{
    ReloadResource freed = add("a", 1);
    assert_ok(Reload_RemoveResource(freed, RELOAD_KEEP_EDITS, nullptr));
    ReloadResource successor = add("a", 2);
    cr_assert_eq(successor.opaque.slot, freed.opaque.slot);

    ReloadDoc doc = sketch_load("a{b}");
    ReloadResource handles[] = {freed,
                                {{}},
                                try_acquire(&thing_type, "missing"),
                                {registry.opaque},
                                {doc.opaque},
                                {Reload_DocumentRoot(doc).opaque}};
    for (size_t i = 0; i < sizeof handles / sizeof handles[0]; i++) {
        cr_assert_not(Reload_IsResource(handles[i]));
        cr_assert_null(thing_of(handles[i]));
        cr_assert_null(Reload_GetResource(handles[i], nullptr));
        cr_assert_neq(Reload_Release(handles[i]), RELOAD_OK);
        assert_text(Reload_ResourceName(handles[i]), "");
    }
    cr_assert_not(Reload_IsNode((ReloadNode){successor.opaque}));
    cr_assert_not(Reload_IsRegistry((ReloadRegistry){successor.opaque}));
    Reload_FreeDocument(doc);
}

Test(types, null_arguments_are_errors)
{
    ReloadResourceOptions options = {.arguments_size = 4};
    ReloadResource results[] = {
        try_acquire(nullptr, "a"),
        try_acquire(&thing_type, nullptr),
        try_acquire(&thing_type, ""),
        Reload_Acquire(registry, &thing_type, "a", &options, nullptr),
        Reload_AddResource(registry, nullptr, "a", nullptr, nullptr, nullptr),
        Reload_FindResource(registry, &thing_type, nullptr)};
    for (size_t i = 0; i < sizeof results / sizeof results[0]; i++)
        assert_status(Reload_ResourceStatus(results[i]), RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_Mount(registry, nullptr, nullptr), RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_UseManifest(registry, nullptr, nullptr), RELOAD_ERROR_ARGUMENT);
    assert_status(Reload_VisitResources(registry, nullptr, nullptr, nullptr),
                  RELOAD_ERROR_ARGUMENT);
}

Test(types, a_type_without_functions_can_only_be_added)
{
    static const ReloadResourceType number = {.size = sizeof(int)};
    assert_status(Reload_ResourceStatus(try_acquire(&number, "a")), RELOAD_ERROR_NO_FILE);
    Reload_AddResource(registry, &number, "a", &(int){5}, nullptr, nullptr);
    cr_assert_eq(*(const int *)Reload_GetResource(try_acquire(&number, "a"), &number), 5);
}

Test(types, a_document_is_loaded_fully_so_that_a_rewrite_cannot_break_it)
{
    sketch_write("a", "a{b{c=#300000} d=1}");
    int descriptors = test_count_descriptors();
    ReloadResource a = acquire_document("a");
    cr_assert_eq(test_count_descriptors(), descriptors);
    test_write_text("a", "junk");
    assert_tree(root_of(a), "a{b{c=#300000} d=1}");
}

Test(types, a_lazy_document_reads_little_until_someone_needs_it_whole)
{
    sketch_write("a", "a{b{c=#300000} d=1}");
    ReloadResource a =
        acquire_with(Reload_DocumentType(), "a", (ReloadResourceOptions){.lazy = true});
    ReloadStatistics statistics;
    assert_ok(Reload_DocumentStatistics(Reload_ResourceDocument(a), &statistics));
    cr_assert(statistics.holds_file && statistics.nodes == 1);

    sketch_write("a", "a{b{c=#300000} d=1000}");
    assert_text(sweep(), "reloaded a");
    cr_assert_not(Reload_ChildrenLoaded(root_of(a)));

    cr_assert(same_resource(acquire_document("a"), a));
    test_write_text("a", "junk");
    assert_tree(root_of(a), "a{b{c=#300000} d=1000}");
}

static void misbehave()
{
    ReloadResource other = Reload_FindResource(registry, &thing_type, "other");
    ReloadStatus statuses[] = {Reload_ResourceStatus(Reload_AddResource(registry, &thing_type, "x",
                                                                        nullptr, nullptr, nullptr)),
                               Reload_RemoveResource(other, RELOAD_DISCARD_EDITS, nullptr),
                               Reload_RenameResource(other, "x"),
                               Reload_RefreshResource(other, RELOAD_DISCARD_EDITS, nullptr),
                               Reload_PurgeRegistry(registry, RELOAD_DISCARD_EDITS),
                               Reload_ClearRegistry(registry, RELOAD_DISCARD_EDITS, nullptr),
                               Reload_SweepRegistry(registry, nullptr),
                               Reload_FreeRegistry(registry, nullptr)};
    for (size_t i = 0; i < sizeof statuses / sizeof statuses[0]; i++)
        assert_status(statuses[i], RELOAD_ERROR_BUSY);
}

static void misbehave_in_reload(struct thing *thing, const ReloadSource *source)
{
    thing->argument++;
    misbehave();
    assert_status(Reload_ResourceStatus(Reload_FindResource(registry, &thing_type, source->name)),
                  RELOAD_NOT_FOUND);
}

static void misbehave_in_dtor(struct thing *thing)
{
    cr_assert_eq(thing->argument, 1);
    misbehave();
    assert_status(Reload_ResourceStatus(try_acquire(&thing_type, "other")), RELOAD_ERROR_BUSY);
}

Test(types, a_types_functions_cannot_pull_the_registry_from_under_themselves)
{
    add("other", 1);
    thing_write("a", 1, nullptr);
    things.on_reload = misbehave_in_reload;
    things.on_dtor = misbehave_in_dtor;
    assert_ok(Reload_Release(acquire("a")));
    cr_assert_eq(things.dtors, 1);
}

static void release_self(struct thing *, const ReloadSource *source)
{
    assert_ok(Reload_Release(Reload_FindResource(registry, &thing_type, source->name)));
}

Test(types, a_reload_survives_releasing_its_own_last_reference)
{
    thing_write("a", 1, nullptr);
    ReloadResource a = acquire("a");
    things.on_reload = release_self;
    thing_write("a", 2, nullptr);
    assert_text(sweep(), "reloaded a");
    cr_assert_eq(info_of(a).references, 0);
}
