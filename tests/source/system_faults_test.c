#include "source/system_calls.h"
#include "support/suite.h"

#include <errno.h>
#include <sys/stat.h>

SCRATCH_SUITE(system_faults);

#define OLD "r=1{a{b=#150000} c}"
#define NEW "r=2{a{b=#150000} c}"

static const char *const targets[] = {"doc.reld", "game.rpg/doc.reld", "game.rpgdir/DOC.RELD"};
static const char *const files[] = {"doc.reld", "game.rpg", "game.rpgdir/doc.reld"};

static void watch(struct fault fault, int code, const char *only)
{
    system_calls =
        (struct system_calls){.watching = true, .fault = fault, .code = code, .only = only};
}

/* Writes OLD to all the targets, and returns one of them as a document that now says NEW. */
static ReloadDoc open_edited(size_t target)
{
    Reload_Shutdown();
    (void)mkdir("game.rpgdir", 0777);
    for (size_t i = 0; i < 3; i++) {
        (void)remove(files[i]);
        if (i == 1)
            write_game(files[i], "FIRST", "f", "DOC.RELD", OLD, "LAST", "l", nullptr);
        else
            sketch_write(files[i], OLD);
        cr_assert_eq(chmod(files[i], 0604), 0);
    }
    ReloadDoc doc = Reload_LoadDocument(targets[target], nullptr, nullptr);
    assert_ok(Reload_SetInteger(Reload_DocumentRoot(doc), 2));
    return doc;
}

static ReloadStatus save_watched(ReloadDoc doc, size_t target, ReloadError *error)
{
    ReloadStatus status = Reload_SaveDocument(doc, targets[target], nullptr, error);
    system_calls.watching = false;
    assert_text(test_list_folder("."), "doc.reld game.rpg game.rpgdir");
    assert_text(test_list_folder("game.rpgdir"), "doc.reld");
    return status;
}

static mode_t mode_of(const char *path)
{
    struct stat status;
    cr_assert_eq(stat(path, &status), 0);
    return status.st_mode & 0777;
}

/* Returns false once the call to fail lies past the end of the save. */
static bool check_failing_save(size_t target, struct fault fault)
{
    ReloadDoc doc = open_edited(target);
    int descriptors = test_count_descriptors();
    ReloadError error = {};
    watch(fault, EIO, nullptr);
    ReloadStatus status = save_watched(doc, target, &error);
    const char *failed = system_calls.failed ? system_calls.failed : "nothing";
    bool saved = status == RELOAD_OK || status == RELOAD_ERROR_NOT_DURABLE;
    cr_assert_str_eq(sketch_of_file(targets[target]), saved ? NEW : OLD, "%s, failing %s",
                     targets[target], failed);
    cr_assert(test_count_descriptors() <= descriptors && Reload_HasUnsavedEdits(doc) != saved);
    cr_assert(mode_of(files[target]) == 0604 || mode_of(files[target]) == 0644);
    if (status == RELOAD_OK) {
        /*
         * A question that can be asked another way may fail, and so may closing what was
         * only read.
         */
        cr_assert(strstr("nothing stat close fchown getcwd", failed), "a failed %s was ignored",
                  failed);
        assert_text(system_calls.log, "fsync close-written rename fsync ");
    } else {
        cr_assert(error.system_error == EIO || !strcmp(failed, "stat"), "%s: %s", failed,
                  error.message);
        assert_contains(error.message, saved    ? "saved, not yet durable"
                                       : target ? "game.rpg"
                                                : "doc.reld");
        assert_ok(Reload_ClearDocumentStatus(doc));
        assert_ok(Reload_SaveDocument(doc, targets[target], &(ReloadSaveOptions){.no_sync = true},
                                      nullptr));
    }
    return system_calls.failed;
}

Test(system_faults, each_call_of_a_save_failed_in_turn_leaves_the_old_file_or_says_it_saved)
{
    for (size_t target = 0; target < 3; target++) {
        for (int sticky = 0; sticky < 2; sticky++) {
            struct fault fault = {.at = 1, .sticky = sticky};
            while (check_failing_save(target, fault))
                fault.at++;
            cr_assert_gt(fault.at, 15);
        }
    }
}

Test(system_faults, no_failed_call_lets_a_save_overwrite_the_work_of_another)
{
    for (size_t target = 0; target < 3; target++) {
        ReloadDoc doc = open_edited(target);
        assert_ok(Reload_SaveDocument(sketch_load("theirs"), targets[target], nullptr, nullptr));
        for (size_t at = 1; at == 1 || system_calls.failed; at++) {
            assert_ok(Reload_ClearDocumentStatus(doc));
            watch((struct fault){.at = at}, EIO, nullptr);
            cr_assert_neq(save_watched(doc, target, nullptr), RELOAD_OK, "%s, failing %s",
                          targets[target], system_calls.failed);
            assert_text(sketch_of_file(targets[target]), "theirs");
        }
    }
}

Test(system_faults, no_sync_skips_both_flushes_and_nothing_else)
{
    ReloadDoc doc = open_edited(0);
    watch((struct fault){}, 0, nullptr);
    assert_ok(Reload_SaveDocument(doc, "doc.reld", &(ReloadSaveOptions){.no_sync = true}, nullptr));
    assert_text(system_calls.log, "close-written rename ");
}

Test(system_faults, interruptions_and_what_a_file_system_lacks_do_not_stop_a_save)
{
    static const struct {
        const char *call;
        int code;
        size_t at;
    } cases[] = {{"open", EINTR, 1},   {"pread", EINTR, 1},   {"write", EINTR, 1},
                 {"flock", EINTR, 1},  {"flock", ENOTSUP, 1}, {"fchmod", EPERM, 1},
                 {"fsync", EINVAL, 2}, {"open", EEXIST, 2}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ReloadDoc doc = open_edited(1);
        watch((struct fault){.at = cases[i].at}, cases[i].code, cases[i].call);
        system_calls.most_bytes = 1000;
        cr_assert_eq(save_watched(doc, 1, nullptr), RELOAD_OK, "case %zu", i);
        assert_text(system_calls.failed, cases[i].call);
        assert_text(sketch_of_file(targets[1]), NEW);
    }
}

Test(system_faults, a_group_that_cannot_be_kept_gives_the_new_one_no_more_than_others_have)
{
    ReloadDoc doc = open_edited(0);
    cr_assert_eq(chmod("doc.reld", 0660), 0);
    watch((struct fault){.at = 1, .sticky = true}, EPERM, "fchown");
    assert_ok(save_watched(doc, 0, nullptr));
    cr_assert_eq(mode_of("doc.reld"), 0600);
}

Test(system_faults, each_call_of_a_load_failed_in_turn_gives_an_error_or_the_whole_tree)
{
    open_edited(0);
    int descriptors = test_count_descriptors();
    for (size_t way = 0; way < 5; way++) {
        for (size_t at = 1; at == 1 || system_calls.failed; at++) {
            watch((struct fault){.at = at}, EIO, nullptr);
            ReloadArchive archive = {{}};
            if (way >= 3)
                archive =
                    Reload_OpenArchive(way == 3 ? "game.rpg" : "game.rpgdir", nullptr, nullptr);
            ReloadDoc doc = way < 3 ? Reload_LoadDocument(targets[way], nullptr, nullptr)
                                    : Reload_LoadLump(archive, way == 3, nullptr, nullptr);
            const char *found = sketch_of(Reload_DocumentRoot(doc));
            system_calls.watching = false;
            ReloadStatus status = Reload_DocumentStatus(doc, nullptr);
            cr_assert_eq(strcmp(found, OLD) == 0, status == RELOAD_OK, "%s", found);
            cr_assert(status == RELOAD_OK || system_calls.failed);
            cr_expect(status == RELOAD_OK || status == RELOAD_ERROR_IO,
                      "way %zu: a failed %s gave status %d", way, system_calls.failed, status);
            Reload_FreeDocument(doc);
            Reload_CloseArchive(archive);
            cr_assert_eq(test_count_descriptors(), descriptors);
        }
    }
}

Test(system_faults, a_write_protected_file_is_not_replaced)
{
    ReloadDoc doc = open_edited(0);
    ReloadError error;
    watch((struct fault){.at = 1}, EACCES, "access"); /* as root, no mode would bring this about */
    assert_status(save_watched(doc, 0, &error), RELOAD_ERROR_IO);
    cr_assert_eq(error.system_error, EACCES);
    assert_text(sketch_of_file("doc.reld"), OLD);
}

static bool after_any_failure(void *)
{
    return system_calls.failed;
}

Test(system_faults, a_signal_can_cancel_the_wait_for_another_saver)
{
    ReloadDoc doc = open_edited(0);
    watch((struct fault){.at = 1, .sticky = true}, EINTR, "flock");
    assert_status(Reload_SaveDocument(doc, "doc.reld",
                                      &(ReloadSaveOptions){.cancelled = after_any_failure},
                                      nullptr),
                  RELOAD_ERROR_CANCELLED);
}

Test(system_faults, no_lump_of_a_folder_is_replaced_until_all_are_written)
{
    for (size_t at = 1; at == 1 || system_calls.failed; at++) {
        const ReloadLumpChange changes[] = {{.name = "DOC.RELD", .document = open_edited(2)},
                                            {.name = "Z", .document = sketch_load("new")}};
        sketch_write("game.rpgdir/z", "old");
        watch((struct fault){.at = at}, EIO, nullptr);
        ReloadStatus status = Reload_SaveLumps("game.rpgdir", changes, 2, nullptr, nullptr);
        system_calls.watching = false;
        bool saved = status == RELOAD_OK || status == RELOAD_ERROR_NOT_DURABLE;
        assert_text(test_list_folder("game.rpgdir"), "doc.reld z");
        assert_text(sketch_of_file("game.rpgdir/z"), saved ? "new" : "old");
        if (!system_calls.failed || strcmp(system_calls.failed, "rename") != 0)
            assert_text(sketch_of_file("game.rpgdir/doc.reld"), saved ? NEW : OLD);
    }
}
