#include "base/os.h"

#include "base/compiler.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

enum { MOST_LINKS = 40, LARGEST_TRANSFER = 1 << 30 };

static int result_of(int returned)
{
    return returned == 0 ? 0 : errno;
}

void os_lock(os_mutex *mutex)
{
    pthread_mutex_lock(mutex);
}

void os_unlock(os_mutex *mutex)
{
    pthread_mutex_unlock(mutex);
}

static int open_file(const char *path, int flags, mode_t mode, os_file *file)
{
    do
        *file = open(path, flags | O_CLOEXEC | O_NOCTTY, mode);
    while (*file < 0 && errno == EINTR);
    return *file < 0 ? errno : 0;
}

int os_open(const char *path, os_file *file)
{
    return open_file(path, O_RDONLY, 0, file);
}

int os_open_stream(const char *path, os_file *file)
{
    return open_file(path, O_WRONLY | O_APPEND, 0, file);
}

int os_create(const char *path, const struct os_stamp *like, os_file *file)
{
    int code = open_file(path, O_WRONLY | O_CREAT | O_EXCL, like ? 0600 : 0666, file);
    if (code || !like)
        return code;

    /* Only root may give a file away, but anyone may keep a group that they are in. */
    int descriptor = (int)*file;
    mode_t mode = (mode_t)like->mode;
    if (fchown(descriptor, like->owner, like->group) != 0 &&
        fchown(descriptor, (uid_t)-1, like->group) != 0)
        mode = (mode & ~(mode_t)S_IRWXG) | (mode & S_IRWXO)
                                               << 3; /* ours gets no more than others */
    /* File systems without permissions refuse this call, and lose nothing by it. */
    if (fchmod(descriptor, mode) == 0 || errno == EPERM || errno == ENOTSUP)
        return 0;
    code = errno;
    close(descriptor);
    unlink(path);
    *file = OS_NO_FILE;
    return code;
}

int os_close(os_file file)
{
    return result_of(close((int)file));
}

static uint64_t nanoseconds(struct timespec time)
{
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}

static int make_stamp(int returned, const struct stat *status, struct os_stamp *stamp)
{
    if (returned != 0)
        return errno;
    *stamp = (struct os_stamp){
        .kind = S_ISREG(status->st_mode) ? OS_REGULAR : OS_STREAM,
        .size = (uint64_t)status->st_size,
        .modified = nanoseconds(status->st_mtim),
        .changed = nanoseconds(status->st_ctim),
        .device = (uint64_t)status->st_dev,
        .inode = (uint64_t)status->st_ino,
        .mode = status->st_mode & 07777,
        .owner = status->st_uid,
        .group = status->st_gid,
    };
    if (S_ISDIR(status->st_mode))
        stamp->kind = OS_FOLDER;
    return 0;
}

int os_file_stamp(os_file file, struct os_stamp *stamp)
{
    struct stat status;
    return make_stamp(fstat((int)file, &status), &status, stamp);
}

int os_path_stamp(const char *path, struct os_stamp *stamp)
{
    struct stat status;
    return make_stamp(stat(path, &status), &status, stamp);
}

/* Reads at `*offset`, or from the file's own position if that is NULL. */
static int read_fully(os_file file, const uint64_t *offset, char *buffer, size_t size, size_t *got)
{
    for (*got = 0; *got < size;) {
        size_t wanted = MINIMUM(size - *got, LARGEST_TRANSFER);
        ssize_t count = offset ? pread((int)file, buffer + *got, wanted, (off_t)(*offset + *got))
                               : read((int)file, buffer + *got, wanted);
        if (count == 0)
            break;
        if (count > 0)
            *got += (size_t)count;
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

int os_read_at(os_file file, uint64_t offset, void *buffer, size_t size, size_t *got)
{
    return read_fully(file, &offset, buffer, size, got);
}

int os_read(os_file file, void *buffer, size_t size, size_t *got)
{
    return read_fully(file, nullptr, buffer, size, got);
}

int os_check_writable(const char *path)
{
    return result_of(access(path, W_OK));
}

int os_write(os_file file, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count =
            write((int)file, (const char *)bytes + done, MINIMUM(size - done, LARGEST_TRANSFER));
        if (count >= 0)
            done += (size_t)count;
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

int os_sync(os_file file)
{
    return result_of(fsync((int)file));
}

int os_sync_folder(const char *path)
{
    os_file folder;
    int code = os_open(path, &folder);
    if (code)
        return code;
    code = os_sync(folder);
    os_close(folder);
    return code == EINVAL ? 0 : code; /* this file system has nothing to flush for a folder */
}

int os_rename(const char *from, const char *to)
{
    return result_of(rename(from, to));
}

int os_remove(const char *path)
{
    return result_of(unlink(path));
}

int os_lock_file(os_file file)
{
    int code = result_of(flock((int)file, LOCK_EX));
    /* Some network file systems have no locks to give, or none for a reader. Saving must go on. */
    return code == ENOTSUP || code == EBADF ? 0 : code;
}

static int append_name(char path[OS_PATH_CAPACITY], const char *name)
{
    size_t size = strlen(path);
    size_t name_size = strlen(name);
    if (size + name_size + 2 > OS_PATH_CAPACITY)
        return ENAMETOOLONG;
    if (size && path[size - 1] != '/')
        path[size++] = '/';
    memcpy(path + size, name, name_size + 1);
    return 0;
}

int os_absolute_path(const char *path, char absolute[OS_PATH_CAPACITY])
{
    absolute[0] = '\0';
    if (path[0] != '/' && !getcwd(absolute, OS_PATH_CAPACITY))
        return errno;
    return append_name(absolute, path);
}

int os_follow_links(const char *path, char target[OS_PATH_CAPACITY])
{
    int code = os_absolute_path(path, target);
    for (int links = 0; !code && links < MOST_LINKS; links++) {
        char link[OS_PATH_CAPACITY];
        ssize_t size = readlink(target, link, sizeof link - 1);
        if (size < 0)
            return errno == EINVAL || errno == ENOENT ? 0 : errno;
        link[size] = '\0';
        *(link[0] == '/' ? target : strrchr(target, '/') + 1) = '\0';
        code = append_name(target, link);
    }
    return code ? code : ELOOP;
}

int os_resolve_path(const char *path, char resolved[OS_PATH_CAPACITY])
{
    char target[OS_PATH_CAPACITY];
    int code = os_follow_links(path, target);
    if (code)
        return code;
    char *slash = strrchr(target, '/');
    *slash = '\0';
    return realpath(slash == target ? "/" : target, resolved) ? append_name(resolved, slash + 1)
                                                              : errno;
}

int os_list_folder(const char *path, int (*each)(void *context, const char *name), void *context)
{
    DIR *folder = opendir(path);
    if (!folder)
        return errno;
    int code = 0;
    while (!code) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry) {
            code = errno;
            break;
        }
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            code = each(context, entry->d_name);
    }
    closedir(folder);
    return code;
}

uint32_t os_process_id()
{
    return (uint32_t)getpid();
}

void os_describe_error(int code, char *text, size_t capacity)
{
    (void)snprintf(text, capacity, "%s", strerror(code));
}

void os_prefer_huge_pages([[maybe_unused]] void *block, [[maybe_unused]] size_t size)
{
#ifdef MADV_HUGEPAGE
    const size_t page = 4096;
    if (size >= (size_t)4 << 20) {
        /* Whole pages round the block, so that its mapping is not split and can still be moved. */
        size_t lead = (uintptr_t)block % page;
        madvise((char *)block - lead, size + lead, MADV_HUGEPAGE);
    }
#endif
}
