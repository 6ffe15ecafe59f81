#include "support/run.h"
#include "support/suite.h"

#define HEROES "heroes{hero=0{name='Zo%EB' face=#400} hero=1{name='Bram'}}"

static void assert_holds(const char *name, const char *sketch)
{
    struct bytes expected = sketch_build(sketch);
    struct bytes found = test_read_file_or_lump(run_path(name));
    cr_assert(bytes_equal(expected, found.data, found.size), "%s is not %s", name, sketch);
    bytes_free(&expected);
    bytes_free(&found);
}

static void write_small_game()
{
    struct bytes game = {};
    struct bytes heroes = sketch_build(HEROES);
    build_lump(&game, "HEROES.RELD", heroes.data, heroes.size);
    build_lump(&game, "BROWSE.TXT", "title", 5);
    run_write("game.rpg", game.data, game.size);
    bytes_free(&heroes);
    bytes_free(&game);
}

Test(txt2reload, writes_a_file_or_a_pipe)
{
    run_write("a.kdl", "a { name Zoë }", SIZE_MAX);
    assert_success(RUN("txt2reload", "a.kdl", "a.reld"));
    assert_holds("a.reld", "a{name='Zo%EB'}");
    assert_success(run_shell("txt2reload - - < a.kdl | cmp - a.reld"));
}

Test(txt2reload, replaces_a_lump_but_never_a_whole_game)
{
    write_small_game();
    run_write("a.kdl", "a 1", SIZE_MAX);
    assert_failure(RUN("txt2reload", "a.kdl", "game.rpg"), 1, "whole game");
    assert_success(RUN("txt2reload", "a.kdl", "game.rpg/heroes.reld"));
    assert_holds("game.rpg/heroes.reld", "a=1");
    assert_contains(assert_success(RUN("reload2txt", "game.rpg")), "BROWSE.TXT: 5 bytes");
}

Test(txt2reload, a_dump_of_a_path_replaces_only_its_branches)
{
    write_small_game();
    assert_success(run_shell("reload2txt --path '*/name' game.rpg/heroes.reld | sed s/Bram/Pip/ | "
                             "txt2reload - game.rpg/heroes.reld"));
    assert_holds("game.rpg/heroes.reld",
                 "heroes{hero=0{name='Zo%EB' face=#400} hero=1{name='Pip'}}");
}

Test(txt2reload, a_branch_needs_a_target_or_as_root)
{
    sketch_write(run_path("h.reld"), HEROES);
    assert_success(RUN("reload2txt", "--path", "hero[1]", "h.reld", "-o", "hero.kdl"));
    assert_failure(RUN("txt2reload", "hero.kdl", "new.reld"), 1, "--as-root");
    assert_failure(RUN("txt2reload", "hero.kdl", "-"), 1, "--as-root");
    cr_assert_not(test_file_exists(run_path("new.reld")));

    assert_success(RUN("txt2reload", "--as-root", "hero.kdl", "new.reld"));
    assert_holds("new.reld", "hero=1{name='Bram'}");
    assert_failure(RUN("txt2reload", "hero.kdl", "new.reld"), 1,
                   "hero.kdl:1:1: new.reld has no node at /hero[1]");
}

Test(txt2reload, refuses_a_shortened_dump_and_leaves_the_target)
{
    sketch_write(run_path("h.reld"), HEROES);
    assert_failure(run_shell("reload2txt --short h.reld | txt2reload - h.reld"), 1,
                   "standard input:4:10: (omitted)");
    assert_failure(run_shell("reload2txt --depth 1 h.reld | txt2reload - h.reld"), 1, "(omitted)");
    assert_failure(run_shell("reload2txt -s -p 'hero[0]' h.reld | txt2reload - h.reld"), 1,
                   "(omitted)");
    assert_failure(run_shell("txt2reload - h.reld < /dev/null"), 1, "no root");
    assert_holds("h.reld", HEROES);
}

Test(txt2reload, names_a_character_that_latin1_lacks_and_both_ways_out)
{
    run_write("a.kdl", "a \"Zoë’s\"", SIZE_MAX);
    assert_failure(
        RUN("txt2reload", "a.kdl", "a.reld"), 1,
        "a.kdl:1:7: Latin-1, the game's encoding, cannot hold ’ (U+2019); replace it, or "
        "mark the string (utf8), or pass --utf8");
    assert_success(RUN("txt2reload", "--utf8", "a.kdl", "a.reld"));
    assert_holds("a.reld", "a='Zo%C3%AB%E2%80%99s'");
}

Test(txt2reload, names_the_encoding_option_for_bytes_that_are_not_utf8)
{
    run_write("latin1.kdl", "a \"Zo\xEB\"", SIZE_MAX);
    run_write("unmarked.kdl", "a\0\n\0", 4);
    assert_failure(RUN("txt2reload", "latin1.kdl", "a.reld"), 1, "--encoding");
    assert_failure(RUN("txt2reload", "unmarked.kdl", "a.reld"), 1, "--encoding");
}

#ifdef HAVE_ICONV
Test(txt2reload, reads_a_named_encoding_and_utf16_with_its_mark)
{
    run_write("latin1.kdl", "a \xEB", SIZE_MAX);
    run_write("little.kdl",
              "\xFF\xFE"
              "a\0 \0\xEB\0\r\0\n\0",
              12);
    run_write("big.kdl", "\xFE\xFF\0a\0 \0\xEB", 8);
    assert_success(RUN("txt2reload", "--encoding", "windows-1252", "latin1.kdl", "1.reld"));
    assert_success(RUN("txt2reload", "little.kdl", "2.reld"));
    assert_success(RUN("txt2reload", "big.kdl", "3.reld"));
    assert_holds("1.reld", "a='%EB'");
    assert_holds("2.reld", "a='%EB'");
    assert_holds("3.reld", "a='%EB'");
}
#endif

Test(txt2reload, notices_swapped_or_missing_arguments)
{
    sketch_write(run_path("a.reld"), "a");
    run_write("a.kdl", "b", SIZE_MAX);
    assert_failure(RUN("txt2reload", "a.reld", "a.kdl"), 1, "a RELOAD document, not text");
    assert_failure(RUN("txt2reload", "missing.kdl", "a.reld"), 1, "missing.kdl");
    assert_failure(RUN("txt2reload", "a.kdl"), 2, "--help");
    assert_text(run_read("a.kdl", nullptr), "b");
}

Test(txt2reload, a_string_of_64_megabytes_comes_back)
{
    sketch_write(run_path("a.reld"), "a=#67108864");
    assert_success(run_shell("reload2txt a.reld | txt2reload - - | cmp - a.reld"));
}

Test(txt2reload, an_exact_dump_of_the_corpus_comes_back_byte_for_byte)
{
    skip_without_data();
    struct corpus_document document;
    for (size_t i = 0; corpus_document(i, &document); i++) {
        struct run run = run_shell("reload2txt --exact '%s' | txt2reload - -", document.path);
        assert_text(sha256_of(assert_success(run), run.output_size).hex, document.sha256);
    }
}
