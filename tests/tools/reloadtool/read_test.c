/* get, find and check. */
#include "fixture.h"

#include <unistd.h>

Test(reloadtool_get, prints_each_type_as_text)
{
    static const char *const cases[][2] = {
        {"i", "-5\n"},
        {"f", "2.0\n"},
        {"n", "\n"},
        {"latin", "Zoë\n"},
        {"utf8", "Zoë\n"},
        {"lines", "a\n\t\"b\\\\u{86}\n"},
        {"data", "(base64)\"YQBi\"\n"},
    };
    write_document("a", "r{i=-5 f=2.0 n latin='Zo%EB' utf8='Zo%C3%AB' lines='a%0A%09%22b%5C%86' "
                        "data='a%00b'}");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_text(assert_success(TOOL("get", "a", cases[i][0])), cases[i][1]);
}

Test(reloadtool_get, gives_the_stored_bytes_with_raw)
{
    WRITE_GAME("g.rpg", "A.RELD", "r{data='%EB%00%1B'}");
    struct run run = TOOL("get", "--raw", "g.rpg/a.reld", "/data");
    cr_assert(run.status == 0 && run.output_size == 3 && memcmp(run.output, "\xeb\0\x1b", 3) == 0);
}

Test(reloadtool_get, wants_exactly_one_match_in_one_document)
{
    WRITE_GAME("g.rpg", "A", "r{x=1 x=2}");
    assert_failure(TOOL("get", "g.rpg/a", "y"), 1, "nothing matches y");
    assert_failure(TOOL("get", "g.rpg/a", "/r/x"), 1, "starts below the root");
    assert_failure(TOOL("get", "g.rpg/a", "x"), 1, "/x[1] and /x[2]");
    assert_failure(TOOL("get", "g.rpg/a", "x["), 2, "column 3");
    assert_failure(TOOL("get", "g.rpg", "x"), 1, "whole game");
}

Test(reloadtool_get, does_not_take_damage_for_a_missing_node)
{
    write_damaged_document("a");
    assert_text(assert_success(TOOL("get", "a", "good")), "1\n");
    assert_failure(TOOL("get", "a", "bad/x"), 1, "byte");
}

Test(reloadtool_find, lists_matches_in_documents_and_games)
{
    write_document("zoë", "r{hero=0{name='Zo%EB'} hero=1{name}}");
    WRITE_GAME("g.rpg", "TEXT", "name", "100.Z", "r{zone{name='a%09b%0A%22c%22'}}");
    assert_text(assert_success(TOOL("find", "**/name", "zoë", "g.rpg")),
                "zoë\t\t/hero[0]/name\tZoë\n"
                "zoë\t\t/hero[1]/name\t\n"
                "g.rpg\t100.z\t/zone/name\ta\\tb\\n\"c\"\n");
    assert_text(assert_success(TOOL("find", "-l", "**/name", "zoë", "g.rpg")),
                "zoë\ng.rpg/100.z\n");
}

Test(reloadtool_find, chooses_lumps_by_glob)
{
    static const char *const cases[][2] = {
        {"*.reld", "g/a.reld\ng/b.reld.reld\n"},
        {"G.Z??", "g/g.z07\n"},
        {"*z[0-9][!0-6]", "g/g.z07\n"},
        {"[]a]*", "g/a.reld\n"},
        {"[*", "g/[\n"},
    };
    WRITE_GAME("g", "A.RELD", "r{x}", "B.RELD.RELD", "r{x}", "G.Z07", "r{x}", "[", "r{x}");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_text(assert_success(TOOL("find", "-l", "--lump", cases[i][0], "x", "g")),
                    cases[i][1]);
    assert_text(output_with_status(TOOL("find", "--lump=a", "--lump=*.z", "x", "g"), 1), "");
}

Test(reloadtool_find, goes_on_past_damage_and_exits_like_grep)
{
    write_document("a", "r{x=1}");
    write_damaged_document("damaged");
    assert_text(output_with_status(TOOL("find", "y", "a"), 1), "");
    struct run run = TOOL("find", "**/x", "damaged", "absent", "a");
    assert_failure(run, 2, "damaged: byte");
    assert_contains(run.errors, "absent");
    assert_text(run.output, "a\t\t/x\t1\n");
}

Test(reloadtool_check, names_each_damaged_document_and_goes_on)
{
    WRITE_GAME("g.rpg", "A.RELD", "r{x}", "B.RELD", "garbage", "C.RELD", "", "D", "r{x}");
    write_damaged_document("damaged");
    assert_success(run_shell("reloadtool extract g.rpg g && cp damaged g/a.reld"));
    struct run run = TOOL("check", "damaged", "g", "absent", "g.rpg/d");
    cr_assert_eq(run.status, 1);
    assert_contains(run.errors, "damaged: byte");
    assert_contains(run.errors, "g/a.reld: byte");
    assert_contains(run.errors, "g/b.reld");
    assert_contains(run.errors, "absent");
    assert_text(run.output, "documents: 2 sound, 4 damaged or unreadable\n");
    assert_text(assert_success(TOOL("check", "-q", "g.rpg/d")), "");
}

Test(reloadtool_check, looks_into_the_games_of_a_folder)
{
    WRITE_GAME("b.rpg", "A.RELD", "r{x}", "B.Z00", "garbage");
    WRITE_GAME("a.rpg", "A.RELD", "r{x}");
    assert_success(run_shell("mkdir d && reloadtool extract a.rpg d/c.rpgdir && mv *.rpg d"));
    struct run run = TOOL("check", "d");
    assert_failure(run, 1, "d/b.rpg/");
    assert_text(run.output, "documents: 3 sound, 1 damaged or unreadable\n");
    assert_text(TOOL("find", "-l", "x", "d/").output,
                "d/a.rpg/a.reld\nd/b.rpg/a.reld\nd/c.rpgdir/a.reld\n");
}

Test(reloadtool_check, accepts_the_corpus_and_refuses_each_bad_case)
{
    skip_without_data();
    assert_text(assert_success(
                    run_shell("cd '%s' && reloadtool check games/* loose/*", data_path("corpus"))),
                "documents: 180 sound, 0 damaged or unreadable\n");
    assert_text(run_shell("for file in '%s'/*; do reloadtool check -q \"$file\"; "
                          "test $? = 1 || echo \"$file\"; done",
                          data_path("cases/bad"))
                    .output,
                "");
}

/* A root whose string is 500,000,000 bytes, most of them a hole in the file. */
Test(reloadtool_check, needs_no_more_memory_for_a_huge_document)
{
    struct bytes start = bytes_from_hex("52454c44 01 0d000000 1965cd1d 0865cd1d 00 06 8094ebdc03");
    run_write("huge", start.data, start.size);
    bytes_free(&start);
    cr_assert_eq(truncate("huge", 500000026), 0);
    write_document("small", "r");
    struct run small = TOOL("check", "small"), huge = TOOL("check", "huge");
    assert_success(huge);
    cr_assert_lt(huge.peak_kilobytes - small.peak_kilobytes, 8 * 1024);
}

Test(reloadtool_check, shows_progress_on_a_terminal_and_wipes_it)
{
    write_document("a", "r");
    if (run_shell("script --version").status != 0)
        cr_skip_test("needs script from util-linux");
    assert_contains(run_shell("script -qc 'reloadtool check a a' /dev/null").output,
                    "\rfile 2 of 2\r            \rdocuments: 2 sound");
    assert_text(run_shell("script -qc 'reloadtool find -l / a a | cat' /dev/null").output,
                "a\r\na\r\n");
}
