#include "base/os.h"
#include "support/suite.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(os, .init = scratch_enter, .fini = scratch_leave);

static struct os_stamp stamp_of(const char *path)
{
    struct os_stamp stamp;
    cr_assert_eq(os_path_stamp(path, &stamp), 0);
    return stamp;
}

static void assert_resolves(const char *path, const char *expected)
{
    char here[OS_PATH_CAPACITY];
    char resolved[OS_PATH_CAPACITY];
    cr_assert_not_null(getcwd(here, sizeof here));
    cr_assert_eq(os_resolve_path(path, resolved), 0);
    cr_assert_eq(strncmp(resolved, here, strlen(here)), 0);
    assert_text(resolved + strlen(here), expected);
}

Test(os, a_read_comes_up_short_only_at_the_end_of_the_file)
{
    test_write_text("file", "0123456789");
    os_file file;
    char buffer[16];
    size_t got = 0;
    cr_assert_eq(os_open("file", &file), 0);
    cr_assert_eq(os_read_at(file, 7, buffer, sizeof buffer, &got), 0);
    cr_assert(got == 3 && memcmp(buffer, "789", 3) == 0);
    cr_assert_eq(os_read(file, buffer, 4, &got), 0);
    cr_assert(got == 4 && memcmp(buffer, "0123", 4) == 0);
    cr_assert_eq(os_write(file, "x", 1), EBADF);
    cr_assert_eq(os_close(file), 0);
    cr_assert_eq(os_read(file, buffer, 4, &got), EBADF);
}

Test(os, a_stamp_tells_the_kind_and_survives_a_rename_but_not_a_write)
{
    cr_assert_eq(stamp_of(".").kind, OS_FOLDER);
    cr_assert_eq(stamp_of("/dev/null").kind, OS_STREAM);
    test_write_text("a", "one");
    struct os_stamp first = stamp_of("a");
    cr_assert(first.kind == OS_REGULAR && first.size == 3);
    cr_assert_eq(os_rename("a", "b"), 0);
    struct os_stamp renamed = stamp_of("b");
    cr_assert(os_unchanged(&first, &renamed));
    test_write_text("b", "three");
    struct os_stamp written = stamp_of("b");
    cr_assert(os_same_file(&first, &written) && !os_unchanged(&first, &written));
}

Test(os, creating_never_takes_over_a_file_or_follows_a_link)
{
    test_write_text("file", "kept");
    cr_assert_eq(symlink("elsewhere", "link"), 0);
    os_file file;
    cr_assert_eq(os_create("file", nullptr, &file), EEXIST);
    cr_assert_eq(os_create("link", nullptr, &file), EEXIST);
    assert_text(test_list_folder("."), "file link");
}

Test(os, a_path_resolves_through_chains_of_links_to_a_file_that_need_not_exist)
{
    char absolute[OS_PATH_CAPACITY];
    cr_assert_eq(os_absolute_path("folder/hop", absolute), 0);
    cr_assert(mkdir("folder", 0777) == 0 && symlink("../end", "folder/hop") == 0);
    cr_assert(symlink(absolute, "start") == 0 && symlink("folder", "door") == 0);
    assert_resolves("start", "/end");
    assert_resolves("./door//new", "/folder/new");
}

Test(os, a_path_that_cannot_be_resolved_says_why)
{
    char resolved[OS_PATH_CAPACITY];
    cr_assert(symlink("b", "a") == 0 && symlink("a", "b") == 0);
    cr_assert_eq(os_resolve_path("a", resolved), ELOOP);
    cr_assert_eq(os_resolve_path("absent/file", resolved), ENOENT);
    struct bytes path = {};
    bytes_print(&path, "%0*d", OS_PATH_CAPACITY, 0);
    cr_assert_eq(os_resolve_path(path.data, resolved), ENAMETOOLONG);
    cr_assert_eq(os_resolve_path(path.data + OS_PATH_CAPACITY - 300, resolved), ENAMETOOLONG);
    bytes_free(&path);
}

static int count_down(void *context, const char *name)
{
    cr_assert_eq(strlen(name), 3);
    return --*(int *)context == 0 ? ECANCELED : 0;
}

Test(os, a_listing_leaves_out_the_dots_and_stops_when_told)
{
    test_write_text("one", "");
    test_write_text("two", "");
    int left = 3;
    cr_assert(os_list_folder(".", count_down, &left) == 0 && left == 1);
    cr_assert(os_list_folder(".", count_down, &left) == ECANCELED && left == 0);
    cr_assert_eq(os_list_folder("one", count_down, &left), ENOTDIR);
}
