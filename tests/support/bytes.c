#include "support/bytes.h"

#include "support/random.h"
#include "support/require.h"

#include <stdarg.h>
#include <string.h>

static char *extend(struct bytes *bytes, size_t size)
{
    if (!bytes->data || bytes->size + size >= bytes->capacity) {
        bytes->capacity = bytes->capacity * 2 + size + 16;
        char *larger = realloc(bytes->data, bytes->capacity);
        REQUIRE(larger);
        bytes->data = larger;
    }
    bytes->size += size;
    bytes->data[bytes->size] = '\0';
    return bytes->data + bytes->size - size;
}

void bytes_append(struct bytes *bytes, const void *data, size_t size)
{
    char *room = extend(bytes, size);
    if (size)
        memcpy(room, data, size);
}

void bytes_print(struct bytes *bytes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(nullptr, 0, format, arguments);
    va_end(arguments);
    REQUIRE(size >= 0);
    va_start(arguments, format);
    (void)vsnprintf(extend(bytes, (size_t)size), (size_t)size + 1, format, arguments);
    va_end(arguments);
}

void bytes_free(struct bytes *bytes)
{
    free(bytes->data);
    *bytes = (struct bytes){};
}

bool bytes_equal(struct bytes bytes, const void *data, size_t size)
{
    return bytes.size == size && (size == 0 || memcmp(bytes.data, data, size) == 0);
}

struct bytes bytes_from_hex(const char *hex)
{
    struct bytes bytes = {};
    extend(&bytes, 0);
    for (hex += strspn(hex, " "); *hex; hex += 2 + strspn(hex + 2, " ")) {
        char pair[] = {hex[0], hex[1], '\0'};
        char *end = nullptr;
        *extend(&bytes, 1) = (char)strtol(pair, &end, 16);
        REQUIRE(end == pair + 2);
    }
    return bytes;
}

struct bytes bytes_pattern(size_t size)
{
    struct bytes bytes = {};
    struct random random = {size};
    random_fill(&random, extend(&bytes, size), size);
    return bytes;
}

static ReloadStatus append_written(void *context, const void *data, size_t size)
{
    bytes_append(context, data, size);
    return RELOAD_OK;
}

ReloadWriter bytes_writer(struct bytes *bytes)
{
    extend(bytes, 0);
    return (ReloadWriter){append_written, bytes};
}
