/* ls, extract and pack. */
#include "fixture.h"

Test(reloadtool_ls, gives_sizes_and_tells_documents_by_their_bytes)
{
    WRITE_GAME("g.rpg", "BROWSE.TXT", "hello", "G.Z00", "r{x}", "FAKE.RELD", "");
    const char *listing = "         5  -       browse.txt\n"
                          "        32  RELOAD  g.z00\n"
                          "         0  -       fake.reld\n";
    assert_text(assert_success(TOOL("ls", "g.rpg")), listing);
    assert_text(assert_success(run_shell("cat g.rpg | reloadtool ls -")), listing);
}

Test(reloadtool_ls, lists_a_damaged_game_up_to_the_damage)
{
    WRITE_GAME("g.rpg", "A", "whole", "B", "cut short");
    struct run run = run_shell("head -c 22 g.rpg >cut.rpg; reloadtool ls cut.rpg");
    assert_failure(run, 1, "cut.rpg");
    assert_text(run.output, "         5  -       a\n");
}

Test(reloadtool_extract, writes_each_lump_unchanged_under_its_name_in_lower_case)
{
    WRITE_GAME("g.rpg", "A B~.TXT", "one", "EMPTY", "", "NOTES.GZ", "plain");
    assert_success(TOOL("extract", "g.rpg", "out"));
    assert_text(test_list_folder("out"), "a b~.txt empty notes.gz");
    assert_text(run_read("out/a b~.txt", nullptr), "one");
    assert_text(run_read("out/notes.gz", nullptr), "plain");
}

Test(reloadtool_extract, writes_nothing_if_a_name_could_leave_the_folder)
{
    static const char *const names[] = {"..",      ".",     ".. ",    "C:x",         "a:stream",
                                        "NUL",     "con.x", "Aux .b", "COM1.tar.gz", "lpt9",
                                        "CONOUT$", "a.",    "a ",     "../up",       "..\\up"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        WRITE_GAME("g.rpg", "FIRST", "fine", names[i], "bad");
        assert_failure(TOOL("extract", "--force", "g.rpg", "out"), 1, "g.rpg");
        assert_text(test_list_folder("."), "g.rpg");
    }
    WRITE_GAME("g.rpg", "CONSOLE", "", "COM10", "", "..A", "");
    assert_success(TOOL("extract", "g.rpg", "out"));
}

Test(reloadtool_extract, never_writes_through_a_link)
{
    static const char *const links[] = {"ln -s ../outside out/b", "ln -s ../outside out/B",
                                        "ln -s ../absent out/b", "ln -s ../absent out/B"};
    WRITE_GAME("g.rpg", "A", "new", "B", "new");
    run_write("outside", "old", SIZE_MAX);
    for (size_t i = 0; i < sizeof links / sizeof *links; i++) {
        assert_success(run_shell("rm -rf out; mkdir out; %s", links[i]));
        assert_failure(TOOL("extract", "--force", "g.rpg", "out"), 1, "link");
        cr_assert(!test_file_exists("out/a"));
    }
    assert_success(run_shell("rm out/B; ln outside out/b"));
    assert_success(TOOL("extract", "--force", "g.rpg", "out"));
    assert_text(run_read("outside", nullptr), "old");
    cr_assert(!test_file_exists("absent"));
}

Test(reloadtool_extract, replaces_an_edited_file_only_by_force)
{
    WRITE_GAME("g.rpg", "A", "one", "B", "two");
    assert_success(TOOL("extract", "g.rpg", "out"));
    assert_success(TOOL("extract", "g.rpg", "out"));
    assert_success(run_shell("rm out/a out/b; printf edit >out/B"));
    assert_failure(TOOL("extract", "g.rpg", "out"), 1, "--force");
    assert_text(test_list_folder("out"), "B");
    assert_success(TOOL("extract", "-f", "g.rpg", "out"));
    assert_text(test_list_folder("out"), "B a");
    assert_text(run_read("out/B", nullptr), "two");
}

Test(reloadtool_extract, keeps_the_last_of_names_that_differ_by_case_and_says_so)
{
    WRITE_GAME("g.rpg", "a", "first", "A", "last");
    assert_failure(TOOL("extract", "g.rpg", "out"), 0, "several lumps");
    assert_text(run_read("out/a", nullptr), "last");
}

Test(reloadtool_extract, does_not_take_an_archive_for_the_folder)
{
    WRITE_GAME("g.rpg", "A", "one");
    WRITE_GAME("h.rpg", "B", "two");
    assert_failure(TOOL("extract", "g.rpg", "h.rpg"), 1, "h.rpg");
    assert_failure(run_shell("ln -s h.rpg link; reloadtool extract g.rpg link"), 1, "link");
    assert_text(assert_success(TOOL("ls", "h.rpg")), "         3  -       b\n");
}

Test(reloadtool_pack, follows_the_engines_order_and_leaves_out_temporary_files)
{
    assert_success(run_shell("mkdir -p in/sub; cd in; for name in Z a archinym.lmp browse.txt "
                             "b.tmp C.TMP; do printf $name >$name; done"));
    WRITE_GAME("expected", "BROWSE.TXT", "browse.txt", "ARCHINYM.LMP", "archinym.lmp", "A", "a",
               "Z", "Z");
    assert_success(run_shell("reloadtool pack in g.rpg && cmp g.rpg expected"));
    assert_success(run_shell("reloadtool pack in - | cmp - expected"));
    for (int round = 0; round < 2; round++)
        assert_success(run_shell("reloadtool pack in in/g.rpg && cmp in/g.rpg expected"));
}

Test(reloadtool_pack, leaves_the_old_game_if_a_file_cannot_be_a_lump)
{
    run_write("g.rpg", "old", SIZE_MAX);
    assert_failure(run_shell("mkdir in; reloadtool pack in g.rpg"), 1, "no files");
    assert_failure(run_shell("touch in/a in/A; reloadtool pack in g.rpg"), 1, "letter case");
    assert_failure(run_shell("mv in/A in/%051d; reloadtool pack in g.rpg", 0), 1, "000000");
    assert_failure(run_shell("rm in/*; touch in/reld; reloadtool pack in g.rpg"), 1, "first lump");
    assert_text(run_read("g.rpg", nullptr), "old");
    assert_text(test_list_folder("."), "g.rpg in");
}

Test(reloadtool_pack, undoes_extract_for_real_games)
{
    skip_without_data();
    assert_success(run_shell("for game in '%s'/*.rpg '%s'; do rm -rf out; "
                             "reloadtool extract \"$game\" out && reloadtool pack out g.rpg && "
                             "reloadtool diff \"$game\" g.rpg || exit; done",
                             data_path("corpus/games"),
                             data_path("cases/good/odd-lump-names.rpg")));
}

Test(reloadtool_pack, replaces_no_document)
{
    WRITE_GAME("g", "A", "r{x=1}");
    write_document("a", "r{y=2}");
    assert_failure(TOOL("pack", "g", "a"), 1, "would be lost");
    assert_failure(TOOL("pack", "g", "g/a"), 1, "would be lost");
    assert_text(sketch_of_file("a"), "r{y=2}");
}
