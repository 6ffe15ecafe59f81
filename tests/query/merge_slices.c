/*
 * Merges of slice trees, against the truth. While they are edited, slices carry a key, so merging
 * them shows what both sides meant. The merge under test gets the same trees without the keys.
 */
#include "helpers.h"

TestSuite(merge_slices, .fini = free_documents);

static struct random generator;
static int64_t latest_number;

static size_t below(size_t limit)
{
    return random_below(&generator, limit);
}

static ReloadValue fresh_number()
{
    return Reload_Integer(10000 + ++latest_number);
}

static bool give_key(void *, ReloadNode slice)
{
    return Reload_SetContent(slice, fresh_number()) == RELOAD_OK;
}

static bool take_key(void *, ReloadNode slice)
{
    return Reload_SetContent(slice, Reload_Null()) == RELOAD_OK;
}

static ReloadNode for_each_slice(ReloadNode top, ReloadMatchCallback action)
{
    Reload_Select(top, "**/children/\"\"", action, nullptr, nullptr);
    return top;
}

static void change_field(ReloadNode slice)
{
    const char *name = (const char *[]){"x", "y", "w", "h", "col", "s"}[below(6)];
    REQUIRE(Reload_IsNode(Reload_SetChildNode(slice, name, fresh_number())));
}

static ReloadNode new_slice(ReloadDoc doc)
{
    ReloadNode slice = Reload_CreateNode(doc, "");
    give_key(nullptr, slice);
    for (const char *const *name = (const char *[]){"x", "y", "w", "h", nullptr}; *name; name++)
        Reload_AppendChildNode(slice, *name, fresh_number());
    Reload_AppendChildNode(slice, "vis", Reload_Integer(-1));
    Reload_AppendChildNode(slice, "type", Reload_String(below(2) ? "Text" : "Container"));
    return slice;
}

static ReloadNode changed_copy(ReloadNode slice)
{
    ReloadNode copy = Reload_CloneNodeTree(slice, Reload_GetDocument(slice));
    give_key(nullptr, for_each_slice(copy, give_key));
    change_field(copy);
    return copy;
}

static ReloadNode random_child(ReloadNode list)
{
    return Reload_ChildByIndex(list, below(Reload_NumChildren(list)));
}

/* The `children` of some slice, mostly one with several. */
static ReloadNode random_list(ReloadNode root)
{
    ReloadNode list = Reload_GetChildByName(root, "children");
    while (Reload_NumChildren(list) == 1 ? below(8) : below(2)) {
        ReloadNode deeper = Reload_GetChildByName(random_child(list), "children");
        if (Reload_NumChildren(deeper))
            list = deeper;
    }
    return list;
}

enum edit { CHANGE, CHANGE_ALL, SWAP, REMOVE, INSERT, PASTE, WRAP };

static void edit_list(ReloadNode list, enum edit edit)
{
    ReloadNode slice = random_child(list);
    ReloadNode other = random_child(list);
    ReloadDoc doc = Reload_GetDocument(list);
    switch (edit) {
    case CHANGE:
        change_field(slice);
        break;
    case CHANGE_ALL:
        for (slice = Reload_GetFirstChild(list); Reload_IsNode(slice);
             slice = Reload_NextSibling(slice))
            change_field(slice);
        break;
    case SWAP:
        assert_ok(Reload_SwapSiblingNodes(slice, other));
        break;
    case REMOVE:
        if (Reload_NumChildren(list) > 1)
            assert_ok(Reload_FreeNode(slice));
        break;
    case INSERT:
        assert_ok(Reload_AddSiblingBefore(slice, new_slice(doc)));
        break;
    case PASTE:
        assert_ok(Reload_AddSiblingAfter(slice, changed_copy(other)));
        break;
    case WRAP:
        other = new_slice(doc);
        assert_ok(Reload_AddSiblingAfter(slice, other));
        assert_ok(Reload_AddChild(Reload_GetOrCreateChild(other, "children"), slice));
    }
}

/* As designers build them: by pasting, so that siblings differ in a field or two. */
static ReloadNode random_screen()
{
    ReloadNode root = tree("_{children}");
    assert_ok(Reload_AddChild(Reload_GetFirstChild(root), new_slice(Reload_GetDocument(root))));
    for (size_t left = 4 + below(8); left; left--)
        edit_list(random_list(root), (enum edit[]){PASTE, PASTE, PASTE, INSERT, WRAP}[below(5)]);
    return for_each_slice(root, take_key);
}

struct style {
    size_t most_edits, kind_count;
    enum edit kinds[8];
};

struct score {
    size_t merges;
    size_t wrong;    /* without a conflict */
    size_t needless; /* conflicts that keys would have spared */
};

static ReloadNode edited_copy(ReloadNode base, const char *path, const struct style *style)
{
    ReloadNode copy = copy_of(base);
    ReloadNode list = Reload_NodeByPath(copy, path);
    for (size_t left = 1 + below(style->most_edits); left; left--)
        edit_list(list, style->kinds[below(style->kind_count)]);
    return copy;
}

static bool merges_cleanly(const ReloadNode sides[3], ReloadNode *merged)
{
    ReloadMergeOptions options = {.ignore_order = true};
    ReloadStatus status = Reload_MergeNodes(sides[0], sides[1], sides[2], &options,
                                            Reload_GetDocument(sides[1]), merged, nullptr);
    REQUIRE(status == RELOAD_OK || status == RELOAD_ERROR_CONFLICT);
    return status == RELOAD_OK;
}

/* Both sides work on one list, which is where they can be mistaken. */
static void play(ReloadNode screen, const struct style *style, struct score *score)
{
    char path[1024];
    ReloadNode base = for_each_slice(copy_of(screen), give_key);
    REQUIRE(Reload_GetNodePath(random_list(screen), path, sizeof path) < sizeof path);
    ReloadNode sides[] = {base, edited_copy(base, path, style), {{}}};
    sides[2] = edited_copy(base, path, style);
    ReloadNode truth, merged;
    bool is_possible = merges_cleanly(sides, &truth);
    for (size_t i = 0; i < 3; i++)
        for_each_slice(sides[i], take_key);
    bool is_clean = merges_cleanly(sides, &merged);

    score->merges++;
    score->needless += is_possible && !is_clean;
    score->wrong +=
        is_clean && !(is_possible && are_equal(merged, for_each_slice(truth, take_key),
                                               &(ReloadCompareOptions){.ignore_order = true}));
    for (size_t i = 0; i < 3; i++)
        Reload_FreeDocument(Reload_GetDocument(sides[i]));
}

static struct score play_random(const struct style *style)
{
    struct score score = {};
    for (int round = 0; round < 2000; round++, free_documents())
        play(random_screen(), style, &score);
    return score;
}

static struct score play_real(const struct style *style)
{
    struct score score = {};
    struct corpus_document document;
    for (size_t i = 0; corpus_document(i, &document); i++, free_documents()) {
        ReloadNode root = Reload_DocumentRoot(Reload_LoadDocument(document.path, nullptr, nullptr));
        for (int round = 0; round < 30 && count_matches(root, "children/\"\""); round++)
            play(root, style, &score);
    }
    return score;
}

static void assert_score(struct score score, size_t wrong_in_1000, size_t needless_in_1000)
{
    cr_assert(score.merges && score.wrong * 1000 <= wrong_in_1000 * score.merges &&
                  score.needless * 1000 <= needless_in_1000 * score.merges,
              "of %zu merges, %zu were wrong and %zu had needless conflicts", score.merges,
              score.wrong, score.needless);
}

static const struct style in_place = {3, 2, {CHANGE, CHANGE_ALL}};
static const struct style one_each = {
    1, 7, {CHANGE, CHANGE, CHANGE_ALL, SWAP, REMOVE, INSERT, PASTE}};
static const struct style reckless = {
    4, 8, {CHANGE, CHANGE, CHANGE_ALL, SWAP, REMOVE, INSERT, PASTE, WRAP}};

Test(merge_slices, edits_in_place_land_on_their_slices)
{
    assert_score(play_random(&in_place), 0, 1);
}

Test(merge_slices, one_edit_on_each_side_is_merged_rightly_or_conflicts)
{
    assert_score(play_random(&one_each), 0, 1);
}

/* Some histories leave the same files as a shorter one: remove a slice, and paste a near copy. */
Test(merge_slices, many_edits_among_lookalikes_are_hardly_ever_mistaken)
{
    assert_score(play_random(&reckless), 5, 170);
}

Test(merge_slices, real_screens_fare_as_well)
{
    skip_without_data();
    assert_score(play_real(&in_place), 0, 2);
    assert_score(play_real(&one_each), 0, 2);
    assert_score(play_real(&reckless), 8, 170);
}
