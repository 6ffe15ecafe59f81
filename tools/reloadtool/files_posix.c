#include "reloadtool/files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum file_kind file_kind_of(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return FILE_ABSENT;
    return S_ISREG(status.st_mode) ? FILE_PLAIN : FILE_OTHER;
}

bool file_is_empty(const char *path)
{
    struct stat status;
    return strcmp(path, "/dev/null") == 0 ||
           (stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0);
}

bool same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

char *resolve_path(const char *path)
{
    return realpath(path, nullptr);
}

int make_folder(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0)
        return S_ISDIR(status.st_mode) ? 0 : ENOTDIR;
    return mkdir(path, 0777) == 0 ? 0 : errno;
}

int list_folder(const char *path, bool (*each)(void *context, const char *name), void *context)
{
    DIR *folder = opendir(path);
    if (!folder)
        return errno;
    const struct dirent *entry;
    do {
        errno = 0;
        entry = readdir(folder);
    } while (entry && each(context, entry->d_name));
    int code = entry ? 0 : errno;
    closedir(folder);
    return code;
}
