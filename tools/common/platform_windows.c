#include "common/platform.h"

#include "common/input.h"
#include "common/report.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

#include <shellapi.h>

static UINT original_code_page;

static void restore_code_page()
{
    (void)fflush(stdout);
    SetConsoleOutputCP(original_code_page);
}

static void *require(void *block)
{
    if (!block)
        exit(report("out of memory"));
    return block;
}

static char *narrow(const wchar_t *wide)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, nullptr, 0, nullptr, nullptr);
    char *text = require(malloc((size_t)size));
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, nullptr, nullptr);
    return text;
}

void platform_start(int *argc, char ***argv)
{
    for (int descriptor = 0; descriptor <= 2; descriptor++)
        _setmode(descriptor, _O_BINARY);
    original_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        (void)atexit(restore_code_page);

    wchar_t **wide = require(CommandLineToArgvW(GetCommandLineW(), argc));
    *argv = require(calloc((size_t)*argc + 1, sizeof **argv));
    for (int index = 0; index < *argc; index++)
        (*argv)[index] = narrow(wide[index]);
    LocalFree(wide);
}

int platform_open(const char *path)
{
    if (is_standard_stream(path))
        return _dup(0);
    int length = MultiByteToWideChar(CP_UTF8, 0, path, -1, nullptr, 0);
    wchar_t *wide = malloc((size_t)length * sizeof *wide);
    if (!wide)
        return -1;
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, length);
    int descriptor = _wopen(wide, _O_RDONLY | _O_BINARY);
    free(wide);
    return descriptor;
}

int platform_open_scratch()
{
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH + 1];
    if (!GetTempPathW(MAX_PATH + 1, folder) || !GetTempFileNameW(folder, L"rld", 0, path)) {
        errno = EACCES;
        return -1;
    }
    return _wopen(path, _O_RDWR | _O_BINARY | _O_TEMPORARY);
}

bool platform_is_stream(const char *path)
{
    static const char pipes[] = "\\\\.\\pipe\\";
    return _strnicmp(path, pipes, sizeof pipes - 1) == 0;
}

/* _isatty would count NUL too. */
bool platform_is_terminal(int descriptor)
{
    DWORD mode;
    return GetConsoleMode((HANDLE)_get_osfhandle(descriptor), &mode);
}

bool platform_is_terminal_path(const char *path)
{
    return _stricmp(path, "CON") == 0 || _stricmp(path, "CONOUT$") == 0;
}

/* The C runtime has no errno value of its own for a pipe that is being closed. */
bool platform_is_closed_pipe(int code)
{
    return code == EPIPE ||
           (code == EINVAL && GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) == FILE_TYPE_PIPE);
}
