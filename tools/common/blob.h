/* A growing run of bytes from malloc. Start with all zero, and free `data`. */
#ifndef COMMON_BLOB_H
#define COMMON_BLOB_H

#include <reload/io.h>

struct blob {
    char *data;
    size_t size, capacity;
};

/* Makes room for `room` more bytes and a NUL. False if memory has run out. */
bool blob_reserve(struct blob *blob, size_t room);

/* Appends to a `struct blob`, and keeps a NUL after it. Fits ReloadWriter.write. */
ReloadStatus blob_append(void *context, const void *bytes, size_t size);

#endif
