#include "support/suite.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

SCRATCH_SUITE(save);

static const ReloadSaveOptions forced = {.force = true};

static ReloadStatus save(ReloadNode root, const char *path)
{
    return Reload_SaveDocument(Reload_GetDocument(root), path, nullptr, nullptr);
}

static struct stat status_of(const char *path)
{
    struct stat status;
    cr_assert_eq(lstat(path, &status), 0);
    return status;
}

Test(save, over_its_own_file_leaves_this_and_another_document_right)
{
    ReloadNode root = open_sketch("r{a{x} b{y=#3000} c{z=3}}");
    ReloadNode second = open_lazily("doc.reld");
    ReloadNode b = descend(root, "b");
    assert_ok(Reload_FreeNode(descend(root, "a")));
    assert_ok(save(root, "doc.reld"));
    assert_tree(b, "b{y=#3000}");
    assert_ok(Reload_SetInteger(b, 1));
    assert_ok(save(root, "./doc.reld"));
    assert_tree(root, "r{b=1{y=#3000} c{z=3}}");
    assert_tree(second, "r{a{x} b{y=#3000} c{z=3}}");
    assert_text(sketch_of_file("doc.reld"), "r{b=1{y=#3000} c{z=3}}");
    assert_status(save(second, "doc.reld"), RELOAD_ERROR_FILE_CHANGED);
    assert_text(test_list_folder("."), "doc.reld");
}

Test(save, over_the_work_of_another_is_refused_by_any_name_in_every_mode_unless_forced)
{
    cr_assert(symlink("doc.reld", "link") == 0 && mkdir("folder", 0777) == 0);
    for (const struct load_mode *mode = load_modes; mode < load_modes + LOAD_MODES; mode++) {
        if (mode->source != FROM_PATH)
            continue;
        sketch_write("doc.reld", "r{a=1}");
        backdate("doc.reld");
        ReloadDoc doc = load_in_mode(mode, "doc.reld", nullptr, nullptr);
        assert_ok(Reload_SaveDocument(sketch_load("r{a=2}"), "doc.reld", nullptr, nullptr));
        assert_status(Reload_SaveDocument(doc, "doc.reld", nullptr, nullptr),
                      RELOAD_ERROR_FILE_CHANGED);
        assert_status(Reload_SaveDocument(doc, "link", nullptr, nullptr),
                      RELOAD_ERROR_FILE_CHANGED);
        cr_assert_eq(chdir("folder"), 0);
        assert_status(Reload_SaveDocument(doc, "../doc.reld", nullptr, nullptr),
                      RELOAD_ERROR_FILE_CHANGED);
        cr_assert_eq(chdir(".."), 0);
        assert_text(sketch_of_file("doc.reld"), "r{a=2}");
        assert_ok(Reload_SaveDocument(doc, "doc.reld", &forced, nullptr));
        assert_ok(Reload_SaveDocument(doc, "doc.reld", nullptr, nullptr));
        assert_text(sketch_of_file("doc.reld"), "r{a=1}");
    }
}

Test(save, to_a_backup_does_not_end_the_watch_on_the_original)
{
    ReloadNode root = open_sketch("r=1");
    assert_ok(save(root, "backup"));
    assert_ok(save(Reload_DocumentRoot(sketch_load("r=2")), "doc.reld"));
    assert_status(save(root, "doc.reld"), RELOAD_ERROR_FILE_CHANGED);
}

Test(save, notices_a_write_in_place_just_after_its_own)
{
    ReloadNode root = open_sketch("r=1");
    assert_ok(Reload_LoadAllAndClose(Reload_GetDocument(root)));
    assert_ok(save(root, "doc.reld"));
    sketch_write("doc.reld", "r=2");
    assert_status(save(root, "doc.reld"), RELOAD_ERROR_FILE_CHANGED);
}

Test(save, brings_back_a_file_that_was_deleted)
{
    ReloadNode root = open_sketch(PARTY);
    cr_assert_eq(remove("doc.reld"), 0);
    assert_ok(save(root, "doc.reld"));
    assert_text(sketch_of_file("doc.reld"), PARTY);
}

Test(save, keeps_the_mode_follows_links_and_needs_no_temporary_folder)
{
    ReloadNode root = open_sketch("r");
    setenv("TMPDIR", "absent", 1);
    umask(027);
    cr_assert(mkdir("real", 0777) == 0 && symlink("real/file", "link") == 0);
    assert_ok(save(root, "link"));
    cr_assert_eq(status_of("real/file").st_mode & 07777, 0640);
    cr_assert_eq(chmod("real/file", 0705), 0);
    bool given_away = chown("real/file", 1234, 5678) == 0;
    assert_ok(save(root, "link"));
    cr_assert(S_ISLNK(status_of("link").st_mode) &&
              (status_of("real/file").st_mode & 07777) == 0705);
    cr_assert(!given_away ||
              (status_of("real/file").st_uid == 1234 && status_of("real/file").st_gid == 5678));
    assert_text(test_list_folder("real"), "file");
}

Test(save, takes_the_longest_file_name)
{
    char name[256];
    (void)snprintf(name, sizeof name, "%0255d", 0);
    assert_ok(save(open_sketch("r"), name));
    assert_text(sketch_of_file(name), "r");
}

Test(save, to_where_no_file_can_be_says_so)
{
    ReloadNode root = open_sketch("r");
    cr_assert(mkdir("folder", 0777) == 0 && symlink("loop", "loop") == 0);
    ReloadError error;
    assert_status(Reload_SaveDocument(Reload_GetDocument(root), "folder", nullptr, &error),
                  RELOAD_ERROR_IO);
    assert_contains(error.message, "folder: ");
    cr_assert_eq(error.system_error, EISDIR);
    assert_status(save(root, "new/"), RELOAD_ERROR_IO);
    assert_status(save(root, "loop"), RELOAD_ERROR_IO);
    assert_status(save(root, ""), RELOAD_ERROR_NO_FILE);
    assert_status(save(root, "absent.rpg/lump"), RELOAD_ERROR_NO_FILE);
    assert_status(save(root, "doc.reld/lump"), RELOAD_ERROR_NOT_RELOAD);
    assert_text(test_list_folder("."), "doc.reld folder loop");
}

Test(save, writes_into_a_pipe_instead_of_replacing_it)
{
    SCOPED struct bytes expected = sketch_build("r{a}");
    cr_assert_eq(mkfifo("pipe", 0666), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_ok(save(open_sketch("r{a}"), "pipe"));
    char received[100];
    ssize_t size = read(reader, received, sizeof received);
    cr_assert(bytes_equal(expected, received, (size_t)size) && S_ISFIFO(status_of("pipe").st_mode));
}

Test(save, that_runs_out_of_space_leaves_the_old_file)
{
    ReloadNode root = open_sketch("r{old}");
    assert_ok(Reload_ResizeZString(root, 300000, nullptr));
    struct rlimit usual;
    cr_assert(signal(SIGXFSZ, SIG_IGN) != SIG_ERR && getrlimit(RLIMIT_FSIZE, &usual) == 0);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){200000, usual.rlim_max});
    ReloadError error;
    ReloadStatus status =
        Reload_SaveDocument(Reload_GetDocument(root), "doc.reld", nullptr, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    cr_assert(status == RELOAD_ERROR_IO && error.system_error == EFBIG);
    assert_text(sketch_of_file("doc.reld"), "r{old}");
    assert_text(test_list_folder("."), "doc.reld");
    assert_ok(save(root, "doc.reld"));
}

static bool strikes(void *fault)
{
    return fault_strikes(fault);
}

Test(save, cancelled_at_any_asking_leaves_the_old_file)
{
    ReloadNode root = open_sketch("r{old}");
    Reload_AppendChildNode(root, "new", Reload_Null());
    assert_ok(Reload_ResizeZString(root, 300000, nullptr));
    for (size_t at = 1;; at++) {
        struct fault fault = {.at = at};
        ReloadSaveOptions options = {.cancelled = strikes, .cancel_context = &fault};
        ReloadStatus status =
            Reload_SaveDocument(Reload_GetDocument(root), "doc.reld", &options, nullptr);
        assert_text(test_list_folder("."), "doc.reld");
        if (!fault.failures) {
            cr_assert(status == RELOAD_OK && at > 2);
            break;
        }
        assert_status(status, RELOAD_ERROR_CANCELLED);
        assert_text(sketch_of_file("doc.reld"), "r{old}");
    }
}

static ReloadStatus produce_text(void *text, const ReloadWriter *writer, ReloadError *error)
{
    ReloadStatus status = writer->write(writer->context, text, strlen(text));
    if (strcmp(text, "meddle") == 0)
        test_write_text("file", "written meanwhile");
    if (strcmp(text, "describe") == 0)
        *error = (ReloadError){.status = RELOAD_ERROR_SYNTAX, .message = "the producer's words"};
    return strcmp(text, "describe") == 0 || strcmp(text, "fail") == 0 ? RELOAD_ERROR_SYNTAX
                                                                      : status;
}

Test(save, of_any_bytes_is_all_or_nothing_to_a_file_or_a_lump)
{
    write_game("game.rpg", "A", "a", nullptr);
    static const char *const targets[] = {"file", "game.rpg/file"};
    for (size_t i = 0; i < 2; i++) {
        ReloadError error;
        assert_ok(Reload_WriteFile(targets[i], produce_text, "", nullptr, nullptr));
        assert_ok(Reload_WriteFile(targets[i], produce_text, "kept", nullptr, nullptr));
        assert_status(Reload_WriteFile(targets[i], produce_text, "describe", nullptr, &error),
                      RELOAD_ERROR_SYNTAX);
        assert_text(error.message, "the producer's words");
        assert_status(Reload_WriteFile(targets[i], produce_text, "fail", nullptr, &error),
                      RELOAD_ERROR_SYNTAX);
        assert_contains(error.message, "syntax error");
        SCOPED struct bytes stored = test_read_file_or_lump(targets[i]);
        assert_text(stored.data, "kept");
    }
    assert_text(test_list_folder("."), "file game.rpg");
}

Test(save, gives_way_to_a_writer_that_takes_no_lock_unless_forced)
{
    test_write_text("file", "old");
    assert_status(Reload_WriteFile("file", produce_text, "meddle", nullptr, nullptr),
                  RELOAD_ERROR_FILE_CHANGED);
    cr_assert(test_file_holds("file", "written meanwhile", 17));
    assert_ok(Reload_WriteFile("file", produce_text, "meddle", &forced, nullptr));
    cr_assert(test_file_holds("file", "meddle", 6));
}

Test(save, of_one_document_does_not_replace_a_whole_game_unless_forced)
{
    ReloadNode root = open_sketch("r");
    write_game("game.rpg", "A", "a", nullptr);
    test_write_file("lookalike", "A\0\xFF\xFF\xFF\xFF", 6);
    assert_status(save(root, "game.rpg"), RELOAD_ERROR_ARGUMENT);
    assert_text(sketch_of_file("game.rpg/a"), "a");
    assert_ok(save(root, "lookalike"));
    assert_ok(Reload_SaveDocument(Reload_GetDocument(root), "game.rpg", &forced, nullptr));
    assert_text(sketch_of_file("game.rpg"), "r");
}

Test(save, of_one_document_does_not_replace_a_damaged_game)
{
    write_game("game.rpg", "A", "a", "B", "b", nullptr);
    cr_assert_eq(truncate("game.rpg", 50), 0);
    assert_status(save(open_sketch("r"), "game.rpg"), RELOAD_ERROR_ARGUMENT);
    assert_text(sketch_of_file("game.rpg/a"), "a");
}

Test(save, of_a_document_to_a_descriptor_needs_its_file_empty)
{
    char path[32];
    (void)snprintf(path, sizeof path, "/dev/fd/%d", open("file", O_WRONLY | O_CREAT, 0666));
    assert_ok(save(open_sketch("first"), path));
    assert_status(save(open_sketch("second"), path), RELOAD_ERROR_ARGUMENT);
    assert_text(sketch_of_file("file"), "first");
}

Test(save, still_guards_a_file_that_was_closed_once_all_of_it_was_loaded)
{
    for (int changed = 0; changed < 3; changed++) {
        sketch_write("doc.reld", PARTY);
        backdate("doc.reld");
        ReloadNode root = open_lazily("doc.reld");
        assert_ok(Reload_LoadBranch(root));
        if (changed == 1)
            sketch_write("doc.reld", "before");
        assert_ok(Reload_LoadAllAndClose(Reload_GetDocument(root)));
        if (changed == 2)
            sketch_write("doc.reld", "after");
        assert_status(save(root, "doc.reld"), changed ? RELOAD_ERROR_FILE_CHANGED : RELOAD_OK);
        assert_tree(root, PARTY);
    }
}

Test(save, to_a_descriptor_adds_to_what_it_already_holds)
{
    test_write_text("log", "first, ");
    char path[32];
    (void)snprintf(path, sizeof path, "/dev/fd/%d", open("log", O_WRONLY | O_APPEND));
    assert_ok(Reload_WriteFile(path, produce_text, "second", nullptr, nullptr));
    cr_assert(test_file_holds("log", "first, second", 13));
}

Test(save, can_be_told_to_leave_bytes_as_they_are_whatever_the_name)
{
    assert_ok(Reload_WriteFile("file.gz", produce_text, "plain",
                               &(ReloadSaveOptions){.no_gzip = true}, nullptr));
    cr_assert(test_file_holds("file.gz", "plain", 5));
}
