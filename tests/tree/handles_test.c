#include "support/calls.h"
#include "support/suite.h"

#include <reload/layout.h>

SCRATCH_SUITE(handles);

static ReloadArchive open_game()
{
    write_game("game.rpg", "A.RELD", "a", nullptr);
    return Reload_OpenArchive("game.rpg", nullptr, nullptr);
}

static void assert_no_node(ReloadHandle handle, ReloadStatus expected)
{
    ReloadNode node = {handle};
    ReloadDoc doc = sketch_load("r{other}");
    ReloadNode other = Reload_GetFirstChild(Reload_DocumentRoot(doc));
    for (size_t call = 0; call < NODE_CALLS; call++) {
        SCOPED struct bytes answer = {};
        ReloadStatus status = call_on_node(call, node, other, &answer);
        cr_assert_eq(status, expected, "call %zu gave %d, not %d", call, status, expected);
        cr_assert_eq(answer.size, 0, "call %zu answered %s", call, answer.data);
    }
    assert_status(Reload_AddChild(other, node), expected);
    assert_status(Reload_AddSiblingBefore(node, other), expected);
    assert_status(Reload_SwapSiblingNodes(other, node), expected);
    assert_status(Reload_NodeStatus(Reload_CloneNodeTree(node, doc)), expected);
    cr_assert(!Reload_SameNode(other, node) && !Reload_NodeHasAncestor(other, node));
    cr_assert(!Reload_ChildrenLoaded(node) && !Reload_HasUnsavedEdits(doc));
    assert_tree(Reload_DocumentRoot(doc), "r{other}");
    assert_ok(Reload_FreeDocument(doc));
}

static void assert_no_document(ReloadHandle handle, ReloadStatus expected)
{
    ReloadDoc doc = {handle};
    ReloadNode node = Reload_DocumentRoot(sketch_load("r"));
    ReloadError error = {};
    ReloadStatistics statistics;
    SCOPED struct bytes written = {};
    ReloadWriter writer = bytes_writer(&written);
    void *bytes = nullptr;
    size_t size = 0;
    cr_assert(!Reload_IsDocument(doc) && !Reload_HasUnsavedEdits(doc) && !Reload_GetName(doc, 0));
    cr_assert(Reload_NumNames(doc) == 0 && Reload_DocumentMemoryUsage(doc) == 0);
    assert_text(Reload_DocumentName(doc), "");
    assert_status(Reload_DocumentStatus(doc, &error), expected);
    assert_status(error.status, expected);
    assert_status(Reload_NodeStatus(Reload_DocumentRoot(doc)), expected);
    assert_status(Reload_NodeStatus(Reload_CreateNode(doc, "a")), expected);
    assert_status(Reload_NodeStatus(Reload_CloneNodeTree(node, doc)), expected);
    assert_status(Reload_SetRootNode(doc, node), expected);
    assert_status(Reload_AppendName(doc, "a"), expected);
    assert_status(Reload_MarkSaved(doc), expected);
    assert_status(Reload_LoadAllAndClose(doc), expected);
    assert_status(Reload_ClearDocumentStatus(doc), expected);
    assert_status(Reload_DocumentStatistics(doc, &statistics), expected);
    assert_status(Reload_SaveDocument(doc, "out", nullptr, nullptr), expected);
    assert_status(Reload_SaveDocumentToMemory(doc, &bytes, &size, nullptr, nullptr), expected);
    assert_status(Reload_SaveDocumentToWriter(doc, &writer, nullptr, nullptr), expected);
    assert_status(Reload_SaveLumps(".", &(ReloadLumpChange){.name = "out", .document = doc}, 1,
                                   nullptr, nullptr),
                  expected);
    assert_status(Reload_FreeDocument(doc), expected);
    cr_assert(!test_file_exists("out") && !bytes && written.size == 0);
}

static void assert_no_archive(ReloadHandle handle, ReloadStatus expected)
{
    ReloadArchive archive = {handle};
    SCOPED struct bytes written = {};
    ReloadWriter writer = bytes_writer(&written);
    ReloadLump lump;
    size_t index = 0;
    bool is_document = false;
    cr_assert(!Reload_IsArchive(archive) && Reload_NumLumps(archive) == 0);
    assert_status(Reload_ArchiveStatus(archive, nullptr), expected);
    assert_status(Reload_GetLump(archive, 0, &lump), expected);
    assert_status(Reload_FindLump(archive, "a.reld", &index), expected);
    assert_status(Reload_ReadLump(archive, 0, 0, &index, 1, nullptr), expected);
    assert_status(Reload_CopyLump(archive, 0, &writer, nullptr), expected);
    assert_status(Reload_IsDocumentLump(archive, 0, &is_document, nullptr), expected);
    assert_status(Reload_DocumentStatus(Reload_LoadLump(archive, 0, nullptr, nullptr), nullptr),
                  expected);
    assert_status(Reload_CloseArchive(archive), expected);
}

Test(handles, are_sixteen_bytes_and_never_valid_when_zero)
{
    cr_assert(sizeof(ReloadNode) == 16 && sizeof(ReloadDoc) == 16 && sizeof(ReloadArchive) == 16);
    assert_no_node((ReloadHandle){}, RELOAD_ERROR_INVALID_HANDLE);
    assert_no_document((ReloadHandle){}, RELOAD_ERROR_INVALID_HANDLE);
    assert_no_archive((ReloadHandle){}, RELOAD_ERROR_INVALID_HANDLE);
}

Test(handles, of_another_kind_are_refused_and_harm_nothing)
{
    ReloadArchive archive = open_game();
    ReloadDoc doc = sketch_load("r{a}");
    ReloadDoc empty = Reload_CreateDocument(nullptr, nullptr);
    ReloadNode root = Reload_DocumentRoot(doc);
    assert_no_node(doc.opaque, RELOAD_ERROR_INVALID_HANDLE);
    assert_no_node(empty.opaque, RELOAD_ERROR_INVALID_HANDLE);
    assert_no_node(archive.opaque, RELOAD_ERROR_INVALID_HANDLE);
    assert_no_document(root.opaque, RELOAD_ERROR_INVALID_HANDLE);
    assert_no_document(archive.opaque, RELOAD_ERROR_INVALID_HANDLE);
    assert_no_archive(root.opaque, RELOAD_ERROR_INVALID_HANDLE);
    assert_no_archive(doc.opaque, RELOAD_ERROR_INVALID_HANDLE);
    assert_tree(root, "r{a}");
    cr_assert_eq(Reload_NumLumps(archive), 1);
}

Test(handles, pass_on_the_failure_that_made_them)
{
    ReloadDoc doc = Reload_LoadDocument("absent", nullptr, nullptr);
    assert_no_document(doc.opaque, RELOAD_ERROR_NO_FILE);
    assert_no_node(Reload_DocumentRoot(doc).opaque, RELOAD_ERROR_NO_FILE);
    assert_no_archive(Reload_OpenArchive("absent", nullptr, nullptr).opaque, RELOAD_ERROR_NO_FILE);
    assert_no_node(descend(open_sketch("r{a}"), "absent").opaque, RELOAD_NOT_FOUND);
}

Test(handles, go_stale_with_their_document_and_stay_so_when_its_slot_is_reused)
{
    ReloadNode root = open_sketch("r{a b}");
    ReloadDoc doc = Reload_GetDocument(root);
    ReloadNode loaded = descend(root, "a");
    ReloadNode created = Reload_CreateNode(doc, "loose");
    for (int i = 0; i < 100; i++) {
        assert_ok(Reload_FreeNode(created));
        created = Reload_CreateNode(doc, "loose");
    }
    assert_ok(Reload_FreeDocument(doc));
    for (int round = 0; round < 3; round++) {
        assert_no_node(root.opaque, RELOAD_ERROR_STALE_HANDLE);
        assert_no_node(loaded.opaque, RELOAD_ERROR_STALE_HANDLE);
        assert_no_node(created.opaque, RELOAD_ERROR_STALE_HANDLE);
        assert_no_document(doc.opaque, RELOAD_ERROR_STALE_HANDLE);
        if (round == 0)
            cr_assert(Reload_IsArchive(open_game()));
        else
            assert_tree(open_sketch("r{a b c}"), "r{a b c}");
    }
}

Test(handles, to_a_closed_archive_stay_stale)
{
    ReloadArchive archive = open_game();
    assert_ok(Reload_CloseArchive(archive));
    assert_no_archive(archive.opaque, RELOAD_ERROR_STALE_HANDLE);
    cr_assert(Reload_IsArchive(open_game()));
    assert_no_archive(archive.opaque, RELOAD_ERROR_STALE_HANDLE);
}

Test(handles, into_a_freed_branch_never_name_the_nodes_that_take_its_place)
{
    ReloadNode root = open_sketch("r{before a{b{c}} after{x y z}}");
    const ReloadNode freed[] = {descend(root, "a"), descend(root, "a/b"), descend(root, "a/b/c")};
    assert_ok(Reload_FreeNode(freed[0]));
    for (int round = 0; round < 4; round++) {
        for (size_t i = 0; i < 3; i++)
            assert_no_node(freed[i].opaque, RELOAD_ERROR_STALE_HANDLE);
        assert_ok(Reload_LoadBranch(root));
        assert_ok(Reload_NodeStatus(Reload_AppendChildNode(root, "n", Reload_Null())));
    }
    assert_tree(root, "r{before after{x y z} n n n n}");
}

Test(handles, stay_stale_through_more_reuses_than_sixteen_bits_can_count)
{
    ReloadDoc doc = Reload_CreateDocument(nullptr, nullptr);
    ReloadNode first = Reload_CreateNode(doc, "first");
    ReloadNode latest = first;
    for (int round = 0; round < 140000; round++) {
        ReloadNode previous = latest;
        REQUIRE(Reload_FreeNode(latest) == RELOAD_OK);
        latest = Reload_CreateNode(doc, "next");
        REQUIRE(!Reload_IsNode(first) && !Reload_IsNode(previous));
    }
    assert_tree(latest, "next");
}

Test(handles, of_two_documents_are_never_the_same_or_related)
{
    ReloadNode one = Reload_DocumentRoot(sketch_load("r{a}"));
    ReloadNode two = Reload_DocumentRoot(sketch_load("r{a}"));
    cr_assert(!Reload_SameNode(one, two) && !Reload_NodeHasAncestor(descend(one, "a"), two));
}

Test(handles, go_stale_at_a_shutdown_which_counts_them_and_leaves_the_library_usable)
{
    int descriptors = test_count_descriptors();
    ReloadArchive archive = open_game();
    ReloadNode root = open_sketch(PARTY);
    for (int i = 0; i < 200; i++)
        Reload_CreateDocument(nullptr, nullptr);
    cr_assert_eq(Reload_Shutdown(), 202);
    cr_assert_eq(Reload_Shutdown(), 0);
    cr_assert_eq(test_count_descriptors(), descriptors);

    assert_tree(open_sketch(PARTY), PARTY);
    assert_no_node(root.opaque, RELOAD_ERROR_STALE_HANDLE);
    assert_no_archive(archive.opaque, RELOAD_ERROR_STALE_HANDLE);
}

Test(handles, any_call_may_be_the_first_on_a_lazy_node)
{
    for (size_t call = 0; call < NODE_CALLS; call++) {
        struct bytes outcomes[2] = {{}, {}};
        for (int loaded = 0; loaded < 2; loaded++) {
            ReloadNode root = open_sketch(CALLS_SKETCH);
            ReloadDoc doc = Reload_GetDocument(root);
            if (loaded)
                assert_ok(Reload_LoadAllAndClose(doc));
            assert_ok(
                call_on_node(call, descend(root, "a"), descend(root, "other"), &outcomes[loaded]));
            cr_assert_eq(Reload_HasUnsavedEdits(doc), call >= READING_CALLS, "call %zu", call);
            SCOPED struct bytes saved = saved_bytes(doc, nullptr);
            bytes_append(&outcomes[loaded], saved.data, saved.size);
            sketch_append(&outcomes[loaded], root);
        }
        cr_assert(bytes_equal(outcomes[0], outcomes[1].data, outcomes[1].size), "call %zu", call);
        bytes_free(&outcomes[0]);
        bytes_free(&outcomes[1]);
    }
}

/* Four billion reuses would take minutes, so this winds the node's tag forward. */
Test(handles, a_node_that_runs_out_of_tags_is_not_reused_and_retires_its_slot)
{
    ReloadNode root = open_sketch("r");
    ReloadNode first = Reload_AppendChildNode(root, "worn", Reload_Null());
    first.opaque.slot->links[reload_handle_index(first.opaque)].tag = UINT32_MAX - 2;
    ReloadNode freed[4];
    for (size_t i = 0; i < 4; i++) {
        freed[i] = Reload_GetFirstChild(root);
        assert_ok(Reload_FreeNode(freed[i]));
        assert_tree(Reload_AppendChildNode(root, "next", Reload_Null()), "next");
        cr_assert(!Reload_IsNode(first) && !Reload_IsNode(freed[0]) && !Reload_IsNode(freed[i]));
    }
    assert_ok(Reload_FreeDocument(Reload_GetDocument(root)));
    assert_tree(open_sketch("r{a b c}"), "r{a b c}");
    for (size_t i = 0; i < 4; i++)
        assert_no_node(freed[i].opaque, RELOAD_ERROR_STALE_HANDLE);
}
