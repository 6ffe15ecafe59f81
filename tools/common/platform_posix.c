#include "common/platform.h"

#include "common/input.h"
#include "common/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-non-const-parameter): Windows replaces the arguments. */
void platform_start(int *, char ***)
{
    /* A write past the limit on file size must fail, not kill a tool that has a file to remove. */
    (void)signal(SIGXFSZ, SIG_IGN);
}

int platform_open(const char *path)
{
    return is_standard_stream(path) ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_NOCTTY);
}

int platform_open_scratch()
{
    const char *folder = getenv("TMPDIR");
    char *path;
    if (asprintf(&path, "%s/reload-XXXXXX", folder && *folder ? folder : "/tmp") < 0)
        return -1;
    interrupts_defer();
    int descriptor = mkstemp(path);
    int code = errno;
    if (descriptor >= 0)
        unlink(path);
    interrupts_resume();
    free(path);
    errno = code;
    return descriptor;
}

bool platform_is_stream(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
}

bool platform_is_terminal(int descriptor)
{
    return isatty(descriptor);
}

bool platform_is_terminal_path(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISCHR(status.st_mode))
        return false;
    int descriptor = open(path, O_WRONLY | O_NOCTTY | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    bool is_terminal = isatty(descriptor);
    close(descriptor);
    return is_terminal;
}

bool platform_is_closed_pipe(int code)
{
    return code == EPIPE;
}
