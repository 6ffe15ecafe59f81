/* The operating system layer on Windows. */
#include "base/os.h"

#include "base/compiler.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

constexpr DWORD SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr DWORD KEPT_ATTRIBUTES = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM;
#define LONG_PREFIX L"\\\\?\\"
#define LONG_NETWORK_PREFIX L"\\\\?\\UNC"
#define TICKS_TO_1970 UINT64_C(116444736000000000) /* of 100 ns, from 1601 */
#define LENGTH_OF(literal) (COUNT_OF(literal) - 1)

enum {
    LARGEST_TRANSFER = 1 << 30,
    LONGEST_PLAIN_PATH = MAX_PATH - 32, /* leaves room for a suffix */
    WIDE_CAPACITY = OS_PATH_CAPACITY + 32,
    RENAME_INFORMATION_CLASS = 22 /* FileRenameInfoEx, which mingw-w64 10 does not declare */
};

static int last_error()
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
        return EACCES;
    case ERROR_WRITE_PROTECT:
        return EROFS;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return EPIPE;
    case ERROR_TOO_MANY_OPEN_FILES:
        return EMFILE;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
        return ENOMEM;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    default:
        return EIO;
    }
}

static int outcome(BOOL succeeded)
{
    return succeeded ? 0 : last_error();
}

static HANDLE handle_of(os_file file)
{
    return (HANDLE)file;
}

/* Makes a path absolute, with the prefix that lifts the MAX_PATH limit if it needs that. */
static int widen(const char *path, wchar_t wide[WIDE_CAPACITY])
{
    wchar_t given[OS_PATH_CAPACITY];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, OS_PATH_CAPACITY))
        return last_error();
    DWORD length = GetFullPathNameW(given, OS_PATH_CAPACITY, wide, nullptr);
    if (length == 0 || length >= OS_PATH_CAPACITY)
        return length ? ENAMETOOLONG : ENOENT;
    if (length <= LONGEST_PLAIN_PATH || wcsncmp(wide, LONG_PREFIX, LENGTH_OF(LONG_PREFIX)) == 0)
        return 0;

    size_t network = wide[0] == L'\\';
    const wchar_t *prefix = network ? LONG_NETWORK_PREFIX : LONG_PREFIX;
    wmemmove(wide + wcslen(prefix), wide + network, length + 1 - network);
    wmemcpy(wide, prefix, wcslen(prefix));
    return 0;
}

/* The reverse, which overwrites `wide`. */
static int narrow(wchar_t *wide, char path[OS_PATH_CAPACITY])
{
    if (wcsncmp(wide, LONG_NETWORK_PREFIX L"\\", COUNT_OF(LONG_NETWORK_PREFIX)) == 0) {
        wide += LENGTH_OF(LONG_NETWORK_PREFIX) - 1;
        wide[0] = L'\\';
    } else if (wcsncmp(wide, LONG_PREFIX, LENGTH_OF(LONG_PREFIX)) == 0 &&
               wide[LENGTH_OF(LONG_PREFIX) + 1] == L':') {
        wide += LENGTH_OF(LONG_PREFIX);
    }
    return outcome(
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, OS_PATH_CAPACITY, nullptr, nullptr));
}

static int open_with(const char *path, DWORD access, DWORD disposition, DWORD flags, os_file *file)
{
    wchar_t wide[WIDE_CAPACITY];
    int code = widen(path, wide);
    if (code)
        return code;
    os_file opened =
        (os_file)CreateFileW(wide, access, SHARE_ALL, nullptr, disposition, flags, nullptr);
    if (opened == OS_NO_FILE)
        return last_error();
    *file = opened;
    return 0;
}

/* Backup semantics are what allows opening a folder. */
static int open_existing(const char *path, DWORD access, os_file *file)
{
    return open_with(path, access, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, file);
}

void os_lock(os_mutex *mutex)
{
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void os_unlock(os_mutex *mutex)
{
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

int os_open(const char *path, os_file *file)
{
    return open_existing(path, GENERIC_READ, file);
}

int os_close(os_file file)
{
    return outcome(CloseHandle(handle_of(file)));
}

static uint64_t join(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

int os_file_stamp(os_file file, struct os_stamp *stamp)
{
    *stamp = (struct os_stamp){.kind = OS_STREAM};
    if (GetFileType(handle_of(file)) != FILE_TYPE_DISK)
        return 0;
    BY_HANDLE_FILE_INFORMATION facts;
    if (!GetFileInformationByHandle(handle_of(file), &facts))
        return last_error();
    stamp->kind = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER : OS_REGULAR;
    stamp->size = join(facts.nFileSizeHigh, facts.nFileSizeLow);
    FILETIME written = facts.ftLastWriteTime;
    stamp->modified = 100 * (join(written.dwHighDateTime, written.dwLowDateTime) - TICKS_TO_1970);
    stamp->device = facts.dwVolumeSerialNumber;
    stamp->inode = join(facts.nFileIndexHigh, facts.nFileIndexLow);
    stamp->mode = facts.dwFileAttributes;
    return 0;
}

int os_path_stamp(const char *path, struct os_stamp *stamp)
{
    os_file file = OS_NO_FILE;
    int code = open_existing(path, FILE_READ_ATTRIBUTES, &file);
    if (code)
        return code;
    code = os_file_stamp(file, stamp);
    os_close(file);
    return code;
}

/* Reads from `*offset`, or from the current position if that is NULL. */
static int read_fully(os_file file, const uint64_t *offset, char *buffer, size_t size, size_t *got)
{
    DWORD count = 1;
    for (*got = 0; *got < size && count; *got += count) {
        uint64_t start = offset ? *offset + *got : 0;
        OVERLAPPED place = {.Offset = (DWORD)start, .OffsetHigh = (DWORD)(start >> 32)};
        if (!ReadFile(handle_of(file), buffer + *got, (DWORD)MINIMUM(size - *got, LARGEST_TRANSFER),
                      &count, offset ? &place : nullptr)) {
            bool ended = GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_BROKEN_PIPE;
            return outcome(ended);
        }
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

int os_create(const char *path, const struct os_stamp *like, os_file *file)
{
    return open_with(path, GENERIC_WRITE | FILE_READ_ATTRIBUTES, CREATE_NEW,
                     like ? like->mode & KEPT_ATTRIBUTES : 0, file);
}

int os_open_stream(const char *path, os_file *file)
{
    return open_with(path, GENERIC_WRITE, OPEN_EXISTING, 0, file);
}

int os_check_writable(const char *path)
{
    os_file file = OS_NO_FILE;
    int code = open_existing(path, FILE_WRITE_DATA, &file);
    return code ? code : os_close(file);
}

int os_write(os_file file, const void *bytes, size_t size)
{
    DWORD count;
    for (size_t done = 0; done < size; done += count) {
        if (!WriteFile(handle_of(file), (const char *)bytes + done,
                       (DWORD)MINIMUM(size - done, LARGEST_TRANSFER), &count, nullptr))
            return last_error();
    }
    return 0;
}

int os_sync(os_file file)
{
    return outcome(FlushFileBuffers(handle_of(file)));
}

/* Flushing a folder takes write access and a file system that can, so a refusal is no failure. */
int os_sync_folder(const char *path)
{
    os_file folder = OS_NO_FILE;
    if (open_existing(path, GENERIC_WRITE, &folder) == 0) {
        os_sync(folder);
        os_close(folder);
    }
    return 0;
}

/* Access lists do not fit in a stamp, so a replacement is given its target's here. */
static void copy_access_list(const wchar_t *from, const wchar_t *to)
{
    DWORD descriptor[2048];
    DWORD size;
    if (GetFileSecurityW(from, DACL_SECURITY_INFORMATION, descriptor, sizeof descriptor, &size))
        SetFileSecurityW(to, DACL_SECURITY_INFORMATION, descriptor);
}

/* Needs NTFS and Windows 10. */
static bool rename_as_posix_does(const wchar_t *from, const wchar_t *to)
{
    HANDLE file = CreateFileW(from, DELETE, SHARE_ALL, nullptr, OPEN_EXISTING, 0, nullptr);
    if ((os_file)file == OS_NO_FILE)
        return false;
    union {
        FILE_RENAME_INFO request;
        char room[sizeof(FILE_RENAME_INFO) + WIDE_CAPACITY * sizeof(wchar_t)];
    } block = {};
    block.request.Flags = FILE_RENAME_FLAG_REPLACE_IF_EXISTS | FILE_RENAME_FLAG_POSIX_SEMANTICS;
    block.request.FileNameLength = (DWORD)(wcslen(to) * sizeof *to);
    memcpy(block.room + offsetof(FILE_RENAME_INFO, FileName), to, (wcslen(to) + 1) * sizeof *to);
    bool renamed = SetFileInformationByHandle(
        file, (FILE_INFO_BY_HANDLE_CLASS)RENAME_INFORMATION_CLASS, &block, sizeof block);
    CloseHandle(file);
    return renamed;
}

/*
 * Elsewhere an open file cannot be replaced, but it can be moved and deleted. A crash between the
 * two moves leaves the old and the new contents, both under temporary names.
 */
static int rename_in_two_steps(const wchar_t *from, const wchar_t *to)
{
    wchar_t aside[WIDE_CAPACITY];
    wmemcpy(aside, from, wcslen(from));
    wmemcpy(aside + wcslen(from), L".old.tmp", COUNT_OF(L".old.tmp"));
    if (!MoveFileExW(to, aside, 0))
        return last_error();
    int code = outcome(MoveFileExW(from, to, MOVEFILE_WRITE_THROUGH));
    if (code)
        MoveFileExW(aside, to, 0);
    else
        DeleteFileW(aside);
    return code;
}

int os_rename(const char *from, const char *to)
{
    wchar_t source[WIDE_CAPACITY];
    wchar_t target[WIDE_CAPACITY];
    int code = widen(from, source);
    if (!code)
        code = widen(to, target);
    if (code)
        return code;

    copy_access_list(target, source);
    if (rename_as_posix_does(source, target))
        return 0;
    code = outcome(MoveFileExW(source, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
    bool may_be_open = (code == EACCES || code == EBUSY) &&
                       !(GetFileAttributesW(target) & FILE_ATTRIBUTE_DIRECTORY);
    return may_be_open ? rename_in_two_steps(source, target) : code;
}

int os_remove(const char *path)
{
    wchar_t wide[WIDE_CAPACITY];
    int code = widen(path, wide);
    return code ? code : outcome(DeleteFileW(wide));
}

/* Locks bar readers here, so this one covers a byte that no file is long enough to have. */
int os_lock_file(os_file file)
{
    OVERLAPPED place = {.OffsetHigh = 0x7fffffff};
    return outcome(LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &place));
}

int os_absolute_path(const char *path, char absolute[OS_PATH_CAPACITY])
{
    wchar_t wide[WIDE_CAPACITY] = L"";
    int code = widen(path, wide);
    return code ? code : narrow(wide, absolute);
}

static int resolve_existing(const char *path, char resolved[OS_PATH_CAPACITY])
{
    os_file file = OS_NO_FILE;
    int code = open_existing(path, FILE_READ_ATTRIBUTES, &file);
    if (code)
        return code;
    wchar_t wide[WIDE_CAPACITY];
    DWORD length = GetFinalPathNameByHandleW(handle_of(file), wide, WIDE_CAPACITY, 0);
    os_close(file);
    /* Devices, and some virtual drives, have no final name. */
    if (length == 0)
        return os_absolute_path(path, resolved);
    return length < WIDE_CAPACITY ? narrow(wide, resolved) : ENAMETOOLONG;
}

int os_resolve_path(const char *path, char resolved[OS_PATH_CAPACITY])
{
    int code = resolve_existing(path, resolved);
    if (code != ENOENT)
        return code;

    char absolute[OS_PATH_CAPACITY];
    code = os_absolute_path(path, absolute);
    if (code)
        return code;
    char *name = strrchr(absolute, '\\') + 1;
    char initial = *name;
    *name = '\0';
    code = resolve_existing(absolute, resolved);
    if (code)
        return code;
    *name = initial;

    size_t length = strlen(resolved);
    if (resolved[length - 1] == '\\')
        length--;
    if (length + 1 + strlen(name) >= OS_PATH_CAPACITY)
        return ENAMETOOLONG;
    memcpy(resolved + length, name - 1, strlen(name) + 2);
    return 0;
}

int os_list_folder(const char *path, int (*each)(void *context, const char *name), void *context)
{
    wchar_t pattern[WIDE_CAPACITY];
    int code = widen(path, pattern);
    if (code)
        return code;
    size_t length = wcslen(pattern);
    wmemcpy(pattern + length - (pattern[length - 1] == L'\\'), L"\\*", COUNT_OF(L"\\*"));

    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern, &entry);
    if ((os_file)search == OS_NO_FILE)
        return outcome(GetLastError() == ERROR_FILE_NOT_FOUND); /* an empty drive */
    do {
        char name[OS_PATH_CAPACITY];
        code = narrow(entry.cFileName, name);
        if (!code && strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            code = each(context, name);
    } while (!code && FindNextFileW(search, &entry));
    if (!code)
        code = outcome(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(search);
    return code;
}

int os_follow_links(const char *path, char target[OS_PATH_CAPACITY])
{
    return os_resolve_path(path, target);
}

uint32_t os_process_id()
{
    return GetCurrentProcessId();
}

void os_describe_error(int code, char *text, size_t capacity)
{
    strerror_s(text, capacity, code);
}

/* Large pages take a privilege that games do not have. */
void os_prefer_huge_pages(void *, size_t)
{
}
