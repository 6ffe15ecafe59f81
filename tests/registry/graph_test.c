#include "registry/fixture.h"

REGISTRY_SUITE(graph);

Test(graph, a_resource_built_in_memory_is_found_and_acquired_by_name)
{
    ReloadResource a = add("a", 1);
    cr_assert(same_resource(Reload_FindResource(registry, &thing_type, "a"), a));
    assert_ok(Reload_Release(acquire("a")));
    cr_assert(value_of(a) == 1 && things.reloads == 0);
    assert_status(Reload_ResourceStatus(Reload_FindResource(registry, &lasting_type, "a")),
                  RELOAD_NOT_FOUND);
}

Test(graph, without_contents_init_builds_it)
{
    ReloadResourceOptions options = {.arguments = &(int){9}, .arguments_size = sizeof(int)};
    ReloadResource a = Reload_AddResource(registry, &thing_type, "a", nullptr, &options, nullptr);
    cr_assert_eq(thing_of(a)->argument, 9);
}

Test(graph, adding_a_name_that_exists_keeps_the_handle_and_gives_a_fresh_uid)
{
    thing_write("a", 1, nullptr);
    ReloadResource a = acquire("a");
    uint64_t uid = info_of(a).uid;
    cr_assert(same_resource(add("a", 2), a));
    cr_assert(value_of(a) == 2 && things.dtors == 1 && Reload_ResourceVersion(a) == 2);
    cr_assert(info_of(a).uid != uid && info_of(a).references == 1);
    thing_write("a", 3, nullptr);
    assert_text(sweep(), "");
}

Test(graph, adding_a_document_under_its_own_name_again_does_not_free_it)
{
    ReloadDoc doc = sketch_load("a=1");
    Reload_AddResource(registry, Reload_DocumentType(), "a", &doc, nullptr, nullptr);
    ReloadResource a =
        Reload_AddResource(registry, Reload_DocumentType(), "a", &doc, nullptr, nullptr);
    assert_tree(root_of(a), "a=1");
    assert_ok(Reload_RemoveResource(a, RELOAD_KEEP_EDITS, nullptr));
    cr_assert_not(Reload_IsDocument(doc));
}

Test(graph, unnamed_resources_are_numbered)
{
    assert_text(Reload_ResourceName(add(nullptr, 1)), "asset");
    assert_text(Reload_ResourceName(add("", 1)), "asset (2)");
    for (int i = 3; i < 20000; i++)
        add(nullptr, 1);
    assert_text(Reload_ResourceName(add(nullptr, 1)), "asset (20000)");
}

static ReloadStatus list_name(void *names, ReloadResource resource)
{
    bytes_print(names, "%s;", Reload_ResourceName(resource));
    return value_of(resource) ? RELOAD_OK : RELOAD_ERROR_CANCELLED;
}

static void assert_listing(const ReloadResourceType *type, const char *expected, size_t count)
{
    struct bytes names = {};
    assert_ok(Reload_VisitResources(registry, type, list_name, &names));
    assert_text(names.data, expected);
    cr_assert_eq(Reload_CountResources(registry, type), count);
    bytes_free(&names);
}

Test(graph, visit_and_count_go_by_type_and_pass_over_private_resources)
{
    thing_write("document", 1, nullptr);
    add("b", 1);
    acquire_document("document");
    add("a", 1);
    Reload_AddResource(registry, &thing_type, "secret", nullptr,
                       &(ReloadResourceOptions){.unlisted = true}, nullptr);
    assert_listing(&thing_type, "b;a;", 2);
    assert_listing(nullptr, "b;document;a;", 3);
    cr_assert(Reload_IsResource(Reload_FindResource(registry, &thing_type, "secret")));
}

Test(graph, a_visitor_can_stop_the_visit)
{
    struct bytes names = {};
    add("a", 0);
    add("b", 1);
    assert_status(Reload_VisitResources(registry, nullptr, list_name, &names),
                  RELOAD_ERROR_CANCELLED);
    assert_text(names.data, "a;");
    bytes_free(&names);
}

static ReloadStatus clear_and_add(void *visits, ReloadResource)
{
    ++*(int *)visits;
    assert_status(Reload_FreeRegistry(registry, nullptr), RELOAD_ERROR_BUSY);
    assert_ok(Reload_ClearRegistry(registry, RELOAD_KEEP_EDITS, nullptr));
    add(nullptr, 1);
    return RELOAD_OK;
}

Test(graph, a_visitor_can_change_the_registry)
{
    int visits = 0;
    add("a", 1);
    add("b", 1);
    assert_ok(Reload_VisitResources(registry, nullptr, clear_and_add, &visits));
    cr_assert_eq(visits, 1);
}

Test(graph, remove_frees_a_resource_that_is_held)
{
    thing_write("a", 1, nullptr);
    ReloadResource a = acquire("a");
    assert_ok(Reload_RemoveResource(a, RELOAD_KEEP_EDITS, nullptr));
    cr_assert_eq(things.dtors, 1);
    assert_status(Reload_Release(a), RELOAD_ERROR_STALE_HANDLE);
}

Test(graph, rename_never_displaces_another)
{
    ReloadResource a = add("a", 1), b = add("b", 2), c = add("c", 3);
    assert_ok(Reload_RenameResource(b, "a"));
    assert_ok(Reload_RenameResource(c, "a"));
    assert_ok(Reload_RenameResource(b, "a"));
    assert_ok(Reload_RenameResource(a, Reload_ResourceName(a)));
    assert_listing(nullptr, "a;a (2);a (3);", 3);
    cr_assert(same_resource(Reload_FindResource(registry, &thing_type, "a (2)"), b));
    cr_assert_not(Reload_IsResource(Reload_FindResource(registry, &thing_type, "b")));
}

Test(graph, a_renamed_resource_keeps_its_source)
{
    thing_write("a", 1, nullptr);
    assert_ok(Reload_RenameResource(acquire("a"), "b"));
    thing_write("a", 2, nullptr);
    assert_text(sweep(), "reloaded b");
}

Test(graph, a_commit_raises_the_version_and_an_edit_alone_does_not)
{
    ReloadResource a = add("a", 1);
    edit(a, 2);
    cr_assert_eq(Reload_ResourceVersion(a), 1);
    assert_ok(Reload_CommitResource(a));
    cr_assert(Reload_ResourceVersion(a) == 2 && value_of(a) == 2 && info_of(a).unsaved);
}

Test(graph, swapping_contents_keeps_the_identity)
{
    ReloadResource a = add("a", 1);
    uint64_t uid = info_of(a).uid;
    struct thing other = {.value = 2};
    assert_ok(Reload_SwapResourceContents(a, &thing_type, &other));
    cr_assert(value_of(a) == 2 && other.value == 1 && things.dtors == 0);
    cr_assert(info_of(a).uid == uid && Reload_ResourceVersion(a) == 2);
    assert_text(Reload_ResourceName(a), "a");
}
