/* How a failed read shows, and what it stops. */
#include "support/suite.h"

SCRATCH_SUITE(failures);

/* The node "bad" has an unknown type. */
static ReloadNode open_damaged(int64_t *offset)
{
    SCOPED struct bytes stored =
        sketch_build("r{hero=2{ok} hero=3{stats{first bad=90}} last{x=7}}");
    char *type = memmem(stored.data, stored.size, "\1Z", 2);
    *type = 9;
    *offset = type - stored.data;
    test_write_file("doc.reld", stored.data, stored.size);
    return open_lazily("doc.reld");
}

Test(failures, a_failed_load_is_an_error_with_its_place_and_never_no_children)
{
    int64_t offset = 0;
    ReloadNode root = open_damaged(&offset);
    ReloadNode stats = descend(Reload_ChildByIndex(root, 1), "stats");
    for (int attempt = 0; attempt < 2; attempt++) {
        ReloadNode failed = Reload_NextSibling(descend(stats, "first/below"));
        assert_status(Reload_NodeStatus(failed), RELOAD_ERROR_CORRUPT);
        cr_assert(Reload_NumChildren(stats) == 2 && !Reload_ChildrenLoaded(stats));
    }
    assert_status(Reload_NodeStatus(Reload_FindDescendentByName(root, "x")), RELOAD_ERROR_CORRUPT);
    assert_status(Reload_NodeStatus(Reload_GetOrCreateChild(stats, "new")), RELOAD_ERROR_CORRUPT);
    assert_status(Reload_AddChild(stats, descend(root, "last")), RELOAD_ERROR_CORRUPT);
    assert_tree(root, "r{hero=2{ok} hero=3{stats{!41}} last{x=7}}");

    ReloadError error;
    SCOPED struct bytes place = {};
    bytes_print(&place, "doc.reld: byte %d, in /hero[3]/stats: ", (int)offset);
    assert_status(Reload_DocumentStatus(Reload_GetDocument(root), &error), RELOAD_ERROR_CORRUPT);
    assert_contains(error.message, place.data);
    cr_assert_eq(error.offset, offset);
}

Test(failures, the_place_of_damage_is_the_same_however_it_is_met)
{
    int64_t offset = 0;
    open_damaged(&offset);
    for (size_t way = 0; way < 2 * LOAD_MODES; way++) {
        ReloadError error = {};
        ReloadDoc doc = load_in_mode(&load_modes[way / 2], "doc.reld", nullptr, &error);
        if (Reload_IsDocument(doc) && way % 2) {
            Reload_Visit(Reload_DocumentRoot(doc), nullptr, nullptr);
            Reload_DocumentStatus(doc, &error);
        } else if (Reload_IsDocument(doc)) {
            Reload_SaveDocument(doc, "out", &(ReloadSaveOptions){.force = true}, &error);
        }
        assert_contains(error.message, "in /hero[3]/stats: ");
        cr_assert_eq(error.offset, offset);
    }
}

Test(failures, a_damaged_branch_stops_a_save_until_it_is_freed_and_the_failure_cleared)
{
    int64_t offset = 0;
    ReloadNode root = open_damaged(&offset);
    ReloadDoc doc = Reload_GetDocument(root);
    test_write_text("out", "old");
    assert_status(Reload_SaveDocument(doc, "out", nullptr, nullptr), RELOAD_ERROR_CORRUPT);
    assert_status(Reload_LoadAllAndClose(doc), RELOAD_ERROR_CORRUPT);
    assert_ok(Reload_FreeNode(Reload_ChildByIndex(root, 1)));
    assert_status(Reload_SaveDocument(doc, "out", nullptr, nullptr), RELOAD_ERROR_INCOMPLETE);
    cr_assert(test_file_holds("out", "old", 3));
    assert_ok(Reload_ClearDocumentStatus(doc));
    assert_ok(Reload_SaveDocument(doc, "out", nullptr, nullptr));
    assert_text(sketch_of_file("out"), "r{hero=2{ok} last{x=7}}");
}

Test(failures, a_default_that_stood_for_an_unread_value_is_not_saved_unless_forced)
{
    SCOPED struct bytes stored = sketch_build("r=#5000");
    struct test_input input = {.data = stored.data, .size = stored.size};
    ReloadReader reader = test_reader(&input);
    ReloadDoc doc =
        Reload_LoadDocumentFromReader(&reader, &(ReloadOptions){TINY_WINDOW_OPTIONS}, nullptr);
    ReloadNode root = Reload_DocumentRoot(doc);
    input.fault.at = input.fault.calls + 1;
    assert_ok(Reload_SetContent(root, Reload_String(Reload_GetString(root, nullptr))));

    void *bytes = nullptr;
    size_t size = 0;
    assert_status(Reload_SaveDocument(doc, "out", nullptr, nullptr), RELOAD_ERROR_INCOMPLETE);
    assert_status(Reload_SaveDocumentToMemory(doc, &bytes, &size, nullptr, nullptr),
                  RELOAD_ERROR_INCOMPLETE);
    assert_status(Reload_SaveLumps(".", &(ReloadLumpChange){.name = "out", .document = doc}, 1,
                                   nullptr, nullptr),
                  RELOAD_ERROR_INCOMPLETE);
    assert_text(test_list_folder("."), "");
    assert_ok(Reload_SaveDocument(doc, "out", &(ReloadSaveOptions){.force = true}, nullptr));
    assert_text(sketch_of_file("out"), "r=''");
    assert_ok(Reload_FreeDocument(doc));
}

static ReloadStatus meddle_and_fail(void *doc, const void *, size_t)
{
    assert_status(Reload_FreeChildren(Reload_DocumentRoot(*(ReloadDoc *)doc)), RELOAD_ERROR_BUSY);
    assert_status(Reload_FreeDocument(*(ReloadDoc *)doc), RELOAD_ERROR_BUSY);
    assert_tree(Reload_DocumentRoot(*(ReloadDoc *)doc), PARTY);
    return RELOAD_ERROR_RANGE;
}

Test(failures, a_write_callback_may_read_but_not_edit_and_its_error_ends_the_save)
{
    ReloadDoc doc = Reload_GetDocument(open_sketch(PARTY));
    assert_status(
        Reload_SaveDocumentToWriter(doc, &(ReloadWriter){meddle_and_fail, &doc}, nullptr, nullptr),
        RELOAD_ERROR_RANGE);
    assert_ok(Reload_DocumentStatus(doc, nullptr));
}
