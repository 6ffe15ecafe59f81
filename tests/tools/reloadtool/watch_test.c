/* Programs that run while files are saved: `reloadtool watch`, and the manual's game loop. */
#include "fixture.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(watch, .init = scratch_enter, .fini = scratch_leave);

/* Waits until a running program's output, or its messages, hold a line with `text`. */
static void await(struct process process, int stream, const char *text)
{
    char seen[4096] = "";
    for (int tries = 0; tries < 3000; tries++) {
        ssize_t size = pread(stream, seen, sizeof seen - 1, 0);
        if (size > 0 && seen[size - 1] == '\n' && strstr(seen, text))
            return;
        usleep(10000);
    }
    kill(process.id, SIGKILL);
    cr_assert_fail("\"%s\" never came, only \"%s\"", text, seen);
}

#define WATCH(...)                                                                                 \
    start_watching((const char *const[]){"reloadtool", "watch", __VA_ARGS__, nullptr})

static struct process start_watching(const char *const *arguments)
{
    struct process process = run_start(arguments);
    await(process, process.errors, "watching");
    return process;
}

static struct run stop(struct process process, int signal_number)
{
    kill(process.id, signal_number);
    struct run run = run_wait(process);
    cr_assert_eq(run.status, 0, "%s", run.errors);
    return run;
}

Test(watch, it_prints_the_changed_paths_at_each_save_until_a_signal)
{
    write_document("a", "r{gold=1 name='x'}");
    WRITE_GAME("game.rpg", "B", "r{x=1}", "C", "r{x=1}");
    struct process process = WATCH("a", "game.rpg/b");
    assert_success(TOOL("set", "a", "gold", "2"));
    await(process, process.output, "1 -> 2");
    assert_success(TOOL("set", "game.rpg/c", "x", "4"));
    assert_success(TOOL("set", "game.rpg/b", "x", "5"));
    await(process, process.output, "1 -> 5");
    assert_success(TOOL("rm", "a", "name"));
    assert_text(stop(process, SIGINT).output, "a: /gold: 1 -> 2\n"
                                              "game.rpg/b: /x: 1 -> 5\n"
                                              "a: /name: removed name \"x\"\n");
}

Test(watch, in_a_game_it_sees_every_lump_also_new_ones)
{
    WRITE_GAME("game.rpg", "A", "r{x=1}", "B", "r{x=1}");
    WRITE_GAME("next.rpg", "A", "r{x=2}", "B", "r{x=1}", "NOTE", "abc");
    struct process process = WATCH("game.rpg");
    cr_assert_eq(rename("next.rpg", "game.rpg"), 0);
    assert_text(stop(process, SIGTERM).output,
                "game.rpg/a: /x: 1 -> 2\ngame.rpg/note: added, 3 bytes\n");
}

Test(watch, in_a_folder_it_sees_every_document_also_new_ones)
{
    cr_assert_eq(mkdir("game.rpgdir", 0777), 0);
    write_document("game.rpgdir/a", "r{x=1}");
    test_write_text("game.rpgdir/note", "no document");
    struct process process = WATCH("game.rpgdir/");
    write_document("game.rpgdir/b", "r{x=1}");
    await(process, process.output, "added");
    assert_success(TOOL("set", "game.rpgdir/b", "x", "2"));
    assert_text(stop(process, SIGINT).output, "game.rpgdir/b: added\ngame.rpgdir/b: /x: 1 -> 2\n");
}

Test(watch, a_broken_save_is_reported_and_the_next_is_compared_with_the_last_good_one)
{
    write_document("a", "r{x=1}");
    struct process process = WATCH("a");
    test_write_text("a", "broken");
    await(process, process.errors, "/a: ");
    write_document("a", "r{x=2}");
    assert_text(stop(process, SIGINT).output, "a: /x: 1 -> 2\n");
}

Test(watch, it_refuses_what_it_cannot_watch)
{
    cr_assert_eq(mkfifo("pipe", 0666), 0);
    write_damaged_document("damaged");
    assert_failure(TOOL("watch", "missing"), 1, "missing: cannot open");
    assert_failure(TOOL("watch", "pipe"), 1, "pipe or device");
    assert_failure(TOOL("watch", "damaged"), 1, "damaged: byte");
    assert_failure(TOOL("watch", "-"), 2, "standard input");
}

Test(watch, the_game_loop_example_sees_a_value_that_is_set_in_its_archive)
{
    WRITE_GAME("game.rpg", "HEROES.RELD", "heroes{hero=0{name='Ivy' default_level=1}}");
    struct process game = run_start(
        (const char *const[]){BUILD_ROOT "/docs/examples/09_game_loop", "game.rpg", "0", nullptr});
    await(game, game.output, "level 1");
    assert_success(TOOL("set", "game.rpg/heroes.reld", "hero[0]/default_level", "7"));
    await(game, game.output, "level 7");
    assert_text(assert_success(stop(game, SIGINT)), "Ivy, level 1\nIvy, level 7\n");
}
