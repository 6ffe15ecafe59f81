#include "helpers.h"

TestSuite(merge, .fini = free_documents);

static void note_conflict(void *context, const ReloadConflict *conflict)
{
    static const char *const kinds[] = {"value", "ours-removed", "theirs-removed", "order",
                                        "name",  "lookalike",    "branch"};
    bytes_print(context, " %s:%s", kinds[conflict->kind], conflict->path);
}

/* Asserts the sketch of the result, followed by the conflicts. */
static void assert_merge_with(ReloadMergeOptions options, const char *base, const char *ours,
                              const char *theirs, const char *expected)
{
    struct bytes conflicts = {};
    struct bytes result = {};
    options.on_conflict = note_conflict;
    options.context = &conflicts;
    ReloadNode merged;
    ReloadStatus status = Reload_MergeNodes(
        base ? tree(base) : Reload_GetFirstChild(tree("r")), tree(ours), tree(theirs), &options,
        Reload_CreateDocument(nullptr, nullptr), &merged, nullptr);
    assert_status(status, conflicts.size ? RELOAD_ERROR_CONFLICT : RELOAD_OK);
    sketch_append(&result, merged);
    bytes_append(&result, conflicts.data, conflicts.size);
    assert_text(result.data, expected);
    bytes_free(&conflicts);
    bytes_free(&result);
}

static void assert_merge(const char *base, const char *ours, const char *theirs,
                         const char *expected)
{
    assert_merge_with((ReloadMergeOptions){}, base, ours, theirs, expected);
}

/* For a merge that must come out the same whichever side is ours. */
static void assert_either_way(const char *base, const char *one, const char *other,
                              const char *expected)
{
    assert_merge(base, one, other, expected);
    assert_merge(base, other, one, expected);
}

Test(merge, edits_of_both_sides_arrive)
{
    assert_either_way("r{h=0{a=1 b=1} h=1{a=1} h=2{a=1}}", "s{h=0{a=2 b=1} h=2{a=1}}",
                      "r=5{h=0{a=1 b=2} h=1{a=1} h=2{a=1} h=3{a=1}}",
                      "s=5{h=0{a=2 b=2} h=2{a=1} h=3{a=1}}");
    assert_either_way("r{i=0 i=0 i=0 i=0}", "r{i=7 i=0 i=0 i=0}", "r{i=0 i=0 i=7 i=0}",
                      "r{i=7 i=0 i=7 i=0}");
}

Test(merge, an_edit_follows_a_branch_that_the_other_side_shifted_or_moved)
{
    assert_either_way("r{s{x=1 y=1} s{x=2 y=2}}", "r{s{x=0 y=0} s{x=1 y=1} s{x=2 y=2}}",
                      "r{s{x=1 y=9} s{x=2 y=2}}", "r{s{x=0 y=0} s{x=1 y=9} s{x=2 y=2}}");
    assert_either_way("r{s{x=1} s{x=2} s{x=3}}", "r{s{x=2} s{x=3} s{x=1}}",
                      "r{s{x=1 y} s{x=2} s{x=3}}", "r{s{x=2} s{x=3} s{x=1 y}}");
}

Test(merge, two_new_values_conflict)
{
    assert_merge("r{a=1 b=1 c=1}", "r{a=2 b=2 c=2}", "r{a=3 b=2 c=4}",
                 "r{a=2 b=2 c=2} value:/a value:/c");
    assert_merge("r{k=1 k=2}", "r{k=1 k=3}", "r{k=1 k=4}", "r{k=1 k=3} value:/k[3]");
    assert_merge("r", "s", "t", "s name:/");
}

Test(merge, an_edited_branch_survives_its_removal_as_a_conflict)
{
    assert_merge("r{a{x=1} b}", "r{b}", "r{a{x=2} b}", "r{a{x=2} b} ours-removed:/a");
    assert_merge("r{a{x=1} b}", "r{a{x=2} b}", "r{b}", "r{a{x=2} b} theirs-removed:/a");
    assert_either_way("r{a b c=1}", "r{b c=2}", "r{c=1}", "r{c=2}");
}

Test(merge, an_edit_does_not_land_under_another_key)
{
    assert_merge("r{n e=1{int=5}}", "r{n e=2{int=5}}", "r{n e=1{int=6}}",
                 "r{n e=2{int=5} e=1{int=6}} ours-removed:/e[1]");
    const char *base = "r{n a=1{x=1}}";
    assert_merge(base, "r{n a=2{x=2}}", "r{n a=1{x=1 y}}", "r{n a=2{x=2}} branch:/a[2]");
    assert_merge(base, "r{n a=1{x=1 y}}", "r{n a=2{x=2}}", "r{n a=1{x=1 y}} branch:/a[1]");
    assert_either_way(base, "r{n a=2{x=2}}", "r{n a=1{x=2}}", "r{n a=2{x=2}}");
}

Test(merge, two_replacements_of_an_only_child_conflict)
{
    const char *base = "r{k{w=1}}";
    assert_merge(base, "r{k{a=5}}", "r{k{s}}", "r{k{a=5}} branch:/k/a");
    assert_merge(base, "r{k{a=5}}", "r{k{w=2}}", "r{k{a=5}} branch:/k/a");
    assert_merge("r{m=1{x}}", "r{m=2{x}}", "r{m=3{x}}", "r{m=2{x}} branch:/m[2]");
    assert_either_way(base, "r{k{a=5}}", "r{k='v'{w=1}}", "r{k='v'{a=5}}");
    assert_either_way(base, "r{k{a{x}}}", "r{k{a{x y}}}", "r{k{a{x y}}}");
}

Test(merge, an_edit_does_not_land_on_a_stranger_in_the_place_of_its_branch)
{
    const char *base = "r{s{k} s{t=1 x=1 y=1}}";
    const char *edited = "r{s{k} s{t=1 x=1 y=2}}";
    assert_merge(base, "r{s{k} s{t=2 x=5 y=1}}", edited,
                 "r{s{k} s{t=2 x=5 y=1} s{t=1 x=1 y=2}} ours-removed:/s[#2]");
    assert_either_way(base, "r{s{k} s{t=1 x=5 y=1}}", edited, "r{s{k} s{t=1 x=5 y=2}}");
}

Test(merge, a_container_with_new_fields_is_known_by_its_contents)
{
    const char *base = "r{_{x=1 y=1 w=1 h=1 c{_{a=1 b=1} _{a=2 b=2}}}}";
    const char *edited = "r{_{x=1 y=1 w=1 h=1 c{_{a=1 b=1} _{a=2 b=7}}}}";
    assert_either_way(base, "r{_{x=2 y=2 w=2 h=2 c{_{a=1 b=1} _{a=2 b=2}}}}", edited,
                      "r{_{x=2 y=2 w=2 h=2 c{_{a=1 b=1} _{a=2 b=7}}}}");
    assert_either_way(base, "r{_{x=2 y=2 w=2 h=2 c{_{a=1 b=1} _{a=5 b=2}}}}", edited,
                      "r{_{x=2 y=2 w=2 h=2 c{_{a=1 b=1} _{a=5 b=7}}}}");
}

Test(merge, an_edit_does_not_land_on_a_new_container_around_its_branch)
{
    assert_merge("r{_{w=1 h=1 t=1}}", "r{_{w=1 h=1 t=1 c{_{w=1 h=1 t=1}}}}", "r{_{w=2 h=1 t=1}}",
                 "r{_{w=1 h=1 t=1 c{_{w=1 h=1 t=1}}} _{w=2 h=1 t=1}} ours-removed:/\"\"[#1]");
}

Test(merge, an_edit_that_may_be_meant_for_a_lookalike_conflicts)
{
    const char *base = "r{s{x=1 y=0 t} s{x=2 y=0 t}}";
    assert_merge(base, "r{s{x=3 y=0 t}}", "r{s{x=1 y=5 t} s{x=2 y=0 t}}",
                 "r{s{x=3 y=5 t}} lookalike:/s");
    assert_merge(base, "r{s{x=3 y=0 t}}", "r{s{x=1 y=0 t}}", "r{s{x=3 y=0 t}} lookalike:/s");
    assert_merge("r{s{x} s{x}}", "r{s{x}}", "r{s{x y} s{x}}", "r{s{x y}} lookalike:/s");
    assert_merge("r{f{id=0 i=0} f{id=1 i=0}}", "r{f{id=0 i=0} f{id=9 i=0}}",
                 "r{f{id=0 i=0} f{id=1 i=7}}", "r{f{id=0 i=0} f{id=9 i=7}} lookalike:/f[#1]");
}

Test(merge, a_pasted_copy_or_a_distinct_neighbour_raises_no_doubt)
{
    assert_either_way("r{s{x=1 y=0}}", "r{s{x=2 y=0} s{x=1 y=0}}", "r{s{x=1 y=5}}",
                      "r{s{x=2 y=0} s{x=1 y=5}}");
    assert_either_way("r{s{x=1 y=1 t} s{x=2 y=2 t}}", "r{s{x=3 y=2 t}}",
                      "r{s{x=1 y=1 t} s{x=2 y=2 t=1}}", "r{s{x=3 y=2 t=1}}");
}

Test(merge, removing_a_nested_branch_does_not_make_its_parent_a_neighbour)
{
    assert_either_way("r{_{x=1 c{_{k=1}}} _{x=2 c{_{a b c d e} _{k=1}}}}",
                      "r{_{x=1 c{_{k=1}}} _{x=2 c{_{k=1}}}}",
                      "r{_{x=1 c{_{k=1}}} _{x=2 c{_{a b c d e} _{k=2}}}}",
                      "r{_{x=1 c{_{k=1}}} _{x=2 c{_{k=2}}}}");
}

Test(merge, an_edit_conflicts_where_values_were_either_shifted_or_overwritten)
{
    assert_merge("r{i=1 i=2 i=3}", "r{i=2 i=3 i=3}", "r{i=1 i=9 i=3}",
                 "r{i=9 i=3 i=3} lookalike:/i[9] lookalike:/i[#1]");
}

Test(merge, the_same_child_added_on_both_sides_is_kept_once)
{
    assert_either_way("r{a}", "r{a s{x}}", "r{a s{x} t}", "r{a s{x} t}");
    assert_merge("r{s{a} s{b}}", "r{s{n} s{a} s{b}}", "r{s{a} s{b} s{n}}", "r{s{n} s{a} s{b}}");
    assert_either_way("r{s{a} s{b}}", "r{s{a} s{n}}", "r{s{a} s{b} s{n}}", "r{s{a} s{n}}");
    assert_either_way("r{k=1 k=2}", "r{k=1 k=7}", "r{k=1 k=2 k=7}", "r{k=1 k=7}");
    assert_either_way("r{s{a} s{b}}", "r{s{a} s{n}}", "r{s{a} s{n} s{n}}", "r{s{a} s{n} s{n}}");
}

Test(merge, two_versions_of_one_new_child_are_merged)
{
    assert_merge("r", "r{h=1{a=1 b} x=1}", "r{h=1{a=1 c} x=2}", "r{h=1{a=1 b c} x=1} value:/x");
    assert_merge("r", "r{o{a=1 b}}", "r{o{a=2 c}}", "r{o{a=1 b c}} value:/o/a");
    assert_merge("r", "r{gold=1}", "r{gold=2}", "r{gold=1} value:/gold");
    assert_merge(nullptr, "r{a b=1}", "r{b=1 c}", "r{a b=1 c}");
}

Test(merge, two_new_records_with_one_key_conflict_once_and_are_not_blended)
{
    assert_merge("r{z=1}", "r{h=1{b s=0{a=1} n=1} h=2{a} z=2}",
                 "r{h=1{c s=0{a=2 d} n=2 e} h=2{a b} z=3}",
                 "r{h=1{b s=0{a=1} n=1} h=2{a b} z=2} branch:/h[1] value:/z");
    assert_merge("r{f{id=0}}", "r{f{id=0} f{id=1 i='a'}}", "r{f{id=0} f{id=1 t i='b'}}",
                 "r{f{id=0} f{id=1 i='a'}} branch:/f[#1]");
    assert_merge(nullptr, "r{l{h=1{a=1}} x}", "r{l{h=1{a=2} h=2{a}} x}",
                 "r{l{h=1{a=1} h=2{a}} x} branch:/l/h[1]");
}

Test(merge, different_new_members_of_a_list_are_both_kept)
{
    assert_merge("r{v}", "r{v h=1{a}}", "r{v h=2{a}}", "r{v h=1{a} h=2{a}}");
    assert_merge("r", "r{_{x=1}}", "r{_{y=2}}", "r{_{x=1} _{y=2}}");
    assert_merge("r{a{l{m m}} l}", "r{a{l{m m}} l{m{x}}}", "r{a{l{m m}} l{m{y}}}",
                 "r{a{l{m m}} l{m{x} m{y}}}");
    assert_either_way("r{i=0 i=0}", "r{i=1 i=0}", "r{i=0 i=0 i=1}", "r{i=1 i=0 i=1}");
}

Test(merge, moves_of_different_children_both_arrive)
{
    assert_either_way("r{a b c d e f g}", "r{b c a d e f g}", "r{a b c d g e f}",
                      "r{b c a d g e f}");
    assert_either_way("r{a b c}", "r{b c a}", "r{a b n c}", "r{b n c a}");
    assert_either_way("r{a b c}", "r{b a}", "r{b a c n}", "r{b a n}");
}

Test(merge, one_child_moved_to_two_places_conflicts_unless_order_is_ignored)
{
    const char *base = "r{a b c d}";
    assert_merge(base, "r{b c a d}", "r{b c d a}", "r{b c a d} order:/");
    assert_merge_with((ReloadMergeOptions){.ignore_order = true}, base, "r{b c a d}", "r{b c d a}",
                      "r{b c a d}");
}

Test(merge, ours_wins_a_conflict_in_an_ignored_branch)
{
    ReloadPath *path = Reload_ParsePath("saved", nullptr, nullptr);
    ReloadMergeOptions options = {.ignore = (const ReloadPath *[]){path}, .ignore_count = 1};
    const char *base = "r{saved=1{s=1} a=1}";
    const char *theirs = "r{saved=3{s=3} a=1}";
    assert_merge_with(options, base, "r{saved=2{s=2} a=1}", theirs, "r{saved=2{s=2} a=1}");
    assert_merge_with(options, base, "r{a=1}", theirs, "r{a=1}");
    assert_merge_with(options, base, "r{saved=1{s=1} a=2}", theirs, "r{saved=3{s=3} a=2}");
    Reload_FreePath(path);
}

static void take_theirs(void *, const ReloadConflict *conflict)
{
    ReloadValue value;
    if (Reload_GetValue(conflict->theirs, &value) == RELOAD_OK)
        assert_ok(Reload_SetContent(conflict->merged, value));
    else
        assert_ok(Reload_FreeNode(conflict->merged));
}

Test(merge, the_callback_can_settle_conflicts_and_the_sides_stay_as_they_are)
{
    ReloadNode ours = tree("r{a=2 b=2}");
    ReloadMergeOptions options = {.on_conflict = take_theirs};
    ReloadNode merged;
    ReloadError error;
    assert_status(Reload_MergeNodes(tree("r{a=1 b=1}"), ours, tree("r{a=3}"), &options,
                                    Reload_GetDocument(ours), &merged, &error),
                  RELOAD_ERROR_CONFLICT);
    assert_contains(error.message, "2 places");
    assert_tree(merged, "r{a=3}");
    assert_tree(ours, "r{a=2 b=2}");
}

Test(merge, a_bad_document_gives_no_result)
{
    ReloadNode merged;
    assert_status(Reload_MergeNodes(tree("r"), tree("r{a}"), tree("r{b}"), nullptr, (ReloadDoc){},
                                    &merged, nullptr),
                  RELOAD_ERROR_INVALID_HANDLE);
    assert_status(Reload_NodeStatus(merged), RELOAD_ERROR_INVALID_HANDLE);
}
