#include "fixture.h"

static const char *changes(const char *before, const char *after)
{
    write_document("a", before);
    write_document("b", after);
    return output_with_status(TOOL("diff", "a", "b"), 1);
}

Test(reloadtool_diff, gives_one_line_for_each_kind_of_change)
{
    assert_text(changes("r{h=1{n='Zo%EB'}}", "r{h=1{n=8}}"), "/h[1]/n: \"Zoë\" -> 8\n");
    assert_text(changes("r{h=1}", "r{h=0{n='x'} h=1}"), "/h[0]: added h 0 { n \"x\" }\n");
    assert_text(changes("r{a b=2}", "r{a}"), "/b: removed b 2\n");
    assert_text(changes("r{a b c}", "r{b c a}"), "/a: moved after /c\n");
    assert_text(changes("r{a b c}", "r{c a b}"), "/c: moved to the front\n");
    assert_text(changes("r", "s"), "/: renamed r -> s\n");
    assert_contains(changes("r{i}", "r{i=#2000}"), "/i: #null -> (2000 bytes, CRC-32 ");
}

Test(reloadtool_diff, takes_one_insertion_among_unkeyed_siblings_as_one_change)
{
    assert_text(changes("r{_{s='a'} _{s='b'}}", "r{_{s='new'} _{s='a'} _{s='b'}}"),
                "/\"\"[#0]: added \"\" { s \"new\" }\n");
}

Test(reloadtool_diff, cuts_a_large_branch_short)
{
    struct bytes sketch = {};
    bytes_print(&sketch, "r{big{");
    for (int i = 0; i < 1000; i++)
        bytes_print(&sketch, "item=%d ", i);
    bytes_print(&sketch, "last}}");
    const char *line = changes("r", sketch.data);
    bytes_free(&sketch);
    assert_contains(line, "; ... }\n");
    cr_assert_lt(strlen(line), 250);
}

Test(reloadtool_diff, shortens_a_huge_string_even_if_it_reads_as_text)
{
    char sketch[4096];
    (void)snprintf(sketch, sizeof sketch, "r{i='%02048d'}", 7);
    assert_contains(changes("r{i}", sketch), "007\"\n");
    (void)snprintf(sketch, sizeof sketch, "r{i='%02049d'}", 7);
    assert_contains(changes("r{i}", sketch), "/i: #null -> (2049 bytes, CRC-32 ");
}

Test(reloadtool_diff, ignores_paths_and_order_when_asked)
{
    changes("r{time=1 a b{time=1}}", "r{b{time=2} a time=2}");
    output_with_status(TOOL("diff", "--ignore-order", "--ignore", "time", "a", "b"), 1);
    assert_text(assert_success(TOOL("diff", "--ignore-order", "--ignore", "time", "--ignore",
                                    "b/time", "a", "b")),
                "");
}

Test(reloadtool_diff, compares_games_lump_by_lump_in_any_order_and_case)
{
    WRITE_GAME("a", "SAME", "1", "DOC", "r{x=1}", "BYTES", "ab", "GROWN", "a", "GONE", "");
    WRITE_GAME("b", "new", "abc", "grown", "ab", "bytes", "ac", "doc", "r{x=2}", "same", "1");
    assert_text(output_with_status(run_shell("cat a | reloadtool diff - b"), 1),
                "doc: /x: 1 -> 2\n"
                "bytes: differs, 2 bytes\n"
                "grown: differs, 1 -> 2 bytes\n"
                "gone: removed, 0 bytes\n"
                "new: added, 3 bytes\n");
}

Test(reloadtool_diff, exits_with_2_on_trouble_and_goes_on_past_a_damaged_lump)
{
    WRITE_GAME("g", "A", "r{x}", "B", "r{x=1}");
    assert_success(run_shell("reloadtool extract g d && reloadtool set d/b x 2"));
    write_damaged_document("d/a");
    struct run run = TOOL("diff", "g", "d");
    assert_failure(run, 2, "d/a: byte");
    assert_text(run.output, "b: /x: 1 -> 2\n");
    assert_failure(TOOL("diff", "g", "g/a"), 2, "a whole game");
    assert_failure(TOOL("diff", "g", "absent"), 2, "absent");
    assert_failure(run_shell("reloadtool diff - - <g"), 2, "only one");
}
