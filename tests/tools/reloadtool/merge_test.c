#include "fixture.h"

static void write_versions(const char *base, const char *ours, const char *theirs)
{
    write_document("base", base);
    write_document("ours", ours);
    write_document("theirs", theirs);
}

#define MERGE(...) TOOL("merge", "base", "ours", "theirs", __VA_ARGS__)

Test(reloadtool_merge, brings_both_sides_edits_into_ours_or_the_output)
{
    write_versions("r{a=1 b=1}", "r{a=2 b=1 c=5}", "r{a=1 b=2 c=5}");
    assert_text(assert_success(MERGE("-o", "out")), "");
    assert_text(sketch_of_file("out"), "r{a=2 b=2 c=5}");
    assert_text(sketch_of_file("ours"), "r{a=2 b=1 c=5}");
    assert_success(MERGE("--"));
    assert_text(sketch_of_file("ours"), "r{a=2 b=2 c=5}");
}

static void write_conflicts()
{
    write_versions("r{v=1 a{x=1} b{x=1} c=1}", "r{v=2 a{x=2} c=1}", "r{v=3 b{x=3} c=3}");
}

Test(reloadtool_merge, lists_conflicts_and_loses_neither_side)
{
    write_conflicts();
    const char *listed = output_with_status(MERGE("--"), 1);
    assert_contains(listed, "conflict: /v: base 1, ours 2, theirs 3\n");
    assert_contains(listed, "conflict: /a: changed in ours, removed in theirs; kept\n");
    assert_contains(listed, "conflict: /b: removed in ours, changed in theirs; kept\n");
    assert_text(sketch_of_file("ours"), "r{v=2 a{x=2} b{x=3} c=3}");
    assert_text(sketch_of_file("theirs"), "r{v=3 b{x=3} c=3}");
}

Test(reloadtool_merge, settles_conflicts_for_one_side_when_asked)
{
    write_conflicts();
    assert_text(assert_success(MERGE("--ours", "-o", "out")), "");
    assert_text(sketch_of_file("out"), "r{v=2 a{x=2} c=3}");
    assert_text(assert_success(MERGE("--theirs", "-o", "out")), "");
    assert_text(sketch_of_file("out"), "r{v=3 b{x=3} c=3}");
    write_versions("r{time=1}", "r{time=2}", "r{time=3}");
    assert_success(MERGE("--ignore", "time"));
    assert_text(sketch_of_file("ours"), "r{time=2}");
}

Test(reloadtool_merge, lists_a_doubtful_match_or_settles_it_with_the_winners_version)
{
    write_versions("r{s{x=1 y=0} s{x=2 y=0}}", "r{s{x=3 y=0}}", "r{s{x=1 y=5} s{x=2 y=0}}");
    assert_contains(output_with_status(MERGE("-o", "out"), 1),
                    "conflict: /s: may be mixed up with a similar sibling");
    assert_text(sketch_of_file("out"), "r{s{x=3 y=5}}");
    assert_success(MERGE("--ours", "-o", "out"));
    assert_text(sketch_of_file("out"), "r{s{x=3 y=0}}");
    assert_success(MERGE("--theirs", "-o", "out"));
    assert_text(sketch_of_file("out"), "r{s{x=1 y=5}}");
}

Test(reloadtool_merge, settles_a_replaced_branch_with_one_version)
{
    write_versions("r{_{x=1 y=1 t=1}}", "r{_{x=2 y=2 t=1}}", "r{_{x=1 y=1 t=3}}");
    assert_contains(output_with_status(MERGE("-o", "out"), 1), "replaced in ours, changed in");
    assert_text(sketch_of_file("out"), "r{_{x=2 y=2 t=1} _{x=1 y=1 t=3}}");
    assert_success(MERGE("--ours", "-o", "out"));
    assert_text(sketch_of_file("out"), "r{_{x=2 y=2 t=1}}");
    assert_success(MERGE("--theirs", "-o", "out"));
    assert_text(sketch_of_file("out"), "r{_{x=1 y=1 t=3}}");
}

Test(reloadtool_merge, settling_does_not_lose_a_sibling_that_moved_into_the_replacement)
{
    write_versions("r{_{x=1 y=1 t=1} _{b}}", "r{_{c{_{x=1 y=1 t=1} _{b}}}}",
                   "r{_{x=1 y=1 t=3} _{b}}");
    assert_success(MERGE("--theirs"));
    assert_contains(sketch_of_file("ours"), "_{b}");
}

Test(reloadtool_merge, keeps_one_of_two_new_records_whole_and_lists_both)
{
    write_versions("r", "r{h=1{n=1 a}}", "r{h=1{n=2 b}}");
    assert_text(output_with_status(MERGE("-o", "out"), 1),
                "conflict: /h[1]: two versions that do not mix; ours kept: "
                "ours h 1 { n 1; a }, theirs h 1 { n 2; b }\n");
    assert_text(sketch_of_file("out"), "r{h=1{n=1 a}}");
    assert_success(MERGE("--theirs", "-o", "out"));
    assert_text(sketch_of_file("out"), "r{h=1{n=2 b}}");
}

Test(reloadtool_merge, keeps_conflicts_out_of_a_result_on_standard_output)
{
    write_versions("r{v=1}", "r{v=2}", "r{v=3}");
    assert_failure(run_shell("reloadtool merge base - theirs <ours >out"), 1, "conflict: /v");
    assert_success(RUN("cmp", "out", "ours"));
}

Test(reloadtool_merge, takes_an_empty_base_for_a_file_that_both_sides_added)
{
    write_versions("r", "r{h=0 h=1}", "r{h=0 h=1 h=2}");
    run_write("base", "", 0);
    assert_success(MERGE("--"));
    assert_text(sketch_of_file("ours"), "r{h=0 h=1 h=2}");
}

Test(reloadtool_merge, leaves_ours_alone_if_any_side_is_damaged)
{
    write_versions("r{good=1}", "r{good=2}", "r");
    write_damaged_document("theirs");
    assert_failure(MERGE("--"), 1, "theirs: byte");
    assert_text(sketch_of_file("ours"), "r{good=2}");
}

Test(reloadtool_merge, merges_archives_and_folders_lump_by_lump)
{
    WRITE_GAME("base", "DOC", "r{a=1 b=1}", "O", "0", "T", "0", "GONE_O", "0", "GONE_T", "0");
    WRITE_GAME("ours", "DOC", "r{a=2 b=1}", "O", "1", "T", "0", "GONE_T", "0", "BOTH", "r{a}");
    WRITE_GAME("theirs", "new", "2", "doc", "r{a=1 b=2}", "o", "0", "t", "2", "gone_o", "0", "both",
               "r{a b}");
    WRITE_GAME("expected", "DOC", "r{a=2 b=2}", "O", "1", "T", "2", "BOTH", "r{a b}", "NEW", "2");
    assert_success(TOOL("extract", "ours", "folder"));
    assert_success(MERGE("-o", "out"));
    assert_success(MERGE("--"));
    assert_success(TOOL("merge", "base", "folder", "theirs"));
    assert_success(run_shell("cmp out expected && cmp ours expected"));
    assert_success(TOOL("diff", "folder", "expected"));
}

Test(reloadtool_merge, names_the_lump_of_each_conflict_and_keeps_what_was_edited)
{
    WRITE_GAME("base", "DOC", "r{v=1}", "BYTES", "0", "O", "0", "T", "0");
    WRITE_GAME("ours", "DOC", "r{v=2}", "BYTES", "1", "O", "1");
    WRITE_GAME("theirs", "DOC", "r{v=3}", "BYTES", "2", "T", "2");
    WRITE_GAME("expected", "DOC", "r{v=2}", "BYTES", "1", "O", "1", "T", "2");
    assert_text(output_with_status(MERGE("--"), 1),
                "conflict: doc: /v: base 1, ours 2, theirs 3\n"
                "conflict: bytes: changed on both sides, and not a RELOAD document; ours kept\n"
                "conflict: o: changed in ours, removed in theirs; kept\n"
                "conflict: t: removed in ours, changed in theirs; kept\n");
    assert_success(RUN("cmp", "ours", "expected"));
    assert_success(MERGE("--theirs"));
    assert_success(RUN("cmp", "ours", "theirs"));
}
