/*
 * All that the library asks of the operating system. Paths are UTF-8. A function that returns int
 * gives 0 or an errno value, on Windows too.
 */
#ifndef BASE_OS_H
#define BASE_OS_H

#include <errno.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
typedef void *os_mutex; /* an SRWLOCK */
#define OS_MUTEX_INITIALIZER nullptr
#define OS_SEPARATORS "/\\"
#else
#include <pthread.h>
typedef pthread_mutex_t os_mutex;
#define OS_MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER
#define OS_SEPARATORS "/"
#endif

typedef intptr_t os_file;
constexpr os_file OS_NO_FILE = -1;

enum { OS_PATH_CAPACITY = 4096 };

enum os_file_kind { OS_REGULAR, OS_FOLDER, OS_STREAM, OS_ABSENT };

/* What a file is, which one it is, and enough to notice a write. */
struct os_stamp {
    enum os_file_kind kind;
    uint64_t size;
    uint64_t modified; /* in nanoseconds since 1970 */
    uint64_t changed;  /* the same for any change, a rename too; 0 on Windows */
    uint64_t device, inode;
    uint32_t mode, owner, group;
};

void os_lock(os_mutex *mutex);
void os_unlock(os_mutex *mutex);

/*
 * Opens a file or folder for reading, leaving others free to write, replace or delete it. A path
 * that leads through a file gives ENOTDIR or ENOENT.
 */
int os_open(const char *path, os_file *file);
int os_close(os_file file);

int os_file_stamp(os_file file, struct os_stamp *stamp);
int os_path_stamp(const char *path, struct os_stamp *stamp);

/* These read `size` bytes, or fewer at the end of the file. */
int os_read_at(os_file file, uint64_t offset, void *buffer, size_t size, size_t *got);
int os_read(os_file file, void *buffer, size_t size, size_t *got);

/* Makes a file that does not exist yet, with the permissions of `like` unless that is NULL. */
int os_create(const char *path, const struct os_stamp *like, os_file *file);

/* Opens an existing device or pipe for writing. */
int os_open_stream(const char *path, os_file *file);

int os_check_writable(const char *path);
int os_write(os_file file, const void *bytes, size_t size);
int os_sync(os_file file);
int os_sync_folder(const char *path);

/* Replaces `to` in one step, even while it is open for reading. */
int os_rename(const char *from, const char *to);
int os_remove(const char *path);

/* Waits for a lock that keeps out other callers until the file is closed. A signal gives EINTR. */
int os_lock_file(os_file file);

/* An absolute path, made without looking at the disk. */
int os_absolute_path(const char *path, char absolute[OS_PATH_CAPACITY]);

/*
 * The path that a write to `path` would reach: a final symbolic link is followed, even to
 * nothing.
 */
int os_follow_links(const char *path, char target[OS_PATH_CAPACITY]);

/* The one name of a file, through every symbolic link. Its folder must exist; it need not. */
int os_resolve_path(const char *path, char resolved[OS_PATH_CAPACITY]);

/* Calls `each` with every name in a folder but "." and "..", until it returns other than 0. */
int os_list_folder(const char *path, int (*each)(void *context, const char *name), void *context);

uint32_t os_process_id();
void os_describe_error(int code, char *text, size_t capacity);
void os_prefer_huge_pages(void *block, size_t size);

/* Like os_path_stamp, but nothing at the path is OS_ABSENT. Any other failure tells nothing. */
static inline int os_look_at(const char *path, struct os_stamp *stamp)
{
    int code = os_path_stamp(path, stamp);
    if (code)
        *stamp = (struct os_stamp){.kind = OS_ABSENT};
    return code == ENOENT || code == ENOTDIR ? 0 : code;
}

static inline bool os_same_file(const struct os_stamp *a, const struct os_stamp *b)
{
    return a->kind != OS_ABSENT && b->kind != OS_ABSENT && a->device == b->device &&
           a->inode == b->inode;
}

/* The change time is left out, because a harmless rename moves it too. */
static inline bool os_unchanged(const struct os_stamp *a, const struct os_stamp *b)
{
    return os_same_file(a, b) && a->size == b->size && a->modified == b->modified;
}

#endif
