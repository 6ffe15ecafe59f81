#include "source/lumps.h"

#include "base/bytes.h"
#include "base/error.h"
#include "source/window.h"

#include <inttypes.h>

bool same_ignoring_case(const char *a, const char *b)
{
    for (; *a && to_lower_case(*a) == to_lower_case(*b); a++)
        b++;
    return *a == *b;
}

bool ends_ignoring_case(const char *text, size_t size, const char *suffix)
{
    size_t suffix_size = strlen(suffix);
    for (size_t i = 1; i <= suffix_size; i++) {
        if (i > size || to_lower_case(text[size - i]) != suffix[suffix_size - i])
            return false;
    }
    return true;
}

bool is_temporary_name(const char *name)
{
    return ends_ignoring_case(name, strlen(name), ".tmp");
}

/* The number of leading bytes that a lump name may have. */
static size_t name_prefix(const uint8_t *bytes, size_t size)
{
    size_t i = 0;
    while (i < size && i < RELOAD_MAX_LUMP_NAME && bytes[i] >= ' ' && bytes[i] != '/' &&
           bytes[i] != '\\')
        i++;
    return i;
}

/* `next` is the byte that ended a prefix of `size` bytes. NULL if that makes a good name. */
static const char *name_fault(size_t size, uint8_t next)
{
    if (next == '\0')
        return size ? nullptr : "is empty";
    if (next == '/' || next == '\\')
        return "has a slash";
    return next < ' ' ? "has a control code" : "is longer than 50 bytes";
}

ReloadStatus lump_check_name(const char *name, ReloadError *error)
{
    const char *text = name ? name : "";
    size_t size = name_prefix((const uint8_t *)text, strlen(text));
    const char *fault = name_fault(size, (uint8_t)text[size]);
    return fault
               ? error_set(error, RELOAD_ERROR_ARGUMENT, "the lump name \"%.200s\" %s", text, fault)
               : RELOAD_OK;
}

/* A length is two little-endian words, the high one first. */
static uint32_t swap_words(uint32_t length)
{
    return length << 16 | length >> 16;
}

ReloadStatus lump_decode_header(const uint8_t *bytes, size_t size, uint64_t start,
                                struct lump *lump, ReloadError *error)
{
    size_t name_size = name_prefix(bytes, size);
    const char *fault = name_size < size ? name_fault(name_size, bytes[name_size]) : nullptr;
    if (fault)
        return error_at_byte(error, RELOAD_ERROR_CORRUPT, start, "a lump name %s", fault);
    size_t header_size = name_size + 1 + sizeof lump->size;
    if (header_size > size)
        return error_at_byte(error, RELOAD_ERROR_CORRUPT, start,
                             "the archive ends inside a lump header");
    memcpy(lump->name, bytes, name_size + 1);
    lump->start = start;
    lump->offset = start + header_size;
    lump->size = swap_words(load_32(bytes + name_size + 1));
    return RELOAD_OK;
}

ReloadStatus Reload_WriteLumpHeader(const ReloadWriter *writer, const char *name, uint64_t size,
                                    ReloadError *error)
{
    if (!writer || !writer->write)
        return error_from_status(error, RELOAD_ERROR_ARGUMENT);
    ReloadStatus status = lump_check_name(name, error);
    if (status != RELOAD_OK)
        return status;
    if (size > INT32_MAX)
        return error_set(error, RELOAD_ERROR_LIMIT, "the lump %s would be 2 GiB or larger", name);

    uint8_t header[LUMP_HEADER_CAPACITY];
    size_t name_size = strlen(name) + 1;
    memcpy(header, name, name_size);
    store_32(header + name_size, swap_words((uint32_t)size));
    return error_from_status(error, writer->write(writer->context, header, name_size + 4));
}

static ReloadStatus read_lump(struct window *window, uint64_t start, struct lump *lump,
                              ReloadError *error)
{
    uint64_t archive_size = window->input->size;
    size_t size = (size_t)MINIMUM(archive_size - start, LUMP_HEADER_CAPACITY);
    const uint8_t *bytes = window_at(window, start, size, error);
    if (!bytes || lump_decode_header(bytes, size, start, lump, error) != RELOAD_OK)
        return error->status;
    if (lump->size > archive_size - lump->offset)
        return error_at_byte(error, RELOAD_ERROR_CORRUPT, start,
                             "the lump %s claims %" PRIu32 " bytes, but only %" PRIu64 " follow",
                             lump->name, lump->size, archive_size - lump->offset);
    return RELOAD_OK;
}

ReloadStatus lumps_scan(struct input *archive, struct memory *memory, lump_handler handle,
                        void *context, ReloadError *error)
{
    struct window window = window_over_input(archive, memory, (size_t)2 * WINDOW_FIRST_READ);
    ReloadStatus status = RELOAD_OK;
    struct lump lump = {};
    while (status == RELOAD_OK && lump.offset + lump.size < archive->size) {
        status = read_lump(&window, lump.offset + lump.size, &lump, error);
        if (status == RELOAD_OK && handle)
            status = handle(context, &lump, error);
    }
    window_free(&window);
    return status;
}

struct search {
    const char *name;
    struct lump *lump;
    bool found;
};

static ReloadStatus keep_match(void *context, const struct lump *lump, ReloadError *)
{
    struct search *search = context;
    if (same_ignoring_case(lump->name, search->name)) {
        *search->lump = *lump;
        search->found = true;
    }
    return RELOAD_OK;
}

ReloadStatus lumps_find(struct input *archive, struct memory *memory, const char *name,
                        struct lump *lump, ReloadError *error)
{
    struct search search = {.name = name, .lump = lump};
    ReloadStatus status = lumps_scan(archive, memory, keep_match, &search, error);
    if (search.found && status == RELOAD_ERROR_CORRUPT)
        return RELOAD_OK;
    if (!search.found && status == RELOAD_OK)
        return error_set(error, RELOAD_ERROR_NO_FILE, "the archive has no lump named %s", name);
    return status;
}
