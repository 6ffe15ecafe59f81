#include "support/run.h"
#include "support/suite.h"

#include <glob.h>

#define HEROES "heroes{hero=0{name='Zo%EB' face=#400} hero=1{name='Bram'}}"
#define BRAM "(reload)branch \"/hero[1]\"\nhero 1 {\n  name \"Bram\"\n}\n"

static void write_small_game()
{
    struct bytes game = {};
    struct bytes first = sketch_build("a{b=1}");
    struct bytes second = sketch_build("c");
    build_lump(&game, "BROWSE.TXT", "123456789", 9);
    build_lump(&game, "A.RELD", first.data, first.size);
    build_lump(&game, "ODD\x85NAME", "", 0);
    build_lump(&game, "100.Z", second.data, second.size);
    run_write("game.rpg", game.data, game.size);
    bytes_free(&first);
    bytes_free(&second);
    bytes_free(&game);
}

Test(reload2txt, prints_a_file_a_lump_or_a_pipe)
{
    write_small_game();
    sketch_write(run_path("a.reld"), "a{b=1}");
    assert_text(assert_success(RUN("reload2txt", "a.reld")), "a {\n  b 1\n}\n");
    assert_text(assert_success(RUN("reload2txt", "game.rpg/a.reld")), "a {\n  b 1\n}\n");
    assert_text(assert_success(run_shell("cat a.reld | reload2txt -")), "a {\n  b 1\n}\n");
#ifdef HAVE_ZLIB
    assert_text(assert_success(run_shell("gzip < a.reld | reload2txt -")), "a {\n  b 1\n}\n");
#endif
}

Test(reload2txt, prints_a_game_with_a_comment_for_every_lump)
{
    write_small_game();
    assert_text(assert_success(RUN("reload2txt", "game.rpg")),
                "// BROWSE.TXT: 9 bytes, CRC-32 cbf43926\n// A.RELD\na {\n  b 1\n}\n"
                "// \"ODD\\u{85}NAME\": 0 bytes, CRC-32 00000000\n// \"100.Z\"\nc\n");
    assert_text(assert_success(RUN("reload2txt", "--path", "b", "game.rpg")),
                "// A.RELD\n(reload)branch \"/b\"\nb 1\n");
}

Test(reload2txt, path_prints_each_match_once_after_its_place)
{
    sketch_write(run_path("h.reld"), HEROES);
    assert_text(assert_success(RUN("reload2txt", "--path", "hero[name=\"Bram\"]", "h.reld")), BRAM);
    sketch_write(run_path("n.reld"), "a{b{b=1} c{b=2}}");
    assert_text(assert_success(RUN("reload2txt", "--exact", "--path", "**/b", "n.reld")),
                "(reload)branch \"/b\"\n(reload)names \"a\" \"b\" \"c\"\nb {\n  b 1\n}\n"
                "(reload)branch \"/c/b\"\nb 2\n");
    assert_contains(assert_success(RUN("reload2txt", "--path", "/", "n.reld")),
                    "(reload)branch \"/\"\na {\n");
    assert_failure(RUN("reload2txt", "--path", "hero[2]", "h.reld"), 1,
                   "h.reld: nothing matches hero[2]");
}

Test(reload2txt, passes_on_depth_short_and_ascii)
{
    sketch_write(run_path("h.reld"), HEROES);
    assert_text(assert_success(RUN("reload2txt", "--depth", "0", "h.reld")),
                "heroes (omitted)\"2 children\"\n");
    assert_contains(assert_success(RUN("reload2txt", "--short", "--ascii", "h.reld")),
                    "name \"Zo\\u{eb}\"\n    face (omitted)\"400 bytes, CRC-32 ");
}

Test(reload2txt, a_mistake_in_the_command_line_exits_with_2)
{
    assert_failure(RUN("reload2txt"), 2, "--help");
    assert_failure(RUN("reload2txt", "--depth", "-1", "a.reld"), 2, "--depth");
    assert_failure(RUN("reload2txt", "--path", "hero[", "a.reld"), 2, "column 6 of the path");
    assert_contains(assert_success(RUN("reload2txt", "--help")), "--exact");
    assert_contains(assert_success(RUN("reload2txt", "--version")), RELOAD_VERSION);
}

Test(reload2txt, reads_only_what_it_prints_and_keeps_the_output_file_after_damage)
{
    struct bytes document = sketch_build("a{sound{x=1} damaged{y='z'}}");
    char *value = memchr(document.data, 'z', document.size);
    REQUIRE(value);
    value[-2] = 99;
    run_write("d.reld", document.data, document.size);
    bytes_free(&document);

    assert_success(RUN("reload2txt", "--depth", "1", "d.reld"));
    assert_success(RUN("reload2txt", "--path", "sound/x", "-o", "out.kdl", "d.reld"));
    assert_failure(RUN("reload2txt", "-o", "out.kdl", "d.reld"), 1, "d.reld: byte ");
    assert_text(run_read("out.kdl", nullptr), "(reload)branch \"/sound/x\"\nx 1\n");
}

Test(reload2txt, keeps_going_past_damage_with_a_mark_that_txt2reload_refuses)
{
    struct bytes game = {};
    struct bytes document = sketch_build("a{b=1}");
    build_lump(&game, "CUT.RELD", document.data, document.size - 1);
    build_lump(&game, "A.RELD", document.data, document.size);
    run_write("game.rpg", game.data, game.size);
    run_write("empty.reld", "", 0);
    bytes_free(&document);
    bytes_free(&game);

    const char *text = assert_success(RUN("reload2txt", "--keep-going", "game.rpg"));
    assert_contains(text, "damaged (omitted)\"the rest\" // CUT.RELD: byte ");
    assert_contains(text, "\n// A.RELD\na {\n  b 1\n}\n");
    assert_failure(run_shell("reload2txt -k game.rpg | txt2reload - out"), 1, "(omitted)");
    assert_success(RUN("reload2txt", "-k", "empty.reld", "-o", "empty.kdl"));
    assert_failure(RUN("txt2reload", "empty.kdl", "out"), 1, "(omitted)");
    assert_failure(RUN("reload2txt", "-k", "absent.reld"), 1, "absent.reld");
}

Test(reload2txt, does_not_write_its_text_over_a_document)
{
    sketch_write(run_path("a.reld"), "a");
    assert_failure(RUN("reload2txt", "a.reld", "-o", "a.reld"), 1, "a.reld");
    assert_text(assert_success(RUN("reload2txt", "a.reld")), "a\n");
}

Test(reload2txt, a_full_disk_is_an_error_and_a_closed_pipe_is_not)
{
    struct bytes list = build_list(100000);
    run_write("list.reld", list.data, list.size);
    bytes_free(&list);
    assert_text(assert_success(run_shell("reload2txt list.reld | head -n 1")), "list {\n");
    assert_success(run_shell("trap '' PIPE; reload2txt list.reld | head -n 1"));
    if (!test_file_exists("/dev/full"))
        cr_skip_test("no /dev/full");
    assert_failure(run_shell("reload2txt list.reld > /dev/full"), 1, "No space left");
}

/* A root with 5,000 strings of 100,000 zeros, which are holes in the file. */
static void write_huge_document(const char *path)
{
    enum { COUNT = 5000, STRING_SIZE = 100000 };
    struct bytes head = {};
    bytes_append(&head, "\xA6\x86\x01\x00\x01\x06", 6);
    build_vli(&head, STRING_SIZE);
    struct bytes root = bytes_from_hex("52454C44 01 0D000000 6528CE1D 5428CE1D 01 00");
    build_vli(&root, COUNT);

    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(root.data, root.size, 1, file));
    for (int i = 0; i < COUNT; i++)
        REQUIRE(fwrite(head.data, head.size, 1, file) && !fseek(file, STRING_SIZE + 1, SEEK_CUR));
    REQUIRE(fputs("\1\1a", file) >= 0 && fclose(file) == 0);
    bytes_free(&head);
    bytes_free(&root);
}

Test(reload2txt, dumps_500_megabytes_in_under_32)
{
    write_huge_document(run_path("huge.reld"));
    struct run run = run_shell("reload2txt huge.reld | wc -l");
    cr_assert_eq(strtol(assert_success(run), nullptr, 10), 5002);
    cr_assert_lt(run.peak_kilobytes, 32 << 10);
}

Test(reload2txt, refuses_each_damaged_file_in_one_line_that_names_it)
{
    skip_without_data();
    glob_t files;
    REQUIRE(glob(data_path("cases/bad/*"), 0, nullptr, &files) == 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        assert_failure(RUN("reload2txt", files.gl_pathv[i]), 1, strrchr(files.gl_pathv[i], '/'));
        assert_success(RUN("reload2txt", "--keep-going", files.gl_pathv[i], "-o", "out.kdl"));
        assert_failure(RUN("txt2reload", "out.kdl", "out.reld"), 1, "out.kdl");
    }
    globfree(&files);
}

Test(reload2txt, prints_every_document_of_the_corpus_as_listed)
{
    skip_without_data();
    struct corpus_document document;
    for (size_t i = 0; corpus_document(i, &document); i++) {
        struct run run = RUN("reload2txt", document.path);
        assert_text(sha256_of(assert_success(run), run.output_size).hex, document.text_sha256);
    }
}
