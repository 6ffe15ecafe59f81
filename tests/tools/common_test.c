/* What tools/common gives every tool, seen through the converters. */
#include "convert_support.h"

#include <signal.h>
#include <unistd.h>

#define SMALL_JSON "{\"name\":\"a\",\"type\":\"integer\",\"value\":1,\"children\":[]}\n"

static void make_files()
{
    scratch_enter();
    struct bytes document = sketch_build("a=1");
    struct bytes game = {};
    build_lump(&game, "A.RELD", document.data, document.size);
    write_and_free("game.rpg", game);
    write_and_free("a.gz", build_gzip(document.data, document.size));
    write_and_free("a.reld", document);
}

TestSuite(common, .init = make_files, .fini = scratch_leave);

Test(common, prints_help_and_version)
{
    const char *help = assert_success(RUN("reload2xml", "--help"));
    assert_contains(help, "Usage: reload2xml [OPTION]... IN [OUT]\n");
    assert_contains(help, "--short");
    assert_text(assert_success(RUN("reload2json", "--version")),
                "reload2json (libreload) " RELOAD_VERSION "\n");
}

Test(common, exits_with_2_after_a_usage_error)
{
    assert_failure(RUN("reload2xml"), 2, "too few arguments");
    assert_failure(RUN("reload2xml", "a", "b", "c"), 2, "unexpected argument 'c'");
    assert_failure(RUN("reload2xml", "--shor", "a"), 2, "unknown option '--shor'");
    assert_failure(RUN("reload2xml", "-x", "a"), 2, "unknown option '-x'");
    assert_failure(RUN("reload2xml", "--short=1", "a"), 2, "--short takes no value");
}

Test(common, takes_negative_numbers_and_all_after_two_dashes_as_operands)
{
    assert_failure(RUN("reload2json", "-5"), 1, "reload2json: -5: ");
    assert_failure(RUN("reload2json", "--", "--help"), 1, "reload2json: --help: ");
}

Test(common, escapes_control_codes_in_messages)
{
    assert_failure(RUN("reload2json", "--\x1B[2J\xC2\x9B\xFFé"), 2, "--\\u{1b}[2J\\u{9b}\\xffé");
    struct run run = RUN("reload2json", "new\nline\x1B");
    assert_failure(run, 1, "new");
    cr_assert_null(strchr(run.errors, '\x1B'));
}

Test(common, opens_files_lumps_pipes_and_standard_input)
{
    const char *const commands[] = {
        "reload2json game.rpg/a.reld",
        "reload2json - <a.reld",
        "cat a.reld | reload2json -",
        "cat a.reld | reload2json /dev/stdin",
        "mkfifo pipe; cat a.reld >pipe & reload2json pipe",
        "(echo title; cat a.reld) >titled; (read title; reload2json -) <titled",
#ifdef HAVE_ZLIB
        "reload2json a.gz",
        "cat a.gz | reload2json -",
#endif
    };
    for (size_t index = 0; index < sizeof commands / sizeof commands[0]; index++)
        assert_text(assert_success(run_shell("%s", commands[index])), SMALL_JSON);
}

Test(common, says_what_is_wrong_with_other_input)
{
    assert_failure(RUN("reload2json", "game.rpg"), 1, "a whole game; name one of its lumps");
    assert_failure(RUN("reload2json", "-"), 1, "standard input: byte 0: the file is empty");
    assert_failure(run_shell("yes | reload2json -"), 1, "standard input: byte 0: ");
}

Test(common, streams_a_large_document_from_a_pipe_in_little_memory)
{
    enum { COUNT = 1000 };
    struct bytes string = bytes_pattern(50000);
    struct builder builder = {};
    builder_add(&builder, "a", Reload_Null(), COUNT);
    for (int index = 0; index < COUNT; index++)
        builder_add(&builder, "b", Reload_Bytes(string.data, string.size), 0);
    write_and_free("large.reld", builder_finish(&builder));
    bytes_free(&string);

    assert_text(assert_success(run_shell("%s cat large.reld | TMPDIR=. reload2json - | grep -c 64",
                                         MEMORY_IS_MEASURABLE ? "ulimit -v 32000;" : "")),
                "1000\n");
    assert_text(test_list_folder("."), "a.gz a.reld game.rpg large.reld");
    assert_failure(run_shell("cat large.reld | TMPDIR=none reload2json -"), 1, "temporary folder");
}

Test(common, reports_a_failed_write_once)
{
    if (!test_file_exists("/dev/full"))
        cr_skip_test("there is no /dev/full");
    write_and_free("list.reld", build_list(10000));
    assert_failure(run_shell("reload2json a.reld >/dev/full"), 1, "standard output: No space");
    assert_failure(run_shell("reload2json list.reld >/dev/full"), 1, "standard output: No space");
    assert_failure(run_shell("reload2json --help >/dev/full"), 1, "standard output: No space");
}

Test(common, leaves_the_old_file_if_the_new_one_does_not_fit)
{
    write_and_free("list.reld", build_list(10000));
    test_write_text("out", "old");
    /* Coverage counters would not fit either. */
    assert_failure(run_shell("ulimit -f 8; LLVM_PROFILE_FILE=/dev/null reload2json list.reld out"),
                   1, "too large");
    cr_assert(test_file_holds("out", "old", 3));
    assert_text(test_list_folder("."), "a.gz a.reld game.rpg list.reld out");
}

Test(common, ends_quietly_at_a_closed_pipe)
{
    write_and_free("list.reld", build_list(100000));
    assert_success(run_shell("reload2json list.reld | true"));
    assert_success(run_shell("trap '' PIPE; reload2json list.reld | true"));
}

Test(common, never_replaces_a_document_or_game_with_text)
{
    assert_failure(RUN("reload2json", "a.reld", "a.reld"), 1, "a RELOAD document");
    assert_failure(RUN("reload2json", "a.reld", "game.rpg/a.reld"), 1, "a RELOAD document");
    assert_failure(RUN("reload2json", "a.reld", "game.rpg"), 1, "a whole game");
    assert_success(run_shell("(cat game.rpg; echo damage) > damaged.rpg"));
    assert_failure(RUN("reload2json", "a.reld", "damaged.rpg"), 1, "a whole game");

    test_write_file("utf16.json", "\xFF\xFE{\0\n\0}\0\n\0", 10);
    assert_success(RUN("reload2json", "game.rpg/a.reld", "utf16.json"));
    assert_text(run_read("utf16.json", nullptr), SMALL_JSON);
}

/* Sends a signal as soon as the temporary file exists, or else the finished one. */
static struct run interrupt_a_write(int number)
{
    struct process process =
        run_start((const char *const[]){"reload2json", "list.reld", "out", nullptr});
    while (!strstr(test_list_folder("."), ".tmp") && !test_file_exists("out"))
        usleep(100);
    kill(process.id, number);
    return run_wait(process);
}

Test(common, leaves_no_temporary_file_when_interrupted)
{
    write_and_free("list.reld", build_list(1000000));
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t index = 0; index < sizeof signals / sizeof signals[0]; index++) {
        struct run run = interrupt_a_write(signals[index]);
        /* On a busy machine the tool may finish before the signal is sent. */
        for (int tries = 1; tries < 5 && remove("out") == 0; tries++)
            run = interrupt_a_write(signals[index]);
        cr_assert_eq(run.status, 128 + signals[index]);
        assert_text(run.errors, "");
        assert_text(test_list_folder("."), "a.gz a.reld game.rpg list.reld");
    }
}
