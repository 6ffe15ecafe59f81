#include "common/blob.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 256 };

bool blob_reserve(struct blob *blob, size_t room)
{
    if (room < blob->capacity - blob->size)
        return true;
    if (room >= SIZE_MAX / 2 - blob->size)
        return false;
    size_t capacity = blob->capacity + blob->capacity / 2 + FIRST_CAPACITY;
    if (capacity <= blob->size + room)
        capacity = blob->size + room + 1;
    char *data = realloc(blob->data, capacity);
    if (!data)
        return false;
    blob->data = data;
    blob->capacity = capacity;
    return true;
}

ReloadStatus blob_append(void *context, const void *bytes, size_t size)
{
    struct blob *blob = context;
    if (!blob_reserve(blob, size))
        return RELOAD_ERROR_NO_MEMORY;
    if (size > 0)
        memcpy(blob->data + blob->size, bytes, size);
    blob->size += size;
    blob->data[blob->size] = '\0';
    return RELOAD_OK;
}
