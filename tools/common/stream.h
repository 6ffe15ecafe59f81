/* Random access to standard input or a pipe. */
#ifndef COMMON_STREAM_H
#define COMMON_STREAM_H

#include <reload/io.h>

/*
 * Reads a redirected file in place. A pipe is held in memory if it is short, and otherwise spooled,
 * unless it starts as neither a document nor a game does. The reader must be closed.
 */
ReloadStatus stream_open(ReloadReader *reader, const char *path, const ReloadOptions *options,
                         ReloadError *error);

#endif
