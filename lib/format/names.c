#include "format/names.h"

#include "base/error.h"
#include "base/hash.h"
#include "format/header.h"
#include "format/vli.h"

#include <inttypes.h>
#include <reload/document.h>

static size_t block_size(uint32_t capacity)
{
    return capacity * (sizeof(ReloadName) + 2 * sizeof(uint16_t));
}

/* The bucket that holds this name, or the free one where it belongs. */
static inline uint16_t *find_bucket(const struct names *names, const char *text, size_t size)
{
    uint32_t mask = 2 * names->capacity - 1;
    for (uint32_t i = (uint32_t)hash_bytes(text, size) & mask;; i = (i + 1) & mask) {
        const ReloadName *name = &names->entries[names->buckets[i]];
        if (!names->buckets[i] || (name->size == size && memcmp(name->text, text, size) == 0))
            return &names->buckets[i];
    }
}

uint16_t names_find(const struct names *names, const char *text, size_t size)
{
    uint16_t id = *find_bucket(names, text, size);
    return id || !size ? id : NO_SUCH_NAME;
}

/* Needs room in the table, and the name's bucket. `text` is from the table's pool. */
static inline void add_entry(struct names *names, uint16_t *bucket, const char *text, uint32_t size)
{
    if (size && !*bucket)
        *bucket = (uint16_t)names->count;
    names->has_repeats |= *bucket != names->count;
    names->entries[names->count++] = (ReloadName){text, size, *bucket};
}

static void add_name(struct names *names, const char *text, uint32_t size)
{
    add_entry(names, find_bucket(names, text, size), text, size);
}

static bool reserve(struct names *names, uint32_t count)
{
    if (count <= names->capacity)
        return true;
    struct names larger = {.strings = names->strings, .capacity = 16};
    while (larger.capacity < count)
        larger.capacity *= 2;
    larger.entries = memory_allocate(names->strings->memory, block_size(larger.capacity));
    if (!larger.entries)
        return false;
    larger.buckets = (uint16_t *)(larger.entries + larger.capacity);
    memset(larger.buckets, 0, (size_t)2 * larger.capacity * sizeof *larger.buckets);
    for (uint32_t i = 0; i < names->count; i++)
        add_name(&larger, names->entries[i].text, names->entries[i].size);
    names_free(names);
    *names = larger;
    return true;
}

ReloadStatus names_begin(struct names *names, struct pool *strings, uint32_t expected,
                         ReloadError *error)
{
    *names = (struct names){.strings = strings};
    if (!reserve(names, expected + 1))
        return memory_failure(strings->memory, error);
    add_name(names, "", 0);
    return RELOAD_OK;
}

void names_free(struct names *names)
{
    if (names->entries)
        memory_free(names->strings->memory, names->entries, block_size(names->capacity));
}

ReloadStatus names_append(struct names *names, const char *text, size_t size)
{
    if (names->count > RELOAD_MAX_NAMES || size > MAX_DOCUMENT_SIZE)
        return RELOAD_ERROR_LIMIT;
    char *copy = reserve(names, names->count + 1) ? pool_copy(names->strings, text, (uint32_t)size)
                                                  : nullptr;
    if (!copy)
        return memory_failure(names->strings->memory, nullptr);
    add_name(names, copy, (uint32_t)size);
    return RELOAD_OK;
}

/* Nothing that stays was placed after these, so emptying their buckets breaks no probe. */
void names_truncate(struct names *names, uint32_t count)
{
    while (names->count > count) {
        const ReloadName *name = &names->entries[--names->count];
        if (name->id == names->count)
            *find_bucket(names, name->text, name->size) = 0;
        pool_release(names->strings, (char *)name->text);
    }
}

/* Reads a VLI that counts things of at least a byte each, which must fit in the file. */
static inline ReloadStatus read_length(struct window *window, uint32_t *offset, uint32_t size,
                                       const char *what, uint32_t *length, ReloadError *error)
{
    const uint8_t *bytes = window_at(window, *offset, VLI_MAX_SIZE, error);
    if (!bytes)
        return error->status;
    struct vli vli = vli_decode(bytes);
    if (LIKELY((uint64_t)*offset + vli.size + vli.value <= size)) {
        *offset += vli.size;
        *length = vli.value;
        return RELOAD_OK;
    }
    const char *fault = vli_fault(vli.value);
    if (fault)
        return error_at_byte(error, RELOAD_ERROR_CORRUPT, *offset, "%s %s", what, fault);
    return error_at_byte(error, RELOAD_ERROR_CORRUPT, *offset,
                         "the name table is cut short: %s runs past the end of the file", what);
}

static ReloadStatus decode_name(struct names *names, struct window *window, uint32_t *offset,
                                uint32_t size, ReloadError *error)
{
    uint32_t length = 0;
    if (read_length(window, offset, size, "the length of a name", &length, error) != RELOAD_OK)
        return error->status;
    const char *stored = (const char *)window_at(window, *offset, (size_t)length + 1, error);
    if (!stored)
        return error->status;
    const char *nul = memchr(stored, '\0', length);
    if (nul)
        return error_at_byte(error, RELOAD_ERROR_CORRUPT, *offset + (size_t)(nul - stored),
                             "name %" PRIu32 " of the name table has a NUL in it", names->count);
    char *text = pool_take(names->strings, length);
    if (!text)
        return memory_failure(names->strings->memory, error);
    /* Hashed where it is stored: reading a copy straight back would stall the processor. */
    add_entry(names, find_bucket(names, stored, length), memcpy(text, stored, length), length);
    *offset += length;
    return RELOAD_OK;
}

ReloadStatus names_decode(struct names *names, struct pool *strings, struct window *window,
                          uint32_t offset, uint32_t size, ReloadError *error)
{
    uint32_t start = offset;
    uint32_t count = 0;
    if (read_length(window, &offset, size, "the name table's count", &count, error) != RELOAD_OK)
        return error->status;
    if (count > RELOAD_MAX_NAMES)
        return error_at_byte(error, RELOAD_ERROR_LIMIT, start,
                             "the name table has %" PRIu32 " names, and the limit is 32,767",
                             count);
    ReloadStatus status = names_begin(names, strings, count, error);
    while (status == RELOAD_OK && names->count <= count)
        status = decode_name(names, window, &offset, size, error);
    return status;
}

static void append_vli(struct buffer *buffer, uint32_t value)
{
    uint8_t bytes[VLI_MAX_WRITTEN];
    buffer_append(buffer, bytes, (size_t)(vli_encode(bytes, value) - bytes));
}

void names_encode(const struct names *names, const uint16_t *order, uint32_t count,
                  struct buffer *buffer)
{
    append_vli(buffer, count);
    for (uint32_t i = 0; i < count; i++) {
        const ReloadName *name = &names->entries[order ? order[i] : i + 1];
        append_vli(buffer, name->size);
        buffer_append(buffer, name->text, name->size);
    }
}
