#include "helpers.h"

static struct bytes answer;

static void start_answer()
{
    answer.size = 0;
    bytes_append(&answer, "", 0);
}

ReloadNode tree(const char *sketch)
{
    return Reload_DocumentRoot(sketch_load(sketch));
}

ReloadNode tree_with(struct bytes document, ReloadOptions options)
{
    ReloadError error;
    ReloadDoc doc = Reload_LoadDocumentFromMemory(document.data, document.size, &options, &error);
    cr_assert(Reload_IsDocument(doc), "%s", error.message);
    bytes_free(&document);
    return Reload_DocumentRoot(doc);
}

void free_documents()
{
    Reload_Shutdown();
    bytes_free(&answer);
}

static bool sketch_match(void *, ReloadNode match)
{
    bytes_print(&answer, "%s", answer.size ? " " : "");
    sketch_append(&answer, match);
    return true;
}

const char *matches(ReloadNode node, const char *path)
{
    ReloadError error;
    start_answer();
    ReloadStatus status = Reload_Select(node, path, sketch_match, nullptr, &error);
    cr_assert(status <= RELOAD_NOT_FOUND, "%s: %s", path, error.message);
    assert_status(status, answer.size ? RELOAD_OK : RELOAD_NOT_FOUND);
    return answer.data;
}

static bool count_match(void *context, ReloadNode)
{
    ++*(size_t *)context;
    return true;
}

size_t count_matches(ReloadNode node, const char *path)
{
    size_t count = 0;
    ReloadStatus status = Reload_Select(node, path, count_match, &count, nullptr);
    assert_status(status, count ? RELOAD_OK : RELOAD_NOT_FOUND);
    return count;
}

static bool note_change(void *context, const ReloadChange *change)
{
    static const char signs[] = "~+->=";
    const ReloadNode *tops = context;
    bool removed = change->kind == RELOAD_CHANGE_REMOVED;
    REQUIRE(Reload_SameNode(Reload_NodeByPath(tops[!removed], change->path),
                            removed ? change->before : change->after));
    REQUIRE(Reload_IsNode(change->before) == (change->kind != RELOAD_CHANGE_ADDED));
    REQUIRE(Reload_IsNode(change->after) == !removed);
    bytes_print(&answer, "%s%c%s", answer.size ? " " : "", signs[change->kind], change->path);
    return true;
}

const char *changes(ReloadNode before, ReloadNode after, const ReloadDiffOptions *options)
{
    ReloadNode tops[] = {before, after};
    start_answer();
    assert_ok(Reload_DiffNodes(before, after, options, note_change, tops, nullptr));
    return answer.data;
}

static bool count_change(void *context, const ReloadChange *change)
{
    return count_match(context, change->after);
}

size_t count_changes(ReloadNode before, ReloadNode after)
{
    size_t count = 0;
    assert_ok(Reload_DiffNodes(before, after, nullptr, count_change, &count, nullptr));
    return count;
}

bool are_equal(ReloadNode a, ReloadNode b, const ReloadCompareOptions *options)
{
    bool equal = false;
    assert_ok(Reload_CompareNodes(a, b, options, &equal, nullptr));
    return equal;
}

ReloadNode merge_cleanly(ReloadNode base, ReloadNode ours, ReloadNode theirs)
{
    ReloadNode merged;
    assert_ok(
        Reload_MergeNodes(base, ours, theirs, nullptr, Reload_GetDocument(ours), &merged, nullptr));
    return merged;
}

ReloadNode copy_of(ReloadNode node)
{
    ReloadDoc doc = Reload_CreateDocument(nullptr, nullptr);
    assert_ok(Reload_SetRootNode(doc, Reload_CloneNodeTree(node, doc)));
    return Reload_DocumentRoot(doc);
}
