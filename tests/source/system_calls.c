#include "source/system_calls.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct system_calls system_calls;

static bool fails(const char *call)
{
    struct system_calls *calls = &system_calls;
    if (!calls->watching)
        return false;
    bool logged =
        !strcmp(call, "fsync") || !strcmp(call, "close-written") || !strcmp(call, "rename");
    if (logged && strlen(calls->log) + strlen(call) + 1 < sizeof calls->log)
        (void)sprintf(strchr(calls->log, '\0'), "%s ", call);
    if ((calls->only && strcmp(calls->only, call) != 0) || !fault_strikes(&calls->fault))
        return false;
    if (!calls->failed)
        calls->failed = call;
    errno = calls->code;
    return true;
}

static size_t shortened(size_t size)
{
    return system_calls.most_bytes && size > system_calls.most_bytes ? system_calls.most_bytes
                                                                     : size;
}

#define WRAP(type, symbol, name, failure, parameters, arguments)                                   \
    type __real_##symbol parameters;                                                               \
    type __wrap_##symbol parameters                                                                \
    {                                                                                              \
        return fails(name) ? (failure) : __real_##symbol arguments;                                \
    }

/* With 64-bit file offsets, glibc's headers send some calls to other symbols. */
#define WRAP_LARGE(type, call, ...) WRAP(type, call##64, #call, __VA_ARGS__)

/* clang-format off */
WRAP_LARGE(int, open, -1, (const char *path, int flags, mode_t mode), (path, flags, mode))
WRAP_LARGE(int, stat, -1, (const char *path, struct stat *status), (path, status))
WRAP_LARGE(int, fstat, -1, (int file, struct stat *status), (file, status))
WRAP_LARGE(struct dirent *, readdir, nullptr, (DIR *folder), (folder))
WRAP_LARGE(ssize_t, pread, -1, (int file, void *buffer, size_t size, off_t offset),
           (file, buffer, shortened(size), offset))
WRAP(DIR *, opendir, "opendir", nullptr, (const char *path), (path))
WRAP(int, access, "access", -1, (const char *path, int mode), (path, mode))
WRAP(int, flock, "flock", -1, (int file, int operation), (file, operation))
WRAP(int, fchown, "fchown", -1, (int file, uid_t owner, gid_t group), (file, owner, group))
WRAP(int, fchmod, "fchmod", -1, (int file, mode_t mode), (file, mode))
WRAP(int, fsync, "fsync", -1, (int file), (file))
WRAP(int, rename, "rename", -1, (const char *from, const char *to), (from, to))
WRAP(char *, getcwd, "getcwd", nullptr, (char *path, size_t capacity), (path, capacity))
/* clang-format on */

ssize_t __real_write(int file, const void *bytes, size_t size);
int __real_close(int file);

ssize_t __wrap_write(int file, const void *bytes, size_t size)
{
    system_calls.written = file;
    return fails("write") ? -1 : __real_write(file, bytes, shortened(size));
}

/* A close that reports a failure has released its descriptor all the same. */
int __wrap_close(int file)
{
    int result = __real_close(file);
    bool written = file == system_calls.written;
    if (written)
        system_calls.written = -1;
    return fails(written ? "close-written" : "close") ? -1 : result;
}
