#include "reloadtool/files.h"

#include <direct.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <windows.h>

struct wide_path {
    wchar_t text[4096];
};

/* A path that cannot be converted becomes the empty one, which names no file. */
static struct wide_path widen(const char *path)
{
    struct wide_path wide;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide.text,
                             ARRAYSIZE(wide.text)))
        wide.text[0] = L'\0';
    return wide;
}

static bool describe(const char *path, BY_HANDLE_FILE_INFORMATION *information)
{
    HANDLE file =
        CreateFileW(widen(path).text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    nullptr, OPEN_EXISTING, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    bool described =
        GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, information);
    CloseHandle(file);
    return described;
}

enum file_kind file_kind_of(const char *path)
{
    DWORD attributes = GetFileAttributesW(widen(path).text);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return FILE_ABSENT;
    return attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT) ? FILE_OTHER
                                                                                  : FILE_PLAIN;
}

bool file_is_empty(const char *path)
{
    BY_HANDLE_FILE_INFORMATION file;
    return _stricmp(path, "nul") == 0 || strcmp(path, "/dev/null") == 0 ||
           (describe(path, &file) && file.nFileSizeHigh == 0 && file.nFileSizeLow == 0);
}

bool same_file(const char *a, const char *b)
{
    BY_HANDLE_FILE_INFORMATION first, second;
    return describe(a, &first) && describe(b, &second) &&
           first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh &&
           first.nFileIndexLow == second.nFileIndexLow;
}

char *resolve_path(const char *path)
{
    struct wide_path full;
    if (file_kind_of(path) == FILE_ABSENT ||
        !_wfullpath(full.text, widen(path).text, ARRAYSIZE(full.text)))
        return nullptr;
    char resolved[3 * ARRAYSIZE(full.text)];
    WideCharToMultiByte(CP_UTF8, 0, full.text, -1, resolved, sizeof resolved, nullptr, nullptr);
    return _strdup(resolved);
}

int make_folder(const char *path)
{
    DWORD attributes = GetFileAttributesW(widen(path).text);
    if (attributes != INVALID_FILE_ATTRIBUTES)
        return attributes & FILE_ATTRIBUTE_DIRECTORY ? 0 : ENOTDIR;
    return _wmkdir(widen(path).text) == 0 ? 0 : errno;
}

int list_folder(const char *path, bool (*each)(void *context, const char *name), void *context)
{
    _WDIR *folder = _wopendir(widen(path).text);
    if (!folder)
        return errno;
    for (const struct _wdirent *entry; (entry = _wreaddir(folder));) {
        char name[3 * ARRAYSIZE(entry->d_name)];
        WideCharToMultiByte(CP_UTF8, 0, entry->d_name, -1, name, sizeof name, nullptr, nullptr);
        if (!each(context, name))
            break;
    }
    _wclosedir(folder);
    return 0;
}
