/* Seeded properties of diff and merge, on random trees and on real ones. */
#include "helpers.h"

TestSuite(properties, .fini = free_documents);

static struct random generator;

static size_t below(size_t limit)
{
    return random_below(&generator, limit);
}

/* Few names and values, so that repeats and look-alikes are common. */
static const char *random_name()
{
    return (const char *[]){"a", "b", "id", ""}[below(4)];
}

static ReloadValue random_value()
{
    size_t choice = below(6);
    if (choice < 3)
        return Reload_Integer((int64_t)choice);
    return choice == 3 ? Reload_String("1") : Reload_Null();
}

static ReloadNode random_child(ReloadNode node)
{
    return Reload_ChildByIndex(node, below(Reload_NumChildren(node)));
}

static ReloadNode random_descendant(ReloadNode node)
{
    while (Reload_NumChildren(node) && below(3))
        node = random_child(node);
    return node;
}

static ReloadNode random_leaf(ReloadNode node)
{
    while (Reload_NumChildren(node))
        node = random_child(node);
    return node;
}

static ReloadNode random_tree()
{
    ReloadNode root = tree("r");
    for (size_t left = below(40); left; left--)
        Reload_AppendChildNode(random_descendant(root), random_name(), random_value());
    return root;
}

static void edit_below(ReloadNode top)
{
    ReloadNode parent = random_descendant(top);
    if (!Reload_NumChildren(parent)) {
        Reload_AppendChildNode(parent, random_name(), random_value());
        return;
    }
    ReloadNode node = random_child(parent);
    ReloadNode other = random_child(parent);
    switch (below(5)) {
    case 0:
        assert_ok(Reload_SetContent(node, random_value()));
        break;
    case 1:
        assert_ok(Reload_FreeNode(node));
        break;
    case 2:
        assert_ok(Reload_SwapSiblingNodes(node, other));
        break;
    case 3:
        assert_ok(Reload_RenameNode(node, random_name()));
        break;
    default:
        assert_ok(
            Reload_AddSiblingBefore(node, Reload_CloneNodeTree(other, Reload_GetDocument(top))));
    }
}

static ReloadNode edited_copy(ReloadNode base)
{
    ReloadNode copy = copy_of(base);
    for (size_t left = 1 + below(5); left; left--)
        edit_below(copy);
    return copy;
}

static void assert_same_tree(ReloadNode actual, ReloadNode expected)
{
    if (!are_equal(actual, expected, nullptr))
        cr_assert_fail("generator at %llu: %s", (unsigned long long)generator.state,
                       changes(expected, actual, nullptr));
}

Test(properties, a_diff_is_empty_just_if_the_trees_are_equal)
{
    for (int round = 0; round < 3000; round++, free_documents()) {
        ReloadNode before = random_tree();
        ReloadNode after = edited_copy(before);
        REQUIRE(!*changes(before, after, nullptr) == are_equal(before, after, nullptr));
    }
}

Test(properties, shuffled_children_are_equal_in_any_order)
{
    for (int round = 0; round < 1000; round++, free_documents()) {
        ReloadNode before = random_tree();
        ReloadNode after = copy_of(before);
        for (int swaps = 0; swaps < 30 && Reload_NumChildren(after); swaps++) {
            ReloadNode parent = random_descendant(after);
            if (Reload_NumChildren(parent))
                assert_ok(Reload_SwapSiblingNodes(random_child(parent), random_child(parent)));
        }
        REQUIRE(are_equal(before, after, &(ReloadCompareOptions){.ignore_order = true}));
        assert_ok(Reload_SetInteger(random_descendant(after), 99));
        REQUIRE(!are_equal(before, after, &(ReloadCompareOptions){.ignore_order = true}));
    }
}

Test(properties, a_merge_with_one_side_unchanged_or_both_alike_gives_the_edited_side)
{
    for (int round = 0; round < 2000; round++, free_documents()) {
        ReloadNode base = random_tree();
        ReloadNode edited = edited_copy(base);
        assert_same_tree(merge_cleanly(base, base, edited), edited);
        assert_same_tree(merge_cleanly(base, edited, base), edited);
        assert_same_tree(merge_cleanly(base, edited, edited), edited);

        /* The same with a new value at the top, so that the children have to be matched. */
        ReloadNode valued = copy_of(base);
        ReloadNode both = copy_of(edited);
        assert_ok(Reload_SetInteger(valued, 7));
        assert_ok(Reload_SetInteger(both, 7));
        assert_same_tree(merge_cleanly(base, valued, edited), both);
        assert_same_tree(merge_cleanly(base, edited, valued), both);
        assert_same_tree(merge_cleanly(base, edited, both), both);
    }
}

/* Applies one random edit to record `key` in two trees alike. */
static void edit_record(ReloadNode side, ReloadNode expected, int64_t key)
{
    struct random start = generator;
    for (int i = 0; i < 2; i++) {
        generator = start;
        ReloadNode record = Reload_GetChildByContent(i ? expected : side, key, "record");
        if (below(4))
            edit_below(Reload_GetFirstChild(record));
        else
            assert_ok(Reload_FreeNode(record));
    }
}

Test(properties, edits_to_different_records_both_arrive)
{
    enum { RECORDS = 6 };
    for (int round = 0; round < 1000; round++, free_documents()) {
        ReloadNode base = tree("r");
        for (int64_t key = 0; key < RECORDS; key++)
            assert_ok(
                Reload_AddChild(Reload_AppendChildNode(base, "record", Reload_Integer(key)),
                                Reload_CloneNodeTree(random_tree(), Reload_GetDocument(base))));
        ReloadNode sides[] = {copy_of(base), copy_of(base)};
        ReloadNode expected = copy_of(base);
        for (int64_t key = 0; key < RECORDS; key++) {
            if (below(3))
                edit_record(sides[below(2)], expected, key);
        }
        assert_same_tree(merge_cleanly(base, sides[0], sides[1]), expected);
    }
}

static void count_lost_values(void *context, const ReloadConflict *conflict)
{
    *(size_t *)context +=
        conflict->kind == RELOAD_CONFLICT_VALUE && Reload_GetInteger(conflict->theirs) == 200;
    if (conflict->kind == RELOAD_CONFLICT_BRANCH)
        *(size_t *)context += (Reload_GetInteger(conflict->theirs) == 200) +
                              count_matches(conflict->theirs, "**/*[200]");
}

Test(properties, a_new_value_is_in_the_result_or_in_a_conflict)
{
    for (int round = 0; round < 5000; round++, free_documents()) {
        ReloadNode base = random_tree();
        ReloadNode ours = edited_copy(base);
        ReloadNode theirs = edited_copy(base);
        Reload_AppendChildNode(random_descendant(ours), random_name(), Reload_Integer(100));
        Reload_AppendChildNode(random_descendant(theirs), random_name(), Reload_Integer(200));
        size_t in_conflicts = 0;
        ReloadMergeOptions options = {.on_conflict = count_lost_values, .context = &in_conflicts};
        ReloadNode merged;
        Reload_MergeNodes(base, ours, theirs, &options, Reload_GetDocument(ours), &merged, nullptr);
        REQUIRE(count_matches(merged, "**[100]") == 1);
        REQUIRE(count_matches(merged, "**[200]") + in_conflicts == 1);
    }
}

static ReloadNode load_real(const struct corpus_document *document)
{
    return Reload_DocumentRoot(Reload_LoadDocument(document->path, nullptr, nullptr));
}

Test(properties, one_edit_of_a_real_document_is_one_change)
{
    skip_without_data();
    struct corpus_document document;
    for (size_t i = 0; corpus_document(i, &document); i++, free_documents()) {
        ReloadNode base = load_real(&document);
        for (int round = 0; round < 6 && document.nodes > 1; round++) {
            ReloadNode after = load_real(&document);
            ReloadNode node = random_descendant(random_child(after));
            ReloadDoc doc = Reload_GetDocument(after);
            if (round % 3 == 0)
                assert_ok(Reload_FreeNode(node));
            else if (round % 3 == 1)
                assert_ok(Reload_AddSiblingBefore(node, Reload_CloneNodeTree(node, doc)));
            else
                Reload_AppendChildNode(node, "new", Reload_Integer(1));
            if (count_changes(base, after) != 1)
                cr_assert_fail("%s: %s", document.name, changes(base, after, nullptr));
        }
    }
}

Test(properties, different_edits_of_a_real_document_both_arrive)
{
    skip_without_data();
    struct corpus_document document;
    for (size_t i = 0; corpus_document(i, &document); i++, free_documents()) {
        ReloadNode sides[] = {load_real(&document), load_real(&document)};
        ReloadNode expected = load_real(&document);
        for (int edit = 0; edit < 10; edit++) {
            char path[1024];
            ReloadNode leaf = random_leaf(expected);
            if (Reload_NodeType(leaf) != RELOAD_INTEGER || Reload_GetInteger(leaf) >= 1000 ||
                strcmp(Reload_NodeName(leaf), "id") == 0)
                continue;
            REQUIRE(Reload_GetNodePath(leaf, path, sizeof path) < sizeof path);
            assert_ok(Reload_SetInteger(leaf, 1000 + edit));
            assert_ok(Reload_SetInteger(Reload_NodeByPath(sides[edit % 2], path), 1000 + edit));
        }
        ReloadNode merged = merge_cleanly(load_real(&document), sides[0], sides[1]);
        REQUIRE(are_equal(merged, expected, &(ReloadCompareOptions){.ignore_order = true}));
    }
}
