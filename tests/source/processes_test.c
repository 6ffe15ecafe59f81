/* Savers that are killed, and savers that compete. */
#include "support/suite.h"

#include <glob.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

SCRATCH_SUITE(processes);

/* What fsync guards against is a power cut, which no process can cause. */
static const ReloadSaveOptions quickly = {.no_sync = true};

[[noreturn]] static void save_by_turns_for_ever(const ReloadDoc documents[2], const char *path,
                                                int ready)
{
    alarm(60);
    REQUIRE(write(ready, "", 1) == 1);
    for (size_t turn = 0;; turn++)
        REQUIRE(Reload_SaveDocument(documents[turn % 2], path, &quickly, nullptr) == RELOAD_OK);
}

static size_t remove_temporary_files()
{
    glob_t found = {};
    size_t count = glob("*.tmp", 0, nullptr, &found) == 0 ? found.gl_pathc : 0;
    for (size_t i = 0; i < count; i++)
        REQUIRE(remove(found.gl_pathv[i]) == 0);
    globfree(&found);
    return count;
}

Test(processes, a_saver_killed_1000_times_always_leaves_the_old_file_or_the_new)
{
    static const char *const sketches[] = {"r{a=#150000 b{c}}", "r{b{c=#140000} d}"};
    const ReloadDoc documents[] = {sketch_load(sketches[0]), sketch_load(sketches[1])};
    struct bytes versions[2][2];
    for (size_t i = 0; i < 2; i++) {
        write_game("game.rpg", "FIRST", "f", "DOC", sketches[i], "LAST", "l", nullptr);
        sketch_write("doc.reld", sketches[i]);
        versions[0][i] = test_read_file("doc.reld");
        versions[1][i] = test_read_file("game.rpg");
    }
    struct random random = {1};
    size_t interrupted = 0;
    int ready[2];
    REQUIRE(pipe(ready) == 0);
    for (size_t round = 0; round < 1000; round++) {
        pid_t saver = fork();
        if (saver == 0)
            save_by_turns_for_ever(documents, round % 2 ? "game.rpg/doc" : "doc.reld", ready[1]);
        int status = 0;
        REQUIRE(saver > 0 && read(ready[0], &status, 1) == 1);
        usleep((useconds_t)random_below(&random, 1000));
        REQUIRE(kill(saver, SIGKILL) == 0 && waitpid(saver, &status, 0) == saver &&
                WTERMSIG(status) == SIGKILL);

        SCOPED struct bytes left = test_read_file(round % 2 ? "game.rpg" : "doc.reld");
        const struct bytes *whole = versions[round % 2];
        REQUIRE(bytes_equal(whole[0], left.data, left.size) ||
                bytes_equal(whole[1], left.data, left.size));
        interrupted += remove_temporary_files();
        assert_text(test_list_folder("."), "doc.reld game.rpg");
    }
    cr_assert_gt(interrupted, 0, "no kill came in the middle of a save");
    for (size_t i = 0; i < 4; i++)
        bytes_free(&versions[i / 2][i % 2]);
}

/* Adds to the number in a lump, and starts again whenever another process was quicker. */
static pid_t start_counting(const char *path, int times, bool expects_rivals)
{
    pid_t counter = fork();
    if (counter != 0)
        return counter;
    while (times > 0) {
        ReloadDoc doc = Reload_LoadDocument(
            path, &(ReloadOptions){.whole_read_limit = (size_t)times % 2}, nullptr);
        ReloadNode root = Reload_DocumentRoot(doc);
        Reload_SetInteger(root, Reload_GetInteger(root) + 1);
        ReloadStatus status = Reload_SaveDocument(doc, path, &quickly, nullptr);
        REQUIRE(status == RELOAD_OK || (expects_rivals && status == RELOAD_ERROR_FILE_CHANGED));
        times -= status == RELOAD_OK;
        Reload_FreeDocument(doc);
    }
    _exit(0);
}

static void wait_for_success(pid_t process)
{
    int status = -1;
    cr_assert(process > 0 && waitpid(process, &status, 0) == process && status == 0);
}

Test(processes, saving_different_lumps_of_one_archive_at_once_all_land)
{
    write_game("game.rpg", "A", "a=0{x}", "PLAIN", "p=#20000", "B", "b=0{y}", nullptr);
    pid_t first = start_counting("game.rpg/a", 300, false);
    wait_for_success(start_counting("game.rpg/b", 300, false));
    wait_for_success(first);
    assert_text(sketch_of_file("game.rpg/a"), "a=300{x}");
    assert_text(sketch_of_file("game.rpg/b"), "b=300{y}");
    assert_text(sketch_of_file("game.rpg/plain"), "p=#20000");
}

Test(processes, saving_one_lump_or_file_at_once_lose_no_update)
{
    write_game("game.rpg", "A", "a=0{x}", nullptr);
    sketch_write("doc.reld", "a=0{x}");
    static const char *const paths[] = {"game.rpg/a", "doc.reld"};
    for (size_t i = 0; i < 2; i++) {
        pid_t first = start_counting(paths[i], 200, true);
        wait_for_success(start_counting(paths[i], 200, true));
        wait_for_success(first);
        assert_text(sketch_of_file(paths[i]), "a=400{x}");
    }
}
