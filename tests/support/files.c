#include "support/files.h"

#include "support/data.h"
#include "support/require.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <string.h>
#include <unistd.h>

enum { DESCRIPTORS_SEARCHED = 1024 };

static struct bytes scratch;

void scratch_enter()
{
    const char *parent = getenv("TMPDIR");
    data_is_present(); /* pins a relative RELOAD_TEST_DATA before the current folder changes */
    bytes_print(&scratch, "%s/reload-test-XXXXXX", parent && *parent == '/' ? parent : "/tmp");
    REQUIRE(mkdtemp(scratch.data) && chdir(scratch.data) == 0);
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *)
{
    return remove(path);
}

void scratch_leave()
{
    REQUIRE(chdir("/") == 0 && nftw(scratch.data, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0);
    bytes_free(&scratch);
}

static FILE *open_or_abort(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    if (!file) {
        perror(path);
        abort();
    }
    return file;
}

struct bytes test_read_file(const char *path)
{
    struct bytes bytes = {};
    FILE *file = open_or_abort(path, "rb");
    char block[1 << 16];
    for (size_t got = sizeof block; got == sizeof block;) {
        got = fread(block, 1, sizeof block, file);
        bytes_append(&bytes, block, got);
    }
    REQUIRE(!ferror(file) && fclose(file) == 0);
    return bytes;
}

void test_write_file(const char *path, const void *data, size_t size)
{
    FILE *file = open_or_abort(path, "wb");
    REQUIRE(size == 0 || fwrite(data, 1, size, file) == size);
    REQUIRE(fclose(file) == 0);
}

void test_write_text(const char *path, const char *text)
{
    test_write_file(path, text, strlen(text));
}

void test_write_at(const char *path, uint64_t offset, const void *data, size_t size)
{
    int file = open(path, O_WRONLY | O_CREAT, 0666);
    REQUIRE(pwrite(file, data, size, (off_t)offset) == (ssize_t)size && close(file) == 0);
}

bool test_file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool test_file_holds(const char *path, const void *data, size_t size)
{
    if (!test_file_exists(path))
        return false;
    struct bytes found = test_read_file(path);
    bool same = bytes_equal(found, data, size);
    bytes_free(&found);
    return same;
}

const char *test_list_folder(const char *path)
{
    static struct bytes list;
    list.size = 0;
    struct dirent **entries = nullptr;
    int count = scandir(path, &entries, nullptr, alphasort);
    REQUIRE(count >= 0);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            bytes_print(&list, "%s%s", list.size ? " " : "", name);
        free(entries[i]);
    }
    free(entries);
    return list.size ? list.data : "";
}

int test_count_descriptors()
{
    int count = 0;
    for (int descriptor = 0; descriptor < DESCRIPTORS_SEARCHED; descriptor++)
        count += fcntl(descriptor, F_GETFD) != -1;
    return count;
}
