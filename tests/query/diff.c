#include "helpers.h"

TestSuite(diff, .fini = free_documents);

#define assert_changes(before, after, expected)                                                    \
    assert_text(changes(tree(before), tree(after), nullptr), expected)

Test(diff, changes_come_in_document_order)
{
    assert_changes("r{a=1 b{x=1}}", "r{a=1 b{x=1}}", "");
    assert_changes("r{a=1 b{x=1 y} c d}", "s=0{a='1' b{x=2} d e{f}}",
                   "=/ ~/ ~/a ~/b/x -/b/y -/c +/e");
    assert_changes("r='a%00b'", "r='a%00c'", "~/");
}

Test(diff, records_are_matched_by_key)
{
    assert_changes("r{h=0{n=1} h=1{n=2}}", "r{h=5{n=1} h=0{n=2} h=1{n=2}}", "+/h[5] ~/h[0]/n");
    assert_changes("r{h=0{n=1} h=1{n=2}}", "r{h=0{n=1} h=2{n=2}}", "-/h[1] +/h[2]");
    assert_changes("r{h=0{n=1}}", "r{h=1{n=1}}", "-/h[0] +/h[1]");
}

Test(diff, the_integer_of_a_leaf_is_its_value)
{
    assert_changes("r{gold=5}", "r{gold=6}", "~/gold");
    assert_changes("r{button=1 button=2 button=3}", "r{button=1 button=9 button=3}", "~/button[9]");
}

Test(diff, a_leaf_beside_records_of_its_name_has_a_key)
{
    assert_changes("r{y=0{z} y=1}", "r{y=0{z} y=2}", "-/y[1] +/y[2]");
    assert_changes("r{y=0 y=1}", "r{y=1{z}}", "-/y[0] +/y[1]/z");
}

Test(diff, a_lone_key_value_pair_has_a_key_and_an_array_a_length)
{
    assert_changes("r{a e=1{int=5}}", "r{a e=2{int=5}}", "-/e[1] +/e[2]");
    assert_changes("r{a e=1{int=5}}", "r{a e=2{int=5 int=6}}", "~/e[2] +/e[2]/int[6]");
}

Test(diff, a_lone_field_with_children_has_a_value)
{
    assert_changes("r{a move=1{x=1}}", "r{a move=0{x=1}}", "~/move[0]");
    assert_changes("r{p{a e=1{x}} p{e=1{x} e=2{x}}}", "r{p{a e=3{x}} p{e=1{x} e=2{x}}}",
                   "-/p[#0]/e[1] +/p[#0]/e[3]");
}

Test(diff, one_insertion_without_a_key_is_one_change)
{
    assert_changes("r{s{x=1} s{x=2}}", "r{s{x=0} s{x=1} s{x=2}}", "+/s[#0]");
    assert_changes("r{s{x=1} s{x=2} s{x=3}}", "r{s{x=1} s{x=3}}", "-/s[#1]");
}

Test(diff, an_edited_branch_is_told_from_a_new_neighbour)
{
    assert_changes("r{s{t=1 x=1 y=1 w=1}}", "r{s{t=1 x=7 y=1 w=7} s{t=1 x=2 y=1 w=1}}",
                   "+/s[#0] ~/s[#1]/x");
    assert_changes("r{f{id=1 i='a'} f{id=2 i='b'}}", "r{f{id=2 i='c'}}", "-/f[#0] ~/f/i");
}

Test(diff, a_removal_and_a_distant_stranger_are_not_one_branch)
{
    assert_changes("r{s{t=1 x=1 y=1} s{k}}", "r{s{k} s{t=1 x=1 y=2}}", "-/s[#0] +/s[#1]");
}

Test(diff, a_branch_that_is_moved_and_lightly_edited_is_recognised)
{
    assert_changes("r{s{a b c d e f g x=1} s{k} s{l}}", "r{s{k} s{l} s{a b c d e f g x=2}}",
                   ">/s[#2] ~/s[#2]/x");
}

Test(diff, repeated_values_are_aligned_with_the_fewest_edits)
{
    assert_changes("r{i=0 i=0 i=0 i=0 i=0}", "r{i=0 i=7 i=0 i=8 i=0}", "~/i[7] ~/i[8]");
    assert_changes("r{i=0 i=1 i=0 i=1 i=0 i=1}", "r{i=5 i=0 i=1 i=0 i=1 i=0 i=1 i=6}",
                   "+/i[5] +/i[6]");
    assert_changes("r{s{a x=0} s{a x=0} s{a x=0} s{a x=0}}",
                   "r{s{a x=1} s{a x=0} s{a x=0} s{a x=2}}", "~/s[#0]/x ~/s[#3]/x");
}

Test(diff, a_move_is_one_change_unless_order_is_ignored)
{
    assert_changes("r{a b c d}", "r{b c d a}", ">/a");
    ReloadDiffOptions options = {.ignore_order = true};
    assert_text(changes(tree("r{a{x y} b=1 c}"), tree("r{c b=2 a{y x}}"), &options), "~/b");
}

Test(diff, ignored_branches_are_left_out_on_either_side)
{
    ReloadPath *paths[] = {Reload_ParsePath("**/saved", nullptr, nullptr),
                           Reload_ParsePath("f[id=1]", nullptr, nullptr)};
    ReloadDiffOptions options = {.ignore = (const ReloadPath *const *)paths, .ignore_count = 2};
    assert_text(changes(tree("r{saved=1{s=1} a{saved} f{id=1} b=1}"),
                        tree("r{a f{id=2} b=2 saved=2{s=2}}"), &options),
                "~/b");
    assert_text(changes(tree("r{a{saved=1}}"), tree("r{a{saved=2}}"), &options), "");
    Reload_FreePath(paths[0]);
    Reload_FreePath(paths[1]);
}

Test(diff, paths_start_where_the_diff_began)
{
    ReloadNode first = Reload_GetFirstChild(tree("r{a{x=1} a{x=2}}"));
    assert_text(changes(first, Reload_NextSibling(first), nullptr), "~/x");
}

static bool stop(void *context, const ReloadChange *)
{
    ++*(int *)context;
    return false;
}

Test(diff, the_callback_can_end_it)
{
    int count = 0;
    assert_ok(Reload_DiffNodes(tree("r=1{a}"), tree("s=2{b}"), nullptr, stop, &count, nullptr));
    cr_assert_eq(count, 1);
}
