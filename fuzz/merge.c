/* Three lines as the base and the two sides of a diff and a merge. */
#include "tiny_tree.h"

static const ReloadCompareOptions any_order = {.ignore_order = true};

static bool are_equal(ReloadNode a, ReloadNode b, const ReloadCompareOptions *options)
{
    bool equal = false;
    REQUIRE(Reload_CompareNodes(a, b, options, &equal, nullptr) == RELOAD_OK);
    return equal;
}

static bool count_node(void *context, ReloadNode)
{
    ++*(size_t *)context;
    return true;
}

static size_t size_of(ReloadNode node)
{
    size_t count = 0;
    Reload_Select(node, "**", count_node, &count, nullptr);
    return count;
}

struct audit {
    ReloadNode before, after;
    size_t changes, added, removed;
};

static bool audit_change(void *context, const ReloadChange *change)
{
    struct audit *audit = context;
    bool removed = change->kind == RELOAD_CHANGE_REMOVED;
    REQUIRE(Reload_SameNode(Reload_NodeByPath(removed ? audit->before : audit->after, change->path),
                            removed ? change->before : change->after));
    audit->changes++;
    audit->removed += removed ? size_of(change->before) : 0;
    audit->added += change->kind == RELOAD_CHANGE_ADDED ? size_of(change->after) : 0;
    return true;
}

static void check_diff(ReloadNode before, ReloadNode after, const ReloadCompareOptions *rules)
{
    struct audit audit = {.before = before, .after = after};
    ReloadDiffOptions options = {.ignore_order = rules != nullptr};
    REQUIRE(Reload_DiffNodes(before, after, &options, audit_change, &audit, nullptr) == RELOAD_OK);
    REQUIRE(!audit.changes == are_equal(before, after, rules));
    REQUIRE(size_of(before) + audit.added - audit.removed == size_of(after));
}

/* Additions of theirs that are in a conflict, since the result has our branch whole. */
static size_t set_aside;

static void count_conflict(void *context, const ReloadConflict *conflict)
{
    if (conflict->kind == RELOAD_CONFLICT_BRANCH) {
        set_aside += strcmp(Reload_NodeName(conflict->theirs), "newer") == 0;
        Reload_Select(conflict->theirs, "**/newer", count_node, &set_aside, nullptr);
    }
    REQUIRE(Reload_IsNode(conflict->merged) && *conflict->path == '/');
    ++*(size_t *)context;
}

static ReloadNode merge(ReloadNode base, ReloadNode ours, ReloadNode theirs, size_t *conflicts)
{
    ReloadMergeOptions options = {.on_conflict = count_conflict, .context = conflicts};
    ReloadNode merged;
    *conflicts = set_aside = 0;
    ReloadStatus status =
        Reload_MergeNodes(base, ours, theirs, &options, Reload_GetDocument(ours), &merged, nullptr);
    REQUIRE(status == (*conflicts ? RELOAD_ERROR_CONFLICT : RELOAD_OK));
    return merged;
}

/* Whether the other side changed only the name, or made the same edits too, they all arrive. */
static void check_one_sided(ReloadNode base, ReloadNode edited)
{
    ReloadNode others[] = {Reload_CloneNodeTree(base, Reload_GetDocument(base)),
                           Reload_CloneNodeTree(edited, Reload_GetDocument(base))};
    Reload_RenameNode(others[0], "renamed");
    Reload_RenameNode(others[1], "renamed");
    for (size_t i = 0; i < 2; i++) {
        size_t conflicts;
        REQUIRE(are_equal(merge(base, others[i], edited, &conflicts), others[1], nullptr) &&
                !conflicts);
        REQUIRE(are_equal(merge(base, edited, others[i], &conflicts), others[1], nullptr) &&
                !conflicts);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    ReloadNode sides[3];
    for (size_t i = 0, start = 0, end = 0; i < 3; i++, start = end += end < size) {
        while (end < size && bytes[end] != '\n')
            end++;
        sides[i] = tiny_tree((const char *)bytes + start, end - start);
    }
    check_diff(sides[0], sides[1], nullptr);
    check_diff(sides[0], sides[2], &any_order);
    check_one_sided(sides[0], sides[1]);

    /* Whatever else happens, what either side adds under a new name is there exactly once. */
    size_t conflicts;
    size_t found = 0;
    Reload_GetOrCreateChild(Reload_NodeByPath(sides[1], "**/a"), "new");
    Reload_GetOrCreateChild(Reload_NodeByPath(sides[2], "**/b"), "newer");
    ReloadNode merged = merge(sides[0], sides[1], sides[2], &conflicts);
    Reload_Select(merged, "**/new", count_node, &found, nullptr);
    REQUIRE(found == Reload_IsNode(Reload_NodeByPath(sides[1], "**/new")));
    found = set_aside;
    Reload_Select(merged, "**/newer", count_node, &found, nullptr);
    REQUIRE(found == Reload_IsNode(Reload_NodeByPath(sides[2], "**/newer")));
    REQUIRE(size_of(merged) < size_of(sides[1]) + size_of(sides[2]));

    for (size_t i = 0; i < 3; i++)
        Reload_FreeDocument(Reload_GetDocument(sides[i]));
    return 0;
}
