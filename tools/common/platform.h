/* What differs between POSIX and Windows. Paths are UTF-8, and failures set errno. */
#ifndef COMMON_PLATFORM_H
#define COMMON_PLATFORM_H

#include <stddef.h>

void platform_start(int *argc, char ***argv);

/* A new descriptor for the bytes of a file, or of standard input if the path is "-"; or -1. */
int platform_open(const char *path);

/* A descriptor for a temporary file that vanishes when it is closed, or -1. */
int platform_open_scratch();

/* True for a pipe or a device: something that exists, and is neither a file nor a folder. */
bool platform_is_stream(const char *path);

bool platform_is_terminal(int descriptor);
bool platform_is_terminal_path(const char *path);

/* True if a write to standard output has failed with `code` because its reader is gone. */
bool platform_is_closed_pipe(int code);

#endif
