/* Other programs writing to a file that a document has open. */
#include "support/suite.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

SCRATCH_SUITE(changes);

#define OLD "r{a{x=1 y=#1100} b{x=2 y='old'} c{x=3} d{x=4}}"
#define NEW "r{a{x=5 y=#1100} b{x=6 y='new'} c{x=7} d{x=8}}"

enum change { REWRITE, TRUNCATE, APPEND, REPLACE, DELETE, CHANGES };

static void change_file(enum change change)
{
    SCOPED struct bytes other = sketch_build(NEW);
    if (change == REPLACE) {
        test_write_file("next", other.data, other.size);
        REQUIRE(rename("next", "doc.reld") == 0);
    } else if (change == DELETE) {
        REQUIRE(remove("doc.reld") == 0);
    } else if (change == TRUNCATE) {
        REQUIRE(truncate("doc.reld", 600) == 0);
    } else {
        int file = open("doc.reld", O_WRONLY | (change == APPEND ? O_APPEND : 0));
        REQUIRE(write(file, other.data, other.size) == (ssize_t)other.size && close(file) == 0);
    }
}

Test(changes, a_replaced_deleted_or_renamed_file_goes_on_giving_its_old_contents)
{
    for (enum change change = REPLACE; change <= DELETE; change++) {
        ReloadNode root = open_sketch(OLD);
        change_file(change);
        assert_tree(root, OLD);
    }
    ReloadNode root = open_sketch(OLD);
    cr_assert(rename("doc.reld", "moved") == 0 && chmod("moved", 0400) == 0);
    assert_tree(root, OLD);
}

Test(changes, a_write_in_place_is_noticed_and_what_was_loaded_stays)
{
    for (enum change change = REWRITE; change <= APPEND; change++) {
        ReloadNode root = open_sketch(OLD);
        ReloadDoc doc = Reload_GetDocument(root);
        ReloadNode deferred = descend(root, "a/y");
        change_file(change);
        assert_tree(descend(root, "a"), "a{x=1 y=!32}");
        assert_tree(descend(root, "c"), "c{!32}");
        size_t size = 1;
        cr_assert(!Reload_GetZString(deferred, nullptr) && !*Reload_GetString(deferred, &size) &&
                  size == 0);
        assert_status(Reload_LoadAllAndClose(doc), RELOAD_ERROR_FILE_CHANGED);

        ReloadError error;
        assert_status(Reload_DocumentStatus(doc, &error), RELOAD_ERROR_FILE_CHANGED);
        assert_contains(error.message, "doc.reld: ");
        assert_contains(error.message, "/a/y");
        assert_status(Reload_SaveDocument(doc, "out", &(ReloadSaveOptions){.force = true}, nullptr),
                      RELOAD_ERROR_FILE_CHANGED);
        assert_text(test_list_folder("."), "doc.reld");
    }
}

Test(changes, a_write_to_an_open_archive_is_noticed)
{
    write_game("game.rpg", "A", OLD, nullptr);
    backdate("game.rpg");
    ReloadArchive archive = Reload_OpenArchive("game.rpg", nullptr, nullptr);
    write_game("game.rpg", "A", NEW, nullptr);
    char byte = 0;
    assert_status(Reload_ReadLump(archive, 0, 0, &byte, 1, nullptr), RELOAD_ERROR_FILE_CHANGED);
    assert_tree(Reload_DocumentRoot(Reload_LoadLump(archive, 0, nullptr, nullptr)), "!32");
}

/* Makes each change that it is told to, and reports back. */
static pid_t start_writer(int *orders, int *reports)
{
    int down[2];
    int up[2];
    REQUIRE(pipe(down) == 0 && pipe(up) == 0);
    pid_t writer = fork();
    REQUIRE(writer >= 0);
    close(down[writer == 0]);
    close(up[writer != 0]);
    if (writer == 0) {
        for (uint8_t change = 0; read(down[0], &change, 1) == 1;) {
            change_file(change);
            REQUIRE(write(up[1], &change, 1) == 1);
        }
        _exit(0);
    }
    *orders = down[1];
    *reports = up[0];
    return writer;
}

Test(changes, a_reader_racing_a_writer_gets_the_old_contents_or_an_error_10000_times)
{
    int orders = 0;
    int reports = 0;
    pid_t writer = start_writer(&orders, &reports);
    SCOPED struct bytes old = sketch_build(OLD);
    struct tally expected = tally_by_decoding(old.data, old.size);
    struct random random = {1};
    size_t noticed = 0;
    for (int round = 0; round < 10000; round++) {
        ReloadNode root = open_sketch(OLD);
        uint8_t change = (uint8_t)random_below(&random, CHANGES);
        REQUIRE(write(orders, &change, 1) == 1);
        /* Vary the reader's head start. Now and then the writer wins for certain. */
        for (size_t early = random_below(&random, 4); early > 0; early--)
            Reload_LoadBranch(Reload_ChildByIndex(root, early));
        bool waited = round % 16 == 0 && read(reports, &change, 1) == 1;
        struct tally found = round % 3 ? tally_by_walking(root) : tally_by_visiting(root);
        REQUIRE(waited || read(reports, &change, 1) == 1);
        bool refused = change < REPLACE && found.status == RELOAD_ERROR_FILE_CHANGED;
        REQUIRE(refused || tallies_match(found, expected));
        noticed += refused;
        Reload_FreeDocument(Reload_GetDocument(root));
    }
    close(orders);
    cr_assert(waitpid(writer, nullptr, 0) == writer && noticed > 0);
}
