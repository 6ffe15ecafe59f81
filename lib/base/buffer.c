#include "base/buffer.h"

enum { SMALLEST_CAPACITY = 256 };

char *buffer_grow(struct buffer *buffer, size_t room)
{
    size_t needed = room < SIZE_MAX - buffer->size ? buffer->size + room + 1 : SIZE_MAX;
    char *bytes = buffer->failed ? nullptr
                                 : memory_grow(buffer->memory, buffer->bytes, &buffer->capacity,
                                               MAXIMUM(needed, SMALLEST_CAPACITY), 1);
    if (!bytes) {
        buffer->failed = true;
        return nullptr;
    }
    buffer->bytes = bytes;
    return bytes + buffer->size;
}

char *buffer_string(struct buffer *buffer)
{
    char *end = buffer_reserve(buffer, 0);
    if (!end || buffer->failed)
        return nullptr;
    *end = '\0';
    return buffer->bytes;
}

void buffer_free(struct buffer *buffer)
{
    memory_free(buffer->memory, buffer->bytes, buffer->capacity);
    *buffer = (struct buffer){.memory = buffer->memory};
}

ReloadStatus buffer_write(void *context, const void *bytes, size_t size)
{
    struct buffer *buffer = context;
    buffer_append(buffer, bytes, size);
    return buffer->failed ? memory_failure(buffer->memory, nullptr) : RELOAD_OK;
}
