/* A growing run of bytes. A failure to grow sticks, so a series of appends needs one check. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/compiler.h"
#include "base/memory.h"

#include <string.h>

/* Start with `{.memory = memory}`. */
struct buffer {
    struct memory *memory;
    char *bytes;
    size_t size, capacity;
    bool failed;
};

char *buffer_grow(struct buffer *buffer, size_t room);
void buffer_free(struct buffer *buffer);

/* Where `room` more bytes and a NUL may be written, or NULL. The caller adds to `size`. */
static inline char *buffer_reserve(struct buffer *buffer, size_t room)
{
    if (LIKELY(room < buffer->capacity - buffer->size))
        return buffer->bytes + buffer->size;
    return buffer_grow(buffer, room);
}

static inline void buffer_append(struct buffer *buffer, const void *bytes, size_t size)
{
    char *end = buffer_reserve(buffer, size);
    if (end && size) {
        memcpy(end, bytes, size);
        buffer->size += size;
    }
}

static inline void buffer_append_string(struct buffer *buffer, const char *string)
{
    buffer_append(buffer, string, strlen(string));
}

static inline void buffer_append_byte(struct buffer *buffer, char byte)
{
    buffer_append(buffer, &byte, 1);
}

/* The contents followed by a NUL, or NULL if any append has failed. */
char *buffer_string(struct buffer *buffer);

/* The `write` of a ReloadWriter whose context is a buffer. */
ReloadStatus buffer_write(void *context, const void *bytes, size_t size);

#endif
