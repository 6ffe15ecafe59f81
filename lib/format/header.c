#include "format/header.h"

#include "base/bytes.h"
#include "base/error.h"
#include "source/identify.h"
#include "source/lumps.h"

#include <inttypes.h>

enum { FORMAT_VERSION = 1, VERSION_AT = 4, HEADER_SIZE_AT = 5, TABLE_OFFSET_AT = 9 };

static COLD ReloadStatus refuse_other_kind(const uint8_t *bytes, uint64_t size, ReloadError *error)
{
    ReloadFileKind kind;
    if (identify_bytes(bytes, (size_t)MINIMUM(size, LUMP_HEADER_CAPACITY), &kind, error) !=
        RELOAD_OK)
        return error->status;
    return error_at_byte(error, RELOAD_ERROR_NOT_RELOAD, 0,
                         "not a RELOAD document; if this is a game, name one of its lumps");
}

ReloadStatus header_decode(struct window *window, uint64_t size, uint32_t *table_offset,
                           ReloadError *error)
{
    const uint8_t *bytes = window_at(window, 0, LUMP_HEADER_CAPACITY, error);
    if (!bytes)
        return error->status;
    if (!has_document_magic(bytes, size))
        return refuse_other_kind(bytes, size, error);
    if (bytes[VERSION_AT] != FORMAT_VERSION)
        return error_at_byte(error, RELOAD_ERROR_UNSUPPORTED, VERSION_AT,
                             "this is format version %d, and only version 1 is known",
                             bytes[VERSION_AT]);
    if (size < HEADER_SIZE)
        return error_at_byte(error, RELOAD_ERROR_CORRUPT, size, "the file ends inside its header");
    if (size > MAX_DOCUMENT_SIZE)
        return error_set(error, RELOAD_ERROR_LIMIT, "a document cannot be 2 GiB or larger");

    int32_t header_size = (int32_t)load_32(bytes + HEADER_SIZE_AT);
    int32_t offset = (int32_t)load_32(bytes + TABLE_OFFSET_AT);
    if (header_size != HEADER_SIZE)
        return error_at_byte(error, RELOAD_ERROR_CORRUPT, HEADER_SIZE_AT,
                             "the header size is %" PRId32 ", not 13", header_size);
    if (offset < HEADER_SIZE)
        return error_at_byte(error, RELOAD_ERROR_CORRUPT, TABLE_OFFSET_AT,
                             "the name table's offset, %" PRId32 ", %s", offset,
                             offset < 0 ? "is negative" : "lies inside the header");
    if ((uint64_t)offset >= size)
        return error_at_byte(error, RELOAD_ERROR_CORRUPT, TABLE_OFFSET_AT,
                             "the name table's offset, %" PRId32 ", is past the end of the file,"
                             " which has %" PRIu64 " bytes and may have been cut short",
                             offset, size);
    *table_offset = (uint32_t)offset;
    return RELOAD_OK;
}

void header_encode(uint8_t bytes[HEADER_SIZE], uint32_t table_offset)
{
    static const uint8_t start[] = {'R', 'E', 'L', 'D', FORMAT_VERSION};
    memcpy(bytes, start, sizeof start);
    store_32(bytes + HEADER_SIZE_AT, HEADER_SIZE);
    store_32(bytes + TABLE_OFFSET_AT, table_offset);
}
