/* set and rm. */
#include "fixture.h"

Test(reloadtool_set, keeps_the_type_and_prints_old_and_new)
{
    write_document("a", "r{i=1 f=0.5 s='x'}");
    assert_text(assert_success(TOOL("set", "a", "i", "-9999")), "/i: 1 -> -9999\n");
    assert_text(assert_success(TOOL("set", "a", "f", "-.25")), "/f: 0.5 -> -0.25\n");
    assert_text(assert_success(TOOL("set", "a", "f", "2")), "/f: -0.25 -> 2.0\n");
    assert_text(assert_success(TOOL("set", "a", "s", "007")), "/s: \"x\" -> \"007\"\n");
    assert_text(sketch_of_file("a"), "r{i=-9999 f=2.0 s='007'}");
}

Test(reloadtool_set, refuses_what_is_not_wholly_a_number)
{
    static const char *const texts[] = {"9,999", "12abc", "",      "1 2",   "1//2",
                                        "1;",    "\"1\"", "1.2.3", "#null", "1e999"};
    write_document("a", "r{i=1 f=0.5}");
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        assert_failure(TOOL("set", "a", "i", texts[i]), 1, "a: /i: ");
        assert_failure(TOOL("set", "a", "f", texts[i]), 1, "a: /f: ");
    }
    assert_failure(TOOL("set", "a", "i", "1.000"), 1, "not an integer");
    assert_failure(TOOL("set", "a", "i", "9223372036854775808"), 1, "a: /i: ");
    assert_text(sketch_of_file("a"), "r{i=1 f=0.5}");
}

Test(reloadtool_set, changes_the_type_only_when_told)
{
    write_document("a", "r{i=1 s='x' n t='y'}");
    assert_failure(TOOL("set", "a", "n", "5"), 1, "--type");
    assert_success(TOOL("set", "a", "n", "5", "--type", "float"));
    assert_success(TOOL("set", "a", "i", "12abc", "--type=string"));
    assert_success(TOOL("set", "a", "s", "12", "-t", "int"));
    assert_success(TOOL("set", "a", "t", "--type", "null"));
    assert_failure(TOOL("set", "a", "t", "1", "--type", "bool"), 2, "--type takes");
    assert_text(sketch_of_file("a"), "r{i='12abc' s=12 n=5.0 t}");
}

Test(reloadtool_set, stores_latin1_and_names_a_character_beyond_it)
{
    write_document("a", "r{s=''}");
    assert_success(TOOL("set", "a", "s", "Zoë"));
    assert_failure(TOOL("set", "a", "s", "Zoë’s"), 1, "’ (U+2019); replace it, or pass --utf8");
    assert_failure(TOOL("set", "a", "s", "Zo\xeb"), 1, "UTF-8");
    assert_text(assert_success(TOOL("get", "-r", "a", "s")), "Zo\xeb");
    assert_success(TOOL("set", "--utf8", "a", "s", "Zoë’s"));
    assert_text(assert_success(TOOL("get", "-r", "a", "s")), "Zoë’s");
}

Test(reloadtool_set, takes_text_as_it_stands_unless_asked_for_escapes)
{
    write_document("a", "r{s=''}");
    assert_success(TOOL("set", "a", "s", "--", "-\"a\\n\"\n\x1b "));
    assert_text(assert_success(TOOL("get", "-r", "a", "s")), "-\"a\\n\"\n\x1b ");
    assert_success(TOOL("set", "-e", "a", "s", "\\u{86}\\n"));
    assert_text(assert_success(TOOL("get", "-r", "a", "s")), "\x86\n");
}

Test(reloadtool_set, wants_one_match_and_creates_only_when_asked)
{
    write_document("a", "r{hero=0{x=1} hero=1{x=1}}");
    assert_failure(TOOL("set", "--create", "a", "hero/x", "2"), 1, "several");
    assert_failure(TOOL("set", "a", "hero[2]/x", "2"), 1, "--create");
    assert_failure(TOOL("set", "--create", "a", "hero/y/z", "2"), 1, "hero matches several");
    assert_success(TOOL("set", "--create", "a", "hero[2]/x", "2"));
    assert_success(TOOL("set", "-c", "a", "hero[2]/code", "007"));
    assert_success(TOOL("set", "-c", "a", "hero[2]/scale", "0.5"));
    assert_text(sketch_of_file("a"), "r{hero=0{x=1} hero=1{x=1} hero=2{x=2 code='007' scale=0.5}}");
}

Test(reloadtool_set, takes_the_bytes_of_a_file)
{
    write_document("a", "r{s='' i=1}");
    run_write("data", "\x1f\x8b\0\xc3\xab\r\n", 7);
    assert_success(TOOL("set", "--file", "data", "a", "s"));
    assert_success(run_shell("reloadtool get --raw a s | cmp - data"));
    assert_failure(TOOL("set", "--file", "data", "a", "i"), 1, "--type");
    assert_failure(TOOL("set", "--file", "data", "a", "s", "x"), 2, "either");
}

Test(reloadtool_set, asks_whether_a_file_of_saved_text_is_to_be_converted)
{
    static const char *const texts[] = {"Zoë\nB\n", "Zoë\r\nB\r\n", "\xef\xbb\xbfZoë\rB"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        write_document("a", "r{s='old' pixels='%00'}");
        run_write("data", texts[i], SIZE_MAX);
        assert_failure(TOOL("set", "--file", "data", "a", "s"), 1, "--text converts it");
        assert_success(TOOL("set", "--file", "data", "--text", "a", "s"));
        assert_text(assert_success(TOOL("get", "-r", "a", "s")), "Zo\xeb\nB");
        assert_success(TOOL("set", "--file", "data", "--raw", "a", "s"));
        assert_text(assert_success(TOOL("get", "-r", "a", "s")), texts[i]);
        assert_success(TOOL("set", "--file", "data", "a", "pixels"));
        assert_text(assert_success(TOOL("get", "-r", "a", "pixels")), texts[i]);
    }
    run_write("data", "Zo\xeb", SIZE_MAX);
    assert_failure(TOOL("set", "--file", "data", "--text", "a", "s"), 1, "--encoding");
    assert_failure(TOOL("set", "--text", "a", "s", "x"), 2, "goes with --file");
}

Test(reloadtool_set, takes_back_whatever_get_prints)
{
    static const char *const strings[] = {"%86Fire%0D", "a%00b", "%5Cu{86}%5C%86",
                                          "(base64)%22AA==%22"};
    for (size_t i = 0; i < sizeof strings / sizeof *strings; i++) {
        char sketch[64];
        snprintf(sketch, sizeof sketch, "r{s='%s' t=''}", strings[i]);
        write_document("a", sketch);
        assert_success(run_shell("reloadtool set a t \"$(reloadtool get a s)\" && "
                                 "reloadtool get -r a s >s && reloadtool get -r a t | cmp - s"));
    }
}

Test(reloadtool_set, edits_a_lump_and_keeps_the_others)
{
    WRITE_GAME("g.rpg", "A", "one", "B.RELD", "r{x=1}", "C", "two");
    WRITE_GAME("expected", "A", "one", "B.RELD", "r{x=1000}", "C", "two");
    assert_success(run_shell("reloadtool set g.rpg/b.reld x 1000 && cmp g.rpg expected"));
}

#ifdef HAVE_ZLIB
Test(reloadtool_set, leaves_a_compressed_game_compressed)
{
    WRITE_GAME("g", "A", "r{x=1 y=1}");
    assert_success(run_shell("reloadtool pack g g.gz && reloadtool set g.gz/a x 2 && "
                             "printf 'g.gz\\ta\\ty\\t3' | reloadtool set --from -"));
    cr_assert(memcmp(run_read("g.gz", nullptr), "\x1f\x8b", 2) == 0);
    assert_text(sketch_of_file("g.gz/a"), "r{x=2 y=3}");
}
#endif

Test(reloadtool_set, is_a_filter_on_standard_input)
{
    write_document("a", "r{x=1}");
    assert_text(run_shell("cat a | reloadtool set - x 2 >b").errors, "/x: 1 -> 2\n");
    assert_text(sketch_of_file("b"), "r{x=2}");
}

Test(reloadtool_set, leaves_the_file_alone_on_a_dry_run_or_without_a_change)
{
    write_document("a", "r{x=1}");
    const char *before = run_shell("ls -i a").output;
    assert_text(assert_success(TOOL("set", "--dry-run", "a", "x", "2")), "/x: 1 -> 2\n");
    assert_text(assert_success(TOOL("rm", "-n", "a", "x")), "/x: removed x 1\n");
    assert_success(TOOL("set", "a", "x", "1"));
    assert_text(run_shell("ls -i a").output, before);
    assert_text(sketch_of_file("a"), "r{x=1}");
}

Test(reloadtool_set, claims_nothing_if_the_save_fails)
{
    write_damaged_document("a");
    write_damaged_document("copy");
    struct run run = TOOL("set", "a", "good", "2");
    assert_failure(run, 1, "byte");
    assert_text(run.output, "");
    assert_success(RUN("cmp", "a", "copy"));
}

Test(reloadtool_rm, removes_one_branch_or_with_all_every_match)
{
    write_document("a", "r{x{x y} z=1{x{a=1 b{c} d='e'}} x}");
    assert_failure(TOOL("rm", "a", "x"), 1, "--all");
    assert_failure(TOOL("rm", "a", "q"), 1, "nothing matches");
    assert_failure(TOOL("rm", "a", "/"), 1, "root");
    assert_text(assert_success(TOOL("rm", "a", "z/x")),
                "/z[1]/x: removed x { a 1; b { c }; d \"e\" }\n");
    assert_text(assert_success(TOOL("rm", "--all", "a", "**/x")),
                "/x[#0]: removed x { x; y }\n/x[#1]: removed x\n");
    assert_text(sketch_of_file("a"), "r{z=1}");
}

Test(reloadtool_rm, repairs_a_document_by_removing_its_damaged_branch)
{
    write_damaged_document("a");
    assert_failure(TOOL("rm", "a", "good"), 1, "byte");
    assert_contains(assert_success(TOOL("rm", "a", "bad")), "unreadable");
    assert_text(sketch_of_file("a"), "r{good=1}");
}
